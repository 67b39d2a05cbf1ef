"""Carving a maze around a 42, and solving it."""

from random import Random

Cell = tuple[int, int]

CLOSED = 15
# For each step: the bit of the wall that it crosses, and its letter.
STEPS = {(0, -1): (1, "N"), (1, 0): (2, "E"), (0, 1): (4, "S"),
         (-1, 0): (8, "W")}
FONT = ("#...###", "#.....#", "###.###", "..#.#..", "..#.###")


class MazeGenerator:
    """A perfect maze, or a board with loops and no dead end."""

    def __init__(self, width: int, height: int, perfect: bool = True,
                 seed: int | None = None) -> None:
        """Make the maze. The same seed gives the same one."""
        if min(width, height) < 3:
            raise ValueError("a maze must be at least 3x3")
        self.width, self.height = width, height
        self.walls = {(x, y): CLOSED
                      for y in range(height) for x in range(width)}
        self.pattern = {
            (width // 2 - 3 + x, height // 2 - 2 + y)
            for y, row in enumerate(FONT) for x, ink in enumerate(row)
            if ink == "#" and width >= 9 and height >= 7}
        self._free = self.walls.keys() - self.pattern
        self._random = Random(seed)
        self._carve()
        if not perfect:
            self._braid()

    def is_open(self, cell: Cell, other: Cell) -> bool:
        """Tell whether a passage joins two neighbours."""
        step = other[0] - cell[0], other[1] - cell[1]
        return not self.walls[cell] & STEPS[step][0]

    def solve(self, entry: Cell, goal: Cell) -> list[Cell]:
        """Return a shortest path, by breadth-first search."""
        toward_goal, queue = {goal: goal}, [goal]
        for cell in queue:
            for other in self._neighbours(cell):
                if other not in toward_goal and self.is_open(cell, other):
                    toward_goal[other] = cell
                    queue.append(other)
        path = [entry]
        while path[-1] != goal:
            path.append(toward_goal[path[-1]])
        return path

    def to_text(self, entry: Cell, goal: Cell) -> str:
        """Return the content of the output file."""
        rows = ["".join(f"{self.walls[x, y]:X}" for x in range(self.width))
                for y in range(self.height)]
        path = self.solve(entry, goal)
        letters = "".join(STEPS[b[0] - a[0], b[1] - a[1]][1]
                          for a, b in zip(path, path[1:]))
        return "\n".join([*rows, "", "%d,%d" % entry, "%d,%d" % goal,
                          letters, ""])

    def _neighbours(self, cell: Cell) -> list[Cell]:
        """Return those that are inside the grid and outside the 42."""
        x, y = cell
        around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
        return [other for other in around if other in self._free]

    def _toggle(self, cell: Cell, other: Cell) -> None:
        """Open a closed wall, or close an open one, from both sides."""
        dx, dy = other[0] - cell[0], other[1] - cell[1]
        self.walls[cell] ^= STEPS[dx, dy][0]
        self.walls[other] ^= STEPS[-dx, -dy][0]

    def _carve(self) -> None:
        """Dig a spanning tree by backtracking, with a stack of our own."""
        stack = [(0, 0)]
        while stack:
            undug = [other for other in self._neighbours(stack[-1])
                     if self.walls[other] == CLOSED]
            if undug:
                other = self._random.choice(undug)
                self._toggle(stack[-1], other)
                stack.append(other)
            else:
                stack.pop()

    def _braid(self) -> None:
        """Open every dead end, then more walls until there are two loops."""
        cells = sorted(self._free)
        loops = sum(self._open_one(cell) for cell in cells
                    if self.walls[cell].bit_count() == 3)
        for cell in cells:
            if loops < 2:
                loops += self._open_one(cell)

    def _open_one(self, cell: Cell) -> bool:
        """Open a wall of a cell, unless that makes an open 3x3 area."""
        closed = [other for other in self._neighbours(cell)
                  if not self.is_open(cell, other)]
        self._random.shuffle(closed)
        for other in closed:
            self._toggle(cell, other)
            if not any(self._is_centre_of_area(cell[0] + dx, cell[1] + dy)
                       for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
                return True
            self._toggle(cell, other)
        return False

    def _is_centre_of_area(self, x: int, y: int) -> bool:
        """Tell whether the 3x3 block around a cell has no inner wall."""
        return self.walls.get((x, y)) == 0 and not (
            self.walls[x, y - 1] & 10 or self.walls[x, y + 1] & 10
            or self.walls[x - 1, y] & 5 or self.walls[x + 1, y] & 5)
