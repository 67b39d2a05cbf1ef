"""The screen that a program's output makes, by way of the terminal emulator pyte.

A cell is one character on the screen. Ink is the colour of its text, and paper that of its
background. A look is a number that is equal for two places which look the same.
"""

import codecs
import re
import zlib
from contextlib import suppress
from copy import copy, deepcopy
from functools import lru_cache
from itertools import groupby
from typing import Any

import pyte

from ...evidence.case import COLUMNS, LINES
from ...model.picture import Screen
from ...running.transcript import last_wipe
from .frame import Frame, frame_of_looks

# Bytes. pyte reads about a million in a second, so frames that were wiped are dropped first.
_TIDY_FROM, _MOST_PENDING = 2**16, 3 * 2**20
_HOMES = (b"\x1b[H", b"\x1b[1;1H", b"\x1b[0;0H")
_MOVES_UP = re.compile(rb"\x1b(?:\[[0-9;]*[AFHfdru]|[8M])")
_NEW_COLOUR = re.compile(rb"\x1b]4;(\d{1,3});(?:rgb:|#)" + rb"([0-9A-Fa-f]{2})(?:\w*/)?" * 3)
_CLEAR = "\x1b[H\x1b[2J"
# What pyte lacks, in terms that it has.
_REWRITES: tuple[tuple[str, Any], ...] = (
    (r"[\ufe00-\ufe0f\u200b-\u200d]|\x1b\[[<=>?][0-9;]*[mtuc]|\x1bP[^\x1b]{0,200}\x1b\\", ""),
    (r"\x1b\]1?0?4[^\x07\x1b]{0,200}(?:\x07|\x1b\\)", ""),
    (r"\x1b\[\?(?:1049|1047|47)[hl]", _CLEAR),
    (r"\x1b\[s", "\x1b7"), (r"\x1b\[u", "\x1b8"), (r"\x1b\[[0-9]{5,}", "\x1b[9999"),
    (r"(.)\x1b\[([0-9]{1,3})b", lambda found: found[1] * (1 + min(int(found[2]), COLUMNS))),
    (r"\x1b\[[0-9;]{0,30}:[0-9;:]{0,30}m", lambda found: re.sub(":+", ";", found.group())),
)
_INK, _PAPER = 0xD0D0D0, 0x000001  # the defaults, told apart from white and black
_COLOURS = dict(zip(("black red green brown blue magenta cyan white").split(), (
    0x000000, 0xCD3131, 0x0DBC79, 0xE5E510, 0x2472C8, 0xBC3FBC, 0x11A8CD, 0xE5E5E5)))
# For each block character, which quarters have ink: the upper two, then the lower two.
_QUARTERS = dict(zip("\u2580\u2584\u2588\u258c\u2590\u2596\u2597\u2598\u2599\u259a\u259b\u259c"
                     "\u259d\u259e\u259f", """1100 0011 1111 1010 0101 0010 0001 1000 1011 1001
                     1110 1101 0100 0110 0111""".split()))

Cell = tuple[str, int, int, bool]  # its text, ink and paper, and whether it is underlined

# pyte makes a new tuple for each character that it draws, which is two fifths of its time.
setattr(pyte.screens.Char, "_replace", lru_cache(maxsize=4096)(pyte.screens.Char._replace))

_BRIGHT, _BOLD = 0x505050, 0x202020  # bits that make a colour lighter
_COLOUR_REACH, _HOME_REACH = 200, 8  # bytes before a clearing in which such codes still count
_CHUNK = 4096  # characters for pyte at a time, so that an error loses few
_KEPT_SCREENS = 3  # of output, when older output is dropped
_LINES_OF_A_REDRAW = 10  # fewer lines after "cursor home" may not cover the screen before


