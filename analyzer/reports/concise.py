"""One line per finding, `path:line:col: rule: message`, for editors and grep."""

from collections.abc import Iterator

from ..model.result import Result
from ..model.words import printable
from . import Report, phrases
from .entries import in_order


def render(report: Report) -> str:
    return "".join(printable(line) + "\n"
                   for result in report.results for line in _lines(result))


def _lines(result: Result) -> Iterator[str]:
    path = phrases.file_of(result)
    for cause in result.causes:
        yield f"{path}:1:1: {cause.id}: root cause: {phrases.one_line(cause.message, cause.fix)}"
    for finding in in_order(result):
        kind = "warning: " if finding.severity == "warning" else ""
        yield (f"{phrases.file_of(result, finding)}:{finding.line or 1}:{finding.column or 1}: "
               f"{finding.rule}: {kind}{phrases.one_line(finding.message, finding.hint)}")
    for note in phrases.all_notes(result):
        yield f"{path}:1:1: note: {note}"
