"""A maze file in the making that, unlike Maze, may be broken in any way."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ..chance import Chance
from ..filetext import file_text, footer_lines
from ..generator import MazeGenerator
from ..maze import Maze
from ..sides import CLOSED, LETTERS, OPPOSITE, SIDES_IN, Cell, E, N, S, W, steps
from ..solver import letters, route

T = TypeVar("T")
SIDE_OF = {letter: side for side, letter in LETTERS.items()}


class NoRoom(Exception):
    """The grid cannot hold the defect; the message says what it would need."""


def first(candidates: Iterable[T], need: str) -> T:
    for candidate in candidates:
        return candidate
    raise NoRoom(need)


class Draft:
    def __init__(self, generator: MazeGenerator) -> None:
        self.generator = generator
        self.width, self.height = generator.width, generator.height
        self.entry, self.exit = generator.entry, generator.exit
        self.step = steps(self.width)
        self.footer: list[str] | None = None
        self.adopt(generator.generate())

    def adopt(self, maze: Maze) -> None:
        """Start again from a valid maze, which is kept unchanged in `maze`."""
        self.maze, self.walls = maze, bytearray(maze._walls)
        self.solve()

    def solve(self) -> None:
        start, goal = self.index(self.entry), self.index(self.exit)
        sides = route(self.walls, self.width, start, goal)
        assert sides is not None, "no defect parts the entry from the exit"
        self.path = letters(sides)

    def to_text(self) -> str:
        footer = self.footer or footer_lines(self.entry, self.exit, self.path)
        return file_text(self.walls, self.width, footer)

    def index(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def random_cells(self, chance: Chance) -> Iterator[int]:
        return chance.shuffled(range(len(self.walls)))

    def outer_sides(self, index: int) -> int:
        y, x = divmod(index, self.width)
        return (
            N * (y == 0) | E * (x == self.width - 1)
            | S * (y == self.height - 1) | W * (x == 0)
        )

    def passages(self, index: int) -> tuple[int, ...]:
        return SIDES_IN[CLOSED ^ self.walls[index]]

    def closed_sides(self, index: int) -> tuple[int, ...]:
        return SIDES_IN[self.walls[index] & self.maze._inner[index]]

    def is_dead_end(self, index: int) -> bool:
        return len(self.passages(index)) == 1 and bool(self.closed_sides(index))

    def open(self, index: int, side: int) -> None:
        self.walls[index] &= ~side
        self.walls[index + self.step[side]] &= ~OPPOSITE[side]

    def close(self, index: int, side: int) -> None:
        self.walls[index] |= side
        self.walls[index + self.step[side]] |= OPPOSITE[side]

    def corners(self) -> set[Cell]:
        return {(x, y) for x in (0, self.width - 1) for y in (0, self.height - 1)}

    def centre(self) -> set[Cell]:
        xs = ((self.width - 1) // 2, self.width // 2)
        ys = ((self.height - 1) // 2, self.height // 2)
        return {(x, y) for x in xs for y in ys}

    def trail(self, start: Cell, path: str) -> list[int]:
        """The cells that a path visits, up to the first wall."""
        cells = [self.index(start)]
        for side in map(SIDE_OF.__getitem__, path):
            if self.walls[cells[-1]] & side:
                break
            cells.append(cells[-1] + self.step[side])
        return cells

    def leads(self, start: Cell, goal: Cell, path: str) -> bool:
        if not (self.holds(start) and self.holds(goal)):
            return False
        trail = self.trail(start, path)
        return len(trail) > len(path) and trail[-1] == self.index(goal)
