"""The rules for one maze, applied to the file of every run."""

from collections.abc import Sequence
from dataclasses import replace

from ...evidence.run import Run
from ...maze.glyph.shape import shape_of
from ...model.result import Finding
from ..maze.case import MazeRule
from ..maze.pattern import FONT_SLIP, OR_A_FONT, Pattern
from .base import RunRule
from .notice import has_notice, names_42
from .refusals import omission
from .runs import Runs


class InEveryRun(RunRule):
    family = "maze"

    def __init__(self, rule: MazeRule) -> None:
        self.rule, self.id, self.block, self.since = rule, rule.id, rule.block, rule.since
        self.mode = rule.mode
        self.__doc__ = rule.__doc__

    def judge(self, run: Run, runs: Runs) -> Sequence[Finding] | None:
        checked = runs.checked(run)
        if not checked or checked[1].rules[self.id] == "skip":
            return None
        return self._in_context(checked[1].findings, run, runs)

    def once_undone(self, run: Run, runs: Runs) -> Sequence[Finding] | None:
        """With its root causes undone, the rules that they had blocked apply too."""
        checked = runs.checked(run)
        if not checked or self.rule.mode not in (None, checked[1].mode):
            return None
        return self._in_context(checked[1].remaining, run, runs)

    def _in_context(
        self, findings: Sequence[Finding], run: Run, runs: Runs
    ) -> Sequence[Finding] | None:
        own = [replace(found, line=None, column=None) for found in findings
               if found.rule == self.id]
        if not own or not isinstance(self.rule, Pattern):
            return own
        if own[0].kind == "missing":
            return _as_omitted(own[0], run, runs)
        return _as_font(own, run, runs)


def _as_omitted(missing: Finding, run: Run, runs: Runs) -> list[Finding] | None:
    standing, says_so = omission(run, runs), has_notice(run.words.sayings, runs)
    if standing == "allowed" and (says_so or not run.case.may_be_slow):
        return None  # whether it says so is another rule
    if standing == "wrong" or not (says_so or run.words.is_cut):
        return [missing]
    message = "it leaves the 42 out, and says so" if says_so and names_42(runs.said(run)) else (
        "it leaves the 42 out")
    return [replace(missing, severity="warning", headline=message,
                    help="draw it wherever it fits: the assignment's font needs 9x7")]


def _as_font(findings: list[Finding], run: Run, runs: Runs) -> list[Finding]:
    """Many runs can tell what one file cannot: a slip that is always the same is a font."""
    checked = runs.checked(run)
    slips = [found for found in findings if found.kind in ("opened", "stray")]
    if checked and slips and sum(found.count for found in slips) <= FONT_SLIP and (
        shape_of(checked[0].survey.closed) == runs.font
    ):
        return [found for found in findings if found not in slips] + [replace(
            slips[0], severity="warning", kind="font",
            headline="its 42 is a cell or two off the usual fonts, the same in every run",
            help="if a person reads 42 there, it is fine")]
    return [replace(found, help=found.help.removesuffix(OR_A_FONT)) for found in findings]
