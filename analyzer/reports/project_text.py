"""The report on one project, for its student: what to change, the gravest first."""

import os
import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap

from ..model.result import Finding, Result
from ..model.words import counted, joined, printable, shortened, xy
from . import phrases, sheet
from .drawing import draw
from .entries import LEVELS, Entry, entries_of
from .style import Style
from .table import table

_MARGIN, _HANGING = " " * 9, " " * 14
_ALL_OVER = 10  # cells
_MOST_WARNINGS = 3  # of one entry, without --verbose
_COLOURS = {"zero": "red", "error": "red", "unchecked": "orange", "warning": "yellow"}
_WORDS = {**LEVELS, "unchecked": "unknown"}
# The order in which one builds a program: it starts, writes a file, has walls, a 42, a path...
_AS_BUILT = """entry-point crash output format config coherence borders connectivity pattern
open-area endpoints path shortest-path perfect loops dead-ends corners-centre seed pattern-notice
bad-config""".split()


def wrapped(text: str, style: Style, first: str = "", rest: str = "   ",
            spare: int = 0) -> list[str]:
    return wrap(printable(text), max(min(style.columns, 120) - spare, 30), initial_indent=first,
                subsequent_indent=rest, break_on_hyphens=False, break_long_words=False)


def render(result: Result, style: Style, is_verbose: bool, draws: bool) -> Iterator[list[str]]:
    if is_verbose:
        yield [style.paint(line, "bold") for line in wrapped(
            f"{phrases.name_of(result)}: {phrases.with_commit(result)}", style)]
        yield table(("rule", "result", "figure"),
                    [(rule, style.outcome(outcome), printable(result.figures[rule]))
                     for rule, outcome in result.rules.items()])
        yield _keys(result)
    entries, brief = entries_of(result), list[str]()
    drawn = next((entry for entry in entries
                  if entry.example and entry.example.detail and not entry.cause), None)
    for entry in entries:
        if entry.level == "warning" and not (is_verbose or draws or entry is entries[0]):
            brief += _in_brief(entry, style)
        elif len(lines := list(_in_full(entry, style, is_verbose, draws, entry is drawn))) > 3:
            yield from (brief, lines)
            brief = []
        else:
            brief += lines  # short entries need no blank line between them
    yield brief
    yield list(_ending(result, style, bool(entries), is_verbose))


def first_cause(result: Result, style: Style) -> list[str]:
    """Return only what to mend next, for a project that is half written."""
    def rank(entry: Entry) -> tuple[bool, int]:
        return entry.level == "warning", min(
            (_AS_BUILT.index(rule) for rule in entry.rules if rule in _AS_BUILT),
            default=len(_AS_BUILT))

    if not (entries := sorted(entries_of(result), key=rank)):
        return list(_ending(result, style, False, False))
    rest = Counter("warning" if entry.level == "warning" else "other fault"
                   for entry in entries[1:])
    counts = joined([counted(count, name) for name, count in rest.items()])
    return [*_in_full(entries[0], style, False, False, not entries[0].cause), "",
            f"then {counts}" if counts else "nothing else was found so far"]


def _keys(result: Result) -> list[str]:
    lines = [f"{effect} = {phrases.in_quotes(keys)}" for effect, keys in result.keys.items()]
    return ["# its keys, as a mazecheck.toml", "[keys]", *map(printable, lines)] if lines else []


def _headline(entry: Entry, text: str, style: Style) -> list[str]:
    """Return the level, one sentence, and the rule at the right edge."""
    name = printable(entry.names[0])
    first, *rest = wrapped(text, style, _MARGIN, _MARGIN, spare=len(name) + 2) or [""]
    label = _WORDS[entry.level]
    gap = " " * max(2, min(style.columns, 120) - len(first) - len(name))
    weight = "" if entry.level == "warning" else "bold"
    rest = wrapped(" ".join(map(str.strip, rest)), style, _MARGIN, _MARGIN)
    return [style.paint(label, _COLOURS[entry.level]) + style.paint(first[len(label):], weight)
            + gap + style.paint(name, "grey"), *(style.paint(line, weight) for line in rest)]


def _labelled(label: str, text: str, style: Style) -> list[str]:
    first, *rest = wrapped(text, style, _HANGING, _HANGING) or [""]
    return [_MARGIN + style.paint(label, "cyan") + first[len(_MARGIN) + len(label):], *rest]


def _place(found: Finding) -> str:
    return ":".join(map(str, filter(None, (found.file, found.line, found.column))))


def _sentence(found: Finding) -> str:
    """A few cells are named. They tell nothing of a fault that is all over the maze."""
    text = found.headline.rstrip(": ")
    if not found.cells or found.cell_count >= _ALL_OVER or xy(found.cells[0]) in text:
        return text
    first, gap, rest = text.partition("; ")
    return f"{first}, at {phrases.cell_list(found, 3)}{gap}{rest}"


