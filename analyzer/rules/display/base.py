"""What the rules about the display share. One that cannot be read is left to a person."""

from ...evidence.project import Evidence, need
from ...evidence.screen import Sighting
from ...evidence.case import Case
from ...evidence.showing import example_of
from ...model.errors import Unavailable
from ...model.graded import Example
from ...model.rule import Rule
from ..program.base import RunRule
from ..program.judgement import obstacle_of


class DisplayRule(Rule[Evidence]):
    family = "display"
    uses: tuple[str, ...] = ("sightings",)

    def sightings(self, evidence: Evidence) -> list[Sighting]:
        habits = need(evidence.habits)
        if habits.model is None or habits.always_hangs:
            raise obstacle_of(evidence, habits.first) or Unavailable(
                "it wrote no maze", "see the rules output and crash",
                is_harmless=evidence.applies(RunRule))
        return need(evidence.sightings)


def with_keys(evidence: Evidence, case: Case, keys: str, log: str = "") -> Example:
    """Return the example of a case after keys."""
    return example_of(need(evidence.habits).template, case.but(keys=keys), log)


def left_to_person(reason: str) -> Unavailable:
    return Unavailable(reason or "nothing like a maze is drawn", is_harmless=True)
