"""Starts each run, as a fork of itself or as a new process, and ends all that a run leaves.

It never runs the student's code itself: only libraries are loaded before a fork.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import resource
import sys

from . import channel, forked, parking, serving, setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_SUBREAPER = 36  # PR_SET_CHILD_SUBREAPER


def serve() -> None:
    control = _socket.socket(fileno=int(os.environ.pop("MAZECHECK_SERVER")))
    os.set_inheritable(control.fileno(), False)
    del sys.path[0]
    _adopt_orphans()
    channel.on_park.append(parking.park)
    display = _start_display(os.environ.pop("MAZECHECK_XVFB", ""))
    request, descriptors = serving.fork_for_each(control, _before_forking, display)
    _become(request, *descriptors)


def _before_forking(request: dict[str, Any]) -> None:
    if "preload" in request:
        forked.preload(request["preload"], request["sources"])
        gc.freeze()
    # Landlock lets only this process read its /proc, and a fork has the same size.
    if request["spare_memory"] and os.path.exists("/proc/self/statm"):
        request["limits"]["RLIMIT_DATA"] = _data_size() + request["spare_memory"]


def _start_display(xvfb: str) -> int:
    """Return its process. Clients find it by a socket that exists only in this sandbox."""
    if not xvfb:
        return 0
    ready, signal = os.pipe()
    os.set_inheritable(signal, True)
    options = f"-displayfd {signal} -nolisten tcp -noreset -screen 0 1920x1080x24"
    process = os.posix_spawn(xvfb, [xvfb, *options.split()], os.environ)
    os.close(signal)
    with open(ready) as told:
        if number := told.readline().strip():
            os.environ.update(DISPLAY=f":{number}", XAUTHORITY=os.devnull)
    return process


def _adopt_orphans() -> None:
    """So that a process which leaves its group is still ours to end."""
    if sys.platform == "linux" and os.getpid() != 1:
        try:
            import ctypes

            ctypes.CDLL(None).prctl(_SUBREAPER, 1, 0, 0, 0)
        except (ImportError, OSError, AttributeError):
            pass


def _become(request: dict[str, Any], terminal: int, line: int) -> NoReturn:
    try:
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        setup.adopt_terminal(terminal, [0, 1, 2])
        for name, limit in request["limits"].items():
            try:
                resource.setrlimit(getattr(resource, name), (limit, limit))
            except (OSError, ValueError):
                pass  # it is lower already, or macOS does not enforce it
        os.chdir(request["folder"])
        os.environ.update(request["variables"], MAZECHECK_CHANNEL=str(line))
        command = request["command"]
        if request["is_fork"]:
            setup.begin_run()
            forked.run(command[1:])
        if request["log"]:  # a tool, which gets no hook
            _redirect(request["log"], request["reads_terminal"])
        else:
            os.set_inheritable(line, True)
        os.execvp(command[0], command)
    except OSError as error:
        os.write(2, f"cannot start: {error}\n".encode())
    finally:
        os._exit(127)


def _data_size() -> int:
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[5]) * resource.getpagesize()


def _redirect(log: str, reads_terminal: bool) -> None:
    if not reads_terminal:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
    os.dup2(1, 2)
    _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
    for name in [name for name, value in os.environ.items() if "MAZECHECK" in name or not value]:
        del os.environ[name]
