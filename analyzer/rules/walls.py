"""Rules about the walls that hold in both modes."""

from ..grid import SIDE_NAMES, first_side, marked
from ..lanes import pack
from ..words import counted, xy
from .case import Case, Outcome, at_mask


def borders(case: Case) -> Outcome:
    gaps = case.survey.gaps
    if not gaps:
        return Outcome("closed")
    count, first = pack(gaps).bit_count(), marked(gaps, 1)[0]
    side, cell = SIDE_NAMES[first_side(gaps[first])], xy(case.maze.grid.cell(first))
    return Outcome(counted(count, "gap"), [at_mask(
        gaps, f"the border has {counted(count, 'gap')}: the {side} wall of {cell} "
        "is open" + _and_more(count),
        "keep every outer wall closed, at the entry and the exit too", count,
    )])


def coherence(case: Case) -> Outcome:
    one_sided, grid = case.survey.one_sided, case.maze.grid
    if not one_sided:
        return Outcome("neighbours agree")
    count, first = pack(one_sided).bit_count() // 2, marked(one_sided, 1)[0]
    side = first_side(one_sided[first])
    pair = [xy(grid.cell(index)) for index in (first, first + grid.steps()[side])]
    closed, opened = pair if grid.cells[first] & side else pair[::-1]
    figure = counted(count, "one-sided wall")
    return Outcome(figure, [at_mask(
        one_sided, f"{figure}: {closed} has a wall toward {opened}, which has none"
        + _and_more(count),
        "whenever you open or close a wall, change both cells that share it", count,
    )])


def _and_more(count: int) -> str:
    return f", and {count - 1} more" if count > 1 else ""


def connectivity(case: Case) -> Outcome:
    stats = case.survey.stats
    if not stats.unreachable:
        return Outcome(f"{counted(stats.reachable, 'cell')} reachable")
    origin = "the entry" if case.survey.start is not None else "the largest part"
    return Outcome(f"{stats.unreachable} unreachable", [at_mask(
        case.survey.unreachable,
        f"{counted(stats.unreachable, 'cell')} cannot be reached from {origin}",
        "place the 42 before carving, and carve until every other cell is visited",
    )])


def open_area(case: Case) -> Outcome:
    count = case.survey.stats.open_3x3
    if not count:
        return Outcome("no 3x3 block")
    figure = counted(count, "open 3x3 block")
    return Outcome(figure, [at_mask(
        case.survey.open_blocks, f"{figure}, named by the top left cell",
        "before opening a wall, check the six 3x3 blocks that hold it",
    )])
