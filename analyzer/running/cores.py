"""Sharing the cores between threads and processes, or having them all to oneself."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Semaphore

from .locks import any_locked, locked


def count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Cores:
    """A locked file for each job."""

    def __init__(self, folder: str, jobs: int, projects: int = 1) -> None:
        self.jobs, self.stop = jobs, Event()
        # Each run at a time needs a copy of its project, so a cohort spreads them out.
        self.per_project = min(jobs, max(2, 2 * jobs // projects))
        self._gate, *self._seats = (os.path.join(folder, f"seat-{n}") for n in range(jobs + 1))
        self._turns = Semaphore(jobs)  # so that threads wait asleep: files can only be polled

    def check_stop(self) -> None:
        if self.stop.is_set():
            raise KeyboardInterrupt

    @contextmanager
    def one(self) -> Iterator[None]:
        with self._turns, ExitStack() as held:
            with locked(self._gate, self.stop):
                held.enter_context(any_locked(self._seats, self.stop))
            yield

    @contextmanager
    def all(self) -> Iterator[None]:
        with ExitStack() as held:
            for path in (self._gate, *self._seats):
                held.enter_context(locked(path, self.stop))
            yield
