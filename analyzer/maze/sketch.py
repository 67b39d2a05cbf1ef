"""Choosing what a picture of a maze shows: which part of the maze, and which marks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..model.grid import CLOSED, OPPOSITE, SIDE_OF, SIDES, Cell, E, Grid, N, S, W, marked
from ..model.picture import Picture, Side, behind
from ..model.result import Finding
from .measure import Survey
from .reading.mazefile import MazeFile
from .search import find_loop, trail

_CROP = 7, 5  # columns and rows
_MOST_CROPPED = 100  # faulty cells of one finding; a fault that has more is all over the maze
# Too many dead ends are one fault, and so is a loop. They get crops only while they are small.
_MOST_CROPPED_BY_MARK = {"real": 12, "loop": 12}
_MOST_LEGIBLE = 100 * 100  # cells; a larger picture is an overview, and its faults get crops


class _Box(NamedTuple):
    """A rectangle of cells."""

    left: int
    top: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height


def sketch(
    maze: MazeFile, survey: Survey, findings: Sequence[Finding], limit: tuple[int, int], *,
    is_pacman: bool = False,
) -> Picture:
    """Return at most `limit` columns and rows of the maze, with crops of the other faults."""
    grid, faults = maze.grid, _faults(findings)
    focus = _middle_of(faults[0]) if faults else grid.cell(survey.start or 0)
    main = _box_around(grid, focus, limit)
    is_legible = main.width * main.height <= _MOST_LEGIBLE
    crops = _crops(grid, faults, [main] if is_legible else [])
    marks = _Marks(maze, survey, faults, is_pacman)
    return marks.picture(main)._replace(
        crops=tuple(map(marks.picture, crops)),
        has_more_faults=not all(_is_shown(grid, fault, [main, *crops]) for fault in faults))


def close_up(
    maze: MazeFile, survey: Survey, findings: Sequence[Finding], *, is_pacman: bool
) -> Picture | None:
    """Return the few cells around the first fault, or None if the fault is all over the maze."""
    faults = _faults(findings)
    if not faults or faults[0].cell_count >= 10:
        return None
    box = _box_around(maze.grid, _middle_of(faults[0]), _CROP)
    return _Marks(maze, survey, faults, is_pacman).picture(box)


def _faults(findings: Sequence[Finding]) -> list[Finding]:
    """Return the findings that a picture can show, the errors first."""
    drawable = [found for found in findings if found.mark and found.cells]
    return sorted(drawable, key=lambda found: found.severity != "error")


def _middle_of(fault: Finding, cell: Cell | None = None) -> Cell:
    """Return the cell on which to centre a fault. A 3x3 area is named by its top left cell."""
    x, y = cell or fault.cells[0]
    return (x + 1, y + 1) if fault.mark == "block" else (x, y)


def _box_around(grid: Grid, centre: Cell, limit: tuple[int, int]) -> _Box:
    width, height = min(limit[0], grid.width), min(limit[1], grid.height)
    left = max(0, min(centre[0] - width // 2, grid.width - width))
    top = max(0, min(centre[1] - height // 2, grid.height - height))
    return _Box(left, top, width, height)


def _crops(grid: Grid, faults: Sequence[Finding], shown: Sequence[_Box]) -> list[_Box]:
    """Return a small box for each fault that lies in none of the boxes that are `shown`."""
    crops: list[_Box] = []
    for fault in faults:
        cells = [_middle_of(fault, cell) for cell in fault.cells]
        if fault.cell_count > _MOST_CROPPED_BY_MARK.get(fault.mark, _MOST_CROPPED):
            # One example is enough.
            cells = [cell for cell in cells if _is_in(cell, shown)][:1] or cells[:1]
        for cell in cells:
            if not _is_in(cell, [*shown, *crops]):
                crops.append(_box_around(grid, cell, _CROP))
    return crops


def _is_in(cell: Cell, boxes: Sequence[_Box]) -> bool:
    return any(box.holds(*cell) for box in boxes)


def _is_shown(grid: Grid, fault: Finding, boxes: Sequence[_Box]) -> bool:
    """Return whether all cells of a fault are known to lie in the boxes."""
    if _Box(0, 0, grid.width, grid.height) in boxes:
        return True
    return fault.cell_count <= len(fault.cells) and all(
        _is_in(_middle_of(fault, cell), boxes) for cell in fault.cells)


class _Marks:
    """All that is marked in one maze, from which the picture of any box is cut."""

    def __init__(
        self, maze: MazeFile, survey: Survey, faults: Sequence[Finding], is_pacman: bool
    ) -> None:
        self._maze, self._grid, self._survey = maze, maze.grid, survey
        self._faults, self._wanted = faults, {fault.mark for fault in faults}
        # Where two cells disagree about a wall, nobody can say what is a dead end.
        self._has_dead_ends = is_pacman and not survey.one_sided
        self._loop = find_loop(survey.passages, survey.rings) if "loop" in self._wanted else []

    def picture(self, box: _Box) -> Picture:
        cells = {mark: inside for mark, found in self._cells(box).items()
                 if (inside := [cell for cell in found if box.holds(*cell)])}
        walls = {mark: sides for mark, found in self._walls(box, cells).items()
                 if (sides := [wall for wall in found if box.holds(*wall[:2])])}
        size = self._grid.width, self._grid.height
        return Picture(box.left, box.top, size, self._grid.crop(*box), cells, walls,
                       self._path(box), has_too_many_dead_ends="real" in self._wanted)

    def _path(self, box: _Box) -> list[Side]:
        """Return the steps that start or end in the box."""
        path, survey = self._maze.path, self._survey
        if not (path and survey.start is not None and survey.walked):
            return []
        # The path is walked again for each box, since a list of its steps could be very large.
        steps = trail(self._grid, survey.start, path.letters[:survey.walked[0]])
        inside = {self._grid.at(box.left + x, box.top + y)
                  for y in range(box.height) for x in range(box.width)}
        return [(*self._grid.cell(origin), side) for origin, side, to in steps
                if origin in inside or to in inside]

    def _cells(self, box: _Box) -> dict[str, list[Cell]]:
        survey = self._survey
        cells = {"closed": self._cells_in(survey.closed.cells, box),
                 "loop": [self._grid.cell(index) for index in self._loop]}
        for mark, point in (("entry", self._maze.entry), ("exit", self._maze.exit)):
            cells[mark] = [(point.x, point.y)] if point else []
        for mark in ("break", "fault"):
            cells[mark] = [cell for fault in self._faults if fault.mark == mark
                           for cell in fault.cells]
        if "unreachable" in self._wanted:
            cells["unreachable"] = self._cells_in(survey.unreachable, box)
        if "block" in self._wanted:
            cells["block"] = self._open_areas(box)
        if self._has_dead_ends:
            cells["real"] = self._cells_in(survey.real_dead_ends, box)
            cells["enclosed"] = self._cells_in(survey.enclosed_dead_ends, box)
        return cells

    def _walls(self, box: _Box, cells: dict[str, list[Cell]]) -> dict[str, list[Side]]:
        survey, grid = self._survey, self._grid
        real_walls = _sides_of(grid, cells.get("real", ()))
        walls = {"one-sided": self._sides_in(survey.one_sided, box),
                 "may-open": [wall for wall in real_walls if self._may_open(wall)],
                 "must-stay": _sides_of(grid, cells.get("enclosed", ()))}
        if "gap" in self._wanted:
            walls["gap"] = self._sides_in(survey.gaps, box)
        if "break" in self._wanted and self._maze.path and survey.walked:
            taken, last_cell = survey.walked
            if side := SIDE_OF.get(self._maze.path.letters[taken:taken + 1]):
                walls["crossed"] = [(*grid.cell(last_cell), side)]
        return walls

    def _cells_in(self, mask: bytes, box: _Box) -> list[Cell]:
        """Return the cells of the box that a mask of the whole maze marks."""
        if not mask:
            return []
        part = self._grid._replace(cells=mask).crop(*box)
        return [(box.left + x, box.top + y) for x, y in map(part.cell, marked(part.cells))]

    def _sides_in(self, mask: bytes, box: _Box) -> list[Side]:
        return _sides_of(self._grid._replace(cells=mask), self._cells_in(mask, box))

    def _open_areas(self, box: _Box) -> list[Cell]:
        """Return the cells of each 3x3 area. Its top left cell may lie outside the box."""
        left, top = max(0, box.left - 2), max(0, box.top - 2)
        wider = _Box(left, top, box.left + box.width - left, box.top + box.height - top)
        corners = self._cells_in(self._survey.open_blocks, wider)
        return sorted({(x + dx, y + dy) for x, y in corners for dx in range(3) for dy in range(3)})

    def _may_open(self, wall: Side) -> bool:
        """Return whether a wall of a dead end can be opened without breaking a rule."""
        grid, neighbour = self._grid, behind(wall)
        if not grid.holds(*neighbour) or grid.cells[grid.at(*neighbour)] == CLOSED:
            return False
        x, y, side = wall
        passage = self._survey.passages.cells[grid.at(x, y)]
        return passage == OPPOSITE[side] or not self._would_open_an_area(wall, passage)

    def _would_open_an_area(self, wall: Side, passage: int) -> bool:
        """Return whether a dead end's wall is the last one in the 3x3 area at that corner."""
        passages, (x, y, side) = self._survey.passages, wall
        left = x - 2 if W in (side, passage) else x
        top = y - 2 if N in (side, passage) else y
        if not (passages.holds(left, top) and passages.holds(left + 2, top + 2)):
            return False
        area = passages.crop(left, top, 3, 3).cells
        across = sum(bool(area[index] & E) for index in range(9) if index % 3 < 2)
        down = sum(bool(area[index] & S) for index in range(6))
        return across + down == 11


def _sides_of(grid: Grid, cells: Iterable[Cell]) -> list[Side]:
    """Return the sides that are set in these cells of a grid."""
    return [(x, y, side) for x, y in cells for side in SIDES if grid.cells[grid.at(x, y)] & side]
