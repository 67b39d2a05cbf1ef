"""Sharing the cores between threads and processes, or having them all to oneself."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Semaphore

from .locks import any_locked, locked


def count_cores() -> int:
    """Return the number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Cores:
    """Hands out processor cores. Each core has a lock file, and a run locks one or all of them."""

    def __init__(self, folder: str, jobs: int, projects: int = 1) -> None:
        self.jobs, self.stop = jobs, Event()
        # Each run at a time needs a copy of its project, so a cohort spreads them out.
        self.per_project = min(jobs, max(2, 2 * jobs // projects))
        self._core_locks = [os.path.join(folder, f"core-{number}") for number in range(jobs)]
        # A run that wants all cores holds this too, so that no other run can get in before it.
        self._queue_lock = os.path.join(folder, "core-queue")
        self._turns = Semaphore(jobs)  # so that threads wait asleep: files can only be polled

    def check_stop(self) -> None:
        """Raise KeyboardInterrupt if the grading is to stop."""
        if self.stop.is_set():
            raise KeyboardInterrupt

    @contextmanager
    def one(self) -> Iterator[None]:
        """Wait for a free core, and hold it for this block."""
        with self._turns, ExitStack() as held:
            with locked(self._queue_lock, self.stop):
                held.enter_context(any_locked(self._core_locks, self.stop))
            yield

    @contextmanager
    def all(self) -> Iterator[None]:
        """Wait until no other run is going on, and hold every core for this block."""
        with ExitStack() as held:
            for path in (self._queue_lock, *self._core_locks):
                held.enter_context(locked(path, self.stop))
            yield
