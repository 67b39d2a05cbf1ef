"""Tracing one run to find the line of the student's code that causes a fault.

Each kind of search has a class. Its `step` gets every event of sys.settrace, and its `result`
returns what it has found.
"""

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

_MOST_LINES = 1_500_000  # that are traced
_HANG_FROM = 1_000_000  # lines, after which a small maze should long be done
_LINES_BEFORE_A_MAZE = 500  # a file that is opened sooner is only tried, and gets no maze yet
_KEPT_FRAMES, _KEPT_LINES, _KEPT_SEED_CHARACTERS = 8, 5000, 30
_GENERATOR = 0x20  # the flag of its code; a generator "returns" at each yield
_MOST_IN_A_HELPER = 30_000  # lines, after which calls of it, as to draw a frame, are not followed


class _LineCounts:
    """Finds for each line the most times that it runs in one call, and its first stack."""

    def __init__(self) -> None:
        self._lines: dict[tuple[str, int], list[Any]] = {}
        self._counts: dict[int, dict[int, int]] = {}  # by the id of a frame, and then by line

    def step(self, frame: Any, event: str, _: Any) -> None:
        """Count a line that runs, or forget the counts of a call that returns."""
        if event == "return" and not frame.f_code.co_flags & _GENERATOR:
            self._counts.pop(id(frame), None)
        elif event == "line":
            key = frame.f_code.co_filename, frame.f_lineno
            if key not in self._lines:
                self._lines[key] = [0, stack_of(frame)[:_KEPT_FRAMES]]
            counts = self._counts.setdefault(id(frame), {})
            counts[frame.f_lineno] = counts.get(frame.f_lineno, 0) + 1
            self._lines[key][0] = max(self._lines[key][0], counts[frame.f_lineno])

    def result(self) -> Any:
        return list(self._lines.values())[:_KEPT_LINES]


class _HangSearch:
    """Finds the outermost function that still runs, long after any maze should be done."""

    def __init__(self) -> None:
        self._count = self._depth = 0
        self._best: tuple[int, int] | None = None
        self._spot: Spot | None = None

    def step(self, frame: Any, event: str, _: Any) -> None:
        """Follow the depth of calls, and keep the outermost line that runs late."""
        self._count += 1
        if event == "call":
            self._depth += 1
        elif event == "return":
            self._depth -= 1
        if event == "line" and self._count > _HANG_FROM and (
            self._best is None or (self._depth, frame.f_lineno) < self._best
        ):
            self._best, self._spot = (self._depth, frame.f_lineno), stack_of(frame)[0]

    def result(self) -> Any:
        return self._spot if self._count >= _MOST_LINES else None


class _RaiseSearch:
    """Finds where the last error was raised, apart from those that only end a loop or input."""

    def __init__(self) -> None:
        self._error: Any = None
        self._spot: Any = None

    def step(self, frame: Any, event: str, raised: Any) -> None:
        """Keep the place and the class of a new error, unless it only passes on the last one."""
        if event != "exception":
            return
        kind, error, _ = raised
        if error is self._error or not isinstance(error, Exception):
            return
        if isinstance(error, (StopIteration, ImportError, EOFError)):
            return
        is_reraised = self._error is not None and error.__context__ is self._error
        self._error = error
        if not is_reraised:
            self._spot = [*stack_of(frame)[0], kind.__name__]

    def result(self) -> Any:
        return self._spot


class _RandomSearch:
    """Finds the lines that draw from an unseeded random generator, and that seed one."""

    def __init__(self) -> None:
        self._draws: dict[Spot, int] = {}
        self._seeds: list[Any] = []
        self._seeded: dict[int, Any] = {}
        entropy.on_seed.append(self._on_seed)
        sys.setprofile(self._on_call)

    def _on_seed(self, generator: Any, value: Any) -> None:
        """Note whether the student's code has seeded this generator, and where."""
        self._seeded.pop(id(generator), None)
        if value is not None and (stack := stack_of(sys._getframe())):
            self._seeded[id(generator)] = generator
            self._seeds.append([*stack[0], str(value)[:_KEPT_SEED_CHARACTERS]])

    def _on_call(self, frame: Any, event: str, called: Any) -> None:
        """Count a draw from an unseeded generator for the student's line that makes it."""
        if event == "c_call" and called.__name__ in ("random", "getrandbits"):
            owner = getattr(called, "__self__", None)
            if isinstance(owner, _random.Random) and type(owner) is not _random.Random and (
                id(owner) not in self._seeded and (stack := stack_of(frame))
            ):
                self._draws[stack[0]] = self._draws.get(stack[0], 0) + 1

    def step(self, frame: Any, event: str, _: Any) -> None:
        frame.f_trace_lines = False

    def result(self) -> Any:
        """Return the place with the most unseeded draws, and a list with the last seeding."""
        return [max(self._draws, key=self._draws.__getitem__, default=None), self._seeds[-1:]]


def start_search(request: str, output: str) -> None:
    """Trace the program, and report a place when it opens its maze file `output`, or ends.

    `request` is a JSON list of the kind of search and its arguments. The kind "write" traces
    nothing, and reports each place that opens a file for writing.
    """
    import atexit
    import json
    import signal

    kind, *arguments = json.loads(request)
    kinds: dict[str, Any] = {"walls": WallWatcher, "lines": _LineCounts, "hang": _HangSearch,
                             "raise": _RaiseSearch, "chance": _RandomSearch}
    search, lines = kinds[kind](*arguments) if kind in kinds else None, 0
    lines_by_function: dict[Any, int] = {}

    def report(found: Any) -> None:
        channel.send("place", "", json.dumps(found).encode())

    def finish() -> None:
        """Stop tracing and report the result. End the run if its file is not needed."""
        nonlocal search
        done, search = search, None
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
        """Pass an event in the student's code to the search. This is for sys.settrace."""
        nonlocal lines
        if search is None:
            return None
        if event == "call" and (
            lines_by_function.get(frame.f_code, 0) > _MOST_IN_A_HELPER or not is_theirs(frame)
        ):
            return None
        lines += 1
        if kind != "hang":
            lines_by_function[frame.f_code] = lines_by_function.get(frame.f_code, 0) + 1
        try:
            search.step(frame, event, argument)
        except Exception:
            sys.settrace(None)  # their objects may raise when they are read
        if lines >= _MOST_LINES:
            finish()
        return trace

    def on_event(event: str, details: Any) -> None:
        """Report a place, or finish, when the student's code opens a file for writing."""
        if event == "open" and isinstance(details[0], (str, os.PathLike)) and (
            details[2] & (os.O_WRONLY | os.O_RDWR)
        ) and (stack := stack_of(sys._getframe())):
            if kind == "write":
                adds = details[2] & os.O_APPEND and os.path.isfile(details[0])
                report([*stack[0], os.path.basename(details[0]),
                        os.path.getsize(details[0]) if adds else 0])
            elif os.path.abspath(details[0]) == output and (
                kind == "chance" or (kind in ("walls", "lines") and lines > _LINES_BEFORE_A_MAZE)
            ):
                finish()

    def on_tick(_: int, frame: Any) -> None:
        """Report the current place and exit, if no line has run since the last second."""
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
    if search:
        sys.settrace(trace)
