"""Watching the program's maze file from inside its process."""

from __future__ import annotations

import builtins
import io
import os
import weakref

from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MOST_BYTES = 2**18


def is_same_path(path: Any, full_path: str) -> bool:
    """Return whether the first argument of `open` names that file."""
    return isinstance(path, (str, os.PathLike)) and os.path.abspath(path) == full_path


def read() -> bytes:
    """Return what the maze file holds now; nothing if there is none."""
    try:
        with io.FileIO(request.output) as file:
            return file.read(_MOST_BYTES)
    except OSError:
        return b""


def looks_whole() -> bool:
    """Return whether the file ends in an exit and a path."""
    last = read().rstrip().splitlines()[-2:]
    return len(last) == 2 and b"," in last[0] and not last[1].strip(b"NESW")


def after_closing(then: Callable[[], object]) -> None:
    """Call `then` each time that the program closes its maze file."""
    def watched_open(file: Any, *arguments: Any, **options: Any) -> Any:
        """Open a file as usual. If it is the maze file, make its `close` call `then` too."""
        opened = real_open(file, *arguments, **options)
        if is_same_path(file, request.output):
            # Weakly, or a file that is never closed would not be flushed when it is dropped.
            kind, reference = type(opened), weakref.ref(opened)

            def close() -> None:
                kind.close(reference())
                then()

            opened.close = close
        return opened

    real_open = builtins.open
    builtins.open = io.open = watched_open
