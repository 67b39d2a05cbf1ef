"""Counting the lines that a program runs: a measure of its work that no busy machine changes."""

from __future__ import annotations

import os
import sys

from . import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STEP = 50_000
_BYTES_PER_LINE = 1024  # of an image, which cost about as much
_lines, _next_report, _most = 0, float("inf"), 0


def count_image(size: int) -> None:
    global _lines
    _lines += size // _BYTES_PER_LINE
    if _lines >= _next_report:
        _report()


def _report() -> None:
    global _next_report
    _next_report = _lines + _STEP
    channel.send("work", _lines)
    if _lines >= _most:
        os._exit(0)


def count_lines(most: str, config: str) -> None:
    """From when it opens its config, which leaves its imports out. The run ends at `most`."""
    global _next_report, _most
    is_counting, _next_report, _most = False, 0, int(most)

    def count(frame: Any, event: str, _: Any) -> Any:
        global _lines
        _lines += 1
        if _lines >= _next_report:
            _report()
        return count

    def on_event(event: str, arguments: Any) -> None:
        nonlocal is_counting
        if event != "open" or not isinstance(arguments[0], (str, os.PathLike)):
            return
        if not is_counting and os.path.basename(arguments[0]) == os.path.basename(config):
            is_counting = True
            sys.settrace(count)
        elif is_counting and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            channel.ask("writes", _lines)

    sys.addaudithook(on_event)
