"""What one run may use, and watching a run's processes from outside."""

import os
import platform
import re
import stat
from contextlib import suppress
from typing import NamedTuple

from ..model.limits import MOST_FILE_BYTES, MOST_MEMORY, MOST_PROCESSES

_RESOURCES = {"RLIMIT_AS": MOST_MEMORY, "RLIMIT_FSIZE": MOST_FILE_BYTES, "RLIMIT_CORE": 0,
              "RLIMIT_NOFILE": 1024}
# The numbers of the system calls read and readv.
_READ_CALLS = {"x86_64": ("0", "19"), "aarch64": ("63", "65")}.get(platform.machine(), ())


def resource_limits(is_sandboxed: bool) -> dict[str, int]:
    """Return the limits that the system holds each process to, by their names in `resource`."""
    # Before Linux 5.14, and outside a sandbox, all of the user's processes would count.
    kernel = tuple(map(int, re.findall(r"\d+", platform.release())[:2]))
    if is_sandboxed and kernel >= (5, 14):
        return {**_RESOURCES, "RLIMIT_NPROC": 2 * MOST_PROCESSES}
    return _RESOURCES


class Usage(NamedTuple):
    """What /proc tells about a run's processes. Without /proc, all of it is empty."""

    processes: list[int]
    queued: float | None  # the longest that one thread has queued for a core, in seconds
    is_reading: bool  # one thread is blocked in reading a terminal
    busy: int  # threads that are running


def _proc(path: str) -> str:
    """Return the text of a file under /proc, or "" if it cannot be read."""
    try:
        with open(f"/proc/{path}", "rb", buffering=0) as file:
            return file.read().decode(errors="replace")
    except OSError:
        return ""


def _listed(path: str) -> list[str]:
    """Return the names in a folder under /proc, or none if it cannot be read."""
    try:
        return os.listdir(f"/proc/{path}")
    except OSError:
        return []


def usage_below(top: int, ours: int) -> Usage:
    """Return what the process `top` and all its descendants are doing.

    The first `ours` processes are mazecheck's own (the sandbox, the server), and are left out.
    """
    processes, threads = [top], []
    for number, process in enumerate(processes):
        own_threads = [f"{process}/task/{thread}" for thread in _listed(f"{process}/task")]
        if number >= ours:
            threads += own_threads
        if len(processes) <= 2 * MOST_PROCESSES:
            for thread in own_threads:
                processes += map(int, _proc(f"{thread}/children").split())
    queued, is_reading, busy = [], False, 0
    for thread in threads[:MOST_PROCESSES]:
        if times := _proc(f"{thread}/schedstat").split():
            queued.append(int(times[1]) / 1e9)  # nanoseconds spent waiting for a core
        call = _proc(f"{thread}/syscall").split()  # its number and arguments, or "running"
        if len(call) <= 1:
            busy += 1
        elif call[0] in _READ_CALLS and _is_terminal(f"/proc/{thread}/fd/{int(call[1], 16)}"):
            is_reading = True
    return Usage(processes=processes[ours:], queued=max(queued, default=None),
                 is_reading=is_reading, busy=busy)


def _is_terminal(link: str) -> bool:
    """Return whether a descriptor's link under /proc leads to a terminal."""
    try:
        return os.readlink(link).startswith(("/dev/pts/", "/dev/tty"))
    except OSError:
        return False


def uses_too_much_memory(processes: list[int]) -> bool:
    """Return whether these processes together hold more memory than one run may."""
    if len(processes) < 2:
        return False  # the system holds a single one to the limit
    resident = {process: _bytes_in(f"{process}/status", "VmRSS") for process in processes}
    if sum(resident.values()) <= MOST_MEMORY:
        return False
    # Forks share pages. Pss counts those once, but it is slower to read.
    shares = (_bytes_in(f"{process}/smaps_rollup", "Pss")
              or _bytes_in(f"{process}/status", "VmRSS") for process in processes)
    return sum(shares) > MOST_MEMORY


def _bytes_in(path: str, field: str) -> int:
    """Return a size from a file under /proc, or 0 if it is not there."""
    match = re.search(rf"(?m)^{field}:\s+(\d+) kB", _proc(path))
    return int(match[1]) * 1024 if match else 0


def unlinked_bytes(processes: list[int]) -> int:
    """Return the size of the files that are deleted but still open. They fill the disk too."""
    sizes = {}
    for process in processes:
        for number in _listed(f"{process}/fd"):
            with suppress(OSError):
                status = os.stat(f"/proc/{process}/fd/{number}")
                if stat.S_ISREG(status.st_mode) and not status.st_nlink:
                    sizes[status.st_ino] = status.st_size
    return sum(sizes.values())
