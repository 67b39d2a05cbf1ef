"""Many seeds from one start, and the plan of a program that is slow to draw."""

import logging

import pytest

from analyzer.collect.program import plan
from analyzer.collect.program.habits import learn
from analyzer.collect.program.weighing import weighed
from analyzer.maze.glyph import MUST_FIT
from tests.driving import PREPARES

pytestmark = pytest.mark.processes

CASES = plan.ordinary_cases(4, "auto")
SAVES = PREPARES + "save(config, text)\n"


@pytest.fixture
def trace(caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("mazecheck"), "propagate", True)
    caplog.set_level(logging.INFO, "mazecheck")
    return caplog


@pytest.mark.parametrize("source", [
    SAVES + "input()",
    PREPARES + "save(config, text.replace(',', ', '))\nimport time\nwhile True:\n time.sleep(1)",
    "import habits\nconfig, text = habits.prepare()\n"
    "habits.save(config, vars(habits).setdefault('first', text))",
    PREPARES + "while input('1. Save the maze') == '1':\n    save(config, text)",
], ids=["plain", "spaces in the footer", "a module keeps its first maze", "a key saves"])
def test_a_batch_gives_the_mazes_of_single_runs_and_logs_each(programs, trace, source):
    program = weighed(learn(programs.launcher(source), "perfect"))
    trace.clear()
    runs = program.run_all(CASES)
    assert [line.split(" | ")[1:] for line in trace.messages] == 4 * [[
        "asked by: the plan", "start: a fork where it opens its config",
        "end: we stopped it early, with a whole file"]]
    assert [run.content for run in runs] == [program.run(case).content for case in CASES]


def test_a_crash_after_the_file_is_found_and_spoils_no_other_run_of_its_batch(programs, trace):
    program = weighed(learn(programs.launcher(SAVES + "assert config.seed != 3"), "perfect"))
    trace.clear()
    runs = program.run_all(CASES)
    assert [run.case.seed for run in runs if run.words.traceback] == [3]
    assert sum("start: a fork at the start" in line for line in trace.messages) == 1


def test_an_animation_that_is_too_slow_for_the_example_is_tried_on_a_small_grid(programs):
    source = PREPARES + ("import signal, time\ntime.sleep(0.1)\n"
                         "if config.width * config.height >= 300:\n    signal.pause()\n"
                         "save(config, text)")
    program = learn(programs.launcher(source, timeout=0.6), "perfect")
    assert program.habits.working_run.case.size == MUST_FIT


def test_three_hangs_stand_for_the_other_seeds_of_their_mode(programs):
    source = "import signal\n" + PREPARES + "config.seed in range(2, 99) and signal.pause()\n"
    program = learn(programs.launcher(source + "save(config, text)"), "perfect")
    program = program._replace(launcher=program.launcher._replace(timeout=1))
    runs = program.run_all(plan.ordinary_cases(40, "perfect"))
    assert [run.case.seed for run in runs] == [1, 2, 3, 4]
    assert [run.ending for run in runs[1:]] == 3 * ["timeout"]
