"""Running one case until it has written its maze, and recording what the program did."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ...evidence import keys as notation
from ...evidence.case import Case
from ...evidence.run import Run
from ...evidence.variations import reseeded
from ...running import timeouts
from ...running.scratch import require_room
from ...running.server import Server
from ..menu.guesses import offered
from ..menu.offers import suggests
from .driver import PATIENT, Driver, Launcher, RunOptions, clean_copy, started_in

_HARMLESS_QUEUING = 1 / 5  # of a run's time, that it may spend waiting for a core
_LAST_PART = 1 / 3  # of a run's time; a file that changed in it was still being written


def run_case(launcher: Launcher, case: Case, keys: str, options: RunOptions) -> Run:
    """Return what the program does with a case, if it gets these keys while it has no file."""
    with ready_copy(launcher, case, keys, options) as server:
        with started_in(server, launcher, case, options) as driver:
            _until_its_file(driver, keys, options)
            seconds_since_writing = time.monotonic() - driver.output.changed
    return record_of(driver, options, seconds_since_writing)


@contextmanager
def ready_copy(launcher: Launcher, case: Case, keys: str, options: RunOptions) -> Iterator[Server]:
    """Yield a server whose copy of the project is ready for the case.

    If the case starts the program twice, the first start has been made and has ended.
    """
    # The earlier of two starts makes another maze, so that an old file cannot pass for a new one.
    earlier = case.but(seed=case.seed and reseeded(case).seed, luck=case.luck + 1)
    with clean_copy(launcher, earlier if case.starts_twice else case, options) as server:
        if case.starts_twice:
            _start_and_quit(server, launcher, earlier, keys, options)
            name = launcher.template.name
            server.workspace.keep_changes(os.path.join(launcher.home, name),
                                          launcher.layout(case).files[name] or b"")
        yield server


def _start_and_quit(
    server: Server, launcher: Launcher, case: Case, keys: str, options: RunOptions
) -> None:
    """Run the program once in the server's copy, and leave there what it has written."""
    with started_in(server, launcher, case, options) as driver:
        _until_its_file(driver, keys, options)
        _quit_as_a_person_would(driver, launcher)


def _until_its_file(driver: Driver, keys: str, options: RunOptions) -> None:
    """Let the program run, and press the keys for as long as it has written no file."""
    driver.settle()
    driver.press(keys, until=driver.has_file)
    was_impatient = driver.screen_keeps_changing and driver.patience < PATIENT
    if was_impatient and not options.is_fork and not driver.has_file():
        driver.patience = PATIENT  # we did not wait for its title, but do for what its keys start
        driver.settle()
    if not driver.has_file() and driver.state != "overfull":
        require_room(driver.session.server.workspace.temp)
    elif options.stops_at == "close" and driver.state == "timeout":
        driver.state = "cut"  # its file has another name, so we did not see it close


def _quit_as_a_person_would(driver: Driver, launcher: Launcher) -> None:
    """End the program with its own key for quitting, by closing its window, or by Ctrl-C."""
    driver.limit = driver.session.seconds + timeouts.ANSWER_TO_SIGNAL * launcher.timeout
    if driver.is_waiting:
        own_keys = [each.keys for each in offered(driver.text(), driver.reads_lines)
                    if suggests(each.label, "quit")]
        driver.press(launcher.named_keys.get("quit") or "".join(own_keys[:1]))
    if driver.is_window:
        driver.press(notation.CLOSE)
    if driver.state != "exited":
        driver.session.interrupt()
        driver.state = driver.session.advance(driver.limit)


def _is_faithful(driver: Driver, options: RunOptions) -> bool:
    """Return whether a person would have seen the same as this finished run shows."""
    if options.is_fork or driver.state == "cut":
        return False
    if driver.state != "timeout" or options.is_alone:
        return True
    # With next to no queuing for a core, a busy machine was not the cause of the timeout.
    queued = driver.session.stopwatch.queued
    return queued is not None and queued < driver.session.seconds * _HARMLESS_QUEUING


def record_of(driver: Driver, options: RunOptions, seconds_since_writing: float) -> Run:
    """Return a finished run as plain data."""
    session, output = driver.session, driver.output
    words = session.transcript.words(session.server.work)
    events = set(session.events)
    if driver.screen_keeps_changing:
        events.add("screen-keeps-changing")
    has_just_changed = seconds_since_writing < session.seconds * _LAST_PART
    return Run(
        driver.case, config=driver.layout.config, arguments=driver.layout.arguments,
        ending=driver.state, exit_code=session.exit_code, content=output.content, maze=output.maze,
        stray_name=output.stray_name, is_oversized=output.is_oversized,
        was_rewritten=output.first_whole not in (None, output.content),
        was_writing=output.content is not None and has_just_changed,
        words=words._replace(lines=(*session.texts, *words.lines),
                             seen=(*session.texts, *words.seen)),
        events=frozenset(events), missing=tuple(dict.fromkeys(session.missing)),
        keys=driver.pressed, limit=options.limit, places=tuple(session.places),
        is_faithful=_is_faithful(driver, options))
