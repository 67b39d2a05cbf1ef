"""The rules for one maze, applied to the file of every run."""

from collections.abc import Sequence
from dataclasses import replace

from ...maze.glyph.shape import shape_of
from ...model.result import Finding
from ...project.program.run import Run
from ..maze.case import MazeRule
from ..maze.pattern import FONT_SLIP, OR_A_FONT, Pattern
from . import blame
from .base import RunRule
from .notice import has_notice
from .record import Record, has_pattern


class InEveryRun(RunRule):
    family = "maze"

    def __init__(self, rule: MazeRule) -> None:
        self.rule, self.id, self.block, self.since = rule, rule.id, rule.block, rule.since

    def judge(self, run: Run, record: Record) -> Sequence[Finding] | None:
        checked = record.checked(run)
        if not checked or checked[1].rules[self.id] == "skip":
            return None
        return self._in_context(checked[1].findings, run, record)

    def once_undone(self, run: Run, record: Record) -> Sequence[Finding] | None:
        """With its root causes undone, the rules that they had blocked apply too."""
        checked = record.checked(run)
        if not checked or self.rule.mode not in (None, checked[1].mode):
            return None
        return self._in_context(checked[1].remaining, run, record)

    def _in_context(
        self, findings: Sequence[Finding], run: Run, record: Record
    ) -> Sequence[Finding] | None:
        own = [replace(found, line=None, column=None) for found in findings
               if found.rule == self.id]
        if not own or not isinstance(self.rule, Pattern):
            return own
        return _as_font(own, run, record) if has_pattern(run) else _as_omitted(own[0], run, record)


def _as_omitted(missing: Finding, run: Run, record: Record) -> list[Finding] | None:
    standing = blame.omission(run, record)
    if standing == "allowed" and (run.trial.kind != "large" or has_notice(run, record)):
        return None  # whether it says so is another rule
    if standing == "wrong" or not (has_notice(run, record) or run.words.is_cut):
        return [missing]
    return [replace(missing, severity="warning", message="it leaves the 42 out, and says so",
                    hint="draw it wherever it fits: the assignment's font needs 9x7")]


def _as_font(findings: list[Finding], run: Run, record: Record) -> list[Finding]:
    """Many runs can tell what one file cannot: a slip that is always the same is a font."""
    checked = record.checked(run)
    slips = [found for found in findings if found.kind in ("opened", "stray")]
    if checked and slips and sum(found.count for found in slips) <= FONT_SLIP and (
        shape_of(checked[0].survey.closed) == record.font
    ):
        return [found for found in findings if found not in slips] + [replace(
            slips[0], severity="warning", kind="font",
            message="its 42 is a cell or two off the usual fonts, the same in every run",
            hint="if a person reads 42 there, it is fine")]
    return [replace(found, hint=found.hint.removesuffix(OR_A_FONT)) for found in findings]
