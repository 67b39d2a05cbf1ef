"""Root causes: bugs that are proved by undoing them.

Each step returns the causes that it proved and the maze with those undone, so that
causes combine: the walls are repaired first, and the footer is tried on the result.
"""

from collections.abc import Collection

from ....maze.reading.mazefile import MazeFile
from ....model.result import Cause
from ..pattern import Pattern
from ..route import Endpoints, Path
from ..walls import Borders, Coherence
from .bits import undo_bits
from .footer import undo_footer
from .walls import undo_doors, undo_one_sided_pattern, undo_transposed, undo_tunnel

# Each repair, with the rules whose failure it could explain.
_REPAIRS = (
    (undo_transposed, (Coherence,)),
    (undo_bits, (Borders, Coherence)),
    (undo_one_sided_pattern, (Coherence,)),
    (undo_tunnel, (Pattern,)),
    (undo_footer, (Endpoints, Path)),
    (undo_doors, (Borders, Coherence)),
)


def undo_causes(maze: MazeFile, failed: Collection[str]) -> tuple[list[Cause], MazeFile]:
    """Return the root causes of the failed rules, and the maze with those causes corrected."""
    causes: list[Cause] = []
    for undo, rules in _REPAIRS:
        # Broken walls hide the other rules, so after a repair everything is tried.
        if causes or any(rule.id in failed for rule in rules):
            found, maze = undo(maze)
            causes += found
    return causes, maze
