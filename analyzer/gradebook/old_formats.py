"""Reading the records, rosters and settings of the formats 1 to 3, as data of today's format."""

import os
import re
from collections import Counter
from datetime import datetime
from typing import Any

from ..model.result import IGNORED
from ..model.urls import without_secrets
from .scope import asked_for_revision, scope_of

# Formats 1 and 2 have the digest of the place, and an earlier grade's number, in the name.
OLD_NAME = re.compile(r"[\w.+-]+-([0-9a-f]{8})(?:\.(\d{1,9}))?\.json")
_COPIED = ("status", "mode", "bonus", "rules", "causes", "figures", "facts", "keys")

Data = dict[str, Any]


def record_from_old_format(data: Data, file: str) -> Data:
    """Return the record. Raises ValueError, LookupError, TypeError or AttributeError."""
    stored, result = data["stored"], data["results"][0]
    if stored["format"] == 1:
        _add_what_format_1_lacks(result, stored, data["version"])
    if stored["format"] <= 2:
        _add_what_format_2_lacks(result, stored, os.path.basename(file))
    return {"result": _result(result, stored), "at": stored["at"], "place": stored["place"],
            "login": None if stored["is_of_roster"] else "", "asked": _asked(stored["asked"]),
            "scope": stored["scope"], "settings_scope": stored["course"],
            "format": stored["format"]}


def _add_what_format_1_lacks(result: Data, stored: Data, version: str) -> None:
    """Format 1 did not record the commit, the time or the options."""
    name = result["path"].rstrip("/").rpartition("/")[2]
    result.update(graded={"name": name, "version": version}, keys={})
    options = ["--submission" if stored["omitted"] else "--evaluate"]
    if result["mode"]:
        options.append(f"--mode {result['mode']}")
    if stored["partial"]:
        options.append(f"--only {','.join(result['rules'])}")
    if ignored := [rule for rule, figure in result["figures"].items() if figure == IGNORED]:
        options.append(f"--ignore {','.join(ignored)}")
    stored.update(scope=scope_of(" ".join(options)), doubts=[""] * len(result["sheet"]),
                  zero_rules=[rule for block in result["sheet"] if block["gives_zero"]
                              for rule in block["rules"]])


def _add_what_format_2_lacks(result: Data, stored: Data, name: str) -> None:
    """Format 2 had only whole seconds, so the number in the name orders its records."""
    made, named = result["graded"], OLD_NAME.fullmatch(name)
    if named is None:
        raise ValueError("the name does not say which project the record is for")
    time = made.get("time", "").replace("Z", "+00:00")
    second = datetime.fromisoformat(time).timestamp() if time else 0
    stored.update(at=second - 1 + (int(named[2]) / 10**4 if named[2] else 0.5), place=named[1],
                  asked="", course="", is_of_roster=False,
                  scope=stored.get("scope") or scope_of(made["options"]))


def _result(result: Data, stored: Data) -> Data:
    runs, count = result["runs"], len(result["findings"])
    findings = list(map(_finding, result["findings"] + result["remaining"], stored["kinds"]))
    return {
        **{name: result[name] for name in _COPIED}, "path": without_secrets(result["path"]),
        "notes": result["notes"], "findings": findings[:count], "remaining": findings[count:],
        "omitted": stored["omitted"], "is_partial": stored["partial"],
        "zero_rules": stored["zero_rules"],
        "provenance": {**_provenance(result["graded"]), "digest": stored.get("fingerprint", "")},
        "sheet": [{"name": block["block"], "answer": block["answer"], "rules": block["rules"],
                   "by_hand": block["by_hand"], "gives_zero": block["gives_zero"], "doubt": doubt}
                  for block, doubt in zip(result["sheet"], stored["doubts"])],
        "history": [{"provenance": _provenance(made), "status": status, "rules": rules}
                    for made, status, rules in stored.get("history", ())],
        "runs": {"total": runs["total"], "mazes": runs["mazes"], "failed": runs["failed"],
                 "excused": runs["excused"],
                 "by_rule": {rule: [rate["failed"], rate["of"]]
                             for rule, rate in runs["rules"].items()}}}


def _provenance(made: Data) -> Data:
    """Return it without the tokens that the old formats could hold."""
    return {name: without_secrets(value) if isinstance(value, str) else value
            for name, value in made.items()}


def _finding(finding: Data, more: list[Any]) -> Data:
    run, (kind, group, cell_count) = finding.get("run"), more
    copied = ("rule", "severity", "hint", "file", "line", "column", "count", "cells")
    return {
        **{name: finding[name] for name in copied}, "message": without_secrets(finding["message"]),
        "seen": finding.get("when", ""), "did": finding.get("did", ""), "kind": kind,
        "group": group, "cell_count": cell_count,
        "example": run and {"name": run["name"], "config": run["config"], "log": run["output"],
                            "replay": without_secrets(run["replay"])}}


def _asked(asked: str) -> str:
    """Return it with a digest in place of a revision's name."""
    return asked_for_revision(asked[4:]) if asked.startswith("rev ") else asked


def settings_from_format_3(data: Data) -> Data:
    """Return the settings. Format 3 kept their scope and their decisions, but not the options."""
    fields = ("login", "commit", "rule", "outcome", "reason", "place")
    return {"at": data["at"], "source": data["source"], "scope": data["scope"],
            "options": None if data["scope"] else {}, "replaces": data["replaces"],
            "decisions": [dict(zip(fields, map(without_secrets, each)))
                          for each in data["decisions"]]}


def roster_from_format_3(data: Data) -> Data:
    """Return the roster. Format 3 wrote the course's deadline into each row that had none."""
    entries = [{"login": login, "url": without_secrets(path), "place": place,
                "asked": _asked(asked), "trouble": without_secrets(trouble)}
               for login, path, place, _, asked, trouble in data["seats"]]
    counts = Counter(entry["asked"] for entry in entries if not entry["trouble"])
    deadlines = [asked for asked, _ in counts.most_common() if asked.startswith("before ")]
    usual = deadlines[0] if deadlines and "" not in counts else ""
    sharing = Counter(entry["url"] for entry in entries)
    for entry in entries:
        if entry["asked"] == usual:
            entry["asked"] = ""
        # Format 3 dropped the user of an ssh URL, and so took such students for one team.
        if sharing[entry["url"]] > 1 and re.fullmatch(r"(ssh://|[\w.-]+:(?!//))[^@]*",
                                                      entry["url"]):
            entry["place"] = ""
    return {"at": data["at"], "source": data["source"], "name": os.path.basename(data["source"]),
            "entries": entries, "replaces": data["replaces"], "typed": usual,
            "settings_asked": usual}
