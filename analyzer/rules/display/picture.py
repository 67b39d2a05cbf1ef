"""Rules about the first picture."""

from ...evidence.folder import PROGRAM
from ...evidence.project import Evidence
from ...evidence.screen import OTHER_WINDOW, Sighting, best_of
from ...maze.measure import measure
from ...maze.sketch import sketch
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted, joined, xy
from ..maze.case import MOST_CELLS
from .base import DisplayRule, left_to_person, with_keys


class SameMaze(DisplayRule):
    """The first maze on the screen, in a terminal or an mlx window, is the one in the file. It
    fails if another maze is read from a settled screen in two runs. It warns if nothing like a
    maze is drawn, or only with another toolkit, and is skipped
    if the drawing cannot be read."""

    id, block = "picture", "display"
    is_required = True
    why = "The sheet compares the two, and a person can hardly see the difference."
    fix = "Generate once, and hand that maze to the file and the display."
    failing = {PROGRAM: ("    return maze\n",
                         "    return MazeGenerator(maze.width, maze.height)\n")}

    def check(self, evidence: Evidence) -> Outcome:
        sightings = self.sightings(evidence)
        others = [each for each in sightings if each.verdict == "other"]
        if len(others) > 1:
            return Outcome(f"another maze in {len(others)} runs",
                           [self._other(evidence, others[0])])
        if others:
            raise left_to_person("it showed another maze in one run, but not again")
        same = [each for each in sightings if each.verdict == "same"]
        if len(same) == len(sightings):
            return Outcome(f"the file's maze in {counted(len(same), 'run')}")
        if all(each.verdict == "blank" for each in sightings):
            return Outcome("nothing drawn", [self.warning(
                f"python3 {PROGRAM} config.txt draws nothing like a maze",
                "show the maze by default, with no further flag or key")])
        if sightings[0].reason == OTHER_WINDOW:
            return Outcome("another toolkit", [self.warning(
                f"{OTHER_WINDOW}, and the assignment asks for a terminal or mlx",
                "draw the maze in the terminal too, by default")])
        raise left_to_person(next(each.reason for each in sightings if each.verdict != "same"))

    def _other(self, evidence: Evidence, sighting: Sighting) -> Finding:
        maze, cells = sighting.maze, sighting.differences
        assert maze and sighting.screen
        mode = f"PERFECT={sighting.case.perfect}"
        if sighting.case.seed is None:
            mode += ", no seed"
        picture = sketch(maze, measure(maze), (), (maze.grid.width, maze.grid.height))
        return self.error(
            f"the screen shows another maze than the file ({mode}): {counted(len(cells), 'cell')} "
            "with another east or south wall", cells=cells[:MOST_CELLS], cell_count=len(cells),
            count=len(cells),
            example=with_keys(evidence, sighting.case, sighting.opening)._replace(
                picture=picture, screen=sighting.screen._replace(title="on the screen")))


class Marks(DisplayRule):
    """The entry and the exit stand out in the picture, where the file puts them. It only warns."""

    id, block = "picture-marks", "display"
    why = "The assignment wants both clearly shown."
    fix = "Draw each in a colour or sign of its own, at column x and row y."
    failing = {"drawing.py": ("blocks[2 * y + 1][2 * x + 1] = colour", "pass")}

    def check(self, evidence: Evidence) -> Outcome:
        sighting = best_of(self.sightings(evidence))
        if not sighting.shown:
            raise left_to_person(sighting.reason)
        ends = {"entry": sighting.case.entry, "exit": sighting.case.exit}
        if not (names := sighting.unmarked):
            return Outcome("both stand out")
        places = joined([f"the {name} {xy(ends[name])}" for name in names])
        return Outcome(f"no {joined(names)}", [self.warning(
            f"nothing stands out at {places}",
            example=with_keys(evidence, sighting.case, sighting.opening))])
