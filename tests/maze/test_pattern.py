"""The 42, on grids that hold nothing but the drawing."""

import pytest

from analyzer import check_text

from tests.helpers import finding

ASSIGNMENT = "#...### #.....# ###.### ..#.#.. ..#.###"
FONTS = [
    ASSIGNMENT,
    "#.#.### #.#...# ###.### ..#.#.. ..#.###",
    "#.#...## #.#....# ###...## ..#...#. ..#...##",
    "#...#.#### #...#....# #####.#### ....#.#... ....#.#... ....#.####",
    "#.#..### #.#....# ####.### ..#..#.. ..#..###",
    "#.#.##. #.#...# ###..#. ..#.#.. ..#.###",
    "##.##.##### ##.##....## #####.##### ...##.##... ...##.#####",
    "#.#.... #.#.### ###...# ..#.### ..#.#.. ....###",
]


def cells_of(drawing, left=4, top=3, scale=1):
    return {(left + x * scale + dx, top + y * scale + dy)
            for y, row in enumerate(drawing.split()) for x, ink in enumerate(row)
            for dx in range(scale) for dy in range(scale) if ink == "#"}


def judged(closed, width=20, height=15):
    """An otherwise open grid, which is all that the pattern rule needs."""
    def digit(x, y):
        around = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
        return sum(1 << n for n, near in enumerate(around)
                   if (x, y) in closed or near in closed
                   or not (0 <= near[0] < width and 0 <= near[1] < height))
    rows = ["".join(f"{digit(x, y):X}" for x in range(width)) for y in range(height)]
    return check_text("\n".join(rows) + "\n\n0,0\n1,0\nE\n")


@pytest.mark.parametrize("font", FONTS)
@pytest.mark.parametrize("scale, left, top", [(1, 0, 0), (1, 20, 13), (2, 3, 1), (3, 1, 1)])
def test_any_font_in_any_place_passes(font, scale, left, top):
    assert judged(cells_of(font, left, top, scale), 36, 20).rules["pattern"] == "pass"


@pytest.mark.parametrize("cell", sorted(cells_of(ASSIGNMENT)))
def test_each_opened_cell_is_named(cell):
    found = finding(judged(cells_of(ASSIGNMENT) - {cell}), "pattern")
    assert (found.severity, found.cells) == ("error", (cell,))
    assert "not fully closed" in found.message


@pytest.mark.parametrize("scale", [2, 6])
def test_an_opened_cell_of_a_scaled_font_is_named(scale):
    cell = (4, 3 + scale)
    result = judged(cells_of(ASSIGNMENT, scale=scale) - {cell}, 50, 40)
    assert finding(result, "pattern").cells == (cell,)


@pytest.mark.parametrize("font", FONTS)
def test_a_stray_cell_is_named_beside_any_font(font):
    found = finding(judged(cells_of(font) | {(18, 13)}), "pattern")
    assert (found.severity, found.cells) == ("error", ((18, 13),))


@pytest.mark.parametrize("stray", [(9, 4), (9, 6), (7, 5), (6, 8), (3, 5)])
def test_a_stray_cell_that_touches_the_42_is_named(stray):
    found = finding(judged(cells_of(ASSIGNMENT) | {stray}), "pattern")
    assert (found.severity, found.cells) == ("error", (stray,))


def test_an_opened_cell_is_not_taken_for_a_stray_one_of_another_font():
    assert finding(judged(cells_of(FONTS[1]) - {(6, 4)}), "pattern").cells == ((6, 4),)


def test_sealing_the_pocket_of_the_4_is_a_stray_cell():
    assert finding(judged(cells_of(FONTS[1]) | {(5, 4)}), "pattern").cells == ((5, 4),)


@pytest.mark.parametrize("closed, words", [
    ({(3, 3)}, "do not draw a 42"),
    ({(x, (x * 7) % 15) for x in range(2, 18)}, "do not draw a 42"),
    ({(x, y) for x in range(12, 20) for y in range(9, 15)}, "whole area"),
    ({(x, y) for x in range(20) for y in range(15)}, "All 300 digits"),
])
def test_scattered_and_undug_cells_fail(closed, words):
    found = finding(judged(closed), "pattern")
    assert found.severity == "error" and words in found.message
    assert found.count == len(closed)


@pytest.mark.parametrize("drawing", [
    ".#.#. ##### .###. ..#..",
    "###.#.# ..#.#.# ###.### #.....# ###...#",
    "..##..###. .#.#.....# #..#...##. #####.#... ...#..####",
])
def test_an_unreadable_drawing_warns_and_is_shown(drawing):
    found = finding(judged(cells_of(drawing)), "pattern")
    assert found.severity == "warning" and drawing in found.message


@pytest.mark.parametrize("width, height, expected", [
    (8, 20, "skip"), (20, 6, "skip"), (9, 7, "warn"), (12, 20, "warn"), (20, 10, "warn"),
    (13, 11, "fail"),
])
def test_a_missing_42_depends_on_the_size(width, height, expected):
    assert judged(set(), width, height).rules["pattern"] == expected


@pytest.mark.parametrize("font",
                         ["#..## #...# ##.## .#.#. .#.##", "#..### #....# ##.### .#.#.. .#.###"])
def test_digits_that_are_two_cells_wide(font):
    assert judged(cells_of(font)).rules["pattern"] == "pass"
