"""Defects in the walls and in how their bits are written."""

from collections.abc import Iterator
from itertools import islice

from ..braider import MIN_LOOPS
from ..chance import Chance
from ..maze import BLOCK
from ..sides import CLOSED, OPPOSITE, SIDES_IN
from ..solver import explore
from .draft import Draft, NoRoom, first
from .loops import TOLERATED_DEAD_ENDS

# Each try searches the whole grid.
_ISLAND_TRIES = 400


def open_border(draft: Draft, chance: Chance) -> None:
    # A gap at the entry or the exit would be the defect border-doors.
    doors = {draft.index(draft.entry), draft.index(draft.exit)}
    index = first(
        (i for i in draft.random_cells(chance)
         if draft.outer_sides(i) and i not in doors),
        "a border cell that is neither the entry nor the exit",
    )
    draft.walls[index] ^= chance.pick(SIDES_IN[draft.outer_sides(index)])


def open_doors(draft: Draft, chance: Chance) -> None:
    doors = [i for i in map(draft.index, (draft.entry, draft.exit))
             if draft.outer_sides(i)]
    if not doors:
        raise NoRoom("an entry or an exit on the border")
    for index in doors:
        draft.walls[index] ^= chance.pick(SIDES_IN[draft.outer_sides(index)])


def open_one_side(draft: Draft, chance: Chance) -> None:
    index = first(filter(draft.closed_sides, draft.random_cells(chance)),
                  "a closed wall between two free cells")
    draft.walls[index] ^= chance.pick(draft.closed_sides(index))


def reverse_bits(draft: Draft, chance: Chance) -> None:
    """N=8 E=4 S=2 W=1, the commonest wrong order."""
    table = bytes(int(f"{mask & CLOSED:04b}"[::-1], 2) for mask in range(256))
    draft.walls = draft.walls.translate(table)


def invert_bits(draft: Draft, chance: Chance) -> None:
    draft.walls = draft.walls.translate(bytes(mask ^ CLOSED for mask in range(256)))


def open_block(draft: Draft, chance: Chance) -> None:
    """In a perfect maze this makes loops too; there is no other way."""
    block = [(y * draft.width + x, sides)
             for y, row in enumerate(BLOCK) for x, sides in enumerate(row)]
    inner = draft.maze._inner
    corner = first(
        (i for i in draft.random_cells(chance)
         if all(inner[i + offset] & sides == sides for offset, sides in block)),
        "a 3x3 block of free cells",
    )
    for offset, sides in block:
        draft.walls[corner + offset] &= ~sides
    draft.solve()


def wall_off(draft: Draft, chance: Chance) -> None:
    """Cut off an island, harming as little else as the grid allows."""
    best: tuple[int, bytearray] | None = None
    for index, side in islice(_dominoes(draft, chance), _ISLAND_TRIES):
        _isolate(draft, index, side)
        harm = _other_harm(draft)
        if harm is not None and (best is None or harm < best[0]):
            best = harm, draft.walls
        draft.walls = bytearray(draft.maze._walls)
        if harm == 0:
            break
    if best is None:
        raise NoRoom("two cells that the way from entry to exit can do without")
    draft.walls = best[1]
    draft.solve()


def _dominoes(draft: Draft, chance: Chance) -> Iterator[tuple[int, int]]:
    """Pairs of joined cells. One cell alone would read as a stray closed cell."""
    ends = draft.index(draft.entry), draft.index(draft.exit)
    needed = set(draft.trail(draft.entry, draft.path) if draft.generator.perfect
                 else ends)
    for index in draft.random_cells(chance):
        for side in draft.passages(index):
            if needed.isdisjoint((index, index + draft.step[side])):
                yield index, side


def _isolate(draft: Draft, index: int, link: int) -> None:
    for cell, keep in ((index, link), (index + draft.step[link], OPPOSITE[link])):
        for side in draft.passages(cell):
            if side != keep:
                draft.close(cell, side)


def _other_harm(draft: Draft) -> int | None:
    """How many other rules the island breaks; None if it cuts off the exit."""
    reached = explore(draft.walls, draft.width, draft.index(draft.entry))
    if not reached[draft.index(draft.exit)]:
        return None
    harms = [draft.walls.count(CLOSED) > len(draft.maze.pattern)]
    if not draft.generator.perfect:
        region = [index for index, side in enumerate(reached) if side]
        passages = sum(len(draft.passages(index)) for index in region) // 2
        harms += [
            passages - len(region) + 1 < MIN_LOOPS,
            sum(map(draft.is_dead_end, region)) > TOLERATED_DEAD_ENDS,
            not all(reached[draft.index(cell)] for cell in draft.corners())
            or not any(reached[draft.index(cell)] for cell in draft.centre()),
        ]
    return sum(harms)


def transpose(draft: Draft, chance: Chance) -> None:
    """As if each column was written as a row."""
    draft.walls = bytearray(draft.walls[draft.index((x, y))]
                            for x in range(draft.width) for y in range(draft.height))
    draft.width, draft.height = draft.height, draft.width
