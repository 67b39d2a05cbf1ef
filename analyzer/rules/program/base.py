"""Rules that are applied to each run of a program."""

from collections.abc import Sequence

from ...model.result import Finding
from ...model.rule import Outcome, Rule
from ...project.program.run import Run
from ...project.project import Project
from .results import outcome_of
from .run_set import RunSet


class RunRule(Rule[Project]):
    family = "program"
    part = "valid"  # of the plan, which is run only if a rule needs it
    options = "--runs 4"

    def judge(self, run: Run, runs: RunSet) -> Sequence[Finding] | None:
        """None if the rule does not apply to the run."""
        raise NotImplementedError

    def check(self, project: Project) -> Outcome:
        return outcome_of(self, project)
