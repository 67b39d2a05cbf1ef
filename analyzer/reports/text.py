"""The report for people: one input in full, or a table of many."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from ..model.result import Example, Finding, Result
from ..model.words import printable
from . import Report, phrases
from .style import Style
from .table import table

if TYPE_CHECKING:
    from ..model.picture import Picture

_INDENT = "    "
_SCREEN = 23  # lines, above the next prompt


def render(report: Report, style: Style = Style(), draw_all: bool = False) -> str:
    if report.is_single:
        blocks = _full(report.results[0], style, draw_all)
    else:
        blocks = _cohort(report, style, draw_all)
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def render_quiet(report: Report, style: Style) -> str:
    return "".join(_verdict(result, style, phrases.with_remarks(result)) + "\n"
                   for result in report.results)


def _verdict(result: Result, style: Style, verdict: str = "") -> str:
    where = result.path
    if result.status == "unchecked":
        where = phrases.place(result, result.findings[0])
    label = style.outcome(result.status, result.status.upper())
    return f"{label} " + printable(f"{where}: {verdict or phrases.verdict(result)}")


def _full(result: Result, style: Style, draw_all: bool) -> Iterator[list[str]]:
    if phrases.is_blank(result):
        finding = result.findings[0]
        yield [_verdict(result, style), *_details(finding)]
        yield from _example(finding.example, style)
        return
    yield [style.paint(printable(f"{result.path}: {result.facts}"), "bold"),
           *(f"note: {printable(note)}" for note in result.notes)]
    yield list(_causes(result, style))
    for finding in phrases.explained(result)[:1]:
        yield from _example(finding.example, style)
    yield table(("rule", "result", "figure"),
                [(rule, style.outcome(outcome), printable(result.figures[rule]))
                 for rule, outcome in result.rules.items()])
    yield from _findings(result, style, with_examples=True)
    if draw_all or not result.passed:
        yield _drawing(result.picture, style)
    yield from _ending(result, style)


def _ending(result: Result, style: Style) -> Iterator[list[str]]:
    """What is still on the screen when the rest has scrolled away."""
    last = [_verdict(result, style), *filter(None, [result.omitted])]
    if result.sheet:
        from .sheet import sheet_lines

        last = sheet_lines(result, style) + last
    if result.status == "fail":
        from .fixes import fix_first

        wrapped = len(f"FAIL {result.path}: {phrases.verdict(result)}") // style.columns
        yield fix_first(result, style.columns, _SCREEN - len(last) - wrapped - 1)
    yield last


def _causes(result: Result, style: Style) -> Iterator[str]:
    for cause in result.causes:
        yield f"{style.paint(f'root cause [{printable(cause.id)}]', 'red')} " + printable(
            cause.message)
        yield f"{_INDENT}fix: {printable(cause.fix)}"
    for finding in phrases.explained(result):
        where = f" (line {finding.line})" if finding.line else ""
        line = f"{_INDENT}explains {finding.rule}{where}: {printable(finding.message)}"
        yield style.paint(line, "grey")
    if result.causes:
        yield _INDENT + phrases.once_undone(result)


def _findings(result: Result, style: Style, with_examples: bool) -> Iterator[list[str]]:
    block: list[str] = []
    shown: set[object] = set()
    for finding in phrases.unexplained(result):
        block += [_headline(result, finding, style), *_details(finding)]
        example = finding.example
        if with_examples and example and (example.name, example.log) not in shown:
            shown.add((example.name, example.log))
            for part in _example(example, style):
                yield block + part
                block = []
    yield block


def _headline(result: Result, finding: Finding, style: Style) -> str:
    rule = f"{finding.rule}:" if result.runs else f"[{finding.rule}]"
    label = style.outcome(phrases.label(finding), f"{phrases.label(finding)} {rule}")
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
    if example.log:
        block += [f"{_INDENT}the end of its output:",
                  *(f"{_INDENT}| {printable(line)}" for line in example.log.split("\n"))]
    if example.replay:
        block.append(f"{_INDENT}to replay run {example.name}: {printable(example.replay)}")
    yield block
    yield list(map(printable, phrases.pasteable(example)))  # not indented, so it can be pasted
    yield _drawing(example.picture, style)


def _drawing(picture: "Picture | None", style: Style) -> list[str]:
    if picture is None:
        return []
    from .drawing import draw

    return draw(picture, style)


def _cohort(report: Report, style: Style, draw_all: bool) -> Iterator[list[str]]:
    summary = _summary_table(report.results, style)
    are_projects = any(result.runs for result in report.results)
    yield [] if are_projects else summary
    for result in report.results:
        if not result.passed:
            causes = list(_causes(result, style))
            heading = [printable(f"{result.path}: ") + causes[0]] if causes else []
            findings = _findings(result, style, with_examples=draw_all)
            yield [*heading, *causes[1:], *(line for block in findings for line in block)]
        if draw_all and result.picture:
            yield [_verdict(result, style), *_drawing(result.picture, style)]
    yield summary if are_projects else []  # their findings are many, and would push it away
    yield list(map(printable, phrases.totals(report)))


def _summary_table(results: Sequence[Result], style: Style) -> list[str]:
    if not results:
        return []
    header, rows = phrases.summary(results)
    shown = cache(printable)  # all but the path repeats from row to row
    return table(header, [(printable(path), style.outcome(status), *map(shown, rest))
                          for path, status, *rest in rows])
