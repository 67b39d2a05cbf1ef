"""Whole-grid arithmetic at C speed.

A grid's bytes are read as one integer with an 8-bit lane for each cell. Shifting it
by one lane or one row lines every cell up with a neighbour, and `&`, `|` and `^`
then compare all cells at once.
"""

from functools import lru_cache
from typing import NamedTuple

from .grid import CLOSED, E, Grid, N, S, W, only

_IS_CLOSED = only(CLOSED)


def pack(cells: bytes | bytearray) -> int:
    return int.from_bytes(cells, "little")


class Lanes:
    """The operations that depend on a grid's size."""

    def __init__(self, width: int, height: int) -> None:
        self.size, self.row = width * height, 8 * width
        self.ones = pack(b"\1" * self.size)
        top = pack(b"\1" * width)
        left = pack((b"\1" + bytes(width - 1)) * height)
        self.border = (
            top * N | (left << self.row - 8) * E
            | (top << self.row * (height - 1)) * S | left * W
        )
        self.inner = self.ones * CLOSED ^ self.border

    def unpack(self, lanes: int) -> bytes:
        return lanes.to_bytes(self.size, "little")

    def facing(self, sides: int) -> int:
        """For each inner side of each cell, the neighbour's bit for the same wall."""
        ones, row = self.ones, self.row
        return self.inner & (
            (sides >> 2 & ones) << row  # the S of the cell above becomes N
            | (sides >> 11 & ones) << 1  # the W of the cell to the right becomes E
            | (sides >> row & ones) << 2  # the N of the cell below becomes S
            | (sides >> 1 & ones) << 11  # the E of the cell to the left becomes W
        )

    def any_side(self, sides: int) -> int:
        """1 for each cell that has some side set."""
        return (sides + self.ones * CLOSED) >> 4 & self.ones

    def open_blocks(self, passages: int) -> int:
        """1 at the top left cell of each 3x3 block without inner walls."""
        row = self.row
        east, south = passages >> 1 & self.ones, passages >> 2 & self.ones
        across, down = east & east >> 8, south & south >> row
        return (
            across & across >> row & across >> 2 * row & down & down >> 8 & down >> 16
        )


@lru_cache(maxsize=2)
def lanes_for(width: int, height: int) -> Lanes:
    return Lanes(width, height)


class Walls(NamedTuple):
    """A grid's walls sorted by kind. Each lane holds the sides of that kind."""

    lanes: Lanes
    walls: int
    passages: int  # open from both sides
    one_sided: int  # the two cells disagree
    gaps: int  # open border
    closed: int  # 1 for a closed cell
    beside_closed: int  # the side faces a closed cell


def sort_walls(grid: Grid) -> Walls:
    lanes = lanes_for(grid.width, grid.height)
    walls, closed = pack(grid.cells), pack(grid.cells.translate(_IS_CLOSED))
    facing = lanes.facing(walls)
    return Walls(
        lanes, walls,
        passages=lanes.inner & ~(walls | facing),
        one_sided=lanes.inner & (walls ^ facing),
        gaps=lanes.border & ~walls,
        closed=closed,
        beside_closed=lanes.facing(closed * CLOSED),
    )
