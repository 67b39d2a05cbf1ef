"""The one way in which a terminal table is laid out."""

import sys
from collections.abc import Sequence


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column names the rows. The rest repeats, so each form is laid out once."""
    # tabulate would load wcwidth, which pyte brings: a third of a usual run, for nothing.
    is_hidden = sys.modules.setdefault("wcwidth", None) is None  # type: ignore[arg-type]
    try:
        from tabulate import tabulate
    finally:
        if is_hidden:
            del sys.modules["wcwidth"]
    forms = list(dict.fromkeys(tuple(row[1:]) for row in rows))
    # The last column runs on as far as it likes, so the rule under its title stays short.
    titles, rule, *lines = tabulate([(*form[:-1], "") for form in forms], header[1:],
                                    disable_numparse=True).split("\n")
    starts = len(rule) - len(rule.split()[-1])
    laid_out = {form: line + " " * (starts - _visible(line)) + form[-1]
                for form, line in zip(forms, lines)}
    width = max(len(row[0]) for row in (header, *rows))
    return [f"{header[0]:{width}}  {titles}", f"{'-' * width}  {rule}",
            *(f"{row[0]:{width}}  {laid_out[tuple(row[1:])]}".rstrip() for row in rows)]


def _visible(line: str) -> int:
    first, *coloured = line.split("\x1b[")
    return len(first) + sum(len(part.partition("m")[2]) for part in coloured)
