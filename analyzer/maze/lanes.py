"""Whole-grid arithmetic at C speed. Other modules get masks: a byte for each cell.

A grid's bytes are read as one integer with an 8-bit lane for each cell. Shifting it
by one lane or one row lines every cell up with a neighbour, and `&`, `|` and `^`
then compare all cells at once.
"""

from functools import lru_cache
from typing import NamedTuple

from ..model.grid import CLOSED, SIDES, E, Grid, N, S, W, only

_IS_CLOSED = only(CLOSED)
_IS_MARKED = b"\0" + b"\1" * 255
_HAS_ONE_SIDE = only(*SIDES)


def _pack(cells: bytes | bytearray) -> int:
    return int.from_bytes(cells, "little")


def count_sides(mask: bytes) -> int:
    return _pack(mask).bit_count()


def either(first: bytes, second: bytes) -> bytes:
    """The sides that are set in one of two masks."""
    return (_pack(first) | _pack(second)).to_bytes(len(first), "little")


class _Lanes:
    """The operations that depend on a grid's size."""

    def __init__(self, width: int, height: int) -> None:
        self.size, self.row = width * height, 8 * width
        self.ones = _pack(b"\1" * self.size)
        top = _pack(b"\1" * width)
        left = _pack((b"\1" + bytes(width - 1)) * height)
        self.border = (
            top * N | (left << self.row - 8) * E
            | (top << self.row * (height - 1)) * S | left * W
        )
        self.inner = self.ones * CLOSED ^ self.border

    def unpack(self, lanes: int) -> bytes:
        return lanes.to_bytes(self.size, "little")

    def mask(self, lanes: int) -> bytes:
        """Empty if it would mark nothing."""
        return self.unpack(lanes) if lanes else b""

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


_lanes_for = lru_cache(maxsize=2)(_Lanes)


class Marked(NamedTuple):
    mask: bytes
    size: int  # of the cells that it marks


class Region(NamedTuple):
    size: int
    loops: int
    outside: Marked  # the cells that are neither in it nor closed
    real_dead_ends: Marked
    enclosed_dead_ends: Marked


class Walls:
    """A grid's walls sorted by kind. A mask that would mark nothing is empty."""

    def __init__(self, grid: Grid) -> None:
        self._lanes = lanes = _lanes_for(grid.width, grid.height)
        self._walls = walls = _pack(grid.cells)
        facing = lanes.facing(walls)
        self._passages = lanes.inner & ~(walls | facing)
        self._one_sided = lanes.inner & (walls ^ facing)
        del facing
        self.closed = Grid(grid.width, grid.height, grid.cells.translate(_IS_CLOSED))
        self._closed = _pack(self.closed.cells)
        self._beside_closed = lanes.facing(self._closed * CLOSED)

    def passages(self) -> Grid:
        """The sides that are open both ways."""
        return Grid(self.closed.width, self.closed.height, self._lanes.unpack(self._passages))

    def gaps(self) -> bytes:
        """The open sides of the border."""
        return self._lanes.mask(self._lanes.border & ~self._walls)

    def one_sided(self) -> bytes:
        """The sides about which two neighbours disagree."""
        return self._lanes.mask(self._one_sided)

    def unsealed(self) -> bytes:
        """The sides of closed cells toward which the neighbour is open."""
        return self._lanes.mask(self._one_sided and self._one_sided & self._closed * CLOSED)

    def open_toward_closed(self) -> bytes:
        """The same walls, as sides of those neighbours."""
        return self._lanes.mask(self._beside_closed & ~self._walls)

    def disagreements(self) -> bytes:
        """One-sided walls, but for those at closed cells: a stamped 42 has them anyway."""
        return self._lanes.mask(self._one_sided & ~(self._beside_closed | self._closed * CLOSED))

    def open_blocks(self) -> bytes:
        """The top left cell of each 3x3 block without inner walls."""
        row, ones = self._lanes.row, self._lanes.ones
        east, south = self._passages >> 1 & ones, self._passages >> 2 & ones
        across, down = east & east >> 8, south & south >> row
        return self._lanes.mask(
            across & across >> row & across >> 2 * row & down & down >> 8 & down >> 16)

    def within(self, rings: bytes, passages: Grid) -> Region:
        lanes, inside = self._lanes, _pack(rings.translate(_IS_MARKED))
        cells = inside.bit_count()
        loops = (self._passages & inside * CLOSED).bit_count() // 2 - cells + 1 if cells else 0
        outside = lanes.ones ^ (inside | self._closed)
        dead_ends = inside & _pack(passages.cells.translate(_HAS_ONE_SIDE))
        real = dead_ends & lanes.any_side(self._walls & lanes.inner & ~self._beside_closed)
        return Region(cells, loops, *(Marked(lanes.mask(each), each.bit_count())
                                      for each in (outside, real, dead_ends ^ real)))


def sides_toward(passages: Grid, rings: bytes, next_ring: tuple[int, ...]) -> bytes:
    """For each cell, the passages that lead one ring nearer the start."""
    lanes, toward = _lanes_for(passages.width, passages.height), 0
    for ring in (1, 2, 3):
        inner, outer = (_pack(rings.translate(only(n))) * CLOSED for n in (ring, next_ring[ring]))
        toward |= lanes.facing(inner) & outer
    return lanes.unpack(_pack(passages.cells) & toward)
