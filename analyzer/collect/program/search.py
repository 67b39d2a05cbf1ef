"""Finding the shortest keys that have an effect, by trying them and watching.

The effect may be anything: a file appears, the walls change, the path shows.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from ...evidence.keys import ENTER
from ...evidence.screen import CRASH, QUIT
from .candidates import COMPARED, FAR_FETCHED, LABELLED, OFFERED, Candidate, candidates, words_in
from .checkpoint import NewRun
from .constants import Constant
from .driver import Driver, log
from .offers import signs_of

# Given a run in the known state: what tells the effect so far. None if nothing can be told.
Watch = Callable[[Driver], Callable[[], str] | None]
# Given such a run: what tells whether it is still in that state.
Unchanged = Callable[[Driver], Callable[[], bool]]

_DEAREST, _DEEPEST = 13, 6
_UNSETTLED = 8  # tries that it counts for if the program does not come to rest


class Attempt(NamedTuple):
    """A sequence of guesses, and once it has been tried, what it did."""

    steps: tuple[Candidate, ...]
    places: tuple[frozenset[str], ...]  # the words on the screen before each step
    effect: str = ""
    prompt: Sequence[str] = ()  # the last words before the last step
    has_settled: bool = True

    @property
    def keys(self) -> str:
        return "".join(step.keys for step in self.steps)

    @property
    def is_announced(self) -> bool:
        return all(step.cost <= OFFERED for step in self.steps)

    def cost_for(self, goals: Collection[str]) -> int:
        return sum(max(1, step.cost_for(goals)) for step in self.steps[1:]) + (
            self.steps[0].cost_for(goals))

    def rank_for(self, goals: Collection[str]) -> tuple[int, int]:
        """Of equal costs, "Wall colour" comes before "Path colour"."""
        return self.cost_for(goals), -sum(signs_of(step.label, goal)
                                          for step in self.steps for goal in goals)


def as_answer_to(attempt: Attempt, candidate: Candidate, goals: Collection[str]) -> Candidate:
    """At a new prompt the next guess is what names a goal, or is offered behind a key for one."""
    is_on_the_way = attempt.steps and all(step.cost_for(goals) <= LABELLED
                                          for step in attempt.steps)
    if is_on_the_way and candidate.origin == "screen" and candidate.cost <= OFFERED + 1:
        return candidate._replace(cost=min(candidate.cost, LABELLED + 1))
    if len(attempt.steps) == 1 and candidate.cost_for(goals) < candidate.cost <= COMPARED + 1:
        return candidate._replace(cost=LABELLED)
    return candidate


class _Prompt(NamedTuple):
    """Where a run waits."""

    words: list[str]
    place: frozenset[str]
    reads_lines: bool
    candidates: list[Candidate]


class Search:
    """Each attempt starts from the known state, so that a wrong guess spoils no other."""

    def __init__(
        self, name: str, start: NewRun, watch: Watch, goals: Collection[str],
        told: Sequence[str], constants: Sequence[Constant], tries: int,
    ) -> None:
        self.goals = set(goals)  # the caller removes those that it has reached
        self.tried: list[Attempt] = []
        self.inputs: list[str] = []  # that its window listens to
        self._name, self._start, self._watch, self._tries = name, start, watch, tries
        self._told, self._constants = told, constants
        self._queue: list[Attempt] = []
        self._first: list[Candidate] = []  # of the known state
        self._places: set[frozenset[str]] = set()
        self._spent, self._is_lost = 0, False

    @property
    def is_complete(self) -> bool:
        """Every key that it offers, or is likely to compare with, has been tried."""
        return not self._is_lost and all(
            attempt.cost_for(()) > 2 * OFFERED for attempt in self._queue)

    def attempts(self, is_unchanged: Unchanged | None = None) -> Iterator[Attempt]:
        """The cheapest first. Where `is_unchanged` says so, one run serves the next one too."""
        while self.goals and (self._queue or not self.tried):
            # After a miss, more are likely, so the second best has a run beside the best.
            has_missed = len(self._queue) > 1 and not self.tried[-1].effect
            if not self._may_go_on():
                return
            with ThreadPoolExecutor(1) as pool:
                beside = pool.submit(self._try_alone, self._take(1)) if has_missed else None
                attempt = self._try_in_one_run(is_unchanged)
            if attempt:
                yield attempt
            if beside and (tried := beside.result()) and self.goals:
                yield self._note(*tried)
            if self._is_lost:
                log.info("%s: the known state was not reached", self._name)
                return

    def _try_in_one_run(self, is_unchanged: Unchanged | None) -> Attempt | None:
        with self._known_state() as (driver, effect):
            if effect is None:
                return None
            if not self.tried:
                self._extend(Attempt((), ()), self._prompt_of(driver))
                self.inputs = driver.session.inputs
            is_still_known = is_unchanged(driver) if is_unchanged else lambda: False
            attempt = self._note(*self._try(self._take(0), driver, effect))
            # A key that is announced may work unseen, so the next one needs a new run.
            while self._queue and driver.is_waiting and not attempt.effect and (
                not attempt.is_announced and is_still_known() and self._may_go_on()
            ):
                attempt = self._note(*self._try(self._take(0), driver, effect))
            return attempt

    def _try_alone(self, attempt: Attempt) -> tuple[Attempt, _Prompt | None] | None:
        """It leaves the queue as it is, so the order never depends on which run ends first."""
        with self._known_state() as (driver, effect):
            return self._try(attempt, driver, effect) if effect else None

    @contextmanager
    def _known_state(self) -> Iterator[tuple[Driver, Callable[[], str] | None]]:
        with self._start() as driver:
            effect = self._watch(driver) if driver.is_waiting else None
            if effect is None:
                self._is_lost = True
            yield driver, effect

    def _may_go_on(self) -> bool:
        """Far-fetched guesses get half of the tries."""
        cheapest = min((attempt.cost_for(self.goals) for attempt in self._queue), default=0)
        return self._spent < (self._tries if cheapest <= COMPARED + 1 else self._tries / 2)

    def _take(self, rank: int) -> Attempt:
        attempt = sorted(self._queue, key=lambda each: each.rank_for(self.goals))[rank]
        self._queue.remove(attempt)
        return attempt

    def _try(
        self, attempt: Attempt, driver: Driver, effect_so_far: Callable[[], str]
    ) -> tuple[Attempt, _Prompt | None]:
        """With the prompt, if more keys could follow."""
        driver.press(attempt.keys)
        crash = driver.crash()
        effect = CRASH if crash and not crash.is_in_thread else effect_so_far()
        if not effect and driver.state == "exited":
            effect = QUIT
        goes_on = driver.is_waiting and not effect and len(attempt.steps) < _DEEPEST
        has_settled = driver.state != "timeout" and not driver.is_restless
        attempt = attempt._replace(effect=effect, has_settled=has_settled)
        return attempt, self._prompt_of(driver) if goes_on else None

    def _prompt_of(self, driver: Driver) -> _Prompt:
        words = words_in(driver.text())
        place = frozenset([*words, *driver.session.targets, f"reads lines: {driver.reads_lines}"])
        return _Prompt(words, place, driver.reads_lines,
                       candidates(driver, self._told, self._constants))

    def _note(self, attempt: Attempt, prompt: _Prompt | None) -> Attempt:
        self.tried.append(attempt)
        self._spent += 1 if attempt.has_settled else _UNSETTLED
        last = attempt.steps[-1]
        log.info("%s: key %s, from the %s%s: %s", self._name, attempt.keys,
                 "usual keys" if last.origin == "usual" else last.origin,
                 f" ({last.label})" if last.label else "", attempt.effect or "no effect")
        if prompt:
            self._extend(attempt, prompt)
        return attempt

    def _extend(self, attempt: Attempt, prompt: _Prompt) -> None:
        """Queue what could follow: all at a new prompt, and little at one that was seen."""
        words, place = prompt.words, prompt.place
        self._first = self._first or prompt.candidates
        is_asked_again = prompt.reads_lines and bool(words) and words[-2:] == attempt.prompt
        unseen = place - frozenset().union(*attempt.places)
        # The same menu may name a setting that the key has changed, as in "colour: red".
        is_new = not attempt.steps or len(unseen) > (1 if is_asked_again else 0)
        if attempt.steps and attempt.steps[-1].cost > OFFERED + 1 and is_asked_again or (
            place in self._places and not attempt.is_announced
        ):
            is_new = False  # it has only complained of a wrong key
        self._places.add(place)
        if is_new:
            following = [as_answer_to(attempt, each, self.goals) for each in prompt.candidates]
        else:
            following = self._at_a_known_prompt(attempt, prompt)
        for candidate in following:
            longer = Attempt((*attempt.steps, candidate), (*attempt.places, place), "", words[-2:])
            if longer.cost_for(self.goals) <= (_DEAREST if attempt.steps else FAR_FETCHED):
                self._queue.append(longer)

    def _at_a_known_prompt(self, attempt: Attempt, prompt: _Prompt) -> list[Candidate]:
        """A key may work unseen: it makes what another saves, or picks a theme that is alike."""
        last = attempt.steps[-1]
        if last.cost_for(self.goals) > OFFERED or attempt.steps.count(last) > 2:
            return []
        others = [each for each in (prompt.candidates if prompt.words else self._first)
                  if each.cost <= OFFERED and len(attempt.steps) == 1]
        if not prompt.reads_lines:  # it may have opened a prompt without a sign
            others += [each._replace(keys=each.keys + ENTER) for each in others
                       if each.keys.isdigit() and not last.keys.isdigit()]
        return list(dict.fromkeys([last, *others]))
