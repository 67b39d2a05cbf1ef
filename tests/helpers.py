"""Small mazes whose answers were worked out on paper, and ways to make more."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from analyzer import Options, check_text
from analyzer.rules import rules_of
from analyzer.rules.maze.causes.texts import BUGS
from mazegen import MazeGenerator

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "samples"
COMMAND = [sys.executable, "-m", "analyzer"]
MAZE_RULES = tuple(rule.id for rule in rules_of("maze"))
CAUSES = [bug.id for bug in BUGS]

PERFECT = "D53\nD56\n\n0,0\n0,1\nEESWW\n"
BOARD = "913\nC46\n\n0,0\n2,1\nEES\n"
GAP = "D43\nD56\n\n0,0\n0,1\nEESWW\n"
CONFIG = "WIDTH=3\nHEIGHT=2\nENTRY=0,0\nEXIT=0,1\nOUTPUT_FILE=maze.txt\nPERFECT=True\n"


def text(rows, footer):
    return "\n".join([*rows.split(), "", *footer.split(), ""])


def check(rows, footer, **options):
    return check_text(text(rows, footer), Options(**options))


def finding(result, rule):
    return next(found for found in result.findings if found.rule == rule)


def causes(result):
    return [cause.id for cause in result.causes]


def generator(width=20, height=15, perfect=False, seed=1, algorithm="backtracker"):
    return MazeGenerator(width, height, (0, 0), (width - 1, height - 1), perfect, seed,
                         algorithm)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def environment(**variables):
    return {**os.environ, "PYTHONPATH": str(ROOT), **variables}


def run_process(*arguments, variables=None, **how):
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **how}
    return subprocess.run([*COMMAND, *map(str, arguments)], timeout=120,
                          env=environment(**variables or {}), **how)


def heed_ctrl_c():
    """For preexec_fn: tests that run in a shell's background inherit an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
