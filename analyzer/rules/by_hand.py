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
from .changes import small_changes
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
    """Return the block with evidence beside its questions, or with no questions if the project
    has nothing to ask about."""
    if not _has_subject(block, evidence):
        return block._replace(checklist=())
    if block.name == "errors":
        return block._replace(messages=summary.messages(judgement_of(evidence).runs))
    if block.name == "display":
        return block._replace(screens=_screens(evidence))
    gather = {"files": [_team], "readme": [_passages], "menu": [_keys], "package": [_use],
              "generation": [_places, _changes]}.get(block.name, [])
    items = list(block.checklist)
    for number, pairs_of in enumerate(gather):
        with suppress(Unavailable):
            items[number] = items[number]._replace(evidence=tuple(pairs_of(evidence)))
    return block._replace(checklist=tuple(items))


def _has_subject(block: Block, evidence: Evidence) -> bool:
    folder = evidence.folder
    if block.name == "readme":
        return any(name.lower() == "readme.md" for name in folder.top)
    if block.name == "package":
        return bool(folder.archives)
    if block.name == "errors":
        return has(evidence.runs) and bool(summary.messages(judgement_of(evidence).runs))
    if block.name == "menu" and block.answer == "yes":
        return False  # every key was confirmed
    return block.name == "files" or bool(folder.script)


def _changes(evidence: Evidence) -> Pairs:
    return small_changes(need(evidence.code))


def _team(evidence: Evidence) -> Pairs:
    checkout = evidence.folder.checkout
    if checkout:
        yield "The remote", checkout.remote or "The repository has no remote."
        yield "The authors of the commits", ", ".join(checkout.authors[:12])
    else:
        yield "The remote", "The project is not in git."
    logins = ", ".join(logins_of(need(evidence.readme)))
    yield "The logins in the README", logins or "mazecheck found no login."


def _passages(evidence: Evidence) -> Pairs:
    for topic, passage in passages(need(evidence.readme)).items():
        yield topic, passage[:600] or "mazecheck found no text about this."


def _screens(evidence: Evidence) -> tuple[Screen, ...]:
    """Return each different screen once, titled by the key that led to it if there is one."""
    sightings = maybe(evidence.sightings)
    first = best_of(sightings).screen if sightings else None
    screens = [first, *(maybe(evidence.menu) or Menu()).screens]
    return tuple({repr(each[1:]): each for each in screens if each}.values())


def keys_found(evidence: Evidence) -> dict[str, str]:
    """Return the keys of the menu by their effect, as mazecheck.toml names them."""
    habits, sightings = maybe(evidence.habits), maybe(evidence.sightings)
    keys = {"start": best_of(sightings).keys_to_maze if sightings else "",
            "save": habits.saving.keys if habits else "", **(maybe(evidence.menu) or Menu()).keys}
    if keys["start"]:
        keys["save"] = keys["save"].removeprefix(keys["start"])
    return {effect: pressed for effect, pressed in keys.items() if pressed}


def _keys(evidence: Evidence) -> Pairs:
    yield from keys_found(evidence).items()


def _places(evidence: Evidence) -> Pairs:
    """Yield the functions whose names suggest that they hold each part of the program."""
    definitions = [(source.name, node) for source in need(evidence.code).program if source.tree
                   for node in ast.walk(source.tree) if isinstance(node, ast.FunctionDef)]
    for part, names in _PARTS.items():
        found = [f"{name}:{node.lineno} {node.name}" for name, node in definitions
                 if re.search(names, node.name, re.IGNORECASE)]
        yield (f"Functions whose names suggest {part}",
               "\n".join(found[:_MOST_PLACES]) or "No function has such a name.")
    if has(evidence.runs):
        for run in summary.failed_runs(judgement_of(evidence))[:1]:
            yield "A config on which a rule failed", run.config or ""


def _use(evidence: Evidence) -> Pairs:
    for package in maybe(evidence.packages) or ():
        if names := generator_of(package):
            yield "The class", "\n    ".join(name for name in names if not name.startswith("_"))
            for usage in package.usages[:1]:
                yield f"The example in {usage.file}", usage.code
                yield "What the example printed", usage.error or usage.printed or "Nothing."
            return
