"""One run under a pseudo-terminal: letting it go on until it waits, and pressing keys."""

import fcntl
import os
import re
import selectors
import socket
import struct
import sys
import termios
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from . import limits
from .cores import Cores
from .idleness import Idleness
from .server import Launch, Server
from .transcript import Transcript

LINES, COLUMNS = 100, 250
# "resting" is sleeping on and on; "crowded" and "overfull" are over the limits.
State = Literal["exited", "waiting", "resting", "cut", "timeout", "crowded", "overfull"]

ENTER, ESCAPE, CLOSE = "Enter", "Esc", "closing the window"
_TYPED = {ENTER: "\r", ESCAPE: "\x1b", "Space": " ", "Tab": "\t", "Ctrl-D": "\x04",
          "Ctrl-C": "\x03", "Up": "\x1b[A", "Down": "\x1b[B", "Right": "\x1b[C", "Left": "\x1b[D"}
_KEYSYMS = {ENTER: 0xFF0D, ESCAPE: 0xFF1B, "Space": 32, "Tab": 0xFF09, "Left": 0xFF51,
            "Up": 0xFF52, "Right": 0xFF53, "Down": 0xFF54}
_TICK = 0.04  # seconds between looks at its processes and its files
_MOST_DELAY = 3  # times the limit: what queuing for a core can add to it
_MOST_MESSAGE = 33_000_000  # bytes: the pixels of the largest window
_MOST_NOTED = 200
# select cannot take high descriptors, and macOS cannot poll a terminal.
_Selector = selectors.PollSelector if sys.platform == "linux" else selectors.SelectSelector


class Pixels(NamedTuple):
    width: int
    height: int
    data: bytes  # B, G, R, A; empty if the window is too large


