"""What keys do to the maze on the screen.

A `Shown` is a maze with its place on a screen, and a frame's `looks` are all that it shows.
"""

from contextlib import AbstractContextManager

from ...evidence.case import Case
from ...evidence.screen import COLOUR, OTHER_MODE, PATH, REDRAWN, REGENERATE, UNREAD
from ...maze.measure import measure
from ...maze.reading.mazefile import MazeFile
from ...model.grid import Grid
from ...model.picture import Screen
from ..menu.explorer import Picture
from ..program.driver import Driver
from ..program.program import Program
from . import blind, features
from .fitting import Shown, fit
from .sighting import View, newest, run_with_screen


def read_maze(driver: Driver, last: Shown) -> Shown | None:
    """Return the maze on the screen now, or None. It must be in the style of the `last` one."""
    written = driver.written()
    grids = [last.grid]
    if written and written != last.grid and written[:2] == last.grid[:2]:
        grids.append(written)
    for frame in driver.frames():
        if frame.looks == last.frame.looks:
            return last
        found = [shown for grid in grids if (shown := newest(frame, grid, last))]
        if found:
            return max(found, key=lambda each: each.east)
        if reading := blind.read(frame, last.grid, [last.pitch]):
            return reading.shown
        if shown := blind.read_like(frame, last):
            return shown
    return None


def at_menu(
    program: Program, view: View, case: Case | None = None
) -> AbstractContextManager[Driver]:
    """Return a new run that has got the keys that led to the view's maze.

    `case` gives it another config. The view's maze, entry and exit are used only to tell when the
    screen has stopped changing.
    """
    sighting = view.sighting
    known, ends = view.shown, (sighting.case.entry, sighting.case.exit)

    def maze_and_path(driver: Driver) -> object:
        """Return the walls on the screen and whether a path shows, or None for no maze."""
        shown = read_maze(driver, known) if known else None
        return shown and (shown.grid, features.shows_path(shown, *ends))

    return run_with_screen(program, (case or sighting.case).but(purpose="trying the menu"),
                           sighting.keys_to_maze, sight=maze_and_path)


def _loops(grid: Grid) -> int:
    """Return the number of loops in a grid."""
    return measure(MazeFile(grid, None, None, None, (), {}, "", ())).stats.loops


class MazeChangeReader:
    """Tells what keys do to the maze on the screen, and keeps a picture of each effect."""

    def __init__(self, view: View) -> None:
        assert view.shown
        case = view.sighting.case
        self._first, self._ends = view.shown, (case.entry, case.exit)
        self._before = view.shown  # as the last effect in this run has left it
        self._last_screen: object = None
        self.screens: dict[str, Screen] = {}

    def begin(self, driver: Driver) -> bool:
        """Remember the maze that a new run shows, and return whether it could be read."""
        shown = read_maze(driver, self._first)
        self._before, self._last_screen = shown or self._first, _whole_screen(driver)
        return shown is not None

    def read_change(self, driver: Driver) -> Picture:
        """Return how the maze on the screen has changed since the last key with an effect."""
        screen_before, self._last_screen = self._last_screen, _whole_screen(driver)
        before, after = self._before, read_maze(driver, self._before)
        if after is None:
            return Picture(other_change=UNREAD)
        picture = Picture() if after is before else self._compare(before, after, driver)
        if picture.effect:
            self._before = after
            return picture
        # A program that reads lines draws again after each line, and may scroll.
        if driver.reads_lines:
            return picture._replace(is_identical=not picture.other_change)
        return picture._replace(is_identical=self._last_screen == screen_before)

    def _compare(self, before: Shown, after: Shown, driver: Driver) -> Picture:
        """Return how two drawings differ: in the walls, their colour, the path, or otherwise."""
        if not features.has_same_walls(before, after):
            return self._new_maze(before, after)
        if features.is_recoloured(before, after):
            self._keep(COLOUR, after, "recoloured")
            return Picture(COLOUR)
        had_path = features.shows_path(before, *self._ends)
        # A path that runs through walls hides them, so the walls are taken from before.
        if had_path != features.shows_path(after._replace(grid=before.grid), *self._ends):
            self._keep("no path", after if had_path else before, "without the path")
            self._keep(PATH, before if had_path else after, "with the path")
            file = driver.output.maze
            is_other = file is not None and file.grid == before.grid == after.grid and (
                features.leaves_path(before, after, file))
            return Picture(PATH, leaves_file_path=is_other, hides_path=had_path)
        if not had_path and self._shows_path_above(after):
            return Picture(other_change=UNREAD)
        return Picture(other_change=REDRAWN if features.looks_different(before, after) else "")

    def _new_maze(self, before: Shown, after: Shown) -> Picture:
        """Return the result of a key that changed the walls, with the new maze if it is certain.

        The effect is OTHER_MODE if a perfect maze was replaced by one with loops.
        """
        has_lost_mode = _loops(before.grid) == 0 and _loops(after.grid) > 1
        effect = OTHER_MODE if has_lost_mode else REGENERATE
        if not (after.fits() or fit(after.frame, after.grid, [after.pitch])):
            return Picture(effect)
        # Some programs move the entry and the exit with each maze, so both must still stand out.
        lacks_path = (features.has_route(after, *self._ends)
                      and not features.shows_path(after, *self._ends)
                      and not features.unmarked(after, *self._ends))
        return Picture(effect, new_maze=after.grid, lacks_path=lacks_path)

    def _shows_path_above(self, shown: Shown) -> bool:
        """Return whether the terminal has a second drawing of the maze above, with the path."""
        above = None if shown.frame.is_window else fit(shown.frame.above(shown.east), shown.grid)
        return above is not None and features.shows_path(above, *self._ends)

    def _keep(self, name: str, shown: Shown, title: str) -> None:
        """Keep a picture of the screen for the report, unless one of this name is kept."""
        if name not in self.screens:
            self.screens[name] = shown.frame.screen(title)


def _whole_screen(driver: Driver) -> object:
    """Return all that the screen shows, to compare it with a later screen."""
    return [frame.looks for frame in driver.frames()], list(driver.session.texts)
