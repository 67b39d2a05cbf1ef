"""The table of rules. Each family lists its own, in the order in which they are reported."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from ..model.options import Criteria
from ..model.rule import Rule
from ..model.words import nearest

FAMILIES = ("maze", "program", "repository", "package", "display")
RUN_FAMILIES = FAMILIES[:2]  # all that --submission has


def rules_of(*families: str) -> list[Rule[Any]]:
    # A family is imported when it is asked for: start-up is most of a file's check.
    return [rule for family in families for rule in import_module(f".{family}", __name__).RULES]


def family_of(name: str) -> str:
    """The family that a rule's id, or a family's name, stands in."""
    if name in FAMILIES:
        return name
    for family in sorted(FAMILIES, key=("program", "display").count):  # the slow imports last
        if any(rule.id == name for rule in rules_of(family)):
            return family
    raise ValueError(unknown("rule", name, [*FAMILIES, *(r.id for r in rules_of(*FAMILIES))]))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    near = nearest(name.lower(), known)
    advice = f"Did you mean {near}?" if near else "mazecheck --explain lists them all."
    return f"There is no {what} named {name!r}. {advice}"


class Options(Criteria):
    """The command line's checking options, with the same defaults."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in (*self.ignore, *self.only):
            family_of(name)
