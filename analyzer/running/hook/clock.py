"""Sleeps that take no time, on a clock that shows them as if they had."""

from __future__ import annotations

import _thread
import os
import sys
import time

from . import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

real_sleep, _real_now = time.sleep, time.monotonic
_MAIN_THREAD = _thread.get_ident()
_TIME_TO_READ = 1.0  # seconds, for what is on the screen
_CLOCKS = ("time", "monotonic", "perf_counter")
_REPORT_EVERY = {"sleep": 2.0, "keys": 0.25, "window": 0.25}  # seconds on this clock


class _State:
    skips = has_listener = False
    skipped = reported = 0.0
    sleeps, doing, watched = 0, "sleep", ""
    version: object = None


state = _State()


def is_main_thread() -> bool:
    return _thread.get_ident() == _MAIN_THREAD


def now() -> float:
    return _real_now() + state.skipped


def begin(watched: str) -> None:
    state.watched, state.reported, state.sleeps = watched, now(), 0


def pass_time(seconds: float) -> None:
    if state.skips:
        state.skipped += seconds
    else:
        real_sleep(seconds)


def is_report_due(doing: str) -> bool:
    """So it is after a while, and whenever the output file has changed."""
    try:
        status = os.stat(state.watched)
        version: object = status.st_size, status.st_mtime_ns
    except OSError:
        version = None
    if version == state.version and now() - state.reported < _REPORT_EVERY[doing]:
        return False
    state.version, state.reported = version, now()
    return True


def idle(doing: str) -> None:
    """The program sleeps, or looks for a key. The runner decides whether it is waiting."""
    if doing == "keys" or state.has_listener:
        state.doing = "keys"
    if is_report_due(state.doing):
        flush()
        # A program that only sleeps is not at rest while its file changes.
        change = abs(hash(state.version)) if state.doing == "sleep" else 0
        channel.ask("idle", f"{state.doing} {now()} {change}")
        state.doing = "sleep"


def flush() -> None:
    """A last message may lack its newline."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, ValueError, AttributeError, RuntimeError):
            pass


def sleep(seconds: Any, /) -> None:
    # A background loop without any pause would starve the main thread.
    if not is_main_thread() or seconds < 0:
        real_sleep(min(seconds, 0.001))
        return
    state.sleeps += 1
    if state.sleeps == 1:
        channel.send("slept")
    if seconds >= _TIME_TO_READ:
        flush()
        channel.ask("pause")
    if _thread._count():
        real_sleep(min(seconds, 0.001))  # it may be waiting for one of its threads
    state.skipped += seconds
    idle("sleep")


def _shifted(read: Callable[[], Any], unit: int) -> Callable[[], Any]:
    """As an object, since a function would turn into a method in a class's body."""
    class Clock:
        def __call__(self) -> Any:
            return read() + (int(state.skipped * unit) if unit > 1 else state.skipped)
    return Clock()


def clears(command: Any) -> bool:
    """Clear the screen, if that is the command. Animations start a process for it every frame."""
    if not state.skips or command not in ("clear", ["clear"], ("clear",)):
        return False
    print("\x1b[H\x1b[2J", end="", flush=True)
    return True


def skip_delays() -> None:
    system = os.system

    def quick_system(command: Any) -> int:
        return 0 if clears(command) else system(command)

    state.skips = True
    time.sleep, os.system = sleep, quick_system
    for name in _CLOCKS:
        setattr(time, name, _shifted(getattr(time, name), 1))
        setattr(time, f"{name}_ns", _shifted(getattr(time, f"{name}_ns"), 10**9))


def keep_real_time(module: Any) -> None:
    """For libraries that block until a deadline, which a skipped sleep must not bring on."""
    for name in ("_time", "time"):
        if callable(getattr(module, name, None)):
            setattr(module, name, _real_now)
    if getattr(module, "time", None) is time:
        module.time = type(time)("time")
        vars(module.time).update(vars(time), sleep=real_sleep, monotonic=_real_now)
