"""The rule that leaving the 42 out is announced."""

import re
from collections.abc import Sequence

from ...evidence.project import Evidence
from ...evidence.run import Run
from ...model.result import Finding
from ...model.rule import Outcome, not_applicable
from .base import RunRule
from .judgement import judgement_of
from .refusals import omission
from .runs import Runs

_NOTICE = re.compile(r"\b42\b|[^\W\d_]{3,}\W+[^\W\d_]{3,}|(?i:pattern|small)")
_ABOUT_PATTERN = re.compile(r"(?i)\b42\b|pattern|small|logo")


def names_42(lines: Sequence[str]) -> bool:
    return any(map(_ABOUT_PATTERN.search, lines))


def has_notice(lines: Sequence[str], runs: Runs) -> bool:
    """Return whether these lines hold a message that runs with a 42 do not print."""
    if not runs.sizes_with_pattern:  # then what it always says may be the notice
        return names_42(lines)
    return any(map(_NOTICE.search, runs.unusual(lines)))


class PatternNotice(RunRule):
    """When the program leaves the 42 out of a small maze, it prints a message.

    The message must still be on the screen when the program waits, ends, or has slept for a
    second. This rule only warns.
    """

    id, block = "pattern-notice", "generation"
    is_required = False
    wanted = "If the maze is too small for the 42, the program prints a message."
    why = "The assignment allows a maze without the 42 only together with a message."
    fix = 'Print a line such as "the maze is too small for the 42".'
    failing = {"a_maze_ing.py": ("if not maze.pattern:", "if False:")}

    def check(self, evidence: Evidence) -> Outcome:
        outcome, judgement = super().check(evidence), judgement_of(evidence)
        if judgement.runs.results and not judgement.applied[self.id]:
            return not_applicable("No run left the 42 out of a small maze.")
        return outcome

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        checked = runs.checked(run)
        # A run that was cut short had not come to its message yet.
        if not checked or checked.measured.tunnel or run.has_pattern or (
            run.ending == "cut" and not run.is_faithful or omission(run, runs) != "allowed"
        ):
            return None
        if run.ending == "waiting" and run.words.lines and not run.words.seen:
            return None  # its screen is blank only until a thread of the program draws it again
        if run.words.is_cut or has_notice(run.words.seen, runs):
            return []
        if has_notice(run.words.lines, runs):
            return [self.warning("The screen is cleared before anyone can read the message about "
                                 "the missing 42.",
                                 "Print the message after you clear the screen.", kind="wiped")]
        return [self.warning("The maze file has no 42, and mazecheck saw no message about that on "
                             "the screen.")]
