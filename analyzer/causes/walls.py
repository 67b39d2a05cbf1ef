"""Walls that were left open around the 42, or opened as doors."""

from ..glyph import read_glyph
from ..grid import count_marked
from ..lanes import sort_walls
from ..reading.mazefile import MazeFile
from ..result import Cause
from ..words import joined


def undo_one_sided_pattern(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    walls = sort_walls(maze.grid)
    open_toward_closed = walls.beside_closed & ~walls.walls
    if not open_toward_closed:
        return [], maze
    if 2 * open_toward_closed.bit_count() != walls.one_sided.bit_count():
        return [], maze
    glyph = read_glyph(maze.grid._replace(cells=walls.lanes.unpack(walls.closed)))
    if not glyph.is_drawn:
        return [], maze
    # A stray closed cell with an open neighbour is a one-sided wall like any other.
    unsealed = walls.lanes.unpack(walls.lanes.facing(open_toward_closed))
    if count_marked(unsealed) == sum(unsealed[index] != 0 for index in glyph.stray):
        return [], maze
    cause = Cause(
        id="one-sided-pattern",
        message="the 42 was stamped after carving, and its neighbours stayed open",
        fix="mark the 42's cells before carving, and never carve into them",
    )
    sealed = walls.lanes.unpack(walls.walls | open_toward_closed)
    return [cause], _with_walls(maze, sealed)


def undo_doors(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    grid, walls = maze.grid, sort_walls(maze.grid)
    gaps = bytearray(walls.lanes.unpack(walls.gaps))
    doors = []
    for name, point in (("entry", maze.entry), ("exit", maze.exit)):
        if point and grid.holds(point.x, point.y) and gaps[grid.at(point.x, point.y)]:
            gaps[grid.at(point.x, point.y)] = 0
            doors.append(f"the {name}")
    if not doors or gaps.count(0) != len(gaps):
        return [], maze
    cause = Cause(
        id="border-doors",
        message=f"the outer wall was opened at {joined(doors)}",
        fix="leave the border closed: the entry and the exit are cells, not doors",
    )
    return [cause], _with_walls(maze, walls.lanes.unpack(walls.walls | walls.gaps))


def _with_walls(maze: MazeFile, cells: bytes) -> MazeFile:
    return maze._replace(grid=maze.grid._replace(cells=cells))
