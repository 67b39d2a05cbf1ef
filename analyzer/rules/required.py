"""What the rules about a project's required files share."""

from ..model.result import Finding
from ..model.rule import Outcome, Rule
from ..project.project import Project


class FileRule(Rule[Project]):
    family, block = "repository", "files"
    runs_code = False

    def found(self, project: Project, name: str, *findings: Finding) -> Outcome:
        """The file is there. An evaluator gets it only if git has it too."""
        tracked = project.tracked()
        if tracked is None or name in tracked:
            return Outcome(name, findings)
        return Outcome(name, [*findings, self.warning(
            f"{name} is not tracked by git, so an evaluator will not get it",
            f"git add --force {name}, then commit and push", file=name)])

    def missing(self, message: str, hint: str = "") -> Outcome:
        return Outcome("missing", [self.error(message, hint)])
