"""Opening the files of a project."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ..evidence.folder import PROGRAM, Folder
from ..model.errors import InputError
from ..running.scratch import list_project, scratch_folder


@contextmanager
def open_folder(path: str, left_out: Collection[str] = (),
                as_clone: bool = False) -> Iterator[Folder]:
    """Yield the files. With `as_clone`, git copies what a clone would hold after git add -A."""
    if not os.path.isdir(path):
        raise InputError("There is no folder with this name.",
                         f"Name the folder that holds {PROGRAM}, or a git URL.")
    root = top = os.path.realpath(path)
    while as_clone and not os.path.exists(os.path.join(top, ".git")):
        as_clone, top = top != os.path.dirname(top), os.path.dirname(top)
    if not as_clone:
        yield Folder(root, list_project(path, left_out))
        return
    from .work_tree import copy_as_cloned  # which takes long to load

    with scratch_folder() as scratch:
        os.mkdir(copy := os.path.join(scratch, "copy"))
        yield copy_as_cloned(root, left_out, copy)
