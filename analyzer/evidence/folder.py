"""The files of a project, which are only ever read."""

import os
import re
import shlex
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from ..maze.reading.source import read_file, text_of
from ..model.errors import InputError
from ..model.words import nearest

PROGRAM = "a_maze_ing.py"
MOST_TEXT = 2**20  # bytes of one file that are read as text


def is_named_like_the_program(name: str) -> bool:
    """Return whether a file's name is a_maze_ing.py, but for its case, its dashes or a typo."""
    if not name.lower().endswith(".py"):
        return False
    letters = re.sub(r"[\W_]", "", name.lower().partition(".py")[0])
    return nearest(letters, ["amazeing"], 0.85) is not None


class Checkout(NamedTuple):
    """A work tree, with each name relative to the project's folder."""

    commit: str = ""  # none, if nothing was ever committed
    tracked: frozenset[str] = frozenset()
    ignored: Mapping[str, str] = {}  # files and "folders/", each with the pattern that does it
    changed: tuple[str, ...] = ()  # since the commit
    unpushed: int = 0  # commits
    other_branch: str = ""  # that a clone may get, if it holds other files than this commit
    knows_default_branch: bool = False  # of the remote
    remote_name: str = ""
    remote: str = ""
    authors: tuple[str, ...] = ()
    trouble: str = ""  # why git could not be asked
    prefix: str = ""  # of the project's folder within the repository
    # What a clone gets otherwise than it is in the folder:
    nested: tuple[str, ...] = ()  # repositories, which are empty there
    empty: tuple[str, ...] = ()  # folders, which are not there
    damaged: tuple[str, ...] = ()  # binary files, which .gitattributes takes for text
    dead_links: Mapping[str, str] = {}  # which lead nowhere there, each with its target
    # Of one commit that was asked for:
    date: str = ""
    later: int = 0  # commits that came after the deadline
    late_by: int = 0  # seconds from the deadline to the first of those


class Listing(NamedTuple):
    names: list[str]  # folders (ending in /), files and inner links, parents first
    environments: list[str]  # which are left out
    outer_links: list[str]  # which are left out too


class Folder:
    def __init__(self, root: str, listing: Listing, checkout: Checkout | None = None) -> None:
        self.root, self.checkout = root, checkout
        self.ignored = checkout.ignored if checkout else {}
        self.names, self.outer_links = listing.names, listing.outer_links
        self.files = [name for name in self.names if os.path.isfile(self.path(name))]
        self.top = [name for name in self.files if "/" not in name]
        self.committed_environments = [
            name for name in listing.environments if checkout
            and any(file.startswith(name) for file in checkout.tracked)]
        self._files = set(self.files)

    @cached_property
    def scripts(self) -> list[str]:
        """The files that may be the main program: those with its name, or else a near name."""
        if PROGRAM in self.top:
            return [PROGRAM]
        names = [name for name in self.files if not re.search(r"(?:^|/)build/", name)]
        exact = [name for name in names if os.path.basename(name) == PROGRAM]
        near = [name for name in names if is_named_like_the_program(os.path.basename(name))]
        return exact or [name for name in near if name in self.top] or near

    @property
    def script(self) -> str | None:
        """The main program, or None if no file or several files may be it."""
        return self.scripts[0] if len(self.scripts) == 1 else None

    def path(self, name: str) -> str:
        return os.path.join(self.root, name)

    def read(self, name: str) -> str:
        """Return the text of a file. Raises InputError if it is too large or unreadable."""
        return text_of(self.data(name)).replace("\r\n", "\n").replace("\r", "\n")

    def data(self, name: str) -> bytes:
        return read_file(self.path(name), MOST_TEXT)

    def is_too_large(self, name: str) -> bool:
        return os.path.getsize(self.path(name)) > MOST_TEXT

    def text(self, name: str | None) -> str:
        """Return the text of a file, or "" if the file is absent or cannot be read."""
        try:
            return self.read(name) if name and name in self._files else ""
        except InputError:
            return ""

    def move_command(self, name: str, to: str) -> str:
        """Return the shell command that moves a file of the project."""
        command = shlex.join(["mv", f"./{name}" if name.startswith("-") else name, to])
        if self.checkout and name in self.checkout.tracked:
            return f"git {command}"
        return command

    @property
    def makefile(self) -> str | None:
        return next((name for name in ("GNUmakefile", "makefile", "Makefile")
                     if name in self.top), None)

    @property
    def archives(self) -> list[str]:
        """The archives of the package at the root. Wheels come first: they need no build."""
        return sorted((name for name in self.top if name.lower().startswith("mazegen")
                       and name.endswith((".whl", ".tar.gz"))), key=lambda name:
                      not name.endswith(".whl"))

    def digest(self) -> str:
        """Return a hash of all that a grade rests on: names, modes, contents and git's state."""
        import hashlib  # only --reports needs it

        git = self.checkout and self.checkout._replace(tracked=frozenset(), ignored={})
        tracked = sorted(self.checkout.tracked) if self.checkout else []
        digest = hashlib.sha256(ascii((self.names, self.outer_links, git, tracked)).encode())
        for name in self.files:
            status = os.stat(self.path(name))
            digest.update(b"%d\0%d\0" % (status.st_mode, status.st_size))
            with open(self.path(name), "rb") as file:
                while chunk := file.read(2**20):
                    digest.update(chunk)
        return digest.hexdigest()
