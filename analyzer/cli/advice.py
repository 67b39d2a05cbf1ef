"""A line or two for someone who has run the wrong command, or installed us in the wrong place."""

import os
from contextlib import suppress

from . import console

PROGRAM = "a_maze_ing.py"
ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
REPAIR = ("uninstall mazecheck from this environment, reinstall the other package, and give "
          "mazecheck an environment of its own, as pipx and uv tool do")


def is_project(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, PROGRAM))


def evaluate_command(folder: str) -> str:
    from shlex import quote

    return "mazecheck --evaluate" + f" {quote(folder)}" * (os.path.normpath(folder) != ".")


def point_to_evaluate(folder: str) -> None:
    console.say(f"to run and check the whole project: {evaluate_command(folder)}")


def warn_of_other_mazegen() -> None:
    """pip lets a student's package overwrite ours, or ours theirs, without a word."""
    with suppress(OSError):
        for name in os.listdir(ROOT):
            if name.lower().startswith("mazegen") and name.endswith((".dist-info", ".egg-info")):
                console.say(f"warning: {name.rpartition('.')[0]} is installed beside mazecheck, "
                            f"and the two share the files of mazegen. To repair that, {REPAIR}")
