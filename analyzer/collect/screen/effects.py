"""What keys do to the maze on the screen."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from ...evidence.screen import COLOUR, OTHER_MODE, PATH, REDRAWN, REGENERATE, UNREAD
from ...evidence.case import Case
from ...maze.measure import measure
from ...maze.reading.mazefile import MazeFile
from ...model.grid import Grid
from ...model.picture import Screen
from ..program.driver import Driver
from ..program.program import Program
from . import blind, features
from .fitting import Shown, fit
from .sighting import View, newest, watching


def read_maze(driver: Driver, last: Shown) -> Shown | None:
    """The maze that is on the screen now, which is drawn in the style of an earlier one."""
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
    """A run that has come to where the maze was seen."""
    sighting = view.sighting
    known, ends = view.shown, (sighting.case.entry, sighting.case.exit)

    def sight(driver: Driver) -> object:
        shown = read_maze(driver, known) if known else None
        return shown and (shown.grid, features.shows_path(shown, *ends))

    return watching(program, case or sighting.case, sighting.opening,
                    sight=None if case else sight)


def _loops(grid: Grid) -> int:
    return measure(MazeFile(grid, None, None, None, (), {}, "", ())).stats.loops


class Effects:
    """Tells what keys have done to the maze on the screen, and keeps a picture of each effect."""

    def __init__(self, view: View) -> None:
        assert view.shown
        case = view.sighting.case
        self._known, self._ends = view.shown, (case.entry, case.exit)
        self.screens: dict[str, Screen] = {}
        self.changes: dict[str, str] = {}  # that are no effect, by all the keys of their run

    def watch(self, driver: Driver) -> Callable[[], str] | None:
        before = read_maze(driver, self._known)
        if before is None:
            return None

        def effect() -> str:
            if not driver.is_waiting:
                return ""
            after = read_maze(driver, before)
            found = self._effect(before, after)
            if not found and (change := self._other_change(before, after)):
                self.changes[driver.pressed] = change
            return found

        return effect

    def _other_change(self, before: Shown, after: Shown | None) -> str:
        if after is None:
            return UNREAD
        if after is before:
            return ""
        above = None if after.frame.is_window else fit(after.frame.above(after.east), after.grid)
        if above and features.shows_path(above, *self._ends) and not (
            features.shows_path(before, *self._ends)
        ):
            return UNREAD  # it draws two pictures
        return REDRAWN if features.looks_different(before, after) else ""

    def _effect(self, before: Shown, after: Shown | None) -> str:
        if after is None or after is before:
            return ""
        if not features.has_same_walls(before, after):
            has_lost_mode = _loops(before.grid) == 0 and _loops(after.grid) > 1
            return OTHER_MODE if has_lost_mode else REGENERATE
        if features.is_recoloured(before, after):
            self.screens[COLOUR] = after.frame.screen("recoloured")
            return COLOUR
        had_path = features.shows_path(before, *self._ends)
        if had_path != features.shows_path(after, *self._ends):
            off, on = (after, before) if had_path else (before, after)
            self.screens["no path"] = off.frame.screen("without the path")
            self.screens[PATH] = on.frame.screen("with the path")
            return PATH
        return ""
