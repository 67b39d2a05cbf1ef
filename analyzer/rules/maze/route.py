"""Rules about the entry, the exit and the path between them."""

from ...maze.reading.mazefile import Point
from ...maze.search import NEXT_RING, trail
from ...model.grid import SIDE_OF
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import counted, xy
from .case import PASSAGES, MazeCase, MazeRule, maze_file
from .plain_facts import undug_edge


class Endpoints(MazeRule):
    """The entry and the exit are inside the grid, are not closed cells, and differ. If not,
    the two path rules are skipped."""

    id, block = "endpoints", "output"
    why = "Otherwise there is nothing to solve."
    fix = "Check both when reading the config: x below WIDTH, y below HEIGHT, off the 42."
    failing = maze_file("D53 D56", "0,0 5,1 EESWW")

    def check(self, case: MazeCase) -> Outcome:
        maze, survey = case.maze, case.survey
        findings = [
            self._unusable(case, name, point)
            for name, point, index in (("entry", maze.entry, survey.start),
                                       ("exit", maze.exit, survey.goal))
            if point and index is None
        ]
        if findings:
            return Outcome("unusable", findings)
        if maze.entry is None or maze.exit is None:
            return skip("a footer line is missing")
        if survey.start == survey.goal:
            return Outcome("equal", [self.at(
                case, f"the entry and the exit are both {maze.exit.label}",
                "refuse a config whose ENTRY equals its EXIT",
                [maze.grid.at(maze.exit.x, maze.exit.y)], kind="equal", offset=maze.exit.offset,
            )])
        return Outcome(f"{maze.entry.label} to {maze.exit.label}")

    def _unusable(self, case: MazeCase, name: str, point: Point) -> Finding:
        grid = case.maze.grid
        if grid.holds(point.x, point.y):
            fact = undug_edge(grid)
            return self.at(case, f"the {name} {point.label} is on a closed cell{fact.text}",
                           fact.hint or f"refuse a config whose {name.upper()} lies on the 42",
                           [grid.at(point.x, point.y)], kind=name, offset=point.offset)
        return self.at(
            case, f"the {name} {point.label} is outside the {grid.width}x{grid.height} grid",
            f"x is the column, 0 to {grid.width - 1}; y is the row, 0 to {grid.height - 1}",
            kind="outside", offset=point.offset,
        )


class Path(MazeRule):
    """The path leads from the entry to the exit without crossing a wall or leaving the
    grid."""

    id, block, needs = "path", "output", (*PASSAGES, "endpoints")
    mark = "break"
    why = "It is the file's own proof that the maze can be solved."
    fix = "Solve the maze after its last change. N is y-1, E is x+1, S is y+1, W is x-1."
    failing = maze_file("D53 D56", "0,0 0,1 ESW")

    def check(self, case: MazeCase) -> Outcome:
        maze, survey = case.maze, case.survey
        if maze.path is None or maze.exit is None or survey.walked is None:
            return skip("a footer line is missing" if maze.bad_lines else "no usable entry")
        letters, (taken, end) = maze.path.letters, survey.walked
        if taken == len(letters) and end == survey.goal:
            return Outcome(counted(taken, "step"))
        here = xy(maze.grid.cell(end))
        if taken == len(letters):
            return Outcome("ends off the exit", [self.at(
                case, f"the path ends at {here} after step {taken}, not at the exit "
                f"{maze.exit.label}", "write one letter for each move, the last one too",
                [end], kind="short", offset=maze.path.offset_of(taken - 1),
            )])
        return Outcome(f"breaks at step {taken + 1}", [self.at(
            case, f"step {taken + 1} of {len(letters)}, {letters[taken]} from {here}, "
            + _obstacle(case, end, letters[taken]),
            "solve the finished maze; N is y-1, E is x+1, S is y+1, W is x-1"
            if letters[taken] in SIDE_OF else "write the directions in English: west is W",
            [end], offset=maze.path.offset_of(taken),
        )])


def _obstacle(case: MazeCase, index: int, letter: str) -> str:
    if letter not in SIDE_OF:
        return "is not one of N, E, S and W"
    x, y = case.maze.grid.cell(index)
    beyond = x + (letter == "E") - (letter == "W"), y + (letter == "S") - (letter == "N")
    return "crosses a wall" if case.maze.grid.holds(*beyond) else "leaves the grid"


class ShortestPath(MazeRule):
    """No path is shorter than the one in the file. Any shortest one passes."""

    id, block, needs = "shortest-path", "output", Path.needs
    mark = "break"
    why = "A board with loops has many paths, and the assignment asks for the shortest."
    fix = "Use a breadth-first search; a depth-first one finds some path, not the shortest."
    failing = maze_file("913 C46", "0,0 1,0 SEN")

    def check(self, case: MazeCase) -> Outcome:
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
        return Outcome(f"{len(written.letters)} steps, not {best}", [self.at(
            case, f"the path has {len(written.letters)} steps and the shortest has {best}: "
            f"step {step + 1} reaches {xy(case.maze.grid.cell(cell))}, which is only "
            f"{counted(step - 1, 'step')} from the entry",
            "use a breadth-first search, after the last wall has been opened",
            [cell], offset=written.offset_of(step),
        )])
