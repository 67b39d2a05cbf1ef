"""Leaving out the frames of an animation in a quick run: drawing them is nearly all of its work.

One frame is watched. A function that is named for drawing, only prints or returns a large text,
and uses no chance is then emptied. The runner first checks that this leaves the maze the same.
"""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

_DRAWING = ("draw", "display", "render", "print", "show", "paint", "frame", "affich", "dibuj")
_OUTPUT = {"print", "write", "addstr", "addch", "addnstr", "insstr", "refresh"}
_EFFECTS = {"random", "getrandbits", "open", "seed", "getch", "read", "select"}
_LARGE_TEXT = 100

_calls: list[set[str]] = []  # for each open call, the built-ins that it has reached
_found: dict[CodeType, str | None] = {}  # with what to return instead
_emptied: list[tuple[Any, CodeType]] = []


def _profile(frame: FrameType, event: str, value: Any) -> None:
    if event == "call":
        _calls.append(set())
    elif event == "c_call" and _calls:
        _calls[-1].add(value.__name__)
    elif event == "return" and _calls:
        reached, code = _calls.pop(), frame.f_code
        if _calls:
            _calls[-1] |= reached
        is_text = type(value) is str and len(value) > _LARGE_TEXT
        is_plain = not (code.co_freevars or code.co_flags & 0x3A0)  # no closure or generator
        if is_plain and (is_text or value is None and reached & _OUTPUT) and (
            not reached & _EFFECTS and any(map(code.co_name.lower().count, _DRAWING))
        ):
            _found[code] = value


def watch() -> None:
    _calls.clear()
    sys.setprofile(_profile)


def skip_watched() -> None:
    if sys.getprofile() is _profile:
        sys.setprofile(None)
    for code, value in _found.items():
        empty = eval(f"lambda *arguments, **options: {value!r}").__code__
        for function in gc.get_referrers(code):
            if type(function) is type(watch):
                _emptied.append((function, code))
                function.__code__ = empty
    _found.clear()


def restore() -> None:
    _found.clear()
    skip_watched()
    while _emptied:
        function, code = _emptied.pop()
        function.__code__ = code
