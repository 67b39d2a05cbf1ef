"""Walking a menu breadth-first, with what an evaluator types at each of its prompts."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from typing import NamedTuple

from ...evidence.keys import CTRL_C, CTRL_D, ENTER
from ...evidence.run import Crash
from ...evidence.screen import Mishap, Sighting, Walk
from ...running import timeouts
from ...running.transcript import tail
from ..program.candidates import buttons, offered, words_in
from ..program.checkpoint import Checkpoint
from ..program.driver import Driver, RunOptions, log, started
from ..program.offers import suggests
from ..program.program import Program

_JUNK_LINES, _JUNK_KEYS = (f"zz{ENTER}", f"99{ENTER}", ENTER), ("z", "9", ENTER)
_SIGNALS = CTRL_D, CTRL_C
_BAD_NUMBERS = (f"0{ENTER}", f"-1{ENTER}")
_STARTS, _INPUTS = (60, 40, 16, 8), (240, 160, 48, 20)  # by the weight of its screen
_DEEPEST, _MOST_CHOICES, _MOST_BUTTONS, _PRESSES = 3, 4, 8, 3
_UNSETTLED = 10  # inputs that one counts for, if the program does not come to rest after it
Prompt = tuple[bool, tuple[str, ...]]  # whether it reads lines, and what it asks


class _Step(NamedTuple):
    state: Prompt  # in which the keys are pressed
    way: tuple[str, ...]  # from the menu to that state
    keys: str
    leads_on: bool = False  # a new prompt after it is walked too
    is_first: bool = False  # nothing else is typed before it


@contextmanager
def _at_menu(program: Program, sighting: Sighting, is_fork: bool) -> Iterator[Driver]:
    options = RunOptions(program.launcher.timeout, is_fork=is_fork, patience=3)
    with started(program.launcher, sighting.case, options) as driver:
        driver.settle()
        driver.press(sighting.opening)
        driver.patience = 1  # what an animation goes on to do is seen after the next key
        if (crash := driver.crash()) and crash.is_in_thread:
            driver.survived = crash
        yield driver


def _state_of(driver: Driver) -> Prompt:
    """Only a prompt for a line tells states apart: other screens redraw just what changes."""
    return driver.reads_lines, tuple(words_in(driver.printed())[-2:] if driver.reads_lines else ())


def _type(driver: Driver, keys: str) -> None:
    if keys.endswith(_SIGNALS):  # which may end only the thread that reads the keys
        driver.ends_at_a_crash = True
        driver.limit = min(driver.limit,
                           driver.session.seconds + timeouts.ANSWER_TO_SIGNAL * driver.limit)
    driver.press(keys, until=lambda: driver.crash() is not None)


class _Walk:
    def __init__(self, program: Program, sighting: Sighting) -> None:
        self.program, self.sighting = program, sighting
        self.states: list[Prompt] = []  # the menu first
        self.pending: list[_Step] = []
        self.mishaps: dict[object, Mishap] = {}
        self.announced: list[str] = []  # at the menu, but for those that quit
        self.tried = self.spent = 0
        self.has_hung = False  # one key that uses up a run's time stands for the rest

    def enter(self, driver: Driver, way: tuple[str, ...]) -> None:
        """Queue what is to be typed in a state that is new."""
        state, offers = _state_of(driver), offered(driver)
        self.states.append(state)
        junk = _JUNK_LINES if driver.reads_lines else _JUNK_KEYS
        steps = [_Step(state, way, keys) for keys in junk]
        quits = [each.keys for each in offers if suggests(each.label, "quit")]
        keys = [each.keys for each in offers if each.keys not in quits]
        if not way:
            told = dict(self.program.habits.told)
            quits += filter(None, [told.pop("quit", "")])
            told.pop("start", "")
            self.announced = list(dict.fromkeys([*told.values(), *keys]))
            keys = [key for key in self.announced for _ in range(_PRESSES)]
        elif driver.reads_lines:  # a bad number may do harm only once it is used
            keys = keys[:_MOST_CHOICES]
            steps += [_Step(state, way, each + "".join(self.announced)) for each in _BAD_NUMBERS]
        steps += [_Step(state, way, key, leads_on=True) for key in keys]
        steps += [_Step(state, way, key) for key in quits if not way]
        first = buttons(driver)[:_MOST_BUTTONS] if driver.is_window else [
            *_SIGNALS, *(junk[0] + signal for signal in _SIGNALS if not way)]
        alone = [_Step(state, way, keys, is_first=True) for keys in first]
        self.pending += [*steps, *alone] if driver.is_window else [*alone[:2], *steps, *alone[2:]]

    def next_step(self, driver: Driver, is_fresh: bool) -> _Step | None:
        """Return the first that can be taken from where the program is."""
        if not driver.is_waiting or self.spent >= _INPUTS[self.program.habits.screen_weight]:
            return None
        here = _state_of(driver)
        return next((step for step in self.pending if is_fresh
                     or not step.is_first and here in (step.state, self.states[0])), None)

    def go(self, driver: Driver) -> list[str]:
        """Take steps for as long as one run can. Return the keys that may have crashed it."""
        begun = len(driver.pressed)
        while step := self.next_step(driver, len(driver.pressed) == begun):
            self.pending.remove(step)
            way = "".join(step.way)
            _type(driver, step.keys if _state_of(driver) == step.state else way + step.keys)
            self.tried += 1
            self.spent += _UNSETTLED if driver.state == "timeout" or driver.is_restless else 1
            log.info("menu: key %s: %s", way + step.keys,
                     "a traceback" if driver.crash() else driver.state)
            if driver.crash():
                return [way + step.keys, way + step.keys * _PRESSES, driver.pressed[begun:]]
            if step.keys.endswith(_SIGNALS):
                break
            self.has_hung = driver.state == "timeout"
            if step.leads_on and driver.is_waiting and len(step.way) < _DEEPEST and (
                _state_of(driver) not in self.states
            ):
                self.enter(driver, (*step.way, step.keys))
        return []

    def confirm(self, suspects: Sequence[str], crash: Crash) -> None:
        is_signal = suspects[0].endswith(_SIGNALS)
        if (place := (crash.frames[-1:], is_signal)) in self.mishaps:
            return
        for keys in dict.fromkeys(suspects):
            if mishap := _confirmed(self.program, self.sighting, keys):
                self.mishaps[place] = mishap
                if is_signal:  # one fix mends them all
                    self.pending = [step for step in self.pending
                                    if not step.keys.endswith(_SIGNALS)]
                return


def walk_menu(program: Program, sighting: Sighting) -> Walk:
    walk, weight = _Walk(program, sighting), program.habits.screen_weight
    with closing(Checkpoint(lambda: _at_menu(program, sighting, True), weight)) as checkpoint:
        for _ in range(_STARTS[weight]):
            with checkpoint.run() as driver:
                if not driver.is_waiting or driver.crash():
                    break
                if not walk.states:
                    walk.enter(driver, ())
                tried, suspects, crash = walk.tried, walk.go(driver), driver.crash()
            if crash and suspects:
                walk.confirm(suspects, crash)
            if not walk.pending or walk.tried == tried or walk.has_hung:
                break
    mishaps = list(walk.mishaps.values())
    if not any(each.is_signal for each in mishaps):
        mishaps += _in_an_animation(program, sighting)
    return Walk(mishaps, walk.tried, len(walk.states), bool(walk.states) and not walk.pending)


def _confirmed(program: Program, sighting: Sighting, keys: str) -> Mishap | None:
    """What may fail a program must come in two faithful runs."""
    for _ in range(1 if keys.endswith(_SIGNALS) else 2):
        with _at_menu(program, sighting, False) as driver:
            begun = len(driver.pressed)
            _type(driver, keys)
            if not (mishap := _mishap(driver, sighting.opening + driver.pressed[begun:])):
                return None
    return mishap


def _mishap(driver: Driver, keys: str) -> Mishap | None:
    crash = driver.crash()
    return crash and Mishap(keys, crash, frozenset(driver.session.events), tail(driver.printed()))


def _in_an_animation(program: Program, sighting: Sighting) -> list[Mishap]:
    """Return what Ctrl-C does while it sleeps on its way to the menu, if it does so for long."""
    if not any("slept" in run.events and "mlx" not in run.events for run in program.habits.first):
        return []
    pauses = count(1)
    with started(program.launcher, sighting.case, RunOptions(program.launcher.timeout)) as driver:
        if driver.session.advance(driver.limit, lambda idles: idles and next(pauses) > 1) != "cut":
            return []
        driver.session.interrupt()
        driver.session.advance(driver.session.seconds + timeouts.ANSWER_TO_SIGNAL * driver.limit)
        mishap = _mishap(driver, CTRL_C)
    return [mishap._replace(is_in_animation=True)] if mishap else []
