"""Reading the maze off a screen."""

from random import Random
from types import SimpleNamespace

import pytest

from analyzer.collect.program.habits import run_examples
from analyzer.collect.program.plan import example_cases
from analyzer.collect.screen import blind, features, sighting
from analyzer.collect.screen.fitting import compared, fit
from analyzer.collect.screen.frame import frame_of_window
from analyzer.collect.screen.sighting import newest
from analyzer.collect.screen.terminal import Terminal
from analyzer.maze.lanes import Walls
from analyzer.maze.reading.maze import parse_maze
from analyzer.maze.search import flood, shortest_route, shortest_routes
from analyzer.model.grid import E, S
from analyzer.model.picture import Screen
from analyzer.running.session import Pixels
from mazegen import MazeGenerator

from tests.collect.menu.menus import source
from tests.rules.program.runs import TEMPLATE
from tests.styles import ENTRY, EXIT, TERMINAL, WINDOW, as_output, blocks, drawn, on_terminal

STYLES = [*TERMINAL, *WINDOW]


def maze(seed, perfect=True):
    return parse_maze(MazeGenerator(15, 13, ENTRY, EXIT, perfect, seed).to_text()).grid


def route(grid, goal=EXIT):
    passages, start = Walls(grid).passages(), grid.at(*ENTRY)
    rings, _ = flood(passages, start, None)
    return list(map(grid.cell, shortest_route(passages, rings, start, grid.at(*goal))))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", [1, 2])
def test_any_style_is_read_with_its_path_marks_and_colour(style, seed):
    grid = maze(seed, perfect=seed == 1)
    plain, solved, wrong, bare, recoloured = (fit(drawn(style, *how), grid) for how in (
        [blocks(grid)], [blocks(grid, route(grid))], [blocks(grid, route(grid, (14, 0)))],
        [blocks(grid, marks=False)], [blocks(grid), 2]))
    assert [features.shows_path(each, ENTRY, EXIT) for each in (plain, solved, wrong)] == [
        False, True, False]
    assert features.unmarked(solved, ENTRY, EXIT) == []
    assert features.unmarked(bare, ENTRY, EXIT) == ["entry", "exit"]
    assert features.is_recoloured(plain, recoloured) and not features.is_recoloured(plain, solved)


@pytest.mark.parametrize("style", STYLES)
def test_one_flipped_wall_never_passes(style):
    grid, random = maze(3), Random(style)
    for side in (E, S) * 4:
        x, y, is_closed = random.choice(compared(grid, side))
        rows = blocks(grid)
        rows[2 * y + 1 + (side == S)][2 * x + 1 + (side == E)] = "floor" if is_closed else "wall"
        assert fit(drawn(style, rows), grid) is None


@pytest.mark.parametrize("style", [style for style in STYLES if style != "gradient"])
def test_another_maze_is_proved_apart_and_the_same_one_never(style):
    grid, other = maze(4), maze(5)
    frame = drawn(style, blocks(other, route(other)))
    reading = blind.read(frame, grid)
    assert fit(frame, grid) is None and len(reading.differences) > 50
    assert features.has_same_walls(reading.shown, fit(frame, other))
    assert blind.read(frame, other).differences == []


