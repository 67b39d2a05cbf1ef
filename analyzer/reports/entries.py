"""The entries of a report: one for each bug, with the same fields in every format.

Foreign text in an entry is not yet escaped.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..model.result import LINTED, OBSTACLE, Cause, Finding, Result
from ..model.steps import WALLS, position_of
from ..model.words import joined
from . import phrases

# The gravest is first.
LEVELS = {"zero": "gives the grade 0", "error": "error", "unchecked": "not checked",
          "warning": "warning"}
GIVES_ZERO = "This gives the grade 0."
_MOST_CONFIGS, _MOST_OTHERS = 6, 5  # that an entry lists, unless all are asked for


class Entry(NamedTuple):
    """One thing to fix."""

    level: str  # of LEVELS
    shown: Finding  # holds the fields of the entry
    findings: Sequence[Finding]  # all that it stands for
    cause: Cause | None = None
    is_shared: bool = False  # another root cause may explain the same findings
    hidden_by: Sequence[str] = ()  # root causes, because of which its rule has not failed yet
    has_warning: bool = False  # its level is "unchecked", but its rule was checked and warns

    @property
    def level_name(self) -> str:
        return "check by hand" if self.has_warning else LEVELS[self.level]

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(found.rule for found in self.findings))

    @property
    def names(self) -> list[str]:
        """The ids in its heading, which --explain knows."""
        return [self.cause.id] if self.cause else self.rules

    @property
    def label(self) -> str:
        """The word before its heading: error, unchecked or warning."""
        return "error" if self.level == "zero" else self.level

    @property
    def headline(self) -> str:
        if self.level == "zero" and "grade 0" not in self.shown.headline:
            return f"{self.shown.headline} {GIVES_ZERO}"
        return self.shown.headline

    @property
    def also(self) -> list[str]:
        """A line for each thing that the same bug does beside what `shown` says."""
        if self.is_shared:
            return [f"Together, the root causes break {joined(self.rules)}."]
        if self.cause:
            return _also_breaks(self.rules)
        others = self.findings[1:]
        silent = [found.rule for found in others
                  if found.rule != self.shown.rule and found.headline == self.shown.headline]
        lines = [_what_else(found, self.shown) for found in others if found.rule not in silent]
        if self.hidden_by:
            first = joined([f"error[{cause}]" for cause in self.hidden_by])
            lines.insert(0, f"Fix {first} first. This fault was still there after mazecheck had "
                            "corrected that one in the maze file.")
        return [*dict.fromkeys(filter(None, lines)),
                *_also_breaks(list(dict.fromkeys(silent)))]


class Field(NamedTuple):
    label: str  # empty if it goes on from the field above
    text: str  # may have several lines
    is_verbatim: bool = False  # code or a command, which is never wrapped
    may_be_cut: bool = False  # nobody pastes it, so its end may be left out


def entries_of(result: Result) -> list[Entry]:
    """Return the entries in the order in which one builds a project, with the warnings last."""
    if missing := phrases.missing_work(result):
        return [_merged([missing], result)]
    groups: dict[str | int, list[Finding]] = {}
    for number, found in enumerate(phrases.unexplained(result)):
        groups.setdefault(found.group or number, []).append(found)
    entries = [_of_cause(cause, result) for cause in result.causes]
    entries += [_merged(group, result) for group in groups.values()]
    return sorted(entries, key=_position)


def _position(entry: Entry) -> tuple[bool, int, int]:
    rules = [found.rule for found in entry.findings if found.severity == entry.shown.severity]
    position = min(map(position_of, rules), default=0)
    if entry.cause:  # the other entries about mazes show what is left once it is fixed
        return False, min(position, position_of(WALLS.rules[0])), position
    return entry.level == "warning", position, sys.maxsize


def _level(findings: Sequence[Finding], result: Result) -> str:
    if findings and findings[0].kind == OBSTACLE:
        return "unchecked"
    failed = [found.rule for found in findings if found.severity == "error"]
    if any(rule in result.zero_rules for rule in failed):
        return "zero"
    return "error" if failed else "warning"


def _merged(group: Sequence[Finding], result: Result) -> Entry:
    """Return the entry of one group. Its first finding speaks for it, with its rule's configs."""
    first = group[0]
    configs = tuple(dict.fromkeys(config for found in group for config in found.configs
                                  if found.rule == first.rule))
    if configs != first.configs:
        first = replace(first, configs=configs, seen="")  # `seen` counted only its own configs
    is_hidden = bool(result.causes) and first.kind != OBSTACLE and (
        result.rules.get(first.rule) in ("pass", "skip"))
    has_warning = first.kind == OBSTACLE and result.rules.get(first.rule) == "warn"
    hidden_by = [cause.id for cause in result.causes] if is_hidden else []
    return Entry(_level(group, result), first, group, hidden_by=hidden_by, has_warning=has_warning)


