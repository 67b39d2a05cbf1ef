"""A project's mazecheck.toml, and --settings."""

import json

import pytest

from tests.helpers import GAP, PERFECT, write
from tests.submitting import EXAMPLES, grade, submit

LOCKED = (EXAMPLES / "unchecked/never_gets_past_its_prompt.py").read_text()
KEYS = '[keys]\nstart = "24<Enter>"\n'


@pytest.mark.processes
def test_keys_get_past_a_prompt_that_no_search_can(mazecheck):
    folder = submit(LOCKED, **{"mazecheck.toml": "\ufeff" + KEYS.replace("\n", "\r\n")})
    result = grade(mazecheck, folder, "--only", "output", "--trace", "trace.txt")
    assert (result["status"], result["keys"]) == ("pass", {"save": "24<Enter>"})
    assert "24<Enter>" in open("trace.txt").read()


@pytest.mark.processes
def test_an_evaluator_may_give_the_keys(mazecheck):
    result = grade(mazecheck, submit(LOCKED), "--only", "output", "--settings",
                   write("mine.toml", KEYS))
    assert result["status"] == "pass"


@pytest.mark.processes
@pytest.mark.parametrize("text, words", [
    ("[keys]\nstart = 1<Enter>\n", "mazecheck.toml:2"),
    ('[keys]\n\ncolor = "c"\n', "mazecheck.toml:3"),
    ('[keys]\nsave = "<Entre>"\n', "mazecheck.toml:2"),
    ("[keys]\nsave = 5\n", "mazecheck.toml:2"),
    ('ignore = ["crash"]\n', "may hold only [keys]"),
])
def test_a_malformed_file_is_a_warning_with_its_line_and_changes_no_rule(mazecheck, text, words):
    result = grade(mazecheck, submit("1 / 0", **{"mazecheck.toml": text}))
    assert result["rules"]["crash"] == "fail" and words in " ".join(result["notes"])


def test_settings_hold_any_option_and_the_command_line_wins(mazecheck):
    write("course.toml", 'format = "json"\nignore = ["borders"]\nmin-loops = 3\nruns = 9\n')
    options = write("m.txt", GAP), "--settings", "course.toml"
    assert json.loads(mazecheck(*options).out)["results"][0]["rules"]["borders"] == "skip"
    assert mazecheck(*options, "--ignore", "path").code == 1


@pytest.mark.parametrize("text, words", [
    ("\nstrikt = true\n", "course.toml:2: There is no option named strikt.\n"
                          "mazecheck: help: Did you mean strict?"),
    ('strict = "no"\n', "takes true or false"), ("runs = 0\n", "toml:1: The option runs"),
    ('ignore = ["bordres"]\n', "borders"), ("runs = \n", "is not valid TOML"),
    ('[levels]\nbordres = "off"', "course.toml:2: There is no rule named"),
    ('[levels]\nborders = "no"', "course.toml:2: The level of borders"),
    ('\n[[decision]]\nlogin = "a"\ncommit = "1234"\nrule = "b"\noutcome = "pass"',
     "course.toml:2: This decision lacks its reason"),
])
def test_a_wrong_setting_is_refused_with_its_line(mazecheck, text, words):
    ran = mazecheck(write("m.txt", GAP), "--settings", write("course.toml", text))
    assert ran.code == 2 and words in ran.err, ran.err


@pytest.mark.parametrize("maze, settings, rule, outcome, code", [
    (GAP, '[levels]\nborders = "warn"', "borders", "warn", 0),
    (GAP, 'strict = true\n[levels]\nborders = "warn"', "borders", "warn", 0),
    (GAP, '[levels]\nborders = "off"', "borders", "skip", 0),
    (GAP, '[levels]\nborders = "fail"\nmaze = "warn"', "borders", "fail", 1),
    (PERFECT.strip(), '[levels]\nformat = "fail"', "format", "fail", 1),
])
def test_a_level_for_one_rule(mazecheck, maze, settings, rule, outcome, code):
    ran = mazecheck(write("m.txt", maze), "--format", "json", "--settings",
                    write("course.toml", settings))
    assert (ran.code, json.loads(ran.out)["results"][0]["rules"][rule]) == (code, outcome)
