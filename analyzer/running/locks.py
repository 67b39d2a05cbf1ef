"""Locks between threads and processes. The system frees one whose holder has died."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event

_RETRY = 0.004  # seconds


@contextmanager
def any_locked(
    paths: Sequence[str], stop: Event | None = None, waits: bool = True
) -> Iterator[None]:
    """Holds one of them. Raises TimeoutError if none is free and it may not wait."""
    from filelock import FileLock, Timeout  # slow to load, and most rules start nothing

    stop = stop or Event()
    while not stop.is_set():
        for lock in map(FileLock, paths):
            with suppress(Timeout):
                lock.acquire(blocking=False)
            if lock.is_locked:
                try:
                    yield
                finally:
                    lock.release()
                return
        if not waits:
            raise TimeoutError
        stop.wait(_RETRY)
    raise KeyboardInterrupt


@contextmanager
def locked(path: str, stop: Event | None = None, waits: bool = True) -> Iterator[None]:
    with any_locked([path], stop, waits):
        yield
