"""Reading a drawing as the digits 4 and 2, in any size and stroke width.

Merging equal neighbouring rows and columns reduces a digit to its skeleton.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from ..grid import Grid

Shape = tuple[bytes, ...]  # rows; 1 is a closed cell

# Skeletons are tiny; anything that stays larger than this is no drawing of ours.
MAX_SKELETON = 64
_INK = bytes.maketrans(b".#", b"\0\1")


def _skeletons(*drawings: str) -> frozenset[Shape]:
    return frozenset(tuple(text.encode().translate(_INK).split()) for text in drawings)


_FOURS = _skeletons(
    "#.. ### ..#",
    "#.# ### ..#",
    "#.. #.# ### ..#",
    "#... #### ..#.",
    "#.#. #### ..#.",
    "#... #.#. #### ..#.",
    "..#. .##. #.#. #### ..#.",
    "...#. ..##. .#.#. #..#. ##### ...#.",
)
# A rounded 2 that is one cell short of the square one is left out on purpose: that
# is what a 42 with an opened cell looks like.
_TWOS = _skeletons(
    "## .# ## #. ##",
    "### ..# ### #.. ###",
    "### #.# ..# ### #.. ###",
    "### ..# .#. #.. ###",
    "##. ..# .#. #.. ###",
    "##. ..# .## #.. ###",
    "##. ..# .#. #.. .##",
    ".#. #.# ..# .#. #.. ###",
    ".##. #..# ..#. .#.. ####",
    ".##. #..# ...# ..#. .#.. ####",
    ".##. #..# ...# ..#. .#.. #... ####",
    ".###. #...# ....# ...#. ..#.. .#... #####",
    ".###. #...# ....# ..##. .#... #.... #####",
)


def shape_of(closed: Grid) -> Shape:
    """The smallest box that holds every closed cell."""
    first, last = closed.cells.find(1), closed.cells.rfind(1)
    if first < 0:
        return ()
    width = closed.width
    starts = range(first - first % width, last + 1, width)
    rows = [closed.cells[start:start + width] for start in starts]
    inked = [row for row in set(rows) if 1 in row]
    left = min([row.find(1) for row in inked])
    right = max([row.rfind(1) for row in inked]) + 1
    return tuple([row[left:right] for row in rows])


def _merged(lines: Iterable[bytes]) -> Shape:
    return tuple([line for line, _ in groupby(lines)])


def _transposed(shape: Shape) -> Shape:
    flat, width = b"".join(shape), len(shape[0])
    return tuple([flat[x::width] for x in range(width)])


def skeleton_columns(shape: Shape) -> Shape | None:
    """The columns of the skeleton; None for a shape that is too busy to have one."""
    rows = _merged(shape)
    if len(rows) > MAX_SKELETON:
        return None
    columns = _merged(_transposed(rows))
    return columns if len(columns) <= MAX_SKELETON else None


def read_digits(shape: Shape) -> Literal["level", "offset"] | None:
    """Whether the shape is a 4 and then a 2, and whether they span the same rows."""
    columns = skeleton_columns(shape)
    if columns is None:
        return None
    blank = bytes(len(columns[0]))
    if columns.count(blank) != 1:
        return None
    gap = columns.index(blank)
    four, two = _transposed(columns[:gap]), _transposed(columns[gap + 1:])
    if _trimmed(four) not in _FOURS or _trimmed(two) not in _TWOS:
        return None
    level = all(1 in row for row in (four[0], four[-1], two[0], two[-1]))
    return "level" if level else "offset"


def _trimmed(digit: Shape) -> Shape:
    rows = _merged(digit)
    return rows[1 not in rows[0]:len(rows) - (1 not in rows[-1])]
