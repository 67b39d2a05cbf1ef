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


class _Window(NamedTuple):
    grid: Grid
    left: int
    top: int
    width: int
    height: int

    def cut(self, mask: bytes) -> bytes:
        if not mask:
            return bytes(self.width * self.height)
        return self.grid._replace(cells=mask).crop(*self[1:]).cells

    def local(self, index: int) -> int | None:
        y, x = divmod(index, self.grid.width)
        x, y = x - self.left, y - self.top
        inside = 0 <= x < self.width and 0 <= y < self.height
        return y * self.width + x if inside else None

    def locals(self, indices: Iterable[int]) -> list[int]:
        return [local for local in map(self.local, indices) if local is not None]


def sketch(
    case: Case, rules: Mapping[str, str], findings: Sequence[Finding],
    limit: tuple[int, int],
) -> Picture:
    grid, survey = case.maze.grid, case.survey
    width, height = min(limit[0], grid.width), min(limit[1], grid.height)
    x, y = _focus(case, findings)
    left = max(0, min(x - width // 2, grid.width - width))
    top = max(0, min(y - height // 2, grid.height - height))
    window = _Window(grid, left, top, width, height)
    marks: dict[int, list[str]] = {}
    cells_of = dict(_marked_cells(case, rules, findings, window))
    for mark in MARKS:
        for local in dict.fromkeys(cells_of.get(mark, ())):
            marks.setdefault(local, []).append(mark)
    path, heading = _path(case, window)
    return Picture(
        left, top, (grid.width, grid.height), grid.crop(left, top, width, height),
        window.cut(survey.gaps), window.cut(survey.one_sided), path, heading,
        _blocked(case, window) if rules["path"] == "fail" else None, marks,
    )


def _focus(case: Case, findings: Sequence[Finding]) -> Cell:
    """The first fault, or else the entry."""
    for finding in sorted(findings, key=lambda finding: finding.severity != "error"):
        if finding.cells:
            return finding.cells[0]
    return case.maze.grid.cell(case.survey.start or 0)


def _marked_cells(
    case: Case, rules: Mapping[str, str], findings: Sequence[Finding], window: _Window
) -> Iterator[tuple[str, list[int]]]:
    maze, survey, grid = case.maze, case.survey, case.maze.grid

    def named_by(*named: str) -> list[int]:
        return window.locals(
            grid.at(*cell) for finding in findings for cell in finding.cells
            if finding.rule in named and finding.severity == "error"
        )

    for name, point in (("entry", maze.entry), ("exit", maze.exit)):
        if point and grid.holds(point.x, point.y):
            yield name, window.locals([grid.at(point.x, point.y)])
    yield "break", named_by("path", "shortest-path")
    yield "fault", named_by("pattern", "endpoints", "corners-centre")
    yield "closed", marked(window.cut(survey.glyph.closed.cells))
    if rules["coherence"] == "fail":
        return  # what rests on passages would only be noise
    yield "real", marked(window.cut(survey.real_dead_ends))
    yield "enclosed", marked(window.cut(survey.enclosed_dead_ends))
    if rules["connectivity"] == "fail":
        yield "unreachable", marked(window.cut(survey.unreachable))
    if rules["open-area"] == "fail":
        yield "block", _block_cells(survey.open_blocks, window)
    if rules["perfect"] == "fail" or any(
        finding.rule in ("loops", "dead-ends") and finding.severity == "warning"
        for finding in findings
    ):
        yield "loop", window.locals(find_loop(survey.passages, survey.rings))


def _block_cells(corners: bytes, window: _Window) -> list[int]:
    """A cell is in a block if a top left corner lies up to two cells before it."""
    row = window.grid.width
    shifts = [dy * row + dx for dy in range(3) for dx in range(3)]
    covered = (window.cut((bytes(shift) + corners)[:len(corners)]) for shift in shifts)
    return [local for mask in covered for local in marked(mask)]


def _path(case: Case, window: _Window) -> tuple[dict[int, int], dict[int, int]]:
    survey, path = case.survey, case.maze.path
    crossed: dict[int, int] = {}
    heading: dict[int, int] = {}
    if path is None or survey.start is None or survey.walked is None:
        return crossed, heading
    grid = case.maze.grid
    first, last = grid.at(0, window.top), grid.at(0, window.top + window.height)
    steps = trail(grid, survey.start, path.letters[:survey.walked[0]])
    near = (step for step in steps if first <= step[0] < last or first <= step[2] < last)
    for origin, side, to in dict.fromkeys(near):
        if (local := window.local(origin)) is not None:
            crossed[local] = crossed.get(local, 0) | side
            heading[local] = side
        if (local := window.local(to)) is not None:
            crossed[local] = crossed.get(local, 0) | OPPOSITE[side]
    return crossed, heading


def _blocked(case: Case, window: _Window) -> tuple[int, int] | None:
    assert case.maze.path and case.survey.walked, "the path rule ran"
    taken, end = case.survey.walked
    local, side = window.local(end), SIDE_OF.get(case.maze.path.letters[taken:][:1])
    return None if local is None or side is None else (local, side)
