"""What the root causes of a program explain, on runs and screens that are built by hand."""

from dataclasses import replace

import pytest

from analyzer.evidence.screen import Sighting
from analyzer.maze.reading.maze import parse_maze
from analyzer.model.graded import Example
from analyzer.model.result import Cause
from analyzer.model.rule import skip
from analyzer.reports import Report, entries, text
from analyzer.rules.program import causes

from tests.reports.test_entries import fault, project

from .runs import BOARD, MODEL, graded, run, sized, text_for, traceback


def test_each_of_two_causes_lists_the_rules_that_it_explains():
    result = replace(project(fault("path"), fault("loops", group="perfect-ignored")), causes=[
        Cause(id=name, message="", fix="") for name in ("doubled-steps", "perfect-ignored")])
    assert [entry.rules for entry in entries.entries_of(result)] == [["path"], ["loops"]]


@pytest.mark.parametrize("drawn, is_explained", [(MODEL, True), (BOARD, False)])
def test_a_wrong_bit_order_explains_a_picture_of_the_maze_that_was_meant(drawn, is_explained):
    written = parse_maze(text_for(MODEL, "bit-order"))
    shown = parse_maze(text_for(drawn)).grid
    cells = tuple((x, y) for x in range(MODEL.width - 1) for y in range(MODEL.height - 1))
    assert causes.is_same_once_undone(
        Sighting(MODEL, "other", shown=shown, maze=written, differences=cells)) == is_explained


def test_a_cause_is_replayed_in_an_ordinary_run():
    result = replace(project(fault("endpoints", group="on the 42", example=Example("on-42")),
                             fault("path", example=Example("001"))),
                     causes=[Cause(id="swapped-xy", message="", fix="")])
    assert [entry.shown.example.name for entry in entries.entries_of(result)] == ["001"]


def test_a_rule_that_fails_once_a_cause_is_undone_is_not_called_skipped():
    skipped = dict.fromkeys(["dead-ends", "loops"], skip("The walls do not agree."))
    result = replace(project(fault("coherence"), others=skipped),
                     causes=[Cause(id="one-sided-pattern", message="", fix="")],
                     remaining=[fault("dead-ends")])
    assert "  loops: The walls do not agree." in text.render(Report([result]))


def test_a_run_that_swapped_coordinates_ended_is_put_down_to_them():
    def swaps(case):
        if case.exit[0] >= case.height:
            return run(case, said=traceback("IndexError"))
        return run(case, text_for(case, "swapped-xy"))

    result, _ = graded(swaps, [[sized(25, 15, exit=(24, 14))]])
    assert "crash" in result.failed_rules and result.remaining == ()


@pytest.mark.parametrize("seed_for_pacman, named", [(MODEL.seed, ["perfect-ignored"]), (5, [])])
def test_perfect_is_called_ignored_only_if_both_modes_gave_the_same_maze(seed_for_pacman, named):
    def always_perfect(case):
        seed = case.seed if case.perfect else seed_for_pacman
        return run(case, text_for(case.but(perfect=True, seed=seed)))

    result, _ = graded(always_perfect, [[]])
    assert result.rules["loops"] == "fail" and [cause.id for cause in result.causes] == named


def test_a_cause_is_named_although_one_maze_does_not_prove_it():
    cases = [sized(20, 15, exit=(9, 14), seed=seed) for seed in range(1, 13)]

    def turned(case):
        return run(case, text_for(case, "path" if case == cases[0] else "turned-letters"))

    result, _ = graded(turned, [cases])
    assert [entry.names for entry in entries.entries_of(result)] == [["turned-letters"]]
