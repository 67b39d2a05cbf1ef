"""The rule about the "42"."""

from ...maze.glyph import FITS, MUST_FIT
from ...maze.glyph.shape import Glyph
from ...model.grid import count_marked
from ...model.result import UNDUG, Finding
from ...model.rule import Outcome, skip
from ...model.words import counted
from .case import MazeCase, MazeRule, maze_file
from .plain_facts import undug_edge

_LARGEST_SHOWN = 30, 15
_DRAW_IT = "mark the cells of the 42 before carving, and never open them"
OR_A_FONT = "; if it is your font, --submission can tell"
FONT_SLIP = 2  # cells by which a font of one's own may differ from a usual one


class Pattern(MazeRule):
    """The closed cells (F) read as 42, in any font and place. It fails if the 42 has opened
    cells or open neighbours, if other cells are closed too, or if the closed cells are
    scattered or undug ground. A compact drawing that cannot be read warns. With no closed
    cell, it fails from 13x11 up, is skipped if the grid is narrower than 9 or lower than 7,
    and warns in between."""

    id = "pattern"
    why = ("The assignment asks for a visible 42, and sealing other cells would be a way to "
           "hide dead ends.")
    fix = "Mark the cells of the 42 before carving, and leave them out of every later step."
    failing = maze_file("D53 FD6", "0,0 1,1 EESW")

    def check(self, case: MazeCase) -> Outcome:
        glyph, unsealed = case.glyph, case.survey.unsealed
        if tunnel := case.tunnel:
            return Outcome("a tunnel", [self.at_mask(
                case, tunnel, "the 42 is walled in, but the walls between its own cells are open",
                "close all four walls of each cell of the 42, so that each is written as F",
                kind="tunnel")])
        if glyph.kind != "42" and (fact := undug_edge(case.maze.grid)).text:
            return Outcome("undug ground", [self.at_mask(
                case, glyph.closed.cells, f"cells outside the 42 are closed{fact.text}", fact.hint,
                kind=UNDUG)])
        if glyph.kind == "none":
            return self._missing(case)
        outcome = self._damage(case) if glyph.kind == "damaged" else self._shape(case)
        if not (unsealed and glyph.is_drawn):
            return outcome
        return Outcome("not sealed", [self.at_mask(
            case, unsealed, "the 42 is not sealed: a neighbour is open toward "
            f"{count_marked(unsealed)} of its cells", _DRAW_IT, kind="unsealed",
        ), *outcome.findings])

    def _missing(self, case: MazeCase) -> Outcome:
        grid = case.maze.grid
        if grid.width < FITS[0] or grid.height < FITS[1]:
            return skip("too small for the 42")
        message = "there is no 42: no cell is closed"
        if grid.width >= MUST_FIT[0] and grid.height >= MUST_FIT[1]:
            return Outcome("missing", [self.at(case, message, _DRAW_IT, kind="missing")])
        return Outcome("missing", [self.at(
            case, f"{message}; the assignment's font would fit, a larger one may not",
            "if your 42 does not fit, your program must say so", kind="missing",
            severity="warning",
        )])

    def _shape(self, case: MazeCase) -> Outcome:
        glyph = case.glyph
        closed = glyph.closed.cells
        cells = counted(closed.count(1), "closed cell")
        if glyph.kind == "42":
            return Outcome(f"42 of {cells}")
        if glyph.kind == "drawing":
            return Outcome("unreadable drawing", [self.at_mask(
                case, closed, f"the drawing of {cells} cannot be read as 42{_shown(glyph)}",
                "look at it with --draw; if a person reads 42 there, it is fine",
                kind="drawing", count=1, severity="warning")])
        if glyph.kind == "undug":
            return Outcome("undug ground", [self.at_mask(
                case, closed, f"there is no 42, but ground that was never dug: {cells}",
                "carve until every cell outside the 42 is visited", kind=UNDUG)])
        return Outcome("scattered cells", [self.at_mask(
            case, closed, f"there is no 42, only {cells} in no readable shape", _DRAW_IT,
            kind="scattered")])

    def _damage(self, case: MazeCase) -> Outcome:
        opened, stray = case.glyph.opened, case.glyph.stray
        doubt = OR_A_FONT if len(opened) + len(stray) <= FONT_SLIP else ""
        findings: list[Finding] = []
        if opened:
            findings.append(self.at(
                case, f"the 42 is not sealed: it has {counted(len(opened), 'opened cell')}",
                "never open a wall of the 42: not when carving, adding loops or placing "
                f"the entry{doubt}", opened, kind="opened", count=len(opened),
            ))
        if stray:
            findings.append(self.at(
                case, f"{counted(len(stray), 'stray closed cell')} outside the 42",
                f"only the 42 may be closed; open a dead end instead of sealing it{doubt}",
                stray, kind="stray", count=len(stray),
            ))
        return Outcome("not sealed" if opened else counted(len(stray), "stray cell"), findings)


def _shown(glyph: Glyph) -> str:
    shape = glyph.shape
    if len(shape[0]) > _LARGEST_SHOWN[0] or len(shape) > _LARGEST_SHOWN[1]:
        return ""
    rows = (row.translate(bytes.maketrans(b"\0\1", b".#")).decode() for row in shape)
    return "; its rows are " + " ".join(rows)
