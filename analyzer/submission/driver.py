"""Driving one run under a pseudo-terminal until its file is there or never will be."""

import fcntl
import os
import selectors
import signal
import struct
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from threading import Event
from typing import Literal, NamedTuple

from ..reading.errors import InputError
from ..reading.maze import parse_maze
from .scratch import OutputFile
from .transcript import Transcript, quit_key

# What the hook reports.
READY, WAITS, SLEPT, FAKED_MLX = b"rwsm"

_LINES, _COLUMNS = 100, 250
_TICK = 0.01
# Seconds for which a whole file must rest when the program gives no other sign:
_REST_IF_QUIET, _REST_IF_NOISY, _REST_IF_PATIENT = 0.1, 0.4, 1.0
_QUIET_BEFORE_KEY = 0.5
_ENTER, _END_OF_INPUT = b"\n", b"\x04"
_MOST_PROMPTS = 6

Ending = Literal["exited", "wrote", "waiting", "timeout"]


class Launch(NamedTuple):
    command: Sequence[str]
    folder: str
    environment: Mapping[str, str]
    output_name: str
    timeout: float
    is_patient: bool  # wait longer for the file to be written again


class Trace(NamedTuple):
    """What one run did."""

    ending: Ending
    content: bytes | None
    is_whole: bool  # the content has a grid, an entry, an exit and a path
    was_rewritten: bool
    log: str
    events: frozenset[int]
    seconds: float


def _is_whole(content: bytes | None) -> bool:
    try:
        return content is not None and not parse_maze(content).bad_lines
    except InputError:
        return False


def drive(launch: Launch, stop: Event) -> Trace:
    with ExitStack() as cleanup:
        output = OutputFile(launch.folder, launch.output_name)
        cleanup.callback(output.close)
        terminal, program_side = os.openpty()
        events, hook_side = os.pipe()
        # Holding the program's side open too keeps its last output readable.
        for descriptor in (terminal, program_side, events, hook_side):
            cleanup.callback(os.close, descriptor)
        for descriptor in (terminal, events, hook_side):
            os.set_blocking(descriptor, False)
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", _LINES, _COLUMNS, 0, 0))
        _silence_echo(program_side)
        selector = cleanup.enter_context(selectors.DefaultSelector())
        selector.register(terminal, selectors.EVENT_READ)
        selector.register(events, selectors.EVENT_READ)
        process = subprocess.Popen(
            launch.command, cwd=launch.folder, start_new_session=True,
            env={**launch.environment, "MAZECHECK_EVENTS": str(hook_side)},
            stdin=program_side, stdout=program_side, stderr=program_side,
            pass_fds=[hook_side],
        )
        cleanup.callback(_end_group, process)
        session = _Session(launch, process, terminal, events, output)
        while not (ending := session.step()):
            if stop.is_set():
                raise KeyboardInterrupt
            selector.select(_TICK)
        return session.trace(ending)


def _silence_echo(terminal: int) -> None:
    """The runner's keys must not count as the program's words."""
    modes = termios.tcgetattr(terminal)
    modes[3] &= ~termios.ECHO
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _drain(descriptor: int) -> bytes:
    """What is waiting, but not so much that a flood outlasts the time limit."""
    chunks: list[bytes] = []
    with suppress(OSError):
        while len(chunks) < 64 and (chunk := os.read(descriptor, 2**16)):
            chunks.append(chunk)
    return b"".join(chunks)


class _Session:
    def __init__(
        self, launch: Launch, process: "subprocess.Popen[bytes]", terminal: int,
        events: int, output: OutputFile,
    ) -> None:
        self.launch, self.process, self.output = launch, process, output
        self.terminal, self.event_pipe = terminal, events
        self.transcript = Transcript()
        self.started = self.heard = self.changed = time.monotonic()
        self.events: set[int] = set()
        self.prompts = self.keys = 0
        self.version: object = None
        self.content: bytes | None = None
        self.first_whole: bytes | None = None
        self.is_whole = False

    def step(self) -> Ending | None:
        # In this order, whatever came before an exit or a prompt has been seen.
        has_exited = self.process.poll() is not None
        events = _drain(self.event_pipe)
        self.events.update(events)
        if printed := _drain(self.terminal):
            self.transcript.add(printed)
            self.heard = time.monotonic()
        self._watch_file(force=has_exited or WAITS in events)
        if has_exited:
            return "exited"
        is_late = time.monotonic() - self.started > self.launch.timeout
        if self.is_whole:
            return "wrote" if WAITS in events or is_late or self._has_rested() else None
        return "timeout" if is_late else self._prod(WAITS in events)

    def _watch_file(self, force: bool) -> None:
        version = self.output.version()
        if version != self.version:
            self.version, self.changed = version, time.monotonic()
        elif not force:
            return
        self.content = self.output.read()
        self.is_whole = _is_whole(self.content)
        if self.is_whole and self.first_whole is None:
            self.first_whole = self.content

    def _has_rested(self) -> bool:
        now = time.monotonic()
        if self.launch.is_patient:
            return now - self.changed > _REST_IF_PATIENT
        # Without its newline, the path may still be growing.
        is_done = now - self.heard > _REST_IF_QUIET and (self.content or b"").endswith(b"\n")
        return now - self.changed > (_REST_IF_QUIET if is_done else _REST_IF_NOISY)

    def _prod(self, is_prompt: bool) -> Ending | None:
        """With no whole file yet, answer a prompt, or a silence that may be one."""
        now = time.monotonic()
        if is_prompt and not self.prompts:
            self.keys = 0  # the hook has thrown away those that were pressed blindly
        self.prompts += is_prompt
        if self.prompts > _MOST_PROMPTS:
            return "waiting"
        if is_prompt or now - self.heard > _QUIET_BEFORE_KEY:
            with suppress(OSError):
                os.write(self.terminal, self._next_key())
            self.keys, self.heard = self.keys + 1, now
        return None

    def _next_key(self) -> bytes:
        """Enter gets past a title screen; some write only when their menu is left."""
        if self.keys in (1, 2) and (key := quit_key(self.transcript.text())):
            return key.encode() + _ENTER
        return _ENTER if self.keys < 2 else _END_OF_INPUT

    def trace(self, ending: Ending) -> Trace:
        return Trace(
            ending, self.content, self.is_whole,
            was_rewritten=self.first_whole not in (None, self.content),
            log=self.transcript.text(), events=frozenset(self.events),
            seconds=time.monotonic() - self.started,
        )
