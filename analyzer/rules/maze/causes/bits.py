"""Wall bits that are in another order, inverted, or both."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import NamedTuple

from ....model.grid import CLOSED, SIDES, Grid, marked
from ....maze.lanes import Walls, count_sides
from ....maze.measure import measure
from ....maze.reading.mazefile import MazeFile
from ....model.result import Cause

_SAMPLE = 16  # the side of the patch on which each reading is tried first
_DOORS = 2
_COMMONEST = (8, 4, 2, 1)


class Reading(NamedTuple):
    order: tuple[int, ...]  # the file's bits for N, E, S and W
    inverted: bool
    table: bytes  # from the file's digits to the assignment's


@cache
def _readings() -> list[Reading]:
    """Every other way to write four walls, the likeliest first."""
    orders = dict.fromkeys([SIDES, _COMMONEST, *permutations(SIDES)])
    readings = []
    for inverted in (False, True):
        for order in orders:
            values = (sum(side for side, bit in zip(SIDES, order) if digit & bit)
                      for digit in range(16))
            table = bytes(value ^ CLOSED * inverted for value in values)
            readings.append(Reading(order, inverted, table * 16))
    return sorted(readings[1:], key=lambda r: (r.order != SIDES) + r.inverted)


def _read(grid: Grid, reading: Reading) -> Grid:
    return grid._replace(cells=grid.cells.translate(reading.table))


def undo_bits(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    walls = Walls(maze.grid)
    disagreements = walls.disagreements()
    faults = count_sides(disagreements) // 2 + count_sides(walls.gaps())
    del walls  # on the largest grids, two of these would not fit in memory
    # One fault can vanish by luck; with gaps left, more evidence is needed.
    if faults < 2:
        return [], maze
    candidates = _candidates(maze.grid, disagreements)
    for gaps, reading in sorted(candidates, key=lambda c: c[0]):
        if gaps and faults < 8 + 2 * gaps:
            break
        repaired = maze._replace(grid=_read(maze.grid, reading))
        if Walls(repaired.grid).disagreements():
            continue
        if not (reading.inverted or gaps > _DOORS) or _holds_together(repaired):
            return _causes(reading), repaired
        break
    return [], maze


def _candidates(grid: Grid, disagreements: bytes) -> Iterator[tuple[int, Reading]]:
    """The readings that make a patch coherent, with the border gaps that they leave."""
    trouble = marked(disagreements, 1)
    x, y = grid.cell(trouble[0] if trouble else 0)
    width, height = min(_SAMPLE, grid.width), min(_SAMPLE, grid.height)
    patch = grid.crop(min(x, grid.width - width), min(y, grid.height - height),
                      width, height)
    cells, row = grid.cells, grid.width
    edges = cells[:row], cells[row - 1::row], cells[-row:], cells[::row]
    closed_on_edge = {
        (side, bit): edge.translate(bytes(digit & bit for digit in range(256))).count(bit)
        for side, edge in zip(SIDES, edges) for bit in SIDES
    }
    for reading in _readings():
        if not Walls(_read(patch, reading)).disagreements():
            set_bits = sum(closed_on_edge[pair] for pair in zip(SIDES, reading.order))
            yield (set_bits if reading.inverted else sum(map(len, edges)) - set_bits,
                   reading)


def _holds_together(maze: MazeFile) -> bool:
    """Inverting closes any open border, and some order fits any uniform grid."""
    stats = measure(maze._replace(entry=None)).stats
    return stats.reachable > max(4 * stats.unreachable, len(maze.grid.cells) // 2)


def _causes(reading: Reading) -> list[Cause]:
    causes = []
    if reading.order != SIDES:
        order = " ".join(f"{name}={bit}" for name, bit in zip("NESW", reading.order))
        causes.append(Cause(
            id="bit-order",
            message=f"The wall bits are in the wrong order: your bits are {order}.",
            got="The walls fit together when the digits are read in that order.",
            fix="The assignment wants N=1 E=2 S=4 W=8. Compute each digit as "
                "north + 2*east + 4*south + 8*west.",
        ))
    if reading.inverted:
        causes.append(Cause(
            id="inverted-bits",
            message="The wall bits are inverted: in your file, a 1 means that a wall is open.",
            got="The walls make a maze when every bit is flipped.",
            fix="In the assignment, a 1 is a closed wall. Write 15 - digit for each cell.",
        ))
    return causes
