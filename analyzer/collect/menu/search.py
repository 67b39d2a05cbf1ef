"""The order in which keys are tried, to find the shortest keys that have an effect.

Each guess has a cost, and the cheapest sequence of guesses is tried first. The words on the screen
only change the costs. Whether a key has the effect is decided by what the program does.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ...evidence.keys import ENTER
from ...evidence.screen import CRASH, QUIT, REGENERATE
from .explorer import Explorer, Step
from .guesses import (COMPARED, FAR_FETCHED, LABELLED, OFFERED, SCREEN, SETTINGS, Guess, Way,
                      is_announced, keys_of)
from .offers import signs_of, suggests
from .prompt import Prompt

_HIGHEST_COST, _MOST_KEYS = 13, 6  # of one sequence
_UNSETTLED = 8  # the tries that a sequence counts for, if the program does not come to rest


class Attempt(NamedTuple):
    """A sequence of keys that was tried."""

    way: Way
    step: Step  # of its last key
    effect: str

    @property
    def keys(self) -> str:
        return keys_of(self.way)


def cost_of(way: Way, goals: Collection[str]) -> int:
    return sum(key.cost_for(goals) for key in way)


def rank_of(way: Way, goals: Collection[str]) -> tuple[int, bool, bool, int]:
    """Return what the sequences are sorted by.

    At equal costs, the keys of the settings come first. A new maze comes last, so that its run can
    go on with the other keys. Then fitting words count: "Wall colour" comes before "Path colour".
    """
    signs = sum(signs_of(key.label, goal) for key in way for goal in goals)
    is_named = len(way) == 1 and way[0].origin == SETTINGS
    return cost_of(way, goals), not is_named, suggests(way[0].label, REGENERATE), -signs


def as_answer(way: Way, guess: Guess, goals: Collection[str]) -> Guess:
    """Return the guess with its cost at the prompt that this way leads to.

    It is cheaper if a key for a goal opened the prompt, or if the guess itself names a goal.
    """
    is_on_the_way = all(key.cost_for(goals) <= LABELLED for key in way)
    if is_on_the_way and guess.origin == SCREEN and guess.cost <= OFFERED + 1:
        return guess._replace(cost=min(guess.cost, LABELLED + 1))
    if len(way) == 1 and guess.cost_for(goals) < guess.cost <= COMPARED + 1:
        return guess._replace(cost=LABELLED)
    return guess


class Search:
    """Tries sequences of keys, each from the same state, so that a wrong guess spoils no other.

    `effect_of` tells what a step has reached, or "". The keys in `likely` are tried first, and
    `after` leads to the state from which the search starts.
    """

    def __init__(
        self, explorer: Explorer, goals: Collection[str], effect_of: Callable[[Step], str],
        tries: int, likely: Sequence[str] = (), after: Way = (), highest_cost: int = _HIGHEST_COST,
    ) -> None:
        self.goals = set(goals)  # the caller removes those that are reached
        self.tried: list[Attempt] = []
        self._explorer, self._effect_of, self._after = explorer, effect_of, after
        self._tries, self._highest_cost = tries, highest_cost
        self._likely = [Guess(keys, SETTINGS, LABELLED) for keys in dict.fromkeys(likely) if keys]
        self._queue: list[Way] = []
        self._opened: set[Prompt] = set()  # those whose guesses have been queued
        self._spent, self._has_gaps = 0, False

    def has_tried_all(self, cost: int = _HIGHEST_COST * _MOST_KEYS) -> bool:
        """Return whether no sequence of at most this cost is left, whatever its labels say."""
        return not self._has_gaps and all(cost_of(way, ()) > cost for way in self._queue)

    def attempts(self) -> Iterator[Attempt]:
        """Yield each attempt, until the goals are reached or the tries are used up."""
        start = self._explorer.try_keys(self._after)
        if not (start and start.next_prompt):
            self._has_gaps = True
            return
        self._opened.add(start.next_prompt)
        self._enqueue((), [*self._likely, *start.next_prompt.guesses])
        while self.goals and (way := self._next_way()):
            step = self._explorer.try_keys((*self._after, *way))
            self._spent += 1 if step and step.has_settled else _UNSETTLED
            if step is None:
                self._has_gaps = True
                continue
            attempt = Attempt(way, step, self._effect(step))
            self.tried.append(attempt)
            if step.next_prompt and not attempt.effect and len(way) < _MOST_KEYS:
                self._enqueue(way, self._what_may_follow(way, step.next_prompt))
            yield attempt

    def _next_way(self) -> Way:
        """Take the best sequence from the queue. Far-fetched ones get only half of the tries."""
        if not self._queue:
            return ()
        way = min(self._queue, key=lambda each: rank_of(each, self.goals))
        is_far_fetched = cost_of(way, self.goals) > COMPARED + 1
        if self._spent >= (self._tries / 2 if is_far_fetched else self._tries):
            return ()
        self._queue.remove(way)
        return way

    def _effect(self, step: Step) -> str:
        if step.crash and not step.crash.is_in_thread:
            return CRASH
        return self._effect_of(step) or (QUIT if step.ending == "exited" else "")

    def _enqueue(self, way: Way, guesses: Sequence[Guess]) -> None:
        """Queue the way with each of these keys after it, once and at its lowest cost."""
        labels = {guess.keys: guess.label for guess in guesses if guess.origin == SCREEN}
        cheapest: dict[str, Guess] = {}
        for guess in sorted(guesses, key=lambda each: each.cost):
            label = guess.label or labels.get(guess.keys, "")
            cheapest.setdefault(guess.keys, guess._replace(label=label))
        limit = self._highest_cost if way else min(self._highest_cost, FAR_FETCHED)
        for guess in cheapest.values():
            if cost_of((*way, guess), self.goals) <= limit:
                self._queue.append((*way, guess))

    def _what_may_follow(self, way: Way, prompt: Prompt) -> list[Guess]:
        """Return the keys to try after a way that had no effect, and that led to this prompt."""
        passed = [self._prompt_after(way[:count]) for count in range(len(way))]
        if prompt in passed or (prompt in self._opened and not is_announced(way)):
            return self._after_an_unseen_effect(way, prompt, passed[0])
        self._opened.add(prompt)
        guesses = [*self._likely, *(as_answer(way, guess, self.goals) for guess in prompt.guesses)]
        last = passed[-1]
        # What looks like a new prompt may be the last one, with a message below its menu.
        if last and not prompt.offers and prompt.question == last.question:
            guesses += self._after_an_unseen_effect(way, last, passed[0])
        return guesses

    def _prompt_after(self, way: Way) -> Prompt | None:
        step = self._explorer.try_keys((*self._after, *way))  # which is in the record
        return step.next_prompt if step else None

    def _after_an_unseen_effect(
        self, way: Way, prompt: Prompt, first: Prompt | None
    ) -> list[Guess]:
        """Return the keys that may show an effect which the last key had in secret.

        That key may have made the maze that another key saves, picked a theme with the same wall
        colour, or changed a setting that shows only back at the first menu.
        """
        last = way[-1]
        if last.cost_for(self.goals) > OFFERED or way.count(last) > 2:
            return []
        offers = [guess for guess in prompt.guesses if guess.cost <= OFFERED]
        if len(way) > 1:
            leaving = [guess._replace(cost=LABELLED) for guess in offers
                       if prompt is not first and suggests(guess.label, "back")]
            return [*leaving, last]
        if not (prompt.reads_lines or last.keys.isdigit()):  # it may now wait for a number
            offers += [guess._replace(keys=guess.keys + ENTER) for guess in offers
                       if guess.keys.isdigit()]
        return [last, *offers]
