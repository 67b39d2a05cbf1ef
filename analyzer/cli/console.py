"""Standard output and standard error: what they can show, and writing to them."""

import errno
import os
import sys
import time
from contextlib import suppress
from typing import TextIO

from ..model.errors import InputError, describe_bug
from ..model.words import printable
from ..reports.style import Style
from .request import Refusal

_PIPED_SIZE = 120, 90
_PROGRESS_AFTER, _PROGRESS_EVERY, _LOGGED_EVERY = 0.5, 0.1, 10.0  # seconds
_ERASE = "\r\x1b[K"  # the line that the cursor is on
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
            raise Refusal(f"mazecheck cannot write to standard output: {error.strerror}.") from None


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


def as_bug(error: Exception) -> InputError:
    return InputError(describe_bug(error), "Please report the bug, together with this input.")


def time_left(seconds: float) -> str:
    return f"about {seconds / 60:.0f} min left" if seconds >= 90 else f"about {seconds:.0f} s left"


class Progress:
    """A line on a terminal's standard error, once a run has gone on for a while."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._due = self._started + _PROGRESS_AFTER
        self._is_wanted, self._line, self._is_shown = _is_terminal(sys.stderr), "", False
        self._work: dict[str, str] = {}

    def doing(self, work: str, state: str) -> None:
        """What one of several threads is at; nothing once it is done."""
        self._work[work] = state
        self._line = ", ".join(filter(None, list(self._work.values())))[:terminal_size()[0] - 1]
        self._due = min(self._due, self._started + _PROGRESS_AFTER)
        self.refresh()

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
        if self._is_wanted and time.monotonic() >= self._due:
            self._due = time.monotonic() + _PROGRESS_EVERY
            to_stderr(f"{_ERASE}{self._line}")
            self._is_shown = True

    def say(self, message: str) -> None:
        if self._is_wanted:
            to_stderr(_ERASE)
        say(message)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_shown:
            to_stderr(_ERASE)
