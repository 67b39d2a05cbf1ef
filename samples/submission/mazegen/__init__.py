"""A small maze generator.

Usage:
    from mazegen import MazeGenerator

    maze = MazeGenerator(20, 15, perfect=False, seed=42)
    maze.walls[0, 0]              # closed sides: N=1, E=2, S=4, W=8
    maze.solve((0, 0), (19, 14))  # a shortest path, as a list of cells
"""

from .generator import Cell, MazeGenerator

__all__ = ["Cell", "MazeGenerator"]
