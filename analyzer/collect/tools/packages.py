"""Installing a project's archives, building a new one, and using what they hold."""

import glob
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...evidence.build_file import BUILD_FILES, build_file, names_mazegen
from ...evidence.code import Code, read_source
from ...evidence.folder import Folder
from ...evidence.project import need
from ...evidence.tools import Module, Package, Usage
from ...model.errors import InputError, Unavailable
from ...model.toml import parse_toml
from ...running import timeouts
from ...running.preload import LIBRARIES
from ...running.runner import Files
from ...running.server import Server
from ...running.transcript import tail
from .. import requirements
from ..project import Project
from . import probe
from .archives import TooLarge, read_archive
from .building import Built, Failure, build_archive, build_wheel
from .examples import attempts_of, usages_in
from .make import sources_built

_STAGE = ".mazecheck-sources"  # in the copy: what a make rule would have built from


def _failed(name: str, error: Failure | InputError) -> Package:
    if isinstance(error, InputError):
        return Package(name, error, is_refused=isinstance(error, TooLarge))
    return Package(name, InputError(str(error).replace(f"{_STAGE}/", "")),
                   tail(error.printed.text),
                   is_refused=bool(error.printed.trouble))


def _install(project: Project, server: Server, wheel: str) -> str:
    """Return why pip refuses it, if it does; then it is installed all the same.

    Its dependencies are not asked for: the evaluator's pip can build what has no wheel.
    """
    toolbox, refusal = need(project.toolbox), ""
    for options in ([], ["--ignore-requires-python"]):
        printed = toolbox.run_module(
            server, toolbox.python_with(["pip"]), "pip", "install", "--isolated", "--quiet",
            "--no-index", "--no-compile", "--disable-pip-version-check", "--no-cache-dir",
            "--no-warn-script-location", "--no-deps", "--prefix", f"{server.temp}/away", *options,
            wheel, folder=server.temp)
        if printed.code == 0:
            return refusal
        refusal = Failure("", printed).said.removeprefix("ERROR: ")
    raise Failure("installing it", printed)


def _examine(project: Project, server: Server, name: str, wheel: str, files: Mapping[str, bytes],
             readme: str | None = None) -> Package:
    """Import each module of a wheel. With a `readme` it is the committed one, which pip
    installs, and whose usage examples are run."""
    texts = {file: data.decode(errors="replace") for file, data in files.items() if data}
    metadata = "".join(text for file, text in texts.items() if file.endswith("METADATA"))
    lines = re.findall(r"(?m)^Requires-Dist: (.*)", metadata)
    own = {part.removesuffix(".py") for file in files for part in file.split("/")}
    usages, refusal = [], ""
    if readme is not None:
        refusal = _install(project, server, wheel)
        tops = {file.partition("/")[0].removesuffix(".py") for file in files} | {"mazegen"}
        usages = usages_in({"README.md": readme}, tops)
        usages += usages_in(texts, tops | project.code.own_modules)
    imports = sorted({each for file, text in texts.items() if file.endswith(".py")
                      for each in read_source(file, text).imports})
    libraries = [each for each in imports if each.partition(".")[0] in LIBRARIES - own]
    found = _probe(project, server, attempts_of(usages), libraries)
    program, required = need(project.pythons).program, requirements.parse(lines)
    imported = {each.partition(".")[0] for each in imports}
    return Package(
        name, modules=list(_modules(found)), refusal=refusal, usages=_outcomes(usages, found),
        distribution="".join(re.findall(r"(?m)^Name: (.*)", metadata)[:1]),
        undeclared=sorted(each for each in imported - own - {"", "typing_extensions"}
                          if program.has(each)
                          and not requirements.distribution_of(each, required)),
        requires_mlx="mlx" in requirements.parse(line for line in lines if "extra ==" not in line),
        has_usage_text=_has_usage_text(files))


def _has_usage_text(files: Mapping[str, bytes]) -> bool:
    return any(re.search(rb">>>|```|(?i:\busage\b|\bexamples?\b)", data)
               for data in files.values())


def _probe(
    project: Project, server: Server, examples: list[list[str]], libraries: list[str]
) -> list[dict[str, Any]]:
    """In a folder with nothing of the project but its *.txt."""
    outside, program, folder = server.workspace.temp, need(project.pythons).program, project.folder
    sites = glob.glob("away*/**/*-packages", root_dir=outside, recursive=True)
    place = tempfile.mkdtemp(dir=outside)
    for name in folder.top[:200]:
        if name.endswith(".txt") and not folder.is_too_large(name):
            shutil.copyfile(folder.path(name), os.path.join(place, name))
    with open(os.path.join(place, "examples.json"), "w", encoding="utf-8") as listed:
        json.dump(examples, listed)
    with open(probe.__file__, encoding="utf-8") as source:
        # Without site-packages of its own accord, so that no other mazegen is in sight.
        printed = need(project.toolbox).run(
            server, program.executable, "-S", "-c", source.read(),
            os.path.join(server.temp, sites[0] if sites else "away"),
            str(max(1, round(project.setup.timeout * timeouts.IMPORT))),
            os.path.join(server.temp, os.path.basename(place), "examples.json"),
            ",".join(libraries[:500]), *program.sites)
    if printed.trouble:
        raise Failure("importing it", printed)
    found = []
    for line in re.findall(f"(?m)^{probe.MARK}(.*)", printed.text):
        with suppress(ValueError, TypeError, RecursionError):
            found.append(dict(json.loads(line)))
    return found


