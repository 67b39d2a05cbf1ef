"""What is loaded or cached ahead, so that each run or tool need not do it again."""

import pytest

from analyzer.collect.files import open_folder
from analyzer.collect.program.driver import RunOptions
from analyzer.collect.program.single import run_case
from analyzer.collect.tools.mypy_cache import config_with_plugins
from analyzer.running.preload import Preload

from tests.driving import EXAMPLE
from tests.helpers import write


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


@pytest.mark.parametrize("text, name", [("plugins = ['pydantic.mypy']", "pyproject.toml"),
                                        ("plugins = [\n  '/work/theirs.py',\n]", ""),
                                        ("strict = true\n# plugins = []", "")])
def test_only_a_config_with_plugins_gets_a_mypy_cache_of_its_own(text, name):
    write("p/pyproject.toml", f"[tool.mypy]\n{text}\n")
    with open_folder("p") as folder:
        assert config_with_plugins(folder)[0] == name
