"""Mazes for the A-Maze-ing assignment, valid by construction."""

from .braider import Braider
from .carver import Carver
from .errors import GenerationError
from .generator import MazeGenerator
from .maze import Maze
from .sides import Side

__all__ = ["Braider", "Carver", "GenerationError", "Maze", "MazeGenerator", "Side"]

# Every student ships a package of this name too; this tells ours from theirs.
_BUNDLED_WITH = "mazecheck"
