"""Beginners' mistakes, one at a time: the first entry leads to the function that has it."""

import ast
import json
import sys
from pathlib import Path

import pytest

from analyzer import cli
from analyzer.collect.program import plan
from analyzer.evidence.variations import resized
from analyzer.running.interpreter import installed_pythons
from tests.helpers import CONFIG, write

pytestmark = pytest.mark.processes

PROGRAM = Path(__file__).with_name("beginner.py").read_text()
MISTAKES = {
    "loops through the 42": ("_ in neighbours(grid, pattern,", "_ in neighbours(grid, (),",
                             "pattern", "add_loops"),
    "too many loops": ('count("1") == 3', 'count("1") in (1, 2, 3)', "open-area", "add_loops"),
    "dead ends left": ("for x in range(len(row))", "for x in range(0, len(row), 2)", "dead-ends",
                       "add_loops"),
    "a door in the border": ("    save(config, grid, entry, goal)\n\n\nif",
                             "    grid[0][3] &= ~1\n    save(config, grid, entry, goal)\n\n\nif",
                             "borders", "main"),
    "a wall opened from one side": ("== 3:\n                    open_wall(grid, x, y, letter)",
                                    "== 3:\n                    row[x] &= ~STEPS[letter][2]",
                                    "coherence", "add_loops"),
    "the wrong generator": ("chance.choice", "random.choice", "seed", "carve"),
    "a fixed file name": ('open(config["OUTPUT_FILE"],', 'open("maze.txt",', "output", "save"),
    "appending": ('"w")', '"a")', "output", "save"),
    "a stack that is never popped": ("stack.pop()", "stack[-1]", "output", "carve"),
    "a wait that never ends": ("    path = solve(",
                               "    import os; os.read(os.pipe()[0], 1)\n    path = solve(",
                               "output", "save"),
}


def few_cases(habits, count, mode, wants_all):
    """The examples show most of these mistakes. The others need one of these cases."""
    if not habits.working_run:
        return []
    model = habits.working_cases[0]
    return [[plan.seed_cases(model)[0], *plan.unseeded_cases(model)[2:], resized(model, 14, 12),
             *plan.renamed_cases(model)[1:]]]


@pytest.fixture
def mazecheck(capsys):
    def run(*arguments):
        cli.run(list(map(str, arguments)), few_cases)
        return json.loads(capsys.readouterr().out)["results"][0]
    return run


def first_entry(mazecheck, before, after, *options):
    assert PROGRAM.count(before) == 1
    write("p/a_maze_ing.py", text := PROGRAM.replace(before, after))
    write("p/config.txt", CONFIG.replace("=3", "=20").replace("=2\n", "=15\n") + "SEED=1\n")
    result = mazecheck("--submission", "p", "--timeout", 2.5, "--python", sys.executable,
                       "--ignore", "bad-config", "--format", "json", *options)
    rules = result["entries"][0]["rules"]
    found = next(each for each in result["findings"] if each["rule"] == rules[0])
    return found["rule"], [node.name for node in ast.parse(text).body
                           if node.lineno <= (found["line"] or 0) <= node.end_lineno]


@pytest.mark.parametrize("name", MISTAKES)
def test_the_first_entry_leads_to_the_mistake(mazecheck, name):
    before, after, rule, function = MISTAKES[name]
    options = ["--mode", "perfect"] if rule == "output" else []  # one hang is enough
    assert first_entry(mazecheck, before, after, *options) == (rule, [function])


def test_a_seed_of_0_leads_to_the_seeding_and_not_to_a_draw(mazecheck):
    assert first_entry(mazecheck, 'Random(config.get("SEED"))', 'Random(int(config.get("SEED", 0))'
                       " or None)", "--only", "seed") == ("seed", ["main"])


def test_a_seed_of_0_that_chance_replaces_leads_to_that_line(mazecheck):
    before = PROGRAM[PROGRAM.index("def main("):PROGRAM.index('config.get("SEED"))')]
    after = f"def or_any(seed):\n    return seed or random.randint(1, 10**9)\n\n\n{before}"
    assert first_entry(mazecheck, before + 'config.get("SEED"))',
                       after + 'or_any(int(config.get("SEED", 0))))',
                       "--only", "seed") == ("seed", ["or_any"])


def test_no_place_is_better_than_a_guess(mazecheck):
    assert first_entry(mazecheck, "if not grid[y][x] &", "if not grid[x][y] &",
                       "--only", "path") == ("path", [])


@pytest.mark.parametrize("minor", [10, 11, 12, 13])
@pytest.mark.parametrize("name", ["too many loops", "the wrong generator"])
def test_on_each_python(mazecheck, name, minor):
    pythons = [each.executable for each in installed_pythons() if each.version[1] == minor]
    if not pythons:
        pytest.skip(f"Python 3.{minor} is not installed")
    before, after, rule, function = MISTAKES[name]
    assert first_entry(mazecheck, before, after, "--python", pythons[0]) == (rule, [function])


def test_a_42_that_is_left_out_leads_to_the_test_that_decides_it(mazecheck):
    before = PROGRAM[PROGRAM.index("    pattern = {("):PROGRAM.index("    if width < 9")]
    after = ("    pattern = set()\n    if height > 14:\n        left = width // 2 - 3\n"
             "        top = height // 2 - 2\n"
             "        pattern = {(left + x, top + y) for y, row in enumerate(FONT)\n"
             "                   for x, ink in enumerate(row) if ink == '#'}\n")
    assert first_entry(mazecheck, before, after, "--only", "pattern", "--runs", 4) == (
        "pattern", ["main"])


IN_SLOTS = """    class Cell:
        __slots__ = ("walls",)

    class Row(list):
        def __getitem__(self, x):
            return super().__getitem__(x).walls

        def __setitem__(self, x, walls):
            super().__getitem__(x).walls = walls

        def __iter__(self):
            return (cell.walls for cell in super().__iter__())

    cells = [[Cell() for _ in range(width)] for _ in range(height)]
    for cell in sum(cells, []):
        cell.walls = 15
    grid = tuple(map(Row, cells))
"""
IN_ARRAYS = "    grid = [__import__('array').array('B', [15] * width) for _ in range(height)]\n"


@pytest.mark.parametrize("grid", [IN_SLOTS, IN_ARRAYS], ids=["slots", "arrays"])
def test_walls_are_found_in_slots_and_in_arrays(mazecheck, grid):
    before = PROGRAM[PROGRAM.index("    grid = [[15]"):PROGRAM.rindex("    save(config")]
    after = grid + before.partition("\n")[2] + "    grid[0][3] &= 14\n"
    assert first_entry(mazecheck, before, after) == ("borders", ["main"])


def test_a_function_that_only_reads_the_mode_is_not_the_place_of_dead_ends(mazecheck):
    reader = "def is_off(word):\n    if word == 'True':\n        return False\n    return True\n"
    before = PROGRAM[PROGRAM.index("for x in range(len(row))"):PROGRAM.index("    grid = [[15]")]
    after = before.replace("range(len(row))", "range(0, len(row), 2)").replace(
        "def main(", f"{reader}\n\ndef main(")
    after += "    [is_off(config['PERFECT']) for _ in range(9)]\n"
    assert first_entry(mazecheck, before, after) == ("dead-ends", ["add_loops"])
