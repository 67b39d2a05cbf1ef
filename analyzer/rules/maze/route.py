"""Rules about the entry, the exit and the path between them."""

from ...maze.reading.mazefile import Point
from ...maze.search import NEXT_RING, trail
from ...model.grid import SIDE_NAMES, SIDE_OF
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import counted, xy
from .case import PASSAGES, MazeCase, MazeRule, maze_file, sentences
from .plain_facts import closed_edge

_NO_LINE = "The file lacks its entry, its exit or its path."


class Endpoints(MazeRule):
    """The entry and the exit are two different cells inside the maze, and neither is fully
    closed (F). When this rule fails, the rules path and shortest-path are skipped."""

    id, block = "endpoints", "output"
    has_root_causes = True
    wanted = "The entry and the exit must be two different open cells inside the maze."
    why = "Otherwise the maze cannot be solved."
    fix = ("When you read the config, test that x is below WIDTH, that y is below HEIGHT, and "
           "that neither cell belongs to the 42.")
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
            return skip(_NO_LINE)
        if survey.start == survey.goal:
            return Outcome("equal", [self.at(
                case, "The entry and the exit are the same cell.",
                [maze.grid.at(maze.exit.x, maze.exit.y)], got=f"Both are {maze.exit.label}.",
                kind="equal", offset=maze.exit.offset)])
        return Outcome(f"{maze.entry.label} to {maze.exit.label}")

    def _unusable(self, case: MazeCase, name: str, point: Point) -> Finding:
        grid = case.maze.grid
        if grid.holds(point.x, point.y):
            got = sentences(f"The {name} is {point.label}, and that cell has four walls (F).",
                            closed_edge(grid))
            return self.at(case, f"The {name} is on a closed cell.", [grid.at(point.x, point.y)],
                           got=got, kind="closed", offset=point.offset)
        return self.at(
            case, f"The {name} is outside the maze.", kind="outside", offset=point.offset,
            got=f"The {name} is {point.label}, and the maze is {grid.width}x{grid.height}.",
            wanted=f"x (the column) must be 0 to {grid.width - 1}, and y (the row) must be 0 to "
                   f"{grid.height - 1}.")


class Path(MazeRule):
    """The path in the file leads from the entry to the exit. It crosses no wall, and it never
    leaves the maze. N goes up (y - 1), E goes right (x + 1), S goes down (y + 1), and W goes
    left (x - 1)."""

    id, block, needs = "path", "output", (*PASSAGES, "endpoints")
    mark = "break"
    has_root_causes = True
    wanted = "The path must lead from the entry to the exit through open walls."
    why = "The path shows that the maze can be solved."
    fix = "Solve the maze after its last change, and write one letter for each step."
    failing = maze_file("D53 D56", "0,0 0,1 ESW")

    def check(self, case: MazeCase) -> Outcome:
        maze, survey = case.maze, case.survey
        if maze.path is None or maze.exit is None or survey.walked is None:
            return skip(_NO_LINE if maze.bad_lines else "The entry cannot be used.")
        letters, (taken, end) = maze.path.letters, survey.walked
        if taken == len(letters) and end == survey.goal:
            return Outcome(counted(taken, "step"))
        here = xy(maze.grid.cell(end))
        if taken == len(letters):
            return Outcome("ends off the exit", [self.at(
                case, "The path does not end at the exit.", [end],
                got=f"After {counted(taken, 'step')} it ends at {here}. The exit is "
                    f"{maze.exit.label}.",
                kind="short", offset=maze.path.offset_of(taken - 1))])
        letter = letters[taken]
        step = f"{letter} ({SIDE_NAMES[SIDE_OF[letter]]})" if letter in SIDE_OF else letter
        return Outcome(f"breaks at step {taken + 1}", [self.at(
            case, _what_stops(case, end, letter), [end], offset=maze.path.offset_of(taken),
            got=f"Step {taken + 1} of {len(letters)} is {step}, from cell {here}.",
            wanted=self.wanted if letter in SIDE_OF else
            "The path may hold only N, E, S and W (north, east, south and west).")])


def _what_stops(case: MazeCase, index: int, letter: str) -> str:
    """Return the headline for a step that cannot be taken from this cell."""
    if letter not in SIDE_OF:
        return "The path holds a letter that is not a direction."
    x, y = case.maze.grid.cell(index)
    right, down = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}[letter]
    if case.maze.grid.holds(x + right, y + down):
        return "The path crosses a wall."
    return "The path leaves the maze."


class ShortestPath(MazeRule):
    """No path from the entry to the exit is shorter than the path in the file. If several
    paths are equally short, any of them passes."""

    id, block, needs = "shortest-path", "output", Path.needs
    mark = "break"
    wanted = "The file must hold a shortest path from the entry to the exit."
    why = "A maze with loops has many paths, and the assignment asks for the shortest."
    fix = ("Use a breadth-first search, after the last wall has been opened. A depth-first "
           "search finds some path, but not always the shortest.")
    failing = maze_file("913 C46", "0,0 1,0 SEN")

    def check(self, case: MazeCase) -> Outcome:
        written, survey = case.maze.path, case.survey
        best = survey.stats.shortest_path
        if written is None or survey.start is None or best is None or (
            survey.walked != (len(written.letters), survey.goal)
        ):
            return skip("The file holds no valid path.")
        if len(written.letters) == best:
            return Outcome(counted(best, "step"))
        # On a shortest path, every step leads one ring further from the entry.
        steps = enumerate(trail(case.maze.grid, survey.start, written.letters))
        step, cell = next((number, to) for number, (origin, _, to) in steps
                          if survey.rings[to] != NEXT_RING[survey.rings[origin]])
        got = (f"The path has {len(written.letters)} steps, and the shortest has {best}. It takes "
               f"{step + 1} steps to cell {xy(case.maze.grid.cell(cell))}, which is "
               f"{counted(step - 1, 'step')} from the entry.")
        return Outcome(f"{len(written.letters)} steps, not {best}", [self.at(
            case, "The path is not the shortest one.", [cell], got=got,
            offset=written.offset_of(step))])
