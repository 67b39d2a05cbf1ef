"""Installing a project's archives, building a new one, and using what they hold."""

import ast
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...evidence.build_file import BUILD_FILES, build_file, names_mazegen
from ...evidence.code import read_source
from ...evidence.libraries import is_named_in
from ...evidence.project import need
from ...evidence.python import Interpreter
from ...evidence.tools import Failure, Module, Package, Usage
from ...model.errors import InputError
from ...model.toml import parse_toml
from ...running import timeouts
from ...running.account import Account
from ...running.preload import LIBRARIES
from ...running.scratch import list_project
from ..project import Project
from . import probe
from .archives import read_archive
from .building import Built, build_archive, build_wheel, last_error
from .examples import attempts_of, usages_in
from .make import RULES, make_in_a_copy, read_makefile
from .obstacles import index_trouble, lasting_obstacle

_MAY_BUILD = re.compile(r"(?i)build|wheel|sdist")
_MOST_BUILD_RULES = 3
_MOST_ARCHIVES = 4  # that are tried
_MOST_TOP_FILES = 200  # among which *.txt files are looked for
_MOST_PRELOADED = 500  # modules of libraries


def _install(project: Project, account: Account, wheel: str) -> str:
    """Install a wheel without its dependencies, or raise Failure.

    Return '' normally. If pip installs it only when it ignores the version of Python that the
    wheel asks for, return pip's message about that.
    """
    toolbox, refusal = project.toolbox, ""
    for options in ([], ["--ignore-requires-python"]):
        printed = toolbox.run_module(
            account, toolbox.python_with("pip"), "pip", "install", "--quiet", "--no-deps",
            "--target", f"{account.inside.temp}/away", *options, wheel, folder=account.inside.temp)
        if printed.code == 0:
            return refusal
        refusal = last_error(printed.text).removeprefix("ERROR: ")
    if printed.limit:
        raise Failure(f"pip {printed.limit}.", is_unchecked=True)
    raise Failure("pip cannot install the archive.", refusal)


def _install_dependencies(project: Project, account: Account, python: Interpreter,
                          required: Sequence[str]) -> str:
    """Install the `required` packages that this Python lacks.

    Return pip's message if the package index has no such package, and otherwise ''.
    """
    toolbox = project.toolbox
    names = {line: re.sub(r"[-.]", "_", re.split(r"[^\w.-]", line)[0]) for line in required}
    lacking = [line for line, name in names.items() if name and name.lower() != "mlx"
               and not (python.version_of(name) or python.version_of(name.lower()))]
    if not lacking or not (tunnel := toolbox.tunnel()):
        return ""
    printed = toolbox.run_module(
        account, toolbox.python_with("pip"), "pip", "install", "--target",
        f"{account.inside.temp}/dependencies", "--", *lacking, tunnel=tunnel)
    if "No matching distribution" not in printed.text or index_trouble(printed, tunnel) or (
        lasting_obstacle(printed, tunnel, "")
    ):
        return ""
    return last_error(printed.text).removeprefix("ERROR: ")


def _examine(project: Project, account: Account, name: str, wheel: str,
             readme: str | None = None) -> Package:
    """Import each module of a wheel, and return what was found as a package called `name`.

    `wheel` is a path as the account sees it. `readme` is given only for a committed archive: then
    pip really installs the wheel, and the examples in the README and in the wheel are run.
    """
    files = read_archive(account.outside(wheel))
    texts = {file: data.decode(errors="replace") for file, data in files.items() if data}
    metadata = "".join(text for file, text in texts.items() if file.endswith("METADATA"))
    required = [line.strip() for line in re.findall(r"(?m)^Requires-Dist: (.*)", metadata)
                if "extra ==" not in line]
    own = {part.removesuffix(".py") for file in files for part in file.split("/")}
    sources = [read_source(file, text) for file, text in texts.items() if file.endswith(".py")]
    foreign = [each for each in project.code.foreign(sources) if each not in {*own, "mlx"}]
    python = project.toolbox.with_sites([])
    if foreign or required:
        python = project.installation().python_with_libraries(foreign)
    usages, refusal = [], ""
    if readme is None:  # only its imports matter, and pip takes half a second to start
        away = Path(account.folders.temp, "away")
        if not os.path.lexists(away):
            shutil.unpack_archive(account.outside(wheel), away, "zip")
    else:
        refusal = _install(project, account, wheel)
        refusal = _install_dependencies(project, account, python, required) or refusal
        tops = {file.partition("/")[0].removesuffix(".py") for file in files} | {"mazegen"}
        usages = usages_in({"README.md": readme}, tops)
        usages += usages_in(texts, tops | project.code.own_modules)
    libraries = sorted({each for source in sources for each in source.imports
                        if each.partition(".")[0] in LIBRARIES - own})
    found = _probe(project, account, python, attempts_of(usages), libraries)
    return Package(
        name, modules=list(_modules(found)), refusal=refusal, usages=_with_results(usages, found),
        distribution="".join(re.findall(r"(?m)^Name: (.*)", metadata)[:1]),
        undeclared=[each for each in foreign if each != "typing_extensions" and python.has(each)
                    and not is_named_in(" ".join(required), each)],
        requires_mlx=any(re.match(r"(?i)mlx(?![\w-])", line) for line in required),
        has_usage_text=_has_usage_text(files))


