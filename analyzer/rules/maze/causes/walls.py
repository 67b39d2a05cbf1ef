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
                  message="The maze is transposed: each column is written as a row.",
                  got="The walls and the path fit when each row is read as a column.",
                  fix="Write one line for each y, with one digit for each x.")], repaired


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
        message="The cells of the 42 are closed, but their neighbours are open toward them.",
        got="All walls fit together when the neighbours of the 42 are closed on that side.",
        fix="Close each wall of the 42 in both of its cells before you carve, and let no later "
            "step open one of these walls.",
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
        id="tunnel-42", message="The walls between the cells of the 42 are open.",
        got="The 42 has a wall around it, but its cells are not written as F.",
        fix="Close all four walls of each cell of the 42.")
    return [cause], _with_walls(maze, tunnel.replace(b"\1", bytes([CLOSED])))


def undo_doors(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    """A door is a wall that was opened in the cell of the entry or the exit, and nowhere else.

    On the border it is a gap. Inside the maze it is a wall that is open from one side only.
    """
    grid, walls = maze.grid, Walls(maze.grid)
    gaps, one_sided = walls.gaps(), walls.one_sided()
    doors, names = bytearray(len(grid.cells)), []
    for name, point in (("entry", maze.entry), ("exit", maze.exit)):
        if not (point and grid.holds(point.x, point.y)):
            continue
        index = grid.at(point.x, point.y)
        sides = gaps[index] if gaps else 0
        if one_sided:
            sides |= one_sided[index] & ~grid.cells[index]
        if sides and not doors[index]:
            doors[index] = sides
            names.append(f"the {name}")
    repaired = _with_walls(maze, bytes(doors))
    after = Walls(repaired.grid)
    if not names or after.gaps():
        return [], maze
    # One wall that is open from one side may lie at an endpoint by chance.
    if len(names) == 2 and not after.one_sided():
        return [_door_cause(names, is_inside=bool(one_sided))], repaired
    if gaps and count_sides(gaps) == count_sides(bytes(doors)):
        return [_door_cause(names, is_inside=False)], repaired
    return [], maze


def _door_cause(names: list[str], is_inside: bool) -> Cause:
    wall = "A wall" if is_inside else "The outer wall"
    return Cause(id="border-doors", message=f"{wall} is opened like a door at {joined(names)}.",
                 fix="Do not open a wall for the entry or the exit. They are cells of the maze, "
                     "and they need no door.")


def _with_walls(maze: MazeFile, added: bytes) -> MazeFile:
    return maze._replace(grid=maze.grid._replace(cells=either(maze.grid.cells, added)))
