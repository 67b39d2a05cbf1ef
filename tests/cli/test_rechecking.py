"""--failed, --replay and --watch."""

import signal
import subprocess
import sys

import pytest

from tests.helpers import COMMAND, environment, heed_ctrl_c, write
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
    assert ran.code == 0 and "fixed: perfect" in ran.out and "PASS" not in ran.out
    assert "now check everything" in ran.out and sorted(folder.rglob("*")) == names


def test_failed_with_no_earlier_check_says_so_and_checks_everything(mazecheck):
    write("p/README.md", "")
    ran = mazecheck("--failed", "p", "--no-install", "--format", "json")
    assert "no earlier check" in ran.err and len(first_result(ran)["rules"]) == 44


def test_an_unknown_run_lists_the_near_ones(mazecheck):
    ran = mazecheck("--replay", "tiny-8x7", submit(SAVES), *OWN)
    assert ran.code == 2 and "tiny-8x6" in ran.err and "own-config" not in ran.err


def test_a_replay_shows_the_traceback_of_a_bad_config(mazecheck):
    folder = submit("import sys\nopen(sys.argv[1])\n" + SAVES)
    ran = mazecheck("--replay", "no-such-file", folder, *OWN)
    assert ran.code == 1 and "FileNotFoundError" in ran.out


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
    assert ran.code == 1 and "fixed: crash" in ran.out and "FAIL student: perfect" in ran.out


def test_watch_shows_the_first_cause_after_each_save():
    def until(words):
        return next(line for line in process.stdout if words in line)

    folder = submit("1 / 0", **{"LICENSE.md": None})
    with subprocess.Popen([*COMMAND, "--watch", folder, *OWN, "--runs", "4", "--no-install"],
                          env=environment(), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True, preexec_fn=heed_ctrl_c) as process:
        try:
            assert until("gives 0").endswith(" crash\n")
            write(folder / "a_maze_ing.py", LOOPS)
            assert until("fails  ").endswith(" perfect\n")
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130
