"""Checking and generating files: `make bench [BASELINE=script]`."""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import MAZECHECK, Cost, compare, medians, row, run, shown, table, two_digits

HERE = Path(__file__).resolve().parent
MAZELIB = [sys.executable, "-c", """
from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
maze = Maze(1)
maze.generator = BacktrackingGenerator(300, 300)
maze.generate()
"""]
FORMATS = "text json html concise github junit markdown csv".split()


def generate(side, mode, algorithm="backtracker"):
    return [*MAZECHECK, "--generate", "--seed", 1, "--width", side, "--height", side,
            "--mode", mode, "--algorithm", algorithm]


def against_baselines(folder, baseline):
    table("work", "mazecheck", "baseline", "speed-up")
    for mode in ("perfect", "pacman"):
        maze = folder / f"{mode}-1000.txt"
        compare(f"one 1000x1000 maze, {mode}", *medians(3, [*MAZECHECK, maze], [*baseline, maze]))
    small = sorted((folder / "small").iterdir())
    each = [run([*baseline, maze]) for maze in small]
    compare("1,000 files of 20x15", medians(9, [*MAZECHECK, *small])[0],
            Cost(sum(cost.seconds for cost in each), max(cost.megabytes for cost in each), 0,
                 0))
    for options in ([], ["--strict"]):
        compare(" ".join(["one 20x15 file", *options]),
                *medians(51, [*MAZECHECK, *options, small[0]], [*baseline, small[0]]))
    compare("generating 300x300, against mazelib", *medians(7, generate(300, "perfect"), MAZELIB))


def growth(folder):
    table("work", "10 million cells", "against 1 million")
    sides = (1000, 3162)
    works = {f"check {mode}": [[*MAZECHECK, folder / f"{mode}-{side}.txt"] for side in sides]
             for mode in ("perfect", "pacman")}
    works["generate pacman"] = [generate(side, "pacman") for side in sides]
    for algorithm in ("backtracker", "prim", "kruskal", "wilson"):
        works[f"generate {algorithm}"] = [generate(side, "perfect", algorithm) for side in sides]
    for work, commands in works.items():
        small, large = medians(3, *commands)
        row(work, shown(large), f"{two_digits(large.seconds / small.seconds)}x time, "
            f"{two_digits(large.megabytes / small.megabytes)}x memory")


def worst_cases(folder):
    table("worst case", "slowest format, most memory", "longest report")
    for maze in sorted((folder / "worst").iterdir()):
        costs = [run([*MAZECHECK, maze, "--format", name], (0, 1)) for name in FORMATS]
        worst = Cost(*map(max, zip(*costs)))
        row(maze.name, shown(worst), f"{worst.printed / 1000:.0f} kB")


def main():
    script = sys.argv[1] if len(sys.argv) > 1 else HERE.parent / "reference.py"
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores; "
          f"baseline {Path(script).name}")
    with tempfile.TemporaryDirectory() as name:
        subprocess.run([sys.executable, HERE / "worst_cases.py", name], check=True)
        against_baselines(Path(name), [sys.executable, script])
        growth(Path(name))
        worst_cases(Path(name))


if __name__ == "__main__":
    main()
