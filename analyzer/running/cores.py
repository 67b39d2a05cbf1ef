"""Sharing the cores between threads and processes, or having them all to oneself."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event

_RETRY = 0.004  # seconds


def count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Cores:
    """A locked file for each job. The system frees a lock whose holder has died."""

    def __init__(self, folder: str, jobs: int, projects: int = 1) -> None:
        self.jobs, self.stop = jobs, Event()
        # Each run at a time needs a copy of its project, so a cohort spreads them out.
        self.per_project = min(jobs, max(2, 2 * jobs // projects))
        self._gate, *self._seats = (os.path.join(folder, f"seat-{n}") for n in range(jobs + 1))

    def check_stop(self) -> None:
        if self.stop.is_set():
            raise KeyboardInterrupt

    @contextmanager
    def one(self) -> Iterator[None]:
        with ExitStack() as held:
            with self._any_of([self._gate]):
                held.enter_context(self._any_of(self._seats))
            yield

    @contextmanager
    def all(self) -> Iterator[None]:
        with ExitStack() as held:
            for path in (self._gate, *self._seats):
                held.enter_context(self._any_of([path]))
            yield

    @contextmanager
    def _any_of(self, paths: list[str]) -> Iterator[None]:
        while True:
            self.check_stop()
            for path in paths:
                with open(path, "ab", 0) as file:
                    is_ours = False
                    with suppress(BlockingIOError):
                        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        is_ours = True
                    if is_ours:
                        yield
                        return
            self.stop.wait(_RETRY)
