"""What a student types in their own project."""

import os

import pytest

from analyzer.cli import advice

from tests.helpers import CONFIG, PERFECT, write


@pytest.mark.parametrize("arguments", ["", ".", "a_maze_ing.py", "config.txt"])
def test_a_wrong_command_in_a_project_names_the_right_one_and_runs_nothing(mazecheck, arguments):
    write("a_maze_ing.py", "open('ran', 'w')")
    write("config.txt", CONFIG)
    ran = mazecheck(*arguments.split())
    assert ran.code == 2 and "mazecheck --evaluate" in ran.err
    assert not os.path.exists("ran")


@pytest.mark.parametrize("order", [1, -1])
def test_a_config_named_beside_a_maze_is_its_config(mazecheck, order):
    names = write("m.txt", PERFECT), write("c.txt", CONFIG.replace("True", "False"))
    assert mazecheck("-q", *names[::order]).out == "FAIL m.txt: loops (%s)\n" % (
        "Only rules that are new in assignment 2.2 fail. Look up the version of your assignment. "
        "If it is older, add --assignment 2.1.")


def test_another_mazegen_beside_us_is_named_with_the_repair(mazecheck, monkeypatch):
    write("site/mazegen-1.0.dist-info/METADATA", "")
    monkeypatch.setattr(advice, "ROOT", "site")
    ran = mazecheck(write("m.txt", PERFECT))
    assert ran.code == 0 and "mazegen-1.0 is installed beside" in ran.err and "pipx" in ran.err
