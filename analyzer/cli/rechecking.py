"""--failed: only what failed or warned last time, and what those failures kept from running."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ..collect.setup import Setup
from ..grade import rules_for
from ..model.result import Result
from ..model.words import joined, some
from ..rules import family_of
from . import console, memory

if TYPE_CHECKING:
    from ..evidence.case import Case


def failing_cases(path: str) -> "list[Case]":
    from ..evidence.case import case_from_json

    cases = []
    for data in (memory.recall(path) or memory.Memory()).cases:
        with suppress(TypeError, ValueError):
            cases.append(case_from_json(data))
    return list(dict.fromkeys(cases))


def for_recheck(setup: Setup, path: str) -> Setup:
    last = memory.recall(path)
    if not (last and any(rule.id in last.rules for rule in rules_for(setup))):
        why = "nothing failed in the last check" if last else "there was no earlier check"
        console.say(f"{why} of this folder, so everything is checked")
        return setup
    rules = [rule for rule in rules_for(setup) if rule.id in (*last.rules, *last.hidden)]
    # A rule about mazes that never ran has no failing run to go by.
    needs_plan = any(rule.family == "maze" and rule.id in last.hidden for rule in rules)
    return setup._replace(options=replace(setup.options, only=tuple(rule.id for rule in rules)),
                          recheck=None if needs_plan else failing_cases(path),
                          failed_before=tuple(last.rules), rechecked=tuple(failing_cases(path)))


def with_fixed(result: Result, setup: Setup, refused: Collection[str]) -> Result:
    """`refused` name the runs that were answered with a message, and so showed no maze."""
    fixed = [rule for rule in setup.failed_before if result.rules.get(rule) == "pass"]
    if names := [case.label for case in setup.rechecked if case.label in refused
                 and case.kind != "on-42"]:
        untested = [rule for rule in fixed if family_of(rule) == "maze"]
        fixed = [rule for rule in fixed if rule not in untested]
        if untested:
            result = replace(result, notes=(*result.notes, f"it now refuses {some(names, 3)}, so "
                                            f"that does not show {joined(untested)} mended"))
    return replace(result, fixed=tuple(fixed))
