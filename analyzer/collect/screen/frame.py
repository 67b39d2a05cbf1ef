"""What is on a screen, in a form that lets all its places be searched at once.

A spot is the index of a pixel or a character, row by row, and its look is a number for its colour
or shape. The pitch is the size of a maze's cell in spots.

A plane is an integer with one bit for each spot. Shifting it lines every possible origin of a
drawing up with one of its walls, so `&` tries all origins together.
"""

import math
import struct
import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

from ...model.picture import Screen
from ...running.session import Pixels

Pitch = tuple[int, int]  # spots from one cell to the next, across and down

_AS_DIGIT = b"0" + b"1" * 255  # turns a zero byte into "0", and any other into "1"
# A table each for blue, green and red. Together they hash a colour into one byte.
_SCATTER = [bytes((value * factor + (value >> 4) * 7) % 256 for value in range(256))
            for factor in (1, 37, 113)]
_TERMINAL_PITCHES = [(across, down) for down in range(1, 13) for across in range(2, 17)]
_SAMPLED_LINES = 48  # rows, and as many columns, in which the pitch of a window is measured
_LIKELY_PITCHES = 5  # that are tried in each direction
_LEAST_PIXELS = 4  # of a cell
_STRONGEST_EDGES = 400  # places along a line that are compared
_PREFERENCE_FOR_LARGE = 0.3  # a pitch's score is multiplied by the pitch to this power
_PIXEL_STEP = 7  # one pixel in so many is counted to find the commonest colours
_OWN_BYTES = 128  # the commonest looks of a terminal get a byte each, and the others share as many
_WIDEST_SHOWN = 960  # pixels of a picture in a report


