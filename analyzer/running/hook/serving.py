"""Making a fork for each request of the runner, and ending all that it leaves."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import array
import marshal
import os
import posix  # whose fork is not counted as the program's

from . import keyboard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def fork_for_each(
    control: Any, prepare: Callable[[dict[str, Any]], None], display: int = 0
) -> list[int]:
    """Fork for each request on the socket `control`, and send back each fork's exit code.

    Only the forks return, each with the descriptors of its terminal and its channel. `prepare`
    gets the fields of the request before the fork. `display` is a process that outlives the runs.
    """
    wakeup_reader, wakeup_writer = os.pipe()  # a byte comes through when a child ends
    os.set_blocking(wakeup_writer, False)
    handler = _signal.signal(_signal.SIGCHLD, lambda *_: None)
    _signal.set_wakeup_fd(wakeup_writer, warn_on_full_buffer=False)
    while message := _receive(control):
        request, descriptors = message
        if not descriptors:
            continue  # a request to end a run that had ended already
        prepare(request)
        if not (child := posix.fork()):
            _signal.set_wakeup_fd(-1)
            _signal.signal(_signal.SIGCHLD, handler or _signal.SIG_DFL)
            for descriptor in (control.detach(), wakeup_reader, wakeup_writer):
                os.close(descriptor)
            return descriptors
        for descriptor in descriptors:
            os.close(descriptor)
        exit_code = _wait_and_clean_up(child, control, wakeup_reader, display)
        control.sendall(b"%d\n" % exit_code)
    os._exit(0)


def _receive(control: Any) -> tuple[dict[str, Any], list[int]] | None:
    """Return the next request and its descriptors, or None if the runner has gone."""
    # First come the length of the request, as 8 digits, and two descriptors of 4 bytes each.
    head, extras, _, _ = control.recvmsg(8, _socket.CMSG_SPACE(8))
    body, size = b"", int(head or 0)
    while len(body) < size and (more := control.recv(size - len(body))):
        body += more
    descriptors = [number for _, _, data in extras for number in array.array("i", data)]
    return (marshal.loads(body), descriptors) if body else None


def _wait_and_clean_up(child: int, control: Any, wakeup_reader: int, display: int) -> int:
    """Wait for the run `child` to end, kill what it has left, and return its exit code.

    Anything that comes on `control` means that the runner wants the run killed now.
    """
    while not (ended := os.wait4(child, os.WNOHANG))[0]:
        if control in keyboard._select([control, wakeup_reader], [], [])[0]:
            _kill(-child)
            _kill(child)
            ended = os.wait4(child, 0)
            break
        os.read(wakeup_reader, 512)
    _kill(-child)
    while orphans := [each for each in children() if each != display]:
        for orphan in orphans:
            _kill(orphan)
        for orphan in orphans:
            os.waitpid(orphan, 0)
    return os.waitstatus_to_exitcode(ended[1])


def children() -> list[int]:
    """Return the ids of this process's children. Only Linux tells them."""
    try:
        with open(f"/proc/self/task/{os.getpid()}/children", "rb") as file:
            return list(map(int, file.read().split()))
    except OSError:
        return []


def _kill(process: int) -> None:
    """Kill a process, or for a negative id a process group, if it still exists."""
    try:
        os.kill(process, _signal.SIGKILL)
    except OSError:
        pass
