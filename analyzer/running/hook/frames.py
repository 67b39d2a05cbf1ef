"""Telling the student's own frames from those of libraries, and naming them."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Spot = tuple[str, int, str]  # a file, a line and a function

# The copy, and the folders into which their archives were unpacked.
_HOMES = sorted((f"{folder}/" for folder in (
    os.environ.get("MAZECHECK_ROOT", ""), *os.environ.get("MAZECHECK_PATH", "").split(":"))
    if folder), key=lambda home: not home.startswith(os.environ.get("MAZECHECK_ROOT", "")))
_PREFIXES = tuple(_HOMES)


def is_theirs(frame: Any) -> bool:
    return bool(frame.f_code.co_filename.startswith(_PREFIXES))


def stack_of(frame: Any, line: int = 0) -> list[Spot]:
    """Return their frames, the innermost first. A comprehension counts as its function."""
    stack: list[Spot] = []
    while frame and len(stack) < 60:
        code = frame.f_code
        if is_theirs(frame) and (code.co_name[0] != "<" or code.co_name == "<module>"):
            home = next(home for home in _HOMES if code.co_filename.startswith(home))
            stack.append((os.path.normpath(code.co_filename[len(home):]),
                          line or frame.f_lineno or 0,
                          code.co_name))
        frame, line = frame.f_back, 0
    return stack
