"""The report for people: one input in full, or a table of many."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from ..model.result import Result
from ..model.words import printable
from . import Report, phrases
from .style import Style
from .table import rule_table, table

if TYPE_CHECKING:
    from ..model.picture import Picture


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
    if result.status == "unchecked" and not result.book_row:
        where = phrases.place(result, result.findings[0])
    label = style.outcome(result.status, phrases.status_word(result))
    return f"{label} " + printable(f"{where}: {verdict or phrases.verdict(result)}")


def _full(result: Result, style: Style, draw_all: bool) -> Iterator[list[str]]:
    """Yield the paragraphs of the report on one maze file."""
    if phrases.is_blank(result):
        yield _why_unchecked(result, style)
        return
    yield [style.paint(printable(f"{result.path}: {result.facts}"), "bold"),
           *(f"note: {printable(note)}" for note in result.notes)]
    yield rule_table(result, style)
    yield from _entries(result, style)
    if draw_all or not result.passed:
        yield _drawing(result.picture, style)
    yield [_verdict(result, style)]


def _why_unchecked(result: Result, style: Style) -> list[str]:
    from .entries import Field
    from .entry_text import field_lines, log_lines

    finding = result.findings[0]
    log = finding.example.log if finding.example else ""
    return [_verdict(result, style), *log_lines(log, style, is_whole=True),
            *field_lines(Field("help", finding.hint), style)]


def _entries(result: Result, style: Style) -> Iterator[list[str]]:
    if not result.findings:
        return
    from .entries import entries_of
    from .entry_text import heading, in_full, wrapped

    # A maze file has no --verbose, so nothing of a warning is left out. Most have two fields.
    for entry in entries_of(result):
        found = entry.shown
        if phrases.is_mere_warning(found, result) and not found.got:
            place = phrases.where(found, result.path)
            yield [*heading(entry.label, entry.names, entry.headline, style),
                   *wrapped(f"{place}  {found.hint}", style, "  ")]
        else:
            yield list(in_full(entry, style, result.path))


def _drawing(picture: "Picture | None", style: Style) -> list[str]:
    if picture is None:
        return []
    from .drawing import draw

    return draw(picture, style)


def _cohort(report: Report, style: Style, draw_all: bool) -> Iterator[list[str]]:
    yield _summary_table(report.results, style)
    for result in report.results:
        if phrases.is_blank(result):
            yield _why_unchecked(result, style)
        elif not result.passed:
            if len(result.causes) > 1:  # their entries have no place that names the file
                yield [_verdict(result, style)]
            yield from _entries(result, style)
        if draw_all and result.picture:
            yield [_verdict(result, style), *_drawing(result.picture, style)]
    yield list(map(printable, phrases.totals(report)))


def _projects(report: Report, style: Style, draws: bool, is_verbose: bool) -> Iterator[list[str]]:
    """Yield a table of the projects. Their findings would push it off the screen."""
    from . import cohort
    from .entry_text import wrapped

    for result in report.results if draws or is_verbose else ():
        yield [render(Report([result]), style, draws, is_verbose)]
    if cohort.blocks_of(report.results):
        rows = cohort.rows_of(report.results)
        yield cohort.table_lines(rows, style)
        yield [line for row in rows if row.remark
               for line in wrapped(f"{row.name}: {row.remark}", style)]
        report = report._replace(results=list(map(_without_notes_on_decisions, report.results)))
    else:
        yield _summary_table(report.results, style)
    yield [line for total in phrases.totals(report) for line in wrapped(total, style)]


def _without_notes_on_decisions(result: Result) -> Result:
    """Return the result without the notes that the remark of its row has already shown."""
    decisions = result.book_row.decisions if result.book_row else ()
    return replace(result, notes=tuple(note for note in result.notes if note not in decisions))


def _summary_table(results: Sequence[Result], style: Style) -> list[str]:
    if not results:
        return []
    header, rows = phrases.summary(results)
    shown = cache(printable)  # all but the path repeats from row to row
    return table(header, [(printable(path), style.outcome(status), *map(shown, rest))
                          for path, status, *rest in rows])
