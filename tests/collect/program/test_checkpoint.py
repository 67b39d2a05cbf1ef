"""Keys that go to forks of a parked run have the effects that they have in a new one."""

import os
from pathlib import Path

import pytest

from analyzer.collect.program import weighing
from tests.collect.screen.test_menus import menu_with
from tests.submitting import evaluate, messages

pytestmark = [pytest.mark.processes,
              pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="it needs Linux")]

MENU = "menu-regenerate,menu-path,menu-colour,menu-input"
START = "    shows_path, theme, choice"


@pytest.fixture
def graded(mazecheck, monkeypatch):
    def grade(folder, weight):
        monkeypatch.setattr(weighing, "weight_of", lambda work: weight)
        result = evaluate(mazecheck, folder, MENU, "--sandbox", "off", "--trace", "trace.txt")
        return result, "a fork at its first wait" in Path("trace.txt").read_text()
    return grade


@pytest.mark.parametrize("first, parks", [
    ("pass", True),
    ("config.file = open('config.txt')", True),
    ("config.log = open('log.txt', 'w')", False),
    ("import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()", False),
], ids=["plain", "a file that is read", "a file that is written", "a thread"])
def test_only_a_program_that_a_fork_can_stand_for_is_parked(graded, first, parks):
    result, was_parked = graded(menu_with((START, f"    {first}\n{START}")), 1)
    assert set(result["rules"].values()) == {"pass"}, messages(result)
    assert was_parked == parks


def test_each_fork_finds_chance_its_files_and_its_terminal_as_they_were(graded):
    check = """\
    import os, random, termios
    twin, source = random.Random(), open('config.txt', 'rb', 0)
    twin.setstate(random.getstate())
    modes = termios.tcgetattr(0)
    modes[3] ^= termios.ECHOE
    termios.tcsetattr(0, termios.TCSANOW, modes)
"""
    folder = menu_with((START, check + START), ('        if choice == "1":', """\
        if source and (source.read(1) == b'' or random.random() != twin.random()
                       or os.path.exists('used') or termios.tcgetattr(0) != modes):
            return
        source and source.read()
        source = open('used', 'w').close()
        if choice == "1":"""))
    result, was_parked = graded(folder, 1)
    assert was_parked and set(result["rules"].values()) == {"pass"}, messages(result)


def test_ctrl_c_reaches_a_fork_and_the_report_is_that_of_new_runs(graded):
    folder = menu_with(("(EOFError, KeyboardInterrupt)", "EOFError"))
    (new, _), (forked, was_parked) = graded(folder, 0), graded(folder, 1)
    assert was_parked and "after <Ctrl-C>, a traceback" in messages(forked)
    assert (forked["figures"], messages(forked)) == (new["figures"], messages(new))
