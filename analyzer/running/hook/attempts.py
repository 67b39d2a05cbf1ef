"""Reporting what the program tries to do outside of its own process and its copy.

The event "child" says that it starts another program. The event "denied" says that it tries what
only the sandbox forbids. It may catch that error and say anything, so the attempt is what counts.
Python's audit events show each attempt just before it is made.
"""

from __future__ import annotations

import os
import sys

from . import channel
from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For each audit event that changes a file, the place of that file among its arguments.
_CHANGES = {"os.mkdir": 0, "os.remove": 0, "os.rmdir": 0, "os.truncate": 0, "os.rename": 1,
            "os.link": 1, "os.symlink": 1, "sqlite3.connect": 0}
_NETWORK = {"socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"}
_LISTINGS = {"os.listdir", "os.scandir"}
_STARTS = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn"}
_WATCHED = {"open", "import", "socket.__new__", *_CHANGES, *_NETWORK, *_LISTINGS, *_STARTS}
# Python's import system may look into any folder of sys.path, and our hook into /proc.
_NOT_THE_PROGRAM = ("importlib._", "_frozen_importlib", "mazecheck_hook.attempts",
                    "mazecheck_hook.parking", "mazecheck_hook.serving")
# These need /dev/shm. Under Landlock that is the user's own, so it stays closed.
_SHARED_MEMORY = ("multiprocessing.synchronize", "multiprocessing.shared_memory",
                  "multiprocessing.heap")
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT


def report_attempts() -> None:
    """From now on, report each program that this process starts, and each denied attempt."""
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: Any) -> None:
    """Report an audit event that starts a program, or that the sandbox will deny."""
    if event not in _WATCHED:
        return
    if event in _STARTS:
        channel.send_once("child")
        return
    caller = sys._getframe().f_back
    module = caller.f_globals.get("__name__", "") if caller else ""
    if not request.sandbox or (event != "import" and module.startswith(_NOT_THE_PROGRAM)):
        return
    try:
        if _is_denied(event, arguments, caller):
            channel.send_once("denied", f"{event} {arguments[0]}")
    except (OSError, ValueError):
        pass  # the path is no path, which the program will be told itself


def _is_denied(event: str, arguments: Any, caller: Any) -> bool:
    """Return whether the sandbox forbids an attempt that would work outside the sandbox.

    `event` and `arguments` are those of an audit event, and `caller` is the frame that caused it.
    """
    if event in _CHANGES:
        return _is_write_denied(arguments[_CHANGES[event]])
    if event == "open" and arguments[2] & _WRITE_FLAGS:
        return _is_write_denied(arguments[0])
    if event in _NETWORK:
        # Our own display has a local socket, whose address is a path and no (host, port).
        return event.startswith("socket.get") or isinstance(arguments[1], tuple)
    if request.sandbox != "landlock":
        return False  # bubblewrap hides what it does not allow, so nothing else can be known
    if event == "import":
        return arguments[0] in _SHARED_MEMORY
    if event == "socket.__new__":
        # A socket that is made from a descriptor, as each of a pair is, exists already.
        return caller is None or caller.f_locals.get("fileno") is None
    return _is_read_denied(arguments[0])


def _outside_path(path: Any) -> str:
    """Return the full path, or "" if it lies in one of the program's own folders."""
    if not isinstance(path, (str, bytes, os.PathLike)):
        return ""
    full = os.path.abspath(os.fsdecode(path))
    if f"{full}/".startswith((f"{request.root}/", f"{request.temp}/")):
        return ""
    return full


def _is_write_denied(path: Any) -> bool:
    """Return whether the path lies outside the copy, in a folder that exists."""
    full = _outside_path(path)
    if not full:
        return False
    if full.startswith("/dev/"):  # the usual devices are allowed
        return request.sandbox == "landlock" and full.startswith("/dev/shm/")
    return os.path.isdir(os.path.dirname(full))


def _is_read_denied(path: Any) -> bool:
    """Return whether the user may read the path, and yet it cannot be opened."""
    full = _outside_path(path)
    if not full or not os.access(full, os.R_OK):  # Landlock has no effect on this question
        return False
    try:
        os.close(os.open(full, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY))
    except PermissionError:
        return True
    return False
