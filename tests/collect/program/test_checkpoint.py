"""Keys that go to forks of a parked run have the effects that they have in a new one."""

import os
from contextlib import closing, contextmanager

import pytest

from analyzer.collect.program.checkpoint import Checkpoint
from analyzer.collect.program.driver import RunOptions, started
from tests.driving import EXAMPLE

pytestmark = [pytest.mark.processes,
              pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="it needs Linux")]


def after_key(programs, source, key="<Enter>"):
    """Return how often the program was started, and what three runs print after the key."""
    launcher, starts, printed = programs.launcher(source), [], []

    @contextmanager
    def start():
        with started(launcher, EXAMPLE, RunOptions(20, is_fork=True)) as driver:
            starts.append(driver)
            driver.settle()
            yield driver

    with closing(Checkpoint(start, 1)) as checkpoint:
        for _ in range(3):
            with checkpoint.run() as driver:
                driver.press(key)
                printed.append(driver.printed().strip())
    return len(starts), printed


@pytest.mark.parametrize("first, starts", [
    ("pass", 1),
    ("file = open('config.txt')", 1),
    ("log = open('log.txt', 'w')", 3),
    ("import threading as t; t.Thread(target=t.Event().wait, daemon=True).start()", 3),
], ids=["plain", "a file that is read", "a file that is written", "a thread"])
def test_only_a_program_that_a_fork_can_stand_for_is_parked(programs, first, starts):
    assert after_key(programs, f"{first}\ninput()\nprint('on')") == (starts, 3 * ["on"])


def test_each_fork_finds_chance_its_files_and_its_terminal_as_they_were(programs):
    source = """\
import os, random, termios
twin, source = random.Random(), open('config.txt', 'rb', 0)
twin.setstate(random.getstate())
modes = termios.tcgetattr(0)
modes[3] ^= termios.ECHOE
termios.tcsetattr(0, termios.TCSANOW, modes)
input()
print(source.read() != b'', random.random() == twin.random(), not os.path.exists('used'),
      termios.tcgetattr(0) == modes)
open('used', 'w').close()
"""
    assert after_key(programs, source) == (1, 3 * ["True True True True"])


def test_ctrl_c_reaches_a_fork(programs):
    source = "try:\n    input()\nexcept KeyboardInterrupt:\n    print('bye')"
    assert after_key(programs, source, "<Ctrl-C>") == (1, 3 * ["bye"])
