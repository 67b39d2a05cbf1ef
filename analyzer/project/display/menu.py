"""Finding the keys for a new maze, the path and the colours, by what they do to the screen."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from ...model.picture import Screen
from ...running import keys as notation
from ..program.campaign import Campaign
from ..program.driver import Driver
from ..program.offers import suggests
from ..program.search import QUIT, Attempt, Budget, Search
from ..program.trial import Trial
from . import blind, features
from .fitting import Shown
from .sighting import Sighting, newest, watching

REGENERATE, PATH, COLOUR = GOALS = ("regenerate", "path", "colour")
_TRIES, _TRIES_ONCE_FAILED, _TRIES_TO_UNDO = 90, 30, 12
_ANY_KEY = "z"


class Menu(NamedTuple):
    """What the search found."""

    keys: dict[str, str]  # by goal
    undo: str  # the keys that undo those for the path
    tried: Sequence[Attempt]
    is_complete: bool
    inputs: Sequence[str]  # that its window listens to
    screens: dict[str, Screen]
    gate: str = ""  # that leads to the menu from a screen which waits for any key

    def reached_from(self, sighting: Sighting) -> Sighting:
        return sighting._replace(opening=sighting.opening + self.gate)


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
    campaign: Campaign, sighting: Sighting, keys: str = "", trial: Trial | None = None
) -> AbstractContextManager[Driver]:
    """A run that has come to where the maze was seen, and has then had these keys."""
    known, ends = sighting.shown, (sighting.trial.entry, sighting.trial.exit)

    def sight(driver: Driver) -> object:
        shown = read_maze(driver, known) if known else None
        return shown and (shown.grid, features.shows_path(shown, *ends))

    return watching(campaign, trial or sighting.trial, sighting.opening + keys,
                    sight=None if trial else sight)


class _Effects:
    """Tells what keys have done to the maze on the screen, and keeps a picture of each effect."""

    def __init__(self, sighting: Sighting) -> None:
        assert sighting.shown
        self._known, self._ends = sighting.shown, (sighting.trial.entry, sighting.trial.exit)
        self.screens: dict[str, Screen] = {}

    def watch(self, driver: Driver) -> Callable[[], str] | None:
        before = read_maze(driver, self._known)
        if before is None:
            return None
        return lambda: self._effect(before, read_maze(driver, before)) if driver.is_waiting else ""

    def _effect(self, before: Shown, after: Shown | None) -> str:
        if after is None or after is before:
            return ""
        if not features.has_same_walls(before, after):
            return REGENERATE
        if features.is_recoloured(before, after):
            self.screens[COLOUR] = after.frame.screen("recoloured")
            return COLOUR
        had_path = features.shows_path(before, *self._ends)
        if had_path != features.shows_path(after, *self._ends):
            self.screens[PATH] = (before if had_path else after).frame.screen("with the path")
            return PATH
        return ""


def _is_unchanged(driver: Driver) -> Callable[[], bool]:
    def state() -> object:
        return [frame.looks for frame in driver.frames()], list(driver.session.texts)

    before = state()
    return lambda: "<Hold" not in driver.pressed and state() == before


def find_menu(campaign: Campaign, sighting: Sighting, has_failed: Callable[[], bool]) -> Menu:
    """If a meaningless key does the same as the others, the menu lies behind that screen."""
    menu = _search_menu(campaign, sighting, has_failed, may_be_gate=True)
    if menu.gate:
        behind = _search_menu(campaign, menu.reached_from(sighting), has_failed)
        return behind._replace(gate=menu.gate)
    return menu


def _effect_of_any_key(campaign: Campaign, sighting: Sighting) -> str:
    with at_menu(campaign, sighting) as driver:
        effect = _Effects(sighting).watch(driver)
        driver.press(_ANY_KEY)
        return effect() if effect else ""


def _search_menu(
    campaign: Campaign, sighting: Sighting, has_failed: Callable[[], bool],
    may_be_gate: bool = False,
) -> Menu:
    program, effects = campaign.program, _Effects(sighting)
    search = Search(sighting.trial.name, lambda: at_menu(campaign, sighting), effects.watch, GOALS,
                    [program.told.get(goal, "") for goal in GOALS], program.constants,
                    Budget(_TRIES, program.timeout))
    keys, is_cut_short = dict[str, str](), False
    for attempt in search.attempts(_is_unchanged):
        if may_be_gate and attempt.effect in GOALS and attempt.effect in keys:
            if _effect_of_any_key(campaign, sighting) == attempt.effect:
                return Menu({}, "", (), False, (), {}, _ANY_KEY)
            may_be_gate = False
        if attempt.effect in search.goals:
            keys[attempt.effect] = attempt.keys
            # A key for the path that makes a new maze is not the key for a new maze.
            meant = [goal for goal in GOALS if is_meant_for(attempt, goal)]
            if attempt.effect != REGENERATE or not meant or REGENERATE in meant:
                search.goals.remove(attempt.effect)
        elif attempt.effect == QUIT and attempt.is_announced:
            keys.setdefault(QUIT, attempt.keys)
        if is_cut_short := len(search.tried) >= _TRIES_ONCE_FAILED and has_failed():
            break
    undo = _find_undo(campaign, sighting, keys[PATH]) if PATH in keys else ""
    return Menu(keys, undo, search.tried, search.is_complete and not is_cut_short, search.inputs,
                effects.screens)


def is_meant_for(attempt: Attempt, goal: str) -> bool:
    return suggests(attempt.steps[0].label, goal)


def _find_undo(campaign: Campaign, sighting: Sighting, keys: str) -> str:
    program, last = campaign.program, notation.split(keys)[-1]
    likely = [notation.RELEASE] if "<Hold" in keys else [keys, last]
    if notation.DOWN in keys:  # the cursor may have stayed where it was
        likely.reverse()
    search = Search(f"{sighting.trial.name} after {keys}",
                    lambda: at_menu(campaign, sighting, keys), _Effects(sighting).watch, [PATH],
                    likely, program.constants, Budget(_TRIES_TO_UNDO, program.timeout))
    return next((each.keys for each in search.attempts() if each.effect == PATH), "")
