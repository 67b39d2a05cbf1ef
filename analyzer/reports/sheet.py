"""The evaluation sheet in words, and on one screen of a terminal."""

from textwrap import wrap

from ..model.graded import Block
from ..model.result import Result
from ..model.words import joined
from . import phrases
from .style import Style
from .table import table

HEADER = ("block", "answer", "why", "left to a person")
CAVEAT = "as publicly known; this is not the school's grade"
_BEFORE_DETAILS = 23  # columns


def reasons(block: Block, result: Result) -> str:
    """Why its answer is not yes."""
    if block.answer == "yes":
        return ""
    if block.name == "bonus":
        return block.doubt or "see dead-ends"
    if named := [rule for rule in block.rules if result.rules[rule] == "fail"]:
        return ", ".join(named)
    parts = [f"{word}: {', '.join(named)}"
             for word, outcome in (("warns", "warn"), ("not checked", "skip"))
             if (named := [rule for rule in block.rules if result.rules[rule] == outcome])]
    return "; ".join(filter(None, [*parts, block.doubt]))


def zero(result: Result) -> str:
    """The closing line. It is a plain all-clear only for what a clone holds, all checked."""
    difference = result.provenance.difference if result.provenance else ""
    if blocks := phrases.zero_blocks(result):
        return f"would give 0: {joined(blocks)}"
    text = "nothing found that would give 0"
    if doubtful := [block.name for block in result.sheet
                    if block.gives_zero and block.answer == "look"]:
        text += f", but look at {joined(doubtful)}"
    return f"{text}; this is not what the evaluator gets ({difference})" if difference else text


def in_brief(result: Result) -> str:
    answers = (f"{answer} for {', '.join(names)}" for answer in ("no", "look")
               if (names := [block.name for block in result.sheet if block.answer == answer]))
    return f"sheet (not the school's grade): {'; '.join(answers) or 'yes throughout'}"


def sheet_lines(result: Result, style: Style, is_verbose: bool = False) -> list[str]:
    rows = []
    for block in result.sheet:
        by_hand = block.by_hand if is_verbose else block.by_hand.partition("; ")[0]
        details = "; ".join(filter(None,
                                   (reasons(block, result), by_hand and f"by hand: {by_hand}")))
        first, *rest = wrap(details, max(style.columns - _BEFORE_DETAILS, 20),
                            break_on_hyphens=False) or [""]
        rows += [(block.name, style.outcome(block.answer), first),
                 *(("", "", line) for line in rest)]
    header, _, *lines = table(("sheet", "answer", f"({CAVEAT})"), rows)
    return [style.paint(header.rstrip(), "bold"), *lines]
