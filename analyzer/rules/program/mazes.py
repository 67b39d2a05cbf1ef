"""The rules for one maze, applied to the file of every run."""

from collections.abc import Sequence
from dataclasses import replace

from ...evidence.run import Run
from ...maze.glyph.shape import shape_of
from ...model.grid import Grid
from ...model.result import Finding
from ..maze.case import MazeRule
from ..maze.pattern import FONT_SLIP, OR_A_FONT, Pattern
from .base import RunRule
from .notice import has_notice, names_42
from .refusals import omission
from .runs import Runs
from .suspects import SUSPECT_WALLS, Wall, way_to_watch


class InEveryRun(RunRule):
    family = "maze"

    def __init__(self, rule: MazeRule) -> None:
        self.rule, self.id, self.block = rule, rule.id, rule.block
        self.mode, self.wanted = rule.mode, rule.wanted
        self.__doc__ = rule.__doc__

    def judge(self, run: Run, runs: Runs) -> Sequence[Finding] | None:
        checked = runs.checked(run)
        if not checked or checked.result.rules[self.id] == "skip":
            return None
        return self._in_context(checked.result.findings, run, runs)

    def watch(self, run: Run, finding: Finding) -> str:
        return way_to_watch(self.rule, finding, has_all_lines=run.is_whole)

    def suspect_walls(self, finding: Finding, grid: Grid) -> list[Wall]:
        return SUSPECT_WALLS[type(self.rule)](finding, grid)

    def once_undone(self, run: Run, runs: Runs) -> Sequence[Finding] | None:
        """Return the findings that are left once the root causes in the maze are undone."""
        checked = runs.checked(run)
        if not checked or self.rule.mode not in (None, checked.result.mode):
            return None
        return self._in_context(checked.result.remaining, run, runs)

    def _in_context(
        self, findings: Sequence[Finding], run: Run, runs: Runs
    ) -> Sequence[Finding] | None:
        """Return this rule's findings. Those about the 42 are judged beside the other runs."""
        own = [replace(found, line=None, column=None) for found in findings
               if found.rule == self.id]
        if not own or not isinstance(self.rule, Pattern):
            return own
        if own[0].kind == "missing":
            return _as_omitted(own[0], run, runs)
        return _as_font(own, run, runs)


def _as_omitted(missing: Finding, run: Run, runs: Runs) -> list[Finding] | None:
    """Return the finding for a maze with no 42, or None if the program may leave it out."""
    word, says_so = omission(run, runs), has_notice(run.words.lines, runs)
    if word == "allowed" and (says_so or not run.case.may_be_slow):
        return None  # whether it says so is another rule
    if word == "wrong" or not (says_so or run.words.is_cut):
        return [missing]
    return [replace(missing, severity="warning", help="",
                    headline="The program leaves the 42 out of a maze that has room for it.",
                    got=runs.gist(run) if names_42(runs.said(run)) else "",
                    wanted="The 42 is left out only if the maze is too small for it.")]


def _as_font(findings: list[Finding], run: Run, runs: Runs) -> list[Finding]:
    """Return a warning in place of small faults of the 42 that are the same in every run."""
    checked = runs.checked(run)
    slips = [found for found in findings if found.kind in ("opened", "stray")]
    if checked and slips and sum(found.count for found in slips) <= FONT_SLIP and (
        shape_of(checked.measured.survey.closed) == runs.font
    ):
        return [found for found in findings if found not in slips] + [replace(
            slips[0], severity="warning", kind="font",
            headline="The 42 differs from the usual shapes by a cell or two.",
            help="Look at the maze. If a person reads 42 there, it is fine.")]
    return [replace(found, help=found.help.removesuffix(OR_A_FONT)) for found in findings]
