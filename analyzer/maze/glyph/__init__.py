"""What the closed cells show. Fonts vary, so doubt is never held against a student."""

from ...model.grid import Grid
from .shape import Glyph, read_digits, shape_of

__all__ = ["FITS", "MUST_FIT", "Glyph", "read_glyph"]

FITS = 9, 7  # the assignment's font with a corridor around it
MUST_FIT = 13, 11  # nearly every other font too
# Rows. Closed cells that span more are no drawing, and their rows would fill the memory.
_TALLEST_SHAPE = 1_000_000


def read_glyph(closed: Grid) -> Glyph:
    if closed.height > _TALLEST_SHAPE and (
        closed.cells.rfind(1) - closed.cells.find(1) > _TALLEST_SHAPE * closed.width
    ):
        is_undug = 2 * closed.cells.count(1) > len(closed.cells)
        return Glyph("undug" if is_undug else "scattered", closed)
    shape = shape_of(closed)
    if not shape:
        return Glyph("none", closed)
    if read_digits(shape) == "regular":
        return Glyph("42", closed)
    from .damage import diagnose  # most mazes never need it

    return diagnose(closed, shape)
