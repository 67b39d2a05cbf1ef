"""Rules that hold in one mode only."""

from dataclasses import replace
from typing import Any

from ...maze.search import find_loop, has_second_route
from ...model.grid import Grid
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted
from ..engine import OTHER_MODE
from .case import PASSAGES, MazeCase, MazeRule, cell_list, mask_list, maze_file

# Up to here, a Pac-Man maze that fails may well be a perfect maze with a mistake.
_FEW_LOOPS = 5


class ModeRule(MazeRule):
    mode: str
    needs = PASSAGES

    def check(self, case: MazeCase) -> Outcome:
        return self.in_its_mode(case) if case.mode == self.mode else OTHER_MODE[self.mode]

    def in_its_mode(self, case: MazeCase) -> Outcome:
        raise NotImplementedError

    def at_loop(self, case: MazeCase, headline: str, **fields: Any) -> Finding:
        """Return a finding that shows one loop of the maze."""
        count, loop = case.survey.stats.loops, find_loop(case.survey.passages, case.survey.rings)
        got = (f"The maze has {counted(count, 'loop')}. {'One' if count > 1 else 'It'} runs "
               f"through {len(loop)} cells: {cell_list(case, loop)}.")
        found = self.at(case, headline, loop, got=got, kind="loop", count=count, **fields)
        return replace(found, mark="loop")

    def maybe_perfect(self, case: MazeCase) -> list[Finding]:
        """Return a warning if only a few loops made mazecheck take this for a Pac-Man maze."""
        if not case.is_inferred or not 0 < case.survey.stats.loops <= _FEW_LOOPS:
            return []
        return [self.at_loop(
            case, "If this is meant to be a perfect maze, it must have no loop.", wanted="",
            help="Say which kind of maze it is, with --mode or --config.", severity="warning")]


class Perfect(ModeRule):
    """With PERFECT=True, the maze has no loop: exactly one path joins any two cells. The number
    of loops is the number of open walls, minus the number of cells, plus 1. With --assignment
    2.1, the rule fails only if two paths join the entry and the exit, and another loop gets a
    warning."""

    id = mode = "perfect"
    wanted = "A perfect maze (PERFECT=True) must have no loop."
    why = "PERFECT=True asks for exactly one path between any two cells."
    fix = ("Open a wall only toward a cell that is not connected yet, and skip the steps "
           "that add loops.")
    failing, options = maze_file("913 C46", "0,0 2,1 EES"), "--mode perfect"

    def in_its_mode(self, case: MazeCase) -> Outcome:
        survey, count = case.survey, case.survey.stats.loops
        if not count:
            return Outcome("no loop")
        one_path = "With PERFECT=True, exactly one path must join the entry and the exit."
        if case.options.assignment_record.forbids_every_loop:
            found = self.at_loop(case, "A perfect maze has a loop.")
        elif has_second_route(survey.passages, survey.rings, survey.start, survey.goal):
            found = self.at_loop(case, "More than one path joins the entry and the exit.",
                                 wanted=one_path)
        else:
            found = self.at_loop(case, "A perfect maze has a loop, away from its path.",
                                 wanted=one_path, severity="warning")
        return Outcome(counted(count, "loop"), [found])


class Loops(ModeRule):
    """With PERFECT=False, the maze is a Pac-Man maze, and has at least 2 independent loops.
    --min-loops changes that number."""

    id, mode = "loops", "pacman"
    wanted = "A Pac-Man maze (PERFECT=False) must have at least 2 loops."
    why = "A player who is chased needs another way round."
    fix = ("After carving, open more walls. Each wall that you open adds one loop. Count them, "
           "because a probability can give too few in a small maze.")
    failing = maze_file("93 C6", "0,0 1,1 ES")

    def in_its_mode(self, case: MazeCase) -> Outcome:
        count, least = case.survey.stats.loops, case.options.min_loops
        figure = counted(count, "loop")
        if count >= least:
            return Outcome(figure)
        return Outcome(figure, [self.at(
            case, "A Pac-Man maze has too few loops.", got=f"The maze has {figure}.",
            wanted=f"A Pac-Man maze (PERFECT=False) must have at least {counted(least, 'loop')}.",
            count=least - count), *self.maybe_perfect(case)])


class DeadEnds(ModeRule):
    """With PERFECT=False, the maze has at most 2 real dead ends, and none at all earns the
    bonus. --max-dead-ends changes that number. A dead end is a cell with only one open wall. It
    is real if one of its other walls could be opened. It is enclosed, and does not count, if
    those walls all face the border or the 42."""

    id, mode = "dead-ends", "pacman"
    mark = "real"
    wanted = "A Pac-Man maze (PERFECT=False) may have at most 2 real dead ends."
    why = "A dead end traps the player."
    fix = "Visit every dead end and open one more of its walls, but never toward the 42."
    failing = maze_file("9113 8002 EEEE", "0,0 3,0 EEE")

    def in_its_mode(self, case: MazeCase) -> Outcome:
        stats, options, cells = case.survey.stats, case.options, case.survey.real_dead_ends
        count, most = stats.real_dead_ends, options.max_dead_ends
        figure = f"{count} real, {stats.enclosed_dead_ends} enclosed"
        if count <= most:
            return Outcome(figure)
        found = self.at_mask(
            case, "A Pac-Man maze has too many dead ends.", cells,
            got=f"The maze has {counted(count, 'real dead end')}: "
                f"{mask_list(case, cells)}.",
            wanted="A Pac-Man maze (PERFECT=False) may have at most "
                   f"{counted(most, 'real dead end')}.",
            help="A real dead end is a cell with three walls, one of which could be opened. "
                 "A wall may be opened unless it is an outer wall or a wall of the 42.")
        if stats.loops < options.min_loops and Loops.id not in options.ignore:
            return Outcome(figure, [found])  # the rule loops has given the warning
        return Outcome(figure, [found, *self.maybe_perfect(case)])


def _middle(length: int) -> set[int]:
    return {(length - 1) // 2, length // 2}


def _cells(grid: Grid, xs: set[int], ys: set[int]) -> list[int]:
    return sorted([grid.at(x, y) for x in xs for y in ys])


class CornersCentre(ModeRule):
    """With PERFECT=False, a player can reach the four corners and the centre. If the width or
    the height is even, the centre has 2 or 4 cells, and one of them is enough."""

    id, mode = "corners-centre", "pacman"
    wanted = "In a Pac-Man maze (PERFECT=False), the corners and the centre must be reachable."
    why = "The ghosts start in the corners, and the player starts in the centre."
    fix = "Place the 42 so that it covers no corner, and leaves a cell of the centre open."
    failing = maze_file("913 C46 D57", "0,0 2,1 EES")

    def in_its_mode(self, case: MazeCase) -> Outcome:
        grid, in_region = case.maze.grid, case.survey.rings
        corners = _cells(grid, {0, grid.width - 1}, {0, grid.height - 1})
        centre = _cells(grid, _middle(grid.width), _middle(grid.height))
        findings = []
        if lost := [index for index in corners if not in_region[index]]:
            findings.append(self.at(
                case, "A corner of a Pac-Man maze cannot be reached.", lost, kind="corner",
                got=f"No path leads to {cell_list(case, lost)}.", count=len(lost)))
        if not any([in_region[index] for index in centre]):
            findings.append(self.at(
                case, "The centre of a Pac-Man maze cannot be reached.", centre, kind="centre",
                got=f"The centre of this {grid.width}x{grid.height} maze is "
                    f"{cell_list(case, centre)}. No path leads there."))
        return Outcome("cut off" if findings else "reachable", findings)
