"""The rule that the package can be built again."""

from ...evidence.project import Evidence, need
from ...model.graded import Example
from ...model.rule import Outcome
from ..required import FileRule
from .contents import has_generator, own_failure, said

_PYPROJECT = ('add a pyproject.toml with the five lines [project], name = "mazegen", version = '
              '"1.0.0", [tool.setuptools] and packages = ["mazegen"], naming the folder of your '
              "generator in the last")
_PACK_IT = ("have the generator import only modules of its own package, by that package's name, "
            "and have pyproject.toml pack each of its folders and data files")


class PackageBuild(FileRule):
    """The sources build as `python -m build` does it, through a source archive, into a wheel
    whose generator imports. A make rule may put them in place first. It fails if there is no
    build file and no make rule that builds, if pyproject.toml is not valid TOML, or if the new
    wheel lacks a module of its own.
    Any other build failure, or another name than mazegen, warns."""

    id, family, block = "package-build", "package", "package"
    uses = ("rebuilt",)
    why = "The evaluator builds the package again from your sources, and installs that one."
    fix = "Commit a pyproject.toml that names mazegen and lists all of its packages."
    failing = {"pyproject.toml": ("[project]", "[project")}

    def check(self, evidence: Evidence) -> Outcome:
        if not (package := need(evidence.rebuilt)):
            return self.missing(evidence.folder, "there is no pyproject.toml or setup.py, and no "
                                "make rule that builds", _PYPROJECT, "pyproject.toml")
        name = package.name
        how = f"make {package.rule}" if package.rule else name
        if failure := package.failure:
            found = self.error if failure.line else self.warning  # only TOML errors have a place
            return Outcome("does not build", [found(
                failure.message, failure.hint or
                "see why with `uv build`, or `python3 -m build` after `pip install build`",
                file=name, line=failure.line, example=Example(log=package.log))])
        if not package.distribution.lower().startswith("mazegen"):
            return Outcome(f"builds {package.distribution}", [self.warning(
                f"it builds {package.distribution}, not mazegen",
                'set name = "mazegen", or add a make rule that builds that', file=name)])
        if module := own_failure(package, evidence):
            return Outcome("incomplete",
                           [self.error(f"it builds, but then {said(module)}", _PACK_IT,
                                       file=name)])
        findings = []
        if package.sdist_failure:
            findings.append(self.warning(
                f"only a wheel builds; through the source archive, {package.sdist_failure}",
                "name each file that the build reads in a MANIFEST.in, or don't read it",
                file=name))
        if not has_generator(package):
            broken = next((said(each) for each in package.modules if each.error), "")
            findings.append(self.warning(
                f"it builds, but {broken or 'the new wheel holds no generator class'}", file=name))
        return Outcome(f"builds from {how}", findings)
