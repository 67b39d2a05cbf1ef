"""Reading a drawing as the digits 4 and 2, in any size and stroke width.

Merging equal neighbouring rows and columns reduces a digit to its skeleton.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import Literal, NamedTuple

from ...model.grid import Grid

Shape = tuple[bytes, ...]  # rows; 1 is a closed cell
Kind = Literal["none", "42", "damaged", "drawing", "scattered", "undug"]


class Glyph(NamedTuple):
    kind: Kind
    closed: Grid  # 1 for each closed cell
    opened: Sequence[int] = ()  # cells that a damaged 42 lacks
    stray: Sequence[int] = ()  # closed cells that are not part of it
    shape: Shape = ()

    @property
    def is_drawn(self) -> bool:
        """Whether the cells were meant as a drawing, which must then be sealed."""
        return self.kind in ("42", "damaged", "drawing")


# Skeletons are tiny; anything that stays larger than this is no drawing of ours.
_MAX_SKELETON = 64
_INK = bytes.maketrans(b".#", b"\0\1")


def _skeletons(*drawings: str) -> frozenset[Shape]:
    return frozenset(tuple(text.encode().translate(_INK).split()) for text in drawings)


_FOURS = _skeletons(
    "#. ## .#",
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
    """Cut off just past the size of any skeleton."""
    return tuple([line for line, _ in islice(groupby(lines), _MAX_SKELETON + 1)])


def _columns(shape: Shape) -> Iterator[bytes]:
    flat, width = b"".join(shape), len(shape[0])
    return (flat[x::width] for x in range(width))


def _transposed(shape: Shape) -> Shape:
    return tuple(_columns(shape))


def _skeleton(shape: Shape) -> Shape:
    return _transposed(_merged(_columns(_merged(shape))))


def is_plain(shape: Shape) -> bool:
    """Whether the shape is simple enough to be a drawing, however large."""
    rows = _merged(shape)
    return len(rows) <= _MAX_SKELETON and len(_merged(_columns(rows))) <= _MAX_SKELETON


@lru_cache(maxsize=8)  # nearly every file of a cohort has one of two fonts
def read_digits(shape: Shape) -> Literal["regular", "irregular"] | None:
    """Whether the shape is a 4 and then a 2.

    One opened or stray cell can leave the skeletons intact, by making a stroke shorter
    or thicker than its partner. Such a 42 is irregular, and gets a closer look.
    """
    if not is_plain(shape):
        return None
    inked = bytes([1 in column for column in _columns(_merged(shape))])
    gap_start, gap_end = inked.find(0), inked.rfind(0) + 1
    if gap_start < 0 or 1 in inked[gap_start:gap_end]:
        return None
    four = _trimmed([row[:gap_start] for row in shape])
    two = _trimmed([row[gap_end:] for row in shape])
    if _skeleton(four) not in _FOURS or not _is_two(_skeleton(two)):
        return None
    is_level = len(four) == len(two) == len(shape)
    crossbar, base = sum(0 not in row for row in four), _thickness(two[::-1])
    columns = _transposed(two)
    is_even = crossbar == base and _thickness(columns) == _thickness(columns[::-1])
    return "regular" if is_level and is_even else "irregular"


def _is_two(skeleton: Shape) -> bool:
    """A round one has a head, a hook, a neck that slants down to the left, and a base."""
    if skeleton in _TWOS or len(skeleton) < 5:
        return skeleton in _TWOS
    head, hook, *neck, base = skeleton
    inside = len(base) - 2
    strokes = [(row.find(1), row.rfind(1)) for row in neck]
    return (head == b"\0" + b"\1" * inside + b"\0" and hook == b"\1" + bytes(inside) + b"\1"
            and 0 not in base and strokes[0][1] >= inside and strokes[-1][0] <= 1
            and all(0 not in row[left:right] for row, (left, right) in zip(neck, strokes))
            and all(below[0] < above[0] <= below[1] + 1 <= above[1] + 1
                    for above, below in zip(strokes, strokes[1:])))


def _trimmed(rows: list[bytes]) -> Shape:
    inked = [y for y, row in enumerate(rows) if 1 in row]
    return tuple(rows[inked[0]:inked[-1] + 1])


def _thickness(lines: Shape) -> int:
    """Of the stroke that the first line belongs to."""
    return len(list(next(groupby(lines))[1]))
