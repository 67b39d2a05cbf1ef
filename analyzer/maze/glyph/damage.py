"""Closed cells that are no clean 42: a damaged one, another drawing, or neither."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from ...model.grid import Cell, Grid, marked
from .shape import Glyph, Shape, is_plain, read_digits, shape_of

Cells = frozenset[Cell]

_MOST_TRACED = 100_000  # closed cells that are looked at one by one
_MOST_SPECKS = 5000  # likewise, if they mostly stand alone in their row
_MOST_FITTED = 400  # closed cells against which every font is tried in every place
_MOST_TOUCHING = 2  # more additions to the strokes may be a font that we don't know
_SMALLEST_DRAWING = 8
_AROUND = list(product((-1, 0, 1), repeat=2))


def diagnose(closed: Grid, shape: Shape) -> Glyph:
    count = closed.cells.count(1)
    is_speckled = count > _MOST_SPECKS and count < 2 * closed.cells.count(b"\0\1")
    if count > _MOST_TRACED or is_speckled:
        if _is_undug(closed, shape, count):
            return Glyph("undug", closed)
        if read_digits(shape):
            return Glyph("42", closed)
        return Glyph("drawing" if is_plain(shape) else "scattered", closed, shape=shape)
    cells = frozenset(map(closed.cell, marked(closed.cells)))
    pieces = _pieces(cells)
    whole = _whole_42(closed, cells, shape, frozenset().union(*pieces[:2]))
    if whole == cells:
        return Glyph("42", closed)
    if whole:
        opened, stray = (sorted(closed.at(*cell) for cell in part)
                         for part in (whole - cells, cells - whole))
        return Glyph("damaged", closed, opened, stray)
    if count >= _SMALLEST_DRAWING and _is_undug(closed, shape, count):
        return Glyph("undug", closed)
    is_compact = (
        count >= max(_SMALLEST_DRAWING, 3 * len(pieces))
        and 10 * count >= len(shape) * len(shape[0])
    )
    return Glyph("drawing" if is_compact else "scattered", closed, shape=shape)


def _is_undug(closed: Grid, shape: Shape, count: int) -> bool:
    """Solid, or most of the grid: no drawing looks like that."""
    return count >= 0.85 * len(shape) * len(shape[0]) or 2 * count > len(closed.cells)


def _pieces(cells: Cells) -> list[Cells]:
    """Groups of cells that touch, even at a corner; the largest first."""
    left, pieces = set(cells), []
    while left:
        piece = [left.pop()]
        for x, y in piece:
            for dx, dy in _AROUND:
                if (near := (x + dx, y + dy)) in left:
                    left.remove(near)
                    piece.append(near)
        pieces.append(frozenset(piece))
    return sorted(pieces, key=len, reverse=True)


def _whole_42(grid: Grid, cells: Cells, shape: Shape, pair: Cells) -> Cells | None:
    """The 42 that was meant. The two largest pieces may be it, in any font."""
    mask = bytearray(len(grid.cells))
    for cell in pair:
        mask[grid.at(*cell)] = 1
    reading = read_digits(shape_of(grid._replace(cells=bytes(mask))))
    font = _fitted_font(grid, cells, shape)
    # One opened cell can cut off a second, and leave a smaller font behind.
    is_just_opened = font and cells < font and len(font - cells) <= len(cells - pair)
    if reading == "regular" and not is_just_opened:
        return pair
    # What still reads as 42 is damaged only if it is a slip away from a known font.
    if reading and (font is None or len(font ^ pair) > _MOST_TOUCHING):
        return pair
    return font


def _fitted_font(grid: Grid, cells: Cells, shape: Shape) -> Cells | None:
    """The square-stroked 42 that these cells are, but for opened and stray ones."""
    placed = [font for font in _placements(cells, shape)
              if all(grid.holds(*cell) for cell in font)]
    if not placed:
        return None
    # Between two fonts that fit equally, an opened cell is the likelier slip.
    font = min(placed, key=lambda font: (len(font ^ cells), len(cells - font)))
    opened, stray = len(font - cells), cells - font
    touching = sum(
        any((x + dx, y + dy) in font for dx, dy in _AROUND) for x, y in stray
    )
    if opened:
        fits = 3 * opened <= len(font) and not touching
    else:
        has_far_strays = touching < len(stray) and 2 * touching <= len(font)
        fits = touching <= _MOST_TOUCHING or has_far_strays
    return font if fits else None


def _placements(cells: Cells, shape: Shape) -> Iterator[Cells]:
    """Each font of a likely size, where it covers the most closed cells."""
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    if len(cells) > _MOST_FITTED:
        scale = len(shape) // 5
        for font in _fonts()[:2]:
            if 2 * len(font) * scale**2 <= 3 * len(cells):
                yield _moved(_scaled(font, scale), left, top)
        return
    yield from (_moved(font, left, top) for font in _best_placed(_moved(cells, -left, -top)))


@lru_cache(maxsize=64)  # a program draws the same cells in each of its mazes
def _best_placed(cells: Cells) -> list[Cells]:
    ordered, placed = sorted(cells), []
    for font in _fonts():
        if 2 * len(font) <= 3 * len(cells):
            votes = Counter([(x - dx, y - dy) for x, y in ordered for dx, dy in font])
            placed.append(_moved(font, *votes.most_common(1)[0][0]))
    return placed


@cache
def _fonts() -> list[Cells]:
    """The first two are the ones that most students use."""
    arms = (False, True)
    plain = [_font(*form) for form in product((3, 4), (3, 2, 4), (1, 2), (5, 7), arms)]
    return plain + [_scaled(font, scale) for font in plain[:2] for scale in (2, 3, 4)]


def _font(four: int, two: int, gap: int, height: int, arm: bool) -> Cells:
    """Digits of these widths. With `arm`, the 4's stem runs all the way up."""
    middle, left = height // 2, four + gap
    upper, lower = range(middle), range(middle, height)
    return frozenset([
        *product([0, four - 1] if arm else [0], upper),
        *product(range(four), [middle]),
        *product([four - 1, left], lower),
        *product(range(left, left + two), [0, middle, height - 1]),
        *product([left + two - 1], upper),
    ])


def _scaled(font: Cells, scale: int) -> Cells:
    return frozenset((x * scale + dx, y * scale + dy) for x, y in font
                     for dx, dy in product(range(scale), repeat=2))


def _moved(font: Cells, left: int, top: int) -> Cells:
    return frozenset((left + x, top + y) for x, y in font)
