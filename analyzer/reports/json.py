"""The JSON report. Keys may be added; none is ever renamed or removed."""

import json
from typing import Any

from ..result import Finding, Result, Runs
from . import Report

SCHEMA = 1


def render(report: Report) -> str:
    results = ",\n".join(json.dumps(_result(result)) for result in report.results)
    text = (f'{{"schema": {SCHEMA}, "passed_over": {report.passed_over or 0}, '
            f'"results": [\n{results}\n]}}\n')
    # The same JSON, but a CI runner no longer sees '##[' commands in it.
    return text.replace("##", "#\\u0023")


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
    }


def _finding(finding: Finding) -> dict[str, Any]:
    data = {
        "rule": finding.rule,
        "severity": finding.severity,
        "message": _unicode(finding.message),
        "hint": _unicode(finding.hint),
        "line": finding.line,
        "column": finding.column,
        "count": finding.count,
        "cells": finding.cells,
    }
    if example := finding.example:
        return {**data, "run": {"name": example.name, "config": example.config,
                                "output": example.log}}
    return data


def _runs(runs: Runs) -> dict[str, Any]:
    by_rule = {rule: {"failed": failed, "of": of}
               for rule, (failed, of) in runs.by_rule.items()}
    return {"total": runs.total, "mazes": runs.mazes, "failed": runs.failed,
            "rules": by_rule}
