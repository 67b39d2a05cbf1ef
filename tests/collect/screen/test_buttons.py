"""Finding painted buttons."""

import pytest

from analyzer.collect.screen.buttons import painted_buttons
from analyzer.collect.screen.frame import frame_of_window
from analyzer.maze.reading.maze import parse_maze
from analyzer.running.session import Pixels
from mazegen import MazeGenerator

from tests.styles import ENTRY, EXIT, WINDOW, blocks, drawn


def test_only_a_rectangle_with_a_label_is_a_button():
    plain = [0] * 10 + [9] * 60 + [0] * 10
    label = [plain[:20 + y] + [1, 1, 9, 9, 9] * 6 + plain[50 + y:] for y in range(12)]
    gap = [[0] * 80] * 6
    rows = gap + [plain] * 6 + label + [plain] * 6 + gap + [plain] * 24 + gap
    data = b"".join(bytes([blue, 0, 0, 255]) for row in rows for blue in row)
    assert painted_buttons(frame_of_window(Pixels(80, len(rows), data))) == [(40, 18)]


@pytest.mark.parametrize("style", WINDOW)
def test_a_maze_has_no_buttons(style):
    grid = parse_maze(MazeGenerator(15, 13, ENTRY, EXIT, False, 1).to_text()).grid
    assert painted_buttons(drawn(style, blocks(grid))) == []
