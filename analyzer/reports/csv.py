"""A gradebook: one row per input, a column per rule."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import lru_cache
from itertools import chain

from ..model.graded import BookRow, Provenance
from ..model.result import Result, Stats
from ..model.words import printable
from . import Report, cohort, phrases
from .entries import entries_of

_STATS = [field.name for field in fields(Stats)]


def render(report: Report) -> str:
    results = report.results
    is_graded = any(result.runs for result in results)
    rules = list(dict.fromkeys(chain.from_iterable(result.rules for result in results)))
    rated = [rule for rule in rules if any(each.runs and rule in each.runs.by_rule
                                           for each in results)]
    blocks = cohort.blocks_of(results)
    # `path`, `loops` and `config` are rules too, hence "input" and the prefixes.
    titles = ["input", "status", "mode", "bonus", "mode_inferred", "config", "verdict", "causes",
              *("rule_config" if rule == "config" else rule for rule in rules),
              *(f"stats_{name}" for name in _STATS), "notes", "runs", "failed_runs"]
    if is_graded:
        titles += [*(f"rate_{rule}" for rule in rated), *(f"block_{name}" for name in blocks),
                   "gives_zero", "commit", "graded_at", "version", "options", "difference"]
    if any(result.book_row for result in results):
        titles += ["login", "found", "decisions", "record"]

    def row(result: Result) -> list[object]:
        runs, made = result.runs, result.provenance or Provenance("")
        book_row = result.book_row or BookRow()
        rates = runs.by_rule if runs else {}
        answers = {block.name: block.answer for block in result.sheet}
        return [
            result.path, result.status, result.mode, result.bonus, result.is_inferred,
            result.config, phrases.verdict(result), " ".join(cause.id for cause in result.causes),
            *map(result.rules.get, rules), *[getattr(result.stats, name, None) for name in _STATS],
            "; ".join(result.notes), runs and runs.total, runs and runs.failed,
            *["%d of %d" % rates[rule] if rule in rates else None for rule in rated],
            *map(answers.get, blocks), " ".join(phrases.zero_blocks(result)), made.commit,
            made.time, made.version, made.options, made.difference, book_row.login,
            book_row.found, "; ".join(book_row.decisions), book_row.record][:len(titles)]

    return _line([*titles, "faults"]) + "".join(
        _line([*row(result), _faults(result)]) for result in results)


def _faults(result: Result) -> str:
    """Return the headline and the place of each entry that is more than a warning."""
    entries = entries_of(result) if not result.passed else []
    return " ".join(
        f"{entry.shown.headline} ({place})" if (place := phrases.where(entry.shown))
        else entry.shown.headline
        for entry in entries if not phrases.is_mere_warning(entry.shown, result))


def summary(results: Sequence[Result]) -> str:
    """Only what staff paste into a sheet."""
    blocks = cohort.blocks_of(results)
    titles = ["login", "project", "status", "found", "commit", "commit_date", "later_commits",
              "gives_zero", *blocks, "failed_rules", "remarks", "page"]
    of_roster = list(dict.fromkeys(title for result in results if result.book_row
                                   for title in result.book_row.columns))
    lines = [_line([*titles, *(f"roster_{title}" if title.lower() in titles else title
                               for title in of_roster)])]
    for result, row in zip(results, cohort.rows_of(results)):
        book_row, made = result.book_row or BookRow(), result.provenance or Provenance("")
        answers = {block.name: block.answer for block in result.sheet}
        lines.append(_line([
            book_row.login, made.name if book_row.login else row.name, row.status, book_row.found,
            row.commit, made.date, made.later if made.date or made.later else None,
            " ".join(row.gives_zero), *map(answers.get, blocks),
            " ".join(phrases.broken_rules(result)), row.remark, row.page,
            *map(book_row.columns.get, of_roster)]))
    return "".join(lines)


def _line(values: Iterable[object]) -> str:
    return ",".join(map(_cell, values)) + "\n"


@lru_cache(maxsize=4096, typed=True)  # most cells hold one of a few words
def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    text = printable(value)
    # A leading apostrophe keeps a spreadsheet from running the cell as a formula.
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    # In many locales, Excel splits at a semicolon.
    return '"%s"' % text.replace('"', '""') if any(map(text.count, ',;"')) else text
