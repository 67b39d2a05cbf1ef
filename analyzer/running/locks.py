"""Locks between threads and processes. The system frees one whose holder has died."""

import fcntl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event

_RETRY = 0.004  # seconds


@contextmanager
def any_locked(
    paths: Sequence[str], stop: Event | None = None, waits: bool = True
) -> Iterator[None]:
    """Hold the lock of one of these files for this block.

    Raises TimeoutError if none is free and `waits` is false, or KeyboardInterrupt at `stop`.
    """
    stop = stop or Event()
    while not stop.is_set():
        for path in paths:
            with open(path, "ab", buffering=0) as file:
                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    continue
                yield
                return
        if not waits:
            raise TimeoutError
        stop.wait(_RETRY)
    raise KeyboardInterrupt


@contextmanager
def locked(path: str, stop: Event | None = None, waits: bool = True) -> Iterator[None]:
    """Hold the lock of one file for this block."""
    with any_locked([path], stop, waits):
        yield
