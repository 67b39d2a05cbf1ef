"""Trying a menu with what an evaluator types: its own keys, junk, Ctrl-D and Ctrl-C."""

from collections.abc import Iterator
from typing import NamedTuple

from ...running.session import ENTER
from ...running.transcript import Crash, tail
from ..program.campaign import Campaign
from .sighting import Sighting
from .visit import Budget, visiting

_JUNK = ("zz", "99", ENTER)
_SIGNALS = ("Ctrl-D", "Ctrl-C")


class Prod(NamedTuple):
    keys: tuple[str, ...]
    crash: Crash | None = None
    events: frozenset[str] = frozenset()
    log: str = ""

    @property
    def is_signal(self) -> bool:
        return self.keys[-1] in _SIGNALS


def _attempts(sighting: Sighting) -> Iterator[tuple[str, ...]]:
    is_window = bool(sighting.frame and sighting.frame.is_window)
    yield from ((junk,) for junk in (("z", "9", ENTER) if is_window else _JUNK))
    for signal in () if is_window else _SIGNALS:
        yield from ((signal,), (_JUNK[0], signal))
    yield from ((offer.key,) for offer in sighting.offers)


def _prod(
    campaign: Campaign, sighting: Sighting, budget: Budget, keys: tuple[str, ...], is_fork: bool
) -> Prod:
    with visiting(campaign, sighting.trial, budget, sighting.opening, is_fork, False) as visit:
        for key in keys:
            if not visit.is_waiting:
                return Prod(keys)
            visit.press(key)
        return Prod(keys, visit.crash(), frozenset(visit.session.events), tail(visit.printed()))


def prod_menu(campaign: Campaign, sighting: Sighting, budget: Budget) -> tuple[list[Prod], bool]:
    """A crash is kept only if two faithful runs show it. Also, whether all was tried in time."""
    prods, seen = list[Prod](), set[object]()
    for keys in _attempts(sighting):
        if budget.left <= 0:
            return prods, False
        prod = _prod(campaign, sighting, budget, keys, True)
        if prod.crash and (place := (prod.crash.frames[-1:], prod.is_signal)) not in seen:
            again = [_prod(campaign, sighting, budget, keys, False)
                     for _ in range(1 if prod.is_signal else 2)]
            prod = again[-1] if all(each.crash for each in again) else Prod(keys)
            seen |= {place} if prod.crash else set()
        prods.append(prod)
    return prods, budget.left > 0
