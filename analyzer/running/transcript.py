"""What a program printed: keeping a bounded part of it, and reading it."""

import re
from collections import Counter
from functools import lru_cache

from ..evidence.run import UNNAMED, Crash, Words

_KEPT = 2**15  # bytes from the start, and as many from the end
_ALARM = 2**19  # bytes of a traceback, between whose lines a live display may draw itself
_TAIL_LINES, _WIDTH = 8, 160
_MOST_SAYINGS, _LOG = 120, 4000


_COLOUR = re.compile(
    rb"\x1b(?:\[[0-9;:]{0,40}m|[()][0-9A-Z]|\][^\x07\x1b\n]{0,200}(?:\x07|\x1b\\))")
# curses draws boxes with letters of another character set.
_LINE_DRAWING = re.compile(rb"\x1b\(0(?:\x1b\[[0-9;]{0,40}[mb]|[^\x1b]){0,400}\x1b\(B")
_MOVE = re.compile(rb"\x1b\[[0-9;?]{0,40}[ -/]?[@-~]|\x1b[=>78Mc]|\r\n?|\x08+")
_ADDRESS = re.compile(rb" at 0x[0-9a-f]{6,16}>")  # of an object, which is another in each run
_OUR_DISPLAY = b"Xlib.xauth: warning, no xauthority details available"  # which Xvfb is run without
_WIPES = (b"\x1b[2J", b"\x1b[H\x1b[J", b"\x1b[H\x1b[0J", b"\x1bc")
_WORD = re.compile(r"[^\W\d_]{2}")
_TRACEBACK = re.compile(
    r'Traceback \(most recent call last\)|^ *File ".*", line \d+\n(?:.*\n){0,3}'
    r"(?:Syntax|Indentation|Tab)Error: ", re.MULTILINE)
_EXCEPTION = re.compile(r"^(?: +\| )?([A-Za-z_][\w.]*(?::.*)?)$", re.MULTILINE)
_USUAL_NAME = re.compile(r"[\w.]*(?:Error|Exception|Interrupt|Exit)\b")
_FRAME = re.compile(r'File "([^"\n]*)", line (\d{1,9})')


@lru_cache(maxsize=8)  # one screen is read for a traceback, a prompt and its offers
def plain(data: bytes) -> str:
    """Without colours or addresses; a jump of the cursor starts a new line."""
    data = _ADDRESS.sub(b">", data.replace(_OUR_DISPLAY, b""))
    data = _COLOUR.sub(b"", _LINE_DRAWING.sub(b" ", data))
    return _MOVE.sub(b"\n", data).decode(errors="replace")


def last_wipe(data: bytes | bytearray) -> int:
    """Where the screen was last cleared, or -1. A flood is searched for one byte first."""
    found = -1
    for wipe in _WIPES:
        if data.find(wipe[-1], found + 1) >= 0:
            found = max(found, data.rfind(wipe, found + 1))
    return found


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
    error = _exception_after(text, starts[-1], _EXCEPTION.findall(text, 0, starts[0]))
    frames = _FRAME.findall(text, starts[-1], error.start() if error else len(text))
    return Crash(error[1][:2 * _WIDTH].rstrip() if error else UNNAMED,
                 tuple((file[:_WIDTH * 2], int(line)) for file, line in frames[-30:]),
                 any(file.endswith("/threading.py") for file, _ in frames[:1])
                 or "Exception in thread" in text[max(0, starts[-1] - 200):starts[-1]])


def _exception_after(text: str, start: int, drawn: list[str]) -> re.Match[str] | None:
    """A live display may draw itself again after each line, and what it repeats is no error."""
    again = {line for line in drawn if not _USUAL_NAME.match(line)}
    lines = [line for line in _EXCEPTION.finditer(text, start) if line[1] not in again]
    times = Counter(line[1] for line in lines)
    return min(lines, key=lambda line: times[line[1]] > 1, default=None)


class _Ends:
    """The start and the end of a stream."""

    def __init__(self) -> None:
        self.head, self.tail, self.size = b"", bytearray(), 0

    def add(self, data: bytes) -> None:
        room = _KEPT - len(self.head)
        self.head += data[:room]
        self.tail += data[max(room, len(data) - _KEPT):]
        self.size += len(data)
        del self.tail[:-_KEPT]

    @property
    def is_cut(self) -> bool:
        return self.size > 2 * _KEPT

    def text(self) -> str:
        return plain((b"\n" if self.is_cut else b"").join((self.head, self.tail)))


def sayings_in(text: str) -> list[str]:
    """The distinct lines that hold a word, each at its last place."""
    lines = dict.fromkeys(reversed(text.split("\n")))
    return [line.strip()[:2 * _WIDTH] for line in reversed(lines) if _WORD.search(line)]


def _first_and_last(sayings: list[str]) -> tuple[str, ...]:
    half = _MOST_SAYINGS // 2
    return (*sayings[:half], *sayings[half:][-half:])


class Transcript:
    """All of one run's output, and the part of it since the screen was last wiped."""

    def __init__(self) -> None:
        self._all, self._unwiped, self._since_key = _Ends(), _Ends(), _Ends()
        self._seen: list[str] = []  # at each earlier wait
        self._alarm = b""  # the first traceback since the last key, which a flood may push out

    def add(self, data: bytes) -> None:
        joined = bytes((self._all.tail or self._all.head)[-8:]) + data  # a wipe may come in two
        self._all.add(data)
        self._since_key.add(data)
        if self._alarm:
            self._alarm += data[:_ALARM - len(self._alarm)]
        elif b"T" in joined and (start := joined.find(b"Traceback (most")) >= 0:
            self._alarm = joined[start:start + _ALARM]
        if (wipe := last_wipe(joined)) >= 0:
            self._unwiped, data = _Ends(), joined[wipe:]
        self._unwiped.add(data)

    @property
    def size(self) -> int:
        return self._all.size

    def mark(self) -> None:
        """A key is pressed now."""
        self._since_key, self._alarm = _Ends(), b""
        self.note_screen()

    def note_screen(self) -> None:
        """A person has had the time to read what is on it."""
        if len(self._seen) < _MOST_SAYINGS:
            self._seen += sayings_in(self._unwiped.text())

    def since_mark(self) -> str:
        recent = self._since_key
        if not recent.is_cut:
            return recent.text()
        return plain(b"\n".join((recent.head, self._alarm, recent.tail)))

    def text(self) -> str:
        return self._all.text()

    def words(self, folder: str) -> Words:
        text = self.text().replace(inside := f'"{folder}/', '"')
        sayings = sayings_in(text)
        is_all_there = self._all.size - self._unwiped.size <= len(b"\x1b[H")
        unwiped = sayings if is_all_there else sayings_in(self._unwiped.text())
        return Words(tail(text), _first_and_last(sayings),
                     self._unwiped.is_cut or len(unwiped) > _MOST_SAYINGS,
                     traceback_in(text) or traceback_in(plain(self._alarm).replace(inside, '"')),
                     text[-_LOG:], _first_and_last(self._seen + unwiped))
