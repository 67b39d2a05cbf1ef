import hashlib

import pytest

from analyzer import Options, check_text
from mazegen import Braider, Carver, GenerationError, Maze, MazeGenerator, Side
from mazegen.algorithms import ALGORITHMS
from mazegen.defects import DEFECTS, plant

from tests.helpers import CAUSES, generator, run_process


def opened(width, height, *walls):
    maze = Maze(width, height)
    for cell, side in walls:
        maze.open_wall(cell, side)
    return maze


def test_a_maze_answers_questions_about_its_cells():
    maze = opened(3, 2, ((0, 0), Side.E), ((1, 0), Side.S))
    assert maze.passages((1, 0)) == [Side.S, Side.W]
    assert maze.closed_sides((0, 0)) == [Side.S]
    assert maze.dead_ends() == [(0, 0), (1, 1)]
    assert (maze.walls((1, 1)), maze.loop_count()) == (0xE, 0)
    maze.open_wall((0, 1), Side.N)
    maze.open_wall((0, 1), Side.E)
    maze.open_wall((2, 0), Side.S)
    assert maze.loop_count() == 1


def test_an_open_block_needs_all_twelve_walls():
    walls = [((x, y), Side.E) for x in range(2) for y in range(3)]
    walls += [((x, y), Side.S) for x in range(3) for y in range(2)]
    assert opened(3, 3, *walls).has_open_3x3()
    assert not any(opened(3, 3, *set(walls) - {wall}).has_open_3x3() for wall in walls)


@pytest.mark.parametrize("cell, side", [((0, 0), Side.N), ((8, 3), Side.E),
                                        ((1, 1), Side.N), ((1, 0), Side.S), ((9, 0), Side.W)])
def test_the_border_and_the_42_never_open(cell, side):
    with pytest.raises(GenerationError):
        Maze(9, 7).open_wall(cell, side)


@pytest.mark.parametrize("width, height", [(9, 7), (10, 8), (20, 15)])
def test_the_42_is_the_assignments_and_is_centred(width, height):
    pattern, left, top = Maze(width, height).pattern, width // 2 - 3, height // 2 - 2
    rows = ["".join(".#"[(left + x, top + y) in pattern] for x in range(7)) for y in range(5)]
    assert rows == ["#...###", "#.....#", "###.###", "..#.#..", "..#.###"]
    assert not Maze(8, height).pattern and not Maze(width, 6).pattern


def test_carving_then_braiding():
    maze = Carver(Maze(12, 9), seed=3).carve()
    assert maze.loop_count() == 0 and maze.dead_ends()
    Braider(maze, seed=3).braid()
    assert maze.loop_count() >= 2 and not maze.dead_ends() and not maze.has_open_3x3()
    with pytest.raises(GenerationError):
        Carver(maze).carve()
    with pytest.raises(GenerationError):
        Braider(Maze(5, 5)).braid()


def test_a_cornered_dead_end_is_braided_without_opening_a_block():
    """A plus with a stub in each corner: the last corner's wall is the block's twelfth."""
    for seed in range(8):
        maze = opened(3, 3, *(((1, 1), side) for side in Side),
                      *(((1, y), side) for y in (0, 2) for side in (Side.E, Side.W)))
        Braider(maze, seed).braid()
        assert (maze.dead_ends(), maze.has_open_3x3(), maze.loop_count()) == ([], False, 3)


@pytest.mark.parametrize("request_, words", [
    ((2, 2, (0, 0), (1, 1)), "no room"),
    ((1, 9, (0, 0), (0, 8)), "no room"),
    ((0, 5, (0, 0), (1, 1)), "at least 1x1"),
    ((10**6, 10**6, (0, 0), (1, 1)), "at most"),
    ((9, 7, (1, 1), (8, 6)), "on the 42"),
    ((9, 7, (0, 0), (9, 6)), "outside"),
    ((9, 7, (0, 0), (0, 0)), "must differ"),
    ((9, 7, (0, 0), (8, 6), True, 1, "eller"), "unknown algorithm"),
    ((5000, 1, (0, 0), (1, 0), True, 1, "wilson"), "too slow"),
])
def test_impossible_requests(request_, words):
    with pytest.raises(GenerationError, match=words):
        MazeGenerator(*request_).generate()


def test_seeds_and_algorithms_give_different_mazes():
    texts = {generator(seed=seed, algorithm=name).to_text()
             for seed in (0, 5, -5, "five") for name in ALGORITHMS}
    assert len(texts) == 16


def test_a_picked_seed_gives_the_maze_again():
    first = generator(seed=None)
    assert generator(seed=first.seed).to_text() == first.to_text()


@pytest.mark.processes
def test_the_hash_seed_does_not_matter():
    arguments = ("--generate", "--seed", "word", "--defect", "corners-centre")
    runs = [run_process(*arguments, variables={"PYTHONHASHSEED": n}) for n in "12"]
    assert runs[0].returncode == 0 and runs[0].stdout == runs[1].stdout


def test_released_seeds_keep_their_mazes():
    """The samples pin seed 1; this pins other kinds of seed and other sizes."""
    texts = [generator(width, height, perfect, seed, name).to_text()
             for width, height in ((3, 3), (2, 7), (31, 12)) for perfect in (True, False)
             for seed in (0, -5, 10**20, "banana")
             for name in ("backtracker", "kruskal", "prim", "wilson")]
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "35556f824b01f132"


@pytest.mark.parametrize("name", [name for name in DEFECTS if name not in CAUSES])
@pytest.mark.parametrize("perfect", [True, False])
def test_a_rules_defect_breaks_that_rule_alone(name, perfect):
    if DEFECTS[name].perfect not in (None, perfect):
        with pytest.raises(GenerationError, match="can only be planted"):
            plant(generator(perfect=perfect), name)
        return
    expected = ["pattern" if name.startswith("pattern") else name]
    if name == "open-area" and perfect:
        expected.append("perfect")
    options = Options(mode="perfect" if perfect else "pacman")
    texts = {plant(generator(*size, perfect, seed), name)
             for size in ((13, 11), (16, 13), (18, 14)) for seed in range(3)}
    assert [check_text(text, options).failed_rules for text in texts] == [expected] * 9


@pytest.mark.parametrize("name, width, height", [
    ("pattern", 8, 6), ("pattern-missing", 12, 11), ("open-area", 2, 9),
    ("coherence", 3, 2), ("dead-ends", 3, 2),
])
def test_a_grid_without_room_for_a_defect(name, width, height):
    with pytest.raises(GenerationError, match="no room for the defect"):
        plant(generator(width, height), name)
