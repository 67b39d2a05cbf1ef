"""--failed: only what failed or warned last time, and what those failures kept from running."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from ..collect.setup import Setup
from ..grade import rules_for
from ..model.result import Result
from ..rules import family_of
from . import console, memory

if TYPE_CHECKING:
    from ..evidence.case import Case


def failing_cases(path: str) -> "list[Case]":
    """Return the cases that failed or warned in the last check of a folder."""
    from ..evidence.case import case_from_json

    cases = []
    for data in (memory.recall(path) or memory.Memory()).cases:
        with suppress(TypeError, ValueError):
            cases.append(case_from_json(data))
    return list(dict.fromkeys(cases))


def for_recheck(setup: Setup, path: str) -> Setup:
    """Return the setup, narrowed to what the last check of the folder leaves to be checked."""
    last = memory.recall(path)
    if not (last and any(rule.id in last.rules for rule in rules_for(setup))):
        console.say("Nothing failed in the last check of this folder, so everything is checked."
                    if last else "This folder has no earlier check, so everything is checked.")
        return setup
    rules = [rule for rule in rules_for(setup) if rule.id in (*last.rules, *last.hidden)]
    # A rule about mazes that never ran has no failing run to go by.
    needs_plan = any(rule.family == "maze" and rule.id in last.hidden for rule in rules)
    return setup._replace(options=replace(setup.options, only=tuple(rule.id for rule in rules)),
                          recheck=None if needs_plan else failing_cases(path),
                          failed_before=tuple(last.rules), rechecked=tuple(failing_cases(path)))


def with_fixed(result: Result, setup: Setup, refused: Collection[str]) -> Result:
    """Return the result with the rules that failed before and pass now.

    `refused` has the labels of the cases that gave no file, and so show no maze to be fixed.
    """
    fixed = [rule for rule in setup.failed_before if result.rules.get(rule) == "pass"]
    if any(case.label in refused and case.kind != "on-42" for case in setup.rechecked):
        untested = [rule for rule in fixed if family_of(rule) == "maze"]
        fixed = [rule for rule in fixed if rule not in untested]
        if untested:
            note = ("The program now writes no maze for a config that failed last time, so these "
                    f"rules do not count as fixed: {', '.join(untested)}.")
            result = replace(result, notes=(*result.notes, note))
    return replace(result, fixed=tuple(fixed))
