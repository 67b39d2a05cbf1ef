"""Finding the buttons that a program has painted into its window."""

from collections.abc import Iterator
from itertools import groupby

from .frame import Frame

_WIDTHS, _HEIGHTS = range(30, 600), range(16, 130)  # of a button, in pixels
_ROW_STEP = 3  # every third row is searched for the top of a button
_WIDEST_STROKE, _LEAST_STROKES = 6, 3  # of the letters of a label; the first is in pixels
_HALF_A_LETTER, _LEAST_DIFFERENT_ROWS = 6, 4  # rows around the middle, and how many must differ
_MOST_BUTTONS = 12


def painted_buttons(frame: Frame) -> list[tuple[int, int]]:
    """Return the middle of each rectangle of one colour that has a label painted in it."""
    middles: list[tuple[int, int]] = []
    bottoms: dict[tuple[int, int], int] = {}  # of the last rectangle with these two sides
    for top in range(0, frame.height, _ROW_STEP):
        for left, right in _stretches(frame, top):
            if top < bottoms.get((left, right), 0):
                continue
            bottom = bottoms[left, right] = _bottom(frame, left, right, top)
            if bottom - top in _HEIGHTS and _has_label(frame, left, right, top, bottom):
                middles.append(((left + right) // 2, (top + bottom) // 2))
    return middles[:_MOST_BUTTONS]


def _row(frame: Frame, y: int, left: int, right: int) -> memoryview:
    """Return the colours of the pixels in row `y`, from `left` up to `right`."""
    return frame.looks[y * frame.width + left:y * frame.width + right]


def _stretches(frame: Frame, y: int) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each stretch of one colour that is as wide as a button."""
    left = 0
    for _, pixels in groupby(_row(frame, y, 0, frame.width)):
        width = len(list(pixels))
        if width in _WIDTHS:
            yield left, left + width
        left += width


def _bottom(frame: Frame, left: int, right: int, top: int) -> int:
    """Return the first row in which one of the two sides no longer has the colour of the top."""
    colour = _row(frame, top, left, right)[0]
    for y in range(top, frame.height):
        row = _row(frame, y, left, right)
        if not row[0] == row[-1] == colour:
            return y
    return frame.height


def _has_label(frame: Frame, left: int, right: int, top: int, bottom: int) -> bool:
    """Return whether a plain rectangle has several thin strokes across its middle."""
    edge = _row(frame, top, left, right)
    if edge != _row(frame, bottom - 1, left, right):
        return False
    y = (top + bottom) // 2
    rows = range(y - _HALF_A_LETTER, y + _HALF_A_LETTER + 1)
    if len({bytes(_row(frame, near, left, right)) for near in rows}) < _LEAST_DIFFERENT_ROWS:
        return False  # letters change from row to row, and the walls of a maze do not
    middle = _row(frame, y, left, right)
    strokes = [len(list(pixels)) for colour, pixels in groupby(middle) if colour != edge[0]]
    thin = sum(width <= _WIDEST_STROKE for width in strokes)
    return thin >= _LEAST_STROKES and sum(strokes) < len(middle) / 2
