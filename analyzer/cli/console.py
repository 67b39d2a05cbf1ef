"""Standard output and standard error: what they can show, and writing to them."""

import errno
import os
import sys
import time
from _thread import allocate_lock  # importing threading would slow the check of a file
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from ..model.errors import InputError, describe_bug
from ..model.words import printable
from ..reports.style import Style
from .request import Refusal

_PIPED_SIZE = 120, 90
_PROGRESS_AFTER, _PROGRESS_EVERY, _LOGGED_EVERY = 0.5, 0.1, 10.0  # seconds
_NARROWEST = 40  # columns that a progress of several lines needs
_ERASE = "\r\x1b[K"  # the line that the cursor is on
_UP = "\x1b[A"
_STANDARD_OUTPUT, _VIRTUAL_TERMINAL = -11, 4  # on Windows


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def terminal_size(piped: tuple[int, int] = _PIPED_SIZE) -> tuple[int, int]:
    size = piped
    with suppress(OSError, ValueError, AttributeError):
        size = tuple(os.get_terminal_size(sys.stdout.fileno()))  # type: ignore[assignment]
    columns, lines = (
        int(value) if value.isdecimal() else 0
        for value in (os.environ.get(name, "")[:6] for name in ("COLUMNS", "LINES"))
    )
    return columns or size[0] or _PIPED_SIZE[0], lines or size[1] or _PIPED_SIZE[1]


def style(color: str, piped_columns: int = _PIPED_SIZE[0]) -> Style:
    environment = os.environ.get
    if color != "auto":
        colour = color == "always"
    elif environment("NO_COLOR") or environment("FORCE_COLOR"):
        colour = not environment("NO_COLOR")
    else:
        colour = _is_terminal(sys.stdout) and environment("TERM") != "dumb"
    if colour and os.name == "nt" and _is_terminal(sys.stdout):
        colour = _enable_escapes() or color == "always"
    # Python writes UTF-8 in the C locale too, though the terminal may not read it.
    is_c_locale = (environment("LC_ALL") or environment("LANG")) in ("C", "POSIX")
    unicode = "utf" in _encoding().lower() and not is_c_locale
    return Style(colour, unicode, terminal_size((piped_columns, _PIPED_SIZE[1]))[0])


def _enable_escapes() -> bool:
    """Windows' classic console shows escapes as they are until it is told otherwise."""
    import ctypes

    kernel, mode = getattr(ctypes, "windll").kernel32, ctypes.c_ulong()
    console = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
    return bool(kernel.GetConsoleMode(console, ctypes.byref(mode))
                and kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL))


def _encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "ascii"


def write(text: str, encoding: str | None = None) -> None:
    """Write to standard output. A reader that has left is no error."""
    if sys.stdout is None:
        return
    data = memoryview(text.encode(encoding or _encoding(), "backslashreplace"))
    try:
        while data:  # an unbuffered stream may take only a part
            data = data[sys.stdout.buffer.write(data):]
        sys.stdout.buffer.flush()
    except OSError as error:
        # Or Python would fail again, and loudly, when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_closed = error.errno == errno.EINVAL and os.name == "nt"  # as Windows reports it
        if not (is_closed or isinstance(error, BrokenPipeError)):
            raise Refusal(f"Standard output cannot be written: {error.strerror}.") from None


def to_stderr(text: str) -> None:
    if sys.stderr is None:
        return
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def say(message: str) -> None:
    to_stderr(f"mazecheck: {printable(message)}\n")


def say_error(error: InputError | Refusal) -> None:
    say(f"error: {error}")
    if isinstance(error, InputError) and error.hint:
        say(f"help: {error.hint}")


def as_bug(error: Exception) -> InputError:
    return InputError(describe_bug(error), "Please report the bug, together with this input.")


def time_left(seconds: float) -> str:
    return f"about {seconds / 60:.0f} min left" if seconds >= 90 else f"about {seconds:.0f} s left"


class Progress:
    """What is being done, on a terminal's standard error, once a run has gone on for a while."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._due = self._started + _PROGRESS_AFTER
        self._is_wanted = _is_terminal(sys.stderr) and os.environ.get("TERM") != "dumb"
        self._line, self._lines_shown = "", 0
        self._work: dict[str, str] = {}
        self._lock = allocate_lock()
        self._lines_above: Callable[[], list[str]] | None = None

    def doing(self, work: str, state: str) -> None:
        """Show the state of one piece of work. An empty state means that the work is done."""
        with self._lock:
            self._work[work] = state
            self._line = ", ".join(filter(None, self._work.values()))
            self._due = min(self._due, self._started + _PROGRESS_AFTER)
        self.refresh()

    def show_above(self, lines: Callable[[], list[str]]) -> None:
        """Keep these lines up to date above the line of work, until the progress ends."""
        from threading import Thread

        def keep_refreshing() -> None:
            while self._is_wanted:
                self.refresh()
                time.sleep(_PROGRESS_EVERY * 2)

        if self._is_wanted and self._lines_above is None:
            Thread(target=keep_refreshing, daemon=True).start()
        self._lines_above = lines

    def show(self, done: int, total: int, what: str, estimates: bool = False) -> None:
        if self._is_wanted or estimates:
            self._line = f"{done} of {total} {what}"
            if estimates and done < total:
                spent = time.monotonic() - self._started
                self._line += f", {time_left(spent / done * (total - done))}"
            self.refresh()
        # A log gets a line now and then, since a cohort can take an hour.
        if estimates and not self._is_wanted and time.monotonic() >= self._due + _LOGGED_EVERY:
            self._due = time.monotonic()
            say(self._line)

    def refresh(self) -> None:
        with self._lock:
            if not self._is_wanted or time.monotonic() < self._due:
                return
            self._due = time.monotonic() + _PROGRESS_EVERY
            columns, height = terminal_size()
            lines = self._lines_above() if self._lines_above else []
            lines.append(printable(self._line)[:columns - 1])
            if len(lines) >= height or columns < _NARROWEST:  # it could not be erased again
                lines = lines[-1:]
            to_stderr(self._eraser() + "\n".join(lines))
            self._lines_shown = len(lines)

    def say(self, message: str) -> None:
        with self._lock:
            self._erase()
            say(message)

    def _eraser(self) -> str:
        """Return the escapes that erase what is shown."""
        return _ERASE + (_UP + _ERASE) * max(0, self._lines_shown - 1)

    def _erase(self) -> None:
        if self._is_wanted:
            to_stderr(self._eraser())
        self._lines_shown = 0

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            if self._lines_shown:
                self._erase()
            self._is_wanted = False
