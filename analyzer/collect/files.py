"""Opening the files of a project."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ..evidence.folder import PROGRAM, Folder
from ..model.errors import InputError
from ..running.scratch import list_project, scratch_folder


def _is_in_git(folder: str) -> bool:
    """Return whether this folder, or one above it, holds a .git."""
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return False
        folder = os.path.dirname(folder)
    return True


@contextmanager
def open_folder(path: str, left_out: Collection[str] = (),
                as_clone: bool = False) -> Iterator[Folder]:
    """Yield the files of the project at `path`, without the paths in `left_out`.

    With `as_clone`, a project that is in git is copied as a clone would hold it after `git add
    -A`.
    """
    if not os.path.isdir(path):
        raise InputError("There is no folder with this name.",
                         f"Name the folder that holds {PROGRAM}, or a git URL.")
    root = os.path.realpath(path)
    if not (as_clone and _is_in_git(root)):
        yield Folder(root, list_project(path, left_out))
        return
    from .work_tree import copy_as_cloned  # which takes long to load

    with scratch_folder() as scratch:
        os.mkdir(copy := os.path.join(scratch, "copy"))
        yield copy_as_cloned(root, left_out, copy)
