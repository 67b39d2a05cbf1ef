"""The evaluation sheet in words, and on one screen of a terminal."""

from textwrap import shorten

from ..model.result import Block, Result
from ..model.words import joined
from . import phrases
from .style import Style
from .table import table

HEADER = ("block", "answer", "why", "left to a person")
CAVEAT = "as publicly known; this is not the school's grade"
_BEFORE_DETAILS = 23  # columns


def reasons(block: Block, result: Result) -> str:
    """Why its answer is not yes."""
    if block.name == "bonus":
        return "" if block.answer == "yes" else "not every board is free of dead ends"
    if block.answer == "yes":
        return ""
    if named := [rule for rule in block.rules if result.rules[rule] == "fail"]:
        return ", ".join(named)
    parts = (("warns", "warn"), ("not checked", "skip"))
    return "; ".join(f"{word}: {', '.join(named)}" for word, outcome in parts
                     if (named := [rule for rule in block.rules if result.rules[rule] == outcome]))


def zero(result: Result) -> str:
    if blocks := phrases.zero_blocks(result):
        return f"would give 0: {joined(blocks)}"
    return "nothing found that would give 0"


def sheet_lines(result: Result, style: Style) -> list[str]:
    rows = []
    for block in result.sheet:
        details = "; ".join(filter(None, (reasons(block, result),
                                          block.by_hand and f"by hand: {block.by_hand}")))
        rows.append((block.name, style.outcome(block.answer),
                     shorten(details, max(style.columns - _BEFORE_DETAILS - 1, 20),
                             placeholder=" ...", break_on_hyphens=False)))
    header, _, *lines = table(("sheet", "answer", f"({CAVEAT})"), rows)
    colour = "red" if phrases.zero_blocks(result) else ""
    return [style.paint(header.rstrip(), "bold"), *lines, style.paint(zero(result), colour)]
