"""Rules about the archive that is committed."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatch

from ...evidence.folder import Folder
from ...evidence.project import Evidence, need
from ...evidence.tools import Package
from ...model.errors import Unavailable
from ...model.graded import Example
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted, joined, some
from ..required import FileRule
from .contents import has_generator, own_failure, rebuild, said

SAMPLE_WHEEL = "mazegen-1.0.0-py3-none-any.whl"
_ARCHIVE = re.compile(r"mazegen[^/]*\.(?:whl|tar\.gz)")


class PackageFile(FileRule):
    """A mazegen-*.whl or mazegen-*.tar.gz lies at the root. One named without its version, such
    as mazegen.tar.gz, warns."""

    id, family = "package-file", "package"
    why = "The sheet looks for this file, and a missing one gives 0."
    fix = "Build a wheel at the root, remove the build/ that this leaves, and commit the wheel."
    failing = {SAMPLE_WHEEL: None}

    def check(self, evidence: Evidence) -> Outcome:
        folder = evidence.folder
        if archives := folder.archives:
            name = min(archives, key=lambda name: not name.startswith("mazegen-"))
            if name.startswith("mazegen-"):
                return Outcome(name)
            return Outcome(name, [self.warning(
                f"it is named {name}, and the sheet looks for mazegen-*",
                "keep the name that the build gives it", file=name)])
        message = "there is no mazegen-*.whl or mazegen-*.tar.gz at the root"
        others = [name for name in folder.files if name.endswith((".whl", ".tar.gz"))
                  and not os.path.basename(name).startswith("mlx")]
        for name in filter(_ARCHIVE.fullmatch, folder.ignored):
            return self.missing(folder, message, "", name)
        steps = [rebuild(evidence)]
        if others:
            message += f", only {some(others, 2)}"
        if built := [name for name in others if os.path.basename(name).startswith("mazegen-")]:
            steps = [folder.move_command(built[0], ".")]
        elif not any(os.path.basename(name) in ("pyproject.toml", "setup.py")
                     for name in folder.files):
            steps.insert(0, "add the pyproject.toml that package-build asks for")
        if pattern := _ignoring_pattern(folder):
            message += f"; .gitignore has {pattern}, which keeps it out of git"
            steps.insert(0, "end .gitignore with the line !/mazegen-*")
        return self.missing(folder, message, "; then ".join(steps),
                            *filter(_ARCHIVE.fullmatch, folder.outer_links))


def _ignoring_pattern(folder: Folder) -> str:
    """The one that would hide an archive that is built."""
    lines = folder.text(".gitignore").split()[:2000]
    return next((line for line in lines if len(line) < 60 and not any(
        other.startswith("!") and re.search("whl|mazegen", other) for other in lines)
        and fnmatch(SAMPLE_WHEEL, line.removeprefix("**").lstrip("/")) and line != "*"), "")


def committed_packages(evidence: Evidence) -> list[Package]:
    if not evidence.folder.archives:
        raise Unavailable("there is no archive at the root", "see the rule package-file",
                          is_harmless=evidence.applies(PackageFile))
    return need(evidence.packages)


class PackageImport(FileRule):
    """An archive at the root installs with pip, and its generator imports, away from the
    repository. It warns if pip would refuse it here, if there is no generator class, if the
    archive is older than the sources, or if it needs a library that it does not declare."""

    id, family, block = "package-import", "package", "package"
    is_required = True
    uses = ("packages",)
    why = "The evaluator installs it in a new environment and uses the class."
    fix = "Pack every module that the generator imports, and build the archive again."
    failing = {SAMPLE_WHEEL: "not a zip file\n"}

    def check(self, evidence: Evidence) -> Outcome:
        packages = committed_packages(evidence)
        working = [each for each in packages if not (each.failure or own_failure(each, evidence))]
        if working:
            best = max(working, key=has_generator)
            return Outcome(f"{counted(len(best.modules), 'module')} in {best.name}",
                           list(self._doubts(best, evidence)))
        if refused := next((each for each in packages if each.is_refused), None):
            assert refused.failure
            raise Unavailable(f"{refused.name}: {refused.failure.message}",
                              refused.failure.hint or rebuild(evidence), refused.log)
        return Outcome("broken", [self._broken(each, evidence) for each in packages])

    def _broken(self, package: Package, evidence: Evidence) -> Finding:
        if package.failure:
            return self.error(package.failure.message, package.failure.hint or rebuild(evidence),
                              file=package.name, example=Example(log=package.log))
        module = own_failure(package, evidence)
        assert module
        return self.error(f"once it is installed, {said(module)}", file=package.name)

    def _doubts(self, package: Package, evidence: Evidence) -> Iterator[Finding]:
        def doubt(message: str, hint: str) -> Finding:
            return self.warning(message, hint, file=package.name)

        if package.refusal:
            yield doubt(f"pip would refuse it here: {package.refusal}",
                        "in pyproject.toml, allow Python 3.10 if the code does; then build it "
                        "again")
        if package.requires_mlx:
            yield doubt("it requires mlx, and the mlx on PyPI is not the school's",
                        "leave it out of the dependencies, and build again")
        if broken := [module for module in package.modules if module.error]:
            yield doubt(f"once it is installed, {said(broken[0])}",
                        "pack or declare all that it imports, and do no work on import")
        elif not has_generator(package):
            yield doubt("no generator class was found in it" if package.modules else
                        "it holds no module", "pack a class such as MazeGenerator")
        if package.undeclared:
            yield doubt(f"it imports {joined(package.undeclared)} without requiring it",
                        "list it under dependencies in pyproject.toml, and build again")
        if package.outdated:
            yield doubt(f"it is older than the sources: {some(package.outdated, 3)} changed",
                        rebuild(evidence))
