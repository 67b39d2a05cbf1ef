"""The configs that a program is run with."""

import pytest

from analyzer.collect.program import plan
from analyzer.evidence.configs import config_for, template_of
from analyzer.evidence.case import Case
from tests.helpers import CONFIG
from tests.rules.program.runs import PLAN, mutated, planned, MODEL, TEMPLATE, habits_of


def test_their_config_keeps_its_spelling():
    own = ("# mine\nwidth = 9\nheight = 9\nentry = (0, 0)\nexit = (8, 8)\n"
           "output_file = out/m.txt\nperfect = yes\ncolour = red\n# seed = 5\n")
    case = Case("ordinary", 20, 15, (0, 2), (7, 14), False, 3)
    assert config_for(template_of(own, "usual.conf"), case) == (
        "width = 20\nheight = 15\nentry = (0, 2)\nexit = (7, 14)\n"
        "output_file = maze.txt\nperfect = no\ncolour = red\nseed=3\n")


def test_a_seed_key_that_is_set_outranks_one_in_a_comment():
    template = template_of(CONFIG + "# seed = a number\nUSE_SEED=no\nRNG_SEED=4\n", "config.txt")
    assert config_for(template, MODEL).endswith("USE_SEED=yes\nRNG_SEED=4242\n")


def test_the_plan_is_varied_and_keeps_off_the_diagonal_and_the_middle():
    cases = plan.ordinary_cases(120, "auto")
    assert sum(case.perfect for case in cases) == 60
    assert len({(t.width % 2, t.height % 2, t.perfect) for t in cases}) == 8
    for case in cases:
        assert case.exit[0] - case.entry[0] != case.exit[1] - case.entry[1]
        for x, y in (case.entry, case.exit):
            assert 0 <= x < case.width and 0 <= y < case.height
            assert x in (0, case.width - 1) or y in (0, case.height - 1)


@pytest.mark.parametrize("end", ["entry", "exit"])
def test_the_plan_puts_each_endpoint_everywhere(end):
    reached = {(*case.size, *getattr(case, end)) for case in PLAN}
    assert reached >= {(width, height, x, y) for width, height in ((20, 15), (14, 18))
                       for x in (0, width - 1) for y in (0, height - 1)}
    assert reached >= {(20, 15, *cell) for cell in (
        (-1, 1), (20, 1), (1, -1), (1, 15), (2, 1), (7, 5))}


def test_comments_and_added_lines_go_where_the_case_says():
    lines = config_for(TEMPLATE, planned(kind="comment")).splitlines()
    assert lines[0] == "# A maze" and lines[-2:] == ["#WIDTH=5", "# The end"]
    assert "HELLO WORLD" in config_for(TEMPLATE, planned(added=(("middle", "HELLO WORLD"),)))
    assert config_for(TEMPLATE, mutated("SEED", "{key}=abc")).endswith("\nSEED=abc\n")


def test_every_side_from_1_to_16_is_tried_in_both_modes():
    tried = {(*case.size, case.perfect) for case in PLAN}
    assert tried >= {(*size, perfect) for side in range(1, 17) for perfect in (True, False)
                     for size in ((side, 6), (6, side), (side, 18), (18, side))}


@pytest.mark.parametrize("weight", [0, 1])
def test_enough_boards_are_made_to_find_a_fault_of_one_in_100_19_times_in_20(weight):
    boards = {case for step in plan.steps(habits_of(weight=weight), 120, "auto")
              for case in step
              if case.is_plain and not (case.perfect or case.is_small)}
    assert 0.99 ** len(boards) < 1 / 20


def test_a_heavy_program_gets_fewer_seeds_but_each_kind_of_config():
    light, heavy = ([case for step in plan.steps(habits_of(weight=weight), 120, "auto")
                     for case in step] for weight in (0, 3))
    assert len(heavy) < len(light) / 3
    assert {case.kind for case in light} - {case.kind for case in heavy} == {"largest"}


@pytest.mark.parametrize("case, line", [
    (mutated("WIDTH", "{key}=={value}"), "WIDTH==20"),
    (mutated("HEIGHT", "{line} # a note"), "HEIGHT=15 # a note"),
    (mutated("PERFECT", "# {line}"), "# PERFECT=True"),
    (mutated("SEED", "{key}="), "SEED=")])
def test_a_mutation_changes_one_line(case, line):
    usual, changed = (config_for(TEMPLATE, each).split("\n") for each in (MODEL, case))
    assert [new for new in changed if new not in usual] == [line]
