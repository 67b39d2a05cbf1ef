"""The Pythons that a project is run with."""

import glob
import os
from typing import NamedTuple

from ..model.errors import Unavailable
from .newer import OLDEST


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


class Pythons(NamedTuple):
    base: Interpreter  # from which environments are made
    program: Interpreter  # with the project's dependencies, as far as they could be had
    wanted: tuple[int, int]  # the oldest that the project declares, or that its code needs
    has_newer: bool = False  # one with the syntax of 3.12 was there to be chosen
    trouble: Unavailable | None = None  # in installing
    declared: tuple[int, int] = OLDEST  # the oldest that the project allows


def too_old(python: Interpreter, needed: tuple[int, int] | None, log: str = "") -> Unavailable:
    wanted = f"Python {needed[0]}.{needed[1]} or later" if needed else "a newer Python"
    return Unavailable(f"needs {wanted}, but was run with {python.name}",
                       "install a newer one, or name it with --python", log)
