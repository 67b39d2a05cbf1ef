"""What a rule is given and what it gives back."""

from collections.abc import Sequence
from typing import NamedTuple

from ..grid import count_marked, marked
from ..measure import Survey
from ..options import Options
from ..reading.mazefile import MazeFile
from ..result import Severity

MOST_CELLS = 100  # listed in one finding


class Case(NamedTuple):
    maze: MazeFile
    survey: Survey
    options: Options
    mode: str
    is_inferred: bool


class Problem(NamedTuple):
    """A finding before it has its rule's id, its line and its column."""

    message: str
    hint: str
    cells: Sequence[int] = ()
    cell_count: int | None = None  # if `cells` is cut short
    faults: int = 1
    offset: int | None = None  # in the text; by default that of the first cell
    severity: Severity = "error"


class Outcome(NamedTuple):
    figure: str
    problems: Sequence[Problem] = ()
    skipped: bool = False


def skip(reason: str) -> Outcome:
    return Outcome(reason, skipped=True)


def at_mask(mask: bytes, message: str, hint: str, faults: int | None = None) -> Problem:
    """A problem with the marked cells: one fault each, unless said otherwise."""
    count = count_marked(mask)
    return Problem(message, hint, marked(mask, MOST_CELLS), count, faults or count)
