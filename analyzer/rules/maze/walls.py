"""Rules about the walls that hold in both modes."""

from ...maze.lanes import count_sides
from ...model.grid import SIDE_NAMES, first_side, marked
from ...model.rule import Outcome
from ...model.words import counted, xy
from .case import PASSAGES, MazeCase, MazeRule, maze_file
from .plain_facts import equal_rows, one_direction


def _and_more(count: int) -> str:
    return f", and {count - 1} more" if count > 1 else ""


class Borders(MazeRule):
    """Every outer wall is closed, at the entry and the exit too."""

    id = "borders"
    mark = "gap"
    why = "The entry and the exit are cells of the maze, not holes in it."
    fix = ("Open a wall only if there is a cell behind it. In Python, index -1 is the other "
           "end of the row, not an error.")
    failing = maze_file("D43 D56", "0,0 0,1 EESWW")

    def check(self, case: MazeCase) -> Outcome:
        gaps = case.survey.gaps
        if not gaps:
            return Outcome("closed")
        count, first = count_sides(gaps), marked(gaps, 1)[0]
        side, cell = SIDE_NAMES[first_side(gaps[first])], xy(case.maze.grid.cell(first))
        fact = equal_rows(case.maze.grid)
        return Outcome(counted(count, "gap"), [self.at_mask(
            case, gaps, f"the border has {counted(count, 'gap')}: the {side} wall of {cell} "
            "is open" + _and_more(count) + fact.text,
            fact.hint or "keep every outer wall closed, at the entry and the exit too",
            count=count,
        )])


class Coherence(MazeRule):
    """Two neighbours agree about the wall between them. If they don't, the rules that rest
    on passages are skipped."""

    id, block = "coherence", "output"
    mark = "one-sided"
    why = ("Each wall is stored twice. A wall that is open from one side only is neither a "
           "wall nor a passage.")
    fix = "Change walls in one function, which updates both cells."
    failing = maze_file("D13 D56", "0,0 0,1 EESWW")

    def check(self, case: MazeCase) -> Outcome:
        one_sided, grid = case.survey.one_sided, case.maze.grid
        if not one_sided:
            return Outcome("neighbours agree")
        count, first = count_sides(one_sided) // 2, marked(one_sided, 1)[0]
        side = first_side(one_sided[first])
        pair = [xy(grid.cell(index)) for index in (first, first + grid.steps()[side])]
        closed, opened = pair if grid.cells[first] & side else pair[::-1]
        figure, fact = counted(count, "one-sided wall"), equal_rows(grid)
        return Outcome(figure, [self.at_mask(
            case, one_sided, f"{figure}: {closed} has a wall toward {opened}, which has none"
            + _and_more(count) + (fact.text or one_direction(one_sided).text),
            fact.hint or "whenever you open or close a wall, change both cells that share it",
            count=count,
        )])


class Connectivity(MazeRule):
    """Every cell that is not closed can be reached from the entry."""

    id, needs = "connectivity", PASSAGES
    mark = "unreachable"
    why = "The assignment allows no isolated cells but those of the 42."
    fix = "Carve around the 42. Stamping it on a finished maze cuts corridors in two."
    failing = maze_file("D57 D57", "0,0 2,0 EE")

    def check(self, case: MazeCase) -> Outcome:
        stats = case.survey.stats
        if not stats.unreachable:
            return Outcome(f"{counted(stats.reachable, 'cell')} reachable")
        origin = "the entry" if case.survey.start is not None else "the largest part"
        return Outcome(f"{stats.unreachable} unreachable", [self.at_mask(
            case, case.survey.unreachable,
            f"{counted(stats.unreachable, 'cell')} cannot be reached from {origin}",
            "place the 42 before carving, and carve until every other cell is visited",
        )])


class OpenArea(MazeRule):
    """No 3x3 block has all twelve of its inner walls open. Areas of 2xN are fine."""

    id, needs = "open-area", PASSAGES
    mark = "block"
    why = "Corridors may be at most two cells wide."
    fix = "Before opening a wall for a loop, check the six 3x3 blocks that hold that wall."
    failing = maze_file("913 802 C46", "0,0 2,2 EESS")

    def check(self, case: MazeCase) -> Outcome:
        count = case.survey.stats.open_3x3
        if not count:
            return Outcome("no 3x3 block")
        figure, blocks = counted(count, "open 3x3 block"), case.survey.open_blocks
        which, cell = "the first " * (count > 1), xy(case.maze.grid.cell(marked(blocks, 1)[0]))
        return Outcome(figure, [self.at_mask(
            case, blocks, f"{figure}, {which}with its top left cell at {cell}",
            "before opening a wall, check the six 3x3 blocks that hold it")])
