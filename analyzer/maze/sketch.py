"""Choosing what a drawing of a maze shows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..model.grid import OPPOSITE, SIDE_OF, Cell, Grid, marked
from ..model.picture import MARKS, Picture
from ..model.result import Finding
from .measure import Survey
from .reading.mazefile import MazeFile
from .search import find_loop, trail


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
    maze: MazeFile, survey: Survey, rules: Mapping[str, str], findings: Sequence[Finding],
    limit: tuple[int, int],
) -> Picture:
    grid = maze.grid
    width, height = min(limit[0], grid.width), min(limit[1], grid.height)
    x, y = _focus(maze, survey, findings)
    left = max(0, min(x - width // 2, grid.width - width))
    top = max(0, min(y - height // 2, grid.height - height))
    view = _View(grid, left, top, width, height)
    marks: dict[int, list[str]] = {}
    cells_of = dict(_marked_cells(maze, survey, rules, findings, view))
    for mark in MARKS:
        for local in dict.fromkeys(cells_of.get(mark, ())):
            marks.setdefault(local, []).append(mark)
    path, heading = _path(maze, survey, view)
    return Picture(
        left, top, (grid.width, grid.height), grid.crop(left, top, width, height),
        view.cut(survey.gaps), view.cut(survey.one_sided), path, heading,
        _blocked(maze, survey, view) if rules.get("path") == "fail" else None, marks,
    )


def _focus(maze: MazeFile, survey: Survey, findings: Sequence[Finding]) -> Cell:
    """The first fault, or else the entry."""
    for finding in sorted(findings, key=lambda finding: finding.severity != "error"):
        if finding.cells:
            return finding.cells[0]
    return maze.grid.cell(survey.start or 0)


def _marked_cells(
    maze: MazeFile, survey: Survey, rules: Mapping[str, str], findings: Sequence[Finding],
    view: _View,
) -> Iterator[tuple[str, list[int]]]:
    grid = maze.grid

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
    yield "closed", marked(view.cut(survey.closed.cells))
    if rules.get("coherence") == "fail":
        return  # what rests on passages would only be noise
    yield "real", marked(view.cut(survey.real_dead_ends))
    yield "enclosed", marked(view.cut(survey.enclosed_dead_ends))
    if rules.get("connectivity") == "fail":
        yield "unreachable", marked(view.cut(survey.unreachable))
    if rules.get("open-area") == "fail":
        yield "block", _block_cells(survey.open_blocks, view)
    if any(finding.kind == "loop" for finding in findings):
        yield "loop", view.visible(find_loop(survey.passages, survey.rings))


def _block_cells(corners: bytes, view: _View) -> list[int]:
    """A cell is in a block if a top left corner lies up to two cells before it."""
    row = view.grid.width
    shifts = [dy * row + dx for dy in range(3) for dx in range(3)]
    covered = (view.cut((bytes(shift) + corners)[:len(corners)]) for shift in shifts)
    return [local for mask in covered for local in marked(mask)]


def _path(maze: MazeFile, survey: Survey, view: _View) -> tuple[dict[int, int], dict[int, int]]:
    path = maze.path
    crossed: dict[int, int] = {}
    heading: dict[int, int] = {}
    if path is None or survey.start is None or survey.walked is None:
        return crossed, heading
    grid = maze.grid
    for origin, side, to in trail(grid, survey.start, path.letters[:survey.walked[0]]):
        if origin in view.locals:
            local = view.locals[origin]
            crossed[local] = crossed.get(local, 0) | side
            heading[local] = side
        if to in view.locals:
            local = view.locals[to]
            crossed[local] = crossed.get(local, 0) | OPPOSITE[side]
    return crossed, heading


def _blocked(maze: MazeFile, survey: Survey, view: _View) -> tuple[int, int] | None:
    assert maze.path and survey.walked, "the path rule ran"
    taken, end = survey.walked
    local, side = view.locals.get(end), SIDE_OF.get(maze.path.letters[taken:][:1])
    return None if local is None or side is None else (local, side)
