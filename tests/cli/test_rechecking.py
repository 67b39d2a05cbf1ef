"""--failed and --replay."""

import os
import sys
import time

import pytest

from analyzer import Result
from analyzer.cli import memory

from tests.helpers import write
from tests.submitting import EXAMPLES, SAVES, first_result, grade, submit

pytestmark = pytest.mark.processes

OWN = "--python", sys.executable
LOOPS = (EXAMPLES / "fail/loops_for_one_seed.py").read_text()


def test_failed_checks_only_what_failed_and_never_says_pass(mazecheck):
    folder = submit(LOOPS)
    grade(mazecheck, folder)
    still = first_result(mazecheck("--failed", folder, *OWN, "--format", "json"))
    assert still["rules"] == {"perfect": "fail"} and still["runs"]["total"] < 20
    write(folder / "a_maze_ing.py", SAVES)
    names = sorted(folder.rglob("*"))
    ran = mazecheck("--failed", folder, *OWN)
    assert ran.code == 0 and "fixed: perfect" in ran.out.lower() and "PASS" not in ran.out
    assert "--evaluate" in ran.out and sorted(folder.rglob("*")) == names


def test_failed_with_no_earlier_check_says_so_and_checks_everything(mazecheck):
    write("p/README.md", "")
    ran = mazecheck("--failed", "p", "--no-install", "--format", "json")
    assert "no earlier check" in ran.err and len(first_result(ran)["rules"]) == 44


def test_an_unknown_run_is_refused(mazecheck):
    ran = mazecheck("--replay", "0123abcd", submit(SAVES), *OWN)
    assert ran.code == 2 and "no run 0123abcd" in ran.err


@pytest.mark.parametrize("program, rule, shown", [
    ("import sys\nopen(sys.argv[1])\n" + SAVES, "bad-config", "FileNotFoundError"),
    ("import os\nos.mkdir('logs')\n" + SAVES, "crash", "FileExistsError"),
    (SAVES.replace("prepare()", "prepare(seed=None)"), "seed", "two different mazes")])
def test_a_replay_says_whether_the_fault_showed(mazecheck, program, rule, shown):
    folder = submit(program)
    label = grade(mazecheck, folder, "--only", rule)["findings"][0]["run"]["name"]
    ran = mazecheck("--replay", label, folder, *OWN)
    assert ran.code == 1 and shown in ran.out
    assert ran.out.endswith(f"A fault showed in this run: {rule}.\n")
    write(folder / "a_maze_ing.py", SAVES)
    ran = mazecheck("--replay", label, folder, *OWN)
    assert ran.code == 0 and ran.out.endswith("No fault showed in this run.\n")


@pytest.mark.parametrize("usage", ["", "import sys\nsys.argv[1:] or sys.exit('usage')\n"])
def test_a_program_that_reacts_to_nothing_is_not_given_every_config(mazecheck, usage):
    folder = submit(usage + "while True:\n    try:\n        input()\n    except EOFError:\n"
                    "        pass")
    result = first_result(mazecheck("--submission", folder, *OWN, "--format", "json"))
    assert result["status"] == "unchecked" and result["runs"]["mazes"] == 0
    assert result["runs"]["total"] < 60


def test_failed_also_checks_what_the_failure_had_hidden(mazecheck):
    folder = submit("1 / 0")
    grade(mazecheck, folder)
    write(folder / "a_maze_ing.py", LOOPS)
    ran = mazecheck("--failed", folder, *OWN, "--runs", 4)
    assert ran.code == 1 and "fixed: crash" in ran.out.lower() and "[perfect]" in ran.out


def test_failed_checks_the_mazes_that_a_crash_on_some_configs_had_hidden():
    rules = {"crash": "fail", "borders": "pass", "seed": "skip", "bad-config": "pass"}
    memory.remember("p", Result(path="p", status="fail", rules=rules), [])
    hidden = memory.recall("p").hidden
    assert {"borders", "seed"} <= set(hidden) and "bad-config" not in hidden


def test_a_check_is_forgotten_after_a_month():
    for name in ("old", "recent"):
        memory.remember(name, Result(path=name, status="pass", rules={}), [])
    for name, days in (("old", 31), ("recent", 29)):
        os.utime(memory._place(name), (0, time.time() - days * 86_400))
    memory.remember("new", Result(path="new", status="pass", rules={}), [])
    assert [name for name in ("old", "recent", "new") if memory.recall(name)] == ["recent", "new"]
