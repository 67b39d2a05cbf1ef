"""Ways to dig a perfect maze. To add one, write a function and a row in ALGORITHMS.

Each gets the sides of every cell that face a free cell (none for the 42), and
yields the (flat index, side) walls of a spanning tree of the free cells.
"""

from array import array
from collections.abc import Callable, Iterator

from .chance import Chance
from .errors import GenerationError
from .sides import CLOSED, SIDES, SIDES_IN, E, S, steps

Openings = Iterator[tuple[int, int]]

# A random walk along a corridor of length L takes about L * L steps.
_WILSON_LONGEST_SIDE = 4000


def _random_free_cell(inner: bytes, chance: Chance) -> int:
    while not inner[index := chance.below(len(inner))]:
        pass
    return index


def backtracker(inner: bytes, width: int, chance: Chance) -> Openings:
    """Long winding corridors."""
    step, random = steps(width), chance.random
    # The sides that lead to a cell not yet dug. An extra row takes the writes that
    # fall off either end of the grid.
    ways = bytearray(inner) + bytes(width)
    not_n, not_e, not_s, not_w = (CLOSED ^ side for side in SIDES)
    index = _random_free_cell(inner, chance)
    forks: list[int] = []
    while True:
        ways[index - width] &= not_s
        ways[index + 1] &= not_w
        ways[index + width] &= not_n
        ways[index - 1] &= not_e
        while not ways[index]:
            if not forks:
                return
            index = forks.pop()
        sides = SIDES_IN[ways[index]]
        side = sides[0]
        if len(sides) > 1:
            forks.append(index)
            side = sides[int(random() * len(sides))]
        yield index, side
        index += step[side]


def prim(inner: bytes, width: int, chance: Chance) -> Openings:
    """Short branches that radiate from one cell."""
    step, random = steps(width), chance.random
    waiting, dug = 1, 2
    state = bytearray(len(inner))
    frontier = [_random_free_cell(inner, chance)]
    while frontier:
        at = int(random() * len(frontier))
        index, frontier[at] = frontier[at], frontier[-1]
        frontier.pop()
        state[index] = dug
        links = []
        for side in SIDES_IN[inner[index]]:
            near = index + step[side]
            if state[near] == dug:
                links.append(side)
            elif not state[near]:
                state[near] = waiting
                frontier.append(near)
        if links:
            yield index, links[int(random() * len(links))]


def kruskal(inner: bytes, width: int, chance: Chance) -> Openings:
    """An even texture with many short dead ends."""
    step = steps(width)
    # A cell's parent, or for the root of a set minus the size of that set.
    parent = array("i", [-1]) * len(inner)

    def root(index: int) -> int:
        while parent[index] >= 0:
            index = parent[index]
        return index

    walls = array("i", (
        index << 4 | side
        for index, sides in enumerate(inner) for side in SIDES_IN[sides & (E | S)]
    ))
    for wall in chance.drained(walls):
        index, side = wall >> 4, wall & 15
        large, small = root(index), root(index + step[side])
        if large != small:
            if parent[large] > parent[small]:
                large, small = small, large
            parent[large] += parent[small]
            parent[small] = large
            yield index, side


def wilson(inner: bytes, width: int, chance: Chance) -> Openings:
    """Every perfect maze is equally likely."""
    if max(width, len(inner) // width) > _WILSON_LONGEST_SIDE:
        raise GenerationError(
            f"wilson is too slow for a side longer than {_WILSON_LONGEST_SIDE} cells; "
            "choose another algorithm"
        )
    step, random = steps(width), chance.random
    loose = bytearray(sides != 0 for sides in inner)
    loose[_random_free_cell(inner, chance)] = 0
    # Remembering only the last way out of each cell erases the walk's loops.
    way_out = bytearray(len(inner))
    start = loose.find(1)
    while start >= 0:
        index = start
        while loose[index]:
            sides = SIDES_IN[inner[index]]
            way_out[index] = side = sides[int(random() * len(sides))]
            index += step[side]
        index = start
        while loose[index]:
            loose[index] = 0
            yield index, way_out[index]
            index += step[way_out[index]]
        start = loose.find(1, start)


ALGORITHMS: dict[str, Callable[[bytes, int, Chance], Openings]] = {
    "backtracker": backtracker,
    "prim": prim,
    "kruskal": kruskal,
    "wilson": wilson,
}
