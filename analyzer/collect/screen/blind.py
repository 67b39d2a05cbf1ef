"""Reading a maze off a screen without knowing its walls, to show that it is not the file's.

A spot is the index of a pixel or a character on the screen, and its look is a number for its
colour or shape. A plane is an integer with one bit for each spot. The pitch is the size of a cell
in spots, and an origin is the spot of a wall of cell 0,0. `model` is the maze in the file, of
which only the size and the 42 are taken for granted.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import and_, itemgetter, or_
from typing import NamedTuple

from ...maze.lanes import Walls
from ...maze.search import flood, largest_part
from ...model.grid import CLOSED, E, OPPOSITE, S, Cell, Grid, count_marked
from .fitting import Shown, beside, compared, offset, wall_spots
from .frame import Frame, Pitch, spots_of

Bits = tuple[bool | None, ...]  # for each compared wall; None where something covers it

_WALL_LOOKS = 8  # the commonest looks, which are tried as that of a wall
_MOST_ORIGINS, _MOST_READINGS = 600, 12  # for each of those looks
_DENSITY = 0.2, 0.8  # the share of closed walls that a maze has
_CONNECTED = 0.85  # of its cells: a 42 may lie elsewhere than in the file


class Reading(NamedTuple):
    shown: Shown
    differences: list[Cell]  # from the model, where both are certain


def _along(combine: Callable[[int, int], int], plane: int, step: int, count: int) -> int:
    """Return the plane in which each spot is combined with the next `count` - 1, `step` apart.

    `combine` is `and_` or `or_`. The reach is doubled each time, so few operations are needed.
    """
    done = 1
    while more := min(done, count - done):
        plane, done = combine(plane, plane >> step * more), done + more
    return plane


def _framed(frame: Frame, plane: int, model: Grid, side: int, pitch: Pitch) -> int:
    """Return the plane of the places where a maze whose walls have one look could begin.

    `plane` has the spots with that look. Both outer walls must have it all along, and the inner
    walls must have it in some places but not in all.
    """
    lines, length = (model.height, model.width) if side == E else (model.width, model.height)
    across, down = offset(frame, pitch, 1, 0), offset(frame, pitch, 0, 1)
    to_wall, to_line = (across, down) if side == E else (down, across)
    origins = _along(and_, plane & plane >> to_wall * length, to_line, lines)
    columns = model.width - 1 if side == S else model.width
    origins &= frame.with_room(columns * pitch[0])
    if not origins:
        return 0

    def inner(combine: Callable[[int, int], int]) -> int:
        """Return the origins where all (`and_`) or any (`or_`) sampled walls have the look."""
        in_a_line = _along(combine, plane >> to_wall, to_wall, length - 1)
        return reduce(combine, (in_a_line >> to_line * line for line in (1, 2, lines - 2)))

    return (origins & inner(or_) & ~inner(and_)) << to_wall


def _bits(frame: Frame, spots: Sequence[int], origin: int, wall: int) -> Bits:
    """Return for each of `spots`, counted from `origin`, whether it shows a closed wall.

    The look `wall` gives True, the commonest other look False, and any third None. Return () if
    too few or too many are walls for a maze.
    """
    if len(spots) < 2 or origin + spots[-1] >= len(frame.looks):
        return ()
    looks = itemgetter(*spots)(frame.looks[origin:])
    if not _DENSITY[0] < looks.count(wall) / len(looks) < _DENSITY[1]:
        return ()
    open_look = next(look for look, _ in Counter(looks).most_common(2) if look != wall)
    return tuple(map({wall: True, open_look: False}.get, looks))


def _readings(
    frame: Frame, model: Grid, side: int, pitch: Pitch, among: int = -1
) -> Iterator[tuple[int, Bits]]:
    """Yield each different reading of the east or the south walls, after its lowest origin.

    `among` is the plane of the origins to try, and -1 stands for all.
    """
    spots = list(wall_spots(model, side, pitch, frame.width))
    for sample in frame.commonest[:_WALL_LOOKS]:
        plane = _framed(frame, frame.like(sample), model, side, pitch) & among
        seen: set[Bits] = {()}
        for origin in spots_of(plane, _MOST_ORIGINS):
            if len(seen) > _MOST_READINGS:
                break
            if (bits := _bits(frame, spots, origin, frame.looks[sample])) not in seen:
                seen.add(bits)
                yield origin, bits


def as_maze(model: Grid, east: Bits, south: Bits) -> tuple[Grid, list[Cell]] | None:
    """Return a grid with these walls and the model's 42, and the cells that differ from it.

    Return None if too few cells are connected for a maze.
    """
    cells, differences = bytearray([CLOSED]) * len(model.cells), []
    for side, bits in ((E, east), (S, south)):
        for (x, y, was_closed), is_closed in zip(compared(model, side), bits):
            if not is_closed:
                cells[model.at(x, y)] ^= side
                cells[model.at(x, y) + model.steps()[side]] ^= OPPOSITE[side]
            if is_closed not in (None, was_closed):
                differences.append((x, y))
    grid = model._replace(cells=bytes(cells))
    walls = Walls(grid)
    passages = walls.passages()
    start = largest_part(passages, walls.closed.cells)
    reached = 0 if start is None else count_marked(flood(passages, start, None)[0])
    is_maze = reached >= _CONNECTED * (len(cells) - model.cells.count(CLOSED))
    return (grid, differences) if is_maze else None


def read(frame: Frame, model: Grid, pitches: Sequence[Pitch] | None = None) -> Reading | None:
    """Return the lowest maze on the screen that has the model's size and 42, or None.

    Its outer walls must be closed, and nearly all its cells connected.
    """
    for pitch in pitches or frame.pitches(model.width, model.height):
        found = [Reading(Shown(frame, maze[0], pitch, east, south), maze[1])
                 for east, across in _readings(frame, model, E, pitch)
                 for south, down in _readings(frame, model, S, pitch, beside(frame, pitch, east))
                 if (maze := as_maze(model, across, down))]
        if found:
            lowest = max(each.shown.east for each in found) - offset(frame, pitch, 0, 2)
            # Of the readings of that drawing, the one that is kindest to the program.
            return min((each for each in found if each.shown.east > lowest),
                       key=lambda each: len(each.differences))
    return None


def read_like(frame: Frame, known: Shown) -> Shown | None:
    """Return the maze at the place of a known drawing and in its style, or None."""
    if frame.width != known.frame.width and frame.is_window:
        return None
    moved = [spot // known.frame.width * frame.width + spot % known.frame.width
             for spot in (known.east, known.south)]
    there, sides = Shown(frame, known.grid, known.pitch, *moved), []
    for side in (E, S):
        walls, openings = known.looks(side, True), known.looks(side, False)
        spots = [there.spot(side, x, y) for x, y, _ in compared(known.grid, side)]
        if spots[-1] >= len(frame.looks):
            return None
        looks = [frame.looks[spot] for spot in spots]
        if len(walls) <= len(openings):  # the kind with fewer looks is the surer sign
            sides.append(tuple(look in walls for look in looks))
        else:
            sides.append(tuple(look not in openings for look in looks))
        if not _DENSITY[0] < sum(sides[-1]) / len(looks) < _DENSITY[1]:
            return None
    maze = as_maze(known.grid, *sides)
    return there._replace(grid=maze[0]) if maze else None
