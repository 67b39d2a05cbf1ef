"""The four sides of a cell, and moves between flat cell indices."""

from enum import IntEnum

Cell = tuple[int, int]

# Plain ints for the inner loops, where an enum is several times slower.
N, E, S, W = SIDES = (1, 2, 4, 8)
CLOSED = N | E | S | W
OPPOSITE = {N: S, E: W, S: N, W: E}
LETTERS = {N: "N", E: "E", S: "S", W: "W"}
SIDES_IN = tuple(tuple(side for side in SIDES if mask & side) for mask in range(16))


class Side(IntEnum):
    """A side of a cell. Its value is its wall bit in the maze file."""

    N = 1
    E = 2
    S = 4
    W = 8


def steps(width: int) -> dict[int, int]:
    """How a flat index changes when crossing each side."""
    return {N: -width, E: 1, S: width, W: -1}
