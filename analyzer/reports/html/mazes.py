"""The page about maze files. It has no script."""

from ...model.result import Result
from .. import Report, phrases, svg
from ..entries import entries_of
from .entry import entry_card
from .markup import Content, Html, badge, document, tag


def mazes_page(report: Report) -> str:
    """Return each maze with its picture and its faults. A table comes first if there are many."""
    brand = tag("p.brand", "mazecheck")
    if report.is_single:
        return document(report.results[0].path, brand, _maze(report.results[0], 1))
    mazes = [_maze(result, number) for number, result in enumerate(report.results, 1)]
    totals = [tag("p", line) for line in phrases.totals(report)]
    return document("maze files", brand, tag("h1", "Maze files"), totals, _overview(report), mazes)


def _overview(report: Report) -> Html:
    titles, rows = phrases.summary(report.results)
    body = [tag("tr", tag("td", tag("a", path, href=f"#input-{number}")), tag("td", badge(status)),
                [tag("td", cell) for cell in rest])
            for number, (path, status, *rest) in enumerate(rows, 1)]
    head = tag("tr", [tag("th", title) for title in titles])
    return tag("div.wide", tag("table", tag("thead", head), tag("tbody", body)))


def _maze(result: Result, number: int) -> Html:
    verdict = tag(f"div.verdict.{result.status}",
                  tag("p", f"{phrases.status_word(result)}: {phrases.verdict(result)}"),
                  [tag("p", note) for note in phrases.all_notes(result)])
    return tag("article", tag("h1", result.path), tag("p.quiet", result.facts), verdict,
               _picture_and_rules(result), map(entry_card, entries_of(result)),
               id=f"input-{number}")


def _picture_and_rules(result: Result) -> Content:
    if phrases.is_blank(result):
        return None
    rows = [tag("tr", tag("td", rule), tag("td", badge(outcome)), tag("td", result.figures[rule]))
            for rule, outcome in result.rules.items()]
    picture = Html(svg.figure(result.picture)) if result.picture else None
    return tag("div.beside", picture, tag("div.wide", tag("table", rows)))
