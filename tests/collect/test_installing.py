"""--install, from a local folder of wheels."""

import os
import sys
from pathlib import Path

import pytest
from samples.rebuild import wheel_of

from analyzer.collect import requirements
from analyzer.evidence.code import Code, read_source
from analyzer.evidence.folder import Folder
from analyzer.running.scratch import list_project

from tests.helpers import write
from tests.submitting import SAVES, grade, messages, submit


def wanted(files, program="import rich, PIL.Image, curses, mlx, mystery, helper"):
    for name, text in {"a_maze_ing.py": program, "lib/helper.py": "import readchar",
                       "unused.py": "import numpy", **files}.items():
        write(f"p/{name}", text)
    code = Code(folder := Folder("p", list_project("p")))
    return requirements.requirements_for(code.foreign(code.program),
                                         requirements.declared_in(folder))


@pytest.mark.parametrize("files, rich", [
    ({}, "rich"),
    ({"conf/requirements.txt": "curses\nmlx\nRich == 13.1  # pretty\nscipy\n"}, "rich==13.1"),
    ({"requirements.txt": "rich>=13\n".encode("utf-16")}, "rich>=13"),
    ({"pyproject.toml": '[project]\ndependencies = ["rich[jupyter]>=13; os_name != \'nt\'"]'},
     "rich>=13"),
    ({"pyproject.toml": '[tool.poetry.dependencies]\nrich = "^13.1"'}, "rich<14,>=13.1"),
    ({"pyproject.toml": '[tool.poetry.dependencies]\nrich = "^0.2.3"'}, "rich<0.3,>=0.2.3"),
    ({"pyproject.toml": '[tool.poetry.dependencies]\nrich = "~13.1"'}, "rich<13.2,>=13.1"),
    ({"pyproject.toml": '[dependency-groups]\napp = ["rich<14", {include-group = "x"}]'},
     "rich<14"),
    ({"Makefile": "DEPS = rich==12\ninstall:\n\t$(PIP) install -r mystery $(DEPS)\n"}, "rich==12"),
    ({"requirements.txt": "--index-url http://x\n-e .\nrich @ file:///x.whl\nmystery.whl"},
     "rich"),
])
def test_what_is_imported_is_installed_at_its_declared_version(files, rich):
    assert wanted(files) == ["pillow", "readchar", rich]


def test_the_running_script_is_no_library():
    write("p/a_maze_ing.py", "import rich\nfrom __main__ import maze")
    code = Code(Folder("p", list_project("p")))
    assert code.foreign(code.program) == ["rich"]


def test_an_import_is_installed_only_if_it_is_declared_or_well_known():
    assert wanted({"requirements.txt": "python-mystery\nmlx"}, "import mystery, mlx, other") == [
        "python-mystery"]


@pytest.mark.parametrize("text, least", [
    ("from typing import Self", (3, 11)), ("import itertools\nitertools.batched", (3, 12)),
    ("from typing import Generator\nx: Generator[int, None]", (3, 13)),
    ("class Maze:\n    def copy(self) -> Maze: ...", (3, 14)),
    ("from __future__ import annotations\nclass Maze:\n    def copy(self) -> Maze: ...", (3, 10)),
    ("try:\n    import tomllib\nexcept ImportError:\n    pass", (3, 10)),
])
def test_the_python_that_code_needs(text, least):
    assert read_source("a.py", text).least == least


@pytest.fixture
def project(monkeypatch):
    write("wheels/sparkly-1.0-py3-none-any.whl", wheel_of("sparkly", "1.0", {"sparkly.py": b""}))
    monkeypatch.setenv("PIP_FIND_LINKS", os.path.abspath("wheels"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    trap = f"open({os.path.abspath('ran')!r}, 'w')"
    return submit("import sparkly\n" + SAVES, **{
        "requirements.txt": "sparkly==2.0\n.\n", "setup.py": trap, "pip.py": trap})


@pytest.mark.processes
def test_install_builds_once_loosens_a_version_and_runs_none_of_their_code(mazecheck, project):
    options = "--submission", project, "--only", "seed", "--python", sys.executable
    assert "needs the module sparkly" in mazecheck(*options).out
    first, again = mazecheck(*options, "--install"), mazecheck(*options, "--install")
    assert (first.code, again.code) == (0, 0) and not Path("ran").exists()
    assert "installing sparkly==2.0" in first.err and "installing" not in again.err


@pytest.mark.processes
def test_what_cannot_be_installed_leaves_it_unchecked_and_nothing_cached(mazecheck, project):
    os.remove("wheels/sparkly-1.0-py3-none-any.whl")
    result = grade(mazecheck, project, "--install")
    assert result["status"] == "unchecked" and "sparkly could not be installed" in messages(result)
    assert not any(map(Path.is_dir,
                       Path(os.environ["XDG_CACHE_HOME"], "mazecheck/tools").iterdir()))


def test_a_library_brings_those_that_it_requires():
    for name, requires in (("Game_Kit", ["pillow>=9", "numpy; extra == 'fast'"]),
                           ("pillow", ["olefile"])):
        write(f"site/{name}-1.dist-info/METADATA",
              f"Name: {name}\n" + "".join(f"Requires-Dist: {line}\n" for line in requires))
    assert list(requirements.with_dependencies(["game-kit"], ["site"])) == [
        "game-kit", "pillow", "olefile"]
