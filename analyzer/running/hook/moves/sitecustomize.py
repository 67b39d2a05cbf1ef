"""Landlock's ABI 1 refuses every rename between folders, which builds need. This copies."""

import errno
import os
from collections.abc import Callable
from functools import partial

_rename, _replace = os.rename, os.replace


def _move(rename: Callable[..., None], source: str, target: str, **folders: int) -> None:
    """Rename; or copy and remove, if the system refuses that between two folders."""
    try:
        rename(source, target, **folders)
    except OSError as error:
        if error.errno != errno.EXDEV or folders:
            raise
        import shutil

        if os.path.isdir(source):
            shutil.copytree(source, target, symlinks=True, dirs_exist_ok=True)
            shutil.rmtree(source)
        else:
            shutil.copy2(source, target, follow_symlinks=False)
            os.unlink(source)


def copy_between_folders() -> None:
    """Make os.rename and os.replace copy and remove when they cannot move a file."""
    # A partial, unlike a function, stays no method in the classes of pathlib.
    os.rename, os.replace = partial(_move, _rename), partial(_move, _replace)


if __name__ == "sitecustomize":
    copy_between_folders()
