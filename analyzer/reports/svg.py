"""A picture of a maze as SVG: a file of its own, or a figure in a page.

The colours are attributes, which every viewer understands. A page's style sheet overrides
some of them in the dark.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from textwrap import wrap
from typing import NamedTuple

from ..model.grid import OPPOSITE, Cell, E, N, S, W
from ..model.picture import CELL_MARKS, FAULT_MARKS, MARKS, WALL_MARKS, Picture, Side, behind
from ..model.words import printable
from . import Report
from .drawing import INKS, caption
from .entries import entries_of

_CELL = 20
_HALF = _CELL // 2
_INK, _GREY, _FAULT, _BLUE = "#1d2126", "#62686f", "#e0169c", "#2478d4"
_COLOURS = {
    # A faulty cell is paler than a faulty wall, which may lie on its side.
    **{mark: _FAULT if mark in WALL_MARKS else "#ff85d0" for mark in FAULT_MARKS},
    "entry": _BLUE, "exit": _BLUE, "path": _BLUE,
    "closed": "#8f959d", "real": "#ffa040", "enclosed": "#ffe14d",
    "may-open": "#17a84b", "must-stay": "#e02b20",
}
_DASHES = {"gap": "3 2.5", "one-sided": "8 4", "may-open": "5 2.5"}
# Where each wall starts within its cell, and how it runs.
_WALLS = {N: (0, 0, "h"), E: (_CELL, 0, "v"), S: (0, _CELL, "h"), W: (0, 0, "v")}
_MOST_RINGS = 24  # for one mark; with more, its faults are easy to find without them
_FONT = 'font-family="sans-serif" text-anchor="middle"'
_LEAST_WIDTH, _MOST_WIDTH = 420, 1400  # of a file, in pixels


class _Drawing(NamedTuple):
    """Elements that fill a rectangle whose top left corner is 0,0."""

    elements: str
    width: float
    height: float


def render(report: Report) -> str:
    """Return an SVG file of the one maze in the report, with a heading and a legend."""
    result = report.results[0]
    picture = result.picture
    maze = _maze(picture) if picture else _Drawing("", 0, 0)
    width = min(max(maze.width * 1.4, _LEAST_WIDTH), _MOST_WIDTH)
    heading = printable(f"{result.status.upper()} {result.path}")
    parts = [*_text(heading, width, is_bold=True), *_text(printable(result.facts), width)]
    for entry in entries_of(result):
        line = f"{entry.label}[{', '.join(entry.names)}]: {entry.headline} {entry.shown.got}"
        parts += _text(printable(" ".join(line.split())), width)
    if picture:
        parts.append(_scaled(maze, min(width / maze.width, _MOST_WIDTH / maze.height, 2)))
        parts += _in_rows(map(_legend_item, picture.marks), width)
        parts += _text(caption(picture), width)
        parts += _in_rows([_scaled(_maze(crop), 1.4) for crop in picture.crops], width)
    top, body = 12.0, []
    for part in parts:
        body.append(_moved(part, 16, top))
        top += part.height
    size = f'width="{width + 32:.0f}" height="{top + 12:.0f}"'
    text = (f'<svg xmlns="http://www.w3.org/2000/svg" class="mazecheck" {size} '
            f'viewBox="0 0 {width + 32:.0f} {top + 12:.0f}" role="img">\n'
            f'<title>{escape(heading)}</title>\n<rect {size} fill="#fff"/>\n'
            + "\n".join(body) + "\n</svg>\n")
    return text.encode("ascii", "xmlcharrefreplace").decode()


def figure(picture: Picture) -> str:
    """Return an HTML figure of the maze, with its legend and its crops."""
    legend = "".join(
        f'<li><svg width="{_CELL}" height="{_CELL}" aria-hidden="true">{_sample(mark)}</svg> '
        f"{MARKS[mark]}</li>" for mark in picture.marks)
    crops = "".join(_inline(crop, "The cells around a fault") for crop in picture.crops)
    return (f'<figure class="maze">{_inline(picture, "The maze")}<figcaption>'
            f'<ul class="legend">{legend}</ul>{caption(picture)}</figcaption>{crops}</figure>')


def _inline(picture: Picture, label: str) -> str:
    drawing = _maze(picture)
    return (f'<svg role="img" aria-label="{label}" width="{drawing.width * 1.15:.0f}" '
            f'viewBox="0 0 {drawing.width:.0f} {drawing.height:.0f}">{drawing.elements}</svg>')


def _maze(picture: Picture) -> _Drawing:
    """Return one rectangle of a maze, with its rulers."""
    grid = picture.grid
    # A large maze is shown small, so its rulers and the rings around its faults grow with it.
    zoom = max(1.0, max(grid.width, grid.height) / 30)
    elements = [_filled(mark, picture.cells.get(mark, ())) for mark in reversed(CELL_MARKS)]
    elements += [_path(picture), _plain_walls(picture)]
    elements += [_marked_walls(mark, picture.walls.get(mark, ())) for mark in reversed(WALL_MARKS)]
    elements += [_signs(picture), _rings(picture, zoom), _rulers(picture, zoom)]
    left = (14 + 5 * len(str(picture.top + grid.height))) * zoom
    top, rim = 20 * zoom, 18 * zoom
    shift = f"{left - picture.left * _CELL:.0f} {top - picture.top * _CELL:.0f}"
    return _Drawing(f'<g transform="translate({shift})" {_FONT}>{"".join(elements)}</g>',
                    left + grid.width * _CELL + rim, top + grid.height * _CELL + rim)


def _filled(mark: str, cells: Sequence[Cell]) -> str:
    if not cells:
        return ""
    if mark in ("entry", "exit"):  # a disc, so that a dead end's colour stays in view
        return "".join(f'<circle class="{mark}" cx="{x * _CELL + _HALF}" cy="{y * _CELL + _HALF}" '
                       f'r="7.5" fill="{_COLOURS[mark]}"/>' for x, y in cells)
    squares = "".join(f"M{x * _CELL} {y * _CELL}h{_CELL}v{_CELL}h-{_CELL}z" for x, y in cells)
    return f'<path class="{mark}" fill="{_COLOURS[mark]}" d="{squares}"/>'


def _lines(name: str, outline: str, colour: str, width: float, more: str = "") -> str:
    if not outline:
        return ""
    return (f'<path class="{name}" fill="none" stroke="{colour}" stroke-width="{width}" {more} '
            f'd="{outline}"/>')


def _path(picture: Picture) -> str:
    """Return the path. A step that crosses the edge of the picture ends at that edge."""
    outline = ""
    for step in picture.path:
        ends = [(x * _CELL + _HALF, y * _CELL + _HALF)
                if picture.grid.holds(x - picture.left, y - picture.top) else _middle_of(step)
                for x, y in (step[:2], behind(step))]
        outline += "M{} {}L{} {}".format(*ends[0], *ends[1])
    return _lines("path", outline, _COLOURS["path"], 2.5, 'stroke-linecap="round"')


def _middle_of(wall: Side) -> tuple[int, int]:
    (x, y, _), (other_x, other_y) = wall, behind(wall)
    return (x + other_x + 1) * _HALF, (y + other_y + 1) * _HALF


def _plain_walls(picture: Picture) -> str:
    """Return the closed walls that have no mark. Walls in a straight line are one stroke."""
    grid, left, top = picture.grid, picture.left, picture.top
    cells = bytearray(grid.cells)
    for walls in picture.walls.values():
        for x, y, side in walls:
            cells[grid.at(x - left, y - top)] &= ~side
            other_x, other_y = behind((x - left, y - top, side))
            if grid.holds(other_x, other_y):
                cells[grid.at(other_x, other_y)] &= ~OPPOSITE[side]
    rows = [cells[start:start + grid.width] for start in range(0, len(cells), grid.width)]
    columns = [cells[start::grid.width] for start in range(grid.width)]
    strokes = []
    for y, (row, side) in enumerate([*((row, N) for row in rows), (rows[-1], S)], top):
        strokes += [f"M{(left + start) * _CELL} {y * _CELL}h{length * _CELL}"
                    for start, length in _stretches(row, side)]
    for x, (column, side) in enumerate([*((each, W) for each in columns), (columns[-1], E)], left):
        strokes += [f"M{x * _CELL} {(top + start) * _CELL}v{length * _CELL}"
                    for start, length in _stretches(column, side)]
    return _lines("wall", "".join(strokes), _INK, 2, 'stroke-linecap="square"')


def _stretches(cells: bytearray, side: int) -> Iterator[tuple[int, int]]:
    """Yield the start and the length of each run of cells that have a wall on this side."""
    for run in re.finditer(rb"[^\0]+", bytes(cell & side for cell in cells)):
        yield run.start(), len(run[0])


def _marked_walls(mark: str, walls: Sequence[Side]) -> str:
    outline = ""
    for x, y, side in walls:
        dx, dy, way = _WALLS[side]
        outline += f"M{x * _CELL + dx} {y * _CELL + dy}{way}{_CELL}"
    dashes = f'stroke-dasharray="{_DASHES[mark]}"' if mark in _DASHES else ""
    return _lines(mark, outline, _COLOURS[mark], 5 if mark in FAULT_MARKS else 3, dashes)


def _signs(picture: Picture) -> str:
    """Return a sign in each cell whose colour alone does not say what it is."""
    marks = {cell: mark for mark in reversed(CELL_MARKS) for cell in picture.cells.get(mark, ())}
    return "".join(_sign(mark, *cell) for cell, mark in marks.items())


def _sign(mark: str, x: int, y: int) -> str:
    if mark in ("closed", "real", "enclosed"):
        return ""
    colour = _INK if mark in FAULT_MARKS else "#fff"
    return (f'<text x="{x * _CELL + _HALF}" y="{y * _CELL + 14}" font-size="11" '
            f'font-weight="bold" fill="{colour}">{INKS[mark].ascii}</text>')


def _rings(picture: Picture, zoom: float) -> str:
    """Return a ring around each faulty wall. In a large maze, faulty cells get rings too."""
    radius, rings = 6 + 10 * zoom, []
    for mark in picture.fault_marks:
        spots = [_middle_of(wall) for wall in picture.walls.get(mark, ())]
        if zoom > 1:
            spots += [(x * _CELL + _HALF, y * _CELL + _HALF)
                      for x, y in picture.cells.get(mark, ())]
        rings += _apart(spots, radius)
    return "".join(f'<circle class="ring" cx="{x}" cy="{y}" r="{radius:.0f}" fill="{_FAULT}" '
                   f'fill-opacity=".18" stroke="{_FAULT}" stroke-width="{2.5 * zoom:.1f}"/>'
                   for x, y in rings)


def _apart(spots: Sequence[tuple[int, int]], distance: float) -> list[tuple[int, int]]:
    """Return one of each group of spots that are close together, or none if they are too many."""
    kept: list[tuple[int, int]] = []
    for spot in spots:
        if all(math.dist(spot, other) > distance for other in kept):
            kept.append(spot)
        if len(kept) > _MOST_RINGS:
            return []
    return kept


def _rulers(picture: Picture, zoom: float) -> str:
    left, top, grid = picture.left, picture.top, picture.grid
    digits = len(str(max(left + grid.width, top + grid.height)))
    room = (5 * digits + 4) * zoom
    every = next((n for n in (1, 2, 5, 10, 20, 50) if n * _CELL >= room), 100)
    labels = [f'<text x="{x * _CELL + _HALF}" y="{top * _CELL - 8 * zoom:.0f}">{x}</text>'
              for x in range(left, left + grid.width) if x % every == 0]
    labels += [f'<text x="{left * _CELL - 7 * zoom:.0f}" y="{y * _CELL + _HALF + 3 * zoom:.0f}" '
               f'text-anchor="end">{y}</text>'
               for y in range(top, top + grid.height) if y % every == 0]
    return f'<g class="ruler" font-size="{8 * zoom:.1f}" fill="{_GREY}">{"".join(labels)}</g>'


def _sample(mark: str) -> str:
    """Return a mark as a legend shows it, in the room of one cell."""
    if mark in CELL_MARKS:
        return f"<g {_FONT}>{_filled(mark, [(0, 0)])}{_sign(mark, 0, 0)}</g>"
    if mark in WALL_MARKS:
        return f'<g transform="translate(0 {_HALF})">{_marked_walls(mark, [(0, 0, N)])}</g>'
    return _lines("path", f"M0 {_HALF}h{_CELL}", _COLOURS["path"], 2.5)


def _legend_item(mark: str) -> _Drawing:
    name = f'<text x="26" y="15" font-family="sans-serif" font-size="13">{MARKS[mark]}</text>'
    return _Drawing(_sample(mark) + name, 200, 26)


def _text(text: str, width: float, is_bold: bool = False) -> list[_Drawing]:
    """Return the lines of a text. SVG does not wrap text by itself."""
    size, weight = (16, "bold") if is_bold else (13, "normal")
    return [_Drawing(f'<text y="{size}" font-family="sans-serif" font-size="{size}" '
                     f'font-weight="{weight}">{escape(line)}</text>', width, size * 1.5)
            for line in wrap(text, int(width / size / (0.7 if is_bold else 0.58)))]


def _in_rows(drawings: Iterable[_Drawing], width: float) -> list[_Drawing]:
    """Return the drawings side by side, in as many rows as they need."""
    rows: list[_Drawing] = []
    for drawing in drawings:
        if not rows or rows[-1].width + drawing.width > width:
            rows.append(_Drawing("", 0, 0))
        row = rows[-1]
        rows[-1] = _Drawing(row.elements + _moved(drawing, row.width, 0),
                            row.width + drawing.width, max(row.height, drawing.height))
    return rows


def _moved(drawing: _Drawing, x: float, y: float) -> str:
    return f'<g transform="translate({x:.0f} {y:.0f})">{drawing.elements}</g>'


def _scaled(drawing: _Drawing, scale: float) -> _Drawing:
    return _Drawing(f'<g transform="scale({scale:.4f})">{drawing.elements}</g>',
                    drawing.width * scale, drawing.height * scale)
