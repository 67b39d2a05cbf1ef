"""The report for people: one input in full, or a table of many."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from ..model.result import Finding, Result
from ..model.words import printable
from . import Report, phrases
from .style import Style
from .table import table

if TYPE_CHECKING:
    from ..model.picture import Picture

_INDENT = "    "


def render(
    report: Report, style: Style = Style(), draw_all: bool = False, is_verbose: bool = False
) -> str:
    if report.is_single and report.results[0].runs and not phrases.is_blank(report.results[0]):
        from . import project_text

        blocks = project_text.render(report.results[0], style, is_verbose, draw_all)
    elif report.is_single:
        blocks = _full(report.results[0], style, draw_all)
    elif any(result.runs for result in report.results):
        blocks = _projects(report, style, draw_all, is_verbose)
    else:
        blocks = _cohort(report, style, draw_all)
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def render_quiet(report: Report, style: Style) -> str:
    return "".join(_verdict(result, style, phrases.with_remarks(result)) + "\n"
                   for result in report.results)


def _verdict(result: Result, style: Style, verdict: str = "") -> str:
    where = phrases.input_of(result)
    if result.status == "unchecked" and not result.standing:
        where = phrases.place(result, result.findings[0])
    label = style.outcome(result.status, phrases.status_word(result))
    return f"{label} " + printable(f"{where}: {verdict or phrases.verdict(result)}")


def _full(result: Result, style: Style, draw_all: bool) -> Iterator[list[str]]:
    if phrases.is_blank(result):
        finding = result.findings[0]
        yield [_verdict(result, style), *_details(finding)]
        if finding.example:
            yield [f"{_INDENT}| {printable(line)}" for line in finding.example.log.splitlines()]
        return
    yield [style.paint(printable(f"{result.path}: {result.facts}"), "bold"),
           *(f"note: {printable(note)}" for note in result.notes)]
    yield list(_causes(result, style))
    yield table(("rule", "result", "figure"),
                [(rule, style.outcome(outcome), printable(result.figures[rule]))
                 for rule, outcome in result.rules.items()])
    yield _findings(result, style)
    if draw_all or not result.passed:
        yield _drawing(result.picture, style)
    if result.status == "fail":
        yield _fix_first(result, style)
    yield [_verdict(result, style)]


def _fix_first(result: Result, style: Style) -> list[str]:
    """What is still on the screen when the rest has scrolled away."""
    from .entries import entries_of
    from .project_text import wrapped

    lines = ["fix first:"]
    entries = [each for each in entries_of(result) if each.level != "warning"]
    for number, entry in enumerate(entries or entries_of(result), 1):
        fault = entry.cause.message if entry.cause else entry.findings[0].message
        lines += wrapped(f"{', '.join(entry.names)}: {fault}", style, f"{number}. ")
        lines += wrapped(f"hint: {entry.hint}", style, "   ")
    return lines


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


def _findings(result: Result, style: Style) -> list[str]:
    return [line for finding in phrases.unexplained(result)
            for line in (_headline(result, finding, style), *_details(finding))]


def _headline(result: Result, finding: Finding, style: Style) -> str:
    label = style.outcome(phrases.label(finding), f"{phrases.label(finding)} [{finding.rule}]")
    where = printable(phrases.place(result, finding))
    return f"{where}: {label} {printable(finding.message)}"


def _details(finding: Finding) -> Iterator[str]:
    if finding.cells:
        yield f"{_INDENT}cells: {phrases.cell_list(finding)}"
    yield f"{_INDENT}hint: {printable(finding.hint)}"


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
            yield [*heading, *causes[1:], *_findings(result, style)]
        if draw_all and result.picture:
            yield [_verdict(result, style), *_drawing(result.picture, style)]
    yield list(map(printable, phrases.totals(report)))


def _projects(report: Report, style: Style, draws: bool, is_verbose: bool) -> Iterator[list[str]]:
    """A grid of projects by blocks. Their findings would push it off the screen."""
    from . import cohort
    from .project_text import wrapped

    for result in report.results if draws or is_verbose else ():
        yield [render(Report([result]), style, draws, is_verbose)]
    if blocks := cohort.blocks_of(report.results):
        signs = {"yes": "y", "no": "N", "look": "?"}
        rows = cohort.rows_of(report.results)
        yield table(("project", "result", "gives 0", " ".join(name[:2] for name in blocks)), [(
            printable(row.name), style.outcome(row.status), "yes" if row.gives_zero else "-",
            "  ".join(style.outcome(answer, signs[answer]) for answer in row.answers.values())
        ) for row in rows])
        yield wrapped(f"y yes, N no, ? look; the blocks are {', '.join(blocks)}", style) + [
            line for row in rows if row.remark
            for line in wrapped(f"{row.name}: {row.remark}", style)]
    else:
        yield _summary_table(report.results, style)
    yield [line for total in phrases.totals(report) for line in wrapped(total, style)]


def _summary_table(results: Sequence[Result], style: Style) -> list[str]:
    if not results:
        return []
    header, rows = phrases.summary(results)
    shown = cache(printable)  # all but the path repeats from row to row
    return table(header, [(printable(path), style.outcome(status), *map(shown, rest))
                          for path, status, *rest in rows])
