"""A record: the usual JSON report on one project, and what it takes to read it back."""

import json
import os
import re
from datetime import datetime
from typing import Any, NamedTuple

from ..model.graded import Block, Earlier, Example, Provenance, RunCounts
from ..model.result import IGNORED, OBSTACLE, Cause, Finding, Result
from ..model.urls import is_url, without_secrets
from ..reports import Report
from ..reports.json import render
from ..reports.style import OUTCOME_COLOURS
from .places import remote_of
from .scope import scope_of

FORMAT = 3
# Formats 1 and 2 have the digest of the place, and an earlier grade's number, in the name.
NAME = re.compile(r"[\w.+-]+-([0-9a-f]{8})(?:\.(\d{1,9}))?\.json")


class Record(NamedTuple):
    """One check. It is never changed."""

    result: Result
    at: float  # in seconds since 1970
    place: str  # a digest of the URL or folder that was given
    remote: str = ""
    work: str = ""  # the commit, and a digest of files that differ; empty if it was not opened
    asked: str = ""  # the revision or the deadline
    scope: str = ""
    course: str = ""  # the scope that the settings file gave
    is_of_roster: bool = False
    fingerprint: str = ""  # of all that the grade rests on
    file: str = ""  # within the reports folder

    @property
    def soundness(self) -> int:
        """Return 0 if it has no verdict, 1 if some rule was hindered, and else 2."""
        is_hindered = any(found.kind == OBSTACLE for found in self.result.findings)
        return 0 if self.result.status == "unchecked" else 2 - is_hindered


_FACTS = Record._fields[1:-1]


def to_text(record: Record) -> str:
    result = record.result
    return render(Report([result]), stored={
        "format": FORMAT, **{name: getattr(record, name) for name in _FACTS},
        "omitted": result.omitted, "partial": result.is_partial,
        "kinds": [[found.kind, found.group, found.cell_count]
                  for found in (*result.findings, *result.remaining)],
        "zero_rules": result.zero_rules, "doubts": [block.doubt for block in result.sheet]})


def from_text(text: bytes, file: str) -> Record:
    """Return it without its pictures. Raises ValueError."""
    try:
        data = json.loads(text)
        stored, result = data["stored"], data["results"][0]
        if stored["format"] > FORMAT:
            raise ValueError(f"its format is {stored['format']}, which needs a newer mazecheck")
        if stored["format"] == 1:
            _from_format_1(result, stored, data["version"])
        if stored["format"] <= 2:
            _from_format_2(result, stored, os.path.basename(file))
        facts = [stored[name] for name in _FACTS]
        _require(isinstance(facts[0], (int, float))
                 and all(isinstance(fact, (str, bool)) for fact in facts[1:]))
        return Record._make([_result(result, stored), *facts, file])
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is not a grade that mazecheck stored") from None


def _from_format_1(result: dict[str, Any], stored: dict[str, Any], version: str) -> None:
    """It did not record the commit, the time or the options."""
    name = result["path"].rstrip("/").rpartition("/")[2]
    result.update(graded=Provenance(name, version=version)._asdict(), keys={})
    for finding in (*result["findings"], *result["remaining"]):
        finding["when"] = ""
    ignored = [rule for rule, figure in result["figures"].items() if figure == IGNORED]
    options = ["--submission" if stored["omitted"] else "--evaluate"]
    options += [f"--mode {result['mode']}"] * bool(result["mode"])
    options += [f"--only {','.join(result['rules'])}"] * stored["partial"]
    options += [f"--ignore {','.join(ignored)}"] * bool(ignored)
    stored.update(scope=scope_of(" ".join(options)), doubts=[""] * len(result["sheet"]),
                  zero_rules=[rule for block in result["sheet"] if block["gives_zero"]
                              for rule in block["rules"]])


def _from_format_2(result: dict[str, Any], stored: dict[str, Any], name: str) -> None:
    """It had whole seconds, no digest of the files, and at times a URL's credentials."""
    made, named = result["graded"], NAME.fullmatch(name)
    if named is None:
        raise ValueError("its name no longer says which project it is of")
    result["path"] = without_secrets(result["path"])
    for each in (made, *(earlier[0] for earlier in stored.get("history", ()))):
        each["remote"] = without_secrets(each["remote"])
    at = datetime.fromisoformat(made["time"].replace("Z", "+00:00")).timestamp() if (
        made["time"]) else 0
    work = made["commit"] + "+" * bool(made["difference"] or not made["commit"])
    stored.update(
        at=at + (int(named[2]) / 10**4 if named[2] else 0.5) - 1, place=named[1],
        remote=remote_of(result["path"]) if is_url(result["path"]) else "",
        work=work if result["figures"] else "", asked="", course="", is_of_roster=False,
        scope=stored.get("scope") or scope_of(made["options"]))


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
    "".join([data["path"], data["facts"], *data["notes"],
             *[value for name, value in data["graded"].items() if "late" not in name],
             *[found.message for found in findings], *[block.name for block in sheet]])
    return Result(
        path=data["path"], status=data["status"], mode=data["mode"], bonus=data["bonus"],
        rules=data["rules"], findings=findings[:count], remaining=findings[count:],
        causes=tuple(Cause(**cause) for cause in data["causes"]), figures=data["figures"],
        notes=tuple(data["notes"]), facts=data["facts"], omitted=stored["omitted"],
        is_partial=stored["partial"], sheet=sheet, provenance=Provenance(**data["graded"]),
        keys=data["keys"], zero_rules=tuple(stored["zero_rules"]),
        history=tuple(Earlier(Provenance(**made), status, rules)
                      for made, status, rules in stored.get("history", ())),
        runs=RunCounts(runs["total"], runs["mazes"], runs["failed"],
                       {rule: (rate["failed"], rate["of"])
                        for rule, rate in runs["rules"].items()},
                       runs["excused"]))


def _finding(data: dict[str, Any], more: list[Any]) -> Finding:
    run, (kind, group, cell_count) = data.get("run"), more
    return Finding(
        **{key: data[key] for key in ("rule", "severity", "message", "hint", "file", "line",
                                      "column", "count")},
        seen=data["when"],
        did=data.get("did", ""), cells=tuple(map(tuple, data["cells"])), kind=kind, group=group,
        cell_count=cell_count,
        example=run and Example(run["name"], run["config"], run["output"], None, run["replay"]))
