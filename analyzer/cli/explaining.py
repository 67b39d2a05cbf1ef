"""--explain: the manual's entry for an id, or the list of ids."""

from ..check import check_content
from ..maze.reading.config import parse_config
from ..model.options import Criteria
from ..model.result import Result
from ..model.rule import Bug
from ..model.sheet import BLOCKS
from ..reports import manual
from ..rules import FAMILIES, rules_of, unknown
from ..rules.maze.causes.texts import BUGS
from ..rules.program import causes
from . import console
from .request import PASSED, Refusal


def chapters() -> manual.Chapters:
    return {**{family: rules_of(family) for family in FAMILIES},
            manual.CAUSES: (*BUGS, *causes.BUGS)}


def _result_of_example(entry: manual.Entry) -> Result | None:
    """Return what a check of the entry's example gives, if that example is a maze file."""
    maze, config = entry.failing.get("maze.txt"), entry.failing.get("config.txt")
    if not isinstance(maze, str):
        return None
    if isinstance(entry, Bug):
        return check_content(maze, Criteria(), "maze.txt")
    parsed = parse_config(config.encode(), "config.txt") if isinstance(config, str) else None
    criteria = Criteria(only=(entry.id,), mode=entry.mode or "auto", config=parsed)
    return check_content(maze, criteria, "maze.txt")


def explain(name: str) -> int:
    known = chapters()
    entries = {entry.id: entry for listed in known.values() for entry in listed}
    if name in entries:
        console.write(manual.explain(entries[name], _result_of_example(entries[name])))
    elif name in known or not name:
        console.write(manual.listing({name: known[name]} if name else known))
    elif name not in BLOCKS:
        raise Refusal(unknown("rule or root cause", name, [*entries, *FAMILIES, *BLOCKS]))
    if name in BLOCKS:  # some are a rule's or a family's name too
        rules = [rule for rule in rules_of(*FAMILIES) if rule.block == name]
        gap = "\n" if name in entries or name in known else ""
        console.write(gap + manual.explain_block(name, rules))
    return PASSED
