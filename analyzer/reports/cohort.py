"""A cohort as a table with a row for each project, and how common each fault is."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..model.result import NOTHING_HANDED_IN, Result
from ..model.words import counted, printable
from . import phrases
from .style import Style
from .table import table


class Row(NamedTuple):
    name: str
    status: str
    commit: str
    gives_zero: list[str]
    answers: dict[str, str]  # by block
    failed: list[str]
    remark: str  # what sets this grade apart from the others
    page: str


def blocks_of(results: Sequence[Result]) -> list[str]:
    return next(([block.name for block in result.sheet] for result in results if result.sheet), [])


def rows_of(results: Sequence[Result]) -> list[Row]:
    names = Counter(map(phrases.name_of, results))
    options = Counter(_options(result) for result in results if result.figures)
    usual = max(options, key=options.__getitem__, default="")
    return [Row(name if names[name := phrases.name_of(result)] == 1 else result.path,
                result.status,
                result.provenance.commit if result.provenance else "", phrases.zero_blocks(result),
                _answers(result), phrases.faulty_rules(result),
                _remark(result, usual), result.book_row.page if result.book_row else "")
            for result in results]


def _answers(result: Result) -> dict[str, str]:
    """Return the answer of each block. With no work to check, only the block of that fault."""
    missing = phrases.missing_work(result)
    return {block.name: block.answer for block in result.sheet
            if not missing or missing.rule in block.rules}


def table_lines(rows: Sequence[Row], style: Style) -> list[str]:
    """Return the table for a terminal."""
    def cells(row: Row) -> tuple[str, ...]:
        failing = [block for block, answer in row.answers.items() if answer == "no"]
        to_check = [block for block, answer in row.answers.items() if answer == "look"]
        return (printable(row.name), style.outcome(row.status), "yes" if row.gives_zero else "-",
                counted(len(to_check), "block") if to_check else "-", ", ".join(failing) or "-")

    return table(("project", "result", "grade 0", "check by hand", "blocks that fail"),
                 [cells(row) for row in rows])


def _options(result: Result) -> str:
    return result.provenance.options if result.provenance else ""


def _remark(result: Result, usual_options: str) -> str:
    remarks = [phrases.verdict(result)] if result.status == "unchecked" else []
    if result.is_partial and result.passed:
        remarks.append(phrases.verdict(result, with_warnings=False))
    # A grade that an earlier release stored has the words, but not the kind.
    remarks += [found.headline for found in result.findings
                if found.kind == NOTHING_HANDED_IN or NOTHING_HANDED_IN in found.message]
    if result.book_row:
        remarks += filter(None, [result.book_row.remark, *result.book_row.decisions])
    if _options(result) != usual_options and result.figures:
        remarks.append(f"This check had other options: {_options(result) or 'not recorded'}.")
    if result.provenance and result.provenance.difference:
        remarks.append("The files differ from the pushed commit.")
    return " ".join(remark if remark.endswith(".") else f"{remark}." for remark in remarks)


def commonest(rows: Sequence[Row]) -> list[tuple[str, int]]:
    """Return each rule that some project fails, with the number of those projects."""
    return Counter(rule for row in rows for rule in row.failed).most_common()
