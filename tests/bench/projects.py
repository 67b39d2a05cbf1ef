"""Real projects beside the last release: `make bench-projects PROJECTS=folders`.

It needs bubblewrap. Each report is kept in the benchmark's environment, under reports/.
"""

import json
import os
import sys
from collections import namedtuple
from pathlib import Path
from statistics import median

from timing import MAZECHECK, row, run, table, two_digits

REPORTS = Path(sys.prefix) / "reports"
ANY_VERDICT = (0, 1, 2)

Graded = namedtuple("Graded", "cost failing")


def graded(program, project, name):
    report = REPORTS / name / f"{Path(project).resolve().name}.json"
    report.parent.mkdir(parents=True, exist_ok=True)
    command = [program, "--evaluate", "--sandbox=require", project]
    run([*command, "--only=flake8,mypy,package"], ANY_VERDICT)  # which fills the cache
    cost = run([*command, "--output", report], ANY_VERDICT)
    rules = json.loads(report.read_text())["results"][0]["rules"]
    return Graded(cost, {rule for rule, outcome in rules.items() if outcome == "fail"})


def compare(work, pairs, summarise):
    ours, theirs = (summarise([each.cost.seconds for each in side]) for side in zip(*pairs))
    row(work, f"{two_digits(ours)} s", f"{two_digits(theirs)} s", f"{two_digits(theirs / ours)}x")


def main():
    release, *projects = sys.argv[1:]
    os.environ["COLUMNS"] = "80"
    pairs = []
    for project in projects:
        ours, theirs = graded(MAZECHECK[0], project, "ours"), graded(release, project, "release")
        pairs.append((ours, theirs))
        print(f"{project}: {ours.cost.seconds:.1f} s, against {theirs.cost.seconds:.1f} s; no "
              f"longer failing: {sorted(theirs.failing - ours.failing)}", file=sys.stderr)
    table("projects", "mazecheck", "the last release", "speed-up")
    compare(f"the median of {len(pairs)}", pairs, median)
    failing = [pair for pair in pairs if pair[0].failing]
    compare("the slowest that fails", failing or pairs, max)
    sides = list(zip(*pairs))
    row("the median report", *(f"{median(each.cost.lines for each in side):g} lines"
                               for side in sides), "")
    row("the most memory", *(f"{max(each.cost.megabytes for each in side):.0f} MB"
                             for side in sides), "")


if __name__ == "__main__":
    main()
