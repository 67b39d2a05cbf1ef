"""What one run may use, and watching a run's processes from outside."""

import os
import platform
import re
import stat
from contextlib import suppress
from typing import NamedTuple

from ..model.limits import MOST_FILE_BYTES, MOST_PROCESSES

_RESOURCES = {"RLIMIT_AS": 2 * 2**30, "RLIMIT_FSIZE": MOST_FILE_BYTES, "RLIMIT_CORE": 0,
              "RLIMIT_NOFILE": 1024}
_READ_CALLS = {"x86_64": ("0", "19"), "aarch64": ("63", "65")}.get(platform.machine(), ())


def resource_limits(is_sandboxed: bool) -> dict[str, int]:
    # Before Linux 5.14, and outside a sandbox, all of the user's processes would count.
    kernel = tuple(map(int, re.findall(r"\d+", platform.release())[:2]))
    if is_sandboxed and kernel >= (5, 14):
        return {**_RESOURCES, "RLIMIT_NPROC": 2 * MOST_PROCESSES}
    return _RESOURCES


class Census(NamedTuple):
    """The processes below one, as far as /proc tells: all is zero without it."""

    processes: list[int]
    delayed: float | None  # the longest that one of them has queued for a core, in seconds
    is_reading: bool  # one of their threads is blocked in reading a terminal
    busy: int  # threads that are running


def _proc(path: str) -> str:
    try:
        with open(f"/proc/{path}") as file:
            return file.read()
    except OSError:
        return ""


def _listed(path: str) -> list[str]:
    try:
        return os.listdir(f"/proc/{path}")
    except OSError:
        return []


def census(top: int, skipped: int) -> Census:
    """`skipped` is the number of processes, from the top down, that are our own."""
    found, tasks = [top], []
    for number, process in enumerate(found):
        own = [f"{process}/task/{task}" for task in _listed(f"{process}/task")]
        tasks += own if number >= skipped else []
        if len(found) <= 2 * MOST_PROCESSES:
            found += [int(child) for task in own for child in _proc(f"{task}/children").split()]
    delays = [int(line.split()[1]) / 1e9 for task in tasks if (line := _proc(f"{task}/schedstat"))]
    calls = {task: _proc(f"{task}/syscall").split() for task in tasks[:MOST_PROCESSES]}
    blocked = {task: call for task, call in calls.items() if len(call) > 1}
    is_reading = any(call[0] in _READ_CALLS and _is_terminal(f"/proc/{task}/fd/{int(call[1], 16)}")
                     for task, call in blocked.items())
    return Census(found[skipped:], max(delays, default=None), is_reading,
                  len(calls) - len(blocked))


def _is_terminal(link: str) -> bool:
    try:
        return os.readlink(link).startswith(("/dev/pts/", "/dev/tty"))
    except OSError:
        return False


def unlinked_bytes(processes: list[int]) -> int:
    """A file that is deleted but still open fills the disk too."""
    sizes = {}
    for process in processes:
        for number in _listed(f"{process}/fd"):
            with suppress(OSError):
                status = os.stat(f"/proc/{process}/fd/{number}")
                if stat.S_ISREG(status.st_mode) and not status.st_nlink:
                    sizes[status.st_ino] = status.st_size
    return sum(sizes.values())