class _Screen(pyte.Screen):
    def _scroll(self, count: int, is_up: bool) -> None:
        """Move the lines between the margins up or down, and leave the cursor where it is."""
        top, bottom = self.margins or (0, self.lines - 1)
        before, self.cursor.y = self.cursor.y, bottom if is_up else top
        for _ in range(min(count or 1, self.lines)):
            if is_up:
                self.index()
            else:
                self.reverse_index()
        self.cursor.y = before

    def scroll_up(self, count: int = 1) -> None:
        self._scroll(count, is_up=True)

    def scroll_down(self, count: int = 1) -> None:
        self._scroll(count, is_up=False)

    def erase_in_display(self, how: int = 0, *arguments: Any, **options: Any) -> None:
        """Clear the screen as pyte does, but faster. `how` is 2 for all of it."""
        if how == 2 and self.cursor.attrs.bg == "default":
            self.buffer.clear()  # pyte would write a space into every cell
        elif how != 3:  # which clears only what has scrolled away
            super().erase_in_display(how)


class _Stream(pyte.Stream):
    csi = {**pyte.Stream.csi, "S": "scroll_up", "T": "scroll_down"}
    events = pyte.Stream.events | {"scroll_up", "scroll_down"}


def _stream_to(screen: _Screen) -> _Stream:
    """Return a parser of escape codes that draws on this screen."""
    stream = _Stream(screen)
    stream.use_utf8 = False  # or it would ignore the line-drawing characters
    return stream


def _names(number: int) -> list[str]:
    """Return the names by which pyte knows the colour with this number in the palette."""
    named = {**pyte.graphics.FG_ANSI, **pyte.graphics.FG_AIXTERM}
    code = 30 + number if number < 8 else 90 + (number - 8)  # the ANSI code of that colour
    return [*pyte.graphics.FG_BG_256[number:number + 1], *filter(None, [named.get(code)])]


def _colour(name: str, default: int) -> int:
    """Return one of pyte's colours as a number, 0xRRGGBB."""
    if name.startswith(("bright", "bfight")):  # pyte misspells one
        return _COLOURS.get(name[len("bright"):], default) | _BRIGHT
    with suppress(ValueError):
        return _COLOURS[name] if name in _COLOURS else int(name, 16) & 0xFFFFFF
    return default


@lru_cache(maxsize=4096)
def _cell(char: Any) -> Cell:
    """Return one of pyte's characters with bold and reverse video worked into its colours."""
    ink, paper = _colour(char.fg, _INK), _colour(char.bg, _PAPER)
    if char.bold:
        ink |= _BOLD
    if char.reverse:
        ink, paper = paper, ink
    return char.data, ink, paper, char.underscore


@lru_cache(maxsize=4096)
def _looks(cell: Cell) -> tuple[int, ...]:
    """Return the looks of a cell's four quarters. A full block and a coloured space are equal."""
    text, ink, paper, is_underlined = cell
    if text in _QUARTERS:
        return tuple(ink if mark == "1" else paper for mark in _QUARTERS[text])
    if text.isspace() and not is_underlined:
        return (paper,) * 4
    return (zlib.crc32(repr(cell).encode(errors="replace")) & 0xFFFFFF,) * 4


@lru_cache(maxsize=2 * LINES)
def _row_looks(row: tuple[Cell, ...]) -> list[tuple[int, ...]]:
    """Return the looks of a row. A wide character's second column looks like its first."""
    return [_looks(cell if cell[0] or not x else row[x - 1]) for x, cell in enumerate(row)]


