"""What the closed cells show. Fonts vary, so doubt is never held against a student."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..grid import Grid
from .shape import Shape, read_digits, shape_of

Kind = Literal["none", "42", "damaged", "drawing", "scattered", "undug"]


class Glyph(NamedTuple):
    kind: Kind
    closed: Grid  # 1 for each closed cell
    opened: Sequence[int] = ()  # cells that a damaged 42 lacks
    stray: Sequence[int] = ()  # closed cells that are not part of it
    shape: Shape = ()

    @property
    def is_drawn(self) -> bool:
        """Whether the cells were meant as a drawing, which must then be sealed."""
        return self.kind in ("42", "damaged", "drawing")


def read_glyph(closed: Grid) -> Glyph:
    shape = shape_of(closed)
    if not shape:
        return Glyph("none", closed)
    if read_digits(shape) == "regular":
        return Glyph("42", closed)
    from .damage import diagnose  # most mazes never need it

    return diagnose(closed, shape)
