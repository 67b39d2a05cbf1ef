"""Counting the lines that a program runs: a measure of its work that no busy machine changes."""

from __future__ import annotations

import os
import sys

from . import channel
from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LINES_PER_REPORT = 50_000
_BYTES_PER_LINE = 1024  # of an image, which cost about as much
_LINES_PER_SECOND = 15_000_000
_lines, _next_report = 0, float("inf")
_LONGEST_SLEEP = 3600  # seconds that one sleep counts for at most


def count_image(size: int) -> None:
    """Count the drawing of that many bytes into a window."""
    _add(size // _BYTES_PER_LINE)


def count_sleep(seconds: float) -> None:
    """Count a sleep that takes its real time."""
    _add(int(min(seconds, _LONGEST_SLEEP) * _LINES_PER_SECOND))


def _add(lines: int) -> None:
    """Add to the count of lines, and report the count if that is due."""
    global _lines
    _lines += lines
    if _lines >= _next_report:
        _report()


def _report() -> None:
    """Send the count, and end the run if it is as high as the runner wants to know."""
    global _next_report
    _next_report = _lines + _LINES_PER_REPORT
    channel.send("work", _lines)
    if _lines >= request.count_work_up_to:
        os._exit(0)


def count_lines() -> None:
    """Count the lines that run once the program opens its config, so without its imports."""
    global _next_report
    is_counting, _next_report = False, 0

    def count(frame: Any, event: str, _: Any) -> Any:
        """Count one line, and return this function, as sys.settrace needs."""
        global _lines
        _lines += 1
        if _lines >= _next_report:
            _report()
        return count

    def on_event(event: str, arguments: Any) -> None:
        """Start counting when the config is opened, and report when a file is written."""
        nonlocal is_counting
        if event != "open" or not isinstance(arguments[0], (str, os.PathLike)):
            return
        if not is_counting and os.path.basename(arguments[0]) == os.path.basename(request.config):
            is_counting = True
            sys.settrace(count)
        elif is_counting and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            channel.ask("writes", _lines)

    sys.addaudithook(on_event)
