"""What is on a screen, reduced to how each spot looks, and searching all its spots at once.

A plane is an integer with one bit for each spot. Shifting it lines every possible origin
of a drawing up with one of its walls, so `&` tries all origins together.
"""

import struct
import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

from ...model.picture import Screen
from ...running.session import Pixels

Pitch = tuple[int, int]  # spots from one cell to the next, across and down

_AS_DIGIT = b"0" + b"1" * 255
_SCATTER = [bytes((value * factor + (value >> 4) * 7) % 256 for value in range(256))
            for factor in (1, 37, 113)]
_TERMINAL_PITCHES = [(across, down) for down in range(1, 13) for across in range(2, 17)]
_SAMPLED_LINES, _LIKELY_PITCHES, _LEAST_PIXELS = 48, 5, 4
_WIDEST_SHOWN = 960


class Frame:
    """`data` has four bytes for each spot, of which the first three are its look."""

    def __init__(
        self, width: int, height: int, data: bytes | bytearray, is_window: bool,
        screen: Callable[[str], Screen],
    ) -> None:
        self.width, self.height, self.is_window, self.screen = width, height, is_window, screen
        self._data = data
        self.looks = memoryview(data).cast("I")
        self._planes: dict[tuple[str, int], int] = {}

    @cached_property
    def _keys(self) -> bytes:
        """One byte for each spot's look. If two looks share a byte, a maze is only missed."""
        if not self.is_window:  # so few spots that the common looks can be kept apart
            ranks = {look: n if n < 128 else 128 + n % 128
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
        """A spot of each look, the commonest first."""
        sample = self._keys[::7 if self.is_window else 1]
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
        return list(dict.fromkeys([*((n, n) for n in (*across, *down[:2])),
                                   *((x, y) for x in across[:3] for y in down[:3])]))


@lru_cache(maxsize=24)
def _with_room(width: int, height: int, span: int) -> int:
    return int(("0" * min(span, width) + "1" * (width - span)) * height or "0", 2)


def _spread(length: int) -> Sequence[int]:
    """Return some numbers below `length`, at uneven distances so that they match no pitch."""
    return sorted({length * n * 61 // 100 % length for n in range(_SAMPLED_LINES)})


def _repeats(lines: Sequence[bytes], longest: int) -> list[int]:
    """Return the distances at which the edges along these lines repeat best."""
    edges = Counter(n for line in lines for n, pair in enumerate(zip(line, line[1:]))
                    if pair[0] != pair[1])
    strong = dict(edges.most_common(400))
    scores = {step: sum(min(count, strong.get(n + step, 0)) for n, count in strong.items())
              for step in range(_LEAST_PIXELS, longest + 1)}
    # A drawing that fills its window is likelier than one of the fractions of its pitch.
    return sorted(scores, key=lambda step: -scores[step] * step**0.3)[:_LIKELY_PITCHES]


def spots_of(plane: int, most: int) -> Iterator[int]:
    """Yield the spots of a plane from the bottom up, since the lowest drawing is the newest."""
    digits, found = format(plane, "b"), -1
    for _ in range(most):
        if (found := digits.find("1", found + 1)) < 0:
            return
        yield len(digits) - 1 - found


def frame_of_looks(rows: Sequence[Sequence[int]], screen: Callable[[str], Screen]) -> Frame:
    """Return the frame of a terminal. `screen` makes its picture for a report."""
    data = b"".join(array("I", row).tobytes() for row in rows)
    return Frame(len(rows[0]) if rows else 0, len(rows), data, False, screen)


def frame_of_window(pixels: Pixels) -> Frame:
    width, height, data = pixels.width, pixels.height, bytearray(pixels.data)
    data[3::4] = bytes(width * height)  # how opaque it was drawn does not show
    return Frame(width, height, data, True,
                 lambda title: Screen(title, png=_png(width, height, data)))


def _png(width: int, height: int, data: bytearray) -> bytes:
    """Return the pixels as a PNG file. A large window is thinned out, to keep the page small."""
    step = -(-max(width, height) // _WIDEST_SHOWN)
    columns, rows = -(-width // step), []
    for y in range(0, height, step):
        row = bytearray(1 + 3 * columns)
        for part in range(3):
            row[3 - part::3] = data[4 * y * width + part:4 * (y + 1) * width:4 * step]
        rows.append(row)
    chunks = ((b"IHDR", struct.pack(">IIBBBBB", columns, len(rows), 8, 2, 0, 0, 0)),
              (b"IDAT", zlib.compress(b"".join(rows))), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I4s", len(body), name) + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks)
