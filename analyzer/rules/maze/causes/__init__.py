"""Root causes: bugs that are proved by undoing them.

Each step returns the causes that it proved and the maze with those undone, so that
causes combine: the walls are repaired first, and the footer is tried on the result.
"""

from collections.abc import Collection

from ....maze.reading.mazefile import MazeFile
from ....model.result import Cause
from .bits import undo_bits
from .footer import undo_footer
from .walls import undo_doors, undo_one_sided_pattern, undo_transposed, undo_tunnel


def undo_causes(maze: MazeFile, failed: Collection[str]) -> tuple[list[Cause], MazeFile]:
    causes: list[Cause] = []
    # Each step runs only if a rule that it could explain has failed.
    for undo, rules in (
        (undo_transposed, ("coherence",)),
        (undo_bits, ("borders", "coherence")),
        (undo_one_sided_pattern, ("coherence",)),
        (undo_tunnel, ("pattern",)),
        (undo_footer, ("endpoints", "path")),
        (undo_doors, ("borders", "coherence")),
    ):
        # Broken walls hide the other rules, so after a repair everything is tried.
        if causes or any(rule in failed for rule in rules):
            found, maze = undo(maze)
            causes += found
    return causes, maze
