"""Preparing an interpreter, and then one run in it."""

import fcntl
import os
import sys
import termios

from . import attempts, channel, clock, current, entropy, imports, keyboard, work
from .current import request

MOST_FORKS = 200
_OUR_DEPTH = 20  # calls that the hook may add on top of the program's own


def prepare() -> None:
    """Install the hook, in the server or in a new process."""
    current.read_from_environment()
    clock.install()
    keyboard.announce_reads()
    imports.install_finders(request.root, stands_in=not request.as_is)
    imports.add_to_path(list(request.import_path))
    _count_forks()
    _leave_room_for_our_calls()
    if request.cannot_rename:
        from .moves.sitecustomize import copy_between_folders

        copy_between_folders()
    # A Python that the program starts gets this hook too, but no channel.
    if channel.VARIABLE in os.environ:
        begin_run(int(os.environ.pop(channel.VARIABLE)))
        if len(sys.orig_argv) > 1:
            from .forked import forget_shadowed

            forget_shadowed(os.path.dirname(os.path.abspath(sys.orig_argv[1])))


def begin_run(descriptor: int) -> None:
    """Connect to the runner, and do what the request asks for before the program starts."""
    channel.connect(descriptor)
    clock.begin_run()
    keyboard.replace_stdin()
    entropy.begin(request.entropy)
    if request.reports_close:
        from .maze_file import after_closing

        after_closing(lambda: channel.ask("idle", "closed"))
    if request.find_place:
        from .places import start_search

        start_search(request.find_place, request.output)
    if request.count_work_up_to:
        work.count_lines()
    if not request.jobs:  # a batch never fails a program
        attempts.report_attempts()
    channel.send("ready")


def adopt_terminal(terminal: int, numbers: list[int]) -> None:
    """Make the runner's pseudo-terminal this process's own, as /dev/tty and these descriptors."""
    os.setsid()
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    for number in numbers:
        os.dup2(terminal, number)
    os.close(terminal)


def _leave_room_for_our_calls() -> None:
    """Raise any recursion limit that the program sets, so that our own calls cannot break it."""
    set_limit = sys.setrecursionlimit

    def set_with_room(limit: int) -> None:
        """Set the limit as sys.setrecursionlimit does, which refuses one below 1."""
        set_limit(min(limit + _OUR_DEPTH, 2**31 - 1) if limit > 0 else limit)

    sys.setrecursionlimit = set_with_room


def _count_forks() -> None:
    """End a run that forks too often. It could double faster than the runner counts."""
    fork = os.fork
    counter: list[memoryview] = []

    def counted_fork() -> int:
        """Fork as os.fork does, or end the run if all its processes have forked too often."""
        if not channel.is_connected():
            return fork()
        if not counter:
            import mmap  # memory that every descendant shares

            counter.append(memoryview(mmap.mmap(-1, 4)).cast("I"))
        counter[0][0] += 1
        if counter[0][0] > MOST_FORKS:
            sys.stdout.flush()
            channel.send("forks")
            os._exit(1)
        return fork()

    os.fork = counted_fork
