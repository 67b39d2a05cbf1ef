"""Rules about the walls that hold in both modes."""

from ...maze.lanes import count_sides
from ...model.grid import SIDE_NAMES, first_side, marked
from ...model.rule import Outcome
from ...model.words import counted, xy
from .case import PASSAGES, MazeCase, MazeRule, mask_list, maze_file, sentences
from .plain_facts import equal_rows, one_direction


class Borders(MazeRule):
    """Every wall on the outside of the maze is closed. That holds at the entry and the exit
    too."""

    id = "borders"
    mark = "gap"
    has_root_causes = True
    wanted = "Every outer wall must be closed, also at the entry and the exit."
    why = "The entry and the exit are cells of the maze. They are not holes in its border."
    fix = ("Open a wall only if there is a cell behind it. In Python, the index -1 gives the "
           "other end of the row, and no error.")
    failing = maze_file("D43 D56", "0,0 0,1 EESWW")

    def check(self, case: MazeCase) -> Outcome:
        gaps, grid = case.survey.gaps, case.maze.grid
        if not gaps:
            return Outcome("closed")
        count, first = count_sides(gaps), marked(gaps, 1)[0]
        got = sentences(
            f"The {SIDE_NAMES[first_side(gaps[first])]} wall of cell {xy(grid.cell(first))} is "
            "open.", f"The border has {count} gaps in all." if count > 1 else "", equal_rows(grid))
        return Outcome(counted(count, "gap"), [self.at_mask(
            case, "The outer wall of the maze has a gap.", gaps, got=got, count=count)])


class Coherence(MazeRule):
    """Two cells that touch agree about the wall between them. If one has its east wall
    closed, the cell on its right has its west wall closed. When this rule fails, the rules that
    walk through the maze are skipped."""

    id, block = "coherence", "output"
    mark = "one-sided"
    has_root_causes = True
    wanted = "A wall between two cells must be closed in both cells, or open in both."
    why = ("The file stores each wall twice. If the two cells disagree, nobody knows whether a "
           "player can pass.")
    fix = "Find each place that changes a wall in only one of its two cells."
    failing = maze_file("D13 D56", "0,0 0,1 EESWW")

    def check(self, case: MazeCase) -> Outcome:
        one_sided, grid = case.survey.one_sided, case.maze.grid
        if not one_sided:
            return Outcome("neighbours agree")
        count, first = count_sides(one_sided) // 2, marked(one_sided, 1)[0]
        side = first_side(one_sided[first])
        pair = [xy(grid.cell(index)) for index in (first, first + grid.steps()[side])]
        closed, opened = pair if grid.cells[first] & side else pair[::-1]
        got = sentences(
            f"Cell {closed} has a wall toward cell {opened}, but {opened} is open on that side.",
            f"The maze has {count} such walls." if count > 1 else "",
            equal_rows(grid) or one_direction(one_sided))
        return Outcome(counted(count, "one-sided wall"), [self.at_mask(
            case, "Two cells disagree about the wall between them.", one_sided, got=got,
            count=count)])


class Connectivity(MazeRule):
    """A player can walk from the entry to every cell. Only the fully closed cells (F) of the 42
    are left out."""

    id, needs = "connectivity", PASSAGES
    mark = "unreachable"
    wanted = "Every cell outside the 42 must be reachable from the entry."
    why = "The assignment allows no isolated cells, except those of the 42."
    fix = ("Carve until every cell outside the 42 is visited. If you close the 42 after carving, "
           "it can cut a corridor in two.")
    failing = maze_file("D57 D57", "0,0 2,0 EE")

    def check(self, case: MazeCase) -> Outcome:
        survey, count = case.survey, case.survey.stats.unreachable
        if not count:
            return Outcome(f"{counted(survey.stats.reachable, 'cell')} reachable")
        origin = "the entry" if survey.start is not None else "the largest part of the maze"
        got = (f"No path leads from {origin} to {counted(count, 'cell')}: "
               f"{mask_list(case, survey.unreachable)}.")
        return Outcome(f"{count} unreachable", [self.at_mask(
            case, "A part of the maze cannot be reached.", survey.unreachable, got=got)])


class OpenArea(MazeRule):
    """No area of 3x3 cells has all twelve of its inner walls open. An open area that is two
    cells wide is allowed, however long it is."""

    id, needs = "open-area", PASSAGES
    mark = "block"
    wanted = "No corridor may be wider than 2 cells."
    why = "The assignment allows open areas of 2x3 or 3x2 cells, but never of 3x3."
    fix = "Before you open a wall, test the six areas of 3x3 cells that hold this wall."
    failing = maze_file("913 802 C46", "0,0 2,2 EESS")

    def check(self, case: MazeCase) -> Outcome:
        count, blocks = case.survey.stats.open_3x3, case.survey.open_blocks
        if not count:
            return Outcome("no open 3x3 area")
        x, y = case.maze.grid.cell(marked(blocks, 1)[0])
        got = sentences(f"There is no wall between the cells from {x},{y} to {x + 2},{y + 2}.",
                        f"The maze has {count} such areas." if count > 1 else "")
        return Outcome(counted(count, "open 3x3 area"), [self.at_mask(
            case, "The maze has an open area of 3x3 cells.", blocks, got=got)])
