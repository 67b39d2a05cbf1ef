"""The rule about the "42"."""

from ..glyph import Glyph
from ..grid import Grid, count_marked
from ..words import counted
from .case import MOST_CELLS, Case, Outcome, Problem, at_mask, skip

_FITS = 9, 7  # the assignment's font with a corridor around it
MUST_FIT = 13, 11  # nearly every other font too
_LARGEST_SHOWN = 30, 15
_DRAW_IT = "mark the cells of the 42 before carving, and keep all their walls closed"


def pattern(case: Case) -> Outcome:
    glyph, unsealed = case.survey.glyph, case.survey.unsealed
    if glyph.kind == "none":
        return _missing(case.maze.grid)
    figure, problems = _judge(glyph)
    if unsealed and glyph.is_drawn:
        figure = "not sealed"
        problems.insert(0, at_mask(
            unsealed, "the 42 is not sealed: a neighbour is open toward "
            f"{count_marked(unsealed)} of its cells", _DRAW_IT,
        ))
    return Outcome(figure, problems)


def _missing(grid: Grid) -> Outcome:
    if grid.width < _FITS[0] or grid.height < _FITS[1]:
        return skip("too small for the 42")
    message = "there is no 42: no cell is closed"
    if grid.width >= MUST_FIT[0] and grid.height >= MUST_FIT[1]:
        return Outcome("missing", [Problem(message, _DRAW_IT)])
    return Outcome("missing", [Problem(
        f"{message}; the assignment's font would fit, a larger one may not",
        "if your 42 does not fit, your program must say so", severity="warning",
    )])


def _judge(glyph: Glyph) -> tuple[str, list[Problem]]:
    closed = glyph.closed.cells
    cells = counted(closed.count(1), "closed cell")
    if glyph.kind == "42":
        return f"42 of {cells}", []
    if glyph.kind == "damaged":
        return _damage(glyph)
    if glyph.kind == "drawing":
        return "unreadable drawing", [at_mask(
            closed, f"the drawing of {cells} cannot be read as 42{_shown(glyph)}",
            "look at it with --draw; if a person reads 42 there, it is fine", 1,
        )._replace(severity="warning")]
    if glyph.kind == "undug":
        return "undug ground", [at_mask(
            closed, f"there is no 42, but ground that was never dug: {cells}",
            "carve until every cell outside the 42 is visited",
        )]
    return "scattered cells", [at_mask(
        closed, f"there is no 42, only {cells} in no readable shape", _DRAW_IT,
    )]


def _damage(glyph: Glyph) -> tuple[str, list[Problem]]:
    opened, stray, problems = glyph.opened, glyph.stray, []
    if opened:
        problems.append(Problem(
            f"the 42 is not sealed: it has {counted(len(opened), 'opened cell')}",
            "never open a wall of the 42: not when carving, adding loops or placing "
            "the entry", opened[:MOST_CELLS], len(opened), len(opened),
        ))
    if stray:
        problems.append(Problem(
            f"{counted(len(stray), 'stray closed cell')} outside the 42",
            "only the 42 may be closed; open a dead end instead of sealing it",
            stray[:MOST_CELLS], len(stray), len(stray),
        ))
    return "not sealed" if opened else counted(len(stray), "stray cell"), problems


def _shown(glyph: Glyph) -> str:
    shape = glyph.shape
    if len(shape[0]) > _LARGEST_SHOWN[0] or len(shape) > _LARGEST_SHOWN[1]:
        return ""
    rows = (row.translate(bytes.maketrans(b"\0\1", b".#")).decode() for row in shape)
    return "; its rows are " + " ".join(rows)
