"""Digging a perfect maze around the 42."""

from .algorithms import ALGORITHMS
from .chance import Chance, Seed
from .errors import GenerationError
from .maze import Maze
from .sides import CLOSED


def check_algorithm(name: str) -> None:
    if name not in ALGORITHMS:
        known = ", ".join(ALGORITHMS)
        raise GenerationError(f"unknown algorithm {name!r}; choose from {known}")


class Carver:
    """Digs a new Maze until exactly one route joins any two free cells."""

    def __init__(
        self, maze: Maze, seed: Seed | None = None, algorithm: str = "backtracker"
    ) -> None:
        check_algorithm(algorithm)
        self._maze, self._algorithm = maze, ALGORITHMS[algorithm]
        self._chance = Chance(seed, "carve")

    def carve(self) -> Maze:
        maze = self._maze
        if maze._walls.count(CLOSED) != len(maze._walls):
            raise GenerationError("only a maze with every wall closed can be carved")
        if any(maze._inner):
            maze._dig(self._algorithm(maze._inner, maze.width, self._chance))
        return maze
