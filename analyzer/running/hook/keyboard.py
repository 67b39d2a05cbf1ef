"""Telling the runner when the program waits for a key, however it reads one."""

from __future__ import annotations

import _thread
import builtins
import io
import os
import select
import sys
import termios
import time

from . import channel, clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_read, _select, _poll = os.read, select.select, getattr(select, "poll", None)
_SHORTEST_LOOK = 0.005  # what a look with no timeout counts for, in seconds
_MOST_THREAD_WAITS, _THREAD_WAIT = 200, 0.01  # how often we wait for threads, and for how long
_IDLE_CPU_SECONDS = 0.002  # threads that use less during one such wait have finished
_LOCAL_MODES, _CONTROL_CHARACTERS = 3, 6  # places in the list that tcgetattr returns

typed_ahead: list[bytes] = []  # lines for sys.stdin, in a batch


def has_key(terminal: Any = 0) -> bool:
    """Return whether a key is there to be read."""
    return bool(_select([terminal], [], [], 0)[0])


def announce_wait(reads: str = "") -> None:
    """Tell the runner that the program is about to block until a key comes."""
    if not clock.is_main_thread():
        clock.state.has_key_thread = True  # that says nothing yet about the main work
        return
    _let_threads_finish()
    clock.flush()
    channel.ask("wait", reads)


def _let_threads_finish() -> None:
    """Wait a little while other threads are working, since they may still draw or write."""
    if not _thread._count():
        return
    for _ in range(_MOST_THREAD_WAITS):
        before = time.process_time()
        clock.real_sleep(_THREAD_WAIT)
        if time.process_time() - before < _IDLE_CPU_SECONDS:
            break


def look_for_key(seconds: float) -> None:
    """Pass the time for which the program would have waited for a key that did not come."""
    if clock.is_main_thread():
        clock.pass_time(max(seconds, _SHORTEST_LOOK) if clock.skips_sleeps() else seconds)
        clock.idle("keys")
    else:
        clock.state.has_key_thread = True
        clock.real_sleep(min(seconds, _SHORTEST_LOOK))


def _before_reading(terminal: int, timeout: float | None) -> None:
    """Tell the runner if a read of the terminal is about to find no key."""
    if not has_key(terminal):
        _without_a_key(timeout)


def _without_a_key(timeout: float | None) -> None:
    """Report a read that finds no key. With no timeout, the read will block."""
    if timeout is None:
        announce_wait()
    else:
        look_for_key(timeout)


def _timeout_of(terminal: int) -> float | None:
    """Return the seconds for which a read of the terminal waits, or None for no limit."""
    modes = termios.tcgetattr(terminal)
    controls = modes[_CONTROL_CHARACTERS]
    if not modes[_LOCAL_MODES] & termios.ICANON and controls[termios.VMIN] == 0:
        return float(controls[termios.VTIME] / 10)  # VTIME is in tenths of a second
    return None if os.get_blocking(terminal) else 0


def read(descriptor: int, size: int, /) -> bytes:
    """Do what os.read does, but first tell the runner if a terminal has no key to read."""
    if os.isatty(descriptor):
        _before_reading(descriptor, _timeout_of(descriptor))
    return _read(descriptor, size)


def _has_terminal(readers: Any) -> bool:
    """Return whether one of these files or descriptors is a terminal."""
    return any(os.isatty(each if isinstance(each, int) else each.fileno()) for each in readers)


def select_(readers: Any, writers: Any, errors: Any, timeout: Any = None, /) -> Any:
    """Do what select.select does, but first tell the runner if it would wait for a key."""
    readers = list(readers)
    if _has_terminal(readers) and not any(_select(readers, writers, errors, 0)):
        _without_a_key(timeout)
        if timeout:
            timeout = 0  # that time has just been passed
    return _select(readers, writers, errors, timeout)


class Poll:
    """Takes the place of select.poll."""

    def __init__(self) -> None:
        assert _poll
        self._real, self._readers = _poll(), set[int]()
        self.modify = self._real.modify

    def register(self, file: Any, mask: int = select.POLLIN | select.POLLOUT) -> None:
        self._real.register(file, mask)
        if mask & select.POLLIN:
            self._readers.add(file if isinstance(file, int) else file.fileno())

    def unregister(self, file: Any) -> None:
        self._real.unregister(file)
        self._readers.discard(file if isinstance(file, int) else file.fileno())

    def poll(self, timeout: float | None = None) -> Any:
        """Return the ready files, but first tell the runner if the program waits for a key."""
        if _has_terminal(self._readers) and not self._real.poll(0):
            is_endless = timeout is None or timeout < 0
            _without_a_key(None if is_endless else (timeout or 0) / 1000)
            timeout = None if is_endless else 0
        return self._real.poll(timeout)


class _Keyboard(io.FileIO):
    """The file behind sys.stdin, which reports each read that finds no key."""

    def readinto(self, buffer: Any) -> Any:
        """Read the next line of a batch, or else the terminal. Return the number of bytes."""
        if typed_ahead:
            return io.BytesIO(typed_ahead.pop(0)).readinto(buffer)
        if self.isatty():
            _before_reading(0, _timeout_of(0))
        return super().readinto(buffer)

    def readall(self) -> bytes:
        return b"".join(iter(lambda: read(0, 4096), b""))


def replace_stdin() -> None:
    stream = io.TextIOWrapper(io.BufferedReader(_Keyboard(0, closefd=False)), "utf-8",
                              newline="\n")
    vars(sys).update(stdin=stream, __stdin__=stream)


def input_(prompt: object = "", /) -> str:
    """Take the place of input, which reads a terminal in C, where the hook cannot see it."""
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.removesuffix("\n")


def announce_reads() -> None:
    """Replace input, os.read, select and poll with versions that report waits for a key."""
    builtins.input, os.read, select.select = input_, read, select_
    if _poll:
        vars(select)["poll"] = Poll
