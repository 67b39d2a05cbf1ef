"""What reports draw, as plain data: a maze, or what a program put on its screen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .grid import Grid


class Picture(NamedTuple):
    """A window on a maze. Its cells are indexed row by row within the window."""

    left: int
    top: int
    maze_size: tuple[int, int]
    walls: Grid
    gaps: bytes  # masks of sides, as in Survey
    one_sided: bytes
    path: Mapping[int, int]  # the sides that the path crosses
    heading: Mapping[int, int]  # the side by which it leaves
    blocked: tuple[int, int] | None  # the cell and side of a step into a wall
    marks: Mapping[int, Sequence[str]]  # keys of MARKS, the most important first


class Screen(NamedTuple):
    """A terminal as rows of (text, ink, paper) in 0xRRGGBB, or a window as our own PNG."""

    title: str
    rows: Sequence[Sequence[tuple[str, int, int]]] = ()
    png: bytes = b""


# Every mark with its name in a legend, the most important first.
MARKS = {
    "break": "path goes wrong",
    "entry": "entry",
    "exit": "exit",
    "fault": "faulty cell",
    "loop": "loop",
    "block": "open 3x3",
    "unreachable": "unreachable",
    "closed": "42 (closed)",
    "real": "real dead end",
    "enclosed": "enclosed dead end",
}
