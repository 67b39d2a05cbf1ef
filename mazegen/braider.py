"""Turning a perfect maze into a Pac-Man board."""

from collections.abc import Iterable

from .chance import Chance, Seed
from .errors import GenerationError
from .maze import Maze
from .sides import CLOSED, SIDES, E, W

MIN_LOOPS = 2


def check_room_for_loops(width: int, height: int) -> None:
    if (width - 1) * (height - 1) < MIN_LOOPS:
        raise GenerationError(
            f"a {width}x{height} grid has no room for the {MIN_LOOPS} loops of a "
            "Pac-Man board; the smallest board is 3x2, but a perfect maze would fit"
        )


class Braider:
    """Leaves a carved Maze with no real dead end and at least two loops."""

    def __init__(self, maze: Maze, seed: Seed | None = None) -> None:
        self._maze, self._chance = maze, Chance(seed, "braid")
        self._centres = {side: self._centre_offsets(side) for side in SIDES}

    def braid(self, min_loops: int = MIN_LOOPS) -> Maze:
        maze = self._maze
        check_room_for_loops(maze.width, maze.height)
        if maze._loops() < 0 or maze._walls.count(CLOSED) > len(maze.pattern):
            raise GenerationError("carve the maze before braiding it")
        self._open_dead_ends(maze._dead_ends())
        self._add_loops(max(min_loops, MIN_LOOPS))
        return maze

    def _open_dead_ends(self, dead_ends: Iterable[int]) -> None:
        for index in dead_ends:
            # Opening an earlier one may have opened this one too.
            if self._maze._is_dead_end(index):
                self._open_dead_end(index)

    def _open_dead_end(self, index: int) -> None:
        sides = self._maze._closed_sides(index)
        first = self._chance.below(len(sides))
        for side in sides[first:] + sides[:first]:
            centre = self._open_unless_block(index, side)
            if centre is None:
                return
        # Cornered: its only wall is the last one of a 3x3 block. A wall at the
        # block's centre makes room, cuts nothing off and leaves no dead end.
        assert centre is not None
        self._maze._close(centre, self._chance.pick(SIDES))
        self._maze._dig([(index, side)])

    def _add_loops(self, wanted: int = MIN_LOOPS) -> None:
        missing = wanted - self._maze._loops()
        if missing <= 0:
            return
        for index, side in self._chance.shuffled(self._maze._closed_walls()):
            missing -= self._open_unless_block(index, side) is None
            if not missing:
                return
        raise GenerationError(f"this board has room for {wanted - missing} loops without an open "
                              f"3x3 area, not for {wanted}")

    def _open_unless_block(self, index: int, side: int) -> int | None:
        """Open a wall, or leave it and return the centre of the 3x3 it would open."""
        maze, walls = self._maze, self._maze._walls
        maze._dig(((index, side),))
        for centre in self._centres[side]:
            centre += index
            if 0 <= centre < len(walls) and not walls[centre]:
                if maze._is_open_block(centre):
                    maze._close(index, side)
                    return centre
        return None

    def _centre_offsets(self, side: int) -> list[int]:
        """From a cell to the centres of the six blocks that hold one of its walls."""
        across = self._maze.width if side in (E, W) else 1
        ends = (0, self._maze._step[side])
        return [end + shift for end in ends for shift in (-across, 0, across)]
