"""Telling a program that polls for a key from one that is still animating."""

import re
import time

# In seconds of the program's own clock, on which skipped sleeps count.
_STILL_FOR = {"keys": 2.0, "window": 1.0, "sleep": 60.0, "still": 0.0}
_LONGEST_ANIMATION = 600.0
# On that clock, and at most on ours, while it may be digging its maze without a sign.
_PATIENCE, _REAL_PATIENCE = 60.0, 1.0
_LEAST_REPORTS = 3
_MOST_PIECES = 50_000
_PIECES = re.compile(rb"[\r\n]+|(?=\x1b\[[0-9;]*H)")
ASKS_FOR_KEY = re.compile(
    r"(?i)\b(?:press|hit|pulsa|presiona|pressione|appuy\w+|dr.cke\w*)\b[^\n]{0,25}?"
    r"\b(?:any|a key|enter|return|space|entr.e|intro|touche|tecla|taste)(?![a-z])")


class Idleness:
    """A program waits once it has shown nothing new for a while; twinkling is not new."""

    def __init__(self) -> None:
        self.printed = bytearray()  # since the last report
        self._seen: set[int] = set()
        self._began: float | None = None
        self._changed, self._reports = 0.0, 0
        self._changed_at = time.monotonic()
        self.is_restless = False  # it was taken to wait though it never stood still

    def add(self, data: bytes) -> None:
        self.printed += data
        del self.printed[:-2**16]

    def is_waiting(self, doing: str, now: float, digest: str, is_patient: bool) -> bool:
        printed, self.printed = bytes(self.printed), bytearray()
        if self._began is None:
            self._began = self._changed = now
        if doing == "sleep":
            is_new, self._seen = bool(printed) or hash(digest) not in self._seen, {hash(digest)}
        else:
            pieces = {hash(digest), *map(hash, _PIECES.split(printed))}
            is_new = not pieces <= self._seen
            self._seen = pieces if len(self._seen) > _MOST_PIECES else self._seen | pieces
        self._changed, self._reports = (now, 0) if is_new else (self._changed, self._reports + 1)
        still_for = _STILL_FOR.get(doing, 0.0)
        self._changed_at = time.monotonic() if is_new else self._changed_at
        is_early = is_patient and time.monotonic() - self._changed_at < _REAL_PATIENCE
        if not still_for or self._reports >= _LEAST_REPORTS and (
            now - self._changed >= (_PATIENCE if is_early else still_for)
        ):
            return True
        if doing == "sleep" or now - self._began < still_for:
            return False
        self.is_restless = now - self._began > _LONGEST_ANIMATION or bool(
            ASKS_FOR_KEY.search(printed[-2000:].decode(errors="replace")))
        return self.is_restless
