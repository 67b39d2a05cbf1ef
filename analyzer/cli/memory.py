"""What the last check of a folder found, for --failed and --replay. It is kept in the cache."""

import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any, NamedTuple

from ..model.result import IGNORED, OBSTACLE, Result
from ..model.steps import STEPS
from ..rules import rules_of
from ..running.cache import cache_folder, digest
from .files import write_file
from .request import Refusal

_KEPT_SECONDS = 30 * 86_400
_STEPS_BEFORE_A_MAZE = STEPS[:2]  # a run that fails one of these has no maze to check


class Memory(NamedTuple):
    rules: list[str] = []  # that failed or warned
    cases: list[Any] = []  # that showed it, as json keeps them
    examples: dict[str, Any] = {}  # the cases that the report names
    hidden: list[str] = []  # rules that the failures kept from running


def _place(project: str) -> str:
    return os.path.join(cache_folder(), "last", f"{digest(os.path.realpath(project))}.json")


def recall(project: str) -> Memory | None:
    with suppress(OSError, ValueError, TypeError), open(_place(project), "rb") as file:
        rules, cases, examples, hidden = json.load(file)
        return Memory(list(map(str, rules)), list(cases), dict(examples), list(map(str, hidden)))
    return None


def remember(project: str, result: Result, cases: Sequence[Any]) -> None:
    """Store a result. A partial check changes only what is known of its own rules."""
    earlier = recall(project) or Memory()
    rules = [rule for rule, outcome in result.rules.items() if outcome in ("fail", "warn")]
    if any(found.kind == OBSTACLE for found in result.findings):
        rules += [rule for rule in earlier.rules if result.rules.get(rule) == "skip"]
    unchecked = [rule for rule in earlier.rules if rule not in result.rules]
    examples = {found.example.name: found.example.case
                for found in (*result.findings, *result.remaining)
                if found.example and found.example.case}
    if result.is_partial:
        cases, examples = [*cases, *earlier.cases][:500], earlier.examples | examples
    hidden = [rule for rule in earlier.hidden if rule not in result.rules] + _hidden(result)
    with suppress(OSError, Refusal):  # a check does not need its memory
        os.makedirs(os.path.dirname(_place(project)), exist_ok=True)
        write_file(_place(project),
                   json.dumps(Memory(rules + unchecked, list(cases), examples, hidden),
                              default=asdict))
        _forget_old_checks(os.path.dirname(_place(project)))


def _hidden(result: Result) -> list[str]:
    """Return the rules that a failure has kept from running, for some configs or for all."""
    if result.status == "pass":
        return []
    hidden = [rule for rule, outcome in result.rules.items()
              if outcome == "skip" and result.figures.get(rule) != IGNORED]
    if any(rule in step.rules for step in _STEPS_BEFORE_A_MAZE for rule in result.failed_rules):
        hidden += [rule.id for rule in rules_of("maze") if rule.id not in hidden]
    return hidden


def _forget_old_checks(folder: str) -> None:
    for entry in os.scandir(folder):
        with suppress(OSError):  # another check may have removed it just now
            if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                os.unlink(entry.path)
