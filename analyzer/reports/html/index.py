"""The index: a row for each student or project, which can be sorted and filtered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...model.result import Result
from ...model.sheet import BONUS
from ...model.words import counted
from .. import cohort, phrases, sheet
from .markup import Content, Html, document, tag
from .project import FOOTER, link, project_article

# The four kinds of row, the gravest first, as the headline names them.
_KINDS = {"zero": "failed with the grade 0", "fail": "failed without the grade 0",
          "unchecked": "could not be checked", "pass": "passed"}
_ORDER_OF_ANSWERS = ("no", "look", "yes")


def index_page(
    results: Sequence[Result], has_pages: bool = False, remarks: Sequence[str] = ()
) -> str:
    """Return the index. Without pages to link to, each project follows below the table."""
    rows = cohort.rows_of([_without_decisions(result) for result in results])
    targets = [link(row.page) if has_pages else f"#project-{number}"
               for number, row in enumerate(rows, 1)]
    articles = [] if has_pages else [project_article(result, f"project-{number}")
                                     for number, result in enumerate(results, 1)]
    header = tag("header", tag("p.brand", "mazecheck"), _headline(results),
                 [tag("p.entry.warning", remark) for remark in remarks])
    return document("all projects", header, _filters(), _table(results, rows, targets),
                    _commonest(rows), articles, has_script=True, footer=FOOTER)


def _without_decisions(result: Result) -> Result:
    """Return the result with no sentence on a decision. The index words those in its own way."""
    if result.book_row and result.book_row.decisions:
        return replace(result, book_row=result.book_row._replace(decisions=()))
    return result


def _kind(result: Result) -> str:
    return "zero" if phrases.zero_blocks(result) else result.status


def _headline(results: Sequence[Result]) -> Content:
    """Return the number of rows, and four numbers that add up to it."""
    noun = "student" if phrases.are_students(results) else "project"
    numbers = Counter(map(_kind, results))
    parts = [f"{numbers[kind]} {words}" for kind, words in reversed(_KINDS.items())]
    return (tag("h1", counted(len(results), noun)),
            tag("p.headline", ", ".join(parts) + "."))


def _filters() -> Html:
    words = tag("input", id="filter", type="search", autocomplete="off", aria_label="Filter",
                placeholder="Filter by login, status, block or rule")
    only_zero = tag("input", id="only-zero", type="checkbox", autocomplete="off")
    return tag("p.filters", words, tag("label", only_zero, " only those with the grade 0"),
               tag("span.quiet", id="shown", aria_live="polite"), hidden=True)


def _table(results: Sequence[Result], rows: Sequence[cohort.Row], targets: Sequence[str]) -> Html:
    blocks = cohort.blocks_of(results)
    columns = list(dict.fromkeys(title for result in results if result.book_row
                                 for title in result.book_row.columns))
    has_logins = any(result.book_row and result.book_row.login for result in results)
    head = tag("tr", tag("th", "login" if has_logins else "project"), tag("th", "status"),
               [tag("th.turned", name) for name in blocks], tag("th", "what fails"),
               tag("th", "commit"), [tag("th", title) for title in columns])
    body = [_row(result, row, target, blocks, columns)
            for result, row, target in zip(results, rows, targets)]
    # The filter takes these as whole words, even if no row shows them.
    names = dict.fromkeys([*blocks, *(rule for result in results for rule in result.rules)])
    table = tag("table.cohort", tag("thead", head), tag("tbody", body), data_names=" ".join(names))
    key = "A question mark means that a person must check the block by hand." if blocks else ""
    return tag("section", tag("div.wide", table), tag("p.quiet", key))


def _row(
    result: Result, row: cohort.Row, target: str, blocks: Sequence[str], columns: Sequence[str]
) -> Html:
    kind = _kind(result)
    status = tag(f"td.mark.{kind}", "fail, grade 0" if kind == "zero" else result.status,
                 data_order=list(_KINDS).index(kind))
    own_columns = result.book_row.columns if result.book_row else {}
    return tag("tr", tag("th", tag("a", row.name, href=target)), status,
               [_answer(row.answers.get(name)) for name in blocks],
               tag("td.why", _failures(result), _remarks(result, row)),
               tag("td", tag("code", row.commit[:7]) if row.commit else None),
               [tag("td", own_columns.get(title, "")) for title in columns],
               data_zero=kind == "zero")


def _answer(answer: str | None) -> Html:
    if answer is None:
        return tag("td")
    return tag(f"td.mark.{answer}", "?" if answer == "look" else answer,
               title=sheet.ANSWERS[answer], data_order=_ORDER_OF_ANSWERS.index(answer))


def _failures(result: Result) -> Content:
    """Return the rules that fail, each after the name of its block."""
    broken = phrases.faulty_rules(result)
    if not result.sheet:
        return tag("p", ", ".join(broken))
    lines = []
    for block in result.sheet:
        rules = [rule for rule in block.rules if rule in broken]
        if rules and block.name != BONUS:
            lines.append(tag("p", tag("b", f"{block.name}:"), f" {', '.join(rules)}"))
    return lines


def _remarks(result: Result, row: cohort.Row) -> Content:
    """A rule that a decision lets pass is not named, or the filter would list the student."""
    rulings = result.book_row.rulings if result.book_row else ()
    decisions = [tag("p.decision", f"Staff decision: {ruling.reason}",
                     title=f"{ruling.rule}: {ruling.outcome}") for ruling in rulings]
    return decisions, tag("p.quiet", row.remark) if row.remark else None


def _commonest(rows: Sequence[cohort.Row]) -> Content:
    bars = [tag("li", tag("code", rule),
                tag("span", tag("i", style=f"width:{100 * count // len(rows)}%")), str(count))
            for rule, count in cohort.commonest(rows)]
    if not bars:
        return None
    return tag("section", tag("h2", "How many fail each rule"), tag("ul.bars", bars))
