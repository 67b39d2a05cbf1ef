"""A cohort as a grid of projects by blocks, and how common each fault is."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..model.result import NOTHING_HANDED_IN, Result
from . import phrases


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
                {block.name: block.answer for block in result.sheet}, phrases.broken_rules(result),
                _remark(result, usual), result.standing.page if result.standing else "")
            for result in results]


def _options(result: Result) -> str:
    return result.provenance.options if result.provenance else ""


def _remark(result: Result, usual_options: str) -> str:
    remarks = [phrases.verdict(result)] if result.status == "unchecked" else []
    if result.is_partial and result.passed:
        remarks.append(phrases.verdict(result, with_warnings=False))
    if result.status == "fail" and NOTHING_HANDED_IN in result.findings[0].message:
        remarks.append(NOTHING_HANDED_IN)
    if result.standing:
        remarks += filter(None, [result.standing.remark, *result.standing.decisions])
    if _options(result) != usual_options and result.figures:
        remarks.append(f"other options: {_options(result) or 'not recorded'}")
    if result.provenance and result.provenance.difference:
        remarks.append("differs from its pushed commit")
    return "; ".join(remarks)


def commonest(rows: Sequence[Row]) -> list[tuple[str, int]]:
    """Each rule that some project fails, with their number."""
    return Counter(rule for row in rows for rule in row.failed).most_common()
