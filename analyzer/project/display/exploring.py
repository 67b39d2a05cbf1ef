"""Finding the keys for a new maze, the path and the colours.

The menu's text only orders the guesses; the effect decides.
"""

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
_USUAL = {"path": ("p", "s", "h"), "colour": ("c", "w", "t"), "generate": ("r", "n", "g", "Space")}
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
        self._main_asks = self._main_reads_lines = False
        self._main_words: list[str] = []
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
            yield from (((key,), goal) for key in self._offered(goal))
        yield from (((offer.key,), "") for offer in offers if offer.purpose in ("", "setting"))
        taken = {offer.key for offer in offers}
        # Most copy the assignment's 1, 2 and 3, in some order.
        yield from (((key,), "colour" * (key == "3" and "colour" not in self._keys))
                    for key in "213" if key not in taken)
        for rank in range(max(map(len, _USUAL.values()))):
            yield from (((usual[rank],), goal) for goal, usual in _USUAL.items()
                        if rank < len(usual) and usual[rank] not in taken)
        if len(offers) < 3 and not self._main_reads_lines:
            for count in range(_MOST_ARROWS):
                self._leave()  # where an arrow menu stands is known only at its start
                yield ("Down",) * count + (ENTER,), ""
        yield from (((key,), "") for key in "abdefijklmouvxyz456789" if len(offers) < 3)

    def _offered(self, goal: str) -> list[str]:
        return [offer.key for offer in self._sighting.offers if offer.purpose == goal]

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
            self._main_asks, self._main_words = self._visit.asks_to_go_on(), self._visit.words()
            self._main_reads_lines = self._visit.session.reads_lines
        return self._visit if self._visit.is_waiting and self._now else None

    def _read(self, visit: Visit) -> Shown | None:
        last, written = self._now or self._known, visit.written()
        grids = dict.fromkeys([last.grid, written if written and written[:2] == last.grid[:2]
                               else last.grid])
        for frame in visit.frames():
            found = [shown for grid in grids if (shown := newest(frame, grid, last.pitch))]
            if not found and (reading := blind.read(frame, self._known.grid, [last.pitch])):
                return reading.shown
            if shown := max(found, key=lambda each: each.east, default=None) or (
                blind.read_like(frame, last)
            ):
                return shown
        return None

    def _press(self, visit: Visit, keys: Keys) -> Keys:
        """With Enter after them, if it asks for that. Returns what was pressed."""
        before = len(visit.pressed)
        for key in keys:
            if visit.is_waiting:
                visit.press(key)
        self._now = self._read(visit) if visit.is_waiting else None
        if visit.is_waiting and visit.asks_to_go_on() and len(visit.offers()) < 2 and not (
            self._now and self._main_asks
        ):
            visit.press(ENTER)
            self._now = self._read(visit) if visit.is_waiting else None
        return tuple(visit.pressed[before:])

    def _try(self, keys: Keys, goal: str) -> None:
        if keys in self._tried or self._budget.left <= 0 or not (visit := self._ready()):
            return
        self._tried.add(keys)
        before = self._now
        assert before
        is_arrows = keys[0] == "Down"
        may_recolour = goal == "colour" and not visit.is_window or (
            is_arrows and "colour" not in self._keys) or keys[0] in self._offered("colour")
        for again in range(_COLOUR_PRESSES if may_recolour else 1):
            pressed = self._press(visit, keys[-1:] if again and is_arrows else keys)
            if self._note_effect(visit, before, keys if is_arrows else pressed):
                return
            if not visit.is_waiting or (choices := self._choices(visit, goal)):
                return self._descend(keys, goal, choices) if visit.is_waiting else None

    def _choices(self, visit: Visit, goal: str) -> Sequence[str]:
        """What to answer if the keys have led to another menu, or to a question."""
        main = {offer.label for offer in self._sighting.offers}
        new = [offer for offer in visit.offers() if offer.label not in main]
        if len(new) > 1 and 2 * len(new) > len(visit.offers()) or new and not self._now:
            return _ranked(new, goal)
        is_question = visit.session.reads_lines and not visit.offers() and (
            main or not self._main_reads_lines)
        if is_question:
            return _TYPED_COLOURS if goal == "colour" else (ENTER, "7")
        # In a menu of bare labels, the keys are most likely their initials.
        words = [word for word in visit.words() if word not in self._main_words]
        return [word[0] for word in words[:_MOST_CHOICES]] if len(words) > 1 and not main else ()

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
            self._screens.setdefault("path",
                                     (before if was else after).frame.screen("with the path"))
            self._toggle_back(visit, keys, was)
        else:
            return False
        if len(keys) > 1:
            self._leave()
        return True

    def _toggle_back(self, visit: Visit, keys: Keys, was_shown: bool) -> None:
        trial = self._sighting.trial
        others = [(key,) for key in self._offered("path")]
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
