"""Walls that were left open around the 42, or opened as doors."""

from ....maze.glyph import read_glyph
from ....maze.glyph.shape import Glyph
from ....maze.lanes import Walls, count_sides, either
from ....maze.reading.mazefile import MazeFile
from ....model.grid import CLOSED, Grid, count_marked
from ....model.options import Criteria
from ....model.result import Cause
from ....model.words import joined
from ..case import MazeCase
from .footer import leads_to_exit

_MOST_TRANSPOSED = 2**20  # cells; a second copy of a larger grid is not worth its memory


def undo_transposed(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    """The proof is walls that fit, and a path that needs no other repair."""
    width, height, cells = maze.grid
    if len(cells) > _MOST_TRANSPOSED:
        return [], maze
    grid = Grid(height, width, b"".join(cells[x::width] for x in range(width)))
    repaired, walls = maze._replace(grid=grid, is_transposed=True), Walls(grid)
    if walls.disagreements() or walls.gaps() or not leads_to_exit(repaired, walls.passages()):
        return [], maze
    return [Cause(id="transposed",
                  message="the grid is transposed: each column is written as a row",
                  fix="write one line for each y, with one digit for each x")], repaired


def undo_one_sided_pattern(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    walls = Walls(maze.grid)
    open_sides, unsealed = walls.open_toward_closed(), walls.unsealed()
    if not open_sides or 2 * count_sides(open_sides) != count_sides(walls.one_sided()):
        return [], maze
    glyph = read_glyph(walls.closed)
    if not glyph.is_drawn or not _has_a_maze_around_it(glyph):
        return [], maze
    # A stray closed cell with an open neighbour is a one-sided wall like any other.
    if count_marked(unsealed) == sum(unsealed[index] != 0 for index in glyph.stray):
        return [], maze
    cause = Cause(
        id="one-sided-pattern",
        message="the 42 was stamped after carving, and its neighbours stayed open",
        fix="mark the 42's cells before carving, and never carve into them",
    )
    return [cause], _with_walls(maze, open_sides)._replace(drawing=walls.closed)


def _has_a_maze_around_it(glyph: Glyph) -> bool:
    """Closed cells that fill the grid, or are mostly strays, are its walls and no stamp."""
    cells, row = glyph.closed.cells, glyph.closed.width
    edges, closed = cells[:row] + cells[-row:] + cells[::row] + cells[row - 1::row], cells.count(1)
    return (2 * closed < len(cells) and 2 * len(glyph.stray) < closed
            and 4 * edges.count(1) < 3 * len(edges))


def undo_tunnel(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    if not (tunnel := MazeCase(maze, Criteria()).tunnel):
        return [], maze
    cause = Cause(
        id="tunnel-42", message="the 42 is a walled tunnel: its inner walls are open",
        fix="close all four walls of each cell of the 42, so that each is written as F")
    return [cause], _with_walls(maze, tunnel.replace(b"\1", bytes([CLOSED])))


def undo_doors(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    grid, all_gaps = maze.grid, Walls(maze.grid).gaps()
    gaps = bytearray(all_gaps or len(grid.cells))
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
    return [cause], _with_walls(maze, all_gaps)


def _with_walls(maze: MazeFile, added: bytes) -> MazeFile:
    return maze._replace(grid=maze.grid._replace(cells=either(maze.grid.cells, added)))
