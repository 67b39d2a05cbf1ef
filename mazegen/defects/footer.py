"""Defects in the entry, the exit and the path."""

from ..chance import Chance
from ..filetext import footer_lines
from ..sides import CLOSED, LETTERS, OPPOSITE, SIDES_IN
from .draft import Draft, NoRoom, first

# What NESW become when the compass is mirrored or rotated.
_TURNS = ("ESWN", "SWNE", "WNES", "SENW", "NWSE", "ENWS", "WSEN")


def spoil_line(draft: Draft, chance: Chance) -> None:
    entry, exit, path = footer_lines(draft.entry, draft.exit, draft.path)
    draft.footer = chance.pick(
        ([entry, exit, "None"], [entry, exit, ""], [entry, exit], [entry, "None", path])
    )


def misplace_exit(draft: Draft, chance: Chance) -> None:
    # Too far out for swapped or one-based coordinates to account for it.
    outside = max(draft.width, draft.height) + 1, chance.below(draft.height)
    places = [outside, draft.entry]
    closed = sorted(draft.maze.pattern - {draft.exit[::-1]})
    if closed:
        places.append(chance.pick(closed))
    draft.exit = chance.pick(places)


def step_into_wall(draft: Draft, chance: Chance) -> None:
    trail = draft.trail(draft.entry, draft.path)
    step = first((n for n in chance.shuffled(range(len(draft.path)))
                  if draft.walls[trail[n]]), "a wall beside its path")
    letter = LETTERS[chance.pick(SIDES_IN[draft.walls[trail[step]]])]
    draft.path = draft.path[:step] + letter + draft.path[step + 1:]


def add_detour(draft: Draft, chance: Chance) -> None:
    """A step aside and back, the only detour that a perfect maze allows."""
    step = chance.below(len(draft.path))
    side = chance.pick(draft.passages(draft.trail(draft.entry, draft.path)[step]))
    detour = LETTERS[side] + LETTERS[OPPOSITE[side]]
    draft.path = draft.path[:step] + detour + draft.path[step:]


def swap_xy(draft: Draft, chance: Chance) -> None:
    """Endpoints on the diagonal hide the swap, so the exit moves if it must."""
    free = (draft.maze._cell(index) for index in draft.random_cells(chance)
            if draft.walls[index] != CLOSED)
    x, y = draft.entry
    if draft.exit[0] - x == draft.exit[1] - y:
        draft.exit = first((end for end in free if end[0] - x != end[1] - y),
                           "an exit that is not diagonal to the entry")
        draft.solve()
    draft.entry, draft.exit = (y, x), (draft.exit[1], draft.exit[0])


def count_from_one(draft: Draft, chance: Chance) -> None:
    draft.entry = draft.entry[0] + 1, draft.entry[1] + 1
    draft.exit = draft.exit[0] + 1, draft.exit[1] + 1
    if draft.leads(draft.entry, draft.exit, draft.path):
        raise NoRoom("a path that does not fit one cell further down and right too")


def double_steps(draft: Draft, chance: Chance) -> None:
    draft.path = "".join(letter * 2 for letter in draft.path)


def turn_letters(draft: Draft, chance: Chance) -> None:
    _use_a_wrong_path(draft, [_turned(draft.path, turn) for turn in _TURNS], chance)


def reverse_path(draft: Draft, chance: Chance) -> None:
    backwards = draft.path[::-1]
    _use_a_wrong_path(draft, [backwards, _turned(backwards, "SWNE")], chance)


def _turned(path: str, turn: str) -> str:
    return path.translate(str.maketrans("NESW", turn))


def _use_a_wrong_path(draft: Draft, paths: list[str], chance: Chance) -> None:
    draft.path = chance.pick(
        [path for path in paths if not draft.leads(draft.entry, draft.exit, path)]
    )
