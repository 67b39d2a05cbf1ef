"""A picture as lines for a terminal. Each mark has its own sign and its own colour."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..model.grid import OPPOSITE, E, N, S, W
from ..model.picture import MARKS, Picture
from .style import Style


class Ink(NamedTuple):
    ascii: str
    unicode: str
    colour: str


INKS = {
    "break": Ink("X", "X", "red"),
    "entry": Ink("S", "S", "green"),
    "exit": Ink("E", "E", "green"),
    "fault": Ink("!", "!", "red"),
    "loop": Ink("@", "@", "red"),
    "block": Ink("%", "%", "red"),
    "unreachable": Ink("?", "?", "red"),
    "closed": Ink("#", "\u2588", "grey"),
    "real": Ink("*", "\u25cf", "orange"),
    "enclosed": Ink("o", "\u25cb", "yellow"),
    "path": Ink(">", "\u2192", "cyan"),
    "one-sided": Ink("~", "~", "red"),
    "gap": Ink(":", ":", "red"),
}
NAMES = {**MARKS, "path": "path", "one-sided": "one-sided wall", "gap": "border gap"}
_ARROWS = {N: "^\u2191", E: ">\u2192", S: "v\u2193", W: "<\u2190"}
# Indexed by the directions in which walls leave a corner.
_CORNERS = " \u2575\u2576\u2514\u2577\u2502\u250c\u251c\u2574\u2518\u2500\u2534" \
           "\u2510\u2524\u252c\u253c"

Dot = tuple[str, str]  # a character and its colour
_BLANK = (" ", "")


def draw(picture: Picture, style: Style) -> list[str]:
    width, height = picture.walls.width, picture.walls.height
    label = len(str(picture.top + height - 1))
    inside = 3 if label + 2 + 4 * width <= style.columns else 1
    canvas = _Canvas(picture, style.unicode, inside)
    lines = [" " * (label + 1) + _x_ruler(picture, inside)]
    for y in range(height + 1):
        lines.append(" " * (label + 1) + _painted(canvas.wall_line(y), style))
        if y < height:
            cells = _painted(canvas.cell_line(y), style)
            lines.append(f"{picture.top + y:>{label}} {cells}")
    lines += _legend(canvas.used, style)
    if note := window_note(picture):
        lines.append(note)
    return [line.rstrip() for line in lines]


def window_note(picture: Picture) -> str:
    width, height = picture.walls.width, picture.walls.height
    if (width, height) == picture.maze_size:
        return ""
    return (f"showing x {picture.left} to {picture.left + width - 1} and y {picture.top} "
            f"to {picture.top + height - 1} of {picture.maze_size[0]}x"
            f"{picture.maze_size[1]}")


def _x_ruler(picture: Picture, inside: int) -> str:
    last = picture.left + picture.walls.width - 1
    every = next(n for n in (1, 2, 5) if n * (inside + 1) > len(str(last)))
    ruler = ""
    for x in range(picture.left, last + 1):
        if x % every == 0:
            column = (x - picture.left) * (inside + 1) + (inside + 1) // 2
            ruler = ruler.ljust(column) + str(x)
    return ruler


def _painted(dots: Iterator[Dot], style: Style) -> str:
    return "".join(style.paint("".join(char for char, _ in run), colour)
                   for colour, run in groupby(dots, key=lambda dot: dot[1]))


def _legend(used: set[str], style: Style) -> list[str]:
    lines, length = [""], 0
    for mark in filter(used.__contains__, INKS):
        sign = INKS[mark][style.unicode]
        if length + len(NAMES[mark]) + 2 > style.columns:
            lines, length = [*lines, ""], 0
        lines[-1] += f"{style.paint(sign, INKS[mark].colour)} {NAMES[mark]}   "
        length += len(NAMES[mark]) + 5
    return lines


class _Canvas:
    def __init__(self, picture: Picture, unicode: bool, inside: int) -> None:
        self.picture, self.grid = picture, picture.walls
        self.unicode, self.inside = unicode, inside
        self.used: set[str] = set()

    def wall_line(self, y: int) -> Iterator[Dot]:
        """The walls above row y."""
        for x in range(self.grid.width):
            yield self._corner(x, y)
            dot = self._wall(x, y, N)
            is_path = dot[1] == INKS["path"].colour
            yield from self._centred(dot) if is_path else [dot] * self.inside
        yield self._corner(self.grid.width, y)

    def cell_line(self, y: int) -> Iterator[Dot]:
        for x in range(self.grid.width):
            yield self._wall(x, y, W)
            yield from self._cell(self.grid.at(x, y))
        yield self._wall(self.grid.width, y, W)

    def _ink(self, mark: str) -> Dot:
        self.used.add(mark)
        return INKS[mark].unicode if self.unicode else INKS[mark].ascii, INKS[mark].colour

    def _centred(self, dot: Dot) -> list[Dot]:
        return [_BLANK, dot, _BLANK] if self.inside > 1 else [dot]

    def _cell(self, index: int) -> list[Dot]:
        marks = self.picture.marks.get(index, ())
        if marks and marks[0] == "closed":
            return [self._ink("closed")] * self.inside
        if len(marks) > 1 and self.inside > 1:
            return [self._ink(marks[1]), self._ink(marks[0]), _BLANK]
        if marks:
            return self._centred(self._ink(marks[0]))
        if side := self.picture.heading.get(index):
            return self._centred((_ARROWS[side][self.unicode], self._ink("path")[1]))
        return [_BLANK] * self.inside

    def _owners(self, x: int, y: int, side: int) -> list[tuple[int, int]]:
        """The cells in view that share the north or west wall of x,y, with their side."""
        other = (x, y - 1) if side == N else (x - 1, y)
        return [(self.grid.at(*cell), own)
                for cell, own in (((x, y), side), (other, OPPOSITE[side]))
                if self.grid.holds(*cell)]

    def _is_wall(self, x: int, y: int, side: int) -> bool:
        return any(self.grid.cells[i] & own for i, own in self._owners(x, y, side))

    def _wall(self, x: int, y: int, side: int) -> Dot:
        picture, owners = self.picture, self._owners(x, y, side)
        for mark, mask in (("gap", picture.gaps), ("one-sided", picture.one_sided)):
            if any(mask[index] & own for index, own in owners):
                return self._ink(mark)
        if picture.blocked in owners:
            return self._ink("break")
        if self._is_wall(x, y, side):
            return ("-\u2500" if side == N else "|\u2502")[self.unicode], ""
        if any(picture.path.get(index, 0) & own for index, own in owners):
            return ".\u00b7"[self.unicode], self._ink("path")[1]
        return _BLANK

    def _corner(self, x: int, y: int) -> Dot:
        """The top left corner of x,y."""
        if not self.unicode:
            return "+", ""
        arms = (
            N * self._is_wall(x, y - 1, W) | E * self._is_wall(x, y, N)
            | S * self._is_wall(x, y, W) | W * self._is_wall(x - 1, y, N)
        )
        return _CORNERS[arms], ""
