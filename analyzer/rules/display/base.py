"""What the rules about the display share. One that cannot be read is left to a person."""

from typing import TYPE_CHECKING

from ...model.errors import Unavailable
from ...model.rule import Rule
from ...project.project import Project
from ..program.base import RunRule
from ..program.hearing import record_of, require_runnable

if TYPE_CHECKING:
    from ...project.display.viewing import Viewing


class DisplayRule(Rule[Project]):
    family = "display"

    def viewing(self, project: Project) -> "Viewing":
        campaign = project.viewed_campaign()
        if campaign.model is None or campaign.given_up:
            require_runnable(campaign, record_of(project, campaign, campaign.first))
            raise Unavailable("it wrote no maze to compare with", "see the rules output and crash",
                              is_harmless=project.applies(RunRule))
        return project.viewing()


def left_to_person(reason: str) -> Unavailable:
    return Unavailable(reason or "nothing like a maze is drawn", is_harmless=True)
