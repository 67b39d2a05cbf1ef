"""What a program printed: keeping a bounded part of it, and reading it."""

import re
from collections import Counter
from functools import lru_cache

from ..evidence.run import UNNAMED, Crash, Words

_KEPT = 2**15  # bytes from the start, and as many from the end
_MOST_TRACEBACK = 2**19  # bytes of a traceback, between whose lines a live display may draw itself
_TAIL_LINES, _TAIL_CHARACTERS = 8, 8000  # the most that `tail` returns, and that it reads
_WIDTH = 160  # characters that are kept of a line that is shown
_LONG_WIDTH = 2 * _WIDTH  # characters that are kept of a line that the rules read
_MOST_LINES = 120  # with words, that are kept for the rules
_LOG = 4000  # characters from the end of the output, for the run's log
_MOST_FRAMES = 30  # of a traceback
_THREAD_HEADING = 200  # characters before a traceback, in which a thread is named
_OVERLAP = 8  # bytes of earlier output that are searched again, as an escape code may be split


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
    """Return the text without colours or addresses. A jump of the cursor starts a new line."""
    data = _ADDRESS.sub(b">", data.replace(_OUR_DISPLAY, b""))
    data = _COLOUR.sub(b"", _LINE_DRAWING.sub(b" ", data))
    return _MOVE.sub(b"\n", data).decode(errors="replace")


def last_wipe(data: bytes | bytearray) -> int:
    """Return the index of the last escape code that clears the screen, or -1."""
    found = -1
    for wipe in _WIPES:
        if data.find(wipe[-1], found + 1) >= 0:  # a search for one byte is much faster
            found = max(found, data.rfind(wipe, found + 1))
    return found


def tail(text: str) -> str:
    """Return the last few lines that are not blank."""
    end = text[-_TAIL_CHARACTERS:]
    lines = [line.rstrip()[:_WIDTH] for line in end.split("\n") if line.strip()]
    return "\n".join(lines[-_TAIL_LINES:])


def traceback_in(text: str) -> Crash | None:
    """Return the last traceback in the text, if there is one."""
    if "Traceback" not in text and "Error: " not in text:
        return None
    starts = [match.start() for match in _TRACEBACK.finditer(text)]
    if not starts:
        return None
    error = _exception_after(text, starts[-1], _EXCEPTION.findall(text, 0, starts[0]))
    frames = _FRAME.findall(text, starts[-1], error.start() if error else len(text))
    message = error[1][:_LONG_WIDTH].rstrip() if error else UNNAMED
    places = tuple((file[:_LONG_WIDTH], int(line)) for file, line in frames[-_MOST_FRAMES:])
    heading = text[max(0, starts[-1] - _THREAD_HEADING):starts[-1]]
    is_in_thread = ("Exception in thread" in heading
                    or any(file.endswith("/threading.py") for file, _ in frames[:1]))
    return Crash(message, places, is_in_thread)


def _exception_after(text: str, start: int, earlier_lines: list[str]) -> re.Match[str] | None:
    """Return the line that names the error of the traceback at `start`, or None.

    A live display may draw itself again after each line of a traceback. So a line that is one of
    the `earlier_lines`, or that comes more than once, is not taken for the error.
    """
    repeated = {line for line in earlier_lines if not _USUAL_NAME.match(line)}
    lines = [line for line in _EXCEPTION.finditer(text, start) if line[1] not in repeated]
    times = Counter(line[1] for line in lines)
    return min(lines, key=lambda line: times[line[1]] > 1, default=None)


class _HeadAndTail:
    """Keeps the first and the last bytes of a stream, and drops those between."""

    def __init__(self) -> None:
        self.head, self.tail, self.size = b"", bytearray(), 0

    def add(self, data: bytes) -> None:
        """Add bytes to the head until it is full, and the rest to the tail."""
        room = _KEPT - len(self.head)
        self.head += data[:room]
        self.tail += data[max(room, len(data) - _KEPT):]
        self.size += len(data)
        del self.tail[:-_KEPT]

    @property
    def is_cut(self) -> bool:
        """Return whether something between the two ends was dropped."""
        return self.size > 2 * _KEPT

    def text(self) -> str:
        return plain((b"\n" if self.is_cut else b"").join((self.head, self.tail)))


def lines_with_words(text: str) -> list[str]:
    """Return each different line that holds a word, in the order of their last appearance."""
    lines = dict.fromkeys(reversed(text.split("\n")))
    return [line.strip()[:_LONG_WIDTH] for line in reversed(lines) if _WORD.search(line)]


def _first_and_last(lines: list[str]) -> tuple[str, ...]:
    """Return the lines, without those in the middle if there are too many."""
    half = _MOST_LINES // 2
    return (*lines[:half], *lines[half:][-half:])


class Transcript:
    """All of one run's output, and the part of it since the screen was last wiped."""

    def __init__(self) -> None:
        self._all = _HeadAndTail()
        self._unwiped = _HeadAndTail()  # the output since the screen was last cleared
        self._since_key = _HeadAndTail()
        self._seen: list[str] = []  # at each earlier wait
        self._traceback = b""  # the first traceback since the last key, which a flood may push out

    def add(self, data: bytes) -> None:
        """Add more of the program's output, and note any traceback or clearing of the screen."""
        joined = bytes((self._all.tail or self._all.head)[-_OVERLAP:]) + data
        self._all.add(data)
        self._since_key.add(data)
        if self._traceback:
            self._traceback += data[:_MOST_TRACEBACK - len(self._traceback)]
        elif b"T" in joined and (start := joined.find(b"Traceback (most")) >= 0:
            self._traceback = joined[start:start + _MOST_TRACEBACK]
        if (wipe := last_wipe(joined)) >= 0:
            self._unwiped, data = _HeadAndTail(), joined[wipe:]
        self._unwiped.add(data)

    @property
    def size(self) -> int:
        """Return the number of bytes that were printed, kept or not."""
        return self._all.size

    def mark(self) -> None:
        """Note that a key is pressed now."""
        self._since_key, self._traceback = _HeadAndTail(), b""
        self.note_screen()

    def note_screen(self) -> None:
        """Keep the lines on the screen, since a person has had the time to read them."""
        if len(self._seen) < _MOST_LINES:
            self._seen += lines_with_words(self._unwiped.text())

    def since_mark(self) -> str:
        """Return the text that was printed since the last key."""
        recent = self._since_key
        if not recent.is_cut:
            return recent.text()
        return plain(b"\n".join((recent.head, self._traceback, recent.tail)))

    def text(self) -> str:
        """Return the start and the end of all that was printed."""
        return self._all.text()

    def words(self, folder: str) -> Words:
        """Return the output as the rules read it. A traceback's files are relative to `folder`."""
        text = self.text().replace(inside := f'"{folder}/', '"')
        lines = lines_with_words(text)
        is_all_there = self._all.size - self._unwiped.size <= len(b"\x1b[H")
        unwiped = lines if is_all_there else lines_with_words(self._unwiped.text())
        crash = traceback_in(text) or traceback_in(plain(self._traceback).replace(inside, '"'))
        return Words(tail=tail(text), lines=_first_and_last(lines),
                     is_cut=self._unwiped.is_cut or len(unwiped) > _MOST_LINES,
                     traceback=crash, log=text[-_LOG:], seen=_first_and_last(self._seen + unwiped))
