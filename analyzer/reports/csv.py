"""A gradebook: one row per input, a column per rule."""

import csv
import io
from dataclasses import fields

from ..options import MAZE_RULES
from ..result import Stats
from ..words import printable
from . import Report, phrases


def render(report: Report) -> str:
    rules = list(dict.fromkeys(
        [*MAZE_RULES, *(rule for result in report.results for rule in result.rules)]
    ))
    figures = [field.name for field in fields(Stats)]
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    # `path` and `loops` are rules too, hence "input" and the prefix.
    writer.writerow(["input", "status", "mode", "bonus", *rules, "causes", "verdict",
                     *(f"stats_{name}" for name in figures), "runs", "failed_runs",
                     "config", "notes"])
    for result in report.results:
        writer.writerow([
            _text(result.path), result.status, result.mode, str(result.bonus).lower(),
            *map(result.rules.get, rules),
            " ".join(cause.id for cause in result.causes), _text(phrases.verdict(result)),
            *(getattr(result.stats, name, None) for name in figures),
            *((result.runs.total, result.runs.failed) if result.runs else ("", "")),
            _text(result.config or ""), _text("; ".join(result.notes)),
        ])
    return sheet.getvalue()


def _text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
