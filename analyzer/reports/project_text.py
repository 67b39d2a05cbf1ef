"""The report on one project, for its student: what to change, the gravest first."""

import os
from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap

from ..model.graded import Example
from ..model.result import Finding, Result
from ..model.words import counted, joined, printable
from . import phrases, sheet
from .drawing import draw
from .entries import LEVELS, Entry, entries_of
from .style import Style
from .table import table

_INDENT = "   "
_MOST_WARNINGS = 3  # of one entry, without --verbose
_ROOMY = 60  # lines, up to which a report has room for a drawing
_COLOURS = {"zero": "red", "error": "red", "unchecked": "orange", "warning": "yellow"}


def wrapped(text: str, style: Style, first: str = "", rest: str = _INDENT) -> list[str]:
    return wrap(printable(text), max(style.columns, 30), initial_indent=first,
                subsequent_indent=rest, break_on_hyphens=False, break_long_words=False)


def render(result: Result, style: Style, is_verbose: bool, draws: bool) -> Iterator[list[str]]:
    yield [style.paint(line, "bold") for line in wrapped(
        f"{phrases.name_of(result)}: {phrases.with_commit(result)}", style)] + wrapped(
        "; ".join(result.notes), style, "note: ")
    if is_verbose:
        yield table(("rule", "result", "figure"),
                    [(rule, style.outcome(outcome), printable(result.figures[rule]))
                     for rule, outcome in result.rules.items()])
        yield _keys(result)
    entries = entries_of(result)
    blocks = list(_entries(entries, result, style, is_verbose, is_verbose or draws))
    ending = list(_ending(result, style, bool(entries), is_verbose))
    yield from blocks
    if not (is_verbose or draws):
        yield _first_drawing(entries, style, _ROOMY - sum(len(each) + 1 for each in blocks)
                             - len(ending) - 5)
    yield ending


def _keys(result: Result) -> list[str]:
    lines = [f"{effect} = {phrases.in_quotes(keys)}" for effect, keys in result.keys.items()]
    return ["# its keys, as a mazecheck.toml", "[keys]", *map(printable, lines)] if lines else []


def _entries(entries: list[Entry], result: Result, style: Style, is_verbose: bool,
             draws: bool) -> Iterator[list[str]]:
    number, hints = 0, set[str]()
    for level, group in groupby(entries, key=lambda entry: entry.level):
        block = [style.paint(f"{LEVELS[level]}:", _COLOURS[level])]
        for entry in group:
            number += 1
            example = entry.example
            if level == "warning" and entry is not entries[0] and not (is_verbose or draws):
                block += wrapped(_in_brief(entry, example), style, f"{number}. ")
                continue
            block += _entry(entry, f"{number}. ", style, is_verbose, hints)
            if example:
                block += _example(example, entry, style, is_verbose, draws)
        yield block


def _in_brief(entry: Entry, example: Example | None) -> str:
    """A warning as one paragraph."""
    shown, more = entry.distinct[:_MOST_WARNINGS], len(entry.distinct) - _MOST_WARNINGS
    # No full stop, which would run into a command such as `flake8 .`
    parts = [f"{'; '.join(map(_said, alike))}; fix: {hint}"
             for hint, alike in groupby(shown, key=lambda found: found.hint)]
    if more > 0:
        parts.append(f"and {more} more, which --verbose lists")
    # As one word, which no wrapping parts.
    replay = f" (--replay={example.name})" if example and example.replay else ""
    return f"{', '.join(entry.rules)}: {' | '.join(parts)}{replay}"


def _said(found: Finding) -> str:
    place = ":".join(map(str, filter(None, (found.file, found.line, found.column))))
    listed = phrases.cell_list(found, 3)
    cells = f" (at {listed})" if listed and listed not in found.message.split() else ""
    return f"{place}: {found.message}{cells}" if place else f"{found.message}{cells}"


