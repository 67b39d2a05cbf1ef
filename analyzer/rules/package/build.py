"""The rule that the package can be built again."""

import re

from ...model.errors import Unavailable
from ...model.result import Example
from ...model.rule import Outcome
from ...project.project import Project
from ..required import FileRule
from .contents import has_generator, own_failure, said

_BUILDS = re.compile(r"-m +build|\b(?:uv|poetry|hatch|flit|pdm)[)}]? +build|\bwheel\b|sdist", re.I)


class PackageBuild(FileRule):
    """The sources build into a wheel whose generator imports. It fails if there is no build file
    and no make rule that builds, if pyproject.toml is not valid TOML, or if the new wheel lacks a
    module of its own. Any other build failure, or another name than mazegen, warns."""

    id, family, block, runs_code = "package-build", "package", "package", True
    why = "The evaluator builds the package again from your sources, and installs that one."
    fix = "Commit a pyproject.toml that names mazegen and lists all of its packages."
    failing = {"pyproject.toml": ("[project]", "[project")}

    def check(self, project: Project) -> Outcome:
        if not (package := project.rebuilt()):
            return self._without_build_file(project)
        name = package.name
        if failure := package.failure:
            found = self.error if failure.line else self.warning  # only TOML errors have a place
            return Outcome("does not build", [found(
                failure.message, failure.hint or "run python3 -m build to see why", file=name,
                line=failure.line, example=Example(log=package.log))])
        if module := own_failure(package, project):
            return Outcome("incomplete",
                           [self.error(f"it builds, but then {said(module)}", file=name)])
        findings = []
        if not has_generator(package):
            broken = next((said(each) for each in package.modules if each.error), "")
            findings.append(self.warning(
                f"it builds, but {broken or 'the new wheel holds no generator class'}", file=name))
        if not package.distribution.lower().startswith("mazegen"):
            findings.append(self.warning(f"it builds {package.distribution}, not mazegen",
                                         'set name = "mazegen"', file=name))
        return Outcome(f"builds from {name}", findings)

    def _without_build_file(self, project: Project) -> Outcome:
        try:
            recipes = project.makefile().recipes
        except Unavailable:
            recipes = {"?": project.folder.text(project.folder.makefile).split("\n")}
        for target, lines in recipes.items():
            if any(_BUILDS.search(line) and not re.search(r"\binstall\b|^@?(?:echo|rm)\b", line)
                   for line in lines):
                return Outcome("only by make", [self.warning(
                    f"there is no build file; make {target} may build it, but no rule is ever run",
                    file=project.folder.makefile)])
        return self.missing("there is no pyproject.toml or setup.py, and no make rule that builds")
