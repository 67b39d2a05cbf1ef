"""What the last check of a folder found, for --failed and --replay. It is kept in the cache."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any, NamedTuple

from ..model.result import IGNORED, OBSTACLE, Result
from ..running.cache import cache_folder, digest
from .files import write_file
from .request import Refusal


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
    """A partial check changes only what is known of its own rules."""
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
    hidden = [rule for rule in earlier.hidden if rule not in result.rules] + [
        rule for rule, outcome in result.rules.items()
        if outcome == "skip" and result.status == "fail" and result.figures.get(rule) != IGNORED]
    with suppress(OSError, Refusal):  # a check does not need its memory
        os.makedirs(os.path.dirname(_place(project)), exist_ok=True)
        write_file(_place(project),
                   json.dumps(Memory(rules + unchecked, list(cases), examples, hidden),
                              default=asdict))
