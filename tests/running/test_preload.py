"""What is loaded ahead, so that each fork need not load it again."""

import pytest

from analyzer.collect.program.driver import RunOptions
from analyzer.collect.program.single import run_case
from analyzer.running.preload import Preload

from tests.driving import EXAMPLE


def new_process_and_fork(programs, source):
    """Return what the program prints in a first run, and then in a fork."""
    launcher = programs.launcher(source)
    return [run_case(launcher, EXAMPLE, "", RunOptions(20, is_fork=is_fork)).words.tail
            for is_fork in (False, True)]


def test_only_harmless_libraries_are_loaded_ahead_and_none_that_is_theirs():
    preload = Preload({"random", "maze"}, "a_maze_ing.py")
    for name in "json", "maze", "random", "rich.table", "pygame", "tkinter.ttk", "json":
        preload.note("import", name)
    assert preload.modules == ["json", "rich.table"]


@pytest.mark.processes
def test_a_fork_finds_loaded_what_no_import_statement_names(programs):
    source = "import sys\nprint('colorsys' in sys.modules)\n__import__('colorsys')"
    assert new_process_and_fork(programs, source) == ["False", "True"]


@pytest.mark.processes
def test_a_fork_finds_their_modules_compiled(programs):
    source = ("from mazecheck_hook.imports import compiled\nimport habits\n"
              "print(any(path.endswith('/habits.py') for path, _ in compiled))")
    assert new_process_and_fork(programs, source) == ["False", "True"]
