"""Rules that are applied to each run of a program."""

from collections.abc import Sequence

from ...evidence.project import Evidence
from ...evidence.run import Run
from ...model.result import Finding
from ...model.rule import Outcome, Rule
from .judgement import outcome_of
from .runs import Runs


class RunRule(Rule[Evidence]):
    family = "program"
    part = "valid"  # of the plan, which is run only if a rule needs it
    uses = ("runs",)
    is_required = True
    options = "--runs 4"

    def judge(self, run: Run, runs: Runs) -> Sequence[Finding] | None:
        """Return the findings about one run, or None if the rule does not apply to it."""
        raise NotImplementedError

    def watch(self, run: Run, finding: Finding) -> str:
        """Return the way in which places.py can find the line behind a finding, if any."""
        return ""

    def check(self, evidence: Evidence) -> Outcome:
        return outcome_of(self, evidence)
