"""Finding a known maze on a screen, with no knowledge of the style that it is drawn in.

A spot is the index of a pixel or a character on the screen, and its look is a number for its
colour or shape. A plane is an integer with one bit for each spot. The pitch is the size of a cell
in spots, and an origin is the spot of a wall of cell 0,0.

The maze is there if, at some pitch and origin, closed walls never look like open ones.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...model.grid import CLOSED, E, S, Grid
from .frame import Frame, Pitch, spots_of

Wall = tuple[int, int, bool]  # the cell that it lies east or south of, and whether it is closed

_PAIRS, _EQUAL_PAIRS = 40, 16  # of neighbouring walls that are sampled: unlike ones, and like ones
_FEW_LOOKS = 4  # that either the closed walls or the open ones may have
_MOST_ORIGINS = 1500  # that are tried at one pitch
_MOST_EASTS = 40  # places where the east walls fit, at which the south walls are tried


class Shown(NamedTuple):
    """A maze where it is on a screen."""

    frame: Frame
    grid: Grid
    pitch: Pitch
    east: int  # the spots of the east and the south wall of cell 0,0
    south: int

    def spot(self, side: int, x: int, y: int) -> int:
        """Return the spot of the east or the south wall of a cell."""
        return (self.east if side == E else self.south) + offset(self.frame, self.pitch, x, y)

    def fits(self) -> bool:
        """Return whether the frame really shows the grid at this place."""
        return all(follows_bits(self.frame, self.grid, side, self.pitch, self.spot(side, 0, 0))
                   for side in (E, S))

    def looks(self, side: int, is_closed: bool) -> Counter[int]:
        """Return how often each look occurs at the closed walls, or at the openings."""
        return Counter(self.frame.looks[self.spot(side, x, y)]
                       for x, y, closed in compared(self.grid, side) if closed == is_closed)


def offset(frame: Frame, pitch: Pitch, x: int, y: int) -> int:
    """Return how many spots the cell x,y lies after the cell 0,0."""
    return y * pitch[1] * frame.width + x * pitch[0]


@lru_cache(maxsize=16)
def compared(grid: Grid, side: int) -> list[Wall]:
    """Return the inner east or south walls, except at the 42, which often has its own look."""
    step = grid.steps()[side]
    rows = grid.height - 1 if side == S else grid.height
    columns = grid.width - 1 if side == E else grid.width
    return [(x, y, bool(grid.cells[index] & side)) for y in range(rows) for x in range(columns)
            if CLOSED not in (grid.cells[index := grid.at(x, y)], grid.cells[index + step])]


@lru_cache(maxsize=16)
def wall_spots(grid: Grid, side: int, pitch: Pitch, width: int) -> dict[int, bool]:
    """Return how far each compared wall lies from the origin, and whether it is closed."""
    return {y * pitch[1] * width + x * pitch[0]: closed for x, y, closed in compared(grid, side)}


def _spread(items: Sequence[Wall], count: int) -> Sequence[Wall]:
    """Return at most `count` items, taken evenly from the whole list."""
    return items[::max(1, len(items) // count)][:count]


@lru_cache(maxsize=16)
def _pairs(grid: Grid, side: int) -> dict[bool | None, Sequence[Wall]]:
    """Return samples of the walls, grouped by how each compares with the next to its right.

    The key is True if both are closed, False if both are open, and None if they differ.
    """
    walls = compared(grid, side)
    kinds: dict[bool | None, list[Wall]] = {None: [], True: [], False: []}
    for wall, (x, y, closed) in zip(walls, walls[1:]):
        if (x - 1, y) == wall[:2]:
            kinds[closed if closed == wall[2] else None].append(wall)
    return {kind: _spread(some, _PAIRS if kind is None else _EQUAL_PAIRS)
            for kind, some in kinds.items()}


def _origins(frame: Frame, grid: Grid, side: int, pitch: Pitch, among: int = -1) -> Iterator[int]:
    """Yield the origins at which neighbouring walls look different wherever they differ.

    Those at which all closed walls or all open ones look alike come first. `among` is the plane of
    the origins to try, and -1 stands for all.
    """
    differs, pairs, plane = frame.differs(pitch[0]), _pairs(grid, side), among
    for x, y, _ in pairs[None]:
        if not (plane := plane & differs >> offset(frame, pitch, x, y)):
            return
    if plane < 0:
        return  # with no such neighbours, any blank screen would fit
    alike = 0
    for kind in (True, False):
        rest = plane
        for x, y, _ in pairs[kind]:
            rest &= ~(differs >> offset(frame, pitch, x, y))
        alike |= rest
    room = frame.with_room((grid.width - 2) * pitch[0])
    for spots in (alike, plane ^ alike):
        yield from spots_of(spots & room, _MOST_ORIGINS)


def follows_bits(frame: Frame, grid: Grid, side: int, pitch: Pitch, origin: int) -> bool:
    """Return whether the grid's east or south walls are drawn at this origin and pitch.

    Closed and open walls must never share a look, and one of the two kinds must have only a few.
    """
    kinds: dict[int, bool] = {}
    looks, seen = frame.looks, []
    for distance, is_closed in wall_spots(grid, side, pitch, frame.width).items():
        spot = origin + distance
        if spot >= len(looks) or kinds.setdefault(looks[spot], is_closed) != is_closed:
            return False
        seen.append(looks[spot])
    counts = Counter(seen)
    # A look that occurs once could stand for anything, so it makes no kind plain.
    plain = ([count for look, count in counts.items() if kinds[look] == kind]
             for kind in (True, False))
    return any(0 < len(some) <= _FEW_LOOKS and min(some) > 1 for some in plain)


def beside(frame: Frame, pitch: Pitch, east: int) -> int:
    """Return the plane of the spots where the south wall can be, given the cell's east wall."""
    left = max(0, east % frame.width - pitch[0])
    span = east % frame.width - left + 1
    row = ((1 << span) - 1) << left  # the spots from one cell to the left up to the east wall
    top = east // frame.width
    first = max(0, top - pitch[1] // 3)  # from a third of a cell above it to one cell below
    rows = sum(row << y * frame.width for y in range(top + pitch[1] + 1 - first))
    return rows << first * frame.width


def fit(frame: Frame, grid: Grid, pitches: Sequence[Pitch] | None = None) -> Shown | None:
    """Return the lowest place on the screen where this maze is drawn, or None."""
    for pitch in pitches or frame.pitches(grid.width, grid.height):
        easts = (east for east in _origins(frame, grid, E, pitch)
                 if follows_bits(frame, grid, E, pitch, east))
        for _, east in zip(range(_MOST_EASTS), easts):
            for south in _origins(frame, grid, S, pitch, beside(frame, pitch, east)):
                if follows_bits(frame, grid, S, pitch, south):
                    return Shown(frame, grid, pitch, east, south)
    return None
