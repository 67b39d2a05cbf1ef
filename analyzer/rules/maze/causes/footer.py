"""Coordinates and path letters that follow another convention."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ....model.grid import Cell, Grid
from ....maze.lanes import Walls
from ....maze.measure import usable_index
from ....maze.reading.lines import Line
from ....maze.reading.mazefile import MazeFile, Path, Point
from ....model.result import Cause
from ....maze.search import displacement, walk
from ....model.words import joined, xy

# What the file's N, E, S and W mean under each mirroring and rotation.
_TURNS = ("SENW", "NWSE", "SWNE", "WSEN", "ENWS", "ESWN", "WNES")
# Among so many pairs, some fit a very short path by chance.
_LEAST_STEPS_FOR_PAIR = 5
_PROOF = "With this bug corrected, the path leads from the entry to the exit."


class Undo(NamedTuple):
    cause: Cause
    point: Callable[[int, int], Cell] = lambda x, y: (x, y)
    letters: Callable[[str], str] = lambda path: path
    scale: int = 1  # letters written for each step


def _turning(turn: str) -> Callable[[str], str]:
    return lambda path: path.translate(str.maketrans("NESW", turn))


def _turned(turn: str) -> Undo:
    meanings = [f"{mine} means {real}" for mine, real in zip("NESW", turn) if mine != real]
    return Undo(Cause(
        id="turned-letters", got=_PROOF,
        message=f"The letters of the path are mirrored or rotated: your {joined(meanings)}.",
        fix="N goes up (y - 1), E goes right (x + 1), S goes down (y + 1), and W goes left "
            "(x - 1).",
    ), letters=_turning(turn))


@cache
def _candidates() -> list[tuple[Undo, ...]]:
    """Return the repairs to try: single causes before pairs, and the commoner first."""
    singles = [
        Undo(Cause(id="swapped-xy", got=_PROOF,
                   message="The path fits only if the entry and the exit are read as y,x.",
                   fix="x comes first, in the config and in the maze file. x is the column, and y "
                       "is the row."),
             point=lambda x, y: (y, x)),
        Undo(Cause(id="one-based", got=_PROOF,
                   message="The coordinates of the entry and the exit start at 1.",
                   fix="Count from 0. The top left cell is 0,0."),
             point=lambda x, y: (x - 1, y - 1)),
        Undo(Cause(id="doubled-steps", got=_PROOF,
                   message="Each step of the path is written twice.",
                   fix="Write one letter for each step from a cell to the next cell."),
             letters=lambda path: path[::2], scale=2),
        Undo(Cause(id="reversed-path", got=_PROOF,
                   message="The path is written from the exit to the entry.",
                   fix="Start the path at the entry."),
             letters=lambda path: _turning("SWNE")(path[::-1])),
        Undo(Cause(id="reversed-path", got=_PROOF,
                   message="The letters of the path are written back to front.",
                   fix="Reverse the letters before you write them."),
             letters=lambda path: path[::-1]),
        *map(_turned, _TURNS),
    ]
    pairs = [(a, b) for a, b in combinations(singles, 2) if a.cause.id != b.cause.id]
    return [(undo,) for undo in singles] + [*pairs]


def undo_footer(maze: MazeFile) -> tuple[list[Cause], MazeFile]:
    """The proof is a path that now leads from the entry to the exit."""
    passages = Walls(maze.grid).passages()
    for undos, repaired in _likely(maze):
        if leads_to_exit(repaired, passages):
            return [undo.cause for undo in undos], repaired
    return [], maze


def _likely(maze: MazeFile) -> Iterator[tuple[tuple[Undo, ...], MazeFile]]:
    """The file as it is, then each repair whose steps add up to the right distance."""
    if maze.entry is None or maze.exit is None or maze.path is None:
        return
    yield (), maze
    letters = maze.path.letters
    counts = [letters.count(letter) for letter in "NESW"]
    for undos in _candidates():
        if len(undos) > 1 and len(letters) < _LEAST_STEPS_FOR_PAIR:
            return
        entry, exit = maze.entry[:2], maze.exit[:2]
        meanings, scale = list("NESW"), 1
        for undo in undos:
            entry, exit = undo.point(*entry), undo.point(*exit)
            meanings, scale = list(map(undo.letters, meanings)), scale * undo.scale
        moves = list(zip(counts, map(displacement, meanings)))
        if all(
            sum(count * move[axis] for count, move in moves)
            == scale * (exit[axis] - entry[axis]) for axis in (0, 1)
        ):
            yield undos, maze._replace(
                entry=_moved(maze.entry, entry), exit=_moved(maze.exit, exit),
                path=_rewritten(maze.path, undos),
            )


def _rewritten(path: Path, undos: tuple[Undo, ...]) -> Path:
    letters = path.letters
    for undo in undos:
        letters = undo.letters(letters)
    if letters == path.letters:
        return path
    # Its steps are no longer where they were written, so all point at the first.
    return Path(letters, [(Line("", path.offset_of(0)), 0)])


def _moved(point: Point, cell: Cell) -> Point:
    return Point(*cell, point.offset, xy(cell))


def leads_to_exit(maze: MazeFile, passages: Grid) -> bool:
    start, goal = (usable_index(maze.grid, point) for point in (maze.entry, maze.exit))
    if start is None or start == goal or maze.path is None:
        return False
    return walk(passages, start, maze.path.letters) == (len(maze.path.letters), goal)
