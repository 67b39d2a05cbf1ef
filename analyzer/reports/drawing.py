"""A picture of a maze as lines for a terminal. Each mark has its own sign and a colour."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from textwrap import wrap
from typing import NamedTuple

from ..model.grid import SIDES, E, N, S, W
from ..model.picture import CELL_MARKS, MARKS, WALL_MARKS, Picture, Side, behind
from .style import Style


class Ink(NamedTuple):
    """The signs of a mark. Of two signs, the first is for a wall that runs across."""

    ascii: str
    unicode: str
    colour: str


INKS = {
    "break": Ink("X", "X", "fault"),
    "entry": Ink("S", "S", "bold"),
    "exit": Ink("E", "E", "bold"),
    "fault": Ink("!", "!", "fault"),
    "loop": Ink("@", "@", "fault"),
    "block": Ink("%", "%", "fault"),
    "unreachable": Ink("?", "?", "fault"),
    "closed": Ink("#", "\u2588", "grey"),
    "real": Ink("*", "\u25cf", "orange"),
    "enclosed": Ink("o", "\u25cb", "yellow"),
    "gap": Ink(":", "\u2592", "fault"),
    "one-sided": Ink("~", "~", "fault"),
    "crossed": Ink("&", "&", "fault"),
    "may-open": Ink("/", "\u254d\u254f", "green"),
    "must-stay": Ink("=", "\u2501\u2503", "red"),
    "path": Ink(">", "\u2192", "cyan"),
}
_ARROWS = {N: "^\u2191", E: ">\u2192", S: "v\u2193", W: "<\u2190"}
# Indexed by the directions in which walls leave a corner.
_CORNERS = " \u2575\u2576\u2514\u2577\u2502\u250c\u251c\u2574\u2518\u2500\u2534" \
           "\u2510\u2524\u252c\u253c"
_MOST_POINTERS = 8  # for one mark; with more, its faults are easy to find without them
_CROP_COLUMNS = 37  # two crops fit side by side in 80 columns

Dot = tuple[str, str]  # a character and its colour
Line = list[Dot]
_BLANK = (" ", "")


def draw(picture: Picture, style: Style) -> list[str]:
    """Return the lines of the maze, of the legend and of the crops."""
    lines = _with_pointers(_Canvas(picture, style), style.columns)
    lines += _legend(picture.marks, style)
    lines += [_dots(line) for line in wrap(caption(picture), style.columns)]
    if picture.crops:
        crops = [_Canvas(crop, style) for crop in picture.crops]
        lines += _side_by_side([_with_pointers(crop, _CROP_COLUMNS) for crop in crops], style)
    return [_painted(line, style).rstrip() for line in lines]


def caption(picture: Picture) -> str:
    """Return the sentences that say which parts of the maze are drawn; '' if it is just whole."""
    sentences = []
    width, height = picture.maze_size
    if (picture.grid.width, picture.grid.height) != (width, height):
        right = picture.left + picture.grid.width - 1
        bottom = picture.top + picture.grid.height - 1
        sentences.append(f"This is x {picture.left} to {right} and y {picture.top} to {bottom} "
                         f"of the {width}x{height} maze.")
    if picture.has_more_faults:
        sentences.append("The rest of the maze may have more faults of the same kind.")
    if picture.crops:
        sentences.append("Each small picture below shows the cells around a fault.")
    return " ".join(sentences)


def _dots(text: str, colour: str = "") -> Line:
    return [(character, colour) for character in text]


def _painted(line: Line, style: Style) -> str:
    return "".join(style.paint("".join(character for character, _ in run), colour)
                   for colour, run in groupby(line, key=lambda dot: dot[1]))


def _with_pointers(canvas: "_Canvas", columns: int) -> list[Line]:
    """Return the canvas's lines. One that has a fault ends in an arrow, which needs no colour."""
    lines = list(canvas.lines)
    for mark, numbers in canvas.faults.items():
        if len(numbers) > _MOST_POINTERS:
            continue
        for number in numbers:
            room = columns - len(lines[number])
            fitting = [text for text in (f" <- {MARKS[mark]}", " <-") if len(text) <= room]
            has_arrow = len(lines[number]) > len(canvas.lines[number])
            if fitting and not (has_arrow and fitting[0] == " <-"):
                lines[number] = lines[number] + _dots(fitting[0], "bold")
    return lines


