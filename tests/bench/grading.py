"""Grading projects: `make bench-grading [PROJECTS=folders]`. It needs Linux, for /proc."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import MAZECHECK, compare, medians, row, run, shown, table, two_digits

from mazegen import MazeGenerator

SAMPLE = Path(__file__).resolve().parents[2] / "samples" / "submission"
TOOLS = Path(sys.executable).parent
BY_HAND = (f"rm -rf build && {TOOLS}/flake8 . && {TOOLS}/mypy . --cache-dir=/dev/null "
           f"&& {TOOLS}/python -m build --wheel --outdir ../built")
FLOODS = {  # as changes to the sample
    "200 MB of frames": ("    shows_path, theme,", """\
    for _ in range(2000 * (config.height == 13)):
        print(CLEAR + "#" * 10**5)
    shows_path, theme,"""),
    "a line without end": ("    if len(sys.argv)", """    while True:
        print(end="#" * 9999)
    if len(sys.argv)"""),
}


def copy(target, change=("", "")):
    program = shutil.copytree(SAMPLE, target) / "a_maze_ing.py"
    program.write_text(program.read_text().replace(*change))
    return target


def against_release(folder, release, sample):
    table("work", "this release", "the other", "speed-up")
    for side in (20, 1000):
        maze = folder / f"{side}.txt"
        maze.write_bytes(subprocess.check_output(
            [*MAZECHECK, "--generate", "--seed=1", f"--width={side}", f"--height={side}"]))
        compare(f"one {side}x{side} file",
                *medians(51 if side < 99 else 11, [*MAZECHECK, maze], [release, maze]))
    small = [folder / f"small-{seed}.txt" for seed in range(1000)]
    for seed, path in enumerate(small):
        path.write_text(MazeGenerator(20, 15, (0, 0), (19, 14), seed % 2, seed).to_text())
    compare("1,000 files of 20x15", *medians(11, [*MAZECHECK, *small], [release, *small]))
    compare("--submission on the sample",
            *medians(5, [*MAZECHECK, "--submission", sample], [release, "--submission", sample]))


def on_projects(release, projects):
    """Those that both can grade, with a maze from at least one run."""
    totals, graded = [0, 0], 0
    for project in projects:
        seconds = []
        for command in (MAZECHECK[0], release):
            start = time.perf_counter()
            printed = subprocess.run([command, "--submission", "--sandbox=require",
                                      "--format=json",
                                      project], capture_output=True).stdout
            result = json.loads(printed)["results"][0]
            if result["status"] == "unchecked" or not result["runs"]["mazes"]:
                break
            seconds.append(time.perf_counter() - start)
        else:
            totals, graded = [sum(pair) for pair in zip(totals, seconds)], graded + 1
            print(f"{project}: {seconds[0]:.1f} s, {seconds[1]:.1f} s", file=sys.stderr)
    if graded:
        row(f"--submission on {graded} projects", *(f"{two_digits(each)} s" for each in totals),
            f"{two_digits(totals[1] / totals[0])}x")


def evaluating(folder, sample):
    evaluate = [*MAZECHECK, "--evaluate", sample]
    run(evaluate)  # which fills the cache
    table("work", "mazecheck", "compared with", "speed-up")
    by_hand = ["sh", "-c", f"cd {copy(folder / 'by-hand')} && {BY_HAND} 2>&1"]
    compare("--evaluate, against flake8, mypy and a build", *medians(5, evaluate, by_hand))
    compare("--only readme-sections, against a file with --strict", *medians(
        31, [*evaluate, "--only=readme-sections"], [*MAZECHECK, "--strict", folder / "20.txt"]))
    row("--only display", shown(medians(5, [*evaluate, "--only=display"])[0]), "", "")
    for number, (name, change) in enumerate(FLOODS.items()):
        flood = copy(folder / f"flood-{number}", change)
        row(f"a program that prints {name}", shown(run(
            [*MAZECHECK, "--evaluate", flood, "--only=output,picture"], (0, 1))), "", "")


def busy_and_total():
    ticks = list(map(int, Path("/proc/stat").read_text().split()[1:9]))
    return sum(ticks) - ticks[3] - ticks[4], sum(ticks)


def cohorts(folder):
    table("projects, with --only seed and --reports", "time, peak memory", "cores busy")
    for count in (10, 500):
        projects = [copy(folder / f"cohort-{count}" / str(n)) for n in range(count)]
        before = busy_and_total()
        cost = run([*MAZECHECK, "--submission", "--only=seed", "--reports",
                    folder / f"reports-{count}",
                    *projects])
        busy, total = (after - earlier for after, earlier in zip(busy_and_total(), before))
        row(str(count), shown(cost), f"{busy / total:.0%}")


def main():
    release, *projects = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sample = copy(folder / "sample")
        against_release(folder, release, sample)
        on_projects(release, projects)
        evaluating(folder, sample)
        cohorts(folder)


if __name__ == "__main__":
    main()
