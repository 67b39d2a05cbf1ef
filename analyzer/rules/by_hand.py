"""The evidence beside each question that is left to a person."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from ..evidence.project import Evidence, has, maybe, need
from ..evidence.screen import Menu, best_of
from ..model.errors import Unavailable
from ..model.graded import Block
from ..model.picture import Screen
from .package.contents import generator_of
from .program import summary
from .program.judgement import judgement_of
from .repository.readme import logins_of, passages

Pairs = Iterator[tuple[str, str]]  # each with its title

_PARTS = {"the generator": r"gener|carve|backtrack|prim|kruskal",
          "the 42": r"42|pattern|logo|forty",
          "the solver": r"solv|bfs|shortest|find_?path|a_?star"}
_MOST_PLACES = 3


def with_evidence(block: Block, evidence: Evidence) -> Block:
    """Its first question has the evidence."""
    gather = {"files": _team, "readme": _passages, "menu": _keys, "generation": _places,
              "package": _use}.get(block.name)
    if block.name == "errors" and has(evidence.runs):
        return block._replace(messages=summary.messages(judgement_of(evidence).runs))
    if block.name == "display":
        return block._replace(screens=tuple(_screens(evidence)))
    if gather is None:
        return block
    first, *others = block.checklist
    with suppress(Unavailable):
        first = first._replace(evidence=tuple(gather(evidence)))
    return block._replace(checklist=(first, *others))


def _team(evidence: Evidence) -> Pairs:
    checkout = evidence.folder.checkout
    yield "remote", checkout.remote or "none" if checkout else "it is not in git"
    if checkout:
        yield "the commits' authors", ", ".join(checkout.authors[:12])
    yield "the README's logins", ", ".join(logins_of(need(evidence.readme))) or "none"


def _passages(evidence: Evidence) -> Pairs:
    for topic, passage in passages(need(evidence.readme)).items():
        yield topic, passage[:600] or "(nothing found)"


def _screens(evidence: Evidence) -> Iterator[Screen]:
    if (sightings := maybe(evidence.sightings)) and (first := best_of(sightings).screen):
        yield first
    yield from (maybe(evidence.menu) or Menu()).screens


def keys_found(evidence: Evidence) -> dict[str, str]:
    """Return them by their effect, as mazecheck.toml names them."""
    habits, sightings = maybe(evidence.habits), maybe(evidence.sightings)
    keys = {"start": best_of(sightings).opening if sightings else "",
            "save": habits.saving.keys if habits else "", **(maybe(evidence.menu) or Menu()).keys}
    if keys["start"]:
        keys["save"] = keys["save"].removeprefix(keys["start"])
    return {effect: pressed for effect, pressed in keys.items() if pressed}


def _keys(evidence: Evidence) -> Pairs:
    yield from keys_found(evidence).items()


def _places(evidence: Evidence) -> Pairs:
    """By their names, which is a guess, and says so."""
    definitions = [(source.name, node) for source in need(evidence.code).program if source.tree
                   for node in ast.walk(source.tree) if isinstance(node, ast.FunctionDef)]
    for part, names in _PARTS.items():
        found = [f"{name}:{node.lineno} {node.name}" for name, node in definitions
                 if re.search(names, node.name, re.IGNORECASE)]
        yield f"{part}, by name", "\n".join(found[:_MOST_PLACES]) or "(no function is so named)"
    if has(evidence.runs):
        for run in summary.failed_runs(judgement_of(evidence))[:1]:
            yield f"a config that failed here ({run.trial.name})", run.config or ""


def _use(evidence: Evidence) -> Pairs:
    for package in maybe(evidence.packages) or ():
        if names := generator_of(package):
            yield "the class", "\n    ".join(name for name in names if not name.startswith("_"))
            for usage in package.usages[:1]:
                yield f"the example in {usage.file}", usage.code
                yield "it gave", usage.error or usage.printed or "(no output)"
            return
