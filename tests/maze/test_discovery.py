"""Directories, and configs beside files."""

import json
import os

import pytest

from tests.helpers import BOARD, CONFIG, GAP, PERFECT, write


def report(mazecheck, *arguments):
    ran = mazecheck(*arguments, "--format", "json")
    data = json.loads(ran.out)
    return ran.code, {result["path"]: result for result in data["results"]}, data


@pytest.mark.parametrize("name, content", [
    ("a.txt", PERFECT), ("a.dat", PERFECT), ("a", PERFECT.encode("utf-16")),
    ("a.csv", "D,5,3\nD,5,6\n\n0,0\n0,1\nEESWW\n"), ("a.txt", "Maze\n# mine\n" + PERFECT),
    ("a.txt", "D53\nD56\n"), ("a.txt", "D5G\nD56\n\n0,0\n0,1\nEESWW\n"),
    ("a.txt", "D5G\nD56\n"), ("a.txt", "<<<<<<< HEAD\n" + PERFECT), ("a.txt", "9555553"),
    ("maze.txt", ""), ("output_maze.txt", "Traceback"),
])
def test_mazes_are_found_however_damaged(mazecheck, name, content):
    write(name, content)
    write("z.txt", PERFECT)
    assert list(report(mazecheck, ".")[1]) == [name, "z.txt"]


@pytest.mark.parametrize("name, content", [
    ("config.txt", CONFIG), ("requirements.txt", "flake8\nmypy\nface\n"),
    ("__init__.py", ""), ("py.typed", ""), ("notes.txt", "add a maze\nfeed the cat\n"),
    ("README.md", "# Maze\n\nIt writes:\n```\n" + PERFECT + "```\n"),
    ("sums.txt", "d41d8cd98f00b204e9800998ecf8427e\n" * 3), ("seeds.txt", "42\n17\n"),
    ("points.csv", "1,2\n3,4\n5,6\n"), ("logo.png", b"\x89PNG\r\n\x1a\n\0\0"),
    ("version.txt", "3.10\n"), ("seed.txt", "123456\n"), ("font.txt", "1010111\n" * 5),
])
def test_other_files_are_passed_over_and_counted(mazecheck, name, content):
    write(name, content)
    write("z.txt", PERFECT)
    code, results, data = report(mazecheck, ".")
    assert (code, list(results), data["passed_over"]) == (0, ["z.txt"], 1)


def test_a_file_that_a_config_names_is_never_dropped(mazecheck):
    write("config.txt", CONFIG.replace("maze.txt", "result.txt"))
    write("result.txt", "")
    assert report(mazecheck, ".")[1]["result.txt"]["status"] == "unchecked"


def test_hidden_folders_environments_links_and_pipes_are_skipped(mazecheck):
    for name in (".git/m.txt", "env/m.txt", "node_modules/m.txt", "b/m.txt", "a/m.txt"):
        write(name, PERFECT)
    write("env/pyvenv.cfg", "")
    os.symlink(".", "a/loop")
    os.mkfifo("a/pipe.txt")
    assert list(report(mazecheck, ".")[1]) == ["a/m.txt", "b/m.txt"]


def test_an_empty_gate_is_never_green(mazecheck):
    write("config.txt", CONFIG)
    ran = mazecheck(".")
    assert ran.code == 2 and "no maze file" in ran.out.lower()


def test_only_mazes_lets_a_commit_of_other_files_through(mazecheck):
    files = [write("config.txt", CONFIG), write("bad.txt", GAP)]
    assert mazecheck("--only-mazes", files[0]).code == 0
    assert mazecheck("--only-mazes", *files).code == 1


def test_the_cohort_report(mazecheck):
    for name, content in (("a.txt", PERFECT), ("b.txt", GAP), ("c.txt", GAP),
                          ("config.txt", CONFIG)):
        write(name, content)
    lines = mazecheck(".").out.splitlines()
    assert [line.split()[:2] for line in lines[2:5]] == [
        ["a.txt", "pass"], ["b.txt", "fail"], ["c.txt", "fail"]]
    assert lines[6].startswith("error[borders]") and lines[7].endswith(" b.txt:1:2")
    assert lines[-2:] == ["3 inputs: 1 passed, 2 failed, 0 unchecked; passed over 1 other file",
                          "commonest failures: borders (2)"]


def test_each_student_is_held_to_their_own_config(mazecheck):
    board = CONFIG.replace("0,1", "2,1")
    for student, config in (("meant-perfect", board), ("fine", board.replace("True", "no")),
                            ("other", board.replace("maze.txt", "x.txt")),
                            ("broken", board.replace("=3", "=three"))):
        write(f"{student}/maze.txt", BOARD)
        write(f"{student}/settings.conf", config)
    results = report(mazecheck, ".", "--config", "auto")[1]
    assert results["meant-perfect/maze.txt"]["rules"]["perfect"] == "fail"
    assert results["fine/maze.txt"]["rules"]["config"] == "pass"
    assert results["other/maze.txt"]["notes"] == ["no config beside it names it"]
    assert "settings.conf:1:7: WIDTH" in results["broken/maze.txt"]["findings"][0]["message"]
    assert "no config beside it" in mazecheck(".", "--config", "auto").out


def test_of_configs_that_disagree_only_config_txt_is_trusted(mazecheck):
    write("maze.txt", PERFECT)
    write("big.conf", CONFIG.replace("=3", "=30"))
    write("small.conf", CONFIG)
    assert "disagree" in mazecheck("maze.txt", "--config", "auto").out
    write("config.txt", CONFIG)
    assert report(mazecheck, "maze.txt", "--config", "auto")[1]["maze.txt"]["config"] \
        == "config.txt"


def test_a_config_in_a_folder_above_names_its_maze(mazecheck):
    write("config.txt", CONFIG.replace("maze.txt", "out/maze.txt").replace("True", "False"))
    write("out/maze.txt", PERFECT)
    result = report(mazecheck, ".", "--config", "auto")[1]["out/maze.txt"]
    assert (result["config"], result["rules"]["loops"]) == ("config.txt", "fail")


@pytest.mark.parametrize("output, config", [("case/maze.txt", "case/config.txt"),
                                            ("other/maze.txt", None)])
def test_a_config_in_a_folder_names_its_maze_from_the_root(mazecheck, output, config):
    write("case/config.txt", CONFIG.replace("maze.txt", output).replace("True", "False"))
    write("case/maze.txt", PERFECT)
    result = report(mazecheck, ".", "--config", "auto")[1]["case/maze.txt"]
    assert (result["config"], result["status"]) == (config, "fail" if config else "pass")


def test_students_without_a_maze_are_named(mazecheck):
    write("cohort/a/out/maze.txt", PERFECT)
    write("cohort/b/config.txt", CONFIG)
    ran = mazecheck("cohort", "--config", "auto")
    assert ran.code == 0 and "no maze in: cohort/b\n" in ran.out
