"""Whole-process medians and peak memory, side by side.

This process stays small, because a child's peak memory starts at its parent's.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from pathlib import Path
from statistics import median

MAZECHECK = [str(Path(sys.executable).with_name("mazecheck"))]

Cost = namedtuple("Cost", "seconds megabytes printed lines")


def run(command, codes=(0,)):
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen([*map(str, command)], stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in codes:
            sys.exit(f"exit code {process.returncode} from {command[:4]}")
        unit = 2**20 if sys.platform == "darwin" else 2**10
        output.seek(0)
        return Cost(seconds, usage.ru_maxrss / unit, os.fstat(output.fileno()).st_size,
                    sum(1 for _ in output))


def medians(times, *commands):
    """The commands take turns, so that a busy moment slows them all."""
    rounds = [[run(command) for command in commands] for _ in range(times)]
    return [Cost(*map(median, zip(*costs))) for costs in zip(*rounds)]


def two_digits(number):
    return f"{float(f'{number:.2g}'):g}"


def shown(cost):
    return f"{two_digits(cost.seconds)} s, {cost.megabytes:.0f} MB"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def table(*header):
    print()
    row(*header)
    row(*["---"] * len(header))


def compare(work, ours, theirs):
    row(work, shown(ours), shown(theirs), f"{two_digits(theirs.seconds / ours.seconds)}x")
