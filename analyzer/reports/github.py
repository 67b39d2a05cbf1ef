"""GitHub Actions annotations. Only ten per level are shown, so the order matters."""

from collections.abc import Iterator
from itertools import zip_longest

from ..model.result import Finding, Result
from ..model.words import printable
from . import Report, phrases
from .entries import as_lines, entries_of

_IN_MESSAGE = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ord(":"): "%3A", ord(","): "%2C"}


def render(report: Report) -> str:
    # Every input's most useful annotation comes before any input's second.
    ranked = sorted(report.results, key=lambda result: result.passed)
    rounds = zip_longest(*map(_annotations, ranked))
    annotations = [line for lines in rounds for line in lines if line]
    annotations.sort(key=lambda line: not line.startswith("::error"))
    verdicts = [
        printable(f"{phrases.status_word(result)} {phrases.input_of(result)}: "
                  f"{phrases.with_remarks(result)}")
        for result in report.results
    ]
    verdicts += [printable(f"graded {result.path}: {phrases.with_commit(result)}")
                 for result in report.results if result.provenance]
    return "\n".join([*annotations, *verdicts, *map(printable, phrases.totals(report)), ""])


def _annotations(result: Result) -> Iterator[str]:
    """Yield one for each entry, and then one for each other place in a group."""
    entries = entries_of(result)
    path = phrases.local_path(result)
    for entry in entries:
        title = f"root cause {entry.cause.id}" if entry.cause else ", ".join(entry.names)
        yield _command(result, entry.shown, title, as_lines(entry, path))
    for entry in entries:
        for found in () if entry.cause else entry.findings:
            if (found.file, found.line) != (entry.shown.file, entry.shown.line):
                yield _command(result, found, found.rule,
                               [phrases.one_line(found.message, found.hint)])


def _command(result: Result, at: Finding, title: str, lines: list[str]) -> str:
    level = "warning" if phrases.is_mere_warning(at, result) else "error"
    properties = {"file": phrases.file_of(result, at), "line": at.line or 1,
                  "col": at.column or 1, "title": title}
    listed = ",".join(f"{key}={printable(str(value).translate(_IN_PROPERTY))}"
                      for key, value in properties.items())
    text = "%0A".join(printable(line.translate(_IN_MESSAGE)) for line in lines)
    return f"::{level} {listed}::{text}"
