"""What the rules about the display share. One that cannot be read is left to a person."""

from collections.abc import Sequence

from ...model.errors import Unavailable
from ...model.graded import Example
from ...model.rule import Rule
from ...project.display.sighting import Sighting
from ...project.program.configs import config_for
from ...project.program.rerun import Rerun
from ...project.program.trial import Trial
from ...project.project import Project
from ..program.base import RunRule
from ..program.results import obstacle_of


class DisplayRule(Rule[Project]):
    family = "display"

    def sightings(self, project: Project) -> list[Sighting]:
        campaign = project.viewed_campaign()
        if campaign.model is None or campaign.is_hopeless:
            raise obstacle_of(project, campaign, campaign.first) or Unavailable(
                "it wrote no maze", "see the rules output and crash",
                is_harmless=project.applies(RunRule))
        return project.sightings()


def best_of(sightings: Sequence[Sighting]) -> Sighting:
    """Keys are tried where there is a drawing, and best in a perfect maze: it has one path."""
    return min(sightings, key=lambda each: each.shown is None)


def example_of(project: Project, trial: Trial, keys: str, log: str = "") -> Example:
    """Its name tells the keys apart, since one trial is run with many."""
    config = config_for(project.viewed_campaign().program.template, trial)
    if typed := "".join(filter(str.isalnum, keys.replace("<Enter>", "")))[:20].lower():
        trial = trial._replace(name=f"{trial.name}-{typed}")
    return Rerun(trial, keys).example(config, log)


def left_to_person(reason: str) -> Unavailable:
    return Unavailable(reason or "nothing like a maze is drawn", is_harmless=True)
