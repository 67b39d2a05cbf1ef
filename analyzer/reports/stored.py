"""One project's JSON in a reports folder: the usual report, and what it takes to read it back."""

import json
from typing import Any, NamedTuple

from ..model.graded import Block, Earlier, Example, Provenance, RunCounts
from ..model.result import Cause, Finding, Result
from . import Report
from .json import render
from .style import OUTCOME_COLOURS

FORMAT = 2


class NewerFormat(ValueError):
    """A later release has stored it."""


class Stored(NamedTuple):
    fingerprint: str  # of the project's content, the options and the version
    result: Result


def to_text(stored: Stored) -> str:
    result = stored.result
    return render(Report([result]), stored={
        "format": FORMAT, "fingerprint": stored.fingerprint,
        "omitted": result.omitted, "partial": result.is_partial,
        "kinds": [[found.kind, found.edge, found.cell_count]
                  for found in (*result.findings, *result.remaining)],
        "zero_rules": result.zero_rules, "doubts": [block.doubt for block in result.sheet],
        "history": [[earlier.provenance._asdict(), earlier.status, earlier.rules]
                    for earlier in result.history]})


def from_text(text: bytes, is_brief: bool = False) -> Stored:
    """Without its pictures; if `is_brief`, with only the first finding. Raises ValueError."""
    try:
        data = json.loads(text)
        stored, result = data["stored"], data["results"][0]
        if stored["format"] > FORMAT:
            raise NewerFormat(f"its format is {stored['format']}, which needs a newer mazecheck")
        if stored["format"] == 1:
            _from_format_1(result, stored, data["version"])
        if is_brief:
            result.update(findings=result["findings"][:1], remaining=[])
            stored["history"] = []
        return Stored(stored["fingerprint"], _result(result, stored))
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is not a grade that mazecheck stored") from None


def _from_format_1(result: dict[str, Any], stored: dict[str, Any], version: str) -> None:
    """It did not record the commit, the time or the options, and had no history."""
    name = result["path"].rstrip("/").rpartition("/")[2]
    result.update(graded=Provenance(name, version=version)._asdict(), keys={})
    for finding in (*result["findings"], *result["remaining"]):
        finding["when"] = ""
    stored.update(history=[], doubts=[""] * len(result["sheet"]), zero_rules=[
        rule for block in result["sheet"] if block["gives_zero"] for rule in block["rules"]])


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise TypeError


def _result(data: dict[str, Any], stored: dict[str, Any]) -> Result:
    runs, count = data["runs"], len(data["findings"])
    findings = tuple(map(_finding, data["findings"] + data["remaining"], stored["kinds"]))
    sheet = tuple([Block(block["block"], block["answer"], tuple(block["rules"]), block["by_hand"],
                         block["gives_zero"], doubt=doubt)
                   for block, doubt in zip(data["sheet"], stored["doubts"])])
    words = {data["status"], *data["rules"].values(), *[block.answer for block in sheet]}
    _require(words <= OUTCOME_COLOURS.keys() and data["status"] in ("pass", "fail", "unchecked"))
    _require(data["figures"].keys() <= data["rules"].keys())
    _require(bool(findings) or data["status"] != "unchecked")
    # Joining raises TypeError for what is no text.
    "".join([data["path"], data["facts"], *data["notes"], *data["graded"].values(),
             *[found.message for found in findings], *[block.name for block in sheet]])
    return Result(
        path=data["path"], status=data["status"], mode=data["mode"], bonus=data["bonus"],
        rules=data["rules"], findings=findings[:count], remaining=findings[count:],
        causes=tuple(Cause(**cause) for cause in data["causes"]), figures=data["figures"],
        notes=tuple(data["notes"]), facts=data["facts"], omitted=stored["omitted"],
        is_partial=stored["partial"], sheet=sheet, provenance=Provenance(**data["graded"]),
        keys=data["keys"], zero_rules=tuple(stored["zero_rules"]),
        history=tuple(Earlier(Provenance(**made), status, rules)
                      for made, status, rules in stored["history"]),
        runs=RunCounts(runs["total"], runs["mazes"], runs["failed"],
                       {rule: (rate["failed"], rate["of"]) for rule,
                        rate in runs["rules"].items()},
                       runs["excused"]))


def _finding(data: dict[str, Any], more: list[Any]) -> Finding:
    run, (kind, edge, cell_count) = data.get("run"), more
    return Finding(
        **{key: data[key] for key in ("rule", "severity", "message", "hint", "file", "line",
                                      "column", "count", "when")},
        cells=tuple(map(tuple, data["cells"])), kind=kind, edge=edge, cell_count=cell_count,
        example=run and Example(run["name"], run["config"], run["output"], None, run["replay"]))