def _has_usage_text(files: Mapping[str, bytes]) -> bool:
    """Return whether any of an archive's files seems to hold an example of its use."""
    return any(re.search(rb">>>|```|(?i:\busage\b|\bexamples?\b)", data)
               for data in files.values())


def _probe(project: Project, account: Account, python: Interpreter, examples: list[list[str]],
           libraries: list[str]) -> list[dict[str, Any]]:
    """Run probe.py on the installed package, and return one dict for each module and example.

    It runs in a folder that has nothing of the project but its *.txt files, such as the config.
    `libraries` are imported once beforehand, to save time.
    """
    folder, inside = project.folder, account.inside.temp
    place = tempfile.mkdtemp(dir=account.folders.temp)
    for name in folder.top[:_MOST_TOP_FILES]:
        if name.endswith(".txt") and not folder.is_too_large(name):
            shutil.copyfile(folder.path(name), os.path.join(place, name))
    Path(place, "examples.json").write_text(json.dumps(examples))
    # Without site-packages of its own accord, so that no other mazegen is in sight.
    printed = project.toolbox.run(
        account, python.executable, "-S", "-c", Path(probe.__file__).read_text("utf-8"),
        f"{inside}/away", str(max(1, round(project.setup.timeout * timeouts.IMPORT))),
        f"{inside}/{os.path.basename(place)}/examples.json",
        ",".join(libraries[:_MOST_PRELOADED]),
        f"{inside}/dependencies", *python.sites, readable=python.files,
        variables={"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"})
    if printed.limit:
        raise Failure(f"Importing the package {printed.limit}.", is_unchecked=True)
    found = []
    for line in re.findall(f"(?m)^{probe.MARK}(.*)", printed.text):
        with suppress(ValueError, TypeError, RecursionError):
            found.append(dict(json.loads(line)))
    return found


def _modules(found: list[dict[str, Any]]) -> Iterator[Module]:
    """Yield a record for each module among the results of probe.py."""
    for each in found:
        with suppress(TypeError):
            name, error, missing, place = (str(each.get(key) or "") for key in (
                "module", "error", "missing", "place"))
            if name:
                classes = [list(map(str, names)) for names in each.get("classes", ()) if names]
                yield Module(name, error=error, missing=missing, place=place, classes=classes)


def _with_results(usages: Sequence[Usage], found: list[dict[str, Any]]) -> list[Usage]:
    """Return the examples, each with its error or its output from the results of probe.py.

    Each was run twice: alone, and then after the blocks before it. The second run counts only if
    the first lacked a name.
    """
    results = {str(each.get("example")): each for each in found}
    done = []
    for number, usage in enumerate(usages):
        alone, after_earlier = 2 * number, 2 * number + 1
        result = results.get(str(alone), {})
        if str(result.get("error")).startswith("NameError"):
            result = results.get(str(after_earlier), {})
        done.append(usage._replace(error=str(result.get("error", "")),
                                   printed=str(result.get("printed", ""))))
    return done


def _what_it_does(text: str) -> str:
    """Return a module's code without its comments, its docstrings and its layout."""
    if not (tree := read_source("", text.removeprefix("\ufeff")).tree):
        return ""
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [each for each in body if not (isinstance(each, ast.Expr)
                                                     and isinstance(each.value, ast.Constant))]
    return ast.dump(tree)


def _outdated(project: Project, files: dict[str, bytes], is_wheel: bool) -> list[str]:
    """Return the project's modules whose code differs from their copy in an archive's `files`."""
    differing = []
    for name, content in files.items():
        inner = name if is_wheel else name.partition("/")[2]
        sources = [file for file in project.code.files if f"/{file}".endswith(f"/{inner}")]
        packed = _what_it_does(content.decode(errors="replace")) if sources else ""
        if packed and all(_what_it_does(project.folder.text(source)) not in (packed, "")
                          for source in sources):
            differing.append(sources[0])
    return differing


def _examine_built(project: Project, account: Account, name: str, built: Built,
                   readme: str | None = None) -> Package:
    """Return what importing a newly built wheel shows."""
    package = _examine(project, account, name, f"{account.inside.temp}/{built.wheel}", readme)
    return package._replace(sdist_failure=built.sdist_failure)


