"""GitHub Actions annotations. Only ten per level are shown, so the order matters."""

from collections.abc import Iterator
from itertools import zip_longest

from ..model.result import Finding, Result
from ..model.words import printable
from . import Report, phrases
from .entries import in_order

_IN_MESSAGE = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY = {**_IN_MESSAGE, ord(":"): "%3A", ord(","): "%2C"}


def render(report: Report) -> str:
    # Every input's most useful annotation comes before any input's second.
    ranked = sorted(report.results, key=lambda result: result.passed)
    rounds = zip_longest(*map(_annotations, ranked))
    annotations = [line for lines in rounds for line in lines if line]
    annotations.sort(key=lambda line: not line.startswith("::error"))
    verdicts = [
        printable(f"{result.status.upper()} {phrases.input_of(result)}: "
                  f"{phrases.with_remarks(result)}")
        for result in report.results
    ]
    verdicts += [printable(f"graded {result.path}: {phrases.with_commit(result)}")
                 for result in report.results if result.provenance]
    return "\n".join([*annotations, *verdicts, *map(printable, phrases.totals(report)), ""])


def _annotations(result: Result) -> Iterator[str]:
    folded = phrases.explained(result)
    for cause in result.causes:
        message = f"{phrases.with_fix(cause)}; {phrases.once_undone(result)}"
        yield _command("error", result, next(iter(folded or result.findings), None),
                       f"root cause {cause.id}", message)
    is_strict = result.status == "fail" and not result.failed_rules
    unfolded = [finding for finding in in_order(result) if finding not in folded]
    for finding in [*phrases.errors_first(unfolded), *folded]:
        yield _command("error" if is_strict else finding.severity, result, finding,
                       finding.rule, phrases.one_line(finding))


def _command(level: str, result: Result, at: Finding | None, title: str, text: str) -> str:
    properties = {"file": phrases.file_of(result, at), "line": at and at.line or 1,
                  "col": at and at.column or 1, "title": title}
    listed = ",".join(f"{key}={printable(str(value).translate(_IN_PROPERTY))}"
                      for key, value in properties.items())
    return f"::{level} {listed}::{printable(text.translate(_IN_MESSAGE))}"
