"""The screen of --watch: the ladder, the newest maze, and what to do next."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from ..model.grid import CLOSED, E, Grid, N, S, W
from ..model.picture import Picture
from . import ladder
from .drawing import draw
from .style import Style

_EXAMPLE_CONFIG = ("WIDTH=20", "HEIGHT=15", "ENTRY=0,0", "EXIT=19,14", "OUTPUT_FILE=maze.txt",
                   "PERFECT=True", "SEED=42")
CREATE_THE_CONFIG = (
    "There is no project here yet. First create config.txt, with lines like these:",
    "",
    *(f"   {line}" for line in _EXAMPLE_CONFIG),
    "",
)
CREATE_THE_PROGRAM = (
    "Next, create a_maze_ing.py. It is run as: python3 a_maze_ing.py config.txt",
    "It reads the config, makes a maze, and writes the maze to OUTPUT_FILE.",
    "",
)
FILE_FORMAT = (
    "A maze file has one hex digit for each cell. To get the digit, add up the",
    "closed walls of the cell: North = 1, East = 2, South = 4, West = 8.",
    "",
    "   D53      +--+--+--+   One line for each row. D is 13: North, South and West.",
    "   D56      |S       |",
    "            +--+--+  +   Then an empty line,",
    "   0,0      |E       |   the entry as x,y (0,0 is the top left cell),",
    "   0,1      +--+--+--+   the exit as x,y,",
    "   EESWW                 and the shortest path, in the letters N, E, S and W.",
)
_LEAST_LINES = 8  # of the maze and its title
_GAP = "  "
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_HALF_BLOCKS = {(False, False): " ", (True, False): "\u2580", (False, True): "\u2584",
                (True, True): "\u2588"}


def screen(rows: Sequence[ladder.Row], picture: Picture | None, text: Sequence[str],
           style: Style, height: int) -> list[str]:
    """Return the ladder with the maze beside it, and `text` below. It fits in `height` lines.

    If there is too little room, the maze goes first. Then the ladder becomes one line.
    """
    room = height - height_of(text, style) - 1
    steps = rows if len(rows) <= room else ladder.shortened(rows)
    if len(steps) > room:
        return _cut([ladder.one_line(rows, style), "", *text], style, height)
    maze = _maze_lines(picture, style, room) if picture and room >= _LEAST_LINES else []
    beside = zip_longest(ladder.lines_of(steps, style), maze, fillvalue="")
    return [*((left.ljust(ladder.WIDTH) + _GAP + right).rstrip() for left, right in beside),
            "", *text]


def height_of(lines: Sequence[str], style: Style) -> int:
    """Return how many lines of the terminal these take. A long line takes several."""
    return sum(max(1, ceil(len(_COLOUR_CODE.sub("", line)) / style.columns)) for line in lines)


def _cut(lines: list[str], style: Style, height: int) -> list[str]:
    """Return lines that fit. Empty lines go first, and then those above the last line."""
    if height_of(lines, style) > height:
        lines = [line for line in lines if line]
    if height_of(lines, style) <= height:
        return lines
    start, end = lines[:-1], ["Make the terminal taller to see the rest.", lines[-1]]
    while start and height_of([*start, *end], style) > height:
        start.pop()
    return [*start, *end]


def columns_of_maze(style: Style) -> int:
    """Return how many cells fit beside the ladder."""
    return max(5, (style.columns - ladder.WIDTH - len(_GAP) - 1) // 2)


def _maze_lines(picture: Picture, style: Style, room: int) -> list[str]:
    """Return a title and as much of the drawing as fits, so that the ladder stays in view."""
    drawing = _drawing(picture, style, room - 1)
    if len(drawing) < room and picture.maze_size == (picture.grid.width, picture.grid.height):
        return ["Your newest maze:", *drawing]
    return ["A part of your newest maze:", *drawing[:room - 1]]


def _drawing(picture: Picture, style: Style, room: int) -> list[str]:
    """Return the usual drawing if there is room for it, or else a small one without marks."""
    style = style._replace(columns=style.columns - ladder.WIDTH - len(_GAP))
    usual = draw(picture, style)
    widest = max(map(len, draw(picture, style._replace(colour=False))))
    if len(usual) <= room and widest <= style.columns or not style.unicode:
        return usual
    return _small_drawing(picture.grid)


def _dots(grid: Grid) -> list[list[bool]]:
    """Return the maze as rows of dots, with two dots for each cell. A wall is True."""
    dots = [[False] * (2 * grid.width + 1) for _ in range(2 * grid.height + 2)]
    for index, walls in enumerate(grid.cells):
        y, x = divmod(index, grid.width)
        top, left = 2 * y, 2 * x
        for along in range(3):
            dots[top][left + along] |= bool(walls & N)
            dots[top + 2][left + along] |= bool(walls & S)
            dots[top + along][left] |= bool(walls & W)
            dots[top + along][left + 2] |= bool(walls & E)
        dots[top + 1][left + 1] = walls == CLOSED
    return dots


def _small_drawing(grid: Grid) -> list[str]:
    dots = _dots(grid)
    return ["".join(_HALF_BLOCKS[pair] for pair in zip(upper, lower))
            for upper, lower in zip(dots[::2], dots[1::2])]
