"""Pictures of a maze: what is marked, and how a terminal and an SVG file show it."""

import json
import os
import tracemalloc
from xml.etree import ElementTree

import pytest

from analyzer import Options
from analyzer.check import check_content
from analyzer.gradebook.stored_pictures import (
    picture_from_data, picture_to_data, screen_from_data, screen_to_data,
)
from analyzer.model.grid import E, N, S, W
from analyzer.model.options import Window
from analyzer.model.picture import MARKS, Screen
from analyzer.reports import Report, render
from analyzer.reports.drawing import draw
from analyzer.reports.style import Style
from tests.helpers import GAP, PERFECT, SAMPLES, generator, run_process, text, write

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def ascii_terminal(plain_environment, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")


def checked(content, columns=60, rows=60, name="m.txt", **options):
    return check_content(content, Options(**options), name, Window(columns, rows))


def sample(name, **options):
    return checked((SAMPLES / name).read_text(), **options)


def with_gaps(width, height, gaps):
    rows = generator(width, height, perfect=True).to_text().split("\n")
    for x, y, side in gaps:
        rows[y] = rows[y][:x] + f"{int(rows[y][x], 16) & ~side:X}" + rows[y][x + 1:]
    return "\n".join(rows)


def svg_of(result):
    return ElementTree.fromstring(render("svg", Report([result])))


def test_a_perfect_maze_has_no_dead_ends_marked_and_its_gap_is_pointed_at():
    assert draw(checked(GAP).picture, Style()) == [
        "    0   1   2",
        "  +---+:::+---+ <- gap in the border",
        "0 | S . > . v |",
        "  +---+---+ . +",
        "1 | E . < . < |",
        "  +---+---+---+",
        "S entry   E exit   : gap in the border   > path",
    ]


def test_a_pacman_maze_shows_which_walls_of_its_dead_ends_may_open():
    picture = checked(text("9113 AAAA EC46 FFFF", "0,0 3,0 EEE"),
                      mode="pacman").picture
    assert picture.cells["real"] == [(0, 2)]
    # Its west wall is the border, and its south wall faces a closed cell.
    assert picture.walls["may-open"] == [(0, 2, E)]
    assert draw(picture, Style())[6] == "2 | * /           |"


def test_an_enclosed_dead_end_has_three_walls_that_must_stay():
    picture = sample("pass/board-prim.txt").picture
    assert picture.cells["enclosed"] == [(12, 6), (12, 8)] and "real" not in picture.cells
    assert picture.walls["must-stay"] == [
        (12, 6, N), (12, 6, E), (12, 6, S), (12, 8, N), (12, 8, S), (12, 8, W)]


def test_a_wall_that_would_open_a_3x3_area_is_not_offered():
    picture = checked(text("D13 902 C46", "1,0 2,2 ESS"), mode="pacman").picture
    assert picture.cells["real"] == [(0, 0)] and "may-open" not in picture.walls


@pytest.mark.parametrize("content, flags, is_drawn", [
    (PERFECT, [], False), (PERFECT, ["--draw"], True), (GAP, ["--no-draw"], False),
    (GAP, [], True), (GAP, ["m.txt"], False), (PERFECT, ["m.txt", "--draw"], True),
])
def test_when_it_is_drawn(mazecheck, content, flags, is_drawn):
    assert ("+---+" in mazecheck(write("m.txt", content), *flags).out) == is_drawn


@pytest.mark.parametrize("rule, mark, sign, least", [
    ("coherence", "one-sided", "~", 1), ("borders", "gap", ":", 1), ("open-area", "block", "%", 9),
    ("connectivity", "unreachable", "?", 2), ("perfect", "loop", "@", 4),
    ("path", "break", "X", 1), ("path", "crossed", "&", 1), ("shortest-path", "break", "X", 1),
    ("dead-ends", "real", "*", 3), ("pattern-stray", "fault", "!", 1),
])
def test_each_fault_can_be_seen(rule, mark, sign, least):
    result = sample(f"fail/rule-{rule}.txt", mode="perfect" if rule == "perfect" else "auto")
    lines = draw(result.picture, Style())
    assert "".join(line[:84] for line in lines[1:32]).count(sign) >= least
    assert f"{sign} {MARKS[mark]}" in " ".join(lines[32:])
    svg = svg_of(result)
    assert len(svg.findall(f".//*[@class='{mark}']")) == 2  # in the maze and in the legend
    assert MARKS[mark] in [each.text for each in svg.iter(f"{SVG}text")]


def test_every_fault_of_a_large_maze_is_in_the_picture_or_in_a_crop():
    gaps = [(7, 0, N), (119, 52, E), (60, 89, S)]
    picture = checked(with_gaps(120, 90, gaps), 25, 20).picture
    assert [part.walls["gap"] for part in (picture, *picture.crops)] == [[gap] for gap in gaps]
    lines = draw(picture, Style(columns=60))
    assert max(map(len, lines)) <= 60 and sum(line.endswith("<-") for line in lines) == 3
    assert "x 0 to 24 and y 0 to 19 of the 120x90 maze" in " ".join(lines)
    assert not picture.has_more_faults


def test_a_whole_large_maze_has_a_ring_and_a_crop_for_each_fault():
    result = checked(with_gaps(120, 90, [(7, 0, N), (119, 52, E)]), 500, 500)
    radii = [float(ring.get("r")) for ring in svg_of(result).findall(".//*[@class='ring']")]
    assert len(result.picture.crops) == 2 and len(radii) == 4
    assert min(radii[:2]) > 120 * 20 / 100  # a hundredth of the maze's width


def test_a_fault_that_is_everywhere_gets_no_crops_and_is_said_to_go_on():
    picture = checked(generator(60, 60, perfect=True).to_text(), 20, 20, mode="pacman").picture
    assert not picture.crops and picture.has_more_faults and picture.cells["real"]


def test_many_dead_ends_do_not_bury_a_gap():
    result = checked(with_gaps(50, 50, [(7, 0, N)]), mode="pacman")
    assert len(result.picture.cells["real"]) > 100
    assert len(svg_of(result).findall(".//*[@class='ring']")) == 1
    pointed_at = [line for line in draw(result.picture, Style(columns=130)) if "<-" in line]
    assert len(pointed_at) == 1 and pointed_at[0].endswith("<- gap in the border")


def test_a_name_stays_text_in_an_svg_file():
    name = "<script>\x1b&\udcff.txt"
    svg = svg_of(checked(PERFECT, name=name))
    assert svg.find(f"{SVG}title").text == "PASS <script>\\x1b&\\xff.txt"


def test_a_picture_and_a_screen_come_back_from_a_record_as_they_were():
    picture = checked(with_gaps(30, 20, [(7, 0, N), (29, 15, E)]), 10, 10, mode="pacman").picture
    data = json.loads(json.dumps(picture_to_data(picture)))
    assert picture.crops and picture_from_data(data) == picture
    with pytest.raises(ValueError):
        picture_from_data({**data, "width": 11})
    screen = Screen("title", [[("ab", 1, 2)]], b"\x89PNG")
    assert screen_from_data(json.loads(json.dumps(screen_to_data(screen)))) == screen


@pytest.mark.parametrize("variables, flags, is_coloured", [
    ({}, [], False), ({"FORCE_COLOR": "1"}, [], True), ({"FORCE_COLOR": ""}, [], False),
    ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, [], False),
    ({"NO_COLOR": "1"}, ["--color", "always"], True),
    ({"FORCE_COLOR": "1"}, ["--color", "never"], False),
])
def test_colour(mazecheck, monkeypatch, variables, flags, is_coloured):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("\x1b[" in mazecheck(write("m.txt", GAP), *flags).out) == is_coloured


