"""The time that a run has had to itself."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_MOST_DELAY = 6  # times the limit: what queuing for a core can add to it


class Stopwatch:
    """Measures a run's time, without its waits for a core or for us to read its screen."""

    def __init__(self, earlier: float = 0.0) -> None:
        self.queued: float | None = None  # seconds for which the run queued, if that is known
        self._earlier = earlier
        self._started = time.monotonic()
        self._stopped: float | None = None

    @property
    def seconds(self) -> float:
        """Return the seconds counted so far. Waiting for a core takes off only so much."""
        elapsed = (self._stopped or time.monotonic()) - self._started
        return self._earlier + max(elapsed - (self.queued or 0), elapsed / _MOST_DELAY)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Count the time that this block takes."""
        if self._stopped:
            self._started += time.monotonic() - self._stopped
        self._stopped = None
        yield
        self._stopped = time.monotonic()
