"""The report on one project, for its student: the entries, and then the sheet and the verdict."""

import os
import shlex
from collections.abc import Iterator

from ..model.result import OBSTACLE, Result
from ..model.words import printable
from . import phrases, sheet
from .drawing import draw
from .entries import Entry, Field, entries_of
from .entry_text import field_lines, in_brief, in_full, log_lines, wrapped
from .style import Style
from .table import rule_table

_PICTURE_MARGIN = 10  # columns
_NAME_WIDTH, _ANSWER_WIDTH = 13, 15  # of the columns of the sheet


def render(result: Result, style: Style, is_verbose: bool, draws: bool) -> Iterator[list[str]]:
    """Yield the paragraphs of the report, each as its lines."""
    if is_verbose:
        yield [style.paint(line, "bold") for line in wrapped(
            f"{phrases.name_of(result)}: {phrases.with_commit(result)}", style)]
        yield rule_table(result, style)
        yield _keys(result)
    entries = [entry for entry in entries_of(result) if entry.level != "unchecked"]
    path, warnings = phrases.local_path(result), list[str]()
    for entry in entries:
        if is_verbose or not phrases.is_mere_warning(entry.shown, result):
            picture = _picture(entry, style, is_whole=draws or is_verbose)
            yield list(in_full(entry, style, path, is_verbose=is_verbose, picture=picture))
        else:
            warnings += in_brief(entry, style, path)
    yield warnings
    if not phrases.missing_work(result):
        yield [line for note in result.notes for line in wrapped(note, style, "note: ")]
        yield _sheet(result, style, is_verbose)
        for title, groups in sheet.not_checked_by_title(result).items():
            yield [style.paint(title, "bold"), *_reasons(groups, result, style, is_verbose)]
    yield [*_verdict(result, style), *_what_next(result, style, bool(warnings))]


def first_cause(result: Result, style: Style, with_picture: bool = True) -> list[str]:
    """Return only the entry to fix next, for a project that is half written."""
    if not (entries := entries_of(result)):
        return _verdict(result, style)
    first = entries[0]
    picture = _picture(first, style, is_whole=False) if with_picture else []
    return [*in_full(first, style, phrases.local_path(result), picture=picture), "",
            f"To read more about this, run: mazecheck --explain {first.names[0]}"]


def _keys(result: Result) -> list[str]:
    if not result.keys:
        return []
    lines = [f"{effect} = {phrases.in_quotes(keys)}" for effect, keys in result.keys.items()]
    return ["# The keys that were found, as a mazecheck.toml", "[keys]", *map(printable, lines)]


def _picture(entry: Entry, style: Style, is_whole: bool) -> list[str]:
    """Return the whole maze, or the few cells around the fault."""
    example = entry.shown.example
    picture = example and (example.picture if is_whole else example.detail)
    if not picture:
        return []
    return draw(picture, style._replace(columns=style.columns - _PICTURE_MARGIN))


def _sheet(result: Result, style: Style, is_verbose: bool) -> list[str]:
    if not result.sheet:
        return []
    lines = [f"{style.paint('The evaluation sheet, as far as is known.', 'bold')} {sheet.CAVEAT}"]
    unseen = set(sheet.not_seen_to_work(result) if result.status == "unchecked" else ())
    margin = " " * (2 + _NAME_WIDTH + _ANSWER_WIDTH)
    for block in result.sheet:
        texts = [sheet.reasons(block, result)]
        if is_verbose or unseen.intersection(block.rules):
            texts += [item.question for item in block.checklist]
        first, *rest = [line for text in texts
                        for line in wrapped(text, style, margin, margin)] or [""]
        answer = sheet.ANSWERS[block.answer]
        start = f"  {printable(block.name):{_NAME_WIDTH}}{style.outcome(block.answer, answer)}"
        lines += [start + first[2 + _NAME_WIDTH + len(answer):], *rest]
    return lines


def _reasons(
    groups: list[tuple[list[str], str]], result: Result, style: Style, is_verbose: bool
) -> list[str]:
    """Return each reason with its rules, and with what a person can do about it."""
    obstacles = {found.message: found for found in result.findings if found.kind == OBSTACLE}
    lines = []
    for rules, reason in groups:
        lines += wrapped(f"{', '.join(rules)}: {reason}", style, "  ", "    ")
        if obstacle := obstacles.get(reason):
            log = obstacle.example.log if obstacle.example else ""
            deeper = style._replace(columns=style.columns - 2)
            lines += ["  " + line for line in (*log_lines(log, deeper, is_verbose),
                                               *field_lines(Field("help", obstacle.hint), deeper))]
    return lines


def _verdict(result: Result, style: Style) -> list[str]:
    lines = wrapped(f"Fixed: {', '.join(result.fixed)}.", style) if result.fixed else []
    label = phrases.status_word(result)
    first, *rest = wrapped(
        f"{label} {phrases.name_of(result)}: {' '.join(sheet.closing(result))}", style)
    return [*lines, style.outcome(result.status, label) + first[len(label):], *rest]


def _what_next(result: Result, style: Style, has_brief_warnings: bool) -> list[str]:
    lines = wrapped(result.omitted, style)
    if has_brief_warnings:
        lines.append("Add --verbose to see each warning in full.")
    where = "" if os.path.normpath(result.path) == "." else f" {shlex.quote(result.path)}"
    if result.status == "fail" and not result.omitted:
        lines.append(printable(f"After a fix, run: mazecheck --failed{where}"))
    elif result.fixed is not None and result.passed:
        lines.append(printable(f"Now check everything: mazecheck --evaluate{where}"))
    return lines