def _examine_archive(project: Project, account: Account, name: str,
                     readme: str | None = None) -> Package:
    """Return what importing a wheel or a source archive in the account's copy shows."""
    files = read_archive(os.path.join(account.folders.work, name))
    if name.endswith(".whl"):
        package = _examine(project, account, name, f"{account.inside.work}/{name}", readme)
    else:
        built = build_archive(project.toolbox, account, name, files)
        package = _examine_built(project, account, name, built, readme)
    return package._replace(outdated=_outdated(project, files, name.endswith(".whl")),
                            has_usage_text=_has_usage_text(files))


def committed_packages(project: Project) -> list[Package]:
    """Try the archives at the project's root until one imports fully, and return each result."""
    packages, readme = [], need(project.evidence.readme).text
    for name in project.folder.archives[:_MOST_ARCHIVES]:
        try:
            with project.toolbox.copy() as account:
                packages.append(_examine_archive(project, account, name, readme))
        except Failure as failure:
            packages.append(Package(name, failure))
        if packages[-1].modules and not any(module.error for module in packages[-1].modules):
            break
    return packages


def rebuilt_package(project: Project) -> Package | None:
    """Build the package anew and return what it holds; or None if nothing can build it."""
    folder, name = project.folder, build_file(project.folder, project.code)
    home = os.path.dirname(name or "")
    pyproject = os.path.join(home, BUILD_FILES[0])
    try:
        parse_toml(folder.text(pyproject))
    except InputError as error:
        return Package(pyproject, Failure(f"{pyproject} is not valid TOML.",
                                          error.message.partition(": ")[2], error.line))
    by_make = None if name and names_mazegen(folder.text(name)) else _built_by_make(project)
    if name is None or (by_make and not by_make.failure):
        return by_make
    # What an earlier build left would be packed again, and hide what is missing.
    stale = re.compile(rf"{re.escape(os.path.join(home, ''))}(?:build|(?:src/)?[^/]*\.egg-info)/")
    files = {each: root for each, root in project.toolbox.files.items() if not stale.match(each)}
    try:
        with project.toolbox.copy(files) as account:
            built = build_wheel(project.toolbox, account, os.path.join(".", home),
                                folder.text(pyproject), via_sdist=True)
            return _examine_built(project, account, name, built)
    except Failure as failure:
        return Package(name, failure)


def _built_by_make(project: Project) -> Package | None:
    """Try the make rules that seem to build a package, and return the first package built.

    If none is built, return the first rule's failure, or None if no rule failed.
    """
    makefile, failed = read_makefile(project.toolbox), []
    likely = [rule for rule, lines in makefile.recipes.items()
              if rule not in RULES and not rule.startswith((".", "%"))
              and any(_MAY_BUILD.search(line) and not re.match(r"@?-?(?:echo|rm|printf)\b", line)
                      for line in lines)]
    for rule in sorted(likely, key=lambda rule: not _MAY_BUILD.search(rule))[:_MOST_BUILD_RULES]:
        try:
            if package := _built_by_rule(project, rule):
                return package._replace(name=makefile.name or "", rule=rule)
        except Failure as failure:
            failed.append(Package(makefile.name or "", failure, rule=rule))
    return failed[0] if failed else None


def _built_by_rule(project: Project, rule: str) -> Package | None:
    """Run one make rule, and return the package that it builds, or None if it builds none.

    Raise Failure if the rule builds none and fails.
    """
    with make_in_a_copy(project.toolbox, project.installation().account) as make:
        work = make.account.folders.work

        def archives() -> list[str]:
            names = [name for name in list_project(work).names
                     if name.endswith((".whl", ".tar.gz")) and "mlx" not in name]
            return sorted(names, key=lambda name: ("mazegen" not in name, name.endswith(".gz")))

        for name in archives():  # or make might find them up to date
            os.utime(os.path.join(work, name), (0, 0), follow_symlinks=False)
        run = make.run(rule)
        for name in archives():
            if os.lstat(os.path.join(work, name)).st_mtime:
                return _examine_archive(project, make.account, name)
    if run.obstacle:
        raise Failure(f"make {rule} was not checked, because {run.obstacle}.", is_unchecked=True)
    if not run.succeeded:
        raise Failure(f"make {rule} ends in an error.", run.error)
    return None


def unpacked(project: Project, name: str) -> str:
    """Return a folder with what installing one of the project's archives gives."""
    site, wheel = tempfile.mkdtemp(dir=project.scratch), project.folder.path(name)
    files = read_archive(wheel)
    if name.endswith(".whl"):
        shutil.unpack_archive(wheel, site, "zip")
        return site
    with project.toolbox.copy() as account:
        built = build_archive(project.toolbox, account, name, files)
        read_archive(wheel := os.path.join(account.folders.temp, built.wheel))
        shutil.unpack_archive(wheel, site, "zip")
    return site
