"""One run under a pseudo-terminal: letting it go on until it waits, and pressing keys."""

import fcntl
import os
import re
import selectors
import signal
import socket
import struct
import sys
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from copy import copy, deepcopy
from typing import NamedTuple

from ..evidence import keys
from ..evidence.run import State
from ..model.limits import MOST_PROCESSES
from . import limits
from .idleness import Idleness
from .sandbox import Landlock
from .server import Launch, Server
from .stopwatch import Stopwatch
from .transcript import Transcript

_TICK = 0.04  # seconds between looks at its processes and its files
_GATHER = 0.0003  # seconds for output to pile up: waking for each line triples our own work
_QUIET_TICKS, _RESTLESS_TICKS = 3, 20  # for a program that reads where the hook does not see
_MOST_MESSAGE = 33_000_000  # bytes: the pixels of the largest window
_MOST_NOTED = 200
# select cannot take high descriptors, and macOS cannot poll a terminal.
_Selector = selectors.PollSelector if sys.platform == "linux" else selectors.SelectSelector
Listener = Callable[[bytes], None]  # to what is printed


class Pixels(NamedTuple):
    width: int
    height: int
    data: bytes  # B, G, R, A; empty if the window is too large


def _open_terminal(launch: Launch, like: int | None) -> tuple[int, int]:
    """Return our side, and the program's."""
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", *launch.terminal[::-1], 0, 0))
    modes = termios.tcgetattr(theirs if like is None else like)
    if like is not None:
        os.set_blocking(theirs, os.get_blocking(like))
    elif not launch.echoes:  # nobody watches the screen
        modes[1] &= ~termios.OPOST  # which doubles what printing a frame costs
        modes[3] &= ~termios.ECHO  # our keys must not count as the program's words
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    return ours, theirs