def _modules(found: list[dict[str, Any]]) -> Iterator[Module]:
    for each in found:
        with suppress(TypeError):
            name, error, missing, place = (str(each.get(key) or "") for key in (
                "module", "error", "missing", "place"))
            if name:
                yield Module(name, error, missing, place,
                             [list(map(str, names)) for names in each.get("classes", ()) if names])


def _outcomes(usages: Sequence[Usage], found: list[dict[str, Any]]) -> list[Usage]:
    results = {str(each.get("example")): each for each in found}
    done = []
    for number, usage in enumerate(usages):
        result = results.get(str(2 * number), {})
        if str(result.get("error")).startswith("NameError"):
            result = results.get(str(2 * number + 1), {})
        done.append(usage._replace(error=str(result.get("error", "")),
                                   printed=str(result.get("printed", ""))))
    return done


def _outdated(files: dict[str, bytes], folder: Folder, code: Code, is_wheel: bool) -> list[str]:
    differing = []
    for name, content in files.items():
        inner = name if is_wheel else name.partition("/")[2]
        twins = [file for file in code.files if f"/{file}".endswith(f"/{inner}")]
        text = content.decode(errors="replace").replace("\r\n", "\n").strip()
        if twins and all(folder.text(twin).strip() != text for twin in twins):
            differing.append(twins[0])
    return differing


def _examine_built(project: Project, server: Server, name: str, built: Built,
                   readme: str | None = None) -> Package:
    files = read_archive(wheel := os.path.join(server.workspace.temp, built.wheel))
    if readme is None:  # only its imports matter, and pip takes half a second to start
        away = tempfile.mkdtemp(prefix="away", dir=server.workspace.temp)
        shutil.unpack_archive(wheel, f"{away}/site-packages", "zip")
    package = _examine(project, server, name, os.path.join(server.temp, built.wheel), files,
                       readme)
    return package._replace(sdist_failure=built.sdist_failure)


def _committed(project: Project, name: str) -> Package:
    folder, toolbox, readme = project.folder, need(project.toolbox), need(
        project.evidence.readme).text
    files, is_wheel = read_archive(folder.path(name)), name.endswith(".whl")
    with toolbox.copy() as server:
        if is_wheel:
            package = _examine(project, server, name, f"{server.work}/{name}", files, readme)
        else:
            built = build_archive(toolbox, server, name, files)
            package = _examine_built(project, server, name, built, readme)
    return package._replace(outdated=_outdated(files, folder, project.code, is_wheel),
                            has_usage_text=_has_usage_text(files))


def committed_packages(project: Project) -> list[Package]:
    """Each archive at the root, up to the first whose every module imports."""
    packages = []
    need(project.pythons)
    for name in project.folder.archives[:4]:
        try:
            packages.append(_committed(project, name))
        except (Failure, InputError) as error:
            packages.append(_failed(name, error))
        if packages[-1].modules and not any(module.error for module in packages[-1].modules):
            break
    return packages


def rebuilt_package(project: Project) -> Package | None:
    """None if there is no build file, and no make rule that builds."""
    folder, name = project.folder, build_file(project.folder, project.code)
    home = os.path.dirname(name or "")
    pyproject = os.path.join(home, BUILD_FILES[0])
    try:
        parse_toml(folder.text(pyproject))
    except InputError as error:
        return Package(pyproject, InputError(f"it {error.message}", error.hint, error.line))
    if not (name and names_mazegen(folder.text(name))) and (package := _built_by_make(project)):
        return package
    if name is None:
        return None
    # What an earlier build left would be packed again, and hide what is missing.
    stale = {each: None for each in folder.names if re.match(
        rf"{re.escape(home and home + '/')}(?:build/|(?:src/)?[^/]*\.egg-info/)", each)}
    return _rebuilt(project, name, home, folder.text(pyproject), stale)


def _built_by_make(project: Project) -> Package | None:
    with suppress(Unavailable, InputError):
        if found := sources_built(project):
            rule, files = found
            if not files.keys().isdisjoint(BUILD_FILES):
                pyproject = (files.get(BUILD_FILES[0]) or b"").decode(errors="replace")
                staged = {f"{_STAGE}/{name}": data for name, data in files.items()}
                return _rebuilt(project, project.folder.makefile or "", _STAGE, pyproject,
                                staged)._replace(rule=rule)
    return None


def _rebuilt(project: Project, name: str, home: str, pyproject: str, files: Files) -> Package:
    try:
        with need(project.toolbox).copy(files) as server:
            built = build_wheel(need(project.toolbox), server, os.path.join(".", home), pyproject,
                                True)
            return _examine_built(project, server, name, built)
    except (Failure, InputError) as error:
        return _failed(name, error)


def unpacked(project: Project, name: str) -> str:
    """A folder with what installing an archive or a folder of the project gives."""
    folder, site = project.folder, tempfile.mkdtemp(dir=project.scratch)
    wheel = folder.path(name)
    files = read_archive(wheel) if name in folder.files else {}
    if name.endswith(".whl"):
        shutil.unpack_archive(wheel, site, "zip")
        return site
    with need(project.toolbox).copy() as server:
        try:
            if files:
                built = build_archive(need(project.toolbox), server, name, files)
            else:
                pyproject = folder.text(os.path.normpath(os.path.join(name, BUILD_FILES[0])))
                built = build_wheel(need(project.toolbox), server, f"./{name}", pyproject)
        except Failure as error:
            raise InputError(str(error)) from None
        read_archive(wheel := os.path.join(server.workspace.temp, built.wheel))
        shutil.unpack_archive(wheel, site, "zip")
    return site
