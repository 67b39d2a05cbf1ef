"""--explain: the manual's entry for an id, or the list of ids."""

from ..reports import manual
from ..rules import FAMILIES, rules_of, unknown
from ..rules.maze.causes.texts import BUGS
from . import console
from .request import PASSED, Refusal


def chapters() -> manual.Chapters:
    return {**{family: rules_of(family) for family in FAMILIES}, manual.CAUSES: BUGS}


def explain(name: str) -> int:
    known = chapters()
    entries = {entry.id: entry for listed in known.values() for entry in listed}
    if name in entries:
        console.write(manual.explain(entries[name]))
    elif name in known or not name:
        console.write(manual.listing({name: known[name]} if name else known))
    else:
        raise Refusal(unknown("rule or root cause", name, [*entries, *FAMILIES]))
    return PASSED
