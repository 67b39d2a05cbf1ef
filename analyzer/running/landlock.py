"""Starts a command that Linux's Landlock keeps to some folders, and that opens no socket offline.

    python -I -S landlock.py ABI online|offline WRITABLE... -- READABLE... -- COMMAND...

It runs before any package of the command's Python can, and so imports nothing of ours.
"""

import ctypes
import errno
import os
import struct
import sys

_CREATE, _ADD_RULE, _RESTRICT = 444, 445, 446  # system calls, the same on every processor
_SET_SECCOMP, _NO_NEW_PRIVILEGES = 22, 38
_READ, _FOR_FILES = 0b1101, 0b1100_0000_0000_0111  # sets of rights
_RIGHTS = {1: 2**13 - 1, 2: 1 << 13, 3: 1 << 14}  # by the ABI that first knows them
_OWN_SIGNALS_ONLY = 0b11  # from ABI 6
# Each processor's audit number, and its calls for socket, io_uring_setup (which can open one)
# and truncate (which Landlock ignores before ABI 3).
_DENIED = {"x86_64": (0xC000003E, (41, 425, 76)), "aarch64": (0xC00000B7, (198, 425, 45))}
_FILTER_MODE = 2  # SECCOMP_MODE_FILTER
_PATH_RULE = 1  # LANDLOCK_RULE_PATH_BENEATH
_CAPABILITY_VERSION = 0x20080522  # _LINUX_CAPABILITY_VERSION_3


def abi_version() -> int:
    """Return the version of this kernel's Landlock, or 0 if it cannot be used."""
    if sys.platform != "linux" or os.uname().machine not in _DENIED:
        return 0
    return max(0, int(ctypes.CDLL(None).syscall(_CREATE, None, ctypes.c_size_t(0), 1)))


def _call(name: str, *arguments: object) -> int:
    """Call a function of the C library and return its result, or raise OSError if it fails."""
    result = int(getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def _restrict_files(abi: int, writable: list[str], readable: list[str]) -> None:
    """Let this process and its children use only these paths."""
    rights = sum(bits for first, bits in _RIGHTS.items() if first <= abi)
    handled = struct.pack("3Q", rights, 0, _OWN_SIGNALS_ONLY if abi >= 6 else 0)
    rules = _call("syscall", _CREATE, handled, ctypes.c_size_t(len(handled)), 0)
    for path in filter(os.path.exists, writable + readable):
        allowed = rights if path in writable else _READ
        if not os.path.isdir(path):
            allowed &= _FOR_FILES
        _call("syscall", _ADD_RULE, rules, _PATH_RULE,
              struct.pack("=Qi", allowed, os.open(path, os.O_PATH)), 0)
    _call("syscall", _RESTRICT, rules, 0)


def _deny_sockets() -> None:
    """Forbid this process and its children to open sockets.

    This takes a seccomp filter, because Landlock itself limits only TCP, and only from ABI 4.
    """
    architecture, calls = _DENIED[os.uname().machine]
    load, if_equal, if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    refuse = (answer, 0, 0, 0x50000 | errno.EACCES)
    allow = (answer, 0, 0, 0x7FFF0000)
    # Each step is a BPF instruction: its operation, how many steps to skip if its test is true,
    # how many if it is false, and a value. Offset 4 holds the processor, and 0 the system call.
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, architecture), refuse,
             (load, 0, 0, 0), (if_at_least, 0, 1, 2**30), refuse,  # the same calls, for x32
             *(step for call in calls for step in ((if_equal, 0, 1, call), refuse)),
             allow]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    _call("prctl", _SET_SECCOMP, _FILTER_MODE, program, 0, 0)


def main(abi: str, network: str, *words: str) -> None:
    """Restrict this process as the arguments say, and then become the command."""
    first = words.index("--")
    second = words.index("--", first + 1)
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _restrict_files(int(abi), list(words[:first]), list(words[first + 1:second]))
    if network != "online":
        _deny_sockets()
    # All sets of capabilities are emptied, so that root keeps no special powers.
    _call("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))
    os.execv(words[second + 1], words[second + 1:])


if __name__ == "__main__":
    main(*sys.argv[1:])
