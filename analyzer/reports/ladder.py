"""The steps of building a project as a ladder, for --watch and for the progress of a check."""

from collections.abc import Collection, Mapping, Sequence

from ..model.steps import STEPS, ladder
from .style import Style

NOT_REACHED = "not reached"
WIDTH = len(NOT_REACHED) + 2 + max(len(step.name) for step in STEPS)
_COLOURS = {"done": "green", "warning": "yellow", "failing": "red", NOT_REACHED: "grey",
            "not checked": "orange", "checking": "cyan", "checked": "grey"}

Row = tuple[str, str]  # the state of a step, and its name


def rows_of_results(results: Mapping[str, str], unseen: Collection[str] = ()) -> list[Row]:
    """Return a row for each step that has a rule in `results`, such as Result.rules.

    `unseen` are the rules that could not be checked. A step with one of them is not done.
    """
    rows: list[Row] = []
    for step, state in ladder(results):
        if state == "done" and any(rule in unseen and results.get(rule) != "warn"
                                   for rule in step.rules):
            rows.append(("not checked", step.name))
        elif state == "done" and any(results.get(rule) == "warn" for rule in step.rules):
            rows.append(("warning", step.name))
        else:
            rows.append((state, step.name))
    return rows


def rows_of_progress(rules: Collection[str], unfinished: Collection[str]) -> list[Row]:
    """Return a row for each step that has one of `rules`. No row gives a result yet."""
    return [("checked" if set(step.rules).isdisjoint(unfinished) else "checking", step.name)
            for step in STEPS if not set(step.rules).isdisjoint(rules)]


def shortened(rows: Sequence[Row]) -> list[Row]:
    """Return the rows, with one row for the steps at the end that were not reached."""
    kept = list(rows)
    while kept and kept[-1][0] == NOT_REACHED:
        kept.pop()
    if len(rows) - len(kept) < 2:
        return list(rows)
    return [*kept, (NOT_REACHED, f"{len(rows) - len(kept)} more steps")]


def one_line(rows: Sequence[Row], style: Style) -> str:
    """Return how many steps are done, and the first step that is not."""
    left = [row for row in rows if row[0] != "done"]
    line = f"Steps done: {len(rows) - len(left)} of {len(rows)}."
    if not left:
        return line
    state, name = next((row for row in left if row[0] == "failing"), left[0])
    return f"{line} {style.paint(state.capitalize(), _COLOURS[state])}: {name}."


def lines_of(rows: Sequence[Row], style: Style) -> list[str]:
    """Return the ladder as lines that each take WIDTH columns."""
    column = len(NOT_REACHED) + 2
    return [style.paint(state.ljust(column), _COLOURS[state])
            + style.paint(name.ljust(WIDTH - column), "grey" if state == NOT_REACHED else "")
            for state, name in rows]
