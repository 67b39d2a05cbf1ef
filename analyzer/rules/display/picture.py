"""Rules about the first picture."""

from dataclasses import replace

from ...evidence.folder import PROGRAM
from ...evidence.project import Evidence
from ...evidence.screen import OTHER_WINDOW, Sighting, best_of
from ...maze.measure import measure
from ...maze.sketch import sketch
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted, joined, xy
from ..maze.case import MOST_CELLS
from .base import DisplayRule, has_only_ended, run_fields

_COMPARE_BY_HAND = ("A person must start the program, and compare the maze on the screen with the "
                    "maze in the file.")


class SameMaze(DisplayRule):
    """The first maze on the screen is the maze in the file. The screen is a terminal or an mlx
    window. The rule fails if two runs show another maze, or if the program ends and has drawn
    nothing. If the picture cannot be read, the rule warns, and a person must look at it."""

    id, block = "picture", "display"
    is_required = True
    wanted = "The program draws the maze of the file, in the terminal or in an mlx window."
    why = "The evaluator compares the two, and a small difference is hard to see."
    fix = "Generate the maze once. Write that maze to the file, and draw the same maze."
    failing = {PROGRAM: ("    return maze\n",
                         "    return MazeGenerator(maze.width, maze.height)\n")}

    def check(self, evidence: Evidence) -> Outcome:
        sightings = self.sightings(evidence)
        doubtful = [each for each in sightings if each.verdict != "same"]
        if not doubtful:
            return Outcome(f"the file's maze in {counted(len(sightings), 'run')}")
        others = [each for each in sightings if each.verdict == "other"]
        if len(others) > 1:
            return Outcome(f"another maze in {len(others)} runs",
                           [self._another_maze(evidence, others[0])])
        if all(each.printed_little for each in sightings) and has_only_ended(evidence):
            return Outcome("nothing drawn", [self.error(
                "The program ends, and has drawn no maze.",
                **run_fields(evidence, sightings[0].case, sightings[0].keys_to_maze))])
        return self._not_seen(evidence, doubtful[0])

    def _not_seen(self, evidence: Evidence, sighting: Sighting) -> Outcome:
        """Return a warning that shows the screen, and that keeps the project from passing."""
        reason = sighting.reason or "Only one of the runs showed another maze than the file."
        obstacle = Unavailable(reason, _COMPARE_BY_HAND)
        if not (sighting.screen or sighting.verdict == "blank" or reason == OTHER_WINDOW):
            raise obstacle
        fields = run_fields(evidence, sighting.case, sighting.keys_to_maze)
        fields["example"] = fields["example"]._replace(screen=sighting.screen)
        warning = self.warning("The maze of the file was not found on the screen.", got=reason,
                               **fields)
        return Outcome("not found on the screen", [warning], obstacle=obstacle)

    def _another_maze(self, evidence: Evidence, sighting: Sighting) -> Finding:
        maze, cells = sighting.maze, sighting.differences
        assert maze and sighting.screen
        fields = run_fields(evidence, sighting.case, sighting.keys_to_maze)
        finding = self.error(
            "The screen shows another maze than the file.",
            got=f"The east wall or the south wall differs in {counted(len(cells), 'cell')}.",
            cells=cells[:MOST_CELLS], cell_count=len(cells), count=len(cells), mark="fault",
            **fields)
        picture = sketch(maze, measure(maze), [finding], (maze.grid.width, maze.grid.height))
        screen = sighting.screen._replace(title="on the screen")
        return replace(finding, example=fields["example"]._replace(picture=picture, screen=screen))


class Marks(DisplayRule):
    """The entry and the exit stand out in the picture. Each must have a colour or a sign that the
    other cells do not have, at the place that the config gives. This rule only warns."""

    id, block = "picture-marks", "display"
    wanted = "The picture clearly shows the entry and the exit."
    why = "The evaluator looks for both in the picture."
    fix = "Draw each in a colour or with a sign of its own, at column x and row y."
    failing = {"drawing.py": ("blocks[2 * y + 1][2 * x + 1] = colour", "pass")}

    def check(self, evidence: Evidence) -> Outcome:
        sighting = best_of(self.sightings(evidence))
        if not sighting.shown:
            raise Unavailable(sighting.reason, _COMPARE_BY_HAND, is_harmless=True)
        if not sighting.unmarked:
            return Outcome("both stand out")
        ends = {"entry": sighting.case.entry, "exit": sighting.case.exit}
        places = joined([f"cell {xy(ends[name])} (the {name})" for name in sighting.unmarked])
        fields = run_fields(evidence, sighting.case, sighting.keys_to_maze)
        fields["example"] = fields["example"]._replace(screen=sighting.screen)
        return Outcome(f"no {joined(sighting.unmarked)}", [self.warning(
            "The picture does not mark the entry or the exit where the config puts it.",
            got=f"Nothing stands out at {places}.", **fields)])
