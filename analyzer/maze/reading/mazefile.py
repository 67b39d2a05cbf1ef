"""What a maze file says, and where in its text it says it."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ...model.grid import Grid
from .lines import Line, Note


class Point(NamedTuple):
    x: int
    y: int
    offset: int
    label: str  # x,y as written, cut short


class Path(NamedTuple):
    letters: str
    lines: Sequence[tuple[Line, int]]  # its text, and the steps that each line holds

    def offset_of(self, step: int) -> int:
        """Where the step, counted from 0, is written."""
        for line, steps in self.lines:
            if step < steps:
                return _offset_of_item(line, steps, step, "north|east|south|west|[a-z]")
            step -= steps
        return line.end


class BadLine(NamedTuple):
    """A footer line that is missing or unreadable."""

    name: str
    offset: int
    text: str  # empty if it is missing


class MazeFile(NamedTuple):
    grid: Grid
    entry: Point | None
    exit: Point | None
    path: Path | None
    bad_lines: Sequence[BadLine]
    notes: Mapping[str, Note]
    text: str
    row_starts: Sequence[int]
    drawing: Grid | None = None  # its closed cells, if a repair has closed more
    is_transposed: bool = False  # by a repair, so that its rows are the columns of the text

    def offset_of(self, index: int) -> int:
        """Where a cell's digit is written."""
        x, y = self.grid.cell(index)
        x, y, items = (y, x, self.grid.height) if self.is_transposed else (x, y, self.grid.width)
        start = self.row_starts[y]
        end = self.text.find("\n", start)
        row = Line(self.text[start:end if end >= 0 else None], start)
        return _offset_of_item(row, items, x, "[0-9a-f]")


def _offset_of_item(line: Line, items: int, number: int, pattern: str) -> int:
    if len(line.text) == items:
        return line.start + number
    matches = re.finditer(pattern, line.text, re.IGNORECASE)
    return line.start + next(islice(matches, number, None)).start()
