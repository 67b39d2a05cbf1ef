"""Many runs from one known state of a program, which it has to reach only once."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from ...evidence.weights import WEIGHTS
from ...running.workspace import Snapshot
from .driver import Driver

NewRun = Callable[[], AbstractContextManager[Driver]]  # a new run, in the known state


class _Parked(NamedTuple):
    """A run that is stopped at a prompt and serves forks, with its files at that time."""

    driver: Driver
    files: Snapshot
    run: ExitStack


class Checkpoint:
    """Gives runs that are all at the same prompt: forks of one run if possible, or new ones."""

    def __init__(self, start: NewRun, weight: int) -> None:
        self._start = start
        self._parks = WEIGHTS[weight].is_parked
        self._idle: SimpleQueue[_Parked] = SimpleQueue()

    def close(self) -> None:
        """End the parked runs."""
        while not self._idle.empty():
            self._idle.get().run.close()

    @contextmanager
    def run(self) -> Iterator[Driver]:
        """Yield a run at the prompt: a fork of a parked run if possible, or else a new one."""
        if not (parked := self._take()):
            with ExitStack() as run:
                driver = run.enter_context(self._start())
                if not (self._parks and driver.park()):
                    yield driver
                    return
                server = driver.session.server
                parked = _Parked(driver, server.workspace.snapshot(), run.pop_all())
            server.core.close()
        try:
            with parked.driver.session.server.cores.one(), parked.driver.fork() as fork:
                yield fork
        finally:
            self._idle.put(parked)

    def _take(self) -> _Parked | None:
        """Return a parked run that is free, with its files put back; or None."""
        with suppress(Empty):
            parked = self._idle.get_nowait()
            server = parked.driver.session.server
            if server.is_alive and server.workspace.rewind(parked.files):
                return parked
            parked.run.close()
        return None
