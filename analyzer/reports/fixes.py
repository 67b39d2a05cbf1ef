"""The list of what to fix first, with which a failing report ends."""

from textwrap import wrap
from typing import NamedTuple

from ..model.result import OBSTACLE, Finding, Result
from ..model.words import counted, joined, printable
from . import phrases

_GIVE_ZERO = ("crash", "bad-config")  # on any sheet, so with --submission too
_WIDEST = 100


class Fix(NamedTuple):
    names: list[str]  # the rules, or the root cause
    fault: str
    hint: str


def fixes(result: Result) -> list[Fix]:
    """Ordinary sizes before edge cases; then the gravest, and the most frequent."""
    grave = {*_GIVE_ZERO, *(rule for block in result.sheet if block.gives_zero
                            for rule in block.rules)}

    def urgency(found: Finding) -> tuple[bool, bool, int]:
        is_about_runs = result.runs is not None and found.rule in result.runs.by_rule
        # What is wrong with a file of the project is wrong every time.
        times = found.count if is_about_runs else 10**6
        return bool(found.edge), found.rule not in grave, -times

    findings = [found for found in phrases.unexplained(result) if found.kind != OBSTACLE
                and (found.severity == "error" or not result.failed_rules)]
    # Whatever breaks in just one edge case is most likely one bug.
    bugs: dict[str, list[Finding]] = {}
    for found in sorted(findings, key=urgency):
        bugs.setdefault(found.edge or found.rule, []).append(found)
    return [*(Fix([cause.id], cause.message, cause.fix) for cause in result.causes),
            *map(_fix, bugs.values())]


def _fix(findings: list[Finding]) -> Fix:
    first = findings[0]
    fault = f"only with {first.edge}: {first.message}" if first.edge else first.message
    if first.file:
        fault += f" ({first.file}{f':{first.line}' if first.line else ''})"
    return Fix(list(dict.fromkeys(found.rule for found in findings)), fault, first.hint)


def fix_first(result: Result, columns: int, room: int) -> list[str]:
    """In at most `room` lines. Where those are few, hints matter more than faults."""
    listed = fixes(result) if result.status == "fail" else []
    for is_brief in (False, True):
        entries = [_entry(n, fix, min(columns, _WIDEST), is_brief)
                   for n, fix in enumerate(listed, 1)]
        if sum(map(len, entries)) < room:
            return ["fix first:", *sum(entries, [])] if entries else []
    while len(entries) > 1 and sum(map(len, entries)) > room - 2:
        entries.pop()
    more = len(listed) - len(entries)
    return ["fix first:", *sum(entries, []),
            *[f"and {counted(more, 'more fault')}, above"] * (more > 0)]


def _entry(number: int, fix: Fix, columns: int, is_brief: bool) -> list[str]:
    def lines(text: str, first: str, most: int) -> list[str]:
        return wrap(printable(text), max(columns - 1, 20), initial_indent=first, max_lines=most,
                    subsequent_indent="   ", break_on_hyphens=False, placeholder=" ...")

    names = joined(fix.names)
    if is_brief:
        return lines(f"{names}: {fix.hint}", f"{number}. ", 3)
    return [*lines(f"{names}: {fix.fault}", f"{number}. ", 2),
            *lines(f"hint: {fix.hint}", "   ", 3)]
