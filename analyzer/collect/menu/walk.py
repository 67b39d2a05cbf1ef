"""Typing at each prompt what an evaluator would: every key several times, and nonsense.

This is called the walk. A `Way` is a sequence of keys, and an offer is a key that a menu names.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...evidence.keys import ENTER, SIGNALS
from ...evidence.screen import OTHER_MODE, QUIT, REGENERATE, Walk
from ...evidence.weights import Weight
from .explorer import PRESSES, Explorer, Step
from .guesses import NONSENSE, SCREEN, Guess, Way, is_button
from .offers import suggests
from .prompt import Prompt

_NONSENSE_LINES, _NONSENSE_KEYS = (f"zz{ENTER}", f"99{ENTER}", ENTER), ("z", "9", ENTER)
_BAD_NUMBERS = (f"0{ENTER}", f"-1{ENTER}")
_DEEPEST = 3  # keys from the first prompt
_MOST_BUTTONS = 8
_TRIPS = 12  # to a sub-menu that closes after each choice, shared among its choices


class _Input(NamedTuple):
    """Keys that are to be typed at a prompt."""

    prompt: Prompt
    way: Way
    times: int = 1
    needs_new_run: bool = False  # nothing else may be typed before them

    @property
    def is_signal(self) -> bool:
        return self.way[-1].keys in SIGNALS


def _nonsense(*keys: str) -> Way:
    return tuple(Guess(each, NONSENSE, 0) for each in keys)


class Walker:
    """Walks the prompts of an explorer breadth-first. The explorer's record keeps what happens.

    `known` holds the keys that have an effect at the first prompt, by that effect.
    """

    def __init__(self, explorer: Explorer, effort: Weight, known: Mapping[str, Way] = {}) -> None:
        self._explorer, self._effort, self._known = explorer, effort, known
        self._earlier_steps, self._earlier_runs = len(explorer.steps), explorer.runs
        self._offers_done: set[tuple[str, str]] = set()  # by their keys and label
        self._prompts_done = 0

    def walk(self, deepest: int = _DEEPEST) -> Walk:
        """Type at each prompt up to `deepest` keys from the first, and return how far that got."""
        is_complete = self._type_all(deepest)
        return Walk(inputs=len(self._steps()), prompts=self._prompts_done, is_complete=is_complete)

    def _steps(self) -> list[Step]:
        """Return the steps of this walk."""
        return [step for step in self._explorer.steps[self._earlier_steps:] if step.keys]

    def _type_all(self, deepest: int) -> bool:
        """Type every input at its prompt. Return False if the walk had to stop early."""
        if not self._explorer.restart():
            return False
        for each in self._inputs(deepest):
            if each.is_signal and self._has_crashed_on_a_signal():
                continue  # one fix is enough for all prompts
            if not (self._may_go_on() and self._go_to(each.prompt, each.needs_new_run)):
                return False
            self._type(each)
        return True

    def _inputs(self, deepest: int) -> Iterator[_Input]:
        """Yield what is to be typed. The explorer's list of prompts grows meanwhile."""
        for prompt in self._explorer.prompts:
            if len(prompt.way) <= deepest:
                self._prompts_done += 1
                yield from self._inputs_at(prompt)
        for prompt in self._explorer.prompts[1:]:
            if len(prompt.way) <= deepest and prompt.reads_lines:
                yield from self._bad_numbers(prompt)

    def _inputs_at(self, prompt: Prompt) -> Iterator[_Input]:
        """Yield what to type at one prompt: Ctrl-C and Ctrl-D, nonsense, its keys and buttons."""
        is_first = prompt is self._explorer.prompts[0]
        nonsense = _NONSENSE_LINES if prompt.reads_lines else _NONSENSE_KEYS
        signals = () if self._explorer.has_window else SIGNALS  # which only a terminal sends
        for keys in (*signals, *nonsense):
            yield _Input(prompt, _nonsense(keys), needs_new_run=is_first and keys in signals)
        if is_first:
            yield from self._keys_with_an_effect(prompt)
        yield from self._offers_at(prompt, is_first)
        yield from self._buttons_at(prompt, is_first)
        if is_first:  # a loop that asks again may lack the `try` of the first question
            for signal in signals:
                yield _Input(prompt, _nonsense(nonsense[0], signal))

    def _offers_at(self, prompt: Prompt, is_first: bool) -> Iterator[_Input]:
        """Yield the offers that no other prompt has had. Those that quit come last."""
        offers = [offer for offer in prompt.offers
                  if (offer.keys, offer.label) not in self._offers_done]
        self._offers_done |= {(offer.keys, offer.label) for offer in offers}
        for offer in sorted(offers, key=lambda each: suggests(each.label, QUIT)):
            if not (is_first and self._is_known(offer)):
                yield _Input(prompt, (offer,), self._times_for(offer, prompt))

    def _buttons_at(self, prompt: Prompt, is_first: bool) -> Iterator[_Input]:
        """Yield each button as the first click of a run, since it may need what another makes."""
        known = () if is_first else self._explorer.prompts[0].guesses
        buttons = [guess for guess in prompt.guesses if is_button(guess) and guess not in known]
        for button in sorted(buttons, key=lambda each: each.cost)[:_MOST_BUTTONS]:
            yield _Input(prompt, (button,), needs_new_run=True)

    def _keys_with_an_effect(self, first: Prompt) -> Iterator[_Input]:
        """Yield the keys that are known to work at the first prompt, each to be pressed often."""
        for effect, way in self._known.items():
            if effect != QUIT:
                is_slow = effect in (REGENERATE, OTHER_MODE)
                yield _Input(first, way, self._effort.slow_presses if is_slow else PRESSES)

    def _is_known(self, offer: Guess) -> bool:
        """Return whether this key alone is known to have an effect other than quitting."""
        return any(effect != QUIT and [key.keys for key in way] == [offer.keys]
                   for effect, way in self._known.items())

    def _times_for(self, offer: Guess, prompt: Prompt) -> int:
        """Return how often to press a key whose effect is unknown. It may start an animation."""
        may_be_slow = suggests(offer.label, REGENERATE) or not prompt.reads_lines
        return self._effort.slow_presses if may_be_slow else PRESSES

    def _bad_numbers(self, prompt: Prompt) -> Iterator[_Input]:
        """Yield 0 and -1 as answers to a prompt.

        If the prompt asks for a value, the keys of the first menu follow, since a bad value may do
        harm only when it is used.
        """
        first = self._explorer.prompts[0]
        menu = [offer for offer in first.offers  # except the key that would ask again
                if not suggests(offer.label, QUIT) and offer.keys != prompt.way[0].keys]
        for number in _BAD_NUMBERS:
            if prompt.offers:
                yield _Input(prompt, _nonsense(number))
            else:
                yield _Input(prompt, (*_nonsense(number), *menu), needs_new_run=True)

    def _has_crashed_on_a_signal(self) -> bool:
        return any(step.crash and step.keys in SIGNALS for step in self._explorer.steps)

    def _may_go_on(self) -> bool:
        """Return whether the walk's budget of inputs lasts, and no key has run out of time."""
        steps = self._steps()
        if any(step.ending == "timeout" and step.keys not in SIGNALS for step in steps):
            return False
        return sum(step.cost for step in steps) < self._effort.inputs

    def _type(self, each: _Input) -> None:
        """Type an input as often as it asks, and go back to its prompt in between.

        A sub-menu that closes after each choice is opened again only a few times.
        """
        is_sub_menu = each.prompt is not self._explorer.prompts[0]
        trips = _TRIPS // max(1, len(each.prompt.offers)) if is_sub_menu else each.times
        for count in range(each.times):
            if count and self._explorer.prompt is not each.prompt:
                if count >= trips:
                    return
                self._return_to(each.prompt)
            for key in each.way:
                if not self._explorer.prompt:
                    return
                self._explorer.press(key)

    def _go_to(self, prompt: Prompt, needs_new_run: bool) -> bool:
        """Bring a run to the prompt, the current run if possible. Return whether that worked."""
        explorer = self._explorer
        if not needs_new_run or not self._steps():  # the walk itself begins with a new run
            self._return_to(prompt)
            if explorer.prompt is prompt:
                return True
        if explorer.runs - self._earlier_runs >= self._effort.runs or not explorer.restart():
            return False
        self._return_to(prompt)
        return True

    def _return_to(self, prompt: Prompt) -> None:
        """Press the keys that should lead from the current prompt to this one."""
        explorer, first = self._explorer, self._explorer.prompts[0]
        if explorer.prompt not in (None, prompt, first) and not self._is_before(prompt):
            for key in self._way_out():
                explorer.press(key)
        if explorer.prompt is not prompt and self._is_before(prompt):
            assert explorer.prompt
            for key in prompt.way[len(explorer.prompt.way):]:
                if explorer.prompt:
                    explorer.press(key)

    def _is_before(self, prompt: Prompt) -> bool:
        """Return whether the current prompt lies on the way to this one."""
        here = self._explorer.prompt
        return here is not None and prompt.way[:len(here.way)] == here.way

    def _way_out(self) -> Way:
        """Return the one key that should leave the current prompt, or () if none is known."""
        here, first = self._explorer.prompt, self._explorer.prompts[0]
        assert here
        if back := here.keys_back_to(first):
            return (back[0],)
        for step in self._explorer.steps:
            if step.prompt is here and step.next_prompt is first and not step.crash:
                return (Guess(step.keys, SCREEN, 0),)
        if here.reads_lines:
            return tuple(here.offers[:1]) or _nonsense(ENTER)
        return ()