def _one_line(found: Finding) -> str:
    return f"{_place(found)}  {_sentence(found)}".strip()


def _in_brief(entry: Entry, style: Style) -> list[str]:
    """Return a warning as a line and its fix."""
    shown, lines = entry.distinct[:_MOST_WARNINGS], list[str]()
    for hint, alike in groupby(shown, key=lambda found: found.hint):
        for found in alike:
            text = _one_line(found) + (f", {found.seen}" if found.seen else "")
            lines += wrapped(text, style, _MARGIN, _MARGIN) if lines else _headline(entry, text,
                                                                                    style)
        lines += _labelled("fix", hint, style)
    if more := len(entry.distinct) - len(shown):
        lines.append(f"{_MARGIN}and {more} more, which --verbose lists")
    return lines


def _in_full(
    entry: Entry, style: Style, is_verbose: bool, draws: bool, shows_detail: bool
) -> Iterator[str]:
    example = entry.example
    if entry.cause:
        yield from _headline(entry, entry.cause.message, style)
        if entry.rules:
            yield from wrapped(f"that breaks {joined(entry.rules)}", style, _MARGIN, _MARGIN)
    else:
        yield from _findings(entry, style)
    if example and example.log and (is_verbose or not example.replay):
        for line in example.log.split("\n")[-8 if is_verbose else -3:]:
            yield from wrapped(line, style, f"{_MARGIN}  > ", f"{_MARGIN}  > ")
    picture = example and (example.picture if draws or is_verbose else
                           example.detail if shows_detail else None)
    if picture:
        lines = draw(picture, style._replace(columns=style.columns - len(_MARGIN)))
        yield from (_MARGIN + line for line in lines if draws or not line.startswith("showing"))
    hints = [found.hint for found in entry.distinct] or [entry.hint]
    for hint in dict.fromkeys(hints):
        yield from _labelled("fix", hint, style)
    if example and example.replay:  # on one line, to be copied
        yield f"{_MARGIN}{style.paint('replay', 'cyan')} {printable(example.replay)}"
    if example and is_verbose:
        yield from (_HANGING + printable(line) for line in phrases.pasteable(example))


def _findings(entry: Entry, style: Style) -> Iterator[str]:
    first, *others = entry.distinct
    has_line = first.did or dict(first.excerpt).get(first.line or 0, "").strip()
    text = _sentence(first) if has_line else _one_line(first)
    joined_on = _headline(entry, f"{text}, {first.seen}", style)
    apart = _headline(entry, text, style) + wrapped(first.seen, style, _MARGIN, _MARGIN)
    yield from min(apart, joined_on, key=len)
    if has_line:
        yield from _their_line(first, style)
    for found in others:
        text = _sentence(found) if found.did else _one_line(found)
        if found.seen and found.seen != first.seen:
            text += f", {found.seen}"
        rule = f" [{found.rule}]" * (found.rule != first.rule)
        yield from wrapped(text + rule, style, _MARGIN, _MARGIN + "  ")


def _their_line(found: Finding, style: Style) -> list[str]:
    """Return the place and the code, on one line if they fit."""
    bar = ("|", "\u2502")[style.unicode]
    code = printable(dict(found.excerpt).get(found.line or 0, "").strip())
    gutter = f"{_MARGIN}{printable(_place(found))} {bar} "
    if code and not found.did and len(gutter + code) <= style.columns:
        return [style.paint(gutter, "grey") + code]
    gutter = f"{_MARGIN}  {found.line} {bar} "
    return wrapped(f"{_place(found)} {found.did}", style, _MARGIN, _MARGIN) + [
        style.paint(gutter, "grey") + shortened(code, style.columns - len(gutter) - 3)
    ] * bool(code)


def _ending(result: Result, style: Style, is_brief: bool, is_verbose: bool) -> Iterator[str]:
    """What is still on the screen when the rest has scrolled away."""
    yield from wrapped("; ".join(result.notes), style, "note: ")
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
        where = "" if os.path.normpath(result.path) == "." else f" {shlex.quote(result.path)}"
        yield printable(f"now check everything: mazecheck --evaluate{where}" if result.passed
                        else f"after a fix: mazecheck --failed{where}")


def _counts(result: Result, style: Style) -> list[str]:
    skipped: dict[str, list[str]] = {}
    reasons = {found.message for found in result.findings}
    listed = {found.rule for found in result.remaining}  # which apply once a cause is undone
    for rule in phrases.rules_with(result, "skip"):
        if result.figures[rule] not in reasons and rule not in listed:
            skipped.setdefault(result.figures[rule], []).append(rule)
    passed = counted(len(phrases.rules_with(result, "pass")), "rule")
    text = f"{passed} passed"
    if skipped:
        text += "; not checked: " + "; ".join(
            f"{joined(rules) if len(rules) < 3 else counted(len(rules), 'rule')} ({reason})"
            for reason, rules in skipped.items())
    return wrapped(text, style)