def in_a_window(grid, blue=200, red=0, top=0):
    """`blue` is of its walls, and `red` of its floor."""
    lines = [b"".join(bytes([blue, 99, 0, 255] if kind == "wall" else [0, 0, red, 255]) * 6
                      for kind in row) for row in blocks(grid) for _ in range(6)]
    lines = [bytes(len(lines[0]))] * top + lines
    return frame_of_window(Pixels(len(lines[0]) // 4, len(lines), b"".join(lines)))


@pytest.mark.parametrize("blue, red, is_another", [
    (60, 0, False), (200, 0, True), (60, 200, True), (50, 200, False)])
def test_a_wall_that_only_deepens_is_not_recoloured_unless_the_floor_is(blue, red, is_another):
    grid = maze(1)

    def painted(wall, floor=0):
        return fit(in_a_window(grid, wall, floor), grid)

    assert features.is_recoloured(painted(50), painted(blue, red)) == is_another


@pytest.mark.parametrize("sides, steps", [
    ([6, 12, 3, 9], [[0], [1, 2], [3]]), ([2, 12, 0, 1], [[0], [1], [3]]), ([2, 8, 0, 0], [[0]])])
def test_every_shortest_route_counts_as_the_path(sides, steps):
    assert shortest_routes(maze(1)._replace(width=2, height=2, cells=bytes(sides)), 0, 3) == steps


@pytest.mark.parametrize("margin", [0, 9])
def test_a_new_maze_in_a_window_is_found_whether_or_not_it_has_moved(margin):
    first, second = fit(in_a_window(maze(1)), maze(1)), in_a_window(maze(2), top=margin)
    assert newest(second, maze(2), first).east == first.east + margin * second.width
    assert newest(second, maze(1), first) is None


def test_a_maze_that_is_unreadable_by_chance_is_looked_at_again(monkeypatch):
    verdicts = iter(["same", "unread", "other", "unread", "other"])

    def look(program, case, reveal):
        verdict = next(verdicts)
        return sighting.View(sighting.Sighting(case, verdict), "frame", verdict != "unread")

    monkeypatch.setattr(sighting, "_look", look)
    habits = SimpleNamespace(working_run=SimpleNamespace(case=example_cases("auto")[0]),
                             template=TEMPLATE)
    seen = sighting.look_in_each_mode(SimpleNamespace(habits=habits, mode="auto"))
    assert [each.sighting.verdict for each in seen] == ["same", "other", "other"]


def test_text_or_an_undug_grid_is_no_maze():
    grid = maze(1)
    undug = grid._replace(cells=bytes([15]) * len(grid.cells))
    for frame in (on_terminal("A maze? 1234 " * 999), drawn("ascii", blocks(undug)),
                  on_terminal("")):
        assert fit(frame, grid) is None and blind.read(frame, grid) is None


def test_the_lowest_maze_counts_where_the_terminal_scrolls():
    frame = on_terminal(*(as_output("ascii", blocks(maze(seed))) for seed in (1, 2)))
    assert newest(frame, maze(1)) is None and newest(frame, maze(2))


@pytest.mark.parametrize("wipe", ["\x1b[H\x1b[2J", "\x1b[H", ""])
def test_a_flood_of_frames_is_dropped_but_for_the_last(wipe):
    terminal, early = Terminal(), (wipe + as_output("spaces", blocks(maze(1)))).encode()
    for _ in range(999):
        terminal.add(early)
        assert len(terminal._pending) < 2**19
    terminal.add((wipe + as_output("spaces", blocks(maze(2)))).encode())
    assert newest(terminal.frame(), maze(2)) and not terminal.is_lossy


def test_a_screen_is_kept_as_runs_of_text():
    screen = on_terminal("\x1b[38;2;1;2;3m<img/src=x>\x1b]8;;x\x07").screen("<b>")
    assert screen == Screen("<b>", [[("<img/src=x>", 0x010203, 1), (" ", 0xD0D0D0, 1)],
                                    [(" " * 12, 0xD0D0D0, 1)]])


PICTURES = {
    "nothing": ("", "blank"),
    "noise": ('import random\nfor _ in range(40): print(*random.choices("# ", k=40))', "unread"),
    "a message over the maze": ('show()\nprint("\\033[4;9H\\033[40m" + " " * 44)', "unread"),
}


@pytest.mark.processes
@pytest.mark.parametrize("name", PICTURES)
def test_a_screen_without_the_whole_maze_is_not_taken_for_another_maze(programs, name):
    code, verdict = PICTURES[name]
    program = run_examples(programs.launcher(source("", before=f"{code}\nsys.exit()")), "perfect")
    [view] = sighting.look_in_each_mode(program)
    assert (view.sighting.verdict, view.sighting.just_ended) == (verdict, True)
    assert view.sighting.printed_little == (name == "nothing")


@pytest.mark.processes
def test_a_program_that_starts_another_one_may_draw_there(programs):
    text = source("", before="import os\nos.system('true')\nsys.exit()")
    [view] = sighting.look_in_each_mode(run_examples(programs.launcher(text), "perfect"))
    assert not view.sighting.just_ended
