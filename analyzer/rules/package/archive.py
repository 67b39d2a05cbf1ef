"""Rules about the archive that is committed."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from typing import TYPE_CHECKING

from ...model.errors import Unavailable
from ...model.result import Example, Finding
from ...model.rule import Outcome
from ...model.words import counted, joined, some
from ...project.project import Project
from ..required import FileRule
from .contents import has_generator, own_failure, said

if TYPE_CHECKING:
    from ...project.tools.packages import Package

SAMPLE_WHEEL = "mazegen-1.0.0-py3-none-any.whl"
_REBUILD = "build it again with python3 -m build, and commit the new archive at the root"


class PackageFile(FileRule):
    """A mazegen-*.whl or mazegen-*.tar.gz lies at the root. One named without its version, such
    as mazegen.tar.gz, warns."""

    id, family = "package-file", "package"
    why = "The sheet looks for this file, and a missing one gives 0."
    fix = "Run python3 -m build, copy dist/mazegen-*.whl to the root, and commit it."
    failing = {SAMPLE_WHEEL: None}

    def check(self, project: Project) -> Outcome:
        folder, tracked = project.folder, project.tracked()
        if archives := folder.archives:
            name = min(archives, key=lambda name: (not name.startswith("mazegen-"),
                                                   name not in (tracked or ())))
            return self.found(project, name, *[self.warning(
                f"it is named {name}, and the sheet looks for mazegen-*",
                "keep the name that the build gives it", file=name)] * (
                    not name.startswith("mazegen-")))
        message = "there is no mazegen-*.whl or mazegen-*.tar.gz at the root"
        others = [name for name in folder.files if name.endswith((".whl", ".tar.gz"))
                  and not os.path.basename(name).startswith("mlx")]
        if others:
            message += f", only {some(others, 2)}"
        for pattern in folder.text(".gitignore").split()[:2000]:
            if len(pattern) < 60 and re.search(r"whl|gz|mazegen-", pattern) and any(
                fnmatch(name, pattern.lstrip("/"))
                for name in (SAMPLE_WHEEL, "mazegen-1.0.0.tar.gz")
            ):
                message += f"; .gitignore has {pattern}, which keeps it out of git"
                return self.missing(message, "remove that line, then build it and commit it")
        return self.missing(message)


class PackageImport(FileRule):
    """An archive at the root installs with pip, and its generator imports, away from the
    repository. It warns if there is no generator class or no usage text, if the archive is older
    than the sources, or if it needs a library that it does not declare."""

    id, family, block, runs_code = "package-import", "package", "package", True
    why = "The evaluator installs it in a new environment and uses the class."
    fix = "Pack every module that the generator imports, and build the archive again."
    failing = {SAMPLE_WHEEL: "not a zip file\n"}

    def check(self, project: Project) -> Outcome:
        if not project.folder.archives:
            raise Unavailable("there is no archive at the root", "see the rule package-file",
                              is_harmless=project.applies(PackageFile))
        packages = project.packages()
        working = [each for each in packages if not (each.failure or own_failure(each, project))]
        if working:
            best = max(working, key=has_generator)
            return Outcome(f"{counted(len(best.modules), 'module')} in {best.name}",
                           list(self._doubts(best)))
        if refused := next((each for each in packages if each.is_refused), None):
            assert refused.failure
            raise Unavailable(f"{refused.name}: {refused.failure.message}",
                              refused.failure.hint or _REBUILD, refused.log)
        return Outcome("broken", [self._broken(each, project) for each in packages])

    def _broken(self, package: "Package", project: Project) -> Finding:
        if package.failure:
            return self.error(package.failure.message, package.failure.hint or _REBUILD,
                              file=package.name, example=Example(log=package.log))
        module = own_failure(package, project)
        assert module
        return self.error(f"once it is installed, {said(module)}", file=package.name)

    def _doubts(self, package: "Package") -> Iterator[Finding]:
        def doubt(message: str, hint: str) -> Finding:
            return self.warning(message, hint, file=package.name)

        if broken := [module for module in package.modules if module.error]:
            yield doubt(f"once it is installed, {said(broken[0])}",
                        "pack or declare all that it imports, and do no work on import")
        elif not has_generator(package):
            yield doubt("no generator class was found in it" if package.modules else
                        "it holds no module", "pack a class such as MazeGenerator")
        if package.undeclared:
            yield doubt(f"it imports {joined(package.undeclared)} without requiring it",
                        "list it under dependencies in pyproject.toml, and build again")
        if package.modules and not package.has_usage:
            yield doubt("it holds no text on how to use it",
                        "put an example in the package's docstring, or name a readme in "
                        "pyproject.toml")
        if package.outdated:
            yield doubt(f"it is older than the sources: {some(package.outdated, 3)} changed",
                        _REBUILD)
