"""Reading the events that the hook sends. See hook/channel.py for their form."""

import re
from typing import NamedTuple

MOST_DATA = 33_000_000  # bytes: the pixels of the largest window
_HEAD = re.compile(rb"(\w{1,20}) (\d{1,8}) ([^\n]{0,2000})\n")


class Event(NamedTuple):
    name: str
    detail: str
    data: bytes


class Inbox:
    """The bytes that have come on a run's channel, and are not yet read as events."""

    def __init__(self) -> None:
        self._bytes = bytearray()

    def add(self, data: bytes) -> bool:
        """Keep the bytes and return True; or drop all and return False if no event is so long."""
        self._bytes += data
        if len(self._bytes) > MOST_DATA + 2**20:
            self._bytes.clear()
            return False
        return True

    def take(self) -> Event | None:
        """Remove and return the first event, or return None if it has not all come yet."""
        head = _HEAD.match(self._bytes)
        if not head:
            return None
        start, end = head.end(), head.end() + int(head[2])
        if len(self._bytes) < end:
            return None
        event = Event(head[1].decode(), head[3].decode(errors="replace"),
                      bytes(memoryview(self._bytes)[start:end]))
        del self._bytes[:end]
        return event
