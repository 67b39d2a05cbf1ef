"""A line or two for someone who has run the wrong command, or installed us in the wrong place."""

import os
from contextlib import suppress

from . import console

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
OUR_MAZEGEN = os.path.join(ROOT, "mazegen", "__init__.py")
REPAIR = ("uninstall mazecheck from this environment, reinstall the other package, and give "
          "mazecheck an environment of its own, as pipx and uv tool do")


def is_project(folder: str) -> bool:
    """Return whether the main program lies in the folder, under its own name or a near one."""
    from ..evidence.folder import is_named_like_the_program

    with suppress(OSError, ValueError):
        return any(map(is_named_like_the_program, os.listdir(folder)))
    return False


def evaluate_command(folder: str) -> str:
    from shlex import quote

    return "mazecheck --evaluate" + f" {quote(folder)}" * (os.path.normpath(folder) != ".")


def point_to_evaluate(folder: str) -> None:
    console.say(f"to run and check the whole project: {evaluate_command(folder)}")


def is_mazegen_ours() -> bool:
    """Read rather than imported: if it is theirs, it must not run."""
    with suppress(OSError), open(OUR_MAZEGEN, "rb") as source:
        return b"_BUNDLED_WITH" in source.read()
    return False


def warn_of_other_mazegen() -> None:
    """pip lets a student's package overwrite ours, or ours theirs, without a word."""
    others = []
    with suppress(OSError):
        others = [name.rpartition(".")[0] for name in os.listdir(ROOT)
                  if name.startswith("mazegen") and name.endswith(("-info", ".py"))]
    if others or os.path.exists(OUR_MAZEGEN) and not is_mazegen_ours():
        console.say(f"warning: {(*others, 'another mazegen')[0]} is installed beside mazecheck, "
                    f"and the two overwrite each other's files. To repair that, {REPAIR}")
