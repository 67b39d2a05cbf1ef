"""The evidence beside each question that is left to a person, from what the rules gathered."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..model.picture import Screen
from ..model.graded import Block
from ..model.result import Finding
from ..project.project import Project
from .package.contents import generator_of
from .program import summary
from .program.results import Results
from .repository.readme import logins_of, passages

Evidence = Iterator[tuple[str, str]]

_PARTS = {"the generator": r"gener|carve|backtrack|prim|kruskal",
          "the 42": r"42|pattern|logo|forty",
          "the solver": r"solv|bfs|shortest|find_?path|a_?star"}
_MOST_PLACES, _AROUND, _WIDEST = 3, 2, 200


def with_evidence(block: Block, project: Project) -> Block:
    """Its first question has the evidence."""
    gather = {"files": _team, "readme": _passages, "menu": _keys, "generation": _places,
              "package": _use}.get(block.name)
    if block.name == "errors" and (results := project.if_gathered(Results)):
        return block._replace(messages=summary.messages(results.runs))
    if block.name == "display":
        return block._replace(screens=tuple(_screens(project)))
    if gather is None:
        return block
    first, *others = block.checklist
    return block._replace(checklist=(first._replace(evidence=tuple(gather(project))), *others))


def _team(project: Project) -> Evidence:
    checkout = project.folder.checkout
    yield "remote", checkout.remote or "none" if checkout else "it is not in git"
    if checkout:
        yield "the commits' authors", ", ".join(checkout.authors[:12])
    yield "the README's logins", ", ".join(logins_of(project.readme())) or "none"


def _passages(project: Project) -> Evidence:
    for topic, passage in passages(project.readme()).items():
        yield topic, passage[:600] or "(nothing found)"


def _screens(project: Project) -> Iterator[Screen]:
    from ..project.display.menu import Menu
    from .display.base import best_of

    if sightings := project.if_gathered("sightings"):
        frame = best_of(sightings).frame
        if frame and frame.looks:
            yield frame.screen("the first screen")
    if menu := project.if_gathered(Menu):
        yield from (menu.screens[goal] for goal in ("path", "colour") if goal in menu.screens)


def keys_found(project: Project) -> dict[str, str]:
    """By their effect, as mazecheck.toml names them."""
    from ..project.display.menu import Menu
    from .display.base import best_of

    start, sightings, menu = map(project.if_gathered, ("start", "sightings", Menu))
    keys = {"start": best_of(sightings).opening if sightings else "",
            "save": start.campaign.saving.keys if start else "", **(menu.keys if menu else {})}
    if keys["start"]:
        keys["save"] = keys["save"].removeprefix(keys["start"])
    return {effect: pressed for effect, pressed in keys.items() if pressed}


def _keys(project: Project) -> Evidence:
    yield from keys_found(project).items()


def _places(project: Project) -> Evidence:
    """By their names, which is a guess, and says so."""
    definitions = [(source.name, node) for source in project.code().program if source.tree
                   for node in ast.walk(source.tree) if isinstance(node, ast.FunctionDef)]
    for part, names in _PARTS.items():
        found = [f"{name}:{node.lineno} {node.name}" for name, node in definitions
                 if re.search(names, node.name, re.IGNORECASE)]
        yield f"{part}, by name", "\n".join(found[:_MOST_PLACES]) or "(no function is so named)"
    if results := project.if_gathered(Results):
        for run in summary.failed_runs(results)[:1]:
            yield f"a config that failed here ({run.trial.name})", run.config or ""


def _use(project: Project) -> Evidence:
    for package in project.if_gathered("packages") or ():
        if names := generator_of(package):
            yield "the class", "\n    ".join(name for name in names if not name.startswith("_"))
            for usage in package.usages[:1]:
                yield f"the example in {usage.file}", usage.code
                yield "it gave", usage.error or usage.printed or "(no output)"
            return


def with_excerpts(findings: Sequence[Finding], project: Project) -> tuple[Finding, ...]:
    """The student's own lines around the place of each."""
    def excerpt(file: str, line: int) -> tuple[tuple[int, str], ...]:
        lines = list(enumerate(project.folder.text(file).split("\n"), 1))
        return tuple((number, text[:_WIDEST]) for number, text in
                     lines[max(0, line - 1 - _AROUND):line + _AROUND])

    return tuple(replace(found, excerpt=excerpt(found.file, found.line))
                 if found.file and found.line else found for found in findings)
