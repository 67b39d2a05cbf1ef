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

from . import channel, current, forked, parking, serving, setup
from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_SUBREAPER = 36  # PR_SET_CHILD_SUBREAPER


def serve(descriptor: int) -> None:
    """Start a run for each request that comes on this socket."""
    control = _socket.socket(fileno=descriptor)
    os.set_inheritable(descriptor, False)
    del sys.path[0]
    _adopt_orphans()
    channel.on_park = parking.park
    display = _start_display(request.xvfb)
    terminal, channel_descriptor = serving.fork_for_each(control, _before_forking, display)
    _become_the_run(terminal, channel_descriptor)


def _before_forking(fields: dict[str, object]) -> None:
    """Take the next request, and load what all later forks can share."""
    current.replace(fields)
    if request.preload_sources:
        forked.preload(request.preload_modules, request.preload_sources)
        gc.freeze()


def _start_display(xvfb: str) -> int:
    """Start Xvfb if one is named, and return its process id, or else 0."""
    if not xvfb:
        return 0
    ready, signal = os.pipe()
    os.set_inheritable(signal, True)
    # Clients find it by a socket that exists only in this sandbox.
    options = f"-displayfd {signal} -nolisten tcp -noreset -screen 0 1920x1080x24"
    process = os.posix_spawn(xvfb, [xvfb, *options.split()], os.environ)
    os.close(signal)
    with open(ready) as answer:
        if number := answer.readline().strip():
            os.environ.update(DISPLAY=f":{number}", XAUTHORITY=os.devnull)
    return process


def _adopt_orphans() -> None:
    """Become the parent of each process that loses its own, so that we can still end it."""
    if sys.platform == "linux" and os.getpid() != 1:
        try:
            import ctypes

            ctypes.CDLL(None).prctl(_SUBREAPER, 1, 0, 0, 0)
        except (ImportError, OSError, AttributeError):
            pass


def _become_the_run(terminal: int, channel_descriptor: int) -> NoReturn:
    """Turn this fork of the server into the requested run, with this terminal and channel."""
    try:
        _signal.signal(_signal.SIGINT, _signal.default_int_handler)
        setup.adopt_terminal(terminal, [0, 1, 2])
        _set_limits()
        os.chdir(os.path.join(request.root, request.folder))
        os.environ.update(request.variables)
        os.environ[current.VARIABLE] = current.as_text(vars(request))
        if request.is_fork:
            setup.begin_run(channel_descriptor)
            forked.run(list(request.command[1:]))
        os.environ[channel.VARIABLE] = str(channel_descriptor)
        os.set_inheritable(channel_descriptor, True)
        os.execvp(request.command[0], list(request.command))
    except OSError as error:
        os.write(2, f"cannot start: {error}\n".encode())
    finally:
        os._exit(127)  # as a shell does for a command that it cannot start


def _set_limits() -> None:
    """Apply the request's limits on memory, files and processes to this process."""
    for name, limit in request.limits.items():
        try:
            resource.setrlimit(getattr(resource, name), (limit, limit))
        except (OSError, ValueError):
            pass  # it is lower already, or macOS does not enforce it
