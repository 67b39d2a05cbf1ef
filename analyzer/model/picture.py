"""What reports draw, as plain data: a maze, or what a program put on its screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .grid import Cell, E, Grid, N, S, W

Side = tuple[int, int, int]  # the x and y of a cell, and one of its sides

# Each mark with its name in a legend. Of two marks in one place, the first is drawn.
CELL_MARKS = {
    "break": "the path goes wrong",
    "entry": "entry",
    "exit": "exit",
    "fault": "faulty cell",
    "loop": "loop",
    "block": "open 3x3 area",
    "unreachable": "cannot be reached",
    "closed": "closed cell (the 42)",
    "real": "real dead end",
    "enclosed": "enclosed dead end",
}
WALL_MARKS = {
    "gap": "gap in the border",
    "one-sided": "one-sided wall",
    "crossed": "the path hits this wall",
    "may-open": "wall that may be opened",
    "must-stay": "wall that must stay",
}
MARKS = {**CELL_MARKS, **WALL_MARKS, "path": "path"}
FAULT_MARKS = ("break", "fault", "loop", "block", "unreachable", "gap", "one-sided", "crossed")
_MOVES = {N: (0, -1), E: (1, 0), S: (0, 1), W: (-1, 0)}


class Picture(NamedTuple):
    """A maze, or a rectangle of it. Every x and y is that of the whole maze."""

    left: int
    top: int
    maze_size: tuple[int, int]
    grid: Grid  # the cells of the rectangle
    cells: Mapping[str, Sequence[Cell]]  # by the keys of CELL_MARKS
    walls: Mapping[str, Sequence[Side]]  # by the keys of WALL_MARKS
    path: Sequence[Side]  # each step, as the side by which it leaves a cell
    has_too_many_dead_ends: bool = False  # so the real ones are faults
    crops: "Sequence[Picture]" = ()  # of the faults that cannot be seen in the rectangle
    has_more_faults: bool = False  # than the rectangle and the crops show

    @property
    def fault_marks(self) -> Sequence[str]:
        """Return the marks that stand for a fault in this picture."""
        return (*FAULT_MARKS, "real") if self.has_too_many_dead_ends else FAULT_MARKS

    @property
    def marks(self) -> list[str]:
        """Return the marks that the picture and its crops use, in the order of a legend."""
        used = set[str]()
        for part in (self, *self.crops):
            used.update(part.cells, part.walls, ["path"] if part.path else [])
        return [mark for mark in MARKS if mark in used]


class Screen(NamedTuple):
    """A terminal as rows of (text, ink, paper) in 0xRRGGBB, or a window as our own PNG."""

    title: str
    rows: Sequence[Sequence[tuple[str, int, int]]] = ()
    png: bytes = b""


def behind(wall: Side) -> Cell:
    """Return the cell on the other side of a wall."""
    x, y, side = wall
    return x + _MOVES[side][0], y + _MOVES[side][1]
