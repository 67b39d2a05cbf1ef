"""--only, --ignore and --assignment, and what is said about an inferred mode."""

import subprocess
import sys

import pytest

from analyzer import Options, check_file
from analyzer.reports import FORMATS

from tests.helpers import BOARD, CONFIG, GAP, PERFECT, SAMPLES, check, environment, text, write
from tests.submitting import copy_sample, first_result


def test_only_reports_just_those():
    result = check("D43 D56", "0,0 0,1 ESW", only=["path", "format"])
    assert result.rules == {"format": "pass", "path": "fail"}
    assert check("D43 D56", "0,0 0,1 EESWW", only=["path"]).passed


@pytest.mark.parametrize("rows, only, reason", [
    ("D13 D56", "path", "coherence must pass first"), ("D53 D56", "loops", "Nothing was checked")])
def test_only_is_never_green_for_what_it_could_not_check(rows, only, reason):
    result = check(rows, "0,0 0,1 EESWW", only=[only])
    assert result.status == "unchecked" and reason in result.findings[0].message


def test_families_can_be_named(mazecheck):
    write("m.txt", GAP)
    assert mazecheck("m.txt", "--ignore", "maze").code == 0
    assert mazecheck("m.txt", "--ignore", "display,flake8").code == 1
    assert len(first_result(mazecheck("m.txt", "--only", "maze", "--format",
                                      "json"))["rules"]) == 14
    with pytest.raises(ValueError, match="Did you mean borders"):
        Options(only=["border"])


@pytest.mark.processes
def test_asking_for_the_readme_loads_no_runner():
    code = ("import sys\nfrom analyzer.cli import run\n"
            f"run(['--evaluate', '--only=readme-sections', '{copy_sample()}'])\n"
            "print(*sys.modules)")
    *report, loaded = subprocess.check_output([sys.executable, "-c", code], env=environment(),
                                              text=True).splitlines()
    assert report[-1].startswith("PASS")
    heavy = {"analyzer.running.session", "pyte", "packaging", "analyzer.rules.program"}
    if sys.version_info >= (3, 11):  # on 3.10, the standard library's uuid loads it
        heavy.add("subprocess")
    assert not heavy & set(loaded.split())


def test_assignment_2_3_is_taken_as_2_2(mazecheck):
    maze = SAMPLES / "fail" / "rule-dead-ends.txt"
    newer = mazecheck("--assignment", "2.3", maze)
    assert newer.code == 1 and newer.out == mazecheck(maze).out


def test_assignment_2_1_has_no_pacman_rules():
    old = check("9113 8002 EEEE", "0,0 3,0 EEE", assignment="2.1")
    assert old.passed and not old.bonus and old.rules["dead-ends"] == "skip"
    assert "--assignment 2.1" in check("9113 8002 EEEE", "0,0 3,0 EEE").notes[0]
    assert check("9103 8002 EEEE", "0,0 3,0 EEE").notes == ()


@pytest.mark.parametrize("footer, outcome", [
    ("0,0 1,0 E", "warn"), ("0,0 2,0 EE", "fail"), ("2,1 1,0 NW", "fail")])
def test_under_2_1_only_a_second_route_fails_perfect(footer, outcome):
    """The loop is the square on the right, and a corridor leads to it from the left."""
    assert check("913 EC6", footer, mode="perfect", assignment="2.1").rules["perfect"] == outcome
    assert check("913 EC6", footer, mode="perfect").rules["perfect"] == "fail"


@pytest.mark.parametrize("width, config, loops", [(3, "pass", "fail"), (4, "warn", "skip")])
def test_a_config_beside_it_gives_the_mode_unless_the_file_may_be_old(width, config, loops):
    write("maze.txt", PERFECT)
    write("config.txt", CONFIG.replace("True", "False").replace("=3", f"={width}"))
    rules = check_file("maze.txt").rules
    assert (rules["config"], rules["loops"]) == (config, loops)
    assert check_file("maze.txt", Options(mode="perfect")).passed


@pytest.mark.parametrize("options", [
    ["-q"], *(["--format", name] for name in FORMATS if name != "svg")], ids=str)
def test_every_format_says_that_the_mode_was_inferred_and_that_no_config_was_found(mazecheck,
                                                                                   options):
    write("m.txt", BOARD)
    out = mazecheck("m.txt", "--config", "auto", *options).out
    given = mazecheck("m.txt", "--mode", "pacman", *options).out
    assert "no config beside it" in out and "inferred" in out
    assert "inferred" not in given or out.count("true") == given.count("true") + 1


def test_a_threshold_that_did_not_apply_says_so(mazecheck):
    write("m.txt", text("D53 D56", "0,0 0,1 EESWW"))
    assert "--max-dead-ends was not used" in mazecheck("-q", "m.txt", "--max-dead-ends", 0).out
    assert "was not used" not in mazecheck("-q", "m.txt").out
