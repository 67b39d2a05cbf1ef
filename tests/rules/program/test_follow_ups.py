"""What is run next, and what is then said, with a function in the place of the program."""

import pytest

from analyzer.collect.program import plan
from analyzer.reports.entries import entries_of
from analyzer.evidence.configs import template_of
from tests.helpers import CONFIG, finding

from .runs import BOARD, MODEL, good, graded, planned, run, sized, text_for, traceback

SIZES = [sized(side, 15, seed=side) for side in (17, 19, 16)]


def crashes_if(test):
    return lambda case: run(case, said=traceback("KeyError")) if test(case) else good(case)


def test_one_faithful_run_confirms_a_fault():
    result, runs = graded(crashes_if(lambda case: case in SIZES), [SIZES])
    assert result.rules["crash"] == "fail" and finding(result, "crash").example.case == SIZES[1]
    assert [each.case for each in runs[2:] if each.is_faithful] == [SIZES[1]]


def with_skipped_sleeps(in_real_time):
    """A program that crashes at one size while it can notice that its sleeps take no time."""
    def answer(case):
        if case not in SIZES[:1]:
            return good(case)
        if case.in_real_time:
            return in_real_time(case)
        return run(case, said=traceback("TimeoutError"), events=frozenset(["ready", "timing"]))

    return graded(answer, [SIZES])[0]


@pytest.mark.parametrize("in_real_time, outcome", [
    (good, "pass"),
    (lambda case: run(case, said=traceback("TimeoutError")), "fail"),
    (lambda case: run(case, ending="timeout"), "skip"),
], ids=["it works", "it crashes again", "its animation takes too long"])
def test_a_fault_beside_skipped_sleeps_counts_only_in_real_time(in_real_time, outcome):
    result = with_skipped_sleeps(in_real_time)
    assert (result.rules["crash"], result.rules["output"]) == (outcome, "pass")


def test_an_animation_that_is_too_slow_in_real_time_is_waited_for_only_once():
    def answer(case):
        if case not in SIZES:
            return good(case)
        if case.in_real_time:
            return run(case, ending="timeout")
        return run(case, said=traceback("TimeoutError"), events=frozenset(["ready", "timing"]))

    _, runs = graded(answer, [SIZES])
    assert [each.case.size for each in runs if each.case.in_real_time] == [(16, 15)]


def test_a_fault_of_quick_runs_alone_fails_nobody():
    result, runs = graded(crashes_if(lambda case: not case.is_faithful), [SIZES])
    assert result.rules["crash"] == "pass" and sum(each.is_faithful for each in runs) == 5


def test_a_fault_that_its_config_does_not_repeat_only_warns():
    def by_the_clock(case):
        return run(case, text_for(case, None if case.is_faithful else "perfect"))

    result, _ = graded(by_the_clock, [SIZES[:1]])
    assert result.rules["perfect"] == "warn"


def test_a_hang_is_not_waited_for_once_its_rule_fails_anyway():
    def answer(case):
        if case.size == (17, 15):
            return run(case, ending="timeout")
        return run(case, said="no luck") if case == MODEL else good(case)

    result, runs = graded(answer, [SIZES[:1]])
    assert result.rules["output"] == "fail"
    assert not any(each.is_faithful and each.ending == "timeout" for each in runs)


@pytest.mark.parametrize("weight, is_cut", [(0, False), (4, True)])
def test_only_a_heavy_program_that_has_failed_is_cut_short_and_says_so(weight, is_cut):
    result, _ = graded(crashes_if(lambda case: case.width == 17),
                       [SIZES, plan.ordinary_cases(4, "auto")], weight=weight)
    assert any("left out 4 runs" in note for note in result.notes) == is_cut
    assert result.rules["borders"] == ("skip" if is_cut else "pass")


