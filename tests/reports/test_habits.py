"""What a student types in their own project, and what is left on their screen."""

import os

import pytest

from analyzer import Finding, Result
from analyzer.cli import advice
from analyzer.model.graded import RunCounts
from analyzer.model.rule import Outcome, skip
from analyzer.model.verdict import decide
from analyzer.reports import Report, entries, text
from analyzer.reports.style import Style
from analyzer.rules import FAMILIES, rules_of
from analyzer.rules.project import blank_sheet

from tests.helpers import CONFIG, PERFECT, write

RULES = rules_of(*FAMILIES)


@pytest.mark.parametrize("arguments", ["", ".", "a_maze_ing.py", "config.txt"])
def test_a_wrong_command_in_a_project_names_the_right_one_and_runs_nothing(mazecheck, arguments):
    write("a_maze_ing.py", "open('ran', 'w')")
    write("config.txt", CONFIG)
    ran = mazecheck(*arguments.split())
    assert ran.code == 2 and "mazecheck --evaluate\n" in ran.err and ran.err.count("\n") <= 2
    assert not os.path.exists("ran")


@pytest.mark.parametrize("order", [1, -1])
def test_a_config_named_beside_a_maze_is_its_config(mazecheck, order):
    names = write("m.txt", PERFECT), write("c.txt", CONFIG.replace("True", "False"))
    assert mazecheck("-q", *names[::order]).out == "FAIL m.txt: loops (%s)\n" % (
        "Only rules that are new in assignment 2.2 fail. If you follow an older version, add "
        "--assignment 2.1.")


def test_another_mazegen_beside_us_is_named_with_the_repair(mazecheck, monkeypatch):
    write("site/mazegen-1.0.dist-info/METADATA", "")
    monkeypatch.setattr(advice, "ROOT", "site")
    ran = mazecheck(write("m.txt", PERFECT))
    assert ran.code == 0 and "mazegen-1.0 is installed beside" in ran.err and "pipx" in ran.err


def fault(rule, count=1, **more):
    return Finding(rule=rule, severity="error", message=f"{rule} is wrong " * 9, count=count,
                   hint=f"mend {rule} " * 12, **more)


def project(*findings, has_sheet=False, skipped=()):
    outcomes = {rule.id: skip("no") if rule.id in skipped else Outcome(
        "ok", [found for found in findings if found.rule == rule.id]) for rule in RULES}
    return Result(
        path="p", status="fail", findings=findings, figures=dict.fromkeys(outcomes, "ok"),
        rules={rule: outcome.result for rule, outcome in outcomes.items()},
        runs=RunCounts(9, 9, 9, {rule.id: (0, 9) for rule in rules_of("maze", "program")}),
        zero_rules=("flake8", "license"),
        sheet=decide(outcomes, sheet=blank_sheet(RULES, "No maze.")).sheet if has_sheet else ())


def test_fix_first_has_the_gravest_and_commonest_first_and_one_entry_for_an_edge_case():
    tiny = [fault(rule, group="small grids") for rule in ("pattern", "connectivity", "output")]
    result = project(*tiny, fault("perfect", 2), fault("dead-ends", 60), fault("crash"))
    assert [entry.names for entry in entries.entries_of(result)] == [
        ["crash"], ["dead-ends"], ["perfect"], ["pattern", "connectivity", "output"]]


def test_one_traceback_in_two_rules_is_one_entry():
    result = project(*(fault(rule, kind="KeyError a.py:1") for rule in ("crash", "bad-config")))
    assert [entry.names for entry in entries.entries_of(result)] == [["crash", "bad-config"]]


def test_what_gives_0_comes_first_and_nothing_is_cut():
    result = project(*(fault(rule.id) for rule in RULES), has_sheet=True)
    lines = text.render(Report([result]), Style(columns=80)).splitlines()
    heads = [line for line in lines if line.startswith(("gives 0", "fails"))]
    assert {line.split()[-1] for line in heads[:5] if line.startswith("gives 0")} == {
        "crash", "bad-config", "menu-input", "flake8", "license"}
    assert all(len(line) <= 80 and "..." not in line for line in lines)
    assert all(f"mend {rule.id}" in " ".join(lines) for rule in RULES)


def test_passing_rules_are_counted_and_verbose_lists_them():
    report = Report([project(fault("license"))])
    assert "43 rules passed" in text.render(report) and "borders" not in text.render(report)
    assert "borders" in text.render(report, is_verbose=True)


def test_a_traceback_at_the_menu_gives_0():
    assert "would give 0: menu" in text.render(Report([project(fault("menu-input"),
                                                               has_sheet=True)]))


def test_the_sheet():
    result = project(fault("flake8"), fault("makefile"), has_sheet=True,
                     skipped=["picture", "license"])
    answers = {block.name: block.answer for block in result.sheet}
    assert answers == {"files": "no", "readme": "yes", "display": "look", "menu": "yes",
                       "errors": "yes", "output": "yes", "generation": "yes", "package": "yes",
                       "bonus": "look", "conventions": "no"}
    assert "would give 0: files\n" in text.render(Report([result]))
    assert project(has_sheet=True, skipped=["license"]).sheet[0].answer == "yes"


@pytest.mark.parametrize("cell, said", [((5, 4), "is closed  "), ((6, 4), "is closed, at 6,4")])
def test_a_cell_that_the_message_names_is_not_named_again(cell, said):
    found = Finding(rule="endpoints", severity="error", message="the exit 5,4 is closed", hint="",
                    cells=(cell,), cell_count=1)
    assert said in text.render(Report([project(found)]))
