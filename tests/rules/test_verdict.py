"""The one verdict: levels, --strict and decisions, on outcomes that are made by hand."""

from dataclasses import replace

import pytest

from analyzer import Cause, Finding, Result
from analyzer.gradebook.decisions import Decision, decided
from analyzer.model.errors import Unavailable
from analyzer.model.graded import Basis, Provenance, Ruling, RunCounts
from analyzer.model.result import OBSTACLE
from analyzer.model.rule import Outcome, not_applicable, skip
from analyzer.model.steps import STEPS, ladder
from analyzer.model.verdict import Policy, decide
from analyzer.rules import FAMILIES, project, rules_of

RULES = rules_of(*FAMILIES)
ZERO = ("license", "flake8", "bad-config", "menu-input")
CAUSE = Cause(id="turned-letters", message="The letters are turned.", fix="Turn them back.")
NO_MAZE = skip("The program wrote no maze.")._replace(is_required=True)


def finding(rule, severity="error"):
    return Finding(rule=rule, severity=severity, headline="It is wrong.")


def broken(rule, severity="error"):
    return {rule: Outcome("wrong", [finding(rule, severity)])}


def verdict_on(changed, policy=Policy(), **more):
    outcomes = {rule.id: Outcome("fine") for rule in RULES} | changed
    return decide(outcomes, policy, sheet=project.blank_sheet(RULES, ""), zero_rules=ZERO, **more)


def answers(verdict):
    return {block.name: block.answer for block in verdict.sheet if block.answer != "yes"}


def test_a_sound_project_passes_with_ten_times_yes_and_the_bonus():
    verdict = verdict_on({}, can_earn_bonus=True)
    assert (verdict.status, verdict.bonus, len(verdict.sheet)) == ("pass", True, 10)
    assert answers(verdict) == {}


def test_a_level_holds_for_the_findings_beside_a_root_cause():
    verdict = verdict_on(broken("path") | broken("bad-config"), Policy({"bad-config": "warn"}),
                         causes=[CAUSE], remaining=[finding("bad-config")])
    assert [each.severity for each in verdict.remaining] == ["warning"]
    assert verdict.causes == (CAUSE,) and answers(verdict) == {"errors": "look", "output": "no"}


@pytest.mark.parametrize("policy", [
    Policy({"path": "warn"}), Policy(decisions=[Ruling("path", "pass", "upheld")])])
def test_a_root_cause_that_explains_no_failure_is_dropped(policy):
    verdict = verdict_on(broken("path") | broken("license"), policy, causes=[CAUSE],
                         remaining=[finding("license")])
    assert (verdict.status, verdict.causes, verdict.remaining) == ("fail", (), ())


@pytest.mark.parametrize("policy, status", [
    (Policy(), "pass"), (Policy(is_strict=True), "fail"),
    (Policy({"gitignore": "warn"}, is_strict=True), "pass"),
    (Policy({"gitignore": "fail"}), "fail"),
    (Policy(is_strict=True, decisions=[Ruling("gitignore", "warn", "minor")]), "pass"),
    (Policy({"gitignore": "fail"}, decisions=[Ruling("gitignore", "pass", "fine")]), "pass")])
def test_what_a_warning_comes_to(policy, status):
    assert verdict_on(broken("gitignore", "warning"), policy).status == status


def test_a_rule_that_is_off_or_does_not_apply_leaves_its_block_as_the_others_make_it():
    off = {"docstrings": skip("ignored")}
    assert answers(verdict_on(off)) == {"conventions": "look"}
    assert answers(verdict_on(off, Policy({"docstrings": "off"}))) == {}
    assert answers(verdict_on({"committed": not_applicable("It is not in git.")})) == {}
    nothing = Policy({"picture": "off", "picture-marks": "off"})
    assert answers(verdict_on({}, nothing)) == {"display": "look"}


