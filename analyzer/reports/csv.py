"""A gradebook: one row per input, a column per rule. New columns go last."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import lru_cache
from itertools import chain

from ..model.graded import Provenance
from ..model.result import Result, Stats
from ..model.words import printable
from . import Report, cohort, phrases

# The rules whose columns stand in the middle. Scripts count on those places.
_OF_MAZES = """format config borders coherence pattern endpoints connectivity open-area path
shortest-path perfect loops dead-ends corners-centre""".split()
_OF_PROGRAMS = "output crash bad-config seed pattern-notice".split()
# Those that came after the columns of the blocks were released.
_NEWER = "committed starts makefile-rules package-example".split()
_STATS = [field.name for field in fields(Stats)]


def render(report: Report) -> str:
    results = report.results
    is_graded = any(result.runs for result in results)
    early = _OF_MAZES + _OF_PROGRAMS if is_graded else _OF_MAZES
    rules = list(dict.fromkeys(chain.from_iterable(result.rules for result in results)))
    rated = [rule for rule in rules if rule in early and is_graded]
    blocks = cohort.blocks_of(results)
    late = [rule for rule in rules if rule not in early and rule not in _NEWER]
    newer = [rule for rule in rules if rule in _NEWER]
    # `path`, `loops` and `config` are rules too, hence "input" and the prefixes.
    titles = ["input", "status", "mode", "bonus", *early, "causes", "verdict",
              *(f"stats_{name}" for name in _STATS), "runs", "failed_runs", "config", "notes",
              "mode_inferred", *(f"rate_{rule}" for rule in rated), *late,
              *(f"block_{name}" for name in blocks), *newer, "rule_config"]
    if is_graded:
        titles += ["gives_zero", "commit", "graded_at", "version", "options", "difference"]

    def row(result: Result) -> list[object]:
        runs, outcome = result.runs, result.rules.get
        rates, made = runs.by_rule if runs else {}, result.provenance or Provenance("")
        answers = {block.name: block.answer for block in result.sheet}
        return [
            result.path, result.status, result.mode, result.bonus, *map(outcome, early),
            " ".join(cause.id for cause in result.causes), phrases.verdict(result),
            *[getattr(result.stats, name, None) for name in _STATS],
            runs and runs.total, runs and runs.failed, result.config, "; ".join(result.notes),
            result.is_inferred, *["%d of %d" % rates[rule] if rule in rates else None
                                  for rule in rated],
            *map(outcome, late), *map(answers.get, blocks), *map(outcome, newer),
            outcome("config"),
            " ".join(phrases.zero_blocks(result)), made.commit, made.time, made.version,
            made.options, made.difference][:len(titles)]

    return _line(titles) + "".join(_line(row(result)) for result in results)


def summary(results: Sequence[Result], pages: Sequence[str]) -> str:
    """Only what staff paste into a sheet."""
    blocks = cohort.blocks_of(results)
    return _line(["project", "commit", "gives_zero", *blocks, "failed_rules", "page"]) + "".join(
        _line([row.name, row.commit, " ".join(row.gives_zero), *map(row.answers.get, blocks),
               " ".join(row.failed), page]) for row, page in zip(cohort.rows_of(results), pages))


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
