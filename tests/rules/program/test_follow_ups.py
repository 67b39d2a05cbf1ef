"""What is run next, and what is then said, with a function in the place of the program."""

import pytest

from analyzer.collect.program import plan
from analyzer.reports.entries import entries_of
from tests.helpers import finding

from .runs import EDGES, MODEL, good, graded, run, sized, text_for, traceback

SIZES = [sized(side, 15, seed=side) for side in (17, 19, 16)]


def crashes_if(test):
    return lambda case: run(case, said=traceback("KeyError")) if test(case) else good(case)


def test_one_faithful_run_confirms_a_fault():
    result, runs = graded(crashes_if(lambda case: case in SIZES or case.name == "19x15"),
                          [SIZES])
    assert result.rules["crash"] == "fail" and finding(result, "crash").example.name == "19x15"
    assert [each.case.name for each in runs[2:] if each.is_faithful] == ["19x15"]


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
        return run(case, said="no luck") if case == MODEL._replace(is_faithful=True) else (
            good(case))

    result, runs = graded(answer, [SIZES[:1]])
    assert result.rules["output"] == "fail"
    assert not any(each.is_faithful and each.ending == "timeout" for each in runs)


@pytest.mark.parametrize("weight, is_cut", [(0, False), (2, True)])
def test_only_a_heavy_program_that_has_failed_is_cut_short_and_says_so(weight, is_cut):
    result, _ = graded(crashes_if(lambda case: case.width == 17),
                       [SIZES, plan.ordinary_cases(4, "auto")], weight=weight)
    assert any("4 runs left out" in note for note in result.notes) == is_cut
    assert result.rules["borders"] == ("skip" if is_cut else "pass")


@pytest.mark.parametrize("fails, when", [
    (lambda case: not case.perfect, "only with PERFECT=False"),
    (lambda case: case.width < 19, "only when WIDTH < 19"),
    (lambda case: min(case.size) < 15, "only when WIDTH < 15 or HEIGHT < 15"),
    (lambda case: case.height > case.width, "only when HEIGHT > WIDTH"),
    (lambda case: case.seed in (3, 17) and case.name.isdigit(), "in 2 of"),
    (lambda case: case.name == "006", "in 1 of"),  # which is on a small grid by chance
])
def test_a_condition_is_said_only_if_further_runs_bear_it_out(fails, when):
    cases = plan.ordinary_cases(45, "auto") + [
        case for case in plan.size_cases("auto") if min(case.size) > 10]
    result, _ = graded(crashes_if(fails), [cases])
    assert finding(result, "crash").seen.startswith(when)


def test_bad_configs_that_crash_on_one_line_are_one_entry():
    cases = [case._replace(is_faithful=False) for case in plan.invalid_cases(MODEL)[:2]]
    errors = dict(zip(cases, ("FileNotFoundError", "PermissionError")))
    result, _ = graded(lambda case: good(case) if case.is_valid else run(
        case, said=traceback(errors[case._replace(is_faithful=False)])), [list(errors)])
    (entry,) = entries_of(result)
    assert [found.message.split()[4] for found in entry.findings] == list(errors.values())
    assert entry.findings[0].seen == f"for {cases[0].name}"


def test_all_that_follows_from_undug_ground_is_one_entry():
    def undug(case):
        rows = ["F" * case.width] * case.height
        return run(case, "\n".join([*rows, "", "%d,%d" % case.entry, "%d,%d" % case.exit, ""]))

    (first,) = entries_of(graded(undug, [[]])[0])
    assert first.rules[0] == "pattern" and {"endpoints", "format"} < set(first.rules)
    assert {found.hint for found in first.findings} == {first.hint}


def test_a_fault_in_both_modes_of_several_kinds_gets_just_its_count():
    cases = [EDGES["inner-1"], EDGES["comments"]._replace(perfect=False), *SIZES]
    result, _ = graded(crashes_if(lambda case: case.kind in ("inner", "comment")), [cases])
    assert finding(result, "crash").seen.startswith("in ")


@pytest.mark.parametrize("seed, when", [(None, "without a seed, in 2 of"),
                                        (0, "with a seed of 0, in 2 of")])
def test_no_seed_and_a_seed_of_0_are_told_apart(seed, when):
    result, _ = graded(crashes_if(lambda case: case.seed == seed), [plan.unseeded_cases(MODEL)])
    assert finding(result, "crash").seen.startswith(when)


def test_a_condition_has_one_or_at_most():
    def fails(case):
        return (case.width < 15 or case.height < 8) and (case.width < 5 or case.height < 14)

    cases = [case for case in plan.size_cases("perfect") if min(case.size) > 2]
    result, _ = graded(crashes_if(fails), [cases + plan.ordinary_cases(45, "auto")])
    assert finding(result, "crash").seen.count(" or ") == 1


def test_a_hang_on_one_small_grid_hides_no_fault_of_another():
    first, second = (case._replace(perfect=False) for case in map(EDGES.get, (
        "tiny-4x3", "tiny-6x5")))
    crashes = crashes_if(lambda case: case.size == second.size)
    result, _ = graded(lambda case: run(case, ending="timeout") if case.size == first.size
                       else crashes(case), [[first], [second]])
    assert (result.rules["output"], result.rules["crash"]) == ("fail", "fail")


def test_the_test_of_a_condition_adds_no_hang_once_enough_of_its_kind_were_seen():
    def answer(case):
        if case.height == 6 and case.width > 5:
            return run(case, ending="timeout")
        return crashes_if(lambda case: case.size == (5, 6))(case)

    small = [case._replace(perfect=False) for case in plan.size_cases("perfect")
             if case.height == 6 and case.width in (5, 7, 8, 9)]
    result, runs = graded(answer, [small])
    assert (result.rules["output"], result.rules["crash"]) == ("fail", "fail")
    assert {each.case.name for each in runs
            if each.ending == "timeout" and not each.case.watch} == {
        case.name for case in small if case.width > 5}
