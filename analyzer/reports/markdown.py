"""Markdown, for a step summary or a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..model.result import Result
from ..model.words import printable
from . import Report, phrases, sheet
from .entries import entries_of

_ENTITIES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;"}
# Markup, and what would make a bare address, a mention or a formula of the text.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)|(?<=www)\.")
# No backslash stops these from linking to a user or an issue; a code span does.
_LINKING = re.compile(r"((?:[@#][A-Za-z0-9][A-Za-z0-9/_-]*|\bGH-[0-9]+)+)")


def render(report: Report) -> str:
    lines = ["## mazecheck", ""]
    lines += [f"- {_text(line)}" for line in phrases.totals(report)]
    lines += ["", *_table(*phrases.summary(report.results))]
    for result in report.results:
        if result.findings or result.provenance:
            made = [_text(phrases.with_commit(result)), ""] if result.provenance else []
            lines += ["", f"### {_text(phrases.input_of(result))}", "", *made,
                      *_sheet(result), *_findings(result)]
    return "\n".join([*lines, ""])


def _text(text: str) -> str:
    return "".join(
        f"`{part}`" if n % 2 else _MARKUP.sub(r"\\\g<0>", part).translate(_ENTITIES)
        for n, part in enumerate(_LINKING.split(printable(text))))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    return list(map(_row, (header, ["---"] * len(header), *rows)))


def _sheet(result: Result) -> list[str]:
    rows = [(block.name, block.answer, sheet.reasons(block, result), block.by_hand)
            for block in result.sheet]
    if not rows:
        return []
    return [*_table(sheet.HEADER, rows), "", f"**{_text(sheet.zero(result))}**", ""]


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _findings(result: Result) -> Iterator[str]:
    for cause in result.causes:
        yield f"- **root cause `{cause.id}`**: {_text(phrases.with_fix(cause))}"
    for finding in phrases.explained(result):
        yield f"  - explains `{finding.rule}`: {_text(finding.message)}"
    if result.causes:
        yield f"  - {phrases.once_undone(result)}"
    for entry in entries_of(result):
        for finding in entry.distinct:
            where = f", {_text(phrases.where(finding))}" if phrases.where(finding) else ""
            rules = ", ".join(f"`{rule}`" for rule in entry.rules)
            yield (f"- **{phrases.label(finding)} {rules}**{where}: "
                   f"{_text(phrases.one_line(finding))}")
