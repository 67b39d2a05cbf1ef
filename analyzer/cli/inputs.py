"""From the names on the command line to the files that are checked."""

import os
import stat
import sys
from typing import NamedTuple

from ..maze.reading.beside import Folders, output_file_of
from ..maze.reading.source import unreadable
from ..model.errors import InputError
from ..reports import Report
from . import advice
from .request import Request

STDIN = "-"


class Input(NamedTuple):
    path: str
    error: InputError | None = None
    finds_config: bool = False  # it is checked against the config that names it


def is_piped_in() -> bool:
    """Return whether standard input is a pipe or a file, and not a terminal or /dev/null."""
    try:
        mode = os.fstat(sys.stdin.fileno()).st_mode
    except (AttributeError, OSError, ValueError):  # it is closed
        return False
    return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)


def is_watched_as_project(path: str) -> bool:
    """Return whether --watch takes the path for a project. A folder with no maze will be one."""
    if not os.path.isdir(path):
        return False
    return advice.is_project(path) or all(item.error for item in _search(path, Folders())[0])


def with_named_config(request: Request) -> Request:
    """Return the request with `maze.txt config.txt` read as `maze.txt --config config.txt`."""
    paths = request.paths
    if len(paths) == 2 and request.config is None and not request.only_mazes:
        is_config = [output_file_of(path) is not None for path in paths]
        maze, config = paths[::-1] if is_config[0] else paths
        if sum(is_config) == 1 and not os.path.isdir(maze):
            return request._replace(paths=(maze,), config=config)
    return request


def gather(request: Request, folders: Folders) -> tuple[list[Input], Report]:
    """Return the inputs, and an empty report that says which files a search skipped."""
    inputs: list[Input] = []
    passed_over, without_maze, is_auto = None, [], request.config == "auto"
    for path in request.paths:
        is_folder = path != STDIN and os.path.isdir(path)
        if is_folder or request.only_mazes and path != STDIN and os.path.isfile(path):
            found, others = _search(path, folders)
            inputs += found
            passed_over = (passed_over or 0) + others
            without_maze += _without_maze(path, found) if is_folder and is_auto else []
        elif path.endswith(".py") and os.path.isfile(path):
            inputs.append(Input(path, InputError(
                "This file is a Python program, not a maze.",
                "Check the file that it writes, or check the whole project with --evaluate.")))
        else:
            inputs.append(Input(path))
    if is_auto:
        inputs = [item._replace(finds_config=True) for item in inputs]
    if request.only_mazes:
        inputs = _with_mazes_of_configs(inputs, request)
    return inputs, Report((), passed_over, without_maze)


def _search(path: str, folders: Folders) -> tuple[list[Input], int]:
    """Return the maze files at a path, and the number of other files."""
    from ..maze.reading.discover import files_under, is_maze_file

    is_folder = os.path.isdir(path)
    found, others = [], 0
    for file in files_under(path) if is_folder else [path]:
        if isinstance(file, OSError):
            found.append(Input(file.filename, unreadable(file)))
        elif is_maze_file(file, folders):
            found.append(Input(os.path.join(".", file) if file == STDIN else file))
        else:
            others += 1
    if is_folder and not found:
        found.append(Input(path, InputError(
            "No maze file was found in this folder.",
            "Run your program first, or let mazecheck run it: "
            + advice.command_for("--evaluate", path),
        )))
    return found, others


def _without_maze(cohort: str, found: list[Input]) -> list[str]:
    """Return the students' folders that hold no maze; none if `cohort` is one project."""
    from ..maze.reading.discover import is_environment

    has_maze = {os.path.relpath(item.path, cohort).split(os.sep)[0] for item in found}
    if advice.is_project(cohort) or os.path.isfile(os.path.join(cohort, "config.txt")) or any(
        item.path == cohort for item in found
    ):
        return []
    return sorted(os.path.normpath(entry.path) for entry in os.scandir(cohort)
                  if entry.is_dir(follow_symlinks=False) and entry.name not in has_maze
                  and not entry.name.startswith(".") and not is_environment(entry.path))


def _with_mazes_of_configs(inputs: list[Input], request: Request) -> list[Input]:
    """Return the inputs and the maze of each named config: pre-commit names only staged files."""
    by_path = {os.path.normpath(item.path): item for item in inputs}
    for config in request.paths:
        maze = os.path.normpath(os.path.join(os.path.dirname(config),
                                             output_file_of(config) or ""))
        if os.path.isfile(maze) and not maze.endswith(".py"):
            by_path[maze] = by_path.get(maze, Input(maze))._replace(
                finds_config=request.config in (None, "auto"))
    return list(by_path.values())
