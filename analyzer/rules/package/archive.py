"""Rules about the archive that is committed."""

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatch

from ...evidence.build_file import build_file
from ...evidence.folder import Folder
from ...evidence.project import Evidence, need
from ...evidence.tools import Package
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted, joined, some
from .. import confirming
from ..required import FileRule
from .contents import has_generator, import_error, own_failure, rebuild

SAMPLE_WHEEL = "mazegen-1.0.0-py3-none-any.whl"
_ARCHIVE = re.compile(r"mazegen[^/]*\.(?:whl|tar\.gz)")


class PackageFile(FileRule):
    """A mazegen-*.whl or mazegen-*.tar.gz lies at the root of the project. The rule warns if its
    name has no version, as in mazegen.tar.gz."""

    id, family = "package-file", "package"
    confirmed_by = staticmethod(confirming.list_files)
    wanted = "A file named mazegen-*.whl or mazegen-*.tar.gz at the root of the repository."
    why = "The evaluator looks for this file, and a missing one gives the grade 0."
    fix = "Build a wheel at the root, remove the build/ that this leaves, and commit the wheel."
    failing = {SAMPLE_WHEEL: None}

    def check(self, evidence: Evidence) -> Outcome:
        folder = evidence.folder
        if archives := folder.archives:
            name = min(archives, key=lambda name: not name.startswith("mazegen-"))
            if name.startswith("mazegen-"):
                return Outcome(name)
            return Outcome(name, [self.warning(
                f"The evaluator looks for mazegen-*, and the archive is {name}.", file=name)])
        headline = "The project has no archive of its package at the root."
        for name in filter(_ARCHIVE.fullmatch, [*folder.ignored, *folder.outer_links]):
            return self.missing(folder, headline, name=name)
        others = [name for name in folder.files if name.endswith((".whl", ".tar.gz"))
                  and not os.path.basename(name).startswith("mlx")]
        got = [f"The project has only {some(others, 2)}."] if others else []
        help, commands = "Build the wheel with this command, and commit it.", [rebuild(evidence)]
        if built := [name for name in others if os.path.basename(name).startswith("mazegen-")]:
            help = "Move the archive with this command, and commit it."
            commands = [folder.move_command(built[0], ".")]
        elif not (source := build_file(folder, need(evidence.code))):
            help, commands = "Write a pyproject.toml first. Then build the wheel.", []
        elif not re.search(r"name\s*=\s*[\"']?mazegen(?![\w-])", folder.text(source)):
            help = f"Make sure that {source} gives the package the name mazegen. {help}"
        if pattern := _ignoring_pattern(folder):
            got.append(f".gitignore has the pattern {pattern}, which keeps a wheel out of git.")
            commands.append("printf '\\n!/mazegen-*\\n' >> .gitignore")
        return self.missing(folder, headline, help, got=" ".join(got), paste="\n".join(commands))


def _ignoring_pattern(folder: Folder) -> str:
    """Return the pattern of .gitignore that would hide a new wheel, or ''."""
    lines = folder.text(".gitignore").split()[:2000]
    return next((line for line in lines if len(line) < 60 and not any(
        other.startswith("!") and re.search("whl|mazegen", other) for other in lines)
        and fnmatch(SAMPLE_WHEEL, line.removeprefix("**").lstrip("/")) and line != "*"), "")


def committed_packages(evidence: Evidence) -> list[Package]:
    if not evidence.folder.archives:
        raise Unavailable("The project has no archive at the root.", "See the rule package-file.",
                          is_harmless=evidence.applies(PackageFile))
    return need(evidence.packages)


class PackageImport(FileRule):
    """An archive at the root installs with pip, and its generator can be imported away from the
    repository. The rule warns if pip would refuse the archive here, if it has no generator class,
    if its code differs from the sources, or if it needs a library that it does not declare."""

    id, family, block = "package-import", "package", "package"
    confirmed_by = staticmethod(confirming.install_archive)
    is_required = True
    uses = ("packages",)
    wanted = "pip installs the archive, and another project can import its generator class."
    why = "The evaluator installs the archive in a new environment and uses the class."
    fix = "Pack every module that the generator imports, and build the archive again."
    failing = {SAMPLE_WHEEL: "not a zip file\n"}

    def check(self, evidence: Evidence) -> Outcome:
        packages = committed_packages(evidence)
        working = [each for each in packages if not (each.failure or own_failure(each, evidence))]
        if working:
            best = max(working, key=has_generator)
            return Outcome(f"{counted(len(best.modules), 'module')} in {best.name}",
                           list(self._doubts(best, evidence)))
        for each in packages:
            if each.failure and each.failure.is_unchecked:
                raise Unavailable(f"{each.name} was not installed. {each.failure.headline}",
                                  "Install the archive by hand, in a new environment.")
        return Outcome("broken", [self._broken(each, evidence) for each in packages])

    def _broken(self, package: Package, evidence: Evidence) -> Finding:
        if failure := package.failure:
            return self.error(failure.headline, got=failure.said, file=package.name)
        module = own_failure(package, evidence)
        assert module
        return self.error(f"`import {module.name}` fails once the archive is installed.",
                          got=import_error(module), file=package.name)

    def _doubts(self, package: Package, evidence: Evidence) -> Iterator[Finding]:
        name = package.name
        if package.refusal:
            yield self.warning("pip refuses the archive on this machine.", got=package.refusal,
                               file=name)
        if package.requires_mlx:
            yield self.warning("The archive requires mlx, and PyPI's mlx is not the school's.",
                               "Take mlx out of the dependencies, and build again.", file=name)
        if broken := [module for module in package.modules if module.error]:
            yield self.warning(f"`import {broken[0].name}` fails once the archive is installed.",
                               got=import_error(broken[0]), file=name)
        elif not package.modules:
            yield self.warning("The archive holds no module.", file=name)
        elif not has_generator(package):
            yield self.warning("mazecheck found no generator class in the archive.", file=name,
                               got=some([module.name for module in package.modules]))
        if package.undeclared:
            yield self.warning(
                f"The archive imports {joined(package.undeclared)}, but does not require it.",
                "Add each library to the dependencies in pyproject.toml, and build again.",
                file=name)
        if package.outdated:
            yield self.warning(
                f"The archive {name} holds other code than {some(package.outdated, 3)}.",
                "Build the wheel again with this command, and commit it.", file=name,
                paste=rebuild(evidence), wanted="The archive is built from the project's sources.")
