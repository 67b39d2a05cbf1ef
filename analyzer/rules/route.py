"""Rules about the entry, the exit and the path between them."""

from ..grid import SIDE_OF
from ..reading.mazefile import Point
from ..search import NEXT_RING, trail
from ..words import counted, xy
from .case import Case, Outcome, Problem, skip

_SOLVE_LAST = "solve the finished maze; N is y-1, E is x+1, S is y+1, W is x-1"


def endpoints(case: Case) -> Outcome:
    maze, survey = case.maze, case.survey
    problems = [
        _unusable(case, name, point)
        for name, point, index in (("entry", maze.entry, survey.start),
                                   ("exit", maze.exit, survey.goal))
        if point and index is None
    ]
    if problems:
        return Outcome("unusable", problems)
    if maze.entry is None or maze.exit is None:
        return skip("a footer line is missing")
    if survey.start == survey.goal:
        return Outcome("equal", [Problem(
            f"the entry and the exit are both {maze.exit.label}",
            "refuse a config whose ENTRY equals its EXIT",
            [maze.grid.at(maze.exit.x, maze.exit.y)], offset=maze.exit.offset,
        )])
    return Outcome(f"{maze.entry.label} to {maze.exit.label}")


def _unusable(case: Case, name: str, point: Point) -> Problem:
    grid = case.maze.grid
    if grid.holds(point.x, point.y):
        return Problem(f"the {name} {point.label} is on a closed cell",
                       f"refuse a config whose {name.upper()} lies on the 42",
                       [grid.at(point.x, point.y)], offset=point.offset)
    return Problem(
        f"the {name} {point.label} is outside the {grid.width}x{grid.height} grid",
        f"x is the column, 0 to {grid.width - 1}; y is the row, 0 to {grid.height - 1}",
        offset=point.offset,
    )


def path(case: Case) -> Outcome:
    maze, survey = case.maze, case.survey
    if maze.path is None or maze.exit is None or survey.walked is None:
        return skip("a footer line is missing" if maze.bad_lines else "no usable entry")
    letters, (taken, end) = maze.path.letters, survey.walked
    if taken == len(letters) and end == survey.goal:
        return Outcome(counted(taken, "step"))
    here = xy(maze.grid.cell(end))
    if taken == len(letters):
        return Outcome("ends off the exit", [Problem(
            f"the path ends at {here} after step {taken}, not at the exit "
            f"{maze.exit.label}", "write one letter for each move, the last one too",
            [end], offset=maze.path.offset_of(taken - 1),
        )])
    return Outcome(f"breaks at step {taken + 1}", [Problem(
        f"step {taken + 1} of {len(letters)}, {letters[taken]} from {here}, "
        + _obstacle(case, end, letters[taken]),
        _SOLVE_LAST, [end], offset=maze.path.offset_of(taken),
    )])


def _obstacle(case: Case, index: int, letter: str) -> str:
    if letter not in SIDE_OF:
        return "is not one of N, E, S and W"
    x, y = case.maze.grid.cell(index)
    beyond = x + (letter == "E") - (letter == "W"), y + (letter == "S") - (letter == "N")
    return "crosses a wall" if case.maze.grid.holds(*beyond) else "leaves the grid"


def shortest_path(case: Case) -> Outcome:
    written, survey = case.maze.path, case.survey
    best = survey.stats.shortest_path
    if written is None or survey.start is None or best is None or (
        survey.walked != (len(written.letters), survey.goal)
    ):
        return skip("no valid path")
    if len(written.letters) == best:
        return Outcome(counted(best, "step"))
    # On a shortest path, every step leads one ring further from the entry.
    steps = enumerate(trail(case.maze.grid, survey.start, written.letters))
    step, cell = next((number, to) for number, (origin, _, to) in steps
                      if survey.rings[to] != NEXT_RING[survey.rings[origin]])
    return Outcome(f"{len(written.letters)} steps, not {best}", [Problem(
        f"the path has {len(written.letters)} steps and the shortest has {best}: step "
        f"{step + 1} reaches {xy(case.maze.grid.cell(cell))}, which is only "
        f"{counted(step - 1, 'step')} from the entry",
        "use a breadth-first search, after the last wall has been opened",
        [cell], offset=written.offset_of(step),
    )])
