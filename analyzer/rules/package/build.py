"""The rule that the package can be built again."""

from collections.abc import Iterator

from ...evidence.project import Evidence, need
from ...evidence.tools import Package
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from .. import confirming
from ..required import FileRule
from .contents import has_generator, import_error, own_failure, unparsed_source

_PYPROJECT = """\
[project]
name = "mazegen"
version = "1.0.0"
[tool.setuptools]
packages = ["mazegen"]"""


class PackageBuild(FileRule):
    """The sources build into a wheel whose generator can be imported. mazecheck builds as `python
    -m build` does, or with the make rule that builds. The rule fails if there is no build file and
    no such make rule, if pyproject.toml is not valid TOML, or if the new wheel lacks one of its
    own modules. Any other failure warns, and so does another name than mazegen."""

    id, family, block = "package-build", "package", "package"
    confirmed_by = staticmethod(confirming.install_sources)
    uses = ("rebuilt",)
    wanted = "The repository holds all that is needed to build the package mazegen again."
    why = "The evaluator builds the package again from your sources, and installs that one."
    fix = "Commit a pyproject.toml that names mazegen and lists all of its packages."
    failing = {"pyproject.toml": ("[project]", "[project")}

    def check(self, evidence: Evidence) -> Outcome:
        if not (package := need(evidence.rebuilt)):
            return self.missing(
                evidence.folder,
                "The project has no pyproject.toml, no setup.py and no make rule that builds.",
                "You can start from this pyproject.toml. In its last line, name the folder of "
                "your generator.", "pyproject.toml", paste=_PYPROJECT)
        name = package.name
        if failure := package.failure:
            if failure.is_unchecked:
                raise Unavailable(failure.headline, "Build the package by hand.")
            found = self.error if failure.line else self.warning  # only TOML errors have a place
            return Outcome("does not build", [
                found(failure.headline, got=failure.said, file=name, line=failure.line)])
        if not package.distribution.lower().startswith("mazegen"):
            return Outcome(f"builds {package.distribution}", [self.warning(
                f"The package that is built is named {package.distribution}, not mazegen.",
                file=name)])
        if module := own_failure(package, evidence):
            return Outcome("incomplete", [self.error(
                f"The package builds, but `import {module.name}` fails with the new wheel.",
                got=import_error(module), file=name)])
        how = f"make {package.rule}" if package.rule else name
        return Outcome(f"builds from {how}", list(self._doubts(package, evidence)))

    def _doubts(self, package: Package, evidence: Evidence) -> Iterator[Finding]:
        if package.sdist_failure:
            yield self.warning("A wheel builds, but `python -m build` fails, because it builds "
                               "through a source archive.", got=package.sdist_failure,
                               file=package.name)
        if has_generator(package):
            return
        broken = next((module for module in package.modules if module.error), None)
        if broken is None:
            yield self.warning("The package builds, but mazecheck found no generator class in it.",
                               file=package.name)
        else:
            yield self.warning(
                f"The package builds, but `import {broken.name}` fails with the new wheel.",
                got=import_error(broken), file=unparsed_source(broken, evidence) or package.name)
