"""The order in which keys are tried, to find the shortest keys that have an effect.

A `Guess` is one key, and a `Way` is a sequence of them. Each guess has a cost, which is low if the
key is likely to be right, and the cheapest way is tried first. The words on the screen only change
the costs. Whether a key has a wanted effect, a goal, is decided by what the program does.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ...evidence.keys import ENTER
from ...evidence.screen import CRASH, QUIT, REDRAWN, REGENERATE
from .explorer import UNSETTLED, Explorer, Step
from .guesses import (COMPARED, FAR_FETCHED, LABELLED, OFFERED, SCREEN, SETTINGS, Guess, Way,
                      is_announced, keys_of)
from .offers import signs_of, suggests
from .prompt import Prompt

_HIGHEST_COST, _MOST_KEYS = 13, 7  # of one sequence
_FREE = 0  # the cost of a key that leads back from a sub-menu
_NEARLY_OFFERED = OFFERED + 1  # such as a word on the screen that the code also mentions
_PLAUSIBLE = COMPARED + 1  # the highest cost of a key for which there is any sign
_ANSWER = LABELLED + 1  # the cost of an offer at a prompt that a key for a goal has opened
_MOST_REPEATS = 2  # of a key that shows no effect


class Attempt(NamedTuple):
    """A sequence of keys that was tried."""

    way: Way
    step: Step  # of its last key
    effect: str

    @property
    def keys(self) -> str:
        return keys_of(self.way)


def cost_of(way: Way, goals: Collection[str]) -> int:
    """Return the sum of the costs of these keys.

    A key is cheap if its label speaks of a goal. The keys before such a key are cheap too, if the
    menu offers them all, since they lead to a sub-menu with that label.
    """
    costs = [key.cost_for(goals) for key in way]
    labelled = [number for number, key in enumerate(way)
                if costs[number] == LABELLED and key.cost > LABELLED]
    if labelled and is_announced(way[:labelled[-1]]):
        costs[:labelled[-1]] = [min(cost, LABELLED) for cost in costs[:labelled[-1]]]
    return sum(costs)


def rank_of(way: Way, goals: Collection[str]) -> tuple[int, bool, bool, int]:
    """Return the key by which sequences are sorted: the lowest is tried first.

    At equal costs, the keys of the settings and a way back to the maze come first. A
    sequence that starts with a key for a new maze comes last. The run that shows the new maze is
    then still there when the key for the path is tried on that maze. Then fitting words count:
    "Wall colour" comes before "Path colour".
    """
    signs = sum(signs_of(key.label, goal) for key in way for goal in goals)
    is_urgent = way[-1].cost == _FREE or (len(way) == 1 and way[0].origin == SETTINGS)
    return cost_of(way, goals), not is_urgent, suggests(way[0].label, REGENERATE), -signs


def as_answer(way: Way, guess: Guess, goals: Collection[str]) -> Guess:
    """Return the guess with its cost at the prompt that this way leads to.

    It is cheaper if a key for a goal opened the prompt, or if the guess itself names a goal.
    """
    is_on_the_way = is_announced(way) and way[-1].cost_for(goals) <= LABELLED
    if is_on_the_way and guess.origin == SCREEN and guess.cost <= _NEARLY_OFFERED:
        return guess._replace(cost=min(guess.cost, _ANSWER))
    if len(way) == 1 and guess.cost_for(goals) < guess.cost <= _PLAUSIBLE:
        return guess._replace(cost=LABELLED)
    return guess


def _is_promising(way: Way, step: Step) -> bool:
    """Return whether a single key that reached no goal is worth following with more keys.

    That is so if it was Enter and left a title screen, or if it was offered and redrew the maze.
    """
    if len(way) > 1 or not step.prompt:
        return False
    if way[0].keys == ENTER and not step.prompt.offers and step.next_prompt is not step.prompt:
        return True
    return is_announced(way) and step.picture.other_change == REDRAWN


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
        self._spent, self._has_gaps = 0.0, False

    def has_tried_all(self, cost: int = _HIGHEST_COST * _MOST_KEYS) -> bool:
        """Return whether every sequence up to this cost was tried. Labels lower no cost here."""
        return not self._has_gaps and all(cost_of(way, ()) > cost for way in self._queue)

    def has_tried_every_offer(self) -> bool:
        """Return whether each key was pressed that one of the prompts on the way offers."""
        pressed = {(step.prompt, step.keys) for step in self._explorer.steps}
        return all((prompt, offer.keys) in pressed
                   for prompt in self._opened for offer in prompt.offers)

    def attempts(self) -> Iterator[Attempt]:
        """Yield each attempt, until the goals are reached or the tries are used up."""
        start = self._explorer.try_keys(self._after)
        if not (start and start.next_prompt):
            self._has_gaps = True
            return
        self._opened.add(start.next_prompt)
        self._enqueue((), [*self._likely, *start.next_prompt.guesses])
        while self.goals and (way := self._next_way()):
            starts = self._explorer.starts
            step = self._explorer.try_keys((*self._after, *way))
            self._spent += max(step.cost if step else UNSETTLED, self._explorer.starts - starts)
            if step is None:
                self._has_gaps = True
                continue
            attempt = Attempt(way, step, self._effect(step))
            self.tried.append(attempt)
            if step.next_prompt and not attempt.effect and len(way) < _MOST_KEYS:
                if _is_promising(way, step):
                    way = (way[0]._replace(cost=LABELLED),)
                self._enqueue(way, self._what_may_follow(way, step.next_prompt))
            yield attempt

    def _next_way(self) -> Way:
        """Remove and return the best sequence in the queue, or () if the search is over.

        Far-fetched sequences are tried only during the first half of the tries.
        """
        if not self._queue:
            return ()
        way = min(self._queue, key=lambda each: rank_of(each, self.goals))
        is_far_fetched = cost_of(way, self.goals) > _PLAUSIBLE and not is_announced(way)
        if self._spent >= (self._tries / 2 if is_far_fetched else self._tries):
            return ()
        self._queue.remove(way)
        return way

    def _effect(self, step: Step) -> str:
        """Return what a step did: a crash, the effect that the caller sees, a quit, or ""."""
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
            return self._after_an_unseen_effect(way, prompt)
        self._opened.add(prompt)
        guesses = [*self._likely, *(as_answer(way, guess, self.goals) for guess in prompt.guesses)]
        last = passed[-1]
        # What looks like a new prompt may be the last one, with a message below its menu.
        if last and not prompt.offers and prompt.question == last.question:
            guesses += self._after_an_unseen_effect(way, last)
        return guesses

    def _prompt_after(self, way: Way) -> Prompt | None:
        """Return the prompt that these keys, which were tried before, have led to; or None."""
        step = self._explorer.try_keys((*self._after, *way))  # which is in the record
        return step.next_prompt if step else None

    def _after_an_unseen_effect(self, way: Way, prompt: Prompt) -> list[Guess]:
        """Return the keys that may show an effect which the last key had in secret.

        That key may have made the maze that another key saves, picked a theme with the same wall
        colour, or changed a setting that shows only back at the first menu.
        """
        last = way[-1]
        if last.cost_for(self.goals) > OFFERED or way.count(last) > _MOST_REPEATS:
            return []
        offers = [guess for guess in prompt.guesses if guess.cost <= OFFERED]
        if len(way) > 1:
            back = prompt.keys_back_to(self._explorer.prompts[0])
            return [*(key._replace(cost=_FREE) for key in back), last]
        if not (prompt.reads_lines or last.keys.isdigit()):  # it may now wait for a number
            offers += [guess._replace(keys=guess.keys + ENTER) for guess in offers
                       if guess.keys.isdigit()]
        return [last, *offers]
