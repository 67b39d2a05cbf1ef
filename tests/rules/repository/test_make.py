"""Make rules are really run, with recorded tools."""

from pathlib import Path

import pytest

from analyzer.evidence.lint_calls import MYPY_FLAGS, missing_flags
from analyzer.running import landlock

from tests.helpers import write
from tests.submitting import copy_sample, evaluate, messages

pytestmark = pytest.mark.processes

RUN = "python3 a_maze_ing.py config.txt"


@pytest.mark.parametrize("makefile, words", [
    (f"run: venv\n\tvenv/bin/{RUN}\nvenv:\n\tpython3 -m venv venv\n", ""),
    (f"install:\n\tuv sync\nrun:\n\tuv run {RUN}\n", ""),
    ("run:\n\tcp config.txt mine.txt\n\tpython3 a_maze_ing.py mine.txt\n", ""),
    ("clean:\n\trm -rf .mypy_cache\n\tfind . -name __pycache__ | xargs rm -rf\n", ""),
    ("install:\n\tpip install -r absent.txt\n", "install names absent.txt"),
    ("install:\n\tcd absent && pip install x\n", "make install ends in an error: "),
    ("install:\n\t@echo done\n", "install installs nothing"),
    ("run:\n\tpython3 main.py config.txt\n", "run starts main.py"),
    ("run:\n\tpython3 a_maze_ing.py absent.txt\n", "run names absent.txt"),
    ("debug:\n\tpython3 -m pdb a_maze_ing.py\n", "debug gives the program no config"),
    ("debug:\n\tpython3 -m pdb $(MAIN)\n", "debug gives pdb no program"),
    (f"debug:\n\t{RUN}\n", "debug uses no debugger"),
    ("clean:\n\trm -rf .mypy_cache __pycache__\n", "clean leaves mazegen/__pycache__"),
    ("clean:\n\trm -rf .mypy_cache __pycache__ */__pycache__ *.whl\n", "clean deletes mazegen-"),
])
def test_what_a_rule_does(mazecheck, makefile, words):
    result = evaluate(mazecheck, copy_sample(changes={"Makefile": makefile}), "makefile-rules")
    assert result["rules"] == {"makefile-rules": "warn" if words else "pass"}, messages(result)
    assert words in messages(result)


def test_a_config_that_is_missing_is_not_mended_by_naming_it(mazecheck):
    project = copy_sample(changes={"Makefile": f"run:\n\t{RUN}\n"})
    Path(project, "config.txt").unlink()
    (found,) = evaluate(mazecheck, project, "makefile-rules")["findings"]
    assert found["hint"] == "commit it, or name a file that is there"


@pytest.mark.parametrize("module, outcome", [("some_lib", "pass"), ("other_lib", "skip")])
def test_install_may_import_what_it_installed(mazecheck, module, outcome):
    write("p/Makefile", f"install:\n\tpip install some_lib==2\n\tpython3 -c 'import {module}'\n")
    assert evaluate(mazecheck, "p", "makefile-rules")["rules"] == {"makefile-rules": outcome}


def test_a_rule_that_needs_the_network_is_skipped(mazecheck):
    write("p/Makefile", "install:\n\tcurl --version-of-nothing\n")
    result = evaluate(mazecheck, "p", "makefile-rules")
    assert "it calls curl" in result["figures"]["makefile-rules"]


@pytest.mark.parametrize("abi", {0, landlock.abi_version()})
def test_without_a_sandbox_nothing_outside_the_copy_is_deleted(mazecheck, monkeypatch, abi):
    monkeypatch.setattr(landlock, "abi_version", lambda: abi)
    mine = write("mine.txt", "mine").resolve()
    write("p/Makefile", f"clean:\n\t-rm {mine}\n\t-find {mine} -delete\n")
    evaluate(mazecheck, "p", "makefile-rules", "--sandbox", "off")
    assert Path(mine).read_text() == "mine"


def test_a_makefile_that_names_the_system_s_python_is_checked(mazecheck, monkeypatch):
    monkeypatch.setattr(landlock, "abi_version", lambda: 0)
    folder = copy_sample(changes={"Makefile": ("?= python3", "= /usr/bin/python3")})
    result = evaluate(mazecheck, folder, "makefile,makefile-rules", "--sandbox", "off")
    assert set(result["rules"].values()) == {"pass"}


def test_a_flag_may_be_cut_as_short_as_mypy_allows():
    assert missing_flags([*list(MYPY_FLAGS)[:4], "--check-untyped"]) == []
    assert missing_flags([*list(MYPY_FLAGS)[:4], "--check"]) == ["--check-untyped-defs"]


def test_unpacking_an_archive_of_another_owner_is_no_error(mazecheck):
    makefile = "install:\n\ttar cf a.tar --owner=7 config.txt && tar xf a.tar\n\tpip install x\n"
    result = evaluate(mazecheck, copy_sample(changes={"Makefile": makefile}), "makefile-rules")
    assert result["rules"] == {"makefile-rules": "pass"}, messages(result)
