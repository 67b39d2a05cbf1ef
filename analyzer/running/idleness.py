"""Telling a program that waits for a key from one that is still animating."""

import re
import time

from .limits import Usage

# The hook reports what a program is doing: it looks for "keys", its "window" gets frame after
# frame, its window is "still", or it only does "sleep". These are the seconds without anything new
# after which it counts as waiting. They are on its own clock, on which skipped sleeps count.
_STILL_FOR = {"keys": 2.0, "window": 1.0, "sleep": 60.0, "still": 0.0}
_LEAST_REPORTS = 3
# The same, while it may be generating its maze without any sign of that.
_STILL_WHILE_GENERATING = {"keys": 60.0, "window": 60.0, "sleep": 1200.0}
# Frames can be slow to draw, so that longer wait also ends after these reports and real seconds.
_ENOUGH_REPORTS = {"keys": 20, "window": 20, "sleep": 600}
_ENOUGH_REAL_SECONDS = 1.0
_LONGEST_ANIMATION = 4.0  # seconds, after which a program that looks for keys is waiting anyway
# A program that reads the terminal counts as waiting after this many checks in a row without new
# output, or at the latest after this many checks.
_QUIET_CHECKS, _MOST_CHECKS = 3, 20
_MOST_PIECES = 50_000  # lines of output that are remembered
_PIECES = re.compile(rb"[\r\n]+|(?=\x1b\[[0-9;]*H)")


class Idleness:
    """Decides that a program waits once it has shown nothing new for a while."""

    def __init__(self) -> None:
        self._printed = bytearray()  # since the last look
        self._seen: set[int] = set()
        self._began: float | None = None
        self._changed, self._reports = 0.0, 0  # when it last showed news, and the reports since
        self._changed_in_real_time = time.monotonic()
        self.screen_keeps_changing = False

    def add(self, data: bytes) -> None:
        """Keep the last 64 KiB that the program has printed, for the next check."""
        self._printed += data
        del self._printed[:-2**16]

    def has_news(self, digest: str = "") -> bool:
        """Return whether the program has shown a new line or window since the last call.

        `digest` is a checksum of its windows. What it has shown is remembered, and is not new
        again.
        """
        printed, self._printed = bytes(self._printed), bytearray()
        pieces = {hash(digest), *map(hash, _PIECES.split(printed))}
        is_new = not pieces <= self._seen
        if len(self._seen) > _MOST_PIECES:
            self._seen.clear()
        self._seen |= pieces
        return is_new

    def is_waiting(self, doing: str, now: float, digest: str, may_be_generating: bool) -> bool:
        """Take one report of the hook, and return whether the program now counts as waiting.

        `now` is the time on the program's clock, and `digest` stands for what its windows show.
        """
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
            self._changed, self._reports, self._changed_in_real_time = now, 0, time.monotonic()
        self.screen_keeps_changing = False
        if self._has_stood_still(doing, now, may_be_generating):
            return True
        if is_new and now - self._began >= _LONGEST_ANIMATION:
            self.screen_keeps_changing, self._began = True, now
        return self.screen_keeps_changing

    def _has_stood_still(self, doing: str, now: float, may_be_generating: bool) -> bool:
        """Return whether the program has shown nothing new for long enough to count as waiting."""
        seconds = _STILL_FOR.get(doing, 0.0)
        if not seconds:
            return True
        real_seconds = time.monotonic() - self._changed_in_real_time
        is_enough = self._reports >= _ENOUGH_REPORTS[doing] and (
            real_seconds >= _ENOUGH_REAL_SECONDS)
        if may_be_generating and not is_enough:
            seconds = _STILL_WHILE_GENERATING[doing]
        return self._reports >= _LEAST_REPORTS and now - self._changed >= seconds


class BlockedReader:
    """Finds a wait that the hook cannot report: a read of the terminal in C, or in a thread."""

    def __init__(self) -> None:
        self._checks = self._quiet_checks = 0
        self.screen_keeps_changing = False

    @property
    def is_reading(self) -> bool:
        return self._checks > 0

    def is_waiting(self, usage: Usage, idleness: Idleness, may_be_generating: bool) -> bool:
        """Count one check of the processes, and return whether the program now waits for a key."""
        if not usage.is_reading:
            self._checks = self._quiet_checks = 0
            return False
        if usage.busy and may_be_generating:
            return False
        self._checks += 1
        if idleness.has_news() or usage.busy:
            self._quiet_checks = 0
        else:
            self._quiet_checks += 1
        # On a busy machine, a thread that paints may never be seen at rest.
        if self._quiet_checks < _QUIET_CHECKS and self._checks < _MOST_CHECKS:
            return False
        self.screen_keeps_changing = self._quiet_checks < _QUIET_CHECKS
        self._checks = self._quiet_checks = 0
        return True
