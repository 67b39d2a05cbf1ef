"""Choosing the Python that a project runs on, and giving it what the project imports."""

import json
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from ..evidence.code import Code, Source
from ..evidence.folder import Folder
from ..evidence.newer import OLDEST
from ..evidence.python import Interpreter, Pythons, too_old
from ..model.errors import Unavailable
from ..running.environments import Installer, cached, environment
from ..running.interpreter import find_interpreter, installed_pythons
from ..running.trusted import run_trusted
from .poetry import poetry_versions
from .setup import Setup

_COUNT_UNPARSED = """
import ast, json, sys
count = 0
for text in json.load(sys.stdin):
    try:
        ast.parse(text)
    except Exception:
        count += 1
print(count)
"""


def declared_versions(folder: Folder) -> SpecifierSet:
    text = folder.text("pyproject.toml")
    found = re.search(r"(?m)^(?:requires-)?python *= *[\"']([^\"'\n]{1,60})", text)
    pinned = re.match(r"3\.\d\d?", folder.text(".python-version"))
    with suppress(InvalidSpecifier):
        if found:
            return SpecifierSet(poetry_versions(found[1]))
    return SpecifierSet(f">={pinned.group()}" if pinned else "")


def _oldest_allowed(versions: SpecifierSet) -> tuple[int, int]:
    return next(((3, minor) for minor in range(OLDEST[1], 100)
                 if f"3.{minor}.0" in versions or f"3.{minor}.99" in versions), OLDEST)


def _unparsed(python: Interpreter, folder: Folder, sources: Sequence[Source]) -> int:
    if python.version[:2] == sys.version_info[:2]:
        return sum(not source.does_parse for source in sources)
    texts = json.dumps([folder.text(source.name) for source in sources]).encode()
    with suppress(ValueError):
        return int(run_trusted([python.base, "-I", "-S", "-c", _COUNT_UNPARSED], given=texts).out)
    return 0


def choose_python(folder: Folder, code: Code, setup: Setup) -> Interpreter:
    """python3, unless another suits the project better."""
    usual = find_interpreter(setup.python)
    sources = code.sources if setup.is_evaluation else code.program
    versions = declared_versions(folder)
    least = max([OLDEST, *(source.least for source in sources)])
    modules = [] if setup.installs else list(filter(usual.has, code.foreign(code.program)))

    def shortfall(python: Interpreter) -> tuple[object, ...]:
        return (python.version < least, _unparsed(python, folder, sources),
                not all(map(python.has, modules)), "%d.%d.%d" % python.version not in versions)

    if setup.python or not any(shortfall(usual)):
        return usual
    return min([usual, *installed_pythons()], key=shortfall)


def find_pythons(
    base: Interpreter, folder: Folder, code: Code, setup: Setup, provided: Mapping[str, str]
) -> Pythons:
    """`provided` are the distributions that make install names."""
    if base.version < OLDEST:
        raise too_old(base, OLDEST)
    sources = code.sources if setup.is_evaluation else code.program
    wanted_python = declared = _oldest_allowed(declared_versions(folder))
    if all(source.does_parse for source in code.program):
        wanted_python = max([wanted_python, *(source.least for source in code.program)])
    is_in_doubt = not setup.python and not all(source.does_parse for source in sources)
    has_newer = is_in_doubt and any(each.version >= (3, 12) for each in installed_pythons())
    pythons = Pythons(base, base, wanted_python, has_newer, declared=declared)
    modules = code.foreign([*code.program, *(each for each in sources if not each.is_test)])
    if not modules or not (setup.installs or setup.is_evaluation):
        return pythons
    from . import requirements  # slow to load, and often unneeded

    listed = {**provided, **requirements.declared_in(folder)}
    wanted = requirements.requirements_for(modules, listed)
    if setup.is_evaluation:
        wanted += requirements.stubs_among(listed)
    if not wanted or setup.python and all(base.has(name) or name == "mlx" for name in modules):
        return pythons
    if not setup.installs:
        return pythons._replace(program=cached(base, wanted) or base)
    try:
        return pythons._replace(program=environment(base, wanted, installer(setup)))
    except Unavailable as trouble:
        return pythons._replace(trouble=trouble)  # the base may have them all the same


def installer(setup: Setup) -> Installer:
    return Installer(setup.installs, setup.cores, setup.say)
