"""What docs/student.md and docs/cli.md tell the reader to do."""

import os
import re
import shlex
import sys
import types

import pytest

from analyzer import check_text
from analyzer.cli.options import GROUPS

from tests.helpers import COMMAND, ROOT, generator, write

PAGE = (ROOT / "docs/student.md").read_text()


@pytest.fixture
def recipe(monkeypatch):
    """Return a function that loads the recipe for a student's tests, on a given generator."""
    write("bin/mazecheck", f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"').chmod(0o755)
    monkeypatch.setenv("PATH", f"{os.path.abspath('bin')}:{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def load(maze_text):
        monkeypatch.setitem(sys.modules, "my_maze", types.SimpleNamespace(maze_text=maze_text))
        exec(re.search(r"(?s)```python\n(.*?)```", PAGE)[1], names := {})
        return names
    return load


def correct(seed, perfect):
    return generator(perfect=perfect, seed=seed).to_text()


@pytest.mark.processes
def test_the_recipe_passes_correct_mazes(recipe, tmp_path):
    tests = recipe(correct)
    tests["test_perfect_mazes"](tmp_path)
    tests["test_pacman_mazes"](tmp_path)
    assert len(list(tmp_path.glob("seed-*.txt"))) == 100


@pytest.mark.processes
@pytest.mark.parametrize("wrong, words", [(correct(1, False), "loop"), ("", "empty")],
                         ids=["loops", "empty"])
def test_the_recipe_shows_the_report_on_the_one_wrong_maze(recipe, tmp_path, wrong, words):
    tests = recipe(lambda seed, perfect: wrong if seed == 57 else correct(seed, perfect))
    with pytest.raises(AssertionError, match="seed-57.txt") as raised:
        tests["test_perfect_mazes"](tmp_path)
    assert words in str(raised.value)


def test_the_example_of_a_maze_file_is_correct():
    lines = re.search(r"(?s)```text\n(D53.*?)```", PAGE)[1].splitlines()
    result = check_text("".join(line[:8].strip() + "\n" for line in lines))
    assert result.passed and not result.findings


def test_the_reference_has_every_option():
    pages = (ROOT / "docs/cli.md").read_text() + (ROOT / "docs/generator.md").read_text()
    flags = {flag for options in GROUPS.values() for option in options for flag in option.opts}
    assert flags <= set(re.findall(r"-[-\w]+", pages))
