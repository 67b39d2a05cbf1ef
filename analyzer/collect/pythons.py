"""Choosing the Python that a project runs on."""

import re
from contextlib import suppress

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from ..evidence.code import Code
from ..evidence.folder import Folder
from ..evidence.python import OLDEST, Interpreter, Syntax
from ..running.interpreter import find_interpreter, installed_pythons
from .setup import Setup

_MINOR_VERSIONS, _MICRO_VERSIONS = 100, 30  # more than Python 3 will have


def _allowed_versions(folder: Folder) -> SpecifierSet:
    """Return the versions of Python that pyproject.toml, or else .python-version, allows."""
    text = folder.text("pyproject.toml")
    if found := re.search(r"(?m)^(?:requires-)?python *= *[\"']([^\"'\n]{1,60})", text):
        with suppress(InvalidSpecifier):
            return SpecifierSet(re.sub(r"^(?:\^|~(?!=)|(?=\d))", ">=", found[1]))  # as in poetry
    pinned = re.match(r"3\.\d\d?", folder.text(".python-version"))
    return SpecifierSet(f">={pinned.group()}" if pinned else "")


def oldest_allowed(folder: Folder) -> tuple[int, int]:
    """Return the oldest version of Python, from 3.10 on, that the project says it runs on."""
    versions = _allowed_versions(folder)
    for minor in range(OLDEST[1], _MINOR_VERSIONS):
        if any(f"3.{minor}.{micro}" in versions for micro in range(_MICRO_VERSIONS)):
            return 3, minor
    return OLDEST


def choose_python(folder: Folder, code: Code, syntax: Syntax, setup: Setup) -> Interpreter:
    """Return python3, unless another Python of this machine suits the project better."""
    usual = find_interpreter(setup.python)
    versions = _allowed_versions(folder)
    named = re.findall(r"(?m)^[^#\n]*?python(3\.\d\d)\b", folder.text(folder.makefile))
    named += re.findall(r"3\.\d\d", folder.text(".python-version"))
    modules = [] if setup.installs else list(filter(usual.has, code.foreign(code.program)))

    def shortfall(python: Interpreter) -> tuple[int, ...]:
        """Return how badly a Python suits the project, the gravest point first. Zeros are best."""
        too_new_lines = sum(need.version > python.version[:2] for need in syntax.needs)
        lacks_a_module = not all(map(python.has, modules))
        is_ruled_out = "%d.%d.%d" % python.version not in versions
        is_another_named = bool(named) and "%d.%d" % python.version[:2] not in named
        return too_new_lines, lacks_a_module, is_ruled_out, is_another_named

    if setup.python or not any(shortfall(usual)):
        return usual
    return min([usual, *installed_pythons()], key=shortfall)
