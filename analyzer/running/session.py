"""One run under a pseudo-terminal: letting it go on until it waits, and pressing keys."""

import re
import selectors
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from copy import copy, deepcopy
from typing import NamedTuple

from ..evidence import keys
from ..evidence.run import State
from ..model.limits import MOST_PROCESSES
from . import limits
from .hook.channel import AFTER_A_KEY
from .hook.request import Request
from .idleness import BlockedReader, Idleness
from .inbox import MOST_DATA, Event, Inbox
from .server import Server
from .stopwatch import Stopwatch
from .terminal import PseudoTerminal, Selector
from .transcript import Transcript

_TICK = 0.04  # seconds between looks at its processes and its files
_GATHER = 0.0003  # seconds for output to pile up: waking for each line triples our own work
_MOST_KEPT = 200  # things of one kind that the hook reports
_MOST_WINDOWS = 3
_IDLE_REPORT = re.compile(r"(?P<doing>\w+) (?P<clock>\d{1,20}(?:\.\d+)?) (?P<digest>\d+)")

Listener = Callable[[bytes], None]  # gets all that is printed
# Returns whether a run has shown enough. Its argument is True while the program sleeps or polls.
IsDone = Callable[[bool], bool]
_MOST_TARGET_BYTES, _MOST_PLACE_BYTES, _MOST_MAZE_BYTES = 2**14, 2**21, 2**18  # kept of an event
_BYTES_PER_PIXEL = 4


class Pixels(NamedTuple):
    width: int
    height: int
    data: bytes  # B, G, R, A; empty if the window is too large


