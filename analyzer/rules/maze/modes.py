"""Rules that hold in one mode only."""

from dataclasses import replace

from ...maze.search import find_loop, has_second_route
from ...model.grid import Grid
from ...model.result import Finding, Severity
from ...model.rule import Outcome, skip
from ...model.words import counted
from .case import PASSAGES, MazeCase, MazeRule, maze_file

# Up to here, a failing board may well be a perfect maze with a slip.
_FEW_LOOPS = 5
_OTHER_MODE = {
    "perfect": skip("for perfect mazes only"),
    "pacman": skip("for Pac-Man boards only"),
}


class ModeRule(MazeRule):
    mode: str
    needs = PASSAGES

    def check(self, case: MazeCase) -> Outcome:
        return self.in_its_mode(case) if case.mode == self.mode else _OTHER_MODE[self.mode]

    def in_its_mode(self, case: MazeCase) -> Outcome:
        raise NotImplementedError

    def at_loop(self, case: MazeCase, message: str, hint: str, severity: Severity) -> Finding:
        loop = find_loop(case.survey.passages, case.survey.rings)
        found = self.at(case, f"{message} runs through {len(loop)} cells", hint, loop,
                        kind="loop", count=case.survey.stats.loops, severity=severity)
        return replace(found, mark="loop")

    def maybe_perfect(self, case: MazeCase) -> list[Finding]:
        """For a failing board whose mode was only inferred from a few loops."""
        count = case.survey.stats.loops
        if not case.is_inferred or not 0 < count <= _FEW_LOOPS:
            return []
        return [self.at_loop(
            case, f"if this is meant to be a perfect maze, it has {counted(count, 'loop')} "
            "too many; one", "say which kind it is with --mode or --config", "warning")]


class Perfect(ModeRule):
    """A perfect maze has no loop, where loops = passages - cells + 1. Under --assignment
    2.1 it fails only if two routes join the entry and the exit, and other loops warn."""

    id = mode = "perfect"
    why = "PERFECT=True promises exactly one path between any two cells."
    fix = ("Open a wall only toward a cell that is not connected yet, and skip the steps "
           "that add loops.")
    failing, options = maze_file("913 C46", "0,0 2,1 EES"), "--mode perfect"

    def in_its_mode(self, case: MazeCase) -> Outcome:
        survey, count = case.survey, case.survey.stats.loops
        if not count:
            return Outcome("no loop")
        severity: Severity = "error"
        message = f"a perfect maze has no loop, but this one has {count}; one"
        if case.options.assignment == "2.1":
            if has_second_route(survey.passages, survey.rings, survey.start, survey.goal):
                message = "more than one route joins the entry and the exit; one loop"
            else:
                severity = "warning"
        hint = "open a wall only toward a cell that is not connected yet"
        return Outcome(counted(count, "loop"), [self.at_loop(case, message, hint, severity)])


class Loops(ModeRule):
    """A Pac-Man board has at least --min-loops independent loops, by default 2."""

    id, mode = "loops", "pacman"
    why = "A player who is chased needs another way round."
    fix = ("After carving, open more walls. Each one adds a loop; count them rather than "
           "trusting a probability.")
    failing = maze_file("93 C6", "0,0 1,1 ES")

    def in_its_mode(self, case: MazeCase) -> Outcome:
        count, wanted = case.survey.stats.loops, case.options.min_loops
        figure = counted(count, "loop")
        if count >= wanted:
            return Outcome(figure)
        return Outcome(figure, [self.at(
            case, f"the board has {figure} and needs at least {wanted}",
            "after carving, open more walls: each one adds a loop", count=wanted - count,
        ), *self.maybe_perfect(case)])


class DeadEnds(ModeRule):
    """A Pac-Man board has at most --max-dead-ends real dead ends, by default 2; none at all
    earns the bonus. A dead end has one passage. It is real if one of its closed walls faces
    a cell that is not closed. Otherwise it is enclosed, like the two inside the 2, and does
    not count."""

    id, mode = "dead-ends", "pacman"
    mark = "real"
    why = "A dead end traps the player."
    fix = "Visit every dead end and open one more of its walls."
    failing = maze_file("9113 8002 EEEE", "0,0 3,0 EEE")

    def in_its_mode(self, case: MazeCase) -> Outcome:
        stats, options = case.survey.stats, case.options
        figure = f"{stats.real_dead_ends} real, {stats.enclosed_dead_ends} enclosed"
        if stats.real_dead_ends <= options.max_dead_ends:
            return Outcome(figure)
        is_said = stats.loops < options.min_loops and Loops.id not in options.ignore
        return Outcome(figure, [self.at_mask(
            case, case.survey.real_dead_ends,
            f"the board has {counted(stats.real_dead_ends, 'real dead end')}; the limit "
            f"is {options.max_dead_ends}",
            "open one more wall of each dead end, but never into the 42",
        ), *([] if is_said else self.maybe_perfect(case))])


def _middle(length: int) -> set[int]:
    return {(length - 1) // 2, length // 2}


def _cells(grid: Grid, xs: set[int], ys: set[int]) -> list[int]:
    return sorted([grid.at(x, y) for x in xs for y in ys])


class CornersCentre(ModeRule):
    """On a Pac-Man board the four corners and the centre can be reached. Along an even side
    both middle cells count, and one reachable centre cell is enough."""

    id, mode = "corners-centre", "pacman"
    why = "The ghosts start in the corners and the player in the centre."
    fix = "Put the gap between the 4 and the 2 on column WIDTH // 2."
    failing = maze_file("913 C46 D57", "0,0 2,1 EES")

    def in_its_mode(self, case: MazeCase) -> Outcome:
        grid, in_region = case.maze.grid, case.survey.rings
        corners = _cells(grid, {0, grid.width - 1}, {0, grid.height - 1})
        centre = _cells(grid, _middle(grid.width), _middle(grid.height))
        findings = []
        if lost := [index for index in corners if not in_region[index]]:
            findings.append(self.at(
                case, f"{counted(len(lost), 'corner')} cannot be reached",
                "keep all four corners open and connected", lost, kind="corner", count=len(lost),
            ))
        if not any([in_region[index] for index in centre]):
            findings.append(self.at(
                case, "the centre cannot be reached",
                "put the gap between the 4 and the 2 on column WIDTH // 2", centre, kind="centre",
            ))
        return Outcome("cut off" if findings else "reachable", findings)
