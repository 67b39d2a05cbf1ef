"""What the rules about the picture and the menu share."""

from typing import Any

from ...evidence.case import SHOWS_THE_SCREEN, Case
from ...evidence.project import Evidence, maybe, need
from ...evidence.screen import Sighting
from ...evidence.showing import fields_of
from ...evidence.tools import MakeRecord
from ...model.errors import Unavailable
from ...model.rule import Rule
from ..program.base import RunRule
from ..program.judgement import obstacle_of

_WINDOW_LIBRARIES = {"mlx", "pygame", "pyglet", "tkinter", "turtle"}


class DisplayRule(Rule[Evidence]):
    family = "display"
    uses: tuple[str, ...] = ("sightings",)

    def sightings(self, evidence: Evidence) -> list[Sighting]:
        """Return what the runs showed first. Raises Unavailable if no run wrote a maze."""
        habits = need(evidence.habits)
        if habits.working_run is None or habits.always_hangs:
            raise obstacle_of(evidence, habits.first) or Unavailable(
                "The program wrote no maze.", "See the rules output and crash.",
                is_harmless=evidence.applies(RunRule))
        return need(evidence.sightings)


def run_fields(evidence: Evidence, case: Case, keys: str, log: str = "") -> dict[str, Any]:
    """Return the fields of a finding that tell how to repeat a run with these keys."""
    case = case.but(keys=keys, purpose=SHOWS_THE_SCREEN)
    return fields_of(need(evidence.habits).template, case, log)


def has_only_ended(evidence: Evidence) -> bool:
    """Return whether the program ends by itself in every run, as it would for an evaluator.

    That is in doubt if its display may need a flag, a config key that was left out, or a window.
    """
    if not all(each.just_ended and not each.waits for each in need(evidence.sightings)):
        return False
    calls = (maybe(evidence.make) or MakeRecord()).calls_of("run")
    if any(len(call.arguments) > 2 for call in calls if call.tool == "python"):
        return False
    imported = {name.partition(".")[0]
                for source in need(evidence.code).program for name in source.imports}
    return not (imported & _WINDOW_LIBRARIES or need(evidence.habits).dropped)