class Session:
    """A started process, its terminal, and the channel on which the hook reports."""

    def __init__(self, server: Server, request: Request, listener: Listener | None = None) -> None:
        self.server, self.request, self._listener = server, request, listener
        self.transcript, self.stopwatch = Transcript(), Stopwatch()
        self.exit_code: int | None = None

        # What the hook has reported.
        self.events: set[str] = set()  # the name of each event
        self.denied = ""  # the first thing that the sandbox did not allow
        self.missing: list[str] = []  # modules that its own code could not import
        self.texts: list[str] = []  # that it has put in its windows
        self.inputs: list[str] = []  # that its window listens to: keys, held-keys, mouse
        self.targets: list[str] = []  # for a click, as "x,y label"
        self.places: list[bytes] = []  # what hook/places.py has found, as JSON
        self.made: dict[str, bytes] = {}  # the maze files of a batch, by the number of the job
        self.lines_run = self.work_for_file = 0  # if the hook counts them

        # How it waits.
        self.reads = ""  # "keys", "line", "window", or "" for as its terminal says
        self.polls = False  # it has looked for a key without waiting for one
        self.screen_keeps_changing = False  # it waits for a key, but its screen is never still

        # What the driver knows, which decides how soon a sleep or a poll counts as waiting.
        self.may_be_generating = False
        self.polls_while_generating = True
        self.skips_title = False  # until the first key, any poll counts as waiting

        self._idleness, self._reader = Idleness(), BlockedReader()
        self._is_running = True
        self._awaits_answer = self._has_new_key = False
        self._inbox, self._windows = Inbox(), list[Pixels]()
        self._start(None)

    def _start(self, parked: PseudoTerminal | None) -> None:
        """Ask the server to start the process, with a new terminal and a new channel.

        `parked` is the terminal of the run that this one is a fork of, or None.
        """
        self._terminal = PseudoTerminal(self.request, parked)
        # Both ends stay open here: macOS can lose what is closed before it has been received.
        self._channel, self._program_channel = socket.socketpair()
        self.server.start(self.request, self._terminal.theirs, self._program_channel.fileno())
        self._sources = Selector()
        for source in (self._terminal.ours, self._channel, self.server.control):
            self._sources.register(source, selectors.EVENT_READ)
        self._last_tick = time.monotonic()

    def close(self) -> None:
        """End the run, and all that it has started."""
        # macOS never reaps a program whose terminal holds unread output, so that goes first.
        self._terminal.close()
        if self._is_running:
            self.server.end_run()
        if self._is_parked:
            self.server.signal_run(signal.SIGCONT)  # its display serves the next run
        self._channel.close()
        self._program_channel.close()

    def park(self, limit: float) -> bool:
        """Ask the waiting program to serve forks of itself, and return whether it does.

        `limit` is the run's time limit in seconds. See hook/parking.py.
        """
        if self._awaits_answer and self.request.is_fork:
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
        """Yield a copy of this parked run, which waits at the same prompt with the same output."""
        fork = copy(self)
        for name in ("transcript", "events", "missing", "texts", "_inbox", "_windows", "_reader"):
            setattr(fork, name, deepcopy(getattr(self, name)))
        fork._listener, fork._idleness = listener, Idleness()
        fork.stopwatch = Stopwatch(self.seconds)
        fork.events.remove("parked")
        with self.server.served_by(self._channel):
            fork._start(self._terminal)
            with closing(fork):
                fork.advance(limit)  # until the terminal is its own, Ctrl-C would be lost
                yield fork

    @property
    def seconds(self) -> float:
        """Return the seconds that the run has taken, without its waits for a core or for us."""
        return self.stopwatch.seconds

    @property
    def looks_for_keys(self) -> bool:
        """Return whether the program polls for keys, or one of its threads reads them."""
        return self.polls or self._reader.is_reading

    @property
    def reads_lines(self) -> bool:
        """Return whether the program gets keys only after Enter."""
        if self.reads == "window":
            return False
        return self.reads == "line" or self._terminal.is_in_line_mode

    @property
    def work(self) -> int:
        """Return the lines of code that the program has run, plus the bytes it has printed."""
        return self.lines_run + self.transcript.size

    def advance(self, limit: float, is_done: IsDone = lambda _: False) -> State:
        """Let the program go on, and return why it stopped.

        That is when it ends, waits, breaks a limit, has run for `limit` seconds in all, or when
        `is_done` says so.
        """
        with self.stopwatch.running():
            self._answer("go")
            while not (state := self._step(limit, is_done)):
                pass
        if state == "resting" and not self.request.real_sleeps:
            self.events |= {"slept", "timing"}  # what it sleeps for may come in real time
        return state

    def _step(self, limit: float, is_done: IsDone) -> State | None:
        """Handle the next output or event. Return the state in which the run stops, or None."""
        if time.monotonic() - self._last_tick >= _TICK and (state := self._tick(limit, is_done)):
            return state
        ready = [key.fileobj for key, _ in self._sources.select(_TICK)]
        if self._channel in ready:
            self._read_channel()
        elif ready == [self._terminal.ours]:
            time.sleep(_GATHER)
        # In this order, whatever it printed before an event or its end has been read.
        self._read_terminal()
        while event := self._inbox.take():
            if state := self._handle(event, is_done):
                return state
        if self.server.control in ready and self._channel not in ready:
            self.exit_code = self.server.await_end()
            self._is_running = False
            self._read_terminal()
            return "overfull" if self.server.workspace.is_overfull(more_bytes=0) else "exited"
        return None

    def _tick(self, limit: float, is_done: IsDone) -> State | None:
        """Check the run's processes and limits. Return the state in which it stops, or None."""
        self.server.cores.check_stop()
        usage = self.server.usage()
        if usage.queued is not None:
            self.stopwatch.queued = max(self.stopwatch.queued or 0, usage.queued)
        if len(usage.processes) > MOST_PROCESSES:
            return "crowded"
        if limits.uses_too_much_memory(usage.processes):
            return "out-of-memory"
        if self.server.workspace.is_overfull(limits.unlinked_bytes(usage.processes)):
            return "overfull"
        self._last_tick = time.monotonic()
        self._read_terminal()
        if self._reader.is_waiting(usage, self._idleness, self._may_be_generating("keys")):
            self.reads, self.screen_keeps_changing = "", self._reader.screen_keeps_changing
            return "waiting"
        if is_done(False):
            return "cut"
        return "timeout" if self.seconds > limit else None

    def _read_terminal(self) -> None:
        """Pass what the program has printed to the transcript and to all that follow it."""
        if data := self._terminal.read():
            self.transcript.add(data)
            self._idleness.add(data)
            if self._listener:
                self._listener(data)

    def _read_channel(self) -> None:
        """Put what the hook has sent into the inbox. Stop reading a closed or flooded channel."""
        data = b""
        with suppress(OSError):
            data = self._channel.recv(2**20)
        if not data or not self._inbox.add(data):
            self._sources.unregister(self._channel)

    def _handle(self, event: Event, is_done: IsDone) -> State | None:
        """Act on one event of the hook. Return the state in which the run stops, or None."""
        if len(self.events) < _MOST_KEPT:
            self.events.add(event.name)
        if event.name in ("wait", "shown", "idle", "pause", "writes"):
            self._awaits_answer = True
        if event.name == "wait":
            self.reads, self.screen_keeps_changing = event.detail, False
        if event.name in ("wait", "shown", "parked"):
            return "waiting"
        if event.name == "forks":
            return "crowded"
        if event.name == "idle" and (state := self._on_idle(event.detail, is_done)):
            return state
        self._keep(event)
        self._answer("go")
        return None

    def _keep(self, event: Event) -> None:
        """Keep the facts in an event that does not stop the run."""
        name, detail, data = event
        if name == "inputs":
            self.inputs = detail.split()
            self.targets = data[:_MOST_TARGET_BYTES].decode(errors="replace").splitlines()
        elif name in ("work", "writes") and detail.isdecimal():
            self.lines_run = int(detail)
            if name == "writes":
                self.work_for_file = self.work
        elif name == "pause":
            self.transcript.note_screen()
        elif name == "denied":
            self.denied = self.denied or detail
        elif name == "place" and len(self.places) < _MOST_KEPT:
            self.places.append(data[:_MOST_PLACE_BYTES])
        elif name == "made" and len(self.made) < _MOST_KEPT:
            self.made[detail] = data[:_MOST_MAZE_BYTES]
        elif name == "pixels":
            self._keep_window(detail, data)
        elif name in ("import", "compile") and self.server.host.preload:
            self.server.host.preload.note(name, detail.removeprefix(f"{self.server.work}/"))
        elif name == "missing" and len(self.missing) < _MOST_KEPT:
            self.missing.append(detail)
        elif name == "text" and len(self.texts) < _MOST_KEPT:
            self.texts.append(detail)

    def _on_idle(self, detail: str, is_done: IsDone) -> State | None:
        """Take the hook's report that the program sleeps or polls for keys.

        Return the state in which the run stops, or None if it should go on.
        """
        if report := _IDLE_REPORT.fullmatch(detail):
            doing = report["doing"]
            self.polls = self.polls or doing != "sleep"
            is_waiting = self._idleness.is_waiting(
                doing, float(report["clock"]), report["digest"], self._may_be_generating(doing))
            if is_waiting or (self.skips_title and doing != "sleep"):
                self.reads = "keys" if doing == "keys" else "window"
                self.screen_keeps_changing = self._idleness.screen_keeps_changing
                return "resting" if doing == "sleep" else "waiting"
        return "cut" if is_done(True) else None

    def _may_be_generating(self, doing: str) -> bool:
        """Return whether the program may be generating its maze while it sleeps or polls.

        `doing` is the word that the hook has reported, such as "sleep" or "keys".
        """
        return self.may_be_generating and (doing == "sleep" or self.polls_while_generating)

    def _keep_window(self, size: str, data: bytes) -> None:
        """Keep a window that the hook has sent. One that is too large is kept without pixels."""
        match = re.fullmatch(r"(\d{1,9}) (\d{1,9})", size)
        if match and len(self._windows) < _MOST_WINDOWS:
            width, height = int(match[1]), int(match[2])
            room = MOST_DATA - sum(len(window.data) for window in self._windows)
            is_kept = len(data) == _BYTES_PER_PIXEL * width * height and len(data) <= room
            self._windows.append(Pixels(width, height, data if is_kept else b""))

    def _answer(self, answer: str) -> None:
        """Send an answer to the hook, if the hook is waiting for one."""
        if not self._awaits_answer:
            return
        if self._has_new_key:
            answer = AFTER_A_KEY + answer
        self._awaits_answer = self._has_new_key = False
        with suppress(OSError):
            self._channel.send(answer.encode(), socket.MSG_DONTWAIT)

    def windows(self, limit: float) -> list[Pixels]:
        """Return the windows of a program that waits in the mlx stand-in, the largest first."""
        self._answer("shot")
        self.advance(limit)
        windows, self._windows = self._windows, []
        return windows

    def press(self, stroke: str) -> None:
        """Press one key, or type one line, in the notation of evidence/keys.py."""
        self.transcript.mark()
        self._idleness, self._reader = Idleness(), BlockedReader()
        self._has_new_key, self.skips_title = True, False
        if self.reads == "window":
            self._answer(keys.for_window(stroke))
        else:
            self._terminal.press(stroke)

    def interrupt(self) -> None:
        """Send Ctrl-C to a program that waits for our answer, before it can go on."""
        self._awaits_answer = False
        self.press(keys.CTRL_C)

    def type(self, data: bytes) -> None:
        """Pass on bytes from the user's own keyboard."""
        self._terminal.type(data)
