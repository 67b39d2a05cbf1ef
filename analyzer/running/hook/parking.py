"""Parking a program where it waits: from then on it only serves forks of itself."""

import _signal  # type: ignore[import-not-found]
import _socket
import os
import sys

from . import channel, serving, setup


def park(descriptor: int) -> None:
    """Return in each fork, which has its own terminal and channel; or at once, if none will do."""
    if terminals := _terminals_if_alone(descriptor):
        _serve_forks(descriptor, terminals)
    channel.send("shown")


def _serve_forks(descriptor: int, terminals: list[int]) -> None:
    generator = getattr(sys.modules.get("random"), "_inst", None)  # which a fork seeds anew
    chance = generator and generator.getstate()
    channel.send("parked")
    control = _socket.socket(fileno=os.dup(descriptor))
    control.setblocking(True)
    _, (terminal, line) = serving.fork_for_each(control, lambda _: None)
    os.dup2(line, descriptor, inheritable=False)
    os.close(line)
    setup.adopt_terminal(terminal, terminals)
    if generator:
        generator.setstate(chance)


def _terminals_if_alone(descriptor: int) -> list[int]:
    """A fork would lose a thread, a child or a timer, and share any other open file."""
    try:
        threads, opened = (os.listdir(f"/proc/self/{part}") for part in ("task", "fd"))
    except OSError:
        return []
    others = [number for number in map(int, opened)
              if number != descriptor and os.path.exists(f"/proc/self/fd/{number}")]
    if threads[1:] or serving.children() or any(_signal.getitimer(_signal.ITIMER_REAL)):
        return []
    return others if all(map(os.isatty, others)) else []
