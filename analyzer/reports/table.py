"""Tables for a terminal."""

from collections.abc import Sequence

from ..model.result import Result
from ..model.words import printable
from .style import Style

_RESULT_WIDTH = 8


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """Return the lines of a table whose cells may hold any text."""
    from tabulate import tabulate  # its import takes longer than checking a file does

    titles, rule, *lines = tabulate(rows, header, disable_numparse=True).split("\n")
    # The last column may be very wide, so the line under its title is cut to that title.
    return [titles, rule[:len(titles)], *lines]


def rule_table(result: Result, style: Style) -> list[str]:
    """Return each rule with its result and its figure.

    Ids and results are plain ASCII, so a check of one file lays them out without tabulate.
    """
    width = max(map(len, ("rule", *result.rules)))
    lines = [f"{'rule':{width}}  {'result':{_RESULT_WIDTH}}  figure",
             f"{'-' * width}  {'-' * _RESULT_WIDTH}  ------"]
    for rule, outcome in result.rules.items():
        padding = " " * (_RESULT_WIDTH - len(outcome))
        lines.append(f"{rule:{width}}  {style.outcome(outcome)}{padding}  "
                     f"{printable(result.figures[rule])}")
    return lines
