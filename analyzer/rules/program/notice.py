"""The rule that leaving the 42 out is announced."""

import re

from ...model.result import Finding
from ...project.program.run import Run
from . import blame
from .base import RunRule
from .record import Record, has_pattern

_NOTICE = re.compile(r"\b42\b|[^\W\d_]{3,}\W+[^\W\d_]{3,}|(?i:pattern|small)")
_ABOUT_PATTERN = re.compile(r"(?i)\b42\b|pattern|small|logo")


def has_notice(run: Run, record: Record) -> bool:
    if not record.sizes_with_pattern:  # then what it always says may be the notice
        return any(map(_ABOUT_PATTERN.search, run.words.sayings))
    return any(map(_NOTICE.search, record.said(run)))


class PatternNotice(RunRule):
    """When the program leaves the 42 out of a small grid, it says so. This rule only warns."""

    id, block = "pattern-notice", "generation"
    why = "The assignment allows leaving it out, with a message."
    fix = 'Print a line such as "the maze is too small for the 42".'
    failing = {"a_maze_ing.py": ("if not maze.pattern:", "if False:")}

    def judge(self, run: Run, record: Record) -> list[Finding] | None:
        if not (run.maze and run.trial.is_valid) or has_pattern(run) or (
            blame.omission(run, record) != "allowed"
        ):
            return None
        if run.words.is_cut or has_notice(run, record):
            return []
        return [self.warning("the 42 was left out without a word",
                             "print a message when the grid is too small for the 42")]
