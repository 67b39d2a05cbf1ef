"""The channel to the runner. The hook sends events, and waits for an answer to some of them.

An event is the line "NAME SIZE DETAIL", and then SIZE bytes of data. ../inbox.py reads it.
"""

from __future__ import annotations

import _thread
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

VARIABLE = "MAZECHECK_CHANNEL"  # holds the descriptor, for a new process
AFTER_A_KEY = "key: "  # begins the first answer after the runner has pressed a key

_read = os.read  # before keyboard.py replaces it
_descriptor = -1
_writing: Any = _thread.RLock()  # threads must not mix their events
_sent_once: set[str] = set()

# In a batch, this gets the events in place of the runner.
listener: Callable[[str], None] | None = None
# These are called when the runner has pressed a key, and when it answers "park".
on_key: Callable[[], None] | None = None
on_park: Callable[[int], None] | None = None
_LONGEST_DETAIL = 500  # characters
_LONGEST_ANSWER = 200  # bytes


def connect(descriptor: int) -> None:
    """Send the events of this run to the descriptor."""
    global _descriptor
    _descriptor = descriptor
    _sent_once.clear()
    os.set_inheritable(descriptor, False)
    os.register_at_fork(after_in_child=_writing._at_fork_reinit)


def is_connected() -> bool:
    """Return whether this process has a channel. The server and a program's children do not."""
    return _descriptor >= 0


def send(event: str, detail: object = "", data: bytes | bytearray = b"") -> None:
    """Report an event that needs no answer."""
    if listener:
        listener(event)
    else:
        write(event, detail, data)


def send_once(event: str, detail: object = "") -> None:
    """Report an event, unless this run has reported it before."""
    if event not in _sent_once:
        _sent_once.add(event)
        send(event, detail)


def write(event: str, detail: object, data: bytes | bytearray) -> None:
    """Send an event to the runner itself, even in a batch."""
    text = str(detail).replace("\n", " ")[:_LONGEST_DETAIL]
    heading = f"{event} {len(data)} {text}\n".encode(errors="replace")
    try:
        with _writing:
            for part in (memoryview(heading), memoryview(data)):
                while part:
                    part = part[os.write(_descriptor, part):]
    except OSError:
        pass  # there is no channel, or the program has closed it


def ask(event: str, detail: object = "") -> str:
    """Report an event, and return the runner's answer; or "" if there is no channel."""
    send(event, detail)
    if listener:
        return "go"
    try:
        while (answer := _read(_descriptor, _LONGEST_ANSWER).decode()) == "park" and on_park:
            on_park(_descriptor)
    except OSError:
        return ""
    if answer.startswith(AFTER_A_KEY) and on_key:
        on_key()
    return answer.removeprefix(AFTER_A_KEY)
