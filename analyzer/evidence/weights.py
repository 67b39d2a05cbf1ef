"""The one table of how much is tried, by how much work a program does for the example.

Work is counted, never timed: the lines that it runs, plus the bytes that it prints, plus the
kilobytes that it puts into a window. A program's weight is the number of its row.
"""

from typing import NamedTuple


class Weight(NamedTuple):
    least_work: int

    # These follow the work until the file is written.
    # It gets one seed in so many. A fault of one maze in 100 takes 300 to show 19 times in 20.
    one_seed_in: int = 1
    one_size_in: int = 1
    large_size: tuple[int, int] = (60, 45)
    gets_largest_size: bool = True
    places: int = 16  # faults whose place in the code is looked for
    is_heavy: bool = False  # once it has failed, it gets only the first step of the plan

    # These follow the work until the program waits.
    is_parked: bool = False  # a light program starts sooner than a second sandbox does
    prefers_small_grid: bool = False  # an animation costs the square of the cells
    tries_to_save: int = 150  # in the search for the keys that write the file
    tries_for_the_seed: int = 20  # more, once some key saves a maze that is not the seed's
    tries: int = 120  # in the search for the three keys
    tries_to_undo: int = 16  # in each further search for the path
    path_comparisons: int = 4  # on different mazes, since two solvers may agree by chance
    inputs: int = 400  # in the walk through the menu
    runs: int = 80  # in that walk
    slow_presses: int = 6  # how often the walk presses a key that may start an animation
    error_prompts: int = 4  # the different prompts behind bad configs that are walked


# Each row names what changes from the row before it.
_LIGHT = Weight(0)
_MEDIUM = _LIGHT._replace(
    least_work=150_000, one_seed_in=2, gets_largest_size=False,
    is_parked=True, tries_to_save=90, path_comparisons=2, inputs=240, runs=40)
_SLOW = _MEDIUM._replace(
    least_work=600_000, one_seed_in=16, one_size_in=3, large_size=(40, 30), places=4,
    prefers_small_grid=True, tries_to_save=48, tries_for_the_seed=10, tries=60, tries_to_undo=8,
    path_comparisons=1, inputs=80, runs=12, slow_presses=2, error_prompts=2)
_SLOWER = _SLOW._replace(
    least_work=2_400_000, one_seed_in=64, places=1,
    tries_to_save=24, tries_for_the_seed=4, tries=24, tries_to_undo=6, inputs=48, runs=8)
_HEAVY = _SLOWER._replace(least_work=8_000_000, is_heavy=True)  # that is about 0.2 s

WEIGHTS = _LIGHT, _MEDIUM, _SLOW, _SLOWER, _HEAVY
HEAVIEST = len(WEIGHTS) - 1


def weight_of(work: int) -> int:
    """Return the number of the row for a program that does this much work."""
    return max(number for number, row in enumerate(WEIGHTS) if work >= row.least_work)
