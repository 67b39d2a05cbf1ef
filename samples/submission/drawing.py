"""Drawing a maze in a terminal, with two spaces for each block."""

from mazegen import Cell, MazeGenerator

WALL_COLOURS = (47, 44, 43)
FLOOR, PATTERN, PATH, ENTRY, EXIT = 40, 100, 46, 42, 41


def draw(maze: MazeGenerator, entry: Cell, goal: Cell, shows_path: bool,
         wall_colour: int) -> str:
    """Return the picture. Cells and the walls between them are blocks."""
    blocks = [[wall_colour] * (2 * maze.width + 1)
              for _ in range(2 * maze.height + 1)]
    for (x, y), walls in maze.walls.items():
        row = blocks[2 * y + 1]
        row[2 * x + 1] = PATTERN if (x, y) in maze.pattern else FLOOR
        if not walls & 2:
            row[2 * x + 2] = FLOOR
        if not walls & 4:
            blocks[2 * y + 2][2 * x + 1] = FLOOR
    path = maze.solve(entry, goal) if shows_path else []
    for (x, y), (next_x, next_y) in zip(path, path[1:]):
        blocks[2 * y + 1][2 * x + 1] = PATH
        blocks[y + next_y + 1][x + next_x + 1] = PATH
    for (x, y), colour in ((entry, ENTRY), (goal, EXIT)):
        blocks[2 * y + 1][2 * x + 1] = colour
    paint = {code: f"\033[{code}m  " for code in range(40, 101)}
    return "\n".join("".join(map(paint.__getitem__, row)) + "\033[0m"
                     for row in blocks)
