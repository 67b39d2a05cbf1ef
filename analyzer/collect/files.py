"""Listing the files of a project."""

import os
from collections.abc import Collection

from ..evidence.folder import PROGRAM, Folder
from ..model.errors import InputError
from ..running.scratch import list_project


def open_folder(path: str, left_out: Collection[str] = (), as_clone: bool = False) -> Folder:
    """`as_clone` leaves out what git would not give to an evaluator, even after git add -A."""
    if not os.path.isdir(path):
        raise InputError("is not a directory", f"name the folder that holds {PROGRAM}")
    root = top = os.path.realpath(path)
    while as_clone and not os.path.exists(os.path.join(top, ".git")):
        as_clone, top = top != os.path.dirname(top), os.path.dirname(top)
    if not as_clone:
        return Folder(root, list_project(path, left_out))
    from .git import read_checkout  # which takes long to load

    checkout = read_checkout(root)
    ignored = [os.path.join(root, name.rstrip("/"))
               for name in (checkout.ignored if checkout else ())]
    return Folder(root, list_project(path, {*left_out, *ignored}), checkout)
