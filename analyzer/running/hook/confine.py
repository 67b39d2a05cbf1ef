"""Keeping a tool from writing outside its copy where there is no sandbox, by Linux's Landlock."""

import os
import struct
import sys

_CREATE, _ADD_RULE, _RESTRICT = 444, 445, 446  # system calls, the same on every processor
_NO_NEW_PRIVILEGES = 38
_WRITE_FILE = 1 << 1
# Every right to change something, by the version of Landlock that first knows it.
_CHANGES = {1: 0b1111111110010, 2: 1 << 13, 3: 1 << 14}


def _version() -> int:
    if sys.platform != "linux":
        return 0
    import ctypes

    return int(ctypes.CDLL(None).syscall(_CREATE, None, ctypes.c_size_t(0), 1))


def can_confine() -> bool:
    return _version() > 0


def confine_writes(folders: list[str]) -> None:
    """To these folders and to devices. On a system without Landlock, it does nothing."""
    if (version := _version()) <= 0:
        return
    import ctypes

    libc = ctypes.CDLL(None)
    rights = sum(bits for first, bits in _CHANGES.items() if first <= version)
    rules = libc.syscall(_CREATE, struct.pack("Q", rights), ctypes.c_size_t(8), 0)
    if rules < 0:
        raise OSError("Landlock refused to make a set of rules")
    for folder, allowed in [*((each, rights) for each in folders), ("/dev", _WRITE_FILE)]:
        libc.syscall(_ADD_RULE, rules, 1, struct.pack("=Qi", allowed, os.open(folder, os.O_PATH)),
                     0)
    libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    libc.syscall(_RESTRICT, rules, 0)
