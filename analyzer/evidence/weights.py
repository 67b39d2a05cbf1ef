"""The one table of how much is tried, by how much work a program does for the example.

Work is counted, never timed: the lines that it runs, plus the bytes that it prints, plus the
kilobytes that it puts into a window.
"""

from typing import NamedTuple


class Weight(NamedTuple):
    least_work: int
    tries_to_save: int  # in the search for the keys that write the file
    tries_for_the_seed: int  # more of those, once some key saves a maze that is not the seed's
    tries: int  # in the search for the three keys
    tries_to_undo: int  # in each further search for the path
    boards: int  # on which the path is compared, since two solvers may agree on one by chance
    inputs: int  # in the walk through the menu
    runs: int  # in that walk
    new_mazes: int  # how often the walk presses the key for a new maze
    error_prompts: int  # the different prompts behind bad configs that are walked


WEIGHTS = (
    Weight(0, 150, 20, 120, 16, 4, 400, 80, 6, 4),
    Weight(150_000, 90, 20, 120, 16, 2, 240, 40, 6, 4),
    Weight(600_000, 48, 10, 60, 8, 1, 80, 12, 2, 2),
    Weight(2_400_000, 24, 4, 24, 6, 1, 48, 8, 2, 2),
)
HEAVIEST = len(WEIGHTS) - 1


def weight_of(work: int) -> int:
    """Return the number of the row for a program that does this much work."""
    return max(number for number, row in enumerate(WEIGHTS) if work >= row.least_work)