@pytest.mark.parametrize("level, status, result", [
    (None, "unchecked", "warn"), ("warn", "pass", "warn"), ("off", "pass", "skip"),
    ("fail", "fail", "fail")])
def test_a_level_lifts_the_obstacle_of_a_warning(level, status, result):
    unseen = Outcome("none", [finding("picture", "warning")], obstacle=Unavailable("No picture."))
    verdict = verdict_on({"picture": unseen}, Policy({"picture": level} if level else {}))
    assert (verdict.status, verdict.rules["picture"]) == (status, result)


def test_a_required_rule_that_was_skipped_is_never_green():
    assert verdict_on({"readme-topics": skip("It is in French.")}).status == "pass"
    verdict = verdict_on(broken("output") | {"path": NO_MAZE}, Policy({"output": "warn"}),
                         can_earn_bonus=True)
    assert (verdict.status, verdict.bonus) == ("unchecked", False)
    assert answers(verdict) == {"output": "look"}
    assert (verdict.findings[0].rule, verdict.findings[0].kind) == ("path", OBSTACLE)


def test_too_few_runs_leave_a_doubt_on_the_block():
    assert answers(verdict_on({"seed": Outcome("9 runs", is_cut_short=True)})) == {
        "generation": "look"}


def test_a_traceback_in_the_menu_gives_0_and_a_missing_key_does_not():
    def zero(rule):
        return [block.name for block in verdict_on(broken(rule)).sheet
                if block.gives_zero and block.answer == "no"]

    assert (zero("menu-input"), zero("menu-path")) == (["menu"], [])


def stored(changed, basis, options=""):
    figures = {rule.id: "fine" for rule in RULES} | {
        rule: outcome.figure for rule, outcome in changed.items()}
    return Result(**verdict_on(changed)._asdict(), path="eve", figures=figures, basis=basis,
                  runs=RunCounts(9, 0, 9, {}), zero_rules=ZERO,
                  provenance=Provenance("eve", commit="4f2c1ab", options=options))


def upheld(result, rule):
    return decided(result, [Decision("eve", "4f2c", rule, "pass", "upheld")])


@pytest.mark.parametrize("basis", [Basis({"gitignore": "warn"}, is_strict=True), None])
def test_an_upheld_appeal_under_strict_leaves_no_other_failure(basis):
    result = upheld(stored(broken("license") | broken("gitignore", "warning"), basis,
                           "--evaluate --strict --levels gitignore=warn"), "license")
    assert (result.status, answers(result)) == ("pass", {"conventions": "look"})
    assert result.book_row.rulings == (
        Ruling("license", "pass", "upheld", "fail", (finding("license"),)),)


@pytest.mark.parametrize("basis", [Basis(required=["path"]), None])
def test_a_decision_passes_nothing_that_the_failure_kept_from_being_checked(basis):
    result = upheld(stored(broken("output") | {"path": NO_MAZE}, basis), "output")
    assert (result.status, result.findings[0].rule) == ("unchecked", "path")


def test_a_decision_on_an_old_record_keeps_the_0_for_a_traceback_in_the_menu():
    old = replace(stored(broken("license") | broken("menu-input"), None), zero_rules=("license",))
    assert [block.name for block in upheld(old, "license").sheet
            if block.gives_zero and block.answer == "no"] == ["menu"]


def test_an_error_in_a_detail_keeps_the_grade():
    result = stored(broken("license"), Basis())
    kept = project._if_possible(lambda result, evidence: 1 / 0, result, None)
    assert "ZeroDivisionError" in kept.notes[0] and replace(kept, notes=()) == result


def test_every_rule_stands_in_one_step():
    assert sorted(rule for step in STEPS for rule in step.rules) == sorted(r.id for r in RULES)


def test_the_ladder_has_a_state_for_each_step_that_was_asked_for():
    steps = ladder({"crash": "pass", "output": "fail", "format": "skip", "path": "skip"})
    assert [state for _, state in steps] == ["done", "failing", "not reached"]
