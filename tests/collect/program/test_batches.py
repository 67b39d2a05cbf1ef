"""Many seeds from one start, and the plan of a program that is slow to draw."""

from pathlib import Path

import pytest

from tests.submitting import grade, messages, submit

pytestmark = pytest.mark.processes

PREPARES = "from habits import prepare, save\nconfig, text = prepare()\n"


def batches(mazecheck, folder, *options):
    """Return the result, and the trace's line for the last batch."""
    result = grade(mazecheck, folder, "--trace", "trace.txt", "--ignore", "bad-config", *options)
    lines = [line for line in Path("trace.txt").read_text().split("\n") if "a batch of" in line]
    return result, lines[-1]


@pytest.mark.parametrize("program, kind", [
    (PREPARES + "save(config, text)\ninput()", "repeats"),
    (PREPARES + "save(config, text.replace(',', ', '))\nimport time\n"
     "while True:\n    time.sleep(1)", "repeats"),
    ("import habits\nconfig, text = habits.prepare()\n"
     "habits.save(config, vars(habits).setdefault('first', text))", "forks"),
    (PREPARES + "while input('1. Save the maze') == '1':\n    save(config, text)", "repeats"),
], ids=["plain", "spaces in the footer", "a module keeps its first maze", "a key saves"])
def test_the_script_is_repeated_only_if_that_gives_the_same_mazes(mazecheck, program, kind):
    result, last = batches(mazecheck, submit(program))
    assert result["status"] == "pass", messages(result)
    assert f" {kind} " in last and "gave 0" not in last


def test_a_crash_after_the_file_is_found_and_spoils_no_other_run_of_its_batch(mazecheck):
    folder = submit(PREPARES + "save(config, text)\nassert config.seed != 3")
    result, _ = batches(mazecheck, folder, "--only", "crash")
    assert result["rules"] == {"crash": "fail"}
    assert "a batch of 4 repeats from here on gave 3 mazes" in Path("trace.txt").read_text()


def test_an_animation_that_is_too_slow_for_the_example_is_graded_on_a_small_grid(mazecheck):
    folder = submit(PREPARES + "import signal, time\ntime.sleep(0.1)\nprint('#' * 10**6)\n"
                    "if config.width * config.height >= 300:\n    signal.pause()\n"
                    "save(config, text)")
    result = grade(mazecheck, folder, "--only", "output,borders", "--timeout", "2", "--runs", "1")
    assert result["rules"] == {"borders": "pass", "output": "warn"}, messages(result)
