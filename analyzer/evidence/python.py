"""The Pythons that a project is run with."""

import glob
import os
from collections.abc import Sequence
from typing import NamedTuple

from ..model.errors import Unavailable

OLDEST, NEWEST = (3, 10), (3, 14)  # that the assignment allows, and that ruff and mypy know


class Interpreter(NamedTuple):
    executable: str
    version: tuple[int, int, int]
    user_base: str  # where `pip install --user` puts things
    files: tuple[str, ...]
    sites: tuple[str, ...]  # the folders of its installed packages
    base: str  # the executable outside any virtual environment
    virtual: str  # that environment, if it is in one

    @property
    def name(self) -> str:
        return f"Python {self.version[0]}.{self.version[1]}"

    def has(self, module: str) -> bool:
        return any(glob.glob(os.path.join(glob.escape(site), module + ending))
                   for site in self.sites for ending in ("", ".py", ".*.so"))

    def version_of(self, distribution: str) -> str:
        for site in self.sites:
            for path in glob.glob(os.path.join(glob.escape(site), f"{distribution}-*.dist-info")):
                return path.removesuffix(".dist-info").rpartition("-")[2]
        return ""


class Need(NamedTuple):
    """A line that only a newer Python than the oldest can run."""

    version: tuple[int, int]
    file: str
    line: int
    said: str  # by ruff or mypy

    @property
    def sentence(self) -> str:
        return f"{self.file}:{self.line} needs Python {self.version[0]}.{self.version[1]}."


class Syntax(NamedTuple):
    needs: Sequence[Need] = ()  # the newest version first
    unparsable: Sequence[str] = ()  # the files that no Python can parse

    def unmet(self, python: Interpreter, file: str) -> Need | None:
        """Return what a file needs and this Python lacks."""
        return next((need for need in self.needs
                     if need.file == file and need.version > python.version[:2]), None)


class Pythons(NamedTuple):
    base: Interpreter  # from which environments are made
    program: Interpreter  # with the project's libraries, as far as they could be had
    declared: tuple[int, int]  # the oldest that the project allows
    need: Need | None = None  # the newest that the program's syntax has
    trouble: Unavailable | None = None  # in installing
    has_machines_libraries: bool = False  # which an evaluator's may lack


def too_old(python: Interpreter, needed: tuple[int, int] | Need, log: str = "") -> Unavailable:
    if not isinstance(needed, Need):
        reason = "The project needs Python %d.%d or later." % needed
        return Unavailable(f"{reason} It was checked with {python.name}.",
                           "Install Python %d.%d, or name it with --python." % needed, log)
    hint = "The assignment asks for Python 3.10 or later, so change this line. "
    if needed.said.startswith("Undefined name"):
        hint += "If a type hint names a class before the class is complete, quote that name. "
    hint += "To use another Python, name it with --python."
    return Unavailable(f"{needed.sentence} It was checked with {python.name}.", hint, needed.said)
