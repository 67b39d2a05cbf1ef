"""Searching and walking the passages. These are the only loops over single cells.

A search leaves a ring number in each cell that it reaches: the distance from the
start, modulo 3, plus 1. Neighbours differ by exactly one step, so that one byte tells
which of them lies nearer the start, and no distances or parents need storing.
"""

from collections.abc import Iterator, MutableSequence, Sequence
from functools import lru_cache

from ..model.grid import SIDE_OF, SIDES, Grid, marked, only
from .lanes import sides_toward

NEXT_RING = (0, 2, 3, 1)
_OFF_LIMITS = 4
_MOST_IN_LISTS = 100_000  # cells
_SIDE_OF_LETTER = bytes(SIDE_OF.get(chr(code), 0) for code in range(256))

Moves = list[tuple[int, ...]]


@lru_cache(maxsize=64)
def _moves(width: int) -> Moves:
    """For each set of open sides, the index changes that cross them."""
    step = Grid(width, 0, b"").steps()
    return [tuple(step[side] for side in SIDES if sides & side) for sides in range(16)]


def flood(passages: Grid, start: int, goal: int | None) -> tuple[bytes, int | None]:
    """The rings around the start, and the distance to the goal if it is reached."""
    cells, size = passages.cells, len(passages.cells)
    # Python indexes a list faster than bytes, but it takes eight times the memory.
    rings = [0] * size if size <= _MOST_IN_LISTS else bytearray(size)
    _, distance = _spread(list(cells) if size <= _MOST_IN_LISTS else cells, _moves(passages.width),
                          rings, start, goal)
    return bytes(rings), distance


def _spread(
    passages: Sequence[int], moves: Moves, rings: MutableSequence[int], start: int,
    goal: int | None,
) -> tuple[int, int | None]:
    rings[start] = ring = 1
    frontier, size, steps, distance = [start], 0, 0, None
    while frontier:
        if goal is not None and rings[goal]:
            goal, distance = None, steps
        size += len(frontier)
        steps += 1
        ring = NEXT_RING[ring]
        reached = []
        for index in frontier:
            for near in moves[passages[index]]:
                near += index
                if not rings[near]:
                    rings[near] = ring
                    reached.append(near)
        frontier = reached
    return size, distance


def largest_part(passages: Grid, closed: bytes) -> int | None:
    """The first cell of the largest connected part; None if every cell is closed."""
    rings = bytearray(closed.replace(b"\1", bytes([_OFF_LIMITS])))
    moves, left = _moves(passages.width), rings.count(0)
    best, best_size, start = None, 0, 0
    while left > best_size:
        start = rings.find(0, start)
        size, _ = _spread(passages.cells, moves, rings, start, None)
        left -= size
        if size > best_size:
            best, best_size = start, size
    return best


def find_loop(passages: Grid, rings: bytes) -> list[int]:
    """The cells of one loop, in order, for a region that has one."""
    back = sides_toward(passages, rings, NEXT_RING)
    # Two ways back to the start part at this cell; the loop closes where they meet.
    has_two = only(*(sides for sides in range(16) if sides.bit_count() > 1))
    fork = marked(back.translate(has_two), 1)[0]
    moves = _moves(passages.width)
    left, right = ([fork + move] for move in moves[back[fork]][:2])
    while left[-1] != right[-1]:
        for way in (left, right):
            way.append(way[-1] + moves[back[way[-1]]][0])
    return [fork, *left, *right[-2::-1]]


def shortest_route(passages: Grid, rings: bytes, start: int, goal: int) -> list[int]:
    """The cells of one shortest route, from the goal back to the start of the rings."""
    moves, route = _moves(passages.width), [goal]
    while (here := route[-1]) != start:
        route.append(next(here + move for move in moves[passages.cells[here]]
                          if NEXT_RING[rings[here + move]] == rings[here]))
    return route


def shortest_routes(passages: Grid, start: int, goal: int) -> list[list[int]]:
    """For each step from the start to the goal, the cells that some shortest route is on."""
    (rings, length), moves = flood(passages, goal, start), _moves(passages.width)
    steps = [[start]]
    for _ in range(length or 0):
        steps.append(sorted({here + move for here in steps[-1]
                             for move in moves[passages.cells[here]]
                             if NEXT_RING[rings[here + move]] == rings[here]}))
    return steps


def has_second_route(passages: Grid, rings: bytes, start: int | None, goal: int | None) -> bool:
    """So it is if two cells of one route are still joined once its passages are shut."""
    if start is None or goal is None or not rings[goal]:
        return False
    route = shortest_route(passages, rings, start, goal)
    side_of = {step: side for side, step in passages.steps().items()}
    rest, seen = bytearray(passages.cells), bytearray(len(rings))
    for here, there in zip(route, route[1:]):
        rest[here] &= ~side_of[there - here]
        rest[there] &= ~side_of[here - there]
    cells, moves = bytes(rest), _moves(passages.width)
    for cell in route:
        if seen[cell]:
            return True
        _spread(cells, moves, seen, cell, None)
    return False


def _sides(path: str) -> bytes:
    return path.encode("ascii").translate(_SIDE_OF_LETTER)


def walk(passages: Grid, start: int, path: str) -> tuple[int, int]:
    """How many steps of the path can be taken, and the cell where they end."""
    cells, step, index = passages.cells, passages.steps(), start
    for taken, side in enumerate(_sides(path)):
        if not cells[index] & side:
            return taken, index
        index += step[side]
    return len(path), index


def trail(grid: Grid, start: int, path: str) -> Iterator[tuple[int, int, int]]:
    """Each step of a path that can be walked: from, across which side, and to."""
    step = grid.steps()
    for side in _sides(path):
        yield start, side, start + step[side]
        start += step[side]


def displacement(path: str) -> tuple[int, int]:
    count = path.count
    return count("E") - count("W"), count("S") - count("N")
