"""Finding the keys for a new maze, the path and the colours. Text orders the guesses; the effect decides."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from ...model.picture import Screen
from ...running.session import ENTER
from ..program.campaign import Campaign
from ..program.menu import Offer
from . import blind, features
from .fitting import Shown
from .sighting import Sighting, newest
from .visit import Budget, Visit, visiting

Keys = tuple[str, ...]

GOALS = ("generate", "path", "colour")  # as a menu's purposes are named
_USUAL = {"generate": ("r", "1", "n", "g", "Space"), "path": ("p", "2", "s", "h"),
          "colour": ("c", "3", "w", "t")}
_TYPED_COLOURS = ("2", "blue", "200")
_COLOUR_PRESSES = 3  # the next theme may keep the wall colour
_DEEPEST, _MOST_CHOICES, _MOST_ARROWS = 4, 4, 8


class Found(NamedTuple):
    keys: dict[str, Keys]  # by goal
    screens: dict[str, Screen]
    is_complete: bool  # every guess was tried in time
    one_way: Keys = ()  # it changes whether the path is shown, but never back


class Explorer:
    def __init__(self, campaign: Campaign, sighting: Sighting, budget: Budget) -> None:
        assert sighting.shown
        self._campaign, self._sighting, self._budget = campaign, sighting, budget
        self._known = sighting.shown
        self._open = ExitStack()
        self._visit: Visit | None = None
        self._now: Shown | None = None
        self._keys: dict[str, Keys] = {}
        self._screens: dict[str, Screen] = {}
        self._one_way: Keys = ()
        self._tried: set[Keys] = set()

    def explore(self) -> Found:
        with self._open:
            for keys, goal in self._guesses():
                if goal not in self._keys:
                    self._try(keys, goal)
                if len(self._keys) == len(GOALS) or self._budget.left <= 0:
                    break
        return Found(self._keys, self._screens, self._budget.left > 0, self._one_way)

    def _guesses(self) -> Iterator[tuple[Keys, str]]:
        """Each with the goal that it is likely for, if there is one."""
        offers = self._sighting.offers
        for goal in ("path", "colour", "generate"):
            yield from (((offer.key,), goal) for offer in offers if offer.purpose == goal)
        yield from (((offer.key,), "") for offer in offers if offer.purpose in ("", "setting"))
        taken = {offer.key for offer in offers}
        for rank in range(max(map(len, _USUAL.values()))):
            yield from (((usual[rank],), goal) for goal, usual in _USUAL.items()
                        if rank < len(usual) and usual[rank] not in taken)
        if self._visit and not self._visit.session.reads_lines or not offers:
            for count in range(_MOST_ARROWS):
                self._leave()  # where an arrow menu stands is known only at its start
                yield ("Down",) * count + (ENTER,), ""
        yield from (((key,), "") for key in "abdefijklmouvxyz456789" if len(offers) < 3)

    def _leave(self) -> None:
        self._open.close()
        self._visit = self._now = None

    def _ready(self) -> Visit | None:
        """A run that is at its main menu, with its maze read."""
        if not (self._visit and self._visit.is_waiting and self._now):
            self._leave()
            self._visit = self._open.enter_context(visiting(
                self._campaign, self._sighting.trial, self._budget, self._sighting.opening, True))
            self._now = self._read(self._visit)
        return self._visit if self._visit.is_waiting and self._now else None

    def _read(self, visit: Visit) -> Shown | None:
        last, written = self._now or self._known, visit.written()
        grids = [last.grid, *filter(lambda grid: grid and grid[:2] == last.grid[:2], [written])]
        for frame in visit.frames():
            for grid in dict.fromkeys(grids):
                if grid and (shown := newest(frame, grid, last.pitch)):
                    return shown
            reading = blind.read(frame, self._known.grid, [last.pitch])
            if shown := reading.shown if reading else blind.read_like(frame, last):
                return shown
        return None

    def _press(self, visit: Visit, keys: Keys) -> Keys:
        """With Enter after them, if it asks for that. Returns what was pressed."""
        before = len(visit.pressed)
        for key in keys:
            if visit.is_waiting:
                visit.press(key)
        self._now = self._read(visit) if visit.is_waiting else None
        if visit.is_waiting and visit.asks_to_go_on() and len(visit.offers()) < 2 and not self._now:
            visit.press(ENTER)
            self._now = self._read(visit) if visit.is_waiting else None
        return tuple(visit.pressed[before:])

    def _try(self, keys: Keys, goal: str) -> None:
        if keys in self._tried or self._budget.left <= 0 or not (visit := self._ready()):
            return
        self._tried.add(keys)
        before = self._now
        assert before
        for _ in range(_COLOUR_PRESSES if goal == "colour" else 1):
            pressed = self._press(visit, keys)
            if self._note_effect(visit, before, pressed) or not visit.is_waiting:
                return
            if choices := self._choices(visit, goal):
                return self._descend(keys, goal, choices)

    def _choices(self, visit: Visit, goal: str) -> Sequence[str]:
        """What to answer if the keys have led to another menu, or to a question."""
        main = {offer.label for offer in self._sighting.offers}
        new = [offer for offer in visit.offers() if offer.label not in main]
        if len(new) > 1 and 2 * len(new) > len(visit.offers()) or new and not self._now:
            return _ranked(new, goal)
        is_question = visit.session.reads_lines and main and not visit.offers()
        return (_TYPED_COLOURS if goal == "colour" else (ENTER, "7")) if is_question else ()

    def _descend(self, keys: Keys, goal: str, choices: Sequence[str]) -> None:
        found = len(self._keys)
        for choice in choices if len(keys) < _DEEPEST else ():
            self._leave()
            self._try((*keys, choice), goal)
            if len(self._keys) > found and (goal or len(self._keys) == len(GOALS)):
                break
        self._leave()

    def _note_effect(self, visit: Visit, before: Shown, keys: Keys) -> bool:
        after, ends = self._now, (self._sighting.trial.entry, self._sighting.trial.exit)
        if after is None:
            return False
        if not features.has_same_walls(before, after):
            self._keys.setdefault("generate", keys)
        elif features.is_recoloured(before, after):
            self._keys.setdefault("colour", keys)
            self._screens.setdefault("colour", after.frame.screen("recoloured"))
        elif (was := features.shows_path(before, *ends)) != features.shows_path(after, *ends):
            self._screens.setdefault("path", (before if was else after).frame.screen("with the path"))
            self._toggle_back(visit, keys, was)
        else:
            return False
        if len(keys) > 1:
            self._leave()
        return True

    def _toggle_back(self, visit: Visit, keys: Keys, was_shown: bool) -> None:
        trial = self._sighting.trial
        others = [(offer.key,) for offer in self._sighting.offers if offer.purpose == "path"]
        for back in dict.fromkeys([keys[-1:] if "Down" in keys else keys, keys[-1:], *others]):
            before = self._now
            pressed = self._press(visit, back)
            if not (before and self._now and features.has_same_walls(before, self._now)):
                break
            if features.shows_path(self._now, trial.entry, trial.exit) == was_shown:
                is_same = pressed in (keys, keys[-1:])
                self._keys.setdefault("path", keys if is_same else keys + pressed)
                return
        self._one_way = keys
        self._leave()


def _ranked(offers: Sequence[Offer], goal: str) -> list[str]:
    """The first choice is often the present one, and the last leads back."""
    choices = [offer for offer in (*offers[1:], offers[0]) if offer.purpose != "quit"
               and "back" not in offer.label.lower().split()]
    choices.sort(key=lambda offer: ("wall" not in offer.label.lower(),
                                    offer.purpose not in ((goal,) if goal else GOALS)))
    return [offer.key for offer in choices[:_MOST_CHOICES]]