class Frame:
    """One picture of a terminal or a window. `looks` has the look of each spot."""

    def __init__(
        self, width: int, height: int, data: bytes | bytearray, is_window: bool,
        screen: Callable[[str], Screen],
    ) -> None:
        """`data` has four bytes for each spot. `screen` makes a titled picture for a report."""
        self.width, self.height, self.is_window, self.screen = width, height, is_window, screen
        self._data = data
        self.looks = memoryview(data).cast("I")
        self._planes: dict[tuple[str, int], int] = {}

    @cached_property
    def _keys(self) -> bytes:
        """Return each spot's look as one byte. If two looks share it, a maze is only missed."""
        if not self.is_window:  # so few spots that the common looks can be kept apart
            ranks = {look: n if n < _OWN_BYTES else _OWN_BYTES + n % _OWN_BYTES
                     for n, (look, _) in enumerate(Counter(self.looks).most_common())}
            return bytes(map(ranks.__getitem__, self.looks))
        mixed = 0
        for part, table in enumerate(_SCATTER):
            mixed ^= int.from_bytes(self._data[part::4].translate(table), "little")
        return mixed.to_bytes(len(self.looks), "little")

    def above(self, spot: int) -> "Frame":
        """Return the part of the frame above the row of this spot."""
        rows = spot // self.width
        return Frame(self.width, rows, self._data[:4 * rows * self.width], self.is_window,
                     self.screen)

    def differs(self, step: int) -> int:
        """Return the plane of the spots that look unlike the one `step` further on."""
        if ("differs", step) not in self._planes:
            keys = int.from_bytes(self._keys, "little")
            flags = (keys ^ keys >> 8 * step).to_bytes(len(self._keys), "big")
            self._planes["differs", step] = int(flags.translate(_AS_DIGIT) or b"0", 2)
        return self._planes["differs", step]

    def like(self, spot: int) -> int:
        """Return the plane of the spots that look like this one."""
        key = self._keys[spot]
        if ("like", key) not in self._planes:
            table = bytes(b"01"[value == key] for value in range(256))
            self._planes["like", key] = int(self._keys.translate(table)[::-1], 2)
        return self._planes["like", key]

    def with_room(self, span: int) -> int:
        """Return the plane of the spots that have at least `span` spots to their right."""
        return _with_room(self.width, self.height, span)

    @cached_property
    def commonest(self) -> list[int]:
        """Return one spot for each look on the screen, the commonest look first."""
        sample = self._keys[::_PIXEL_STEP if self.is_window else 1]
        return [self._keys.find(key) for key, _ in Counter(sample).most_common()]

    def pitches(self, columns: int, rows: int) -> list[Pitch]:
        """Return the cell sizes that a maze could have on this screen, the likeliest first."""
        if not self.is_window:
            return [(across, down) for across, down in _TERMINAL_PITCHES
                    if across * (columns - 1) < self.width and down * (rows - 1) < self.height]
        keys, width, height = self._keys, self.width, self.height
        lines = [keys[y * width:(y + 1) * width] for y in _spread(height)]
        across = _repeats(lines, width // (columns - 1))
        down = _repeats([keys[x::width] for x in _spread(width)], height // (rows - 1))
        # Most cells are square. For the others, only the best few widths and heights are paired.
        squares = [(side, side) for side in (*across, *down[:2])]
        oblongs = [(x, y) for x in across[:3] for y in down[:3]]
        return list(dict.fromkeys([*squares, *oblongs]))


@lru_cache(maxsize=24)
def _with_room(width: int, height: int, span: int) -> int:
    """Return the plane of a screen's spots that have at least `span` spots to their right."""
    return int(("0" * min(span, width) + "1" * (width - span)) * height or "0", 2)


def _spread(length: int) -> Sequence[int]:
    """Return some numbers below `length`, at uneven distances so that they match no pitch."""
    # Steps of 61% of the length, which is near the golden ratio, spread most evenly.
    return sorted({length * n * 61 // 100 % length for n in range(_SAMPLED_LINES)})


def _repeats(lines: Sequence[bytes], longest: int) -> list[int]:
    """Return the likeliest cell sizes, up to `longest`, along these rows or columns of pixels.

    A size is likely if the colour often changes at places that lie that far apart.
    """
    edges = Counter(n for line in lines for n, pair in enumerate(zip(line, line[1:]))
                    if pair[0] != pair[1])
    strong = dict(edges.most_common(_STRONGEST_EDGES))
    scores = {step: sum(min(count, strong.get(n + step, 0)) for n, count in strong.items())
              for step in range(_LEAST_PIXELS, longest + 1)}
    # A drawing that fills its window is likelier than one of the fractions of its pitch.
    best_first = sorted(scores, key=lambda step: -scores[step] * step**_PREFERENCE_FOR_LARGE)
    return best_first[:_LIKELY_PITCHES]


def spots_of(plane: int, most: int) -> Iterator[int]:
    """Yield up to `most` spots of a plane from the bottom up, where the newest drawing is."""
    digits, found = format(plane, "b"), -1
    for _ in range(most):
        if (found := digits.find("1", found + 1)) < 0:
            return
        yield len(digits) - 1 - found


def frame_of_looks(rows: Sequence[Sequence[int]], screen: Callable[[str], Screen]) -> Frame:
    """Return the frame of a terminal. `screen` makes its picture for a report."""
    data = b"".join(array("I", row).tobytes() for row in rows)
    return Frame(len(rows[0]) if rows else 0, len(rows), data, is_window=False, screen=screen)


def frame_of_window(pixels: Pixels) -> Frame:
    """Return the frame of a window's pixels."""
    width, height, data = pixels.width, pixels.height, bytearray(pixels.data)
    data[3::4] = bytes(width * height)  # how opaque it was drawn does not show
    return Frame(width, height, data, is_window=True,
                 screen=lambda title: Screen(title, png=_png(width, height, data)))


def _png(width: int, height: int, data: bytearray) -> bytes:
    """Return the pixels as a PNG file. A large window is thinned out, to keep the page small."""
    step = math.ceil(max(width, height) / _WIDEST_SHOWN)
    columns, rows = math.ceil(width / step), []
    for y in range(0, height, step):
        row = bytearray(1 + 3 * columns)  # a zero for "no filter", and then R, G, B for each pixel
        for part in range(3):  # the window has B, G, R, A
            row[3 - part::3] = data[4 * y * width + part:4 * (y + 1) * width:4 * step]
        rows.append(row)
    # The header says: 8 bits for each sample, and colour type 2, which is RGB.
    chunks = ((b"IHDR", struct.pack(">IIBBBBB", columns, len(rows), 8, 2, 0, 0, 0)),
              (b"IDAT", zlib.compress(b"".join(rows))), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I4s", len(body), name) + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks)
