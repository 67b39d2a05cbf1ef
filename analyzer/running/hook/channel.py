"""The line to the runner: events go out as lines, and some are answered. See ../session.py."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_read = os.read  # before it is replaced
_descriptor = -1
_listeners: list[Callable[[str], None]] = []  # in place of the runner
on_park: list[Callable[[int], None]] = []  # a fork of the server has one


def connect(descriptor: int) -> None:
    global _descriptor
    _descriptor = descriptor
    os.set_inheritable(descriptor, False)


def divert(listener: Callable[[str], None]) -> None:
    _listeners.append(listener)


def is_connected() -> bool:
    return _descriptor >= 0


def send(event: str, detail: object = "", data: bytes | bytearray = b"") -> None:
    if _listeners:
        return _listeners[0](event)
    write(event, detail, data)


def write(event: str, detail: object, data: bytes | bytearray) -> None:
    text = str(detail).replace("\n", " ")[:500]
    line = f"{event} {len(data)} {text}\n".encode(errors="replace")
    try:
        for part in (memoryview(line), memoryview(data)):
            while part:
                part = part[os.write(_descriptor, part):]
    except OSError:
        pass  # there is no channel, or the program has closed it


def ask(event: str, detail: object = "") -> str:
    """The program stands still until the runner has looked. Empty if nobody answers."""
    send(event, detail)
    if _listeners:
        return "go"
    try:
        while (order := _read(_descriptor, 200).decode().strip()) == "park":
            on_park[0](_descriptor)
        return order
    except OSError:
        return ""
