"""Which files git would hand to an evaluator."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress

from ...maze.reading.source import read_file
from ...model.errors import InputError
from ..folder import Folder
from .toolbox import Toolbox

_COPY = ".mazecheck-git"


def _index(root: str) -> tuple[bytes, str] | None:
    """Of the work tree that a folder lies in, and the folder's place in it."""
    top = root
    while not os.path.exists(git := os.path.join(top, ".git")):
        if top == (top := os.path.dirname(top)):
            return None
    with suppress(InputError):
        if os.path.isfile(git):  # a linked work tree, or a submodule
            git = os.path.join(top,
                               os.fsdecode(read_file(git, 4096)).removeprefix("gitdir:").strip())
        return read_file(os.path.join(git, "index")), os.path.join(root, "")[len(top) + 1:]
    return None


def tracked_files(folder: Folder, toolbox: Callable[[], Toolbox]) -> frozenset[str] | None:
    """None outside a work tree. git gets only the index, since its config can run code."""
    found, git = _index(folder.root), shutil.which("git")
    if not (found and git):
        return None
    index, prefix = found
    files = {f"{_COPY}/index": index, f"{_COPY}/HEAD": b"ref: refs/heads/main\n",
             f"{_COPY}/objects/": b"", f"{_COPY}/refs/": b""}
    with toolbox().bench(also=[os.path.realpath(git)], files=files) as bench:
        printed = bench.run(os.path.realpath(git), "ls-files", "-z", GIT_DIR=_COPY)
    names = [name.removeprefix(prefix) for name in printed.text.split("\0")
             if name and name.startswith(prefix)]
    # With none of it tracked, it merely lies in somebody else's work tree.
    return frozenset(names) if printed.code == 0 and names else None
