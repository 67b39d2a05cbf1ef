"""Advice for a user who ran the wrong command, or installed mazecheck in the wrong place."""

import os
from collections.abc import Sequence
from contextlib import suppress

from . import console
from .request import Refusal

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
OUR_MAZEGEN = os.path.join(ROOT, "mazegen", "__init__.py")
REPAIR = ("To repair this, uninstall mazecheck from this environment, and reinstall the other "
          "package. Then install mazecheck in an environment of its own, with pipx or uv tool.")
EXAMPLES = """\
Examples:
  mazecheck --watch                Guide me while I write my project.
  mazecheck --evaluate             Will this project pass its defence?
  mazecheck maze.txt               Check one maze file.
  mazecheck maze.txt config.txt    Also check that it matches its config.
  mazecheck maze.txt -o maze.svg   Save a picture of the maze.
  mazecheck --generate > maze.txt  Make a correct maze.
  mazecheck --explain format       Explain a rule, here the file format.
"""
# What people type by habit, without its dashes, and what mazecheck calls it.
_COMMANDS_OF_OTHER_TOOLS = {
    **{job: f"--{job}" for job in ("evaluate", "watch", "failed", "replay", "submission",
                                   "generate", "explain", "help", "version")},
    "eval": "--evaluate", "grade": "--evaluate", "test": "--evaluate", "run": "--submission",
    "gen": "--generate", "rules": "--explain", "list": "--explain", "init": "--watch",
    "check": "", "validate": "",
}
OPTIONS_OF_OTHER_TOOLS = {
    **{word: option for word, option in _COMMANDS_OF_OTHER_TOOLS.items() if option},
    "pac-man": "--mode pacman", "imperfect": "--mode pacman", "no-perfect": "--mode pacman",
    "xml": "--format junit", "md": "--format markdown", "svg": "-o maze.svg", "png": "-o maze.svg",
    "no-color": "--color never", "no-colour": "--color never", "colour": "--color",
    "select": "--only", "rule": "--only", "skip": "--ignore", "exclude": "--ignore",
    "size": "--width and --height", "show": "--draw", "stdin": "-", "lf": "--failed",
    "c": "--config", "e": "--evaluate", "f": "--format", "j": "--jobs", "w": "--watch",
}


def is_project(folder: str) -> bool:
    """Return whether the main program lies in the folder, under its own name or a near one."""
    from ..evidence.folder import is_named_like_the_program

    with suppress(OSError, ValueError):
        return any(map(is_named_like_the_program, os.listdir(folder)))
    return False


def command_for(job: str, folder: str) -> str:
    """Return the command that does a job, such as --evaluate, for the project in a folder."""
    from shlex import quote

    if os.path.normpath(folder) == os.curdir:
        return f"mazecheck {job}"
    return f"mazecheck {job} {quote(folder)}"


def show_examples() -> None:
    """Say what mazecheck does, to a user who gave no argument."""
    console.to_stderr("mazecheck checks A-Maze-ing mazes and projects against the assignment.\n\n"
                      f"{EXAMPLES}\nTo see all options, run: mazecheck --help\n")


def refuse_a_subcommand(arguments: Sequence[str]) -> None:
    """Raise Refusal for `mazecheck evaluate` and its like, unless a file has that name."""
    option = _COMMANDS_OF_OTHER_TOOLS.get(arguments[0].lower())
    if option is None or os.path.lexists(arguments[0]):
        return
    from shlex import join

    rest = list(arguments[1:])
    if not option and not rest:
        option = "--evaluate"
    command = join(["mazecheck", *option.split(), *rest])
    raise Refusal(f"There is no file or command named {arguments[0]}. Did you mean: {command}")


def is_mazegen_ours() -> bool:
    """Return whether mazegen is our own. It is read, so that a student's code never runs."""
    with suppress(OSError), open(OUR_MAZEGEN, "rb") as source:
        return b"_BUNDLED_WITH" in source.read()
    return False


def warn_of_other_mazegen() -> None:
    """Warn if pip has let a student's mazegen and our own overwrite each other."""
    others = []
    with suppress(OSError):
        others = [name.rpartition(".")[0] for name in os.listdir(ROOT)
                  if name.startswith("mazegen") and name.endswith(("-info", ".py"))]
    if others or os.path.exists(OUR_MAZEGEN) and not is_mazegen_ours():
        console.say(f"warning: {(*others, 'Another mazegen')[0]} is installed beside mazecheck, "
                    f"and the two overwrite each other's files. {REPAIR}")
