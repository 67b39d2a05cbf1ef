"""Rules that hold in one mode only."""

from ..grid import Grid
from ..search import find_loop
from ..words import counted
from .case import MOST_CELLS, Case, Outcome, Problem, at_mask

# Up to here, a failing board may well be a perfect maze with a slip.
_FEW_LOOPS = 5


def _at_loop(case: Case, message: str, hint: str) -> Problem:
    loop = find_loop(case.survey.passages, case.survey.rings)
    return Problem(f"{message} runs through {len(loop)} cells", hint,
                   loop[:MOST_CELLS], len(loop), case.survey.stats.loops)


def perfect(case: Case) -> Outcome:
    count = case.survey.stats.loops
    if not count:
        return Outcome("no loop")
    return Outcome(counted(count, "loop"), [_at_loop(
        case, f"a perfect maze has no loop, but this one has {count}; one",
        "open a wall only toward a cell that is not connected yet",
    )])


def loops(case: Case) -> Outcome:
    count, wanted = case.survey.stats.loops, case.options.min_loops
    figure = counted(count, "loop")
    if count >= wanted:
        return Outcome(figure)
    return Outcome(figure, [Problem(
        f"the board has {figure} and needs at least {wanted}",
        "after carving, open more walls: each one adds a loop", faults=wanted - count,
    )])


def dead_ends(case: Case) -> Outcome:
    stats, allowed = case.survey.stats, case.options.max_dead_ends
    figure = f"{stats.real_dead_ends} real, {stats.enclosed_dead_ends} enclosed"
    if stats.real_dead_ends <= allowed:
        return Outcome(figure)
    return Outcome(figure, [at_mask(
        case.survey.real_dead_ends,
        f"the board has {counted(stats.real_dead_ends, 'real dead end')}; the limit "
        f"is {allowed}",
        "open one more wall of each dead end, toward a cell that is not in the 42",
    )])


def maybe_perfect(case: Case) -> Problem | None:
    """For a failing board whose mode was only inferred from a few loops."""
    count = case.survey.stats.loops
    if not case.is_inferred or not 0 < count <= _FEW_LOOPS:
        return None
    return _at_loop(
        case, f"if this is meant to be a perfect maze, it has {counted(count, 'loop')} "
        "too many; one", "say which kind it is with --mode or --config",
    )._replace(severity="warning")


def _middle(length: int) -> set[int]:
    return {(length - 1) // 2, length // 2}


def _cells(grid: Grid, xs: set[int], ys: set[int]) -> list[int]:
    return sorted([grid.at(x, y) for x in xs for y in ys])


def corners_centre(case: Case) -> Outcome:
    grid, in_region = case.maze.grid, case.survey.rings
    corners = _cells(grid, {0, grid.width - 1}, {0, grid.height - 1})
    centre = _cells(grid, _middle(grid.width), _middle(grid.height))
    problems = []
    if lost := [index for index in corners if not in_region[index]]:
        problems.append(Problem(
            f"{counted(len(lost), 'corner')} cannot be reached",
            "keep all four corners open and connected", lost, faults=len(lost),
        ))
    if not any([in_region[index] for index in centre]):
        problems.append(Problem(
            "the centre cannot be reached",
            "put the gap between the 4 and the 2 on column WIDTH // 2", centre,
        ))
    return Outcome("cut off" if problems else "reachable", problems)
