"""The pseudo-terminal of one run."""

import fcntl
import os
import re
import selectors
import struct
import sys
import termios
from contextlib import suppress

from ..evidence import keys
from .hook.request import Request

# select cannot take high descriptors, and macOS cannot poll a terminal.
Selector = selectors.PollSelector if sys.platform == "linux" else selectors.SelectSelector
_OUTPUT_MODES, _LOCAL_MODES = 1, 3  # places in the list that tcgetattr returns
_KEYPAD_SWITCH = re.compile(rb"\x1b\[\?1([hl])")
_MOST_READS = 64  # at a time, so that a flood of output cannot outlast the time limit


class PseudoTerminal:
    """A pseudo-terminal with two ends: `ours`, and `theirs`, which the program gets."""

    def __init__(self, request: Request, like: "PseudoTerminal | None" = None) -> None:
        """Open a terminal of the requested size. Copy the modes of `like`, if it is given."""
        self.ours, self.theirs = os.openpty()
        self._has_keypad: bool = like._has_keypad if like else False
        os.set_blocking(self.ours, False)
        columns, lines = request.terminal
        fcntl.ioctl(self.ours, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))
        modes = termios.tcgetattr((like or self).theirs)
        if like:
            os.set_blocking(self.theirs, os.get_blocking(like.theirs))
        elif not request.echoes:  # nobody watches the screen
            modes[_OUTPUT_MODES] &= ~termios.OPOST  # which doubles what printing a frame costs
            modes[_LOCAL_MODES] &= ~termios.ECHO  # our keys must not count as the program's words
        termios.tcsetattr(self.theirs, termios.TCSANOW, modes)

    def close(self) -> None:
        os.close(self.ours)
        os.close(self.theirs)

    def read(self) -> bytes:
        """Return what the program has printed since the last call, without waiting."""
        chunks: list[bytes] = []
        with suppress(OSError):
            while len(chunks) < _MOST_READS and (chunk := os.read(self.ours, 2**16)):
                chunks.append(chunk)
        data = b"".join(chunks)
        if b"\x1b[?1" in data and (switches := _KEYPAD_SWITCH.findall(data)):
            self._has_keypad = switches[-1] == b"h"
        return data

    @property
    def is_in_line_mode(self) -> bool:
        """Return whether the program gets what is typed only after Enter."""
        with suppress(termios.error):  # macOS takes the terminal away from one that has ended
            return bool(termios.tcgetattr(self.ours)[_LOCAL_MODES] & termios.ICANON)
        return True

    def press(self, stroke: str) -> None:
        """Type keys in the notation of evidence/keys.py, with arrows as the program wants them."""
        typed = keys.typed(stroke)
        if self._has_keypad:
            typed = typed.replace("\x1b[", "\x1bO")
        self.type(typed.encode())

    def type(self, data: bytes) -> None:
        """Send bytes as if they came from the keyboard."""
        with suppress(OSError):
            os.write(self.ours, data)
        # Polling makes Linux deliver the bytes now, so no signal comes just as a read begins.
        with Selector() as selector:
            selector.register(self.theirs, selectors.EVENT_READ)
            selector.select(0)
