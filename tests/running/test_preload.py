"""What is loaded or cached ahead, so that each run or tool need not do it again."""

import re
from pathlib import Path

import pytest

from analyzer.collect.files import open_folder
from analyzer.collect.tools.mypy_cache import config_with_plugins
from analyzer.running.preload import Preload

from tests.helpers import write
from tests.submitting import SAVES, grade, messages, submit

IS_FORK = "'mazecheck_hook.server' in sys.modules"


def runs_in_trace(mazecheck, program, kind):
    result = grade(mazecheck, submit(program), "--only", "crash", "--trace", "trace.txt")
    assert result["status"] == "pass", messages(result)
    return re.findall(rf"(?m)^0\d\d: {kind} run.*", Path("trace.txt").read_text())


def test_only_harmless_libraries_are_loaded_ahead_and_none_that_is_theirs():
    preload = Preload({"random", "maze"}, "a_maze_ing.py")
    for name in "json", "maze", "random", "rich.table", "pygame", "tkinter.ttk", "json":
        preload.note("import", name)
    assert preload.modules == ["json", "rich.table"]


@pytest.mark.processes
def test_a_fork_finds_loaded_what_no_import_statement_names(mazecheck):
    program = (f"import sys\nassert ('colorsys' in sys.modules) == ({IS_FORK})\n"
               f"__import__('colorsys')\n{SAVES}")
    assert not runs_in_trace(mazecheck, program, "faithful")  # as a crash in a fork would need


@pytest.mark.processes
def test_a_fork_finds_their_modules_compiled(mazecheck):
    program = ("import sys\nfrom mazecheck_hook.imports import compiled\n"
               f"assert any(path.endswith('/habits.py') for path, _ in compiled) == ({IS_FORK})\n")
    assert not runs_in_trace(mazecheck, program + SAVES, "faithful")


@pytest.mark.parametrize("text, name", [("plugins = ['pydantic.mypy']", "pyproject.toml"),
                                        ("plugins = [\n  '/work/theirs.py',\n]", ""),
                                        ("strict = true\n# plugins = []", "")])
def test_only_a_config_with_plugins_gets_a_mypy_cache_of_its_own(text, name):
    write("p/pyproject.toml", f"[tool.mypy]\n{text}\n")
    with open_folder("p") as folder:
        assert config_with_plugins(folder)[0] == name
