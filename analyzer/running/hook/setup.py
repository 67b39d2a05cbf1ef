"""Preparing an interpreter, and then one run in it."""

import fcntl
import os
import sys
import termios

from . import channel, clock, entropy, imports, keyboard

MOST_FORKS = 200


def prepare() -> None:
    is_as_is = bool(os.environ.get("MAZECHECK_AS_IS"))
    if not is_as_is:
        clock.skip_delays()
    keyboard.announce_reads()
    imports.steer(os.environ.get("MAZECHECK_ROOT", ""), stands_in=not is_as_is)
    imports.add_to_path([folder for folder in os.environ.get("MAZECHECK_PATH", "").split(":")
                         if folder])
    _count_forks()
    if "MAZECHECK_COPIES" in os.environ:
        from .moves.sitecustomize import copy_between_folders

        copy_between_folders()
    # A Python that the program starts gets this hook too, but no channel.
    if "MAZECHECK_CHANNEL" in os.environ:
        begin_run()
        if len(sys.orig_argv) > 1:
            from .forked import forget_shadowed

            forget_shadowed(os.path.dirname(os.path.abspath(sys.orig_argv[1])))


def begin_run() -> None:
    channel.connect(int(os.environ.pop("MAZECHECK_CHANNEL")))
    clock.begin(os.environ.get("MAZECHECK_WATCH", ""))
    keyboard.replace_stdin()
    entropy.begin(int(os.environ.get("MAZECHECK_ENTROPY", "0")))
    if os.environ.pop("MAZECHECK_CLOSES", ""):
        from .batch import after_closing

        after_closing(os.environ["MAZECHECK_WATCH"], lambda: channel.ask("idle", "closed"))
    if "MAZECHECK_PLACES" in os.environ:
        from .places import watch

        watch(os.environ.pop("MAZECHECK_PLACES"), os.environ["MAZECHECK_WATCH"])
    if "MAZECHECK_COUNT" in os.environ:
        from .work import count_lines

        count_lines(*os.environ.pop("MAZECHECK_COUNT").split(" ", 1))
    channel.send("ready")


def adopt_terminal(terminal: int, numbers: list[int]) -> None:
    """Make the runner's pseudo-terminal this process's own, as /dev/tty too."""
    os.setsid()
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    for number in numbers:
        os.dup2(terminal, number)
    os.close(terminal)


def _count_forks() -> None:
    """A fork bomb doubles faster than the runner can count processes from outside."""
    fork = os.fork
    counter: list[memoryview] = []

    def counted_fork() -> int:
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
