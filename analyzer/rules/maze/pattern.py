"""The rule about the "42"."""

from ...maze.glyph import FITS, MUST_FIT
from ...maze.glyph.shape import Glyph
from ...model.grid import count_marked
from ...model.result import UNDUG, Finding
from ...model.rule import Outcome, not_applicable
from ...model.words import counted
from .case import MazeCase, MazeRule, cell_list, mask_list, maze_file, sentences
from .plain_facts import closed_edge

_LARGEST_SHOWN = 30, 15
_ONLY_THE_42 = "Only the cells of the 42 may be fully closed."
_ALL_WALLS = "Each cell of the 42 must have all four walls closed, and be written as F."
OR_A_FONT = "If you drew the 42 like this on purpose, --submission can see that in many mazes."
FONT_SLIP = 2  # cells by which a font of one's own may differ from a usual one


class Pattern(MazeRule):
    """The fully closed cells (F) draw a 42, in any font and at any place. This is the
    assignment's 42, with a # for each closed cell:

        #...###
        #.....#
        ###.###
        ..#.#..
        ..#.###

    The rule fails if a cell of the 42 is open, if other cells are closed too, or if the closed
    cells draw nothing. A small drawing that mazecheck cannot read gets a warning. A maze with no
    closed cell fails from 13x11 up. It is skipped if it is narrower than 9 or lower than 7, and
    it gets a warning in between.
    """

    id = "pattern"
    wanted = "The maze must show a 42 that is made of fully closed cells (F)."
    why = ("The assignment asks for a visible 42. Other closed cells are not allowed, because "
           "they could hide dead ends.")
    fix = "Mark the cells of the 42 before you carve, and leave them out of every later step."
    failing = maze_file("D53 FD6", "0,0 1,1 EESW")

    def may_have_a_cause(self, case: MazeCase) -> bool:
        return bool(case.tunnel)

    def check(self, case: MazeCase) -> Outcome:
        glyph, unsealed = case.glyph, case.survey.unsealed
        if tunnel := case.tunnel:
            return Outcome("open inside", [self.at_mask(
                case, "The walls between the cells of the 42 are open.", tunnel, kind="tunnel",
                got=f"{count_marked(tunnel)} cells draw a 42 and have a wall around them, but "
                    "they are open to each other.", wanted=_ALL_WALLS)])
        if glyph.kind != "42" and (edge := closed_edge(case.maze.grid)):
            return Outcome("a closed edge", [self.at_mask(
                case, "A whole edge of the maze is closed.", glyph.closed.cells, got=edge,
                wanted=_ONLY_THE_42, kind=UNDUG)])
        if glyph.kind == "none":
            return self._missing(case)
        outcome = self._damage(case) if glyph.kind == "damaged" else self._shape(case)
        if not (unsealed and glyph.is_drawn):
            return outcome
        count = count_marked(unsealed)
        return Outcome("not sealed", [self.at_mask(
            case, "A cell beside the 42 is open toward the 42.", unsealed, kind="unsealed",
            got=f"A neighbour is open toward {counted(count, 'closed cell')}: "
                f"{mask_list(case, unsealed)}.",
            wanted="Each wall of the 42 must be closed in both of its cells."), *outcome.findings])

    def _missing(self, case: MazeCase) -> Outcome:
        grid = case.maze.grid
        if grid.width < FITS[0] or grid.height < FITS[1]:
            return not_applicable("The maze is too small for the 42.")
        headline = "The maze has no 42."
        got = f"No cell of this {grid.width}x{grid.height} maze is fully closed."
        if grid.width >= MUST_FIT[0] and grid.height >= MUST_FIT[1]:
            return Outcome("missing", [self.at(case, headline, got=got, kind="missing")])
        return Outcome("missing", [self.at(
            case, headline, got=f"{got} The assignment's 42 fits, but a larger one may not.",
            wanted="The maze must show a 42. If the 42 does not fit, the program must say so.",
            kind="missing", severity="warning")])

    def _shape(self, case: MazeCase) -> Outcome:
        glyph = case.glyph
        closed = glyph.closed.cells
        cells = counted(closed.count(1), "closed cell")
        if glyph.kind == "42":
            return Outcome(f"found ({cells})")
        got = f"The maze has {cells}: {mask_list(case, closed)}."
        if glyph.kind == "drawing":
            return Outcome("unreadable drawing", [self.at_mask(
                case, "mazecheck cannot read the closed cells as a 42.", closed,
                got=sentences(f"The drawing has {cells}.", _rows_of(glyph)),
                help="Look at the maze with --draw. If a person reads 42 there, it is fine.",
                kind="drawing", count=1, severity="warning")])
        if glyph.kind == "undug" and 0 not in closed:
            return Outcome("all closed", [self.at_mask(
                case, "Every cell of the maze is fully closed.", closed, wanted=_ONLY_THE_42,
                got=f"All {len(closed)} digits of the file are F.", kind=UNDUG)])
        if glyph.kind == "undug":
            return Outcome("a closed area", [self.at_mask(
                case, "A whole area of the maze is closed, and it is not a 42.", closed, got=got,
                wanted=_ONLY_THE_42, kind=UNDUG)])
        return Outcome("scattered cells", [self.at_mask(
            case, "The closed cells do not draw a 42.", closed, got=got, kind="scattered")])

    def _damage(self, case: MazeCase) -> Outcome:
        opened, stray = case.glyph.opened, case.glyph.stray
        doubt = OR_A_FONT if len(opened) + len(stray) <= FONT_SLIP else ""
        findings: list[Finding] = []
        if opened:
            findings.append(self.at(
                case, "A cell of the 42 is not fully closed.", opened, wanted=_ALL_WALLS,
                got=f"The 42 has {counted(len(opened), 'open cell')}: {cell_list(case, opened)}.",
                help=doubt, kind="opened", count=len(opened)))
        if stray:
            findings.append(self.at(
                case, "A cell outside the 42 is fully closed.", stray, wanted=_ONLY_THE_42,
                got=f"The maze has {counted(len(stray), 'closed cell')} outside the 42: "
                    f"{cell_list(case, stray)}.", help=doubt, kind="stray", count=len(stray)))
        figure = "not sealed" if opened else counted(len(stray), "other closed cell")
        return Outcome(figure, findings)


def _rows_of(glyph: Glyph) -> str:
    """Return a sentence that shows the drawing, or '' if the drawing is too large."""
    shape = glyph.shape
    if len(shape[0]) > _LARGEST_SHOWN[0] or len(shape) > _LARGEST_SHOWN[1]:
        return ""
    rows = (row.translate(bytes.maketrans(b"\0\1", b".#")).decode() for row in shape)
    return "Its rows are " + " ".join(rows)
