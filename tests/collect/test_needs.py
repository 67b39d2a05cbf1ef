"""What a project needs: which Python, which libraries, and when a failure is this machine's."""

import os

import pytest

from analyzer.collect.pythons import oldest_allowed
from analyzer.collect.syntax import read_syntax
from analyzer.collect.tools.obstacles import lasting_obstacle
from analyzer.collect.tools.packages import _what_it_does
from analyzer.evidence.code import Code
from analyzer.evidence.folder import Folder
from analyzer.evidence.libraries import is_named_in, library_of
from analyzer.running import cache
from analyzer.running.account import Printed, without_random_folders
from analyzer.running.scratch import list_project

from tests.helpers import write


def folder_with(tmp_path, files):
    for name, text in files.items():
        write(f"p/{name}", text)
    return Folder(str(tmp_path / "p"), list_project("p"))


@pytest.mark.processes
def test_ruff_names_the_file_the_line_and_the_version(tmp_path):
    later = "class Maze:\n    def copy(self) -> Maze: ...\n"
    folder = folder_with(tmp_path, {
        "quotes.py": '\ufeff\r\nprint(f"{"a"}")\r\n', "later.py": later,
        "star.py": "try:\n    pass\nexcept* OSError:\n    pass\n", "typo.py": "prnt(1)\n",
        "lazy.py": f"from __future__ import annotations\n{later}", "slip.py": "x = = 1\n"})
    syntax = read_syntax(folder, folder.files)
    assert [need[:3] for need in syntax.needs] == [
        ((3, 14), "later.py", 2), ((3, 12), "quotes.py", 2), ((3, 11), "star.py", 3)]
    assert syntax.unparsable == ["slip.py"]


@pytest.mark.parametrize("files, minor", [
    ({"pyproject.toml": 'requires-python = "==3.14.3"'}, 14),
    ({"pyproject.toml": 'python = "^3.12.3"'}, 12), ({"pyproject.toml": 'python = "*"'}, 10),
    ({"pyproject.toml": 'requires-python = "~=3.11"'}, 11), ({".python-version": "3.13\n"}, 13)])
def test_the_oldest_python_that_a_project_allows(tmp_path, files, minor):
    assert oldest_allowed(folder_with(tmp_path, files)) == (3, minor)


def test_what_the_program_does_not_find_beside_itself(tmp_path):
    code = Code(folder_with(tmp_path, {
        "a_maze_ing.py": "import os, mlx, ui.rich, mazegen\nfrom __main__ import maze",
        "ui/rich.py": "import rich", "src/mazegen.py": "", "unused.py": "import numpy"}))
    assert code.from_elsewhere == ["mazegen", "rich"]
    assert code.foreign(code.program) == ["mlx", "rich"]


@pytest.mark.parametrize("module, declared, library", [
    ("PIL", "", "pillow"), ("mystery", "", None), ("mystery", "# a mystery\n", None),
    ("mystery", "python-mystery==2", "python-mystery"), ("my_lib", '["my-lib>=1"]', "my-lib"),
    ("mlx", "mlx", None), ("mazegen", "mazegen", None)])
def test_a_library_is_never_guessed_from_an_import(module, declared, library):
    assert library_of(module, declared) == library


def test_a_library_is_known_under_its_own_name():
    assert is_named_in("PyYAML==6", "yaml") and is_named_in("Pillow", "PIL")
    assert not is_named_in("enriched", "rich")


@pytest.mark.parametrize("printed, cause", [
    ("make: python3.14: No such file or directory", "python3.14"),
    ("/bin/sh: 1: sudo: not found", "sudo"),
    ("ERROR: Package 'a' requires a different Python: 3.11.7 not in '>=3.14'", "another version"),
    ("maze.c:1: fatal error: xcb/xcb.h: No such file or directory", "system package"),
    ("OSError: libxcb.so.1: cannot open shared object file", "system package"),
    ("make: flake8.: No such file or directory", ""), ("/bin/sh: 1: source: not found", ""),
    ("make: .venv/bin/uv: No such file or directory", ""),
    ("ERROR: No matching distribution found for curses", "")])
def test_whose_fault_a_failed_rule_is(printed, cause):
    found = lasting_obstacle(Printed(2, printed), None, "")
    assert cause in found and bool(found) == bool(cause)


def test_comments_docstrings_and_layout_are_no_other_code():
    assert _what_it_does('"""Old."""\nx=[1,\r\n2]') == _what_it_does("\ufeffx = [1, 2]  # new\n")
    assert _what_it_does("x = 1") != _what_it_does("x = 2")


def test_the_folders_that_are_named_at_random_are_left_out():
    said = "/tmp/build-via-sdist-vzae7qi4/mazegen-1.0.0/../mazegen is empty"
    assert without_random_folders(said) == "mazegen-1.0.0/../mazegen is empty"


def test_the_account_of_a_project_that_is_gone_is_removed():
    places = {name: cache.kept_account(name) for name in ("gone", "kept", "new")}
    for name in ("gone", "kept"):
        os.mkdir(name)
        cache.renew_account(places[name], os.path.abspath(name))
    os.rmdir("gone")
    cache.renew_account(places["new"], "https://example.invalid/new")
    assert [name for name in places if os.path.isdir(places[name])] == ["kept", "new"]


def test_a_module_with_the_name_of_its_own_package_is_no_library(tmp_path):
    code = Code(folder_with(tmp_path, {
        "a_maze_ing.py": "import maze.maze, ui.colorama", "maze/maze.py": "import maze.walls",
        "ui/colorama.py": "import colorama"}))
    assert code.foreign(code.program) == ["colorama"]
