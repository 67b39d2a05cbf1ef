"""Conditions that keep a correct student from failing, each on a program that needs it."""

import sys
from pathlib import Path

import pytest

from tests.helpers import write
from tests.submitting import copy_sample, evaluate, grade, messages, submit

pytestmark = pytest.mark.processes

OFF = "--sandbox", "off"  # so that a program can count its runs in a file outside its copy


def first_times(count):
    """An expression that is true only the first few times that any run evaluates it."""
    return (f"(_tally := open({str(Path('tally').resolve())!r}, 'ab', 0)).write(b'.') "
            f"and _tally.tell() <= {count}")


def test_a_fault_of_chance_is_not_put_down_to_an_optional_key(mazecheck):
    folder = submit("import random\nfrom habits import prepare, save\nluck = random.random()\n"
                    "config, text = prepare()\nassert luck > 0.2\nsave(config, text)")
    write(folder / "config.txt", (folder / "config.txt").read_text() + "COLOUR=red\n")
    result = grade(mazecheck, folder, *OFF, "--only", "crash")
    assert result["rules"] == {"crash": "fail"} and "COLOUR" not in messages(result)


def test_a_rare_fault_that_comes_and_goes_is_not_put_down_to_an_optional_key(mazecheck):
    folder = submit("from habits import prepare, save\nconfig, text = prepare()\n"
                    f"assert not (config.seed == 3 and config.width == 16 and {first_times(3)})"
                    "\nsave(config, text)")
    write(folder / "config.txt", (folder / "config.txt").read_text() + "COLOUR=red\n")
    result = grade(mazecheck, folder, *OFF, "--only", "crash")
    assert result["rules"] == {"crash": "fail"} and "COLOUR" not in messages(result)


def showing_another_maze(when="True", then="pass"):
    return copy_sample(changes={"a_maze_ing.py": (
        "        run_menu(config, new_maze(config, config.seed))",
        "        maze = new_maze(config, config.seed)\n"
        f"        if config.height == 13 and {when}:\n"
        "            maze = MazeGenerator(config.width, config.height)\n"
        "        try:\n            run_menu(config, maze)\n"
        f"        finally:\n            {then}")})


def test_another_maze_in_one_run_alone_is_left_to_a_person(mazecheck):
    result = evaluate(mazecheck, showing_another_maze(first_times(1)), "picture", *OFF)
    assert result["rules"] == {"picture": "warn"} and result["status"] == "unchecked"


@pytest.mark.parametrize("prompt, options", [
    ("config.height == 13 and __import__('signal').pause() or input(MENU)", ["--timeout", "1"]),
    (r"input(MENU + '\033[1;2;3;4H')", []),
], ids=["it never asks", "our terminal cannot follow it"])
def test_a_screen_that_has_not_settled_proves_no_other_maze(mazecheck, prompt, options):
    folder = showing_another_maze()
    program = folder / "a_maze_ing.py"
    write(program, program.read_text().replace("input(MENU)", f"({prompt})"))
    result = evaluate(mazecheck, folder, "picture", *options)
    assert result["rules"] == {"picture": "warn"} and result["status"] == "unchecked"


def test_the_file_may_become_the_shown_maze_on_quitting(mazecheck):
    folder = showing_another_maze(then="open(config.output_file, 'w').write("
                                  "maze.to_text(config.entry, config.exit))")
    assert evaluate(mazecheck, folder, "picture")["rules"] == {"picture": "pass"}


def test_a_traceback_at_the_menu_must_come_again(mazecheck):
    folder = copy_sample(changes={"a_maze_ing.py": (
        '        if choice == "1":',
        f'        assert not (choice == "99" and {first_times(2)})\n        if choice == "1":')})
    assert evaluate(mazecheck, folder, "menu-input", *OFF)["rules"] == {"menu-input": "skip"}


def test_silence_at_a_menu_only_warns_since_the_config_may_be_unread(mazecheck):
    folder = submit("import contextlib\nfrom habits import prepare, save\n"
                    "with contextlib.suppress(SystemExit):\n    save(*prepare())\ninput()")
    assert grade(mazecheck, folder, "--only", "bad-config")["rules"] == {"bad-config": "warn"}


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python reads that syntax")
@pytest.mark.parametrize("code, outcome", [("type Cell = int\n", "skip"), ("x = = 1\n", "fail")])
def test_syntax_that_a_newer_python_may_read_fails_no_linter(mazecheck, code, outcome):
    write("p/a.py", code)
    assert evaluate(mazecheck, "p", "flake8")["rules"] == {"flake8": outcome}


def test_a_key_that_gives_a_new_maze_at_each_press_cannot_fail_the_seed(mazecheck):
    folder = submit("from habits import prepare, save\n"
                    "while input('1. Generate a new maze\\n2. Quit\\n') != '2':\n"
                    "    save(*prepare(seed=None))")
    assert grade(mazecheck, folder, "--only", "seed")["rules"] == {"seed": "warn"}


def test_a_file_that_is_no_maze_only_with_an_optional_key_warns_at_a_deaf_prompt_too(mazecheck):
    folder = submit("from habits import prepare, save\nconfig, text = prepare()\n"
                    "is_round = 'SHAPE' in open(__import__('sys').argv[1]).read()\n"
                    "save(config, '  F\\n FFF\\n' if is_round else text)\n"
                    "while True:\n    input()")
    write(folder / "config.txt", (folder / "config.txt").read_text() + "SHAPE=ellipse\n")
    result = grade(mazecheck, folder, "--only", "output")
    assert result["rules"] == {"output": "warn"} and "SHAPE" in messages(result)
