"""Defects of the 42 and of other closed cells."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..chance import Chance
from ..errors import GenerationError
from ..maze import Maze
from ..pattern import FONT_HEIGHT, FONT_WIDTH, forty_two
from ..sides import CLOSED, OPPOSITE, SIDES, Cell
from ..solver import explore
from .draft import Draft, NoRoom

# Below this size a missing 42 is only a warning, since a larger font may not fit.
_REQUIRED_WIDTH, _REQUIRED_HEIGHT = 13, 11


def unseal(draft: Draft, chance: Chance) -> None:
    draft.open(*chance.pick(_pattern_walls(draft)))


def open_neighbours(draft: Draft, chance: Chance) -> None:
    """As if the 42 was stamped on a finished maze, where half the walls are open."""
    walls = list(chance.shuffled(_pattern_walls(draft)))
    for index, side in walls[::2]:
        draft.walls[index + draft.step[side]] ^= OPPOSITE[side]


def hollow_out(draft: Draft, chance: Chance) -> None:
    """As if only the outline of the 42 was walled."""
    cells = {index for index, _ in _pattern_walls(draft)}
    for index in cells:
        for side in SIDES:
            if index + draft.step[side] in cells:
                draft.open(index, side)


def leave_out(draft: Draft, chance: Chance) -> None:
    need = f"a grid of at least {_REQUIRED_WIDTH}x{_REQUIRED_HEIGHT}"
    if draft.width < _REQUIRED_WIDTH or draft.height < _REQUIRED_HEIGHT:
        raise NoRoom(need)
    _dig_around(draft, [frozenset()], need)


def add_stray_cell(draft: Draft, chance: Chance) -> None:
    pattern = draft.maze.pattern
    # A cell between the strokes could turn the 42 into another valid font.
    columns = {x + shift for x, _ in pattern for shift in (0, 1)}
    rows = {y for _, y in pattern}
    key_cells = set() if draft.generator.perfect else draft.corners() | draft.centre()
    cells = map(draft.maze._cell, draft.random_cells(chance))
    _dig_around(
        draft,
        (pattern | {(x, y)} for x, y in cells
         if (x, y) not in key_cells and not (x in columns and y in rows)),
        "a cell that the rest of the maze can do without",
    )


def cover_key_cell(draft: Draft, chance: Chance) -> None:
    """Move the 42 onto the centre; failing that, seal a corner as a stray cell."""
    corners = chance.shuffled(sorted(draft.corners()))
    sealed = (draft.maze.pattern | {corner} for corner in corners)
    _dig_around(draft, chain(_covering_patterns(draft, chance), sealed),
                "a corner that the loops can do without")


def _covering_patterns(draft: Draft, chance: Chance) -> Iterator[frozenset[Cell]]:
    centre = draft.centre()
    x, y = min(centre)
    # The four centre cells of an even grid take strokes that are two cells thick.
    for scale in (1, 2):
        origins = ((x - dx, y - dy) for dx in range(FONT_WIDTH * scale)
                   for dy in range(FONT_HEIGHT * scale))
        for left, top in chance.shuffled(origins):
            pattern = forty_two(left, top, scale)
            if centre <= pattern:
                yield pattern
    yield forty_two(0, 0)


def _pattern_walls(draft: Draft) -> list[tuple[int, int]]:
    """The walls between the 42 and free cells."""
    if not draft.maze.pattern:
        raise NoRoom("a 42, so a grid of at least 9x7")
    return [
        (index, side)
        for index in sorted(map(draft.index, draft.maze.pattern))
        for side in SIDES
        if draft.walls[index + draft.step[side]] != CLOSED
    ]


def _dig_around(draft: Draft, patterns: Iterable[frozenset[Cell]], need: str) -> None:
    """Dig the maze anew around the first of the patterns that allows a valid one."""
    for pattern in patterns:
        if {draft.entry, draft.exit} & pattern or not all(map(draft.holds, pattern)):
            continue
        maze = Maze(draft.width, draft.height)
        maze._reserve(pattern)
        all_open = bytes(CLOSED ^ sides for sides in maze._inner)
        reached = explore(all_open, draft.width, draft.index(draft.entry))
        if reached.count(0) > len(pattern):
            continue
        try:
            draft.adopt(draft.generator._dig(maze))
        except GenerationError:
            continue
        return
    raise NoRoom(need)
