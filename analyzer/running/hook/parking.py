"""Parking a program where it waits: from then on it only serves forks of itself."""

import _signal  # type: ignore[import-not-found]
import _socket
import fcntl
import os
import sys

from . import channel, serving, setup


def park(descriptor: int) -> None:
    """Stop the program here, and fork it for each request of the runner. Each fork returns.

    `descriptor` is the channel to the runner. If a fork would differ from the program, as when it
    has threads or writes a file, nothing is forked and this returns at once.
    """
    try:
        opened = [number for number in map(int, os.listdir("/proc/self/fd"))
                  if number != descriptor and os.path.exists(f"/proc/self/fd/{number}")]
        can_fork = _is_alone() and all(os.isatty(each) or _is_only_read(each) for each in opened)
    except OSError:
        can_fork = False  # only Linux tells, and not under Landlock
    if can_fork:
        _serve_forks(descriptor, opened)
    channel.send("shown")


def _is_alone() -> bool:
    """Return whether there is no thread, child or timer, which a fork would lose."""
    return not (os.listdir("/proc/self/task")[1:] or serving.children()
                or any(_signal.getitimer(_signal.ITIMER_REAL)))


def _is_only_read(descriptor: int) -> bool:
    """Return whether the descriptor is a plain file that is open only for reading."""
    return os.path.isfile(descriptor) and (
        fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY)


def _serve_forks(descriptor: int, opened: list[int]) -> None:
    """Fork for each request, and return only in the forks.

    Each fork gets a new terminal and channel. Its `opened` files, and the state of `random`, are
    put back as they were before the first fork.
    """
    terminals = list(filter(os.isatty, opened))
    positions = {each: os.lseek(each, 0, os.SEEK_CUR) for each in opened if each not in terminals}
    generator = getattr(sys.modules.get("random"), "_inst", None)  # which a fork seeds anew
    random_state = generator and generator.getstate()
    channel.send("parked")
    control = _socket.socket(fileno=os.dup(descriptor))
    control.setblocking(True)
    terminal, new_channel = serving.fork_for_each(control, lambda _: None)
    os.dup2(new_channel, descriptor, inheritable=False)
    os.close(new_channel)
    setup.adopt_terminal(terminal, terminals)
    for file, position in positions.items():  # which all forks share
        os.lseek(file, position, os.SEEK_SET)
    if generator:
        generator.setstate(random_state)
