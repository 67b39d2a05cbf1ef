"""For the rules about a maze: how to look for the line of code behind a finding."""

from collections.abc import Callable, Iterable

from ...model.grid import E, N, OPPOSITE, S, SIDES, W, Cell, Grid
from ...model.result import Finding
from ..maze import file, modes, pattern, walls

Wall = tuple[int, int, int]  # a cell's x and y, and one of its sides


def _open_walls(
    grid: Grid, cells: Iterable[Cell], test: Callable[[Cell, int], bool]
) -> list[Wall]:
    """Return the open sides of these cells that pass a test of the cell beyond, and the side."""
    return [(x, y, side) for x, y in sorted(cells) for side in SIDES
            if not grid.cells[grid.at(x, y)] & side
            and test((x + (side == E) - (side == W), y + (side == S) - (side == N)), side)]


def _in_the_border(finding: Finding, grid: Grid) -> list[Wall]:
    return _open_walls(grid, finding.cells[:1], lambda beyond, _: not grid.holds(*beyond))


def _open_on_one_side(finding: Finding, grid: Grid) -> list[Wall]:
    return _open_walls(grid, set(finding.cells[:8]), lambda beyond, side: (
        grid.holds(*beyond) and bool(grid.cells[grid.at(*beyond)] & OPPOSITE[side])))


def _inside_the_block(finding: Finding, grid: Grid) -> list[Wall]:
    left, top = finding.cells[0]
    block = {(left + x, top + y) for x in range(3) for y in range(3)}
    return _open_walls(grid, block, lambda beyond, _: beyond in block)


def _along_the_loop(finding: Finding, grid: Grid) -> list[Wall]:
    loop = set(finding.cells)
    return _open_walls(grid, loop, lambda beyond, _: beyond in loop)


def _of_the_opened_cell(finding: Finding, grid: Grid) -> list[Wall]:
    return _open_walls(grid, finding.cells[:1], lambda *_: True)


# For each rule that an open wall breaks: the walls of which one makes the fault.
SUSPECT_WALLS: dict[type, Callable[[Finding, Grid], list[Wall]]] = {
    walls.Borders: _in_the_border, walls.Coherence: _open_on_one_side,
    walls.OpenArea: _inside_the_block, modes.Perfect: _along_the_loop,
    pattern.Pattern: _of_the_opened_cell,
}


def way_to_watch(rule: object, finding: Finding, has_all_lines: bool) -> str:
    """Return the name of a way to find the place, as places.py knows them, or nothing."""
    if isinstance(rule, pattern.Pattern):
        return {"opened": "walls", "missing": "the 42"}.get(finding.kind, "")
    if type(rule) in SUSPECT_WALLS and finding.cells:
        return "walls"
    if isinstance(rule, (modes.Loops, modes.DeadEnds)):
        return "loops"
    # A line that is missing may be the fault of the solver as much as of the writer.
    return "write" if isinstance(rule, file.Format) and has_all_lines else ""
