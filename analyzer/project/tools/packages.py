"""Installing a project's archives, building a new one, and importing what they hold."""

import glob
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...model.errors import InputError
from ...running.interpreter import Interpreter
from ...running.scratch import read_plain
from ...running.stage import Printed
from ...running.transcript import tail
from .. import requirements
from ..code import Code, read_source
from ..folder import Folder
from . import probe
from .archives import TooLarge, read_archive
from .toolbox import TOOLS, Bench, Toolbox

BUILD_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_UNPACK = "import sys, tarfile; tarfile.open(sys.argv[1]).extractall(sys.argv[2])"


class Module(NamedTuple):
    name: str
    error: str = ""
    missing: str = ""  # the module that an ImportError names
    place: str = ""
    classes: Sequence[Sequence[str]] = ()  # each one's name, then its methods


class Package(NamedTuple):
    name: str  # of the archive; for a new build, of its build file
    failure: InputError | None = None  # in reading, building or installing it
    log: str = ""
    is_refused: bool = False  # it is past our limits, which proves no fault
    distribution: str = ""
    modules: Sequence[Module] = ()
    undeclared: Sequence[str] = ()  # modules that it imports but does not require
    has_usage: bool = False
    outdated: Sequence[str] = ()  # files that differ from the project's


def build_file(folder: Folder, code: Code) -> str | None:
    """The one that is most likely the package's."""
    def rank(name: str) -> tuple[bool, bool, int, int]:
        text = folder.text(name)
        return (not re.search(r"(?i)name\s*=\s*[\"']?mazegen", text),
                not re.search(r"\[(?:build-system|project|tool\.poetry|metadata)\]|setup\(", text),
                name.count("/"), BUILD_FILES.index(os.path.basename(name)))

    return min((name for name in folder.files if os.path.basename(name) in BUILD_FILES[:2]
                and code.is_theirs(name)), key=rank, default=None)


def _builder(pyproject: str, toolbox: Toolbox) -> Interpreter:
    listed: object = None
    with suppress(ValueError):
        listed = requirements.table_at(requirements.read_toml(pyproject),
                                       "build-system").get("requires")
    wanted = requirements.parse(listed if isinstance(listed, list) else ())
    if wanted.keys() <= set(TOOLS) and not any("<" in each or "==" in each
                                               for each in wanted.values()):
        return toolbox.python_with(["build", "setuptools"])
    more = [name + versions for name, versions in wanted.items()
            if not requirements.is_never(name)]
    return toolbox.python_with(["build"], more + ["wheel"] * ("setuptools" in wanted))


def _trouble(name: str, doing: str, printed: Printed) -> Package:
    errors = re.findall(r"(?m)^[\w.]*(?:Error|ERROR|error)\b.*", printed.text)
    said = next((line for line in reversed(errors) if "Backend subprocess" not in line), "")
    failure = InputError(f"{doing} {printed.trouble or 'failed'}" + f": {said[:200]}" * bool(said))
    return Package(name, failure, tail(printed.text), is_refused=bool(printed.trouble))


class _Workshop:
    """One archive on its way from the sources to its imported modules."""

    def __init__(self, bench: Bench, name: str, toolbox: Toolbox, pip: Interpreter) -> None:
        self.bench, self.name, self.pip = bench, name, pip
        self.program, self.timeout = toolbox.pythons().program, toolbox.setup.timeout
        self.inside, self.outside = bench.server.temp, bench.server.workspace.temp

    def build(self, source: str) -> Package:
        printed = self.bench.run_module("build", "--wheel", "--no-isolation", "-x", "--outdir",
                                        f"{self.inside}/built", source)
        wheels = glob.glob(f"{glob.escape(self.outside)}/built/*.whl")
        if printed.code or not wheels:
            return _trouble(self.name, "building it", printed)
        return self.install(f"{self.inside}/built/{os.path.basename(wheels[0])}")

    def install(self, wheel: str) -> Package:
        site = f"{self.inside}/away/site"
        printed = self.bench.run(
            self.pip.executable, "-I", "-m", "pip", "install", "--isolated", "--quiet",
            "--no-deps",
            "--no-index", "--no-compile", "--disable-pip-version-check", "--no-cache-dir",
            "--ignore-requires-python", "--target", site, wheel)
        if printed.code != 0:
            return _trouble(self.name, "installing it", printed)
        with open(probe.__file__, encoding="utf-8") as source:
            # Without site-packages of its own accord, so that no other mazegen is in sight.
            printed = self.bench.run(self.program.executable, "-S", "-c", source.read(), site,
                                     str(max(1, round(self.timeout / 2))), *self.program.sites)
        if printed.trouble:
            return _trouble(self.name, "importing it", printed)
        return self._described(list(_modules(printed.text)))

    def _described(self, modules: list[Module]) -> Package:
        site = f"{self.outside}/away/site"
        texts = {path: (read_plain(self.outside, os.path.relpath(path, self.outside), 2**18)
                        or b"").decode(errors="replace")
                 for pattern in ("*.dist-info/METADATA", "*.py", "*/*.py", "*/*/*.py", "*/*.md")
                 for path in glob.glob(f"{glob.escape(site)}/{pattern}")[:100]}
        metadata = "".join(text for path, text in texts.items() if path.endswith("METADATA"))
        required = requirements.parse(re.findall(r"(?m)^Requires-Dist: (.*)", metadata))
        own = {part for module in modules for part in module.name.split(".")}
        imported = {top for path, text in texts.items() if path.endswith(".py")
                    for name in read_source(path, text).imports if (top := name.partition(".")[0])}
        usage = r"(?m)^(?:\s+|>>> )?(?:from \w[\w.]* )?import \w|>>>|(?i:\busage\b|\bexample)"
        return Package(
            self.name, modules=modules,
            distribution="".join(re.findall(r"(?m)^Name: (.*)", metadata)[:1]),
            undeclared=sorted(name for name in imported - own if self.program.has(name)
                              and not requirements.distribution_of(name, required)
                              and name != "typing_extensions"),
            has_usage=bool(re.search(usage, metadata.partition("\n\n")[2])) or any(
                path.endswith(".md") or re.search(r">>>|(?i:\busage\b|\bexamples?\b)", text)
                for path, text in texts.items() if not path.endswith("METADATA")))


