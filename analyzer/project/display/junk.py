"""Trying a menu with what an evaluator types: its own keys, junk, Ctrl-D and Ctrl-C."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...running.keys import CTRL_C, CTRL_D, ENTER
from ...running.transcript import Crash, tail
from ..program.campaign import Campaign
from ..program.candidates import offered, words_in
from ..program.driver import Driver, Manner, log, started
from ..program.offers import suggests
from .sighting import Sighting

_JUNK_LINES, _JUNK_KEYS = (f"zz{ENTER}", f"99{ENTER}", ENTER), ("z", "9", ENTER)
_SIGNALS = CTRL_D, CTRL_C
_BAD_ANSWERS = ("0", "-1", "abc")
# Of --timeout: for all of it, for a program that has failed, and to answer a signal.
_SHARE, _FAILED_SHARE, _SIGNAL_SHARE = 0.6, 0.2, 0.1


class Mishap(NamedTuple):
    """A traceback that keys gave in faithful runs."""

    keys: str
    crash: Crash
    events: frozenset[str]
    log: str

    @property
    def is_signal(self) -> bool:
        return self.keys.endswith(_SIGNALS)


class JunkTest(NamedTuple):
    mishaps: list[Mishap]
    tried: int
    is_complete: bool


@contextmanager
def _at_menu(campaign: Campaign, sighting: Sighting, is_fork: bool) -> Iterator[Driver]:
    manner = Manner(campaign.program.timeout, is_fork=is_fork, patience=3)
    with started(campaign.program, sighting.trial, manner) as driver:
        driver.settle()
        driver.press(sighting.opening)
        driver.patience = 1  # what an animation goes on to do is seen after the next key
        yield driver


def _announced(campaign: Campaign, driver: Driver) -> list[str]:
    offers = sorted(offered(driver), key=lambda each: suggests(each.label, "quit"))
    told = campaign.program.told
    return list(dict.fromkeys([*(told[name] for name in told if name not in ("start", "quit")),
                               *(each.keys for each in offers),
                               *filter(None, [told.get("quit")])]))


def _first_inputs(driver: Driver, announced: list[str]) -> list[str]:
    junk = _JUNK_LINES if driver.reads_lines else _JUNK_KEYS
    keys = list(dict.fromkeys([*junk, *announced]))
    if driver.is_window:
        return keys
    return [*keys, CTRL_D, CTRL_C, junk[0] + CTRL_D, junk[0] + CTRL_C]


def try_junk(campaign: Campaign, sighting: Sighting, has_failed: Callable[[], bool]) -> JunkTest:
    """One run serves several inputs, for as long as it comes back to its menu."""
    pending: list[str] | None = None
    mishaps: dict[object, Mishap] = {}
    tried, seconds, left_out, limit = 0, 0.0, 0, _FAILED_SHARE * campaign.program.timeout
    while pending != []:
        with _at_menu(campaign, sighting, True) as driver:
            if not driver.is_waiting or driver.crash():
                break
            if pending is None:
                announced = _announced(campaign, driver)
                pending = _first_inputs(driver, announced)
            begun, before = len(driver.pressed), len(pending)
            keys = _type_on(driver, pending, limit - seconds)
            tried += before - len(pending)
            if keys in announced and driver.is_waiting and driver.reads_lines:  # at a prompt
                pending += [keys + answer + ENTER + "".join(announced) for answer in _BAD_ANSWERS]
            crash, all_keys = driver.crash(), driver.pressed[begun:]
            seconds += driver.session.seconds
        place = crash and (crash.frames[-1:], keys.endswith(_SIGNALS))
        if crash and place not in mishaps:
            for suspect in dict.fromkeys([keys, all_keys]):
                if mishap := _confirmed(campaign, sighting, suspect):
                    mishaps[place] = mishap
                    break
        if any(mishap.is_signal for mishap in mishaps.values()):  # one fix mends them all
            pending = [keys for keys in pending if not keys.endswith(_SIGNALS)]
        if seconds > limit and not has_failed():
            limit = _SHARE * campaign.program.timeout
        if seconds > limit:  # the signals find most, so they stay
            signals = [keys for keys in pending if keys in _SIGNALS]
            left_out, pending = left_out + len(pending) - len(signals), signals
    return JunkTest(list(mishaps.values()), tried, pending == [] and not left_out)


def _type(driver: Driver, keys: str) -> None:
    if keys.endswith(_SIGNALS):  # which may end only the thread that reads the keys
        driver.ends_at_a_crash = True
        driver.limit = min(driver.limit, driver.session.seconds + _SIGNAL_SHARE * driver.limit)
    driver.press(keys, until=lambda: driver.crash() is not None)


def _type_on(driver: Driver, pending: list[str], seconds: float) -> str:
    """Take inputs until one crashes, leads away from the menu or uses up the seconds, and return
    what that pressed."""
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
            pending[0].endswith(_SIGNALS) or driver.session.seconds > seconds
        ):
            return keys


def _confirmed(campaign: Campaign, sighting: Sighting, keys: str) -> Mishap | None:
    """What may fail a program must come in two faithful runs."""
    for _ in range(1 if keys.endswith(_SIGNALS) else 2):
        with _at_menu(campaign, sighting, False) as driver:
            _type(driver, keys)
            if not (crash := driver.crash()):
                return None
            mishap = Mishap(keys, crash, frozenset(driver.session.events), tail(driver.printed()))
    return mishap
