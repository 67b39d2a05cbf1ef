"""Defects in the number of loops and dead ends."""

from itertools import islice

from ..braider import Braider
from ..carver import Carver
from ..chance import Chance
from ..maze import Maze
from ..solver import route
from .draft import Draft, NoRoom, first

TOLERATED_DEAD_ENDS = 2
_CARVINGS = 200
# Cells that the search for a board with one loop may look at: a few seconds' worth.
_SEARCH_BUDGET = 60_000_000
_MOST_MOVES = 20_000


def add_loop(draft: Draft, chance: Chance) -> None:
    index = first(filter(draft.closed_sides, draft.random_cells(chance)),
                  "a grid of at least 2x2")
    draft.open(index, chance.pick(draft.closed_sides(index)))
    draft.solve()


def leave_dead_ends(draft: Draft, chance: Chance) -> None:
    """Braid all the dead ends but one more than are tolerated."""
    spared = TOLERATED_DEAD_ENDS + 1
    for _ in range(_CARVINGS):
        maze = _carve(draft, chance)
        braider = Braider(maze, chance.below(10**9))
        dead_ends = chance.shuffled(maze._dead_ends())
        braider._open_dead_ends(islice(dead_ends, spared, None))
        braider._add_loops()
        if len(maze._dead_ends()) == spared:
            draft.adopt(maze)
            return
    raise NoRoom(f"space for {spared} dead ends beside its loops")


def leave_one_loop(draft: Draft, chance: Chance) -> None:
    """One loop and hardly a dead end: that is one corridor through nearly every cell.

    It is found by moving dead ends about until they merge. On a large grid the
    search gives up, and the dead ends that are left break their own rule too.
    """
    draft.adopt(_carve(draft, chance))
    dead_ends = draft.maze._dead_ends()
    for _ in range(min(_MOST_MOVES, _SEARCH_BUDGET // len(draft.walls))):
        if len(dead_ends) <= TOLERATED_DEAD_ENDS + 1:
            break
        touched = _move_dead_end(draft, chance.pick(dead_ends), chance)
        dead_ends = list(filter(draft.is_dead_end, dict.fromkeys(dead_ends + touched)))
    if dead_ends:
        index = chance.pick(dead_ends)
        draft.open(index, chance.pick(draft.closed_sides(index)))
    draft.solve()


def _carve(draft: Draft, chance: Chance) -> Maze:
    maze = Maze(draft.width, draft.height)
    return Carver(maze, chance.below(10**9), draft.generator.algorithm).carve()


def _move_dead_end(draft: Draft, index: int, chance: Chance) -> list[int]:
    """Open a dead end, then cut the new loop where that leaves the fewest new ones."""
    side = chance.pick(draft.closed_sides(index))
    way_round = route(draft.walls, draft.width, index, index + draft.step[side])
    assert way_round is not None
    draft.open(index, side)
    cuts: dict[int, list[tuple[int, int]]] = {}
    for side in way_round:
        near = index + draft.step[side]
        new = sum(len(draft.passages(cell)) == 2 for cell in (index, near))
        cuts.setdefault(new, []).append((index, side))
        index = near
    index, side = chance.pick(cuts[min(cuts)])
    draft.close(index, side)
    return [index, index + draft.step[side]]
