"""Real projects beside the last release: `make bench-projects PROJECTS=folders`.

It needs bubblewrap. Each report is kept in the benchmark's environment, under reports/.
"""

import json
import os
import shutil
import sys
import tempfile
from collections import namedtuple
from pathlib import Path
from statistics import median

from timing import MAZECHECK, row, run, table, two_digits

REPORTS = Path(sys.prefix) / "reports"
SAMPLE = Path(__file__).resolve().parents[2] / "samples" / "submission"
ANY_VERDICT = (0, 1, 2)

Graded = namedtuple("Graded", "first second failing")


def graded(program, project, name):
    """Evaluate it twice. The second time finds what the first has installed and kept."""
    report = REPORTS / name / f"{Path(project).resolve().name}.json"
    report.parent.mkdir(parents=True, exist_ok=True)
    command = [program, "--evaluate", "--sandbox=require", project, "--output", report]
    first, second = run(command, ANY_VERDICT), run(command, ANY_VERDICT)
    rules = json.loads(report.read_text())["results"][0]["rules"]
    return Graded(first, second, {rule for rule, outcome in rules.items() if outcome == "fail"})


def compare(work, pairs, which, summarise):
    ours, theirs = (summarise([getattr(each, which).seconds for each in side])
                    for side in zip(*pairs))
    row(work, f"{two_digits(ours)} s", f"{two_digits(theirs)} s", f"{two_digits(theirs / ours)}x")


def main():
    release, *projects = sys.argv[1:]
    os.environ["COLUMNS"] = "80"
    pairs = []
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        for program in (MAZECHECK[0], release):  # so that each has its own tools already
            run([program, "--evaluate", shutil.copytree(SAMPLE, f"{cache}/sample",
                                                        dirs_exist_ok=True)])
        for project in projects:
            ours = graded(MAZECHECK[0], project, "ours")
            theirs = graded(release, project, "release")
            pairs.append((ours, theirs))
            print(f"{project}: {ours.first.seconds:.1f} s and {ours.second.seconds:.1f} s, "
                  f"against {theirs.first.seconds:.1f} s and {theirs.second.seconds:.1f} s; "
                  f"no longer failing: {sorted(theirs.failing - ours.failing)}", file=sys.stderr)
    table("projects", "mazecheck", "the last release", "speed-up")
    compare(f"the median of {len(pairs)}, first evaluation", pairs, "first", median)
    compare(f"the median of {len(pairs)}, second evaluation", pairs, "second", median)
    slowest = sorted(pairs, key=lambda pair: pair[1].second.seconds)[-5:]
    compare("the five slowest together, second evaluation", slowest, "second", sum)
    row("the most memory", *(f"{max(each.first.megabytes for each in side):.0f} MB"
                             for side in zip(*pairs)), "")


if __name__ == "__main__":
    main()
