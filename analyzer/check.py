"""From a maze file to its result: parse, measure once, judge, explain."""

import os

from .maze.reading.beside import config_to_compare
from .maze.reading.maze import parse_maze
from .maze.reading.source import read_file
from .model.errors import InputError
from .model.options import Config, Criteria, Window
from .model.result import Result
from .rules import Options, engine
from .rules.maze import RULES
from .rules.maze.case import MazeCase
from .rules.maze.verdict import result_of


def check_file(path: str | os.PathLike[str], options: Options | None = None) -> Result:
    """Check a maze file. One that cannot be read has the status "unchecked"."""
    name, options = os.fspath(path), options or Options()
    try:
        content = read_file(name)
    except InputError as error:
        return unchecked(name, error, options)
    return check_content(content, options, name, beside=config_to_compare(name, options, {}))


def check_text(
    text: str | bytes, options: Options | None = None, *, name: str = "<text>"
) -> Result:
    """Check the content of a maze file."""
    return check_content(text, options or Options(), name)


def check_content(
    content: str | bytes, options: Criteria, name: str, window: Window | None = None,
    beside: Config | None = None,
) -> Result:
    """With a window, the result holds a picture."""
    try:
        case = MazeCase(parse_maze(content), options, beside)
    except InputError as error:
        return unchecked(name, error, options)
    return result_of(case, name, window)


def unchecked(path: str, error: InputError, options: Criteria, rule: str = "format") -> Result:
    return engine.unchecked(path, error, rule, engine.chosen(RULES, options))
