"""Grading the sample: `make bench-grading`. It needs Linux, for /proc."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from timing import MAZECHECK, compare, medians, row, run, shown, table, two_digits

from mazegen import MazeGenerator

SAMPLE = Path(__file__).resolve().parents[2] / "samples" / "submission"
TOOLS = Path(sys.executable).parent
BY_HAND = (f"rm -rf build && {TOOLS}/flake8 . && {TOOLS}/mypy . --cache-dir=/dev/null "
           f"&& {TOOLS}/python -m build --outdir ../built")
ONE_LINE_FAULT = "except (OSError, ValueError)", "except OSError"
OPEN_BORDER = "    if {config.entry", "    maze.walls[3, 0] &= 14\n    if {config.entry"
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
        compare(f"{job} on the sample", *medians(3, *commands))
    ours, theirs = (one_more_run(program, sample) for program in (MAZECHECK[0], release))
    row("one more run of the sample", f"{1000 * ours:.1f} ms", f"{1000 * theirs:.1f} ms",
        f"{two_digits(theirs / ours)}x")


def one_more_run(program, sample):
    commands = [[program, "--submission", sample, "--format=json", f"--runs={runs}"]
                for runs in (120, 400)]
    few, many = (json.loads(subprocess.check_output(command))["results"][0]["runs"]["total"]
                 for command in commands)
    short, long = medians(3, *commands)
    return (long.seconds - short.seconds) / (many - few)


def finding_places(folder):
    """The trace says when each round of runs ended, and who asked for its runs."""
    trace = folder / "trace.txt"
    project = copy(folder / "gap", OPEN_BORDER)
    cost = run([*MAZECHECK, "--evaluate", project, "--trace", trace], (1,))
    before, after = (re.findall(r"done: running.*\[(.*) s]", part)
                     for part in trace.read_text().split("where is the fault?", 1))
    seconds = float(after[0]) - float(before[-1])
    row("finding the line of a gap in the border", f"{seconds:.1f} s", shown(cost), "")


def watching(project):
    def seconds_until(rule, change):
        began = time.perf_counter()
        (project / "a_maze_ing.py").write_text(text.replace(*change))
        next(line for line in process.stdout if line.startswith(f"error[{rule}]"))
        seconds = time.perf_counter() - began
        time.sleep(1)
        return seconds

    text, crash = (project / "a_maze_ing.py").read_text(), ("import sys", "import sys; 1 / 0")
    with subprocess.Popen([*MAZECHECK, "--watch", project], stdout=subprocess.PIPE, text=True,
                          stderr=subprocess.DEVNULL) as process:
        rounds = [(seconds_until("crash", crash), seconds_until("borders", OPEN_BORDER))
                  for _ in range(4)]
        process.terminate()
    for name, times in zip(("a crash", "a broken maze"), zip(*rounds[1:])):
        row(f"--watch, from the save to {name}", f"{two_digits(median(times))} s", "", "")


def rechecking(project):
    rounds = []
    for _ in range(3):
        shutil.rmtree(project, ignore_errors=True)
        run([*MAZECHECK, "--evaluate", copy(project, ONE_LINE_FAULT)], (1,))
        shutil.copy(SAMPLE / "a_maze_ing.py", project)
        rounds.append([run([*MAZECHECK, job, project]) for job in ("--failed", "--evaluate")])
    return [sorted(costs)[1] for costs in zip(*rounds)]


def indexing(folder):
    """Of copies of one grade that fails several rules, as most real ones do."""
    project, reports = copy(folder / "stored", ONE_LINE_FAULT), folder / "reports"
    for name in ("README.md", "Makefile", "LICENSE.md"):
        (project / name).unlink()
    run([*MAZECHECK, "--evaluate", project, "--reports", reports], (1,))
    (stored,), commands = reports.glob("records/*.json"), []
    for count in (500, 50):
        records = folder / f"index-{count}" / "records"
        records.mkdir(parents=True)
        for number in range(5 * count):
            data = json.loads(stored.read_text())
            data["stored"].update(place=f"{number % count}", at=number)
            (records / f"p-{number:08x}.json").write_text(json.dumps(data))
        commands.append([*MAZECHECK, "--reports", records.parent])
    large, small = medians(5, *commands)
    row("the index of 500 projects with 5 records each, against 50", shown(large), shown(small),
        f"{two_digits(large.seconds / small.seconds)} times as long")


def evaluating(folder, sample):
    evaluate = [*MAZECHECK, "--evaluate", sample]
    table("work", "mazecheck", "compared with", "speed-up")
    by_hand = ["sh", "-c", f"cd {copy(folder / 'by-hand')} && {BY_HAND} 2>&1"]
    compare("--evaluate, against flake8, mypy and a build", *medians(3, evaluate, by_hand))
    compare("--failed after a one-line fix, against --evaluate", *rechecking(folder / "fixed"))
    indexing(folder)
    finding_places(folder)
    watching(copy(folder / "watched"))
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
    for count in (10, 100):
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