class Session:
    def __init__(
        self, server: Server, launch: Launch, cores: Cores,
        listener: Callable[[bytes], None] | None = None,
    ) -> None:
        self.server, self._cores, self._listener = server, cores, listener
        self.transcript, self._idleness = Transcript(), Idleness()
        self.events: set[str] = set()
        self.missing: list[str] = []  # modules that its own code could not import
        self.texts: list[str] = []  # that it has put in its windows
        self.exit_code: int | None = None
        self.delayed: float | None = None  # seconds for which it queued for a core
        self.reads = ""  # how it waits: "keys", "line", "window" or "" for as the terminal says
        self.is_patient = False  # polling for a key is less readily taken for waiting
        self._is_running, self._is_asked, self._has_keypad = True, False, False
        self._inbox, self._shots = bytearray(), list[Pixels]()
        self._terminal, self._program_side = os.openpty()
        self._line, theirs = socket.socketpair()
        os.set_blocking(self._terminal, False)
        fcntl.ioctl(self._terminal, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
        if not launch.echoes:  # our keys must not count as the program's words
            modes = termios.tcgetattr(self._program_side)
            modes[3] &= ~termios.ECHO
            termios.tcsetattr(self._program_side, termios.TCSANOW, modes)
        with theirs:
            server.start(launch, self._program_side, theirs.fileno())
        self._sources = _Selector()
        for source in (self._terminal, self._line, server.control):
            self._sources.register(source, selectors.EVENT_READ)
        self._started = self._ticked = self._heard = time.monotonic()

    def close(self) -> None:
        # macOS never reaps a program whose terminal holds unread output, so that goes first.
        os.close(self._terminal)
        os.close(self._program_side)
        if self._is_running:
            self.server.end_run()
        self._line.close()

    @property
    def seconds(self) -> float:
        """Of its own: the time that it queued for a core does not count."""
        elapsed = time.monotonic() - self._started
        return max(elapsed - (self.delayed or 0), elapsed / _MOST_DELAY)

    @property
    def is_settled(self) -> bool:
        return not self._idleness.is_restless

    def advance(self, limit: float, is_done: Callable[[bool], bool] = lambda _: False) -> State:
        """Go on until it ends or waits, or has run for `limit` seconds in all.

        `is_done` may cut it short. It is asked now and then, and with True when it idles.
        """
        self._answer("go")
        while True:
            if time.monotonic() - self._ticked >= _TICK and (state := self._tick(limit, is_done)):
                return state
            ready = [key.fileobj for key, _ in self._sources.select(_TICK)]
            if self._line in ready:
                self._receive()
            # In this order, whatever it printed before an event or its end has been read.
            self._drain()
            if state := self._handle_events(is_done):
                return state
            if self.server.control in ready:
                self.exit_code, self._is_running = self.server.exit_code(), False
                self._drain()
                return "overfull" if self.server.workspace.is_overfull(0) else "exited"

    def _tick(self, limit: float, is_done: Callable[[bool], bool]) -> State | None:
        self._cores.check_stop()
        census = self.server.census()
        if census.delayed is not None:
            self.delayed = max(self.delayed or 0, census.delayed)
        if len(census.processes) > limits.MOST_PROCESSES:
            return "crowded"
        if self.server.workspace.is_overfull(limits.unlinked_bytes(census.processes)):
            return "overfull"
        self._ticked = time.monotonic()
        if not census.is_reading:
            self._heard = self._ticked
        elif self._ticked - self._heard > 3 * _TICK:  # in a way that the hook does not see
            self.reads = ""
            return "waiting"
        return "cut" if is_done(False) else "timeout" if self.seconds > limit else None

    def _drain(self) -> None:
        """What is waiting, but not so much that a flood outlasts the time limit."""
        chunks: list[bytes] = []
        with suppress(OSError):
            while len(chunks) < 64 and (chunk := os.read(self._terminal, 2**16)):
                chunks.append(chunk)
        if data := b"".join(chunks):
            self._heard = time.monotonic()
            self.transcript.add(data)
            self._idleness.add(data)
            if b"\x1b[?1" in data and (modes := re.findall(rb"\x1b\[\?1([hl])", data)):
                self._has_keypad = modes[-1] == b"h"
            if self._listener:
                self._listener(data)

    def _receive(self) -> None:
        data = b""
        with suppress(OSError):
            data = self._line.recv(2**20)
        self._inbox += data
        if not data or len(self._inbox) > _MOST_MESSAGE + 2**20:
            self._inbox.clear()
            self._sources.unregister(self._line)

    def _next_event(self) -> tuple[str, str, bytes] | None:
        head = re.match(rb"(\w{1,20}) (\d{1,8}) ([^\n]{0,2000})\n", self._inbox)
        if not head or len(self._inbox) < (end := head.end() + int(head[2])):
            return None
        event = (head[1].decode(), head[3].decode(errors="replace"),
                 bytes(memoryview(self._inbox)[head.end():end]))
        del head
        del self._inbox[:end]
        return event

    def _handle_events(self, is_done: Callable[[bool], bool]) -> State | None:
        while event := self._next_event():
            name, detail, data = event
            if len(self.events) < _MOST_NOTED:
                self.events.add(name)
            if name == "wait":
                self.reads = detail
                return "waiting"
            if name == "forks":
                return "crowded"
            if name in ("idle", "shown"):
                self._is_asked = True
                if state := "waiting" if name == "shown" else self._idle(detail, is_done):
                    return state
                self._answer("go")
            elif name == "pixels":
                self._add_shot(detail, data)
            elif name in ("missing", "text"):
                noted = self.missing if name == "missing" else self.texts
                noted += [detail] * (len(noted) < _MOST_NOTED)
        return None

    def _idle(self, report: str, is_done: Callable[[bool], bool]) -> State | None:
        fields = re.fullmatch(r"(\w+) (\d{1,20}(?:\.\d+)?) (\d+)", report)
        if fields and self._idleness.is_waiting(fields[1], float(fields[2]), fields[3],
                                                self.is_patient):
            self.reads = "keys" if fields[1] == "keys" else "window"
            return "resting" if fields[1] == "sleep" else "waiting"
        return "cut" if is_done(True) else None

    def _add_shot(self, size: str, data: bytes) -> None:
        if (match := re.fullmatch(r"(\d{1,9}) (\d{1,9})", size)) and len(self._shots) < 3:
            width, height = int(match[1]), int(match[2])
            room = _MOST_MESSAGE - sum(len(shot.data) for shot in self._shots)
            is_kept = len(data) == 4 * width * height <= room
            self._shots.append(Pixels(width, height, data if is_kept else b""))

    def _answer(self, order: str) -> None:
        if self._is_asked:
            self._is_asked = False
            with suppress(OSError):
                self._line.send(order.encode(), socket.MSG_DONTWAIT)

    def windows(self, limit: float) -> list[Pixels]:
        """Of a program that waits in the mlx stand-in; the largest first."""
        self._answer("shot")
        self.advance(limit)
        shots, self._shots = self._shots, []
        return shots

    @property
    def reads_lines(self) -> bool:
        if self.reads == "window":
            return False
        with suppress(termios.error):  # macOS takes the terminal away from one that has ended
            return self.reads == "line" or bool(
                termios.tcgetattr(self._terminal)[3] & termios.ICANON)
        return True

    def press(self, key: str) -> None:
        """A named key, or text, to which Enter is added if the program reads lines."""
        self.transcript.mark()
        self._idleness, self._heard = Idleness(), time.monotonic()
        if self.reads == "window":
            code = _KEYSYMS.get(key) or ord(key[0].lower())
            self._answer("close" if key == CLOSE else f"key {code}")
            return
        typed = _TYPED.get(key, key)
        if self._has_keypad:
            typed = typed.replace("\x1b[", "\x1bO")
        if self.reads_lines and key not in (ENTER, "Ctrl-D", "Ctrl-C"):
            typed += "\r"
        with suppress(OSError):
            os.write(self._terminal, typed.encode())
