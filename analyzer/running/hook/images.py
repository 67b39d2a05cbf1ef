"""Reading PNG and XPM files with the standard library alone."""

from __future__ import annotations

import re
import struct
import zlib

from .canvas import Image

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by colour type
_MOST_DECODED = 1_000_000  # pixels; a larger picture is a backdrop, and too slow to decode
_NAMED = {"white": "FFFFFF", "red": "FF0000", "green": "00FF00", "blue": "0000FF"}
_PALETTE = 3  # the colour type whose samples are indexes
_PAETH = 4  # the filter that takes the nearest of three neighbours


def load(read: Callable[[bytes, bool], Image], name: str, decodes: bool) -> Image | None:
    """Return the image in a file, or None. Unless `decodes`, it is blank and only has its size."""
    try:
        with open(name, "rb") as file:
            return read(file.read(), decodes)
    except (OSError, ValueError, LookupError, struct.error, zlib.error):
        # The real library may well decode what we cannot.
        return load(read, name, False) if decodes else None


def read_png(data: bytes, decodes: bool) -> Image:
    """Return the image in a PNG file. It is blank unless `decodes`, or if it is too large."""
    if not data.startswith(b"\x89PNG"):
        raise ValueError("not a PNG")
    width, height, depth, kind, _, _, interlace = struct.unpack(">IIBBBBB", data[16:29])
    image = Image(width, height)
    if not decodes or interlace or width * height > _MOST_DECODED:
        return image
    chunks: dict[bytes, bytes] = {}
    offset = 8  # after the signature; a chunk is its size, its name, its data and a checksum
    while offset + 8 <= len(data):
        size, name = struct.unpack(">I4s", data[offset:offset + 8])
        chunks[name] = chunks.get(name, b"") + data[offset + 8:offset + 8 + size]
        offset += size + 12
    channels = _CHANNELS[kind]
    rows = _unfiltered(zlib.decompress(chunks[b"IDAT"]), (width * channels * depth + 7) // 8,
                       max(1, channels * depth // 8))
    samples = b"".join(_bytewise(row, depth)[:width * channels] for row in rows)
    planes = [samples[part::channels] for part in range(channels)]
    if kind == _PALETTE:
        tables = [chunks[b"PLTE"][part::3] for part in range(3)] + [chunks.get(b"tRNS", b"")]
        planes = [samples.translate(table.ljust(256, b"\xff")) for table in tables]
    elif channels < 3:  # grey, perhaps with alpha
        white = 2**min(depth, 8) - 1
        grey = planes[0].translate(bytes(min(255, n * 255 // white) for n in range(256)))
        planes = [grey, grey, grey, *planes[1:]]
    for place, plane in zip((2, 1, 0, 3), [*planes, b"\xff" * (width * height)]):  # as BGRA
        image.data[place::4] = plane
    return image


def _bytewise(row: bytearray, depth: int) -> bytes:
    """Return a row of a PNG file with one byte for each sample."""
    if depth >= 8:
        return bytes(row[::depth // 8])
    shifts = range(8 - depth, -1, -depth)
    return bytes((byte >> shift) % 2**depth for byte in row for shift in shifts)


def _unfiltered(data: bytes, size: int, step: int) -> list[bytearray]:
    """Return the rows of a PNG file with their filters undone.

    Each row has `size` bytes, and each pixel `step` bytes.
    """
    rows = [bytearray(size)]
    for start in range(0, len(data), size + 1):
        kind, row, above = data[start], bytearray(data[start + 1:start + 1 + size]), rows[-1]
        for n in range(size if kind else 0):
            left, corner = (row[n - step], above[n - step]) if n >= step else (0, 0)
            if kind == _PAETH:
                guess = left + above[n] - corner
                base = min((left, above[n], corner), key=lambda value: abs(guess - value))
            else:
                base = (left, above[n], (left + above[n]) // 2)[kind - 1]
            row[n] = row[n] + base & 255
        rows.append(row)
    return rows[1:]


def read_xpm(data: bytes, decodes: bool) -> Image:
    """Return the image in an XPM file. Unless `decodes` is true, it is blank."""
    # A comment may hold quotes, and a row of pixels may hold what looks like a comment.
    parts = re.findall(r'/\*.*?\*/|"([^"\n]*)"', data.decode("latin-1"), re.DOTALL)
    head, *lines = filter(None, parts)
    width, height, count, size = map(int, head.split()[:4])
    if not decodes:
        return Image(width, height)
    colours = {line[:size]: _colour(line.split()[-1]) for line in lines[:count]}
    pixels = b"".join(colours[row[x:x + size]] for row in lines[count:count + height]
                      for x in range(0, width * size, size))
    return Image(width, height, bytearray(pixels.ljust(4 * width * height, b"\0")))


def _colour(name: str) -> bytes:
    """Return a colour of an XPM file as the bytes B, G, R, A."""
    if name.lower() == "none":
        return bytes(4)
    digits = name[1:] if name.startswith("#") else _NAMED.get(name.lower(), "000000")
    part = len(digits) // 3
    red, green, blue = (digits[n * part:][:part] for n in range(3))
    # One digit is doubled, as in #F00, and of more than two only the first two count.
    return bytes(int((each * 2)[:2], 16) for each in (blue, green, red)) + b"\xff"
