"""What a drawing of a maze shows, as plain data for the terminal and the page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .grid import OPPOSITE, SIDE_OF, Cell, Grid, marked
from .result import Finding
from .rules.case import Case
from .search import find_loop, trail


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


class _View:
    def __init__(self, grid: Grid, left: int, top: int, width: int, height: int) -> None:
        self.grid, self.box = grid, (left, top, width, height)
        # From an index of the maze to one of the window.
        self.locals = {grid.at(left + x, top + y): y * width + x
                       for y in range(height) for x in range(width)}

    def cut(self, mask: bytes) -> bytes:
        if not mask:
            return bytes(len(self.locals))
        return self.grid._replace(cells=mask).crop(*self.box).cells

    def visible(self, indices: Iterable[int]) -> list[int]:
        return [self.locals[index] for index in indices if index in self.locals]


def sketch(
    case: Case, rules: Mapping[str, str], findings: Sequence[Finding],
    limit: tuple[int, int],
) -> Picture:
    grid, survey = case.maze.grid, case.survey
    width, height = min(limit[0], grid.width), min(limit[1], grid.height)
    x, y = _focus(case, findings)
    left = max(0, min(x - width // 2, grid.width - width))
    top = max(0, min(y - height // 2, grid.height - height))
    view = _View(grid, left, top, width, height)
    marks: dict[int, list[str]] = {}
    cells_of = dict(_marked_cells(case, rules, findings, view))
    for mark in MARKS:
        for local in dict.fromkeys(cells_of.get(mark, ())):
            marks.setdefault(local, []).append(mark)
    path, heading = _path(case, view)
    return Picture(
        left, top, (grid.width, grid.height), grid.crop(left, top, width, height),
        view.cut(survey.gaps), view.cut(survey.one_sided), path, heading,
        _blocked(case, view) if rules["path"] == "fail" else None, marks,
    )


def _focus(case: Case, findings: Sequence[Finding]) -> Cell:
    """The first fault, or else the entry."""
    for finding in sorted(findings, key=lambda finding: finding.severity != "error"):
        if finding.cells:
            return finding.cells[0]
    return case.maze.grid.cell(case.survey.start or 0)


def _marked_cells(
    case: Case, rules: Mapping[str, str], findings: Sequence[Finding], view: _View
) -> Iterator[tuple[str, list[int]]]:
    maze, survey, grid = case.maze, case.survey, case.maze.grid

    def named_by(*named: str) -> list[int]:
        return view.visible(
            grid.at(*cell) for finding in findings for cell in finding.cells
            if finding.rule in named and finding.severity == "error"
        )

    for name, point in (("entry", maze.entry), ("exit", maze.exit)):
        if point and grid.holds(point.x, point.y):
            yield name, view.visible([grid.at(point.x, point.y)])
    yield "break", named_by("path", "shortest-path")
    yield "fault", named_by("pattern", "endpoints", "corners-centre")
    yield "closed", marked(view.cut(survey.glyph.closed.cells))
    if rules["coherence"] == "fail":
        return  # what rests on passages would only be noise
    yield "real", marked(view.cut(survey.real_dead_ends))
    yield "enclosed", marked(view.cut(survey.enclosed_dead_ends))
    if rules["connectivity"] == "fail":
        yield "unreachable", marked(view.cut(survey.unreachable))
    if rules["open-area"] == "fail":
        yield "block", _block_cells(survey.open_blocks, view)
    if rules["perfect"] == "fail" or any(
        finding.rule in ("loops", "dead-ends") and finding.severity == "warning"
        for finding in findings
    ):
        yield "loop", view.visible(find_loop(survey.passages, survey.rings))


def _block_cells(corners: bytes, view: _View) -> list[int]:
    """A cell is in a block if a top left corner lies up to two cells before it."""
    row = view.grid.width
    shifts = [dy * row + dx for dy in range(3) for dx in range(3)]
    covered = (view.cut((bytes(shift) + corners)[:len(corners)]) for shift in shifts)
    return [local for mask in covered for local in marked(mask)]


def _path(case: Case, view: _View) -> tuple[dict[int, int], dict[int, int]]:
    survey, path = case.survey, case.maze.path
    crossed: dict[int, int] = {}
    heading: dict[int, int] = {}
    if path is None or survey.start is None or survey.walked is None:
        return crossed, heading
    grid = case.maze.grid
    for origin, side, to in trail(grid, survey.start, path.letters[:survey.walked[0]]):
        if origin in view.locals:
            local = view.locals[origin]
            crossed[local] = crossed.get(local, 0) | side
            heading[local] = side
        if to in view.locals:
            local = view.locals[to]
            crossed[local] = crossed.get(local, 0) | OPPOSITE[side]
    return crossed, heading


def _blocked(case: Case, view: _View) -> tuple[int, int] | None:
    assert case.maze.path and case.survey.walked, "the path rule ran"
    taken, end = case.survey.walked
    local, side = view.locals.get(end), SIDE_OF.get(case.maze.path.letters[taken:][:1])
    return None if local is None or side is None else (local, side)
