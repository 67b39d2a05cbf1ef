"""A grid of any walls, broken ones too: one byte per cell, row after row."""

from itertools import islice
from typing import NamedTuple

Cell = tuple[int, int]

N, E, S, W = SIDES = (1, 2, 4, 8)
CLOSED = 15
OPPOSITE = {N: S, E: W, S: N, W: E}
SIDE_NAMES = {N: "north", E: "east", S: "south", W: "west"}
SIDE_OF = {"N": N, "E": E, "S": S, "W": W}

_NONZERO = b"\0" + b"\1" * 255


class Grid(NamedTuple):
    width: int
    height: int
    cells: bytes

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def at(self, x: int, y: int) -> int:
        """The flat index of a cell."""
        return y * self.width + x

    def cell(self, index: int) -> Cell:
        return index % self.width, index // self.width

    def steps(self) -> dict[int, int]:
        """How a flat index changes when crossing each side."""
        return {N: -self.width, E: 1, S: self.width, W: -1}

    def crop(self, left: int, top: int, width: int, height: int) -> "Grid":
        starts = range(self.at(left, top), self.at(left, top + height), self.width)
        return Grid(width, height, b"".join(self.cells[i:i + width] for i in starts))


def only(*values: int) -> bytes:
    """A table for `bytes.translate` that turns these values into 1, others into 0."""
    table = bytearray(256)
    for value in values:
        table[value] = 1
    return bytes(table)


def marked(mask: bytes, limit: int | None = None) -> list[int]:
    """The first indices at which a mask is not zero."""
    flags, found, index = mask.translate(_NONZERO), [], -1
    for _ in islice(flags, limit):
        index = flags.find(1, index + 1)
        if index < 0:
            break
        found.append(index)
    return found


def count_marked(mask: bytes) -> int:
    return len(mask) - mask.count(0)


def first_side(sides: int) -> int:
    return sides & -sides
