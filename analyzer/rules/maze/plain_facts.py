"""What anyone can see in the digits. Each function returns a sentence, or '' if it is not so."""

from ...model.grid import CLOSED, E, SIDES, Grid, count_marked
from ...model.words import joined


def equal_rows(grid: Grid) -> str:
    if min(grid.width, grid.height) < 3 or grid.cells[:-grid.width] != grid.cells[grid.width:]:
        return ""
    return "All rows of the file are the same."


def closed_edge(grid: Grid) -> str:
    cells, width = grid.cells, grid.width
    edges = {"the last column": cells[width - 1::width], "the last row": cells[-width:],
             "the first column": cells[::width], "the first row": cells[:width]}
    closed = [name for name, edge in edges.items() if edge.count(CLOSED) == len(edge) > 2]
    if not 0 < len(closed) < 3 or 2 * cells.count(CLOSED) > len(cells):
        return ""
    return f"Every cell in {joined(closed)} is closed (F)."


def one_direction(one_sided: bytes) -> str:
    sides = {side for side in SIDES if any(mask & side for mask in set(one_sided))}
    if count_marked(one_sided) < 6 or len(sides) > 2:
        return ""
    if E in sides:
        return "All of them are east or west walls."
    return "All of them are north or south walls."
