"""Telling the student's own frames from those of libraries, and naming them."""

from __future__ import annotations

import os

from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Spot = tuple[str, int, str]  # a file, a line and a function

# The copy, and the folders into which the student's archives were unpacked.
_HOMES = sorted((f"{folder}/" for folder in (request.root, *request.import_path)),
                key=lambda home: not home.startswith(request.root))
_PREFIXES = tuple(_HOMES)
_MOST_FRAMES = 60


def is_theirs(frame: Any) -> bool:
    """Return whether the frame runs code of the student's."""
    return bool(frame.f_code.co_filename.startswith(_PREFIXES))


def stack_of(frame: Any, line: int = 0) -> list[Spot]:
    """Return the file, line and function of each of the student's frames, innermost first.

    Comprehensions are left out. `line`, if given, replaces the line number of `frame` itself.
    """
    stack: list[Spot] = []
    while frame and len(stack) < _MOST_FRAMES:
        code = frame.f_code
        if is_theirs(frame) and (code.co_name[0] != "<" or code.co_name == "<module>"):
            home = next(home for home in _HOMES if code.co_filename.startswith(home))
            stack.append((os.path.normpath(code.co_filename[len(home):]),
                          line or frame.f_lineno or 0,
                          code.co_name))
        frame, line = frame.f_back, 0
    return stack