class Terminal:
    """Collects a program's output, and works out the screen only when it is asked for."""

    def __init__(self) -> None:
        self._screen = _Screen(COLUMNS, LINES)
        self._stream = _stream_to(self._screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._pending, self._tidy_at = bytearray(), _TIDY_FROM
        self._frame: Frame | None = None
        self._palette: dict[str, str] = {}  # entries that it has redefined, by pyte's names
        self.is_lossy = False  # output was dropped that may still have been on the screen

    def copy(self) -> "Terminal":
        """Return a terminal that shows the same, for a fork of the program."""
        duplicate = copy(self)
        duplicate._screen, duplicate._decoder, duplicate._pending, duplicate._palette = deepcopy(
            (self._screen, self._decoder, self._pending, self._palette))
        duplicate._stream = _stream_to(duplicate._screen)
        return duplicate

    def add(self, data: bytes) -> None:
        """Keep more output for later, and note any colour of the palette that it redefines."""
        self._pending += data
        if b"\x1b]4;" in data:
            for number, *parts in _NEW_COLOUR.findall(data):
                self._palette.update(dict.fromkeys(_names(int(number)), b"".join(parts).decode()))
        self._frame = None
        if len(self._pending) > self._tidy_at:
            self._tidy()
            self._tidy_at = min(2 * len(self._pending), _MOST_PENDING) + _TIDY_FROM

    def _tidy(self) -> None:
        """Drop the unread output that can no longer be on the screen."""
        pending = self._pending
        if (wipe := last_wipe(pending)) > 0:
            before = pending[max(0, wipe - _COLOUR_REACH):wipe]
            colour = b"".join(re.findall(rb"\x1b\[[0-9;]*m", before))
            homed = b"\x1b[H" if b"H" in before[-_HOME_REACH:] else b""
            pending[:wipe], self.is_lossy = colour + homed, False
        if len(pending) > _TIDY_FROM:
            del pending[:_redrawn_before(pending)]
        if len(pending) > _MOST_PENDING:
            del pending[:-_MOST_PENDING // 3]
            self.is_lossy = True

    def _cells(self) -> list[list[Cell]]:
        """Draw the waiting output, and return the used rows of the screen, all equally wide."""
        self._tidy()
        text = self._decoder.decode(bytes(self._pending))
        self._pending.clear()
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text)
        for start in range(0, len(text), _CHUNK):
            try:
                self._stream.feed(text[start:start + _CHUNK])
            except Exception:  # pyte trips over sequences with too many numbers, and goes on
                self.is_lossy = True
        blank = _cell(self._screen.default_char)
        shown = {y: {x: cell for x, char in row.items() if 0 <= x < COLUMNS
                     and (cell := _cell(self._repainted(char))) != blank
                     and _looks(cell) != _looks(blank)}
                 for y, row in self._screen.buffer.items()}
        used = [y for y, row in shown.items() if row]
        width = max((max(shown[y]) + 2 for y in used), default=0)
        # One blank column and one blank row are added, where an open wall may lie.
        return [[shown.get(y, {}).get(x, blank) for x in range(width)]
                for y in range(min(used, default=1), max(used, default=-1) + 2)]

    def _repainted(self, char: Any) -> Any:
        """Return the character in the colours that the program has given its palette."""
        if not self._palette:
            return char
        return char._replace(fg=self._palette.get(char.fg, char.fg),
                             bg=self._palette.get(char.bg, char.bg))

    def frame(self) -> Frame:
        """Return the screen as it is now."""
        if self._frame is None:  # most wrong keys print nothing
            self._frame = self._new_frame()
        return self._frame

    def _new_frame(self) -> Frame:
        """Return the screen as a frame. Cells are split only if half blocks are used."""
        cells = self._cells()
        looks = [_row_looks(tuple(row)) for row in cells]
        kinds = set[tuple[int, ...]]().union(*looks)
        across = (0, 1) if any(a != b or c != d for a, b, c, d in kinds) else (0,)
        down = (0, 2) if any(a != c or b != d for a, b, c, d in kinds) else (0,)
        return frame_of_looks(
            [[quarters[y + x] for quarters in row for x in across] for row in looks for y in down],
            lambda title: Screen(title, list(map(_coloured_pieces, cells))))


def _redrawn_before(pending: bytearray) -> int:
    """Return where the output starts that has neither scrolled away nor been drawn over."""
    end = len(pending)
    if not _MOVES_UP.search(pending):
        for _ in range(_KEPT_SCREENS * LINES):
            end = max(0, pending.rfind(b"\n", 0, end))
        return end
    for _ in range(_KEPT_SCREENS):
        start = max(pending.rfind(home, 0, end) for home in _HOMES)
        if start < 0:
            return 0
        if end < len(pending) and pending.count(b"\n", start, end) < _LINES_OF_A_REDRAW:
            return 0
        end = start
    return end


def _coloured_pieces(row: list[Cell]) -> list[tuple[str, int, int]]:
    """Return a row as pieces of text, each with its two colours."""
    return [("".join(cell[0] for cell in run), *colours)
            for colours, run in groupby(row, key=lambda cell: (cell[1], cell[2]))]
