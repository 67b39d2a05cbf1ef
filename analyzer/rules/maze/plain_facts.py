"""What anyone would see in the digits. It is no proved cause, and is said beside a finding."""

from typing import NamedTuple

from ...model.grid import CLOSED, E, SIDES, Grid, count_marked
from ...model.words import joined


class Fact(NamedTuple):
    text: str = ""  # that goes on from a message
    hint: str = ""


def equal_rows(grid: Grid) -> Fact:
    if min(grid[:2]) < 3 or grid.cells[:-grid.width] != grid.cells[grid.width:]:
        return Fact()
    return Fact("; all rows are the same", "[[15] * w] * h is one list, h times: make each row "
                "with [[15] * w for _ in range(h)]")


def undug_edge(grid: Grid) -> Fact:
    cells, width = grid.cells, grid.width
    edges = {"last column": cells[width - 1::width], "last row": cells[-width:],
             "first column": cells[::width], "first row": cells[:width]}
    undug = [name for name, edge in edges.items() if edge.count(CLOSED) == len(edge) > 2]
    if not 0 < len(undug) < 3 or 2 * cells.count(CLOSED) > len(cells):
        return Fact()
    return Fact(f"; the {joined(undug)} {'were' if undug[1:] else 'was'} never dug",
                "a cell is inside if 0 <= x < WIDTH and 0 <= y < HEIGHT: look for a bound that is "
                "off by one")


def one_direction(one_sided: bytes) -> Fact:
    sides = {side for side in SIDES if any(mask & side for mask in set(one_sided))}
    if count_marked(one_sided) < 6 or len(sides) > 2:
        return Fact()
    return Fact(
        f"; each is between {'east and west' if E in sides else 'north and south'} neighbours")