def _modules(printed: str) -> Iterator[Module]:
    for line in re.findall(f"(?m)^{probe.MARK}(.*)", printed):
        with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
            found = json.loads(line)
            name, error, missing, place = (str(found.get(key) or "") for key in (
                "module", "error", "missing", "place"))
            classes = [list(map(str, each)) for each in found.get("classes", ()) if each]
            yield Module(name, error, missing, place, classes)


def _outdated(files: dict[str, bytes], folder: Folder, code: Code, is_wheel: bool) -> list[str]:
    differing = []
    for name, content in files.items():
        inner = name if is_wheel else name.partition("/")[2]
        twins = [file for file in code.files if f"/{file}".endswith(f"/{inner}")]
        text = content.decode(errors="replace").replace("\r\n", "\n").strip()
        if twins and all(folder.text(twin).strip() != text for twin in twins):
            differing.append(twins[0])
    return differing


def _committed(name: str, folder: Folder, code: Code, toolbox: Toolbox) -> Package:
    try:
        files = read_archive(folder.path(name))
    except InputError as error:
        return Package(name, error, is_refused=isinstance(error, TooLarge))
    is_wheel, pip = name.endswith(".whl"), toolbox.python_with(["pip"])
    top = min((file for file in files if os.path.basename(file) in BUILD_FILES[:2]),
              key=lambda file: file.count("/"), default=None)
    if not is_wheel and top is None:
        return Package(name,
                       InputError("holds no pyproject.toml or setup.py, so pip cannot install it"))
    home = os.path.dirname(top or "")
    python = pip if is_wheel else _builder(
        files.get(os.path.join(home, BUILD_FILES[0]), b"").decode(errors="replace"), toolbox)
    with toolbox.bench(python, (*pip.files, *toolbox.pythons().program.files)) as bench:
        workshop = _Workshop(bench, name, toolbox, pip)
        if is_wheel:
            package = workshop.install(f"./{name}")
        else:
            bench.run(python.executable, "-I", "-c", _UNPACK, name, f"{workshop.inside}/source")
            package = workshop.build(f"{workshop.inside}/source/{home}")
    return package._replace(outdated=_outdated(files, folder, code, is_wheel))


def committed_packages(folder: Folder, code: Code, toolbox: Toolbox) -> list[Package]:
    """Each archive at the root, up to the first whose every module imports."""
    packages = []
    for name in folder.archives[:4]:
        packages.append(package := _committed(name, folder, code, toolbox))
        if package.modules and not any(module.error for module in package.modules):
            break
    return packages


def rebuilt_package(folder: Folder, code: Code, toolbox: Toolbox) -> Package | None:
    """None if there is no build file."""
    if not (name := build_file(folder, code)):
        return None
    home = os.path.dirname(name)
    pyproject = os.path.join(home, BUILD_FILES[0])
    try:
        requirements.read_toml(folder.text(pyproject))
    except ValueError as error:
        line = int((re.findall(r"at line (\d+)", str(error)) or [1])[0])
        return Package(pyproject,
                       InputError(f"it is not valid TOML: {error}", "mend that line", line))
    python = _builder(folder.text(pyproject), toolbox)
    pip = toolbox.python_with(["pip"])
    # What an earlier build left would be packed again, and hide what is missing.
    stale = {each: None for each in folder.names if re.match(
        rf"{re.escape(home and home + '/')}(?:build/|(?:src/)?[^/]*\.egg-info/)", each)}
    with toolbox.bench(python, (*pip.files, *toolbox.pythons().program.files), stale) as bench:
        return _Workshop(bench, name, toolbox, pip).build(os.path.join(".", home))
