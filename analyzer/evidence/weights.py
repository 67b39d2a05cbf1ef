"""The one table of how much is tried, by how much work a program does for the example.

Work is counted, never timed: the lines that it runs, plus the bytes that it prints, plus the
kilobytes that it puts into a window.
"""

from typing import NamedTuple


class Weight(NamedTuple):
    least_work: int


WEIGHTS = (Weight(0), Weight(150_000), Weight(600_000), Weight(2_400_000))
HEAVIEST = len(WEIGHTS) - 1


def weight_of(work: int) -> int:
    """Return the number of the row for a program that does this much work."""
    return max(number for number, row in enumerate(WEIGHTS) if work >= row.least_work)