def _of_cause(cause: Cause, result: Result) -> Entry:
    """Return the entry of a root cause, with the place and the run of a finding it explains."""
    explained, ids = phrases.explained(result), [each.id for each in result.causes]
    groups = {found.group for found in explained}
    if cause.id in groups:
        own, is_shared = [found for found in explained if found.group == cause.id], False
    else:
        own = [found for found in explained if found.group not in ids]
        is_shared = len(set(ids) - groups) > 1

    def clearness(found: Finding) -> tuple[bool, bool, int]:
        """A finding of another group comes from a special case, such as an entry on the 42."""
        return found.group in ("", cause.id), bool(found.line), found.count if result.runs else 0

    evidence = max(own, key=clearness, default=Finding(rule=cause.id, severity="error"))
    if is_shared:  # nothing tells which of the causes this finding comes from
        evidence = Finding(rule=evidence.rule, severity="error", configs=evidence.configs,
                           example=evidence.example, command=evidence.command)
    symptom = f"{evidence.headline} {evidence.got}".strip()
    shown = replace(evidence, headline=cause.message, wanted="", help=cause.fix, paste="",
                    got="\n".join(filter(None, (symptom, cause.got))),
                    seen=cause.seen or evidence.seen)
    level = "zero" if _level(own, result) == "zero" else "error"
    return Entry(level, shown, own, cause, is_shared)


def _also_breaks(rules: Sequence[str]) -> list[str]:
    if not rules:
        return []
    return [f"This bug breaks the {'rule' if len(rules) == 1 else 'rules'} {joined(rules)}."]


def _what_else(found: Finding, shown: Finding) -> str:
    """Return how a finding differs from the one that speaks for its group, or ''."""
    if found.headline != shown.headline:
        rule = "" if found.rule == shown.rule else f"[{found.rule}] "
        place = phrases.where(found) if found.file != shown.file else ""
        return f"{rule}{found.headline} ({place})" if place else f"{rule}{found.headline}"
    if (found.file, found.line) == (shown.file, shown.line):
        return "" if found.got == shown.got else found.got
    return ": ".join(filter(None, (phrases.where(found), found.got)))


def fields_of(entry: Entry, path: str = "", is_whole: bool = False) -> list[Field]:
    """Return the fields that the entry has. Its place is given below `path`."""
    found = entry.shown
    code = dict(found.excerpt).get(found.line or 0, "").strip()
    configs = _first(found.configs, None if is_whole else _MOST_CONFIGS)
    if more := len(found.configs) - len(configs):
        configs.append(f"one of {more} more configs")
    others = _first(entry.also, None if is_whole else _MOST_OTHERS)
    if more := _number_of_others(entry) - len(others):
        others.append(f"and {more} more")
    fields = [
        Field("where", phrases.where(found, path)),
        Field("", f"{found.line} | {code}" if code not in ("", found.got) else "",
              is_verbatim=True, may_be_cut=True),
        Field("", found.did),
        Field("config", "\nor ".join(configs)),  # without "or", the lines look like one config
        Field("got", found.got),
        Field("wanted", found.wanted),
        Field("seen", found.seen),
        Field("also", "\n".join(others)),
        Field("help", found.help),
        Field("" if found.help else "help", found.paste, is_verbatim=True),
        Field("replay", found.example.replay if found.example else "", is_verbatim=True),
    ]
    return [field for field in fields if field.text]


def _first(lines: Sequence[str], most: int | None) -> list[str]:
    """Return the first lines. One more line takes no more room than its count would."""
    return list(lines if most is None or len(lines) <= most + 1 else lines[:most])


def _number_of_others(entry: Entry) -> int:
    """Return how many lines `also` would have if it listed every error of a linter."""
    if not entry.cause and all(found.kind == LINTED for found in entry.findings):
        return sum(found.count for found in entry.findings) - 1
    return len(entry.also)


def as_lines(entry: Entry, path: str = "") -> list[str]:
    """Return the entry as plain lines that are not wrapped: its headline, and then its fields."""
    lines = [entry.headline]
    for field in fields_of(entry, path):
        first, *rest = field.text.split("\n")
        lines.append(f"{field.label}: {first}" if field.label else f"  {first}")
        lines += [f"  {line}" for line in rest]
    return lines


def in_order(result: Result) -> list[Finding]:
    """Return all of a result's own findings, in the order of building, the warnings last."""
    return sorted(result.findings,
                  key=lambda found: (found.severity != "error", position_of(found.rule)))
