"""What the examples share: a valid config and its maze, or an orderly exit."""

import os
import sys
from pathlib import Path

from mazegen import MazeGenerator
from settings import Config


def maze_text(config):
    maze = MazeGenerator(config.width, config.height, config.perfect, config.seed)
    if {config.entry, config.exit} & maze.pattern:
        raise ValueError("an endpoint is on the 42")
    if not maze.pattern:
        print("The maze is too small for the 42.")
    return maze.to_text(config.entry, config.exit)


def prepare(path=None, **changes):
    try:
        config = Config(path or sys.argv[1])
        vars(config).update(changes)
        return config, maze_text(config)
    except (OSError, ValueError, IndexError) as error:
        sys.exit(f"Error: {error}")


def save(config, text, mode="w"):
    try:
        with Path(config.output_file).open(mode) as file:
            file.write(text)
    except OSError as error:
        print(f"Error: {error}", file=sys.stderr)
        os._exit(1)  # in a hook of mlx, sys.exit would print a traceback