class Session:
    """A started process, its terminal, and the line on which the hook reports."""

    def __init__(self, server: Server, launch: Launch, listener: Listener | None = None) -> None:
        self.server, self._listener = server, listener
        self.transcript, self._idleness = Transcript(), Idleness()
        self.events = {"landlock"} if isinstance(server.host.sandbox, Landlock) else set[str]()
        self.missing: list[str] = []  # modules that its own code could not import
        self.texts: list[str] = []  # that it has put in its windows
        self.inputs: list[str] = []  # that its window listens to: keys, held-keys, mouse
        self.targets: list[str] = []  # for a click, as "x,y label"
        self.places: list[bytes] = []  # what the hook has found by watching, as JSON
        self.made: dict[str, bytes] = {}  # the files of a batch, by their number
        self.exit_code: int | None = None
        self.lines_run = self.work_for_file = 0  # if the hook counts them
        self.is_restless = False  # it waits for a key, but its screen keeps changing
        self._quiet_ticks = self._reading_ticks = 0
        self.reads = ""  # how it waits: "keys", "line", "window" or "" for as the terminal says
        self.polls = False  # it has looked for a key without waiting for one
        self.is_patient = False  # polling for a key is less readily taken for waiting
        self._is_running, self._is_asked, self._has_keypad = True, False, False
        self._inbox, self._shots = bytearray(), list[Pixels]()
        self._launch, self.stopwatch = launch, Stopwatch()
        self._start(None)

    def _start(self, parked: int | None) -> None:
        """`parked` is the terminal of the program that this one is a fork of."""
        self._terminal, self._program_side = _open_terminal(self._launch, parked)
        self._line, self._program_line = socket.socketpair()
        # Both stay open here too: macOS can lose what is closed before it has been received.
        self.server.start(self._launch, self._program_side, self._program_line.fileno())
        self._sources = _Selector()
        for source in (self._terminal, self._line, self.server.control):
            self._sources.register(source, selectors.EVENT_READ)
        self._ticked = time.monotonic()

    def park(self, limit: float) -> bool:
        """Return whether the waiting program now serves forks of itself. See hook/parking.py."""
        if self._is_asked and self._launch.is_fork:
            self._answer("park")
            self.advance(limit)
        if self._is_parked:  # nothing watches its limits between forks
            self.server.signal_run(signal.SIGSTOP)
        return self._is_parked

    @property
    def _is_parked(self) -> bool:
        return "parked" in self.events

    @contextmanager
    def fork(self, limit: float, listener: Listener | None) -> Iterator["Session"]:
        """Yield a run that waits where this parked one does, and knows what it has shown."""
        twin = copy(self)
        for name in ("transcript", "events", "missing", "texts", "_inbox", "_shots"):
            setattr(twin, name, deepcopy(getattr(self, name)))
        twin._listener, twin._idleness = listener, Idleness()
        twin.stopwatch = Stopwatch(self.seconds)
        twin.events.remove("parked")
        with self.server.served_by(self._line):
            twin._start(self._program_side)
            with closing(twin):
                twin.advance(limit)  # until the terminal is its own, Ctrl-C would be lost
                yield twin

    def close(self) -> None:
        # macOS never reaps a program whose terminal holds unread output, so that goes first.
        os.close(self._terminal)
        os.close(self._program_side)
        if self._is_running:
            self.server.end_run()
        if self._is_parked:
            self.server.signal_run(signal.SIGCONT)  # its display serves the next run
        self._line.close()
        self._program_line.close()

    @property
    def seconds(self) -> float:
        return self.stopwatch.seconds

    @property
    def looks_for_keys(self) -> bool:
        """It polls for them, or a thread of it reads them."""
        return self.polls or self._reading_ticks > 0

    @property
    def work(self) -> int:
        """The lines that it has run and the bytes that it has printed, which cost about alike."""
        return self.lines_run + self.transcript.size

    def advance(self, limit: float, is_done: Callable[[bool], bool] = lambda _: False) -> State:
        """Go on until it ends or waits, or has run for `limit` seconds in all.

        `is_done` may cut it short. It is asked now and then, and with True when it idles.
        """
        with self.stopwatch.running():
            return self._until_it_stops(limit, is_done)

    def _until_it_stops(self, limit: float, is_done: Callable[[bool], bool]) -> State:
        self._answer("go")
        while True:
            if time.monotonic() - self._ticked >= _TICK and (state := self._tick(limit, is_done)):
                return state
            ready = [key.fileobj for key, _ in self._sources.select(_TICK)]
            if self._line in ready:
                self._receive()
            elif ready == [self._terminal]:
                time.sleep(_GATHER)
            # In this order, whatever it printed before an event or its end has been read.
            self._drain()
            if state := self._handle_events(is_done):
                return state
            if self.server.control in ready:
                self.exit_code = self.server.await_end()
                self._is_running = False
                self._drain()
                return "overfull" if self.server.workspace.is_overfull(0) else "exited"

    def _tick(self, limit: float, is_done: Callable[[bool], bool]) -> State | None:
        self.server.cores.check_stop()
        census = self.server.census()
        if census.delayed is not None:
            self.stopwatch.delayed = max(self.stopwatch.delayed or 0, census.delayed)
        if len(census.processes) > MOST_PROCESSES:
            return "crowded"
        if self.server.workspace.is_overfull(limits.unlinked_bytes(census.processes)):
            return "overfull"
        self._ticked = time.monotonic()
        if self._waits_unseen(census):
            return "waiting"
        if is_done(False):
            return "cut"
        return "timeout" if self.seconds > limit else None

    def _waits_unseen(self, census: limits.Census) -> bool:
        """It reads the terminal in C or in a thread, while others may paint the screen."""
        if not census.is_reading:
            self._quiet_ticks = self._reading_ticks = 0
        if not census.is_reading or census.busy and self.is_patient:
            return False
        self._drain()
        self._reading_ticks += 1
        # On a busy machine, a thread that paints may never be seen at rest.
        is_quiet = not (self._idleness.has_news() or census.busy)
        self._quiet_ticks = self._quiet_ticks + 1 if is_quiet else 0
        if self._quiet_ticks < _QUIET_TICKS and self._reading_ticks < _RESTLESS_TICKS:
            return False
        self.reads, self.is_restless = "", self._quiet_ticks < _QUIET_TICKS
        self._quiet_ticks = self._reading_ticks = 0
        return True

    def _drain(self) -> None:
        """What is waiting, but not so much that a flood outlasts the time limit."""
        chunks: list[bytes] = []
        with suppress(OSError):
            while len(chunks) < 64 and (chunk := os.read(self._terminal, 2**16)):
                chunks.append(chunk)
        if data := b"".join(chunks):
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
                self.reads, self.is_restless, self._is_asked = detail, False, True
            if name in ("wait", "parked"):
                return "waiting"
            if name == "forks":
                return "crowded"
            if name in ("idle", "shown"):
                self._is_asked = True
                if state := "waiting" if name == "shown" else self._idle(detail, is_done):
                    return state
                self._answer("go")
            else:
                self._note(name, detail, data)
        return None

    def _note(self, name: str, detail: str, data: bytes) -> None:
        """Keep what an event tells that does not stop the run."""
        if name == "inputs":
            self.inputs = detail.split()
            self.targets = data[:2**14].decode(errors="replace").splitlines()
        elif name in ("work", "writes") and detail.isdecimal():
            self.lines_run = int(detail)
            if name == "writes":
                self.work_for_file, self._is_asked = self.work, True
                self._answer("go")
        elif name == "pause":
            self.transcript.note_screen()
            self._is_asked = True
            self._answer("go")
        elif name == "place" and len(self.places) < _MOST_NOTED:
            self.places.append(data[:2**21])
        elif name == "made" and len(self.made) < _MOST_NOTED:
            self.made[detail] = data[:2**18]
        elif name == "pixels":
            self._add_shot(detail, data)
        elif name in ("import", "compile") and self.server.host.preload:
            self.server.host.preload.note(name, detail.removeprefix(f"{self.server.work}/"))
        elif name in ("missing", "text"):
            noted = self.missing if name == "missing" else self.texts
            if len(noted) < _MOST_NOTED:
                noted.append(detail)

    def _idle(self, report: str, is_done: Callable[[bool], bool]) -> State | None:
        fields = re.fullmatch(r"(\w+) (\d{1,20}(?:\.\d+)?) (\d+)", report)
        self.polls = self.polls or bool(fields and fields[1] != "sleep")
        if fields and self._idleness.is_waiting(fields[1], float(fields[2]), fields[3],
                                                self.is_patient):
            self.reads = "keys" if fields[1] == "keys" else "window"
            self.is_restless = self._idleness.is_restless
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

    def press(self, stroke: str) -> None:
        """One key, or one line, in the notation of keys.py."""
        self.transcript.mark()
        self._idleness, self._quiet_ticks, self._reading_ticks = Idleness(), 0, 0
        if self.reads == "window":
            self._answer(keys.for_window(stroke))
            return
        typed = keys.typed(stroke)
        self.type((typed.replace("\x1b[", "\x1bO") if self._has_keypad else typed).encode())

    def interrupt(self) -> None:
        """Send Ctrl-C to a program that stands still at a report, before it can go on."""
        self._is_asked = False
        self.press(keys.CTRL_C)

    def type(self, data: bytes) -> None:
        with suppress(OSError):
            os.write(self._terminal, data)
        # A look makes Linux hand it over now, so that no signal comes just as a read begins.
        with _Selector() as look:
            look.register(self._program_side, selectors.EVENT_READ)
            look.select(0)
