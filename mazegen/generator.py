"""From a request to a maze, its shortest path and its file."""

from .braider import MIN_LOOPS, Braider, check_room_for_loops
from .carver import Carver, check_algorithm
from .chance import Seed, fresh_seed
from .errors import GenerationError
from .filetext import file_text, footer_lines
from .maze import Maze, check_size
from .pattern import centred_forty_two
from .sides import Cell
from .solver import letters, route


class MazeGenerator:
    """One maze: perfect, or else a Pac-Man board. The same seed gives the same maze.

    An impossible request raises GenerationError. Without a seed, one is picked and
    kept in `seed`.
    """

    def __init__(
        self,
        width: int,
        height: int,
        entry: Cell,
        exit: Cell,
        perfect: bool = False,
        seed: Seed | None = None,
        algorithm: str = "backtracker",
        *,
        min_loops: int = MIN_LOOPS,
    ) -> None:
        check_size(width, height)
        check_algorithm(algorithm)
        self.width, self.height = width, height
        self.entry, self.exit = (entry[0], entry[1]), (exit[0], exit[1])
        self.perfect, self.algorithm, self.min_loops = perfect, algorithm, min_loops
        self.seed = fresh_seed() if seed is None else seed
        self._maze: Maze | None = None
        self._check_endpoints()
        if not perfect:
            check_room_for_loops(width, height)

    def generate(self) -> Maze:
        """The maze. It is made on the first call."""
        if self._maze is None:
            self._maze = self._dig(Maze(self.width, self.height))
        return self._maze

    def shortest_path(self) -> str:
        """A shortest path from the entry to the exit, in the letters N, E, S, W."""
        maze = self.generate()
        start, goal = maze._index(self.entry), maze._index(self.exit)
        sides = route(maze._walls, maze.width, start, goal)
        assert sides is not None, "carving connects every free cell"
        return letters(sides)

    def to_text(self) -> str:
        """The content of the maze file."""
        footer = footer_lines(self.entry, self.exit, self.shortest_path())
        return file_text(self.generate()._walls, self.width, footer)

    def _dig(self, maze: Maze) -> Maze:
        Carver(maze, self.seed, self.algorithm).carve()
        return maze if self.perfect else Braider(maze, self.seed).braid(self.min_loops)

    def _check_endpoints(self) -> None:
        pattern = centred_forty_two(self.width, self.height)
        for name, (x, y) in (("entry", self.entry), ("exit", self.exit)):
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise GenerationError(
                    f"the {name} {x},{y} is outside the {self.width}x{self.height} "
                    f"grid, whose last cell is {self.width - 1},{self.height - 1}"
                )
            if (x, y) in pattern:
                raise GenerationError(
                    f"the {name} {x},{y} is on the 42; choose a free cell"
                )
        if self.entry == self.exit:
            raise GenerationError(
                f"the entry and the exit are both {x},{y}; they must differ"
            )
