"""Findings grouped by their cause, the gravest first. Every format lists them in this order."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model.graded import Example
from ..model.result import OBSTACLE, UNDUG, Cause, Finding, Result
from . import phrases

_TRACEBACKS = ("crash", "bad-config", "menu-input")  # one gives 0 on any sheet
LEVELS = {"zero": "gives 0", "error": "fails", "unchecked": "not checked", "warning": "warning"}


class Entry(NamedTuple):
    """One thing to fix."""

    level: str  # of LEVELS
    findings: Sequence[Finding]
    cause: Cause | None = None

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(found.rule for found in self.findings))

    @property
    def names(self) -> list[str]:
        return [self.cause.id] if self.cause else self.rules

    @property
    def hint(self) -> str:
        return self.cause.fix if self.cause else self.findings[0].hint

    @property
    def example(self) -> Example | None:
        """A run that shows it; an edge case only if no other does."""
        plain_first = sorted(self.findings, key=lambda found: bool(found.group))
        return next((found.example for found in plain_first if found.example), None)

    @property
    def distinct(self) -> list[Finding]:
        """The findings to show: a root cause speaks for those that it explains."""
        return [] if self.cause else list(self.findings)


def _level(found: Finding, result: Result) -> str:
    if found.kind == OBSTACLE:
        return "unchecked"
    if found.severity == "error" and found.rule in result.zero_rules:
        return "zero"
    return found.severity


def _cause_of(found: Finding, findings: Sequence[Finding], result: Result) -> tuple[str, str]:
    if found.kind == OBSTACLE:
        return OBSTACLE, found.message
    if found.group:
        return found.group, ""
    if found.rule in _TRACEBACKS and found.kind and any(
        other.kind == found.kind and other.rule != found.rule for other in findings
    ):
        return "traceback", found.kind
    if found.example and found.example.replay and result.runs:
        # Faults of several runs are several bugs. One place, though, is one bug.
        return (f"{found.file}:{found.line}", found.severity) if found.line else (
            found.rule, f"{found.severity} {found.kind}")
    return found.rule, _level(found, result)


def _explained_by(cause: Cause, result: Result) -> list[Finding]:
    """Those that are marked as its own, or else all that are no other cause's."""
    explained, marks = phrases.explained(result), [each.id for each in result.causes]
    return [found for found in explained if found.group == cause.id] or [
        found for found in explained if found.group not in marks]


def entries_of(result: Result) -> list[Entry]:
    def urgency(found: Finding) -> tuple[int, bool, int]:
        is_about_runs = result.runs is not None and found.rule in result.runs.by_rule
        # What is wrong with a file of the project is wrong every time.
        times = found.count if is_about_runs and found.kind != UNDUG else 10**6
        return list(LEVELS).index(_level(found, result)), bool(found.group), -times

    findings = sorted(phrases.unexplained(result), key=urgency)
    groups: dict[tuple[str, str], list[Finding]] = {}
    for found in findings:
        groups.setdefault(_cause_of(found, findings, result), []).append(found)
    entries = [Entry("error", _explained_by(cause, result), cause) for cause in result.causes]
    entries += [Entry(_level(group[0], result), group) for group in groups.values()]
    return sorted(entries, key=lambda entry: list(LEVELS).index(entry.level))


def in_order(result: Result) -> list[Finding]:
    """All of a result's own findings. For a project, those of one cause stand together."""
    if not result.runs:
        return list(result.findings)
    ranks = {found.rule: n for n, entry in reversed(list(enumerate(entries_of(result))))
             for found in entry.findings}
    grouped = [found for entry in entries_of(result) for found in entry.findings]
    return sorted(result.findings, key=lambda found: grouped.index(found) if found in grouped
                  else ranks.get(found.rule, len(grouped)))
