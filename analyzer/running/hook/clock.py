"""Sleeps that take no time, and clocks that show the time as if they had been real.

Two events tell the runner about this. "slept" says that a sleep was skipped. "timing" says that
the program could notice: it read a clock, or a thread, a timer or a child was running meanwhile.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import os
import sys
import time

from . import channel, work
from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

real_sleep, _real_now = time.sleep, time.monotonic
_MAIN_THREAD = _thread.get_ident()
_PERSON_SECONDS = 1.0  # that a person takes to read the screen, or to press the next key
_SHORT_SLEEP = 0.001  # lets other threads run
_CLOCKS = ("time", "monotonic", "perf_counter")
_REPORT_EVERY = {"sleep": 2.0, "keys": 0.25, "window": 0.25}  # seconds on the program's clock


class _State:
    skipped = 0.0  # seconds that the program meant to wait
    ahead = 0.0  # seconds that a person would have taken between starts and keys
    reported = 0.0  # when the runner was last told that the program idles
    doing = "sleep"  # or "keys", if it has looked for one since then
    has_key_thread = False
    file_version: object = None
    process = 0


state = _State()


def is_main_thread() -> bool:
    return _thread.get_ident() == _MAIN_THREAD


def skips_sleeps() -> bool:
    """Return whether sleeps take no real time in this run."""
    return not request.real_sleeps


def now() -> float:
    """Return the seconds that have passed for the program, with the skipped ones."""
    return _real_now() + state.skipped


def begin_run() -> None:
    """Set the clock for a run that starts now."""
    state.reported, state.ahead, state.process = now(), request.clock_ahead, os.getpid()
    channel.on_key = add_a_persons_pause


def add_a_persons_pause() -> None:
    """Move the clocks on by the time that a person takes before a key or a start."""
    state.ahead += _PERSON_SECONDS


def pass_time(seconds: float) -> None:
    """Let the main thread wait that long: really, or only on its clocks."""
    if not skips_sleeps():
        work.count_sleep(seconds)
        real_sleep(seconds)
        return
    state.skipped += seconds
    if _is_anything_else_running():
        report_timing()


def report_timing() -> None:
    """Tell the runner that the program could notice the time that we skipped."""
    channel.send_once("slept")
    channel.send_once("timing")


def _is_anything_else_running() -> bool:
    """Return whether the program has a thread, a timer or a second process."""
    if _thread._count() or any(_signal.getitimer(_signal.ITIMER_REAL)):
        return True
    if os.getpid() != state.process or not hasattr(os, "waitid"):
        return True
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def is_report_due(doing: str) -> bool:
    """Return whether to report again that the program idles, and if so, note the time.

    A report is due if the last one is some time ago, or if the maze file has changed since.
    `doing` is "sleep", "keys" or "window".
    """
    try:
        status = os.stat(request.output)
        version: object = status.st_size, status.st_mtime_ns
    except OSError:
        version = None
    if version == state.file_version and now() - state.reported < _REPORT_EVERY[doing]:
        return False
    state.file_version, state.reported = version, now()
    return True


def idle(doing: str) -> None:
    """Report that the program sleeps or looks for a key. The runner decides if it is waiting."""
    if doing == "keys" or state.has_key_thread:
        state.doing = "keys"
    if is_report_due(state.doing):
        flush()
        # A program that only sleeps is not at rest while its file changes.
        change = abs(hash(state.file_version)) if state.doing == "sleep" else 0
        channel.ask("idle", f"{state.doing} {now()} {change}")
        state.doing = "sleep"


def flush() -> None:
    """Send out all that was printed, since a last message may lack its newline."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, ValueError, AttributeError, RuntimeError):
            pass


def sleep(seconds: Any, /) -> None:
    """Take the place of time.sleep: skip the wait if this run may, and tell the runner."""
    if seconds < 0:
        real_sleep(seconds)  # which raises the usual error
    if not is_main_thread():
        _sleep_in_a_thread(seconds)
        return
    if skips_sleeps():
        channel.send_once("slept")
        if _thread._count():
            real_sleep(min(seconds, _SHORT_SLEEP))  # it may be waiting for one of its threads
    if seconds >= _PERSON_SECONDS:
        flush()
        channel.ask("pause")
    pass_time(seconds)
    idle("sleep")


def _sleep_in_a_thread(seconds: float) -> None:
    """Shorten the sleep, unless it is a long one in the background, such as a watchdog's."""
    if not skips_sleeps():
        real_sleep(seconds)
        return
    report_timing()
    threading = sys.modules.get("threading")
    if seconds >= _PERSON_SECONDS and threading and threading.current_thread().daemon:
        end = now() + seconds
        while now() < end:
            real_sleep(10 * _SHORT_SLEEP)
    else:
        real_sleep(min(seconds, _SHORT_SLEEP))


class _Clock:
    """One of the clocks of `time`, moved on by the seconds that were skipped.

    It is no function, since a function would turn into a method in the body of a program's class.
    """

    def __init__(self, read: Callable[[], Any], in_nanoseconds: bool) -> None:
        self._read, self._in_nanoseconds = read, in_nanoseconds

    def __call__(self) -> Any:
        """Return the real time plus the skipped seconds, and report that it was read."""
        if state.skipped:
            report_timing()
        shift = state.skipped + state.ahead
        return self._read() + (int(shift * 10**9) if self._in_nanoseconds else shift)


def try_to_clear_screen(command: Any) -> bool:
    """Clear the screen if the command is `clear`, and return whether that was done.

    This spares starting a process for each frame of an animation.
    """
    if request.as_is or command not in ("clear", ["clear"], ("clear",)):
        return False
    print("\x1b[H\x1b[2J", end="", flush=True)
    return True


def install() -> None:
    """Put our sleep, our clocks and our `clear` in place."""
    system = os.system

    def quick_system(command: Any) -> int:
        return 0 if try_to_clear_screen(command) else system(command)

    time.sleep, os.system = sleep, quick_system
    for name in _CLOCKS:
        setattr(time, name, _Clock(getattr(time, name), False))
        setattr(time, f"{name}_ns", _Clock(getattr(time, f"{name}_ns"), True))


def keep_real_time(module: Any) -> None:
    """Give the real clock to a library that blocks until a deadline."""
    for name in ("_time", "time"):
        if callable(getattr(module, name, None)):
            setattr(module, name, _real_now)
    if getattr(module, "time", None) is time:
        module.time = type(time)("time")
        vars(module.time).update(vars(time), sleep=real_sleep, monotonic=_real_now)
