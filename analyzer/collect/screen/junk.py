"""Trying a menu with what an evaluator types: its own keys, junk, Ctrl-D and Ctrl-C."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...evidence.keys import CTRL_C, CTRL_D, ENTER
from ...evidence.screen import JunkTest, Mishap, Sighting
from ...running import timeouts
from ...running.transcript import tail
from ..program.candidates import offered, words_in
from ..program.driver import Driver, RunOptions, log, started
from ..program.offers import suggests
from ..program.program import Program

_JUNK_LINES, _JUNK_KEYS = (f"zz{ENTER}", f"99{ENTER}", ENTER), ("z", "9", ENTER)
_SIGNALS = CTRL_D, CTRL_C
_BAD_ANSWERS = ("0", "-1", "abc")
_STARTS = (40, 40, 16, 8)  # by the weight of its screen


@contextmanager
def _at_menu(program: Program, sighting: Sighting, is_fork: bool) -> Iterator[Driver]:
    options = RunOptions(program.launcher.timeout, is_fork=is_fork, patience=3)
    with started(program.launcher, sighting.trial, options) as driver:
        driver.settle()
        driver.press(sighting.opening)
        driver.patience = 1  # what an animation goes on to do is seen after the next key
        yield driver


def _announced(program: Program, driver: Driver) -> list[str]:
    offers = sorted(offered(driver), key=lambda each: suggests(each.label, "quit"))
    told = program.habits.told
    return list(dict.fromkeys([*(told[name] for name in told if name not in ("start", "quit")),
                               *(each.keys for each in offers),
                               *filter(None, [told.get("quit")])]))


def _first_inputs(driver: Driver, announced: list[str]) -> list[str]:
    junk = _JUNK_LINES if driver.reads_lines else _JUNK_KEYS
    keys = list(dict.fromkeys([*junk, *announced]))
    if driver.is_window:
        return keys
    return [*keys, CTRL_D, CTRL_C, junk[0] + CTRL_D, junk[0] + CTRL_C]


def try_junk(program: Program, sighting: Sighting) -> JunkTest:
    """One run serves several inputs, for as long as it comes back to its menu."""
    pending: list[str] | None = None
    mishaps: dict[object, Mishap] = {}
    tried = 0
    for _ in range(_STARTS[program.habits.screen_weight]):
        with _at_menu(program, sighting, True) as driver:
            if not driver.is_waiting or driver.crash():
                break
            if pending is None:
                announced = _announced(program, driver)
                pending = _first_inputs(driver, announced)
            begun, before = len(driver.pressed), len(pending)
            keys = _type_on(driver, pending)
            tried += before - len(pending)
            if keys in announced and driver.is_waiting and driver.reads_lines:  # at a prompt
                pending += [keys + answer + ENTER + "".join(announced) for answer in _BAD_ANSWERS]
            crash, all_keys = driver.crash(), driver.pressed[begun:]
        place = crash and (crash.frames[-1:], keys.endswith(_SIGNALS))
        if crash and place not in mishaps:
            for suspect in dict.fromkeys([keys, all_keys]):
                if mishap := _confirmed(program, sighting, suspect):
                    mishaps[place] = mishap
                    break
        if any(mishap.is_signal for mishap in mishaps.values()):  # one fix mends them all
            pending = [keys for keys in pending if not keys.endswith(_SIGNALS)]
        if not pending:
            break
    return JunkTest(list(mishaps.values()), tried, pending == [])


def _type(driver: Driver, keys: str) -> None:
    if keys.endswith(_SIGNALS):  # which may end only the thread that reads the keys
        driver.ends_at_a_crash = True
        driver.limit = min(driver.limit,
                           driver.session.seconds + timeouts.ANSWER_TO_SIGNAL * driver.limit)
    driver.press(keys, until=lambda: driver.crash() is not None)


def _type_on(driver: Driver, pending: list[str]) -> str:
    """Take inputs until one crashes or leads away from the menu, and return what that pressed."""
    prompt, is_line_menu = words_in(driver.printed())[-2:], driver.reads_lines
    while True:
        begun = len(driver.pressed)
        _type(driver, pending.pop(0))
        keys = driver.pressed[begun:]
        log.info("menu: key %s: %s", keys, "a traceback" if driver.crash() else driver.state)
        is_back = driver.reads_lines == is_line_menu and (
            not is_line_menu or words_in(driver.printed())[-2:] == prompt)
        # A signal is tried on a fresh run, since some handle it only before the first junk.
        if not (pending and driver.is_waiting and is_back) or driver.crash() or (
            pending[0].endswith(_SIGNALS)
        ):
            return keys


def _confirmed(program: Program, sighting: Sighting, keys: str) -> Mishap | None:
    """What may fail a program must come in two faithful runs."""
    for _ in range(1 if keys.endswith(_SIGNALS) else 2):
        with _at_menu(program, sighting, False) as driver:
            _type(driver, keys)
            if not (crash := driver.crash()):
                return None
            mishap = Mishap(keys, crash, frozenset(driver.session.events), tail(driver.printed()))
    return mishap
