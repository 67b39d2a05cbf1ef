"""When a fault happens, found from trials that are marked as failing by hand."""

import pytest

from analyzer.collect.program import plan
from analyzer.evidence.configs import template_of
from analyzer.rules.program.conditions import condition_of

from .helpers import CONFIG

STEPS = plan.steps(plan.example_trials("auto"), [(7, 5), (9, 7), (13, 9)],
                   template_of(CONFIG, "config.txt"), 120, "auto")
TRIALS = [trial for step in STEPS for trial in step if trial.is_valid]
PLAIN = [trial for trial in TRIALS if not trial.circumstance]


def condition(fails, among=TRIALS):
    return condition_of(list(filter(fails, among)), among)


@pytest.mark.parametrize("fails, text", [
    (lambda trial: True, "always"),
    (lambda trial: trial.perfect, "only with PERFECT=True"),
    (lambda trial: trial.width < 15, "only when WIDTH < 15"),
    (lambda trial: trial.height > 17, "only when HEIGHT > 17"),
    (lambda trial: trial.height > trial.width, "only when HEIGHT > WIDTH"),
    (lambda trial: trial.width % 2, "only when WIDTH is odd"),
    (lambda trial: not trial.perfect and trial.width > 17,
     "only with PERFECT=False, and when WIDTH > 17"),
    (lambda trial: trial.kind == "on-42", "only with an endpoint on the 42"),
    (lambda trial: trial.kind == "inner", "only with an endpoint off the border"),
    (lambda trial: trial.name in ("001", "003", "017"), f"for 3 seeds of {len(PLAIN)}"),
])
def test_the_simplest_condition_is_named(fails, text):
    assert condition(fails).text == text


def test_no_condition_is_named_that_chance_explains():
    assert condition(lambda trial: trial.perfect, PLAIN[:6]).text.startswith("for ")


def test_the_hint_follows_the_condition():
    assert "refuse" in condition(lambda trial: trial.kind == "on-42").remedy
    assert "PERFECT=False gets this right" in condition(lambda trial: trial.perfect).advice


def test_all_that_breaks_where_x_and_y_could_be_mixed_up_is_one_fault():
    assert condition(lambda trial: trial.height > trial.width).circumstance
    assert not condition(lambda trial: trial.perfect).circumstance


def test_a_rule_that_applies_in_one_circumstance_alone_is_not_put_down_to_it():
    among = [trial for trial in TRIALS if trial.kind == "on-42"]
    assert condition(lambda trial: trial is among[0]).circumstance
    assert not condition(lambda trial: trial is among[0], among).circumstance
