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
    """`as_clone` has git copy what an evaluator would get, after git add -A."""
    if not os.path.isdir(path):
        raise InputError("is not a directory", f"name the folder that holds {PROGRAM}")
    root = top = os.path.realpath(path)
    while as_clone and not os.path.exists(os.path.join(top, ".git")):
        as_clone, top = top != os.path.dirname(top), os.path.dirname(top)
    if not as_clone:
        yield Folder(root, list_project(path, left_out))
        return
    from .git import copy_as_cloned  # which takes long to load

    with scratch_folder() as scratch:
        os.mkdir(copy := os.path.join(scratch, "copy"))
        yield copy_as_cloned(root, left_out, copy)
