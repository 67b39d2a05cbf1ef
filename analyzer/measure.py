"""Everything that the rules ask about a grid, measured once."""

from typing import NamedTuple

from .glyph import Glyph, read_glyph
from .grid import CLOSED, SIDES, Grid, only
from .lanes import pack, sort_walls
from .reading.mazefile import MazeFile, Point
from .result import Stats
from .search import flood, largest_part, walk

_IS_RING = only(1, 2, 3)
_HAS_ONE_SIDE = only(*SIDES)


class Survey(NamedTuple):
    """Masks hold a byte for each cell, and are empty when they would mark none."""

    stats: Stats
    passages: Grid  # the sides that are open both ways
    rings: bytes  # not zero inside the region; see search.py
    glyph: Glyph
    start: int | None  # the entry and the exit, where they are usable
    goal: int | None
    walked: tuple[int, int] | None  # steps of the path that can be taken, last cell
    # Masks of sides:
    gaps: bytes
    one_sided: bytes
    unsealed: bytes  # of closed cells, where the neighbour is open toward them
    # Masks of cells:
    unreachable: bytes
    real_dead_ends: bytes
    enclosed_dead_ends: bytes
    open_blocks: bytes  # the top left cell of each


def usable_index(grid: Grid, point: Point | None) -> int | None:
    if point is None or not grid.holds(point.x, point.y):
        return None
    index = grid.at(point.x, point.y)
    return None if grid.cells[index] == CLOSED else index


def measure(maze: MazeFile) -> Survey:
    grid = maze.grid
    walls = sort_walls(grid)
    lanes = walls.lanes
    passages = Grid(grid.width, grid.height, lanes.unpack(walls.passages))
    closed = Grid(grid.width, grid.height, lanes.unpack(walls.closed))
    start, goal = usable_index(grid, maze.entry), usable_index(grid, maze.exit)
    rings, distance = _find_region(passages, closed.cells, start, goal)

    region = pack(rings.translate(_IS_RING))
    reachable = region.bit_count()
    passage_count = (walls.passages & region * CLOSED).bit_count() // 2
    unreachable = lanes.ones ^ (region | walls.closed)
    dead_ends = region & pack(passages.cells.translate(_HAS_ONE_SIDE))
    real = dead_ends & lanes.any_side(walls.walls & lanes.inner & ~walls.beside_closed)
    enclosed = dead_ends ^ real
    open_blocks = lanes.open_blocks(walls.passages)

    stats = Stats(
        width=grid.width, height=grid.height,
        reachable=reachable, unreachable=unreachable.bit_count(),
        loops=passage_count - reachable + 1 if reachable else 0,
        real_dead_ends=real.bit_count(), enclosed_dead_ends=enclosed.bit_count(),
        open_3x3=open_blocks.bit_count(), shortest_path=distance,
    )
    walked = None
    if start is not None and maze.path is not None:
        walked = walk(passages, start, maze.path.letters)

    def mask(value: int) -> bytes:
        return lanes.unpack(value) if value else b""

    return Survey(
        stats, passages, rings, read_glyph(closed), start, goal, walked,
        gaps=mask(walls.gaps), one_sided=mask(walls.one_sided),
        unsealed=mask(walls.one_sided & walls.closed * CLOSED),
        unreachable=mask(unreachable), real_dead_ends=mask(real),
        enclosed_dead_ends=mask(enclosed), open_blocks=mask(open_blocks),
    )


def _find_region(
    passages: Grid, closed: bytes, start: int | None, goal: int | None
) -> tuple[bytes, int | None]:
    """What the entry reaches, or the largest part if the entry is unusable."""
    if start is None:
        start, goal = largest_part(passages, closed), None
    if start is None:
        return bytes(len(closed)), None
    return flood(passages, start, goal)
