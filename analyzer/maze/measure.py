"""Everything that the rules ask about a grid, measured once."""

from typing import NamedTuple

from ..model.grid import CLOSED, Grid, count_marked
from ..model.result import Stats
from .lanes import Walls
from .reading.mazefile import MazeFile, Point
from .search import flood, largest_part, walk


class Survey(NamedTuple):
    """Masks hold a byte for each cell, and are empty when they would mark none."""

    stats: Stats
    passages: Grid  # the sides that are open both ways
    rings: bytes  # not zero inside the region; see search.py
    closed: Grid  # 1 for each closed cell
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
    walls = Walls(grid)
    passages, open_blocks = walls.passages(), walls.open_blocks()
    start, goal = usable_index(grid, maze.entry), usable_index(grid, maze.exit)
    rings, distance = _find_region(passages, walls.closed.cells, start, goal)
    reachable, loops, unreachable, real, enclosed = walls.within(rings, passages)
    stats = Stats(
        width=grid.width, height=grid.height, reachable=reachable, unreachable=unreachable.size,
        loops=loops, real_dead_ends=real.size, enclosed_dead_ends=enclosed.size,
        open_3x3=count_marked(open_blocks), shortest_path=distance,
    )
    walked = None
    if start is not None and maze.path is not None:
        walked = walk(passages, start, maze.path.letters)
    return Survey(
        stats, passages, rings, walls.closed, start, goal, walked,
        walls.gaps(), walls.one_sided(), walls.unsealed(),
        unreachable.mask, real.mask, enclosed.mask, open_blocks,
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
