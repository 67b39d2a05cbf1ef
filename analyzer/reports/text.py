"""The report for people: one input in full, or a table of many."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..result import Example, Finding, Result
from ..words import printable
from . import Report, phrases
from .style import Style

if TYPE_CHECKING:
    from ..picture import Picture

_INDENT = "    "


def render(report: Report, style: Style = Style(), draw_all: bool = False) -> str:
    if report.is_single:
        blocks = _full(report.results[0], style, draw_all)
    else:
        blocks = _cohort(report, style, draw_all)
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def render_quiet(report: Report, style: Style) -> str:
    return "".join(_verdict(result, style) + "\n" for result in report.results)


def _verdict(result: Result, style: Style) -> str:
    where = result.path
    if result.status == "unchecked":
        where = phrases.place(result, result.findings[0])
    label = style.outcome(result.status, result.status.upper())
    return f"{label} " + printable(f"{where}: {phrases.verdict(result)}")


def _full(result: Result, style: Style, draw_all: bool) -> Iterator[list[str]]:
    if result.status == "unchecked":
        finding = result.findings[0]
        yield [_verdict(result, style), *_details(finding)]
        yield from _example(finding.example, style)
        return
    yield [style.paint(printable(f"{result.path}: {result.facts}"), "bold"),
           *(f"note: {printable(note)}" for note in result.notes)]
    yield list(_causes(result, style))
    for finding in phrases.explained(result)[:1]:
        yield from _example(finding.example, style)
    yield _rule_table(result, style)
    yield from _findings(result, style, with_examples=True)
    if draw_all or not result.passed:
        yield _drawing(result.picture, style)
    yield [_verdict(result, style)]


def _rule_table(result: Result, style: Style) -> list[str]:
    from tabulate import tabulate

    rows = [(rule, style.outcome(outcome), printable(result.figures[rule]))
            for rule, outcome in result.rules.items()]
    headers = ("rule", "result", "figure")
    return tabulate(rows, headers, disable_numparse=True).splitlines()


def _causes(result: Result, style: Style) -> Iterator[str]:
    for cause in result.causes:
        yield f"{style.paint(f'root cause [{cause.id}]', 'red')} {cause.message}"
        yield f"{_INDENT}fix: {cause.fix}"
    for finding in phrases.explained(result):
        where = f" (line {finding.line})" if finding.line else ""
        line = f"{_INDENT}explains {finding.rule}{where}: {printable(finding.message)}"
        yield style.paint(line, "grey")
    if result.causes:
        yield _INDENT + phrases.once_undone(result)


def _findings(result: Result, style: Style, with_examples: bool) -> Iterator[list[str]]:
    block: list[str] = []
    shown: set[str] = set()
    for finding in phrases.unexplained(result):
        block += [_headline(result, finding, style), *_details(finding)]
        if with_examples and finding.example and finding.example.name not in shown:
            shown.add(finding.example.name)
            yield block
            yield from _example(finding.example, style)
            block = []
    yield block


def _headline(result: Result, finding: Finding, style: Style) -> str:
    rule = f"{finding.rule}:" if result.runs else f"[{finding.rule}]"
    label = style.outcome(finding.severity, f"{finding.severity} {rule}")
    where = printable(phrases.place(result, finding))
    return f"{where}: {label} {printable(finding.message)}"


def _details(finding: Finding) -> Iterator[str]:
    if finding.cells:
        yield f"{_INDENT}cells: {phrases.cell_list(finding)}"
    yield f"{_INDENT}hint: {printable(finding.hint)}"


def _example(example: Example | None, style: Style) -> Iterator[list[str]]:
    if example is None:
        return
    block = []
    for title, text in example.texts():
        block += [f"{_INDENT}{title}:"]
        block += [f"{_INDENT}| {printable(line)}" for line in text.splitlines()]
    yield block
    yield _drawing(example.picture, style)


def _drawing(picture: "Picture | None", style: Style) -> list[str]:
    if picture is None:
        return []
    from .drawing import draw

    return draw(picture, style)


def _cohort(report: Report, style: Style, draw_all: bool) -> Iterator[list[str]]:
    yield _summary_table(report.results, style)
    for result in report.results:
        if not result.passed:
            causes = list(_causes(result, style))
            heading = [printable(f"{result.path}: ") + causes[0]] if causes else []
            findings = _findings(result, style, with_examples=draw_all)
            yield [*heading, *causes[1:], *(line for block in findings for line in block)]
        if draw_all and result.picture:
            yield [_verdict(result, style), *_drawing(result.picture, style)]
    yield list(map(printable, phrases.totals(report)))


def _summary_table(results: Sequence[Result], style: Style) -> list[str]:
    """Laid out here: over thousands of rows, tabulate takes longer than the checks."""
    if not results:
        return []
    rows = [list(map(printable, phrases.summary_row(result))) for result in results]
    header = phrases.SUMMARY_COLUMNS
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    widths[-1] = len(header[-1])
    lines = ["  ".join(map(str.ljust, header, widths)),
             "  ".join("-" * width for width in widths)]
    for row in rows:
        cells = list(map(str.ljust, row, widths))
        cells[1] = style.outcome(row[1], cells[1])
        lines.append("  ".join(cells).rstrip())
    return lines