@pytest.mark.parametrize("encoding, corner", [("ascii", "+---"), ("utf-8", "\u250c\u2500")])
@pytest.mark.processes
def test_the_drawing_follows_the_streams_encoding(monkeypatch, encoding, corner):
    monkeypatch.delenv("LC_ALL")
    ran = run_process(write("l\xe9.txt", GAP), variables={"PYTHONIOENCODING": encoding})
    assert ran.returncode == 1 and corner in ran.stdout.decode(encoding)


@pytest.mark.parametrize("content, code", [(PERFECT, 0), (GAP, 1)])
def test_an_svg_file_is_written_for_any_maze_and_can_be_written_again(mazecheck, content, code):
    write("p/m.txt", content)
    assert [mazecheck("p", "-o", "p/m.svg").code for _ in range(2)] == [code, code]
    assert ElementTree.parse("p/m.svg").find(".//*[@class='wall']") is not None


def test_generating_into_an_svg_file_writes_the_picture(mazecheck):
    assert mazecheck("--generate", "--seed", 1, "-o", "m.svg").code == 0
    assert ElementTree.parse("m.svg").find(".//*[@class='enclosed']") is not None


@pytest.mark.parametrize("arguments", [
    "m.txt -o out.png", "m.txt -o out.JPG --format svg", "--generate -o out.pdf",
    "m.txt n.txt -o out.svg", "m.txt --no-draw -o out.svg", "--evaluate . -o out.svg",
])
def test_a_picture_that_cannot_be_made_is_refused_before_anything_is_written(mazecheck, arguments):
    write("m.txt", PERFECT)
    write("n.txt", PERFECT)
    ran = mazecheck(*arguments.split())
    assert (ran.code, ran.out) == (2, "") and "SVG" in ran.err
    assert sorted(os.listdir()) == ["m.txt", "n.txt"]


def test_the_picture_of_a_long_path_keeps_no_list_of_all_its_steps():
    steps = 50_000
    row = f"D{'5' * (steps - 1)}7\n\n0,0\n{steps},0\n{'E' * steps}\n"
    tracemalloc.start()
    try:
        result = checked(row, mode="perfect")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.picture.path and peak < 60 * steps
