"""What a program printed: keeping a bounded part of it, and reading it."""

import re
from typing import NamedTuple

_KEPT = 2**15  # bytes from the start, and as many from the end
_TAIL_LINES, _WIDTH = 8, 160
_MOST_SAYINGS, _LOG = 120, 4000

_COLOUR = re.compile(
    rb"\x1b(?:\[[0-9;:]{0,40}m|[()][0-9A-Z]|\][^\x07\x1b\n]{0,200}(?:\x07|\x1b\\))")
# curses draws boxes with letters of another character set.
_LINE_DRAWING = re.compile(rb"\x1b\(0(?:\x1b\[[0-9;]{0,40}[mb]|[^\x1b]){0,400}\x1b\(B")
_MOVE = re.compile(rb"\x1b\[[0-9;?]{0,40}[ -/]?[@-~]|\x1b[=>78Mc]|\r\n?|\x08+")
_WORD = re.compile(r"[^\W\d_]{2}")
_TRACEBACK = re.compile(
    r'Traceback \(most recent call last\)|^ *File ".*", line \d+\n(?:.*\n){0,3}'
    r"(?:Syntax|Indentation|Tab)Error: ", re.MULTILINE)
_EXCEPTION = re.compile(r"^(?: +\| )?([A-Za-z_][\w.]*(?::.*)?)$", re.MULTILINE)
_FRAME = re.compile(r'File "([^"\n]*)", line (\d{1,9})')


class Crash(NamedTuple):
    error: str  # the last line of a traceback, or the name of a signal
    frames: tuple[tuple[str, int], ...] = ()  # file and line, the innermost last


class Words(NamedTuple):
    """As much of a run's output as is needed to judge it."""

    tail: str = ""
    sayings: tuple[str, ...] = ()  # the distinct lines that hold a word
    is_cut: bool = False
    traceback: Crash | None = None
    log: str = ""  # a longer end, to keep


def plain(data: bytes) -> str:
    """Without colours; a jump of the cursor starts a new line."""
    return _MOVE.sub(b"\n",
                     _COLOUR.sub(b"", _LINE_DRAWING.sub(b" ", data))).decode(errors="replace")


def tail(text: str) -> str:
    lines = [line.rstrip()[:_WIDTH] for line in text[-8000:].split("\n") if line.strip()]
    return "\n".join(lines[-_TAIL_LINES:])


def traceback_in(text: str) -> Crash | None:
    """The last one."""
    if "Traceback" not in text and "Error: " not in text:
        return None
    starts = [match.start() for match in _TRACEBACK.finditer(text)]
    if not starts:
        return None
    error = _EXCEPTION.search(text, starts[-1])
    frames = _FRAME.findall(text, starts[-1], error.start() if error else len(text))
    return Crash(error[1][:2 * _WIDTH] if error else "a traceback",
                 tuple((file[:_WIDTH * 2], int(line)) for file, line in frames[-30:]))


class Transcript:
    def __init__(self) -> None:
        self._head, self._tail, self._size, self._mark = b"", bytearray(), 0, 0

    def add(self, data: bytes) -> None:
        room = _KEPT - len(self._head)
        self._head += data[:room]
        self._tail += data[room:]
        self._size += len(data)
        del self._tail[:-_KEPT]

    def mark(self) -> None:
        self._mark = self._size

    def since_mark(self) -> str:
        size = min(self._size - self._mark, _KEPT)
        return plain((self._head + self._tail)[-size:]) if size else ""

    def words(self, folder: str) -> Words:
        is_cut = self._size > 2 * _KEPT
        text = plain(self._head + b"\n" * is_cut + self._tail).replace(f'"{folder}/', '"')
        lines = dict.fromkeys(reversed(text.split("\n")))
        sayings = [line.strip()[:2 * _WIDTH] for line in reversed(lines) if _WORD.search(line)]
        if len(sayings) > _MOST_SAYINGS:
            is_cut = True
            del sayings[_MOST_SAYINGS // 2:-_MOST_SAYINGS // 2]
        return Words(tail(text), tuple(sayings), is_cut, traceback_in(text), text[-_LOG:])
