"""The summary that a peer pastes into the evaluation form."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...model.graded import Provenance, Ruling
from ...model.result import Finding, Result
from .. import phrases, sheet
from ..entries import Entry, entries_of
from .markup import Html, tag, to_copy

_OUTCOMES = {"pass": "passes", "warn": "gives only a warning", "fail": "fails"}
_FOUND = {"pass": "mazecheck found no fault.", "warn": "mazecheck gave a warning.",
          "fail": "mazecheck found a fault.", "skip": "mazecheck did not check it."}


def summary_section(title: str, result: Result, faults: Sequence[Entry]) -> Html:
    """Return the summary. The script puts the peer's answers into the gap after its head."""
    text = [_head(title, result), tag("span.answers"), "\n", "\n".join(_lines(result, faults))]
    return tag("section", tag("h2", "Summary to paste"), to_copy(text, "pre.summary"))


def _head(title: str, result: Result) -> str:
    made = result.provenance or Provenance("")
    commit = f", commit {made.commit[:7]}" if made.commit else ""
    when = f" on {time_text(made.time)}" if made.time else ""
    command = f"mazecheck {made.version} {made.options}".strip()
    return f"{title}{commit}\nChecked{when} with {command}.\n"


def time_text(stamp: str) -> str:
    """Return a time in ISO 8601 as people read it, to the minute."""
    return f"{stamp.replace('T', ' ')[:16]} UTC"


def _lines(result: Result, faults: Sequence[Entry]) -> Iterator[str]:
    rulings = result.book_row.rulings if result.book_row else ()
    yield "The result, with the staff's decisions:" if rulings else "What mazecheck found:"
    for block in result.sheet:
        answer = sheet.ANSWERS[block.answer]
        yield f"{block.name}: {answer}. {sheet.reasons(block, result)}".strip()
    yield f"{phrases.status_word(result)}: {' '.join(sheet.closing(result))}"
    if faults:
        yield "\nDetails:"
        yield from (f"- {', '.join(each.names)}: {_with_place(each.shown)}" for each in faults)
    if rulings:
        yield "\nDecisions of the staff:"
    for ruling in rulings:
        yield f"- {decision_text(ruling)} {found_text(ruling)}"
        yield from (f"  {_with_place(each.shown)}" for each in set_aside(ruling, result))


def decision_text(ruling: Ruling) -> str:
    """Return the sentences that say what the staff decided, and why."""
    return (f"The staff decided that the rule {ruling.rule} {_OUTCOMES[ruling.outcome]}. "
            f'Their reason is "{ruling.reason.removesuffix(".")}".')


def found_text(ruling: Ruling) -> str:
    """Return the sentence that says what the rule's result was before a decision."""
    return _FOUND[ruling.found]


def set_aside(ruling: Ruling, result: Result) -> list[Entry]:
    """Return the entries that the rule had before a decision."""
    return entries_of(replace(result, findings=ruling.findings, causes=(), remaining=()))


def place_of(found: Finding) -> str:
    """Return the file and the line of a fault in a project, or '' if it has no file."""
    if found.file and found.line:
        return f"{found.file}:{found.line}"
    return found.file or ""


def _with_place(found: Finding) -> str:
    return f"{found.message} ({place_of(found)})" if found.file else found.message
