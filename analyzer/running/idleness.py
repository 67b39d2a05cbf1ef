"""Telling a program that polls for a key from one that is still animating."""

import re
import time

# In seconds of the program's own clock, on which skipped sleeps count.
_STILL_FOR = {"keys": 2.0, "window": 1.0, "sleep": 60.0, "still": 0.0}
_RESTLESS_AFTER = 4.0
# On that clock, while it may be digging its maze without a sign. Frames can be slow to draw, so
# after some reports a second on ours ends that too.
_PATIENCE = {"keys": 60.0, "window": 60.0, "sleep": 1200.0}
_SURE_REPORTS, _REAL_PATIENCE = {"sleep": 600}, 1.0
_LEAST_REPORTS = 3
_MOST_PIECES = 50_000
_PIECES = re.compile(rb"[\r\n]+|(?=\x1b\[[0-9;]*H)")


class Idleness:
    """A program waits once it has shown nothing new for a while. Twinkling is not new."""

    def __init__(self) -> None:
        self._printed = bytearray()  # since the last look
        self._seen: set[int] = set()
        self._began: float | None = None
        self._changed, self._reports = 0.0, 0
        self._changed_at = time.monotonic()
        self.is_restless = False  # it has looked for keys for a while, but never stood still

    def add(self, data: bytes) -> None:
        self._printed += data
        del self._printed[:-2**16]

    def has_news(self, digest: str = "") -> bool:
        """Whether it has printed a line, or shown a window, that it had not before."""
        printed, self._printed = bytes(self._printed), bytearray()
        pieces = {hash(digest), *map(hash, _PIECES.split(printed))}
        is_new = not pieces <= self._seen
        self._seen = pieces if len(self._seen) > _MOST_PIECES else self._seen | pieces
        return is_new

    def is_waiting(self, doing: str, now: float, digest: str, is_patient: bool) -> bool:
        """For one report of the hook: what the program does, its clock, and what it shows."""
        if self._began is None:
            self._began = self._changed = now
        if doing == "sleep":  # without looking for keys, any output is a sign of life
            is_new = bool(self._printed) or hash(digest) not in self._seen
            self._printed, self._seen = bytearray(), {hash(digest)}
            self._began = now
        else:
            is_new = self.has_news(digest)
        self._reports += 1
        if is_new:
            self._changed, self._reports, self._changed_at = now, 0, time.monotonic()
        self.is_restless = False
        if self._has_stood_still(doing, now, is_patient):
            return True
        if is_new and now - self._began >= _RESTLESS_AFTER:
            self.is_restless, self._began = True, now
        return self.is_restless

    def _has_stood_still(self, doing: str, now: float, is_patient: bool) -> bool:
        if not (seconds := _STILL_FOR.get(doing, 0.0)):
            return True
        if is_patient and (self._reports < _SURE_REPORTS.get(doing, 20)
                           or time.monotonic() - self._changed_at < _REAL_PATIENCE):
            seconds = _PATIENCE.get(doing, 0.0)
        return self._reports >= _LEAST_REPORTS and now - self._changed >= seconds
