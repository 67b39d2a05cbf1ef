"""A gradebook: one row per input, a column per rule. New columns go last."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

from ..model.result import Result, Stats
from ..model.words import printable
from . import Report, phrases

# The rules whose columns stand in the middle. Scripts count on those places.
_OF_MAZES = """format config borders coherence pattern endpoints connectivity open-area path
shortest-path perfect loops dead-ends corners-centre""".split()
_OF_PROGRAMS = "output crash bad-config seed pattern-notice".split()

Cell = tuple[str, object]  # with its column's title


def render(report: Report) -> str:
    results = report.results
    early = _OF_MAZES + _OF_PROGRAMS * any(result.runs for result in results)
    rules = list(dict.fromkeys(rule for result in results for rule in result.rules))
    rated = [rule for rule in rules if rule in early and early != _OF_MAZES]
    blocks = list(dict.fromkeys(block.name for result in results for block in result.sheet))
    late = [rule for rule in rules if rule not in early]
    rows = [_row(result, early, late, rated, blocks)
            for result in results or [Result(path="", status="fail", rules={})]]
    return _line(title for title, _ in rows[0]) + "".join(
        _line(value for _, value in row) for row in rows[:len(results)])


def _row(
    result: Result, early: Sequence[str], late: Sequence[str], rated: Sequence[str],
    blocks: Sequence[str],
) -> list[Cell]:
    runs, answers = result.runs, {block.name: block.answer for block in result.sheet}
    rates = {rule: "%d of %d" % rate for rule, rate in runs.by_rule.items()} if runs else {}
    # `path` and `loops` are rules too, hence "input" and the prefixes.
    return [
        ("input", result.path), ("status", result.status), ("mode", result.mode),
        ("bonus", result.bonus), *((rule, result.rules.get(rule)) for rule in early),
        ("causes", " ".join(cause.id for cause in result.causes)),
        ("verdict", phrases.verdict(result)),
        *((f"stats_{field.name}", getattr(result.stats, field.name, None))
          for field in fields(Stats)),
        ("runs", runs and runs.total), ("failed_runs", runs and runs.failed),
        ("config", result.config), ("notes", "; ".join(result.notes)),
        ("mode_inferred", result.is_inferred),
        *((f"rate_{rule}", rates.get(rule)) for rule in rated),
        *((rule, result.rules.get(rule)) for rule in late),
        *((f"block_{name}", answers.get(name)) for name in blocks),
    ]


def _line(values: Iterable[object]) -> str:
    return ",".join(map(_cell, values)) + "\n"


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value).lower()
    text = printable(value)
    # A leading apostrophe keeps a spreadsheet from running the cell as a formula.
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    # In many locales, Excel splits at a semicolon.
    return '"%s"' % text.replace('"', '""') if any(map(text.count, ',;"')) else text
