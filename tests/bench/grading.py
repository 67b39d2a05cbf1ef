"""Grading the sample: `make bench-grading`. It needs Linux, for /proc."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import MAZECHECK, compare, medians, row, run, shown, table

from mazegen import MazeGenerator

SAMPLE = Path(__file__).resolve().parents[2] / "samples" / "submission"
TOOLS = Path(sys.executable).parent
BY_HAND = (f"rm -rf build && {TOOLS}/flake8 . && {TOOLS}/mypy . --cache-dir=/dev/null "
           f"&& {TOOLS}/python -m build --outdir ../built")
PARSE = ("import glob, json, sys\n"
         "for name in glob.glob(sys.argv[1] + '/*.json'): json.loads(open(name, 'rb').read())")
ONE_LINE_FAULT = "except (OSError, ValueError)", "except OSError"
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
    for job in ("--submission", "--evaluate"):
        commands = [*MAZECHECK, job, sample], [release, job, sample]
        medians(1, *commands)  # which fills the cache
        compare(f"{job} on the sample", *medians(5, *commands))


def rechecking(project):
    rounds = []
    for _ in range(5):
        shutil.rmtree(project, ignore_errors=True)
        run([*MAZECHECK, "--evaluate", copy(project, ONE_LINE_FAULT)], (1,))
        shutil.copy(SAMPLE / "a_maze_ing.py", project)
        rounds.append([run([*MAZECHECK, job, project]) for job in ("--failed", "--evaluate")])
    return [sorted(costs)[2] for costs in zip(*rounds)]


def indexing(folder):
    """Of copies of one grade that fails several rules, as most real ones do."""
    project, reports = copy(folder / "stored", ONE_LINE_FAULT), folder / "reports"
    for name in ("README.md", "Makefile", "LICENSE.md"):
        (project / name).unlink()
    run([*MAZECHECK, "--evaluate", project, "--reports", reports], (1,))
    grade = next(reports.glob("*.json"))
    for number in range(499):
        (reports / f"team-{number:08x}.json").write_text(
            grade.read_text().replace(str(project), f"team-{number}"))
    (empty := folder / "no-reports").mkdir()
    costs = medians(21, *(command for place in (reports, empty) for command in (
        [*MAZECHECK, "--reports", place], [sys.executable, "-c", PARSE, place])))
    compare("the index of 500 projects, against parsing their JSON", *costs[:2])
    compare("the same, each less its time on an empty folder", *(
        cost._replace(seconds=cost.seconds - start.seconds)
        for cost, start in zip(costs[:2], costs[2:])))


def evaluating(folder, sample):
    evaluate = [*MAZECHECK, "--evaluate", sample]
    table("work", "mazecheck", "compared with", "speed-up")
    by_hand = ["sh", "-c", f"cd {copy(folder / 'by-hand')} && {BY_HAND} 2>&1"]
    compare("--evaluate, against flake8, mypy and a build", *medians(5, evaluate, by_hand))
    compare("--failed after a one-line fix, against --evaluate", *rechecking(folder / "fixed"))
    indexing(folder)
    compare("--only readme-sections, against a file with --strict", *medians(
        31, [*evaluate, "--only=readme-sections"], [*MAZECHECK, "--strict", folder / "20.txt"]))
    row("--only display", shown(medians(5, [*evaluate, "--only=display"])[0]), "", "")


def floods(folder):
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
                    folder / f"reports-{count}", *projects])
        busy, total = (after - earlier for after, earlier in zip(busy_and_total(), before))
        row(str(count), shown(cost), f"{busy / total:.0%}")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sample = copy(folder / "sample")
        against_release(folder, sys.argv[1], sample)
        evaluating(folder, sample)
        floods(folder)
        cohorts(folder)


if __name__ == "__main__":
    main()
