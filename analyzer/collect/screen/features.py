"""What a drawing shows beside its walls: the path, the entry and the exit, and the walls' colour.

A spot is a pixel or a character on the screen, and its look is a number for its colour or shape. A
`Shown` is a maze with its place on the screen, and its pitch is the size of a cell in spots. A
cell's index is its place in the grid, row by row.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ...maze.lanes import Walls
from ...maze.measure import measure
from ...maze.reading.mazefile import MazeFile
from ...maze.search import shortest_routes, trail
from ...model.grid import CLOSED, E, S, Cell, Grid
from .fitting import Shown, compared, offset

_MARKED = 0.7  # of the route: some styles draw only between the cells
_SHADE = 36  # of 255: colours that are closer than this look alike
_SAMPLES = 8  # along each side of a cell, for looks that count by their place


def _rows(shown: Shown, index: int, inset: int) -> Iterable[memoryview]:
    """Yield the rows of looks in a cell, from the bottom up.

    `inset` spots are left out at its east and south sides, where its walls are.
    """
    frame, (across, down) = shown.frame, shown.pitch
    corner = shown.south - shown.south % frame.width + shown.east % frame.width
    end = corner + offset(frame, shown.pitch, *shown.grid.cell(index)) + 1
    for up in range(min(inset, down // 2), down):
        stop = end - up * frame.width
        yield frame.looks[max(0, stop - across):max(0, stop - inset)]


def _looks(shown: Shown, index: int, inset: int = 0) -> set[object]:
    """Return the looks that occur in a cell."""
    distinct = {row.tobytes(): row for row in _rows(shown, index, inset)}  # most rows are alike
    return set().union(*distinct.values())


def _placed_looks(shown: Shown, index: int, inset: int = 0) -> set[object]:
    """Return the looks in a cell, each with its place in the cell."""
    across, down = (max(1, each // _SAMPLES) for each in shown.pitch)
    return {(x, y, look) for y, row in enumerate(list(_rows(shown, index, inset))[::down])
            for x, look in enumerate(row[::across])}


def _routes(grid: Grid, entry: Cell, exit: Cell) -> list[list[int]]:
    """Return, for each step between entry and exit, the cells that a shortest path may be on."""
    return shortest_routes(Walls(grid).passages(), grid.at(*entry), grid.at(*exit))[1:-1]


def _others(shown: Shown, left_out: Iterable[int]) -> list[int]:
    """Return the indexes of the cells that are neither part of the 42 nor left out."""
    return sorted({index for index, walls in enumerate(shown.grid.cells) if walls != CLOSED}
                  - set(left_out))


def _ways_to_stand_out(shown: Shown, others: list[int],
                       inset: int) -> Iterator[Callable[[int], bool]]:
    """Yield functions that take a cell's index, and tell whether it looks unlike the `others`.

    A function is left out if most cells have a look of their own by it, as along a gradient.
    """
    for looks, depth in ((_looks, inset), (_placed_looks, inset), (_looks, shown.pitch[0] // 2)):
        seen = Counter(look for index in others for look in looks(shown, index, depth))
        if 2 * sum(count == 1 for count in seen.values()) < len(others) or depth > inset:
            yield partial(_has_other_look, partial(looks, shown, inset=depth), set(seen))


def _has_other_look(looks: Callable[[int], set[object]], plain: set[object], index: int) -> bool:
    """Return whether the cell at `index` has a look that is not among the `plain` ones."""
    return not looks(index) <= plain


def shows_path(shown: Shown, entry: Cell, exit: Cell) -> bool:
    """Return whether a shortest path is drawn. Other rules report it if x and y are swapped."""
    swapped = entry[::-1], exit[::-1]
    if _is_route_marked(shown, entry, exit):
        return True
    return all(shown.grid.holds(*cell) for cell in swapped) and _is_route_marked(shown, *swapped)


def _is_route_marked(shown: Shown, entry: Cell, exit: Cell) -> bool:
    """Return whether most cells of a shortest path look unlike all cells off the path."""
    if not (steps := _routes(shown.grid, entry, exit)):
        return False
    others = _others(shown, [shown.grid.at(*entry), shown.grid.at(*exit), *sum(steps, [])])
    return any(sum(any(map(stands_out, step)) for step in steps) >= _MARKED * len(steps)
               for stands_out in _ways_to_stand_out(shown, others, inset=0))


def has_route(shown: Shown, entry: Cell, exit: Cell) -> bool:
    """Return whether a path with at least one cell between them joins the entry and the exit."""
    return bool(_routes(shown.grid, entry, exit))


def leaves_path(first: Shown, second: Shown, maze: MazeFile) -> bool:
    """Return whether the path on the screen takes other cells than the path in the file.

    One of the two drawings shows the path and the other does not, so they differ where it runs.
    """
    def is_marked(index: int) -> bool:
        return _placed_looks(first, index) != _placed_looks(second, index)

    if not (maze.entry and maze.exit and maze.path):
        return False
    if not all(maze.grid.holds(*point[:2]) for point in (maze.entry, maze.exit)):
        return False
    steps = _routes(first.grid, maze.entry[:2], maze.exit[:2])
    survey, length = measure(maze), len(maze.path.letters)
    if length != len(steps) + 1 or survey.walked != (length, survey.goal):
        return False  # the file's is no shortest path, which other rules say
    walked = {index for step in trail(maze.grid, maze.grid.at(*maze.entry[:2]), maze.path.letters)
              for index in step[::2]}
    return any(any(map(is_marked, set(step) - walked))
               and not all(map(is_marked, set(step) & walked)) for step in steps)


def looks_different(first: Shown, second: Shown) -> bool:
    """Return whether any cell has other looks in the second drawing."""
    return any(_looks(first, index) != _looks(second, index)
               for index in range(len(first.grid.cells)))


def unmarked(shown: Shown, entry: Cell, exit: Cell) -> list[str]:
    """Return which of "entry" and "exit" look like any other cell, and so are not marked."""
    ends = {"entry": shown.grid.at(*entry), "exit": shown.grid.at(*exit)}
    tests = list(_ways_to_stand_out(shown, _others(shown, ends.values()), inset=1))
    return [name for name, index in ends.items() if not any(test(index) for test in tests)]


def has_same_walls(first: Shown, second: Shown, covered: float = 0.05) -> bool:
    """Return whether the walls are the same, except for the share that marks may cover."""
    walls = [(first.grid.at(x, y), side) for side in (E, S)
             for x, y, _ in compared(first.grid, side)]
    differing = sum(bool((first.grid.cells[n] ^ second.grid.cells[n]) & side) for n, side in walls)
    return differing < covered * len(walls)


def is_recoloured(first: Shown, second: Shown) -> bool:
    """Return whether the walls have another look.

    A translucent wall gets deeper at each redraw, so a near shade counts only if the floor has
    changed too.
    """
    if _is_repainted(first, second, is_closed=True, shade=_SHADE):
        return True
    return (_is_repainted(first, second, is_closed=True, shade=1)
            and _is_repainted(first, second, is_closed=False, shade=_SHADE))


def _is_repainted(first: Shown, second: Shown, is_closed: bool, shade: int) -> bool:
    """Return whether most closed walls, or most openings, have changed by at least `shade`."""
    def is_near(one: int, other: int) -> bool:
        """Return whether two colours differ by less than `shade` in red, in green and in blue."""
        return all(abs((one >> bits & 255) - (other >> bits & 255)) < shade for bits in (0, 8, 16))

    before, after = (shown.looks(E, is_closed) for shown in (first, second))
    changed = after - before
    if first.frame.is_window and before:
        usual = before.most_common(1)[0][0]
        changed = Counter({look: n for look, n in changed.items() if not is_near(look, usual)})
    return changed.total() > after.total() / 2
