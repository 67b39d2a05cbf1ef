"""Markdown, for a step summary or a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..model.result import Result
from ..model.words import printable
from . import Report, phrases, sheet
from .entries import Entry, entries_of, fields_of

_ENTITIES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;"}
# Markup, and what would make a bare address, a mention or a formula of the text.
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|:(?=//)|(?<=www)\.")
# No backslash stops these from linking to a user or an issue; a code span does.
_LINKING = re.compile(r"((?:[@#][A-Za-z0-9][A-Za-z0-9/_-]*|\bGH-[0-9]+)+)")


def render(report: Report) -> str:
    lines = ["## mazecheck", ""]
    lines += [f"- {_text(line)}" for line in phrases.totals(report)]
    lines += ["", *_table(*phrases.summary(report.results))]
    for result in report.results:
        if result.findings or result.provenance:
            lines += ["", f"### {_text(phrases.input_of(result))}", "", *_details(result)]
    return "\n".join(lines).rstrip("\n") + "\n"


def _details(result: Result) -> Iterator[str]:
    if result.provenance:
        yield from (_text(phrases.with_commit(result)), "")
    for entry in entries_of(result):
        yield from _entry(entry, "" if result.runs else result.path)
    if result.runs and not phrases.is_blank(result):
        yield from _ending(result)


def _text(text: str) -> str:
    return "".join(
        f"`{part}`" if n % 2 else _MARKUP.sub(r"\\\g<0>", part).translate(_ENTITIES)
        for n, part in enumerate(_LINKING.split(printable(text))))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    return list(map(_row, (header, ["---"] * len(header), *rows)))


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _ending(result: Result) -> Iterator[str]:
    """Yield the sheet, the rules that were not checked, and the verdict of a project."""
    if not phrases.missing_work(result):
        yield from _sheet(result)
    yield f"**{phrases.status_word(result)}**: {_text(' '.join(sheet.closing(result)))}"


def _sheet(result: Result) -> Iterator[str]:
    if result.sheet:
        yield from _table(("block", "answer", "why", "left to a person"), [
            (block.name, sheet.ANSWERS[block.answer], sheet.reasons(block, result), block.by_hand)
            for block in result.sheet])
        yield from ("", sheet.CAVEAT, "")
    for title, skipped in sheet.not_checked_by_title(result).items():
        yield from (title, "")
        yield from (f"- {_text(', '.join(rules))}: {_text(reason)}" for rules, reason in skipped)
        yield ""


def _entry(entry: Entry, path: str) -> Iterator[str]:
    yield f"**{entry.label} ({_text(', '.join(entry.names))})**: {_text(entry.headline)}"
    yield ""
    for field in fields_of(entry, path):
        lines = field.text.rstrip("\n").split("\n")
        if field.is_verbatim:
            yield from [f"- {field.label}:"] if field.label else []
            yield from _code_block(lines)
        elif field.label:
            yield f"- {field.label}: {'<br>'.join(map(_text, lines))}"
        else:
            yield f"- {'<br>'.join(map(_text, lines))}"
    yield ""


def _code_block(lines: Sequence[str]) -> list[str]:
    """Return the lines inside a fence that is longer than any run of backticks in them."""
    fence = "```" + max(re.findall("`+", "\n".join(lines)), key=len, default="")
    shown = ["\t".join(map(printable, line.split("\t"))) for line in lines]
    return [f"  {line}" for line in (fence, *shown, fence)]
