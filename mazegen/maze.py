"""The walls of a maze, which can only change in ways that keep them valid."""

from collections.abc import Iterable, Iterator

from .errors import GenerationError
from .pattern import centred_forty_two
from .sides import CLOSED, OPPOSITE, SIDES_IN, Cell, E, N, S, Side, W, steps
from .solver import count_parts

MAX_CELLS = 16_000_000

# The sides of each cell of a 3x3 block that face another cell of the block.
BLOCK = (
    (E | S, E | S | W, S | W),
    (N | E | S, CLOSED, N | S | W),
    (N | E, N | E | W, N | W),
)
_PASSAGE_COUNT = bytes(len(SIDES_IN[~mask & CLOSED]) for mask in range(256))


def check_size(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise GenerationError(f"the size must be at least 1x1, not {width}x{height}")
    if width * height > MAX_CELLS:
        raise GenerationError(f"a maze may have at most {MAX_CELLS:,} cells")


def find_all(data: bytes | bytearray, value: int) -> Iterator[int]:
    index = data.find(value)
    while index >= 0:
        yield index
        index = data.find(value, index + 1)


class Maze:
    """A grid with every wall closed, and a 42 that stays so.

    Cells are (x, y). The underscored members work on flat indices, y * width + x;
    they are shared within this package, where speed matters, and are not public.
    """

    def __init__(self, width: int, height: int) -> None:
        check_size(width, height)
        self.width, self.height = width, height
        self._step = steps(width)
        self._walls = bytearray([CLOSED]) * (width * height)
        self._reserve(centred_forty_two(width, height))

    def walls(self, cell: Cell) -> int:
        """The cell's digit in the maze file: a set bit is a closed wall."""
        return self._walls[self._index(cell)]

    def passages(self, cell: Cell) -> list[Side]:
        """The open sides of a cell."""
        return [Side(side) for side in SIDES_IN[CLOSED ^ self.walls(cell)]]

    def closed_sides(self, cell: Cell) -> list[Side]:
        """The closed sides that face a free cell, so they may be opened."""
        return [Side(side) for side in self._closed_sides(self._index(cell))]

    def open_wall(self, cell: Cell, side: Side) -> None:
        """Open a wall from both sides. The border and the 42 refuse."""
        self._dig([(self._index(cell), Side(side))])

    def dead_ends(self) -> list[Cell]:
        """The real dead ends: one passage, and a wall that may be opened."""
        return [self._cell(index) for index in self._dead_ends()]

    def loop_count(self) -> int:
        """The number of independent loops."""
        return self._loops(count_parts(self._walls, self.width))

    def has_open_3x3(self) -> bool:
        """Whether some 3x3 block has all twelve inner walls open."""
        return any(map(self._is_open_block, find_all(self._walls, 0)))

    def _reserve(self, pattern: frozenset[Cell]) -> None:
        """Choose, before any digging, the cells that stay closed."""
        self.pattern = pattern
        width, height = self.width, self.height
        row = bytearray([CLOSED]) * width
        row[0] ^= W
        row[-1] ^= E
        inner = row * height
        inner[:width] = bytes(mask & ~N for mask in inner[:width])
        inner[-width:] = bytes(mask & ~S for mask in inner[-width:])
        for index in map(self._index, pattern):
            for side in SIDES_IN[inner[index]]:
                inner[index + self._step[side]] &= ~OPPOSITE[side]
            inner[index] = 0
        # The sides of each cell that face a free cell: none for the 42.
        self._inner = bytes(inner)

    def _index(self, cell: Cell) -> int:
        x, y = cell
        if not (0 <= x < self.width and 0 <= y < self.height):
            size = f"{self.width}x{self.height}"
            raise GenerationError(f"{x},{y} is outside the {size} grid")
        return y * self.width + x

    def _cell(self, index: int) -> Cell:
        return index % self.width, index // self.width

    def _closed_sides(self, index: int) -> tuple[int, ...]:
        return SIDES_IN[self._walls[index] & self._inner[index]]

    def _closed_walls(self) -> Iterator[tuple[int, int]]:
        """Each wall that may be opened, once."""
        for index in range(len(self._walls)):
            for side in self._closed_sides(index):
                if side & (E | S):
                    yield index, side

    def _dig(self, openings: Iterable[tuple[int, int]]) -> None:
        walls, inner, step = self._walls, self._inner, self._step
        for index, side in openings:
            if not inner[index] & side:
                x, y = self._cell(index)
                raise GenerationError(
                    f"the {Side(side).name} wall of {x},{y} belongs to the border or "
                    "the 42 and stays closed"
                )
            walls[index] &= ~side
            walls[index + step[side]] &= ~OPPOSITE[side]

    def _close(self, index: int, side: int) -> None:
        self._walls[index] |= side
        self._walls[index + self._step[side]] |= OPPOSITE[side]

    def _is_dead_end(self, index: int) -> bool:
        walls = self._walls[index]
        return _PASSAGE_COUNT[walls] == 1 and walls & self._inner[index] != 0

    def _dead_ends(self) -> list[int]:
        tips = find_all(self._walls.translate(_PASSAGE_COUNT), 1)
        return [index for index in tips if self._walls[index] & self._inner[index]]

    def _loops(self, parts: int = 1) -> int:
        counts = self._walls.translate(_PASSAGE_COUNT)
        passages = sum(n * counts.count(n) for n in range(1, 5)) // 2
        return passages - (len(counts) - counts.count(0)) + parts

    def _is_open_block(self, centre: int) -> bool:
        """For a centre with no wall, which therefore has cells all around it."""
        corner = centre - self.width - 1
        return not any(
            self._walls[corner + y * self.width + x] & sides
            for y, row in enumerate(BLOCK)
            for x, sides in enumerate(row)
        )
