"""The "42" in the assignment's font."""

from .sides import Cell

FONT = (
    "#...###",
    "#.....#",
    "###.###",
    "..#.#..",
    "..#.###",
)
FONT_WIDTH, FONT_HEIGHT = len(FONT[0]), len(FONT)


def forty_two(left: int, top: int, scale: int = 1) -> frozenset[Cell]:
    return frozenset(
        (left + x, top + y)
        for y in range(FONT_HEIGHT * scale)
        for x in range(FONT_WIDTH * scale)
        if FONT[y // scale][x // scale] == "#"
    )


def centred_forty_two(width: int, height: int) -> frozenset[Cell]:
    """The 42 of a grid, or no cells if no corridor would fit around it.

    The gap column lies on width // 2 and the middle row on height // 2, which
    keeps free the one centre cell that every release of the school's tool accepts.
    """
    if width < FONT_WIDTH + 2 or height < FONT_HEIGHT + 2:
        return frozenset()
    return forty_two(width // 2 - FONT_WIDTH // 2, height // 2 - FONT_HEIGHT // 2)