def _side_by_side(drawings: Sequence[list[Line]], style: Style) -> list[Line]:
    width = 3 + max(len(line) for drawing in drawings for line in drawing)
    across = max(1, style.columns // width)
    lines = []
    for start in range(0, len(drawings), across):
        for parts in zip_longest(*drawings[start:start + across], fillvalue=Line()):
            lines.append([dot for part in parts for dot in part + [_BLANK] * (width - len(part))])
    return lines


def _legend(marks: Sequence[str], style: Style) -> list[Line]:
    lines: list[Line] = [[]]
    for mark in marks:
        key = [_sign(mark, style), *_dots(f" {MARKS[mark]}")]
        if len(lines[-1]) + len(key) > style.columns:
            lines.append([])
        lines[-1] += key + _dots("   ")
    return lines


def _sign(mark: str, style: Style, is_upright: bool = False) -> Dot:
    ink = INKS[mark]
    signs = ink.unicode if style.unicode else ink.ascii
    return signs[-1] if is_upright else signs[0], ink.colour


def _as_north_or_west(wall: Side) -> Side:
    """Return the one name that a wall has here: it is the north or the west side of a cell."""
    if wall[2] in (N, W):
        return wall
    return (*behind(wall), N if wall[2] == S else W)


class _Canvas:
    """One rectangle of a maze with its rulers, in `lines`."""

    def __init__(self, picture: Picture, style: Style) -> None:
        self._picture, self._style = picture, style
        self._columns = range(picture.left, picture.left + picture.grid.width)
        rows = range(picture.top, picture.top + picture.grid.height)
        margin = len(str(rows[-1])) + 1
        # The characters inside a cell.
        self._inside = 3 if margin + 1 + 4 * len(self._columns) <= style.columns else 1
        self._closed_walls = {
            _as_north_or_west((x, y, side)) for y in rows for x in self._columns for side in SIDES
            if picture.grid.cells[picture.grid.at(x - picture.left, y - picture.top)] & side}
        self._wall_marks = {_as_north_or_west(wall): mark for mark in reversed(WALL_MARKS)
                            for wall in picture.walls.get(mark, ())}
        self._cell_marks: dict[tuple[int, int], list[str]] = {}
        for mark in CELL_MARKS:
            for cell in picture.cells.get(mark, ()):
                self._cell_marks.setdefault(cell, []).append(mark)
        self._crossings = set(map(_as_north_or_west, picture.path))
        self._headings = {(x, y): side for x, y, side in picture.path}
        self.faults: dict[str, set[int]] = {}  # the numbers of the lines that have each mark
        self.lines = [_dots(" " * margin + self._x_ruler())]
        for y in rows:
            self.lines.append(_dots(" " * margin) + self._walls_above(y))
            self.lines.append(_dots(f"{y:>{margin - 1}} ") + self._row(y))
        self.lines.append(_dots(" " * margin) + self._walls_above(rows.stop))

    def _x_ruler(self) -> str:
        step = self._inside + 1
        every = next(n for n in (1, 2, 5) if n * step > len(str(self._columns[-1])))
        ruler = ""
        for number, x in enumerate(self._columns):
            if x % every == 0:
                ruler = ruler.ljust(number * step + step // 2) + str(x)
        return ruler

    def _walls_above(self, y: int) -> Line:
        line = []
        for x in self._columns:
            dot = self._wall((x, y, N))
            is_path = dot[1] == INKS["path"].colour
            line.append(self._corner(x, y))
            line += self._centred(dot) if is_path else [dot] * self._inside
        return [*line, self._corner(self._columns.stop, y)]

    def _row(self, y: int) -> Line:
        line = []
        for x in self._columns:
            line += [self._wall((x, y, W)), *self._cell(x, y)]
        return [*line, self._wall((self._columns.stop, y, W))]

    def _mark(self, mark: str, is_upright: bool = False) -> Dot:
        if mark in self._picture.fault_marks:
            self.faults.setdefault(mark, set()).add(len(self.lines))
        return _sign(mark, self._style, is_upright)

    def _centred(self, dot: Dot) -> Line:
        return [_BLANK, dot, _BLANK] if self._inside > 1 else [dot]

    def _cell(self, x: int, y: int) -> Line:
        marks = self._cell_marks.get((x, y), [])
        if marks == ["closed"]:
            return [self._mark("closed")] * self._inside
        if len(marks) > 1 and self._inside > 1:
            return [self._mark(marks[1]), self._mark(marks[0]), _BLANK]
        if marks:
            return self._centred(self._mark(marks[0]))
        if side := self._headings.get((x, y)):
            return self._centred((_ARROWS[side][self._style.unicode], INKS["path"].colour))
        return [_BLANK] * self._inside

    def _wall(self, wall: Side) -> Dot:
        is_upright = wall[2] == W
        if mark := self._wall_marks.get(wall):
            return self._mark(mark, is_upright)
        if wall in self._closed_walls:
            return ("|\u2502" if is_upright else "-\u2500")[self._style.unicode], ""
        if wall in self._crossings:
            return ".\u00b7"[self._style.unicode], INKS["path"].colour
        return _BLANK

    def _corner(self, x: int, y: int) -> Dot:
        """Return the top left corner of x,y."""
        if not self._style.unicode:
            return "+", ""
        arms = {N: (x, y - 1, W), E: (x, y, N), S: (x, y, W), W: (x - 1, y, N)}
        return _CORNERS[sum(way for way, wall in arms.items() if wall in self._closed_walls)], ""
