"""The JSON report. Keys may be added; none is ever renamed or removed."""

import json
from typing import Any

from ..model.graded import RunCounts
from ..model.result import Finding, Result
from ..model.version import VERSION
from . import Report

SCHEMA = 1


def render(report: Report, **more: Any) -> str:
    head = json.dumps({
        "schema": SCHEMA, "version": VERSION, "passed_over": report.passed_over or 0,
        "without_maze": list(map(_unicode, report.without_maze)), **more})
    results = ",\n".join(json.dumps(_result(result)) for result in report.results)
    # The same JSON, but a CI runner no longer sees '##[' commands in it.
    return f'{head[:-1]}, "results": [\n{results}\n]}}\n'.replace("##", "#\\u0023")


def _unicode(text: str) -> str:
    """Strict parsers refuse the surrogates that stand for a name's undecodable bytes."""
    if text.isascii():
        return text
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def _result(result: Result) -> dict[str, Any]:
    return {
        "path": _unicode(result.path),
        "status": result.status,
        "mode": result.mode,
        "bonus": result.bonus,
        "stats": result.stats and vars(result.stats),
        "rules": result.rules,
        "findings": list(map(_finding, result.findings)),
        "causes": [vars(cause) for cause in result.causes],
        "remaining": list(map(_finding, result.remaining)),
        "config": result.config and _unicode(result.config),
        "notes": list(map(_unicode, result.notes)),
        "runs": result.runs and _runs(result.runs),
        "facts": _unicode(result.facts),
        "mode_inferred": result.is_inferred,
        "figures": {rule: _unicode(figure) for rule, figure in result.figures.items()},
        "sheet": [{"block": block.name, "answer": block.answer, "rules": block.rules,
                   "by_hand": block.by_hand, "gives_zero": block.gives_zero}
                  for block in result.sheet],
        "graded": result.provenance and {
            name: _unicode(value) if isinstance(value, str) else value
            for name, value in result.provenance._asdict().items()},
        **({"login": result.book_row.login, "found": result.book_row.found,
            "decisions": result.book_row.decisions} if result.book_row else {}),
        "keys": result.keys,
        "entries": _entries(result) if result.findings else [],
    }


def _entries(result: Result) -> list[dict[str, Any]]:
    from .entries import entries_of

    return [{"level": entry.level, "rules": entry.rules, "cause": entry.cause and entry.cause.id,
             "hint": _unicode(entry.shown.hint), "also": list(map(_unicode, entry.also)),
             "file": entry.shown.file and _unicode(entry.shown.file), "line": entry.shown.line,
             **_fields(entry.shown)} for entry in entries_of(result)]


def _fields(finding: Finding) -> dict[str, Any]:
    """Return the fields of an entry. One that the finding lacks is empty."""
    texts = ("headline", "function", "got", "wanted", "seen", "help", "paste", "command")
    return {**{name: _unicode(getattr(finding, name)) for name in texts},
            "excerpt": [(number, _unicode(line)) for number, line in finding.excerpt],
            "configs": list(map(_unicode, finding.configs)), "sizes": finding.sizes,
            "replay": _unicode(finding.example.replay) if finding.example else ""}


def _finding(finding: Finding) -> dict[str, Any]:
    data = {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": _unicode(finding.message),
        "hint": _unicode(finding.hint),
        "file": finding.file and _unicode(finding.file),
        "line": finding.line,
        "column": finding.column,
        "count": finding.count,
        "cells": finding.cells,
        "when": finding.seen,
        "did": _unicode(finding.did),
        **_fields(finding),
    }
    if example := finding.example:
        return {**data, "run": {"name": example.name, "config": example.config,
                                "output": example.log, "replay": _unicode(example.replay)}}
    return data


def _runs(runs: RunCounts) -> dict[str, Any]:
    by_rule = {rule: {"failed": failed, "of": of}
               for rule, (failed, of) in runs.by_rule.items()}
    return {"total": runs.total, "mazes": runs.mazes, "failed": runs.failed,
            "excused": runs.excused, "rules": by_rule}
