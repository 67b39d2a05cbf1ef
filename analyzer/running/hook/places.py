"""Watching one run for the line of the student's code that makes a fault."""

from __future__ import annotations

import _random
import os
import sys

from . import channel, entropy
from .frames import is_theirs, stack_of
from .walls import WallWatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .frames import Spot

_MOST_LINES, _HANG_FROM = 1_500_000, 1_000_000
_GENERATOR = 0x20  # the flag of its code; a generator "returns" at each yield
_MOST_IN_A_HELPER = 30_000  # lines, after which calls of it, as to draw a frame, are not followed


class _Lines:
    """Each line that runs: the most times in one call, and its stack the first time."""

    def __init__(self) -> None:
        self._lines: dict[tuple[str, int], list[Any]] = {}
        self._counts: dict[int, dict[int, int]] = {}  # by the id of a frame, and then by line

    def step(self, frame: Any, event: str, _: Any) -> None:
        if event == "return" and not frame.f_code.co_flags & _GENERATOR:
            self._counts.pop(id(frame), None)
        elif event == "line":
            key = frame.f_code.co_filename, frame.f_lineno
            if key not in self._lines:
                self._lines[key] = [0, stack_of(frame)[:8]]
            counts = self._counts.setdefault(id(frame), {})
            counts[frame.f_lineno] = counts.get(frame.f_lineno, 0) + 1
            self._lines[key][0] = max(self._lines[key][0], counts[frame.f_lineno])

    def result(self) -> Any:
        return list(self._lines.values())[:5000]


class _Hang:
    """The outermost function that still runs lines, long after any maze should be done."""

    def __init__(self) -> None:
        self._count = self._depth = 0
        self._best: tuple[int, int] | None = None
        self._spot: Spot | None = None

    def step(self, frame: Any, event: str, _: Any) -> None:
        self._count += 1
        self._depth += (event == "call") - (event == "return")
        if event == "line" and self._count > _HANG_FROM and (
            self._best is None or (self._depth, frame.f_lineno) < self._best
        ):
            self._best, self._spot = (self._depth, frame.f_lineno), stack_of(frame)[0]

    def result(self) -> Any:
        return self._spot if self._count >= _MOST_LINES else None


class _Raise:
    """Where the last error was raised that is no way to end a loop or the program."""

    def __init__(self) -> None:
        self._error: Any = None
        self._spot: Any = None

    def step(self, frame: Any, event: str, raised: Any) -> None:
        if event == "exception" and raised[1] is not self._error and isinstance(
            raised[1], Exception
        ) and not isinstance(raised[1], (StopIteration, ImportError, EOFError)):
            is_reraised = self._error is not None and raised[1].__context__ is self._error
            self._error = raised[1]
            if not is_reraised:
                self._spot = [*stack_of(frame)[0], raised[0].__name__]

    def result(self) -> Any:
        return self._spot


class _Chance:
    """Who draws from a generator that was not seeded, and who seeds one."""

    def __init__(self) -> None:
        self._draws: dict[Spot, int] = {}
        self._seeds: list[Any] = []
        self._seeded: dict[int, Any] = {}
        entropy.on_seed.append(self._on_seed)
        sys.setprofile(self._on_call)

    def _on_seed(self, generator: Any, value: Any) -> None:
        self._seeded.pop(id(generator), None)
        if value is not None and (stack := stack_of(sys._getframe())):
            self._seeded[id(generator)] = generator
            self._seeds.append([*stack[0], str(value)[:30]])

    def _on_call(self, frame: Any, event: str, called: Any) -> None:
        if event == "c_call" and called.__name__ in ("random", "getrandbits"):
            owner = getattr(called, "__self__", None)
            if isinstance(owner, _random.Random) and type(owner) is not _random.Random and (
                id(owner) not in self._seeded and (stack := stack_of(frame))
            ):
                self._draws[stack[0]] = self._draws.get(stack[0], 0) + 1

    def step(self, frame: Any, event: str, _: Any) -> None:
        frame.f_trace_lines = False

    def result(self) -> Any:
        return [max(self._draws, key=self._draws.__getitem__, default=None), self._seeds[-1:]]


def watch(request: str, output: str) -> None:
    """Report what was found when the program comes to write its maze, or ends."""
    import atexit
    import json
    import signal

    kind, *arguments = json.loads(request)
    makers: dict[str, Any] = {"walls": WallWatcher, "lines": _Lines, "hang": _Hang,
                              "raise": _Raise, "chance": _Chance}
    watcher, lines = makers[kind](*arguments) if kind in makers else None, 0
    spent: dict[Any, int] = {}  # lines, by function

    def report(found: Any) -> None:
        channel.send("place", "", json.dumps(found).encode())

    def finish() -> None:
        nonlocal watcher
        done, watcher = watcher, None
        sys.settrace(None)
        sys.setprofile(None)
        try:
            if done:
                report(done.result())
        except Exception:
            pass  # no place is better than a wrong one
        if kind in ("hang", "lines", "chance"):  # of the others, the file must be seen too
            os._exit(0)

    def trace(frame: Any, event: str, argument: Any) -> Any:
        nonlocal lines
        if watcher is None or event == "call" and (
            spent.get(frame.f_code, 0) > _MOST_IN_A_HELPER or not is_theirs(frame)
        ):
            return None
        lines += 1
        if kind != "hang":
            spent[frame.f_code] = spent.get(frame.f_code, 0) + 1
        try:
            watcher.step(frame, event, argument)
        except Exception:
            sys.settrace(None)  # their objects may raise when they are read
        if lines >= _MOST_LINES:
            finish()
        return trace

    def on_event(event: str, details: Any) -> None:
        if event == "open" and isinstance(details[0], (str, os.PathLike)) and (
            details[2] & (os.O_WRONLY | os.O_RDWR)
        ) and (stack := stack_of(sys._getframe())):
            if kind == "write":
                adds = details[2] & os.O_APPEND and os.path.isfile(details[0])
                report([*stack[0], os.path.basename(details[0]),
                        os.path.getsize(details[0]) if adds else 0])
            elif os.path.abspath(details[0]) == output and (
                kind == "chance" or kind in ("walls", "lines") and lines > 500
            ):
                finish()

    def on_tick(_: int, frame: Any) -> None:
        """A hang may run no line at all."""
        if last_tick[:1] == [lines]:
            report(next(iter(stack_of(frame)), None))
            os._exit(0)
        last_tick[:] = [lines]

    last_tick: list[int] = []
    if kind == "hang":
        signal.signal(signal.SIGALRM, on_tick)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)
    sys.addaudithook(on_event)
    atexit.register(finish)
    if watcher:
        sys.settrace(trace)