@pytest.mark.parametrize("fails, seen", [
    (lambda case: True, ""),
    (lambda case: not case.perfect,
     "23 of 23 runs with PERFECT=False, and 0 of 24 with PERFECT=True"),
    (lambda case: case.width % 2,
     "21 of 21 runs with an odd WIDTH, and 0 of 26 with an even WIDTH"),
    (lambda case: case.width * case.height < 125, "9 of 47 runs, at the sizes 10x8, 11x9, 12x10"),
    (lambda case: case.width == 13, "6 of 47 runs, at the sizes 13x11, 13x18"),
    (lambda case: case.seed == 6, "1 of 47 runs, at the size 10x8"),
])
def test_runs_are_counted_and_no_run_is_made_to_test_a_bound(fails, seen):
    cases = plan.ordinary_cases(45, "auto")

    def answer(case):
        return good(case, said=traceback("KeyError") if fails(case) else "")

    result, runs = graded(answer, [cases])
    assert finding(result, "crash").seen == seen
    assert {each.case for each in runs} == {MODEL, BOARD, *cases}


def test_the_one_run_with_a_special_config_is_not_counted_as_a_rare_fault():
    special = planned(output="Labyrinth.txt")
    result, _ = graded(crashes_if(lambda case: case == special), [[special, *SIZES]])
    found = finding(result, "crash")
    assert (found.configs, found.seen) == (("OUTPUT_FILE=Labyrinth.txt",), "")


def test_the_map_of_sizes_has_every_size_that_was_tried():
    result, _ = graded(crashes_if(lambda case: case.width == 17), [SIZES])
    assert finding(result, "crash").sizes == (
        (16, 15, 0, 1), (17, 15, 1, 1), (19, 15, 0, 1), (20, 15, 0, 2))


def test_bad_configs_that_crash_on_one_line_are_one_entry_that_lists_them():
    errors = dict(zip(plan.invalid_cases(MODEL), ("ValueError", "IndexError", "ValueError")))
    result, _ = graded(lambda case: good(case) if case.is_valid else run(
        case, said=traceback(errors[case])), [list(errors)])
    (entry,) = entries_of(result)
    assert [(found.got, found.configs) for found in entry.findings] == [
        ("ValueError", ("HEIGHT 15", "EXIT=a,b")), ("IndexError", ("ENTRY=3",))]


def test_one_line_that_raises_for_two_kinds_of_reason_gives_two_entries():
    cases = [planned(in_place="folder"), planned(size=(1, 6))]
    result, _ = graded(crashes_if(lambda case: case in cases), [cases])
    assert sorted(len(entry.shown.configs) for entry in entries_of(result)) == [1, 1]


def test_the_findings_about_undug_cells_are_one_entry():
    def undug(case):
        rows = ["F" * case.width] * case.height
        return run(case, "\n".join([*rows, "", "%d,%d" % case.entry, "%d,%d" % case.exit, ""]))

    entries = entries_of(graded(undug, [[]])[0])
    assert any({"pattern", "endpoints"} <= set(entry.rules) for entry in entries)


@pytest.mark.parametrize("guilty, outcome", [("WALL-COLOR", "warn"), ("MAZE-SHAPE", "warn"),
                                             ("", "fail")])
def test_two_optional_keys_with_dashes_are_told_apart(guilty, outcome):
    def answer(case):
        return good(case, said="" if guilty in case.without else traceback("KeyError"))

    template = template_of(CONFIG + "SEED=1\nWALL-COLOR=red\nMAZE-SHAPE=star\n", "config.txt")
    result, _ = graded(answer, [SIZES], template=template)
    assert result.rules["crash"] == outcome
    assert guilty in finding(result, "crash").got


def test_a_rare_fault_that_comes_and_goes_is_not_put_down_to_an_optional_key():
    cases, times = plan.ordinary_cases(8, "auto"), iter([True, True])

    def answer(case):
        return crashes_if(lambda case: case == cases[2] and next(times, False))(case)

    template = template_of(CONFIG + "SEED=1\nCOLOUR=red\n", "config.txt")
    assert graded(answer, [cases], template=template)[0].rules["crash"] == "fail"


def test_a_hang_on_one_small_grid_hides_no_fault_of_another():
    first, second = (planned(size=size).but(perfect=False) for size in ((4, 3), (6, 5)))
    crashes = crashes_if(lambda case: case.size == second.size)
    result, _ = graded(lambda case: run(case, ending="timeout") if case.size == first.size
                       else crashes(case), [[first], [second]])
    assert (result.rules["output"], result.rules["crash"]) == ("fail", "fail")
