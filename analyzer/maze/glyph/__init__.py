"""What the closed cells show. Fonts vary, so doubt is never held against a student."""

from ...model.grid import Grid
from ..lanes import either
from .shape import Glyph, read_digits, shape_of

__all__ = ["FITS", "MUST_FIT", "Glyph", "read_glyph", "read_tunnel"]

FITS = 9, 7  # the assignment's font with a corridor around it
MUST_FIT = 13, 11  # nearly every other font too
# Rows. Closed cells that span more are no drawing, and their rows would fill the memory.
_TALLEST_SHAPE = 1_000_000
_SMALLEST_MAZE = 100  # cells; a 42 may fill most of a smaller grid


def read_glyph(closed: Grid) -> Glyph:
    if closed.height > _TALLEST_SHAPE and (
        closed.cells.rfind(1) - closed.cells.find(1) > _TALLEST_SHAPE * closed.width
    ):
        is_undug = 2 * closed.cells.count(1) > len(closed.cells)
        return Glyph("undug" if is_undug else "scattered", closed)
    if 2 * closed.cells.count(1) > len(closed.cells) > _SMALLEST_MAZE:
        return Glyph("undug", closed)  # no font is fitted to that, which would take long
    shape = shape_of(closed)
    if not shape:
        return Glyph("none", closed)
    if read_digits(shape) == "regular":
        return Glyph("42", closed)
    from .damage import diagnose  # most mazes never need it

    return diagnose(closed, shape)


def read_tunnel(closed: Grid, unreachable: bytes) -> bytes:
    """The cells outside the region, if they read as 42; or else nothing."""
    cells = either(closed.cells, unreachable).translate(b"\0" + b"\1" * 255)
    if closed.height > _TALLEST_SHAPE or 2 * cells.count(1) > len(cells):
        return b""
    return cells if read_digits(shape_of(closed._replace(cells=cells))) == "regular" else b""
