"""Markdown, for a step summary or a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator

from ..result import Result
from ..words import printable
from . import Report, phrases

_ENTITIES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;"}
# Markup, and what would make a bare address, a mention or a formula of the text.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)|(?<=www)\.")


def render(report: Report) -> str:
    lines = ["## mazecheck", ""]
    lines += [f"- {_text(line)}" for line in phrases.totals(report)]
    columns = phrases.SUMMARY_COLUMNS
    lines += ["", _row(columns), _row(["---"] * len(columns))]
    lines += [_row(phrases.summary_row(result)) for result in report.results]
    for result in report.results:
        if result.findings:
            lines += ["", f"### {_text(result.path)}", "", *_findings(result)]
    return "\n".join([*lines, ""])


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _findings(result: Result) -> Iterator[str]:
    for cause in result.causes:
        yield f"- **root cause `{cause.id}`**: {_text(phrases.with_fix(cause))}"
    for finding in phrases.explained(result):
        yield f"  - explains `{finding.rule}`: {_text(finding.message)}"
    if result.causes:
        yield f"  - {phrases.once_undone(result)}"
    for finding in phrases.unexplained(result):
        where = f", line {finding.line}, column {finding.column}" if finding.line else ""
        yield (f"- **{finding.severity} `{finding.rule}`**{where}: "
               f"{_text(phrases.one_line(finding))}")
