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


def abi_version() -> int:
    """Return the version of this kernel's Landlock, or 0 if it cannot be used."""
    if sys.platform != "linux" or os.uname().machine not in _DENIED:
        return 0
    return max(0, int(ctypes.CDLL(None).syscall(_CREATE, None, ctypes.c_size_t(0), 1)))


def _call(name: str, *arguments: object) -> int:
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
        _call("syscall", _ADD_RULE, rules, 1,
              struct.pack("=Qi", allowed, os.open(path, os.O_PATH)), 0)
    _call("syscall", _RESTRICT, rules, 0)


def _deny_sockets() -> None:
    """Install a seccomp filter: Landlock itself limits only TCP, and only from ABI 4."""
    architecture, calls = _DENIED[os.uname().machine]
    load, if_equal, if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    refuse = (answer, 0, 0, 0x50000 | errno.EACCES)
    steps = [(load, 0, 0, 4), (if_equal, 1, 0, architecture), refuse,
             (load, 0, 0, 0), (if_at_least, 0, 1, 2**30), refuse,  # the same calls, for x32
             *(step for call in calls for step in ((if_equal, 0, 1, call), refuse)),
             (answer, 0, 0, 0x7FFF0000)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    _call("prctl", _SET_SECCOMP, 2, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0)


def main(abi: str, network: str, *words: str) -> None:
    """Restrict this process as the arguments say, and then become the command."""
    first = words.index("--")
    second = words.index("--", first + 1)
    _call("prctl", _NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    _restrict_files(int(abi), list(words[:first]), list(words[first + 1:second]))
    if network != "online":
        _deny_sockets()
    _call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))  # root keeps no special powers
    os.execv(words[second + 1], words[second + 1:])


if __name__ == "__main__":
    main(*sys.argv[1:])
