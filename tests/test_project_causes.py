"""What the root causes of a program explain, on runs and screens that are built by hand."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from analyzer.collect.screen.fitting import Shown
from analyzer.evidence.screen import Sighting
from analyzer.maze.reading.maze import parse_maze
from analyzer.model.graded import Example
from analyzer.model.result import Cause
from analyzer.reports import Report, entries, text
from analyzer.rules import rules_of
from analyzer.rules.program import causes
from analyzer.rules.program.mazes import InEveryRun
from analyzer.rules.program.results import Results

from .test_habits import fault, project
from .test_verdicts import BOARD, MODEL, record, run, sized, text_for, traceback


def test_each_of_two_causes_lists_the_rules_that_it_explains():
    result = replace(project(fault("path"), fault("loops", edge="perfect-ignored")), causes=[
        Cause(id=name, message="", fix="") for name in ("doubled-steps", "perfect-ignored")])
    assert [entry.rules for entry in entries.entries_of(result)] == [["path"], ["loops"]]


@pytest.mark.parametrize("drawn, is_explained", [(MODEL, True), (BOARD, False)])
def test_a_wrong_bit_order_explains_a_picture_of_the_maze_that_was_meant(drawn, is_explained):
    written = parse_maze(text_for(MODEL, "bit-order"))
    shown = Shown(None, parse_maze(text_for(drawn)).grid, (4, 2), 0, 0)
    cells = tuple((x, y) for x in range(MODEL.width - 1) for y in range(MODEL.height - 1))
    assert causes.is_same_once_undone(
        Sighting(MODEL, "other", shown=shown, maze=written, differences=cells)) == is_explained


def test_a_run_that_swapped_coordinates_ended_is_not_one_that_got_a_rule_right():
    lost = [run(sized(width, 15, exit=(width - 1, 14)), said=traceback("IndexError"))
            for width in range(20, 32)]
    boards = [BOARD._replace(name=f"{seed}", seed=seed) for seed in range(12)]
    runs = record(*lost, first=[run(trial, text_for(trial, "dead-ends")) for trial in boards])
    rule, = [InEveryRun(rule) for rule in rules_of("maze") if rule.id == "dead-ends"]
    named = [Cause(id="swapped-xy", message="", fix="")]
    left, = causes._remaining(Results(None, runs, {}), named, [rule],
                              SimpleNamespace(setup=SimpleNamespace(window=None)))
    assert left.when == "always"


def test_a_cause_is_replayed_in_an_ordinary_run():
    result = replace(project(fault("endpoints", edge="on the 42", example=Example("on-42")),
                             fault("path", example=Example("001"))),
                     causes=[Cause(id="swapped-xy", message="", fix="")])
    assert [entry.example.name for entry in entries.entries_of(result)] == ["001"]


def test_a_rule_that_fails_once_a_cause_is_undone_is_not_called_skipped():
    result = replace(project(fault("coherence"), skipped=["dead-ends", "loops"]),
                     causes=[Cause(id="one-sided-pattern", message="", fix="")],
                     remaining=[fault("dead-ends")])
    assert "; skipped: loops\n" in text.render(Report([result]))
