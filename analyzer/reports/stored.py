"""One project's JSON in a reports folder: the usual report, and what it takes to read it back."""

import json
from typing import Any, NamedTuple

from ..model.result import Block, Cause, Example, Finding, Result, Runs
from . import Report
from .json import render
from .style import OUTCOME_COLOURS

FORMAT = 1


class Stored(NamedTuple):
    fingerprint: str  # of the project's content, the options and the version
    result: Result


def to_text(stored: Stored) -> str:
    result = stored.result
    return render(Report([result]), stored={
        "format": FORMAT, "fingerprint": stored.fingerprint,
        "omitted": result.omitted, "partial": result.is_partial,
        "kinds": [[found.kind, found.edge, found.cell_count]
                  for found in (*result.findings, *result.remaining)]})


def from_text(text: bytes) -> Stored:
    """Without its pictures. Raises ValueError, with the reason."""
    try:
        data = json.loads(text)
        stored = data["stored"]
        if stored["format"] != FORMAT:
            raise ValueError(f"its format is {stored['format']!r}, which needs a newer mazecheck")
        return Stored(stored["fingerprint"], _result(data["results"][0], stored))
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is not a grade that mazecheck stored") from None


def _result(data: dict[str, Any], stored: dict[str, Any]) -> Result:
    runs, count = data["runs"], len(data["findings"])
    findings = tuple(map(_finding, data["findings"] + data["remaining"], stored["kinds"]))
    sheet = tuple(Block(block["block"], block["answer"], tuple(block["rules"]), block["by_hand"],
                        block["gives_zero"]) for block in data["sheet"])
    words = {data["status"], *data["rules"].values(), *(block.answer for block in sheet)}
    if not words <= OUTCOME_COLOURS.keys() or data["status"] == "unchecked" and not findings:
        raise TypeError
    return Result(
        path=str(data["path"]), status=data["status"], mode=data["mode"], bonus=data["bonus"],
        rules=data["rules"], findings=findings[:count], remaining=findings[count:],
        causes=tuple(Cause(**cause) for cause in data["causes"]), figures=data["figures"],
        notes=tuple(data["notes"]), facts=data["facts"], omitted=stored["omitted"],
        is_partial=stored["partial"], sheet=sheet,
        runs=Runs(runs["total"], runs["mazes"], runs["failed"],
                  {rule: (rate["failed"], rate["of"]) for rule, rate in runs["rules"].items()},
                  runs["excused"]))


def _finding(data: dict[str, Any], more: list[Any]) -> Finding:
    run, (kind, edge, cell_count) = data.get("run"), more
    return Finding(
        **{key: data[key] for key in ("rule", "severity", "message", "hint", "file", "line",
                                      "column", "count")},
        cells=tuple(map(tuple, data["cells"])), kind=kind, edge=edge, cell_count=cell_count,
        example=run and Example(run["name"], run["config"], run["output"], None, run["replay"]))
