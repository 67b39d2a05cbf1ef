"""What all formats say in the same words. Foreign text in it is not yet escaped."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from ..result import Cause, Finding, Result
from ..rules import IGNORED, RULES
from ..words import counted, xy
from . import Report

_CELLS_LISTED = 8
_COMMONEST = 5

SUMMARY_COLUMNS = ("input", "result", "size", "mode", "verdict")


def file_of(result: Result) -> str:
    """The file to which a finding's line and column belong."""
    if result.runs is None or result.status == "unchecked":
        return result.path
    return os.path.normpath(os.path.join(result.path, "a_maze_ing.py"))


def place(result: Result, finding: Finding) -> str:
    parts = (result.path, finding.line, finding.column)
    return ":".join(str(part) for part in parts if part is not None)


def rules_with(result: Result, outcome: str) -> list[str]:
    return [rule for rule, got in result.rules.items() if got == outcome]


def broken_rules(result: Result) -> list[str]:
    """The rules that make a result fail: under --strict, those that only warn."""
    if result.status != "fail":
        return []
    return result.failed_rules or rules_with(result, "warn")


def verdict(result: Result) -> str:
    if result.status == "unchecked":
        return result.findings[0].message
    if result.status == "fail":
        text = ", ".join(broken_rules(result))
        if result.causes:
            text += f" (root cause: {', '.join(cause.id for cause in result.causes)})"
        return text if result.failed_rules else f"{text} (warnings, with --strict)"
    ignored = [rule for rule, figure in result.figures.items() if figure == IGNORED]
    text = _praise(result, ignored)
    if ignored:
        text += f"; ignoring {', '.join(ignored)}"
    if result.findings:
        text += f"; {counted(len(result.findings), 'warning')}"
    return text


def _praise(result: Result, ignored: Sequence[str]) -> str:
    if result.runs:
        text = f"no rule broken in {counted(result.runs.total, 'run')}"
        return f"{text}, every board bonus-grade" if result.bonus else text
    # The school's words promise the rules of the mode, so those must have run.
    if any(rule.id in ignored for rule in RULES if rule.mode == result.mode):
        return "valid"
    if result.mode == "perfect":
        return "PERFECT"
    return "Pac-Man-USABLE, bonus-grade" if result.bonus else "Pac-Man-USABLE"


def cell_list(finding: Finding) -> str:
    cells = " ".join(map(xy, finding.cells[:_CELLS_LISTED]))
    more = finding.cell_count - _CELLS_LISTED
    return f"{cells} and {more} more" if more > 0 else cells


def one_line(finding: Finding) -> str:
    cells = f" (at {cell_list(finding)})" if finding.cells else ""
    return f"{finding.message}{cells}; hint: {finding.hint}"


def with_fix(cause: Cause) -> str:
    return f"{cause.message}; fix: {cause.fix}"


def errors_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.severity != "error")


def _still_failing(result: Result) -> list[str]:
    rules = (finding.rule for finding in result.remaining if finding.severity == "error")
    return list(dict.fromkeys(rules))


def explained(result: Result) -> list[Finding]:
    """The findings that fold under the root causes."""
    if not result.causes:
        return []
    still = _still_failing(result)
    return [finding for finding in result.findings
            if finding.severity == "error" and finding.rule not in still]


def unexplained(result: Result) -> list[Finding]:
    """What is left to fix: with root causes, the findings once those are undone."""
    return errors_first(result.remaining if result.causes else result.findings)


def once_undone(result: Result) -> str:
    still = ", ".join(_still_failing(result))
    subject = "the program" if result.runs else "the maze"
    return f"read that way, {subject} " + (f"still fails {still}" if still else "passes")


def summary_row(result: Result) -> tuple[str, ...]:
    size = f"{result.stats.width}x{result.stats.height}" if result.stats else ""
    notes = result.notes
    if result.runs:  # their notes are much alike, so `totals` counts them
        size, notes = counted(result.runs.total, "run"), ()
    return (result.path, result.status, size, result.mode or "",
            "; ".join([verdict(result), *notes]))


def totals(report: Report) -> Iterator[str]:
    results = report.results
    statuses = Counter(result.status for result in results)
    line = (f"{counted(len(results), 'input')}: {statuses['pass']} passed, "
            f"{statuses['fail']} failed, {statuses['unchecked']} unchecked")
    if report.passed_over is not None:
        line += f"; passed over {counted(report.passed_over, 'other file')}"
    yield line
    for title, names in (
        ("commonest failures", [rule for r in results for rule in broken_rules(r)]),
        ("commonest root causes", [cause.id for r in results for cause in r.causes]),
    ):
        if ranked := Counter(names).most_common(_COMMONEST):
            yield f"{title}: " + ", ".join(f"{name} ({n})" for name, n in ranked)
    notes = Counter(note for result in results if result.runs for note in result.notes)
    for note, times in notes.items():
        yield f"note on {counted(times, 'submission')}: {note}"
