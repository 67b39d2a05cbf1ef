"""All that is seen of one program's display, each part when it is first asked for."""

from ...model.picture import Screen
from ..program import plan
from ..program.campaign import Campaign
from ..program.plan import Trial
from .exploring import Explorer, Found
from .prodding import Prod, prod_menu
from .sighting import Sighting, look_at
from .visit import Budget, visiting

# Not square, so that x and y cannot be mixed up, and small enough for a pitch of 6.
_SIZE, _ENTRY, _EXIT = (15, 13), (0, 2), (9, 12)
# Times --timeout. Together, with its default, they are just under a minute.
_PICTURE_SHARE, _KEYS_SHARE, _INPUT_SHARE = 0.9, 1.3, 0.6


class Viewing:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._timeout = campaign, campaign.setup.timeout
        self.screens: dict[str, Screen] = {}
        self.sightings = self._sight()
        # Keys are tried where there is a drawing, and best in a perfect maze: it has one path.
        self.best = min(self.sightings, key=lambda each: each.shown is None)
        if self.best.frame and self.best.frame.looks:
            self.screens["first"] = self.best.frame.screen("the first screen")

    def _sight(self) -> list[Sighting]:
        """One in each mode, and another if just one of them shows another maze."""
        campaign, budget = self._campaign, Budget(_PICTURE_SHARE * self._timeout)
        assert campaign.model

        def look(trial: Trial) -> Sighting:
            with visiting(campaign, trial, budget) as visit:
                return look_at(visit, trial)

        # A seed would hide the commonest bug, which is to generate twice.
        model = campaign.model.trial
        wanted = model._replace(width=_SIZE[0], height=_SIZE[1], entry=_ENTRY, exit=_EXIT,
                                seed=None)
        for trial in (wanted, wanted._replace(seed=model.seed), model._replace(seed=None), model):
            sightings = [look(trial)]
            if sightings[0].frame or sightings[0].shown or budget.left <= 0:
                break
        for perfect in plan.modes(campaign.setup.options.mode):
            if perfect != trial.perfect and budget.left > 0:
                sightings.append(look(trial._replace(perfect=perfect)))
        others = [each for each in sightings if each.verdict == "other"]
        return sightings + [look(others[0].trial)] if len(
            others) == 1 and budget.left > 0 else sightings

    def find_keys(self) -> Found:
        found = Explorer(self._campaign, self.best, Budget(_KEYS_SHARE * self._timeout)).explore()
        self.screens |= {goal: found.screens[goal] for goal in ("path", "colour")
                         if goal in found.screens}
        return found

    def prod(self) -> tuple[list[Prod], bool]:
        return prod_menu(self._campaign, self.best, Budget(_INPUT_SHARE * self._timeout))
