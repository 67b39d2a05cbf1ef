"""Making sure that a traceback is the program's own, by causing it again in new processes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from ...evidence.case import Case
from ...evidence.keys import CTRL_C
from ...evidence.screen import KeyCrash, Suspect
from ...running import timeouts
from ...running.transcript import tail
from ..program.driver import Driver, RunOptions, started
from ..program.program import Program
from .explorer import type_keys

_MOST_SUSPECTS = 6  # places in the code
_PATIENCE = 3  # turns for a screen that keeps changing; no picture is read here


@contextmanager
def waiting_run(program: Program, case: Case, keys: str, is_fork: bool) -> Iterator[Driver]:
    """Yield a run that has got these keys. Its screen is not kept."""
    options = RunOptions(program.launcher.timeout, is_fork=is_fork, patience=_PATIENCE)
    with started(program.launcher, case, options) as driver:
        driver.settle()
        driver.press(keys)
        yield driver


def confirm(program: Program, suspects: Sequence[Suspect]) -> tuple[list[KeyCrash], list[str]]:
    """Repeat the keys of each suspected traceback, once for each place in the code.

    Return the tracebacks that come again, and the keys of the suspects that do not.
    """
    by_place: dict[object, Suspect] = {}
    for suspect in sorted(suspects, key=lambda each: each.is_signal):
        by_place.setdefault("signal" if suspect.is_signal else suspect.crash.frames[-1:], suspect)
    crashes, unconfirmed = [], []
    for suspect in list(by_place.values())[:_MOST_SUSPECTS]:
        tries = (_confirmed(program, suspect.case, keys) for keys in dict.fromkeys(suspect.keys))
        if crash := next(filter(None, tries), None):
            crashes.append(crash)
        else:
            unconfirmed.append(suspect.keys[-1])
    return crashes, unconfirmed


def _confirmed(program: Program, case: Case, keys: str) -> KeyCrash | None:
    """Return the traceback that the keys cause in a new process, or None.

    It must come in two runs, unless it comes from Ctrl-C or Ctrl-D, which fails no project.
    """
    case = case.but(purpose="confirming a traceback after keys")
    first = _crash_after(program, case, keys)
    if first is None or first.is_signal:
        return first
    # If the program could notice that its sleeps were skipped, the second run gets real ones.
    return _crash_after(program, case.but(in_real_time="timing" in first.events), first.keys)


def _crash_after(program: Program, case: Case, keys: str) -> KeyCrash | None:
    """Type the keys into a new process, and return the traceback that it prints, or None."""
    with waiting_run(program, case, "", is_fork=False) as driver:
        type_keys(driver, keys, program.launcher.timeout)
        return _key_crash(driver, case, driver.pressed)


def _key_crash(driver: Driver, case: Case, keys: str) -> KeyCrash | None:
    """Return the run's traceback as evidence, with the keys that led to it; or None."""
    crash = driver.crash()
    if crash is None:
        return None
    return KeyCrash(case, keys, crash, events=frozenset(driver.session.events),
                    log=tail(driver.printed()))


def crash_in_animation(program: Program, case: Case) -> KeyCrash | None:
    """Press Ctrl-C during the animation before the menu. Return its traceback, or None."""
    if not any("slept" in run.events and "mlx" not in run.events for run in program.habits.first):
        return None
    pauses = count(1)

    def is_second_pause(is_idle: bool) -> bool:
        return is_idle and next(pauses) > 1

    with started(program.launcher, case, RunOptions(program.launcher.timeout)) as driver:
        if driver.session.advance(driver.limit, is_second_pause) != "cut":
            return None
        driver.session.interrupt()
        driver.session.advance(driver.session.seconds + timeouts.ANSWER_TO_SIGNAL * driver.limit)
        crash = _key_crash(driver, case, CTRL_C)
    return crash._replace(is_in_animation=True) if crash else None
