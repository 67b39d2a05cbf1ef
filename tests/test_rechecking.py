"""--failed, --replay, and the budget of a program that has failed."""

import sys

import pytest

from analyzer.rules.program import results

from .helpers import write
from .submitting import EXAMPLES, SAVES, first_result, grade, submit

OWN = "--python", sys.executable
LOOPS = (EXAMPLES / "fail/loops_for_one_seed.py").read_text()


def test_failed_checks_only_what_failed_and_never_says_pass(mazecheck):
    folder = submit(LOOPS)
    grade(mazecheck, folder)
    still = first_result(mazecheck("--failed", folder, *OWN, "--format", "json"))
    assert still["rules"] == {"perfect": "fail"} and still["runs"]["total"] < 9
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
    ran = mazecheck("--replay", "missing-widht", submit(SAVES), *OWN)
    assert ran.code == 2 and "missing-width" in ran.err


def test_a_replay_shows_the_traceback_of_a_bad_config(mazecheck):
    folder = submit("import sys\nopen(sys.argv[1])\n" + SAVES)
    ran = mazecheck("--replay", "no-such-file", folder, *OWN)
    assert ran.code == 1 and "FileNotFoundError" in ran.out


def test_only_a_program_that_has_failed_is_cut_short(mazecheck, monkeypatch):
    def runs(folder, *more):
        result = first_result(mazecheck("--submission", folder, *OWN, "--only", "perfect",
                                        "--format", "json", *more))
        return result["runs"]["total"], any("left out" in note for note in result["notes"])

    monkeypatch.setattr(results, "BUDGET", 0)
    whole, is_said = runs(submit(SAVES, "good"))
    assert whole > 120 and not is_said
    total, is_said = runs(submit(LOOPS, "bad"))
    assert total == 31 and is_said  # to the end of the step that has the seed with the loop
    assert runs("bad", "--runs", 120) == runs("bad", "--reports", "out") == (whole, False)


@pytest.mark.parametrize("usage", ["", "import sys\nsys.argv[1:] or sys.exit('usage')\n"])
def test_a_program_that_reacts_to_nothing_is_not_given_every_config(mazecheck, usage):
    folder = submit(usage + "while True:\n    try:\n        input()\n    except EOFError:\n"
                    "        pass")
    result = first_result(mazecheck("--submission", folder, *OWN, "--format", "json"))
    assert result["status"] == "unchecked" and result["runs"]["total"] == 6
