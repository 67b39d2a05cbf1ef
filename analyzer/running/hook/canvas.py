"""The pixels of a stand-in window. Images are painted late, since most frames are never seen."""

from __future__ import annotations

import zlib


from array import array
from functools import lru_cache

from .work import count_image

MOST_PIXELS = 8_000_000  # a larger window is not kept
_SMALL_IMAGE = 2**16  # bytes: it is copied when it is put, as programs reuse such buffers
_MOST_PENDING = 2000
_MOST_TEXTS, _MOST_TARGETS = 500, 40
ANYWHERE = "anywhere"  # the label of a place where no button is to be seen
_LETTER = 10, 20  # pixels
_MOST_LARGE_PENDING = 8  # large images that wait to be painted


class Image:
    """An image of the program's, with four bytes for each pixel: B, G, R, A."""

    def __init__(self, width: int, height: int, data: bytearray | None = None) -> None:
        self.width, self.height = width, height
        self.data = bytearray(4 * width * height) if data is None else data


class Canvas:
    """One window. Its pixels are kept only if `draws` is true, and it is not too large."""

    def __init__(self, width: int, height: int, draws: bool) -> None:
        self.width, self.height = max(0, int(width)), max(0, int(height))
        self.area = self.width * self.height
        self._draws = draws and 0 < self.area <= MOST_PIXELS
        self._data = bytearray(4 * self.area if self._draws else 0)
        self._words = memoryview(self._data).cast("I")
        self._pending: dict[tuple[int, int, int], Image] = {}  # in the order of putting
        self._is_blank, self._must_clear = True, False
        self._texts: dict[str, tuple[int, int]] = {}  # each with its middle
        self._middles: dict[Image, set[tuple[int, int]]] = {}
        self._recent: dict[tuple[int, int, int], Image] = {}
        self._dots = 0

    def put_text(self, text: str, x: int, y: int) -> bool:
        """Note the text, which is not painted. Return whether it is new."""
        if text in self._texts or len(self._texts) >= _MOST_TEXTS:
            return False
        self._texts[text] = x + len(text) * _LETTER[0] // 2, y + _LETTER[1] // 2
        return True

    def targets(self) -> list[str]:
        """Return the places worth a click, as "x,y label": the middle of each text and image.

        Images that are drawn many times, such as the tiles of the maze, come last.
        """
        places = [(middle, text) for text, middle in self._texts.items()]
        for image, middles in sorted(self._middles.items(), key=lambda item: len(item[1])):
            is_backdrop = 2 * image.width * image.height > self.area
            places += [(middle, ANYWHERE if is_backdrop else "") for middle in sorted(middles)]
        places.append(((self.width // 2, self.height // 2), ANYWHERE))
        inside = (f"{x},{y} {' '.join(label.split())}" for (x, y), label in places
                  if 0 <= x < self.width and 0 <= y < self.height)
        return list(dict.fromkeys(inside))[:_MOST_TARGETS]

    def clear(self) -> None:
        """Forget what waits to be painted, and clear the pixels when they are next needed."""
        self._pending.clear()
        self._middles.clear()
        self._must_clear = not self._is_blank

    def put_pixel(self, x: int, y: int, color: int) -> None:
        """Paint one pixel, over any images that were put before it."""
        self._dots ^= hash((x, y, color))
        if self._draws and 0 <= x < self.width and 0 <= y < self.height:
            if self._pending or self._must_clear:
                self._paint_pending()
            self._is_blank = False
            self._words[y * self.width + x] = color & 0xFFFFFFFF

    def put_image(self, image: Image, x: int, y: int) -> None:
        """Note that the image lies at x,y. It is painted later, when the pixels are needed."""
        key = id(image), x, y
        count_image(len(image.data))
        if len(self._middles) < _MOST_PENDING:
            middles = self._middles.setdefault(image, set())
            if len(middles) < _MOST_TARGETS:
                middles.add((x + image.width // 2, y + image.height // 2))
        if len(self._recent) < _MOST_PENDING:
            self._recent[key] = image
        if not self._draws:
            return
        if len(image.data) <= _SMALL_IMAGE:
            image = Image(image.width, image.height, bytearray(image.data))
            key = id(image), x, y
        self._pending.pop(key, None)
        self._pending[key] = image
        most = _MOST_PENDING if len(image.data) <= _SMALL_IMAGE else _MOST_LARGE_PENDING
        if len(self._pending) > most:
            self._paint_pending()

    def release(self, image: Image) -> None:
        """Paint an image now if it was put, since the program is about to change it."""
        if len(image.data) < len(self._data) // 2 and image in self._pending.values():
            self._paint_pending()

    def digest(self) -> int:
        """Return a checksum of what was drawn since the last call, to tell whether it moves."""
        sums = {id(image): image for image in self._recent.values()}
        digest = hash((self._dots, *(key[1:] for key in self._recent),
                       *(zlib.crc32(image.data) for image in sums.values())))
        self._recent.clear()
        self._dots = 0
        return digest

    def pixels(self) -> bytearray:
        """Return the window's pixels, with all waiting images painted."""
        self._paint_pending()
        return self._data

    def _paint_pending(self) -> None:
        """Clear the window if that was asked for, and paint the waiting images in their order."""
        if self._must_clear:
            self._data[:] = bytes(len(self._data))
        self._is_blank = self._is_blank or self._must_clear
        for (_, x, y), image in self._pending.items():
            self._paint(image, x, y)
            self._is_blank = False
        self._pending.clear()
        self._must_clear = False

    def _paint(self, image: Image, x: int, y: int) -> None:
        """Copy an image into the window at x,y. What lies outside is cut off."""
        left, right = max(0, -x), min(image.width, self.width - x)
        size = 4 * (right - left)
        if size <= 0:
            return
        for row in range(max(0, -y), min(image.height, self.height - y)):
            source = 4 * (row * image.width + left)
            target = 4 * ((y + row) * self.width + x + left)
            line = image.data[source:source + size]
            alphas = line[3::4]
            if alphas.count(255) == len(alphas):
                self._data[target:target + size] = line
            elif alphas.count(0) < len(alphas):
                self._data[target:target + size] = _blended(
                    bytes(line), bytes(self._data[target:target + size]))


@lru_cache(maxsize=256)  # a drawing repeats its rows
def _blended(top: bytes, below: bytes) -> bytes:
    """Return a row of pixels that is laid over another, each by its alpha."""
    pixels = map(_mixed, memoryview(top).cast("I"), memoryview(below).cast("I"))
    return array("I", pixels).tobytes()


@lru_cache(maxsize=2**14)
def _mixed(top: int, below: int) -> int:
    """Return the colour 0xAARRGGBB that results from laying `top` over `below`."""
    alpha = top >> 24
    if not alpha:
        return below
    parts = (((top >> shift & 255) * alpha + (below >> shift & 255) * (255 - alpha)) // 255
             << shift for shift in (0, 8, 16))
    return sum(parts) | 0xFF000000