def _entry(entry: Entry, number: str, style: Style, is_verbose: bool,
           hints: set[str]) -> list[str]:
    """`hints` have been given already."""
    if entry.cause:
        rules = f"; that breaks {joined(entry.rules)}" if entry.rules else ""
        return [*wrapped(f"{entry.cause.id}: {entry.cause.message}{rules}", style, number),
                *wrapped(f"fix: {entry.cause.fix}", style, _INDENT)]
    shown = list(entry.findings) if is_verbose else entry.distinct
    lines: list[str] = []
    for hint, alike in groupby(shown, key=lambda found: found.hint):
        for found in alike:
            if lines:
                lines += wrapped(_said(found), style, f"{_INDENT}- ", f"{_INDENT}  ")
            else:
                lines += wrapped(f"{', '.join(entry.rules)}: {_said(found)}", style, number)
        if hint not in hints:
            hints.add(hint)
            lines += wrapped(f"fix: {hint}", style, _INDENT)
    return lines


def _example(
    example: Example, entry: Entry, style: Style, is_verbose: bool, draws: bool
) -> Iterator[str]:
    # What cannot be replayed is shown by its output.
    if example.log and (is_verbose or not example.replay and entry.level != "warning"):
        for line in example.log.split("\n")[-8 if is_verbose else -3:]:
            yield from wrapped(line, style, f"{_INDENT}| ", f"{_INDENT}| ")
    if example.replay:
        yield printable(f"{_INDENT}see it: {example.replay}")
    if is_verbose:
        yield from (f"{_INDENT}  {printable(line)}" for line in phrases.pasteable(example))
    if draws and example.picture:
        yield from draw(example.picture, style)


def _first_drawing(entries: list[Entry], style: Style, room: int) -> list[str]:
    for found in (found for entry in entries for found in entry.findings):
        if found.example and found.example.picture:
            lines = [printable(f"{found.rule}, in run {found.example.name}:"),
                     *draw(found.example.picture, style)]
            return lines if len(lines) <= room else []
    return []


def _ending(result: Result, style: Style, is_brief: bool, is_verbose: bool) -> Iterator[str]:
    """What is still on the screen when the rest has scrolled away."""
    if not is_verbose:
        yield from _counts(result, style)
    if result.sheet and is_brief and not is_verbose:
        yield from wrapped(sheet.in_brief(result), style)
    elif result.sheet:
        yield from sheet.sheet_lines(result, style, is_verbose)
    if result.sheet:
        colour = "red" if phrases.zero_blocks(result) else ""
        yield from (style.paint(line, colour) for line in wrapped(sheet.zero(result), style))
    if result.fixed:
        yield from wrapped(f"fixed: {', '.join(result.fixed)}", style)
    label = phrases.status_word(result)
    first, *rest = wrapped(f"{label} {phrases.name_of(result)}: "
                           f"{phrases.verdict(result, with_warnings=False)}", style)
    yield from (style.outcome(result.status, label) + first[len(label):], *rest)
    if result.omitted:
        yield from wrapped(result.omitted, style)
    elif result.fixed is not None and result.passed or result.status == "fail":
        where = "" if os.path.normpath(result.path) == "." else f" {result.path}"
        yield from wrapped(f"now check everything: mazecheck --evaluate{where}" if result.passed
                           else f"after a fix: mazecheck --failed{where}", style)


def _counts(result: Result, style: Style) -> list[str]:
    skipped: dict[str, list[str]] = {}
    reasons = {found.message for found in result.findings}
    listed = {found.rule for found in result.remaining}  # which apply once a cause is undone
    for rule in phrases.rules_with(result, "skip"):
        if result.figures[rule] not in reasons and rule not in listed:
            skipped.setdefault(result.figures[rule], []).append(rule)
    passed = counted(len(phrases.rules_with(result, "pass")), "rule")
    text = f"{passed} passed (--verbose lists them)"
    if skipped and result.status == "fail":  # most skips follow from a failure
        text += f"; skipped: {', '.join(sum(skipped.values(), []))}"
    elif skipped:
        text += "; skipped: " + "; ".join(
            f"{joined(rules) if len(rules) < 3 else counted(len(rules), 'rule')} ({reason})"
            for reason, rules in skipped.items())
    return wrapped(text, style)
