"""Made-up ways to draw a maze, in a terminal and in a window."""

from analyzer.collect.screen.frame import frame_of_window
from analyzer.collect.screen.terminal import Terminal
from analyzer.model.grid import CLOSED
from analyzer.running.session import Pixels

ENTRY, EXIT = (0, 2), (9, 12)
_JUNCTIONS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"


def blocks(grid, path=(), marks=True):
    """What stands at each place of a grid twice as fine: cells, the walls between, and posts."""
    rows = [["wall"] * (2 * grid.width + 1) for _ in range(2 * grid.height + 1)]
    for index, walls in enumerate(grid.cells):
        x, y = (2 * n + 1 for n in grid.cell(index))
        rows[y][x] = "42" if walls == CLOSED else "floor"
        rows[y][x + 1] = "wall" if walls & 2 else "floor"
        rows[y + 1][x] = "wall" if walls & 4 else "floor"
    for (x, y), (next_x, next_y) in zip(path, path[1:]):
        rows[2 * y + 1][2 * x + 1] = rows[y + next_y + 1][x + next_x + 1] = "path"
    for (x, y), name in ((ENTRY, "entry"), (EXIT, "exit")) * marks:
        rows[2 * y + 1][2 * x + 1] = name
    return rows


def _lined(across, post, cell_height=1):
    def draw(rows, colour):
        lines = []
        for y, row in enumerate(rows):
            line = ""
            for x, kind in enumerate(row):
                width = across if x % 2 else 1
                if kind != "wall":
                    line += {"floor": " ", "path": ".", "42": "#" * width, "entry": "S",
                             "exit": "E"}[kind].center(width)
                else:
                    sign = "-" * width if x % 2 else "|" if y % 2 else post(rows, x, y)
                    line += f"\x1b[3{colour}m{sign}\x1b[0m"
            lines += [line] * (cell_height if y % 2 else 1)
        return lines
    return draw


def _junction(rows, x, y):
    around = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
    return _JUNCTIONS[sum(1 << n for n, (i, j) in enumerate(around)
                          if 0 <= j < len(rows) and 0 <= i < len(rows[0])
                          and rows[j][i] == "wall")]


def _code(kind, colour):
    return {"wall": 20 + colour, "floor": 0, "path": 6, "42": 8, "entry": 2, "exit": 1}[kind]


def _painted(paint):
    return lambda rows, colour: ["".join(paint(kind, colour, x, y) for x, kind in enumerate(row))
                                 + "\x1b[0m" for y, row in enumerate(rows)]


def _halves(rows, colour):
    return ["".join(f"\x1b[38;5;{_code(top, colour)};48;5;{_code(bottom, colour)}m▀"
                    for top, bottom in zip(*pair)) + "\x1b[0m"
            for pair in zip(rows[::2], [*rows[1::2], ["floor"] * len(rows[0])])]


TERMINAL = {
    "ascii": _lined(3, lambda *_: "+"),
    "narrow": _lined(1, lambda *_: "+"),
    "tall box": _lined(5, _junction, 2),
    "spaces": _painted(lambda kind, colour, x, y: f"\x1b[48:5:{_code(kind, colour)}m  "),
    "full blocks": _painted(lambda kind, colour, x,
                            y: f"\x1b[38;5;{_code(kind, colour)}m█\x1b[2b"),
    "reverse video": _painted(lambda kind, colour, x, y: f"\x1b[7;38;5;{_code(kind, colour)}m "),
    "emoji": _painted(lambda kind, colour, x, y: {
        "wall": "🟥🟦"[colour % 2], "floor": "⬜\ufe0f", "path": "🐾", "42": "🟨", "entry": "🐭",
        "exit": "🧀"}[kind]),
    "gradient": _painted(lambda kind, colour, x, y: f"\x1b[48;2;{8 * x};{9 * y};{colour}m  "
                         if kind == "wall" else f"\x1b[48;5;{_code(kind, 0)}m  "),
    "half blocks": _halves,
}
# The pixels of a wall and of a cell, and whether walls have a texture.
WINDOW = {"thin lines": (1, 19, False), "blocks": (12, 12, False), "bricks": (8, 25, True)}


def on_terminal(*outputs):
    terminal = Terminal()
    for output in outputs:
        terminal.add(output.encode())
    return terminal.frame()


def as_output(style, rows, colour=1):
    return "A-Maze-ing\r\n" + "".join(f"   {line}\r\n" for line in TERMINAL[style](rows, colour))


def drawn(style, rows, colour=1):
    if style in TERMINAL:
        return on_terminal(as_output(style, rows, colour), "1. New  2. Path\r\n")
    wall, cell, has_texture = WINDOW[style]
    lines = []
    for y, row in enumerate(rows):
        plain, textured = (bytes(4 * 30) + b"".join(
            bytes([_code(kind, colour) * 47 % 256, 99, blue * (kind == "wall"), 255])
            * (cell if x % 2 else wall) for x, kind in enumerate(row)) + bytes(4 * 9)
            for blue in (0, 50 * has_texture))
        lines += [textured if dy % 4 else plain for dy in range(cell if y % 2 else wall)]
    lines = [bytes(len(lines[0]))] * 17 + lines
    return frame_of_window(Pixels(len(lines[0]) // 4, len(lines), b"".join(lines)))
