"""How runs are judged, on runs that are built by hand."""

import signal

import pytest

from analyzer.collect.program import plan
from analyzer.evidence.case import OLD_FILE
from analyzer.evidence.run import Crash
from analyzer.rules.program import causes, refusals, summary
from analyzer.rules.program.errors import place_of
from analyzer.rules.program.faults import find_faults
from analyzer.rules.program.findings import finding_of
from analyzer.rules.program.obstacle import find_obstacle

from .runs import (mutated, planned, BOARD, JUDGES, MODEL, ON_42, good, habits_of, record,
                   run, sized, text_for, traceback, verdict)


def fails(*rules):
    return [(rule, "error") for rule in rules]


def warns(*rules):
    return [(rule, "warning") for rule in rules]


@pytest.mark.parametrize("case, expected", [
    (planned(kind="large"), []), (sized(20, 20), fails("output")),
    (mutated("PERFECT", "{key}=abc"), fails("bad-config")),
    (planned(argument="binary"), warns("bad-config")),
])
def test_a_timeout(case, expected):
    assert verdict(run(case, ending="timeout")) == expected


@pytest.mark.parametrize("case, said, expected", [
    (sized(12, 10), "too small", []), (planned(kind="large"), "too large", []),
    (sized(16, 21), "too tall", warns("output")), (sized(16, 21), "", fails("output")),
    (sized(20, 15), "no luck", fails("output")),
    (sized(20, 15), "ENTRY is on the 42", fails("output")),
    (sized(20, 15, entry=(7, 5)), "no luck", []),
    (planned(kind="comment"), "what?", fails("output")),
    (planned(kind="neighbours"), "too near", warns("output")),
    (planned(kind="blank-line"), "eh", warns("output")),
    (planned(kind="unseeded"), "SEED is missing", []),
    (planned(kind="seed-zero"), "no seed", warns("seed")),
    (MODEL.but(kind="small-terminal"), "too small a screen", warns("output")),
    (ON_42, "not there", []), (ON_42, "", fails("output")),
    (planned(output="Labyrinth.txt"), "only maze.txt", []),
    (planned(kind="inner"), "must be on the border", warns("output")),
    (MODEL.but(kind="own"), "ENTRY is on the 42", fails("output")),
    (sized(12, 10).but(kind="own"), "too small", fails("output")),
])
def test_a_refusal(case, said, expected):
    assert verdict(run(case, said=said)) == expected


@pytest.mark.parametrize("events, kind", [
    ({"ready"}, "silent"), ({"ready", "screen-keeps-changing"}, "drawing")])
def test_a_program_that_still_draws_is_not_called_silent(events, kind):
    stopped = run(mutated("PERFECT", "{key}=abc"), ending="waiting", events=frozenset(events))
    [key] = find_faults(record(stopped), JUDGES)[0]
    assert (key.severity, key.kind) == ("warning", kind)


def test_refusing_a_whole_mode_or_the_examples_size_fails_whatever_it_says():
    refused = run(BOARD, said="cannot place the 42")
    assert verdict(first=[good(MODEL), refused]) == fails("output")
    assert verdict(good(sized(15, 15, perfect=False)),
                   first=[good(MODEL), refused]) == fails("output")


def test_excused_runs_are_counted():
    runs = record(run(ON_42, said="not there"), run(sized(20, 15), said="no luck"))
    assert [summary.is_excused(each, runs) for each in runs.all] == [False, False, True, False]


@pytest.mark.parametrize("kind", ["on-42", "own"])
def test_moving_an_endpoint_off_the_42_is_allowed_but_no_other_move(kind):
    case = ON_42.but(kind=kind)
    assert verdict(run(case, text_for(case.but(entry=(6, 5))))) == []
    assert verdict(run(sized(20, 15), text_for(sized(20, 15, entry=(6, 5))))) == fails("config")


@pytest.mark.parametrize("case, said, expected", [
    (ON_42, "on the 42: using defaults", []), (ON_42, "", fails("output")),
    (sized(16, 21), "using defaults", fails("config", "output"))])
def test_falling_back_on_defaults_is_a_refusal(case, said, expected):
    assert verdict(run(case, text_for(sized(20, 20)), said, stray_name="usual.txt")) == expected


@pytest.mark.parametrize("error, more, is_theirs", [
    ("KeyError: 3", {}, True),
    ("AttributeError: module 'random' has no attribute 'randInt'", {}, True),
    ("ModuleNotFoundError: No module named 'mazegen.walls'", {}, True),
    ("_tkinter.TclError: no display name and no $DISPLAY environment variable", {}, False),
    ("OSError: libxcb.so.1: cannot open shared object file", {}, False),
    ("ModuleNotFoundError: No module named 'rich'", {}, False),
    ("ModuleNotFoundError: No module named 'Settings'", {}, True),
    ("ModuleNotFoundError: No module named 'setings'", {}, True),
    ("EOFError", {"keys": "<Ctrl-D>"}, False), ("ValueError: ''", {"keys": "1<Enter>"}, True),
])
def test_whose_traceback_it_is(error, more, is_theirs):
    crashed = good(sized(20, 15), said=traceback(error), **more)
    assert verdict(crashed) == fails("crash") * is_theirs
    assert record().verdict(crashed).kind == ("crashed" if is_theirs else "ours")


@pytest.mark.parametrize("said", [
    traceback("KeyError: None", "/mazecheck/hook/mlx.py"),
    traceback("FileNotFoundError: 'aplay'", "/usr/lib/python3/subprocess.py")])
def test_a_traceback_in_the_stand_in_or_for_a_missing_command_is_ours(said):
    assert verdict(good(sized(20, 15), said=said)) == []


def test_a_fatal_signal_is_theirs_unless_a_window_library_was_loaded():
    died = good(sized(20, 15), exit_code=-signal.SIGSEGV)
    assert verdict(died) == fails("crash")
    assert verdict(died._replace(events=frozenset(["ready", "graphics"]))) == []


@pytest.mark.parametrize("said, more, reason", [
    (traceback("_tkinter.TclError: no display name"), {}, "needs a display"),
    ("Run make install", {"missing": ("rich",)}, "needs the module rich"),
    (traceback("ImportError: cannot import name 'override' from 'typing'"), {}, "Python 3.12"),
    ("Password?", {"ending": "waiting"}, "asks for input"),
    ("", {"events": frozenset()}, "could not be started"),
    ("", {"events": frozenset(), "ending": "timeout"}, "could not be started"),
    ("", {"events": frozenset(), "ending": "overfull"}, None),
    (traceback("KeyError: 3"), {"missing": ("rich",)}, None),
])
def test_what_keeps_a_program_from_being_judged(said, more, reason):
    first = [run(MODEL, said=said, **more)]
    found = find_obstacle(first, habits_of(first), ["mazegen"], False)
    assert found is None if reason is None else reason in found.reason


@pytest.mark.parametrize("case, said, expected", [
    (planned(exit=(20, 1)), traceback("IndexError"), fails("bad-config")),
    (planned(argument="nothing"), traceback("IndexError"), fails("bad-config")),
    (planned(output="no_such_folder/maze.txt"), traceback("OSError"), fails("bad-config")),
    (planned(argument="folder"), traceback("OSError"), warns("bad-config")),
    (mutated("WIDTH", ""), "", fails("bad-config")),
    (planned(argument="nothing"), "", warns("bad-config")),
    (mutated("WIDTH", ""), "WIDTH is missing", []),
    (mutated("PERFECT", ""), "", fails("bad-config")),
    (mutated("SEED", "{key}=abc"), traceback("ValueError"), fails("bad-config")),
    (planned(size=(1, 6)), traceback("KeyError"), fails("bad-config")),
    (planned(size=(2, 2), perfect=False), "too thin", []),
    (mutated("WIDTH", "{key}=={value}"), traceback("ValueError"), fails("bad-config")),
    (mutated("HEIGHT", "{line} # a note"), "not a number", []),
    (planned(in_place="folder"), traceback("IsADirectoryError"), fails("bad-config")),
])
def test_a_bad_config(case, said, expected):
    assert verdict(run(case, said=said)) == expected


def test_a_maze_is_no_answer_to_an_invalid_config_but_is_to_no_argument():
    assert verdict(run(mutated("PERFECT", "{key}=abc"), text_for(MODEL))) == warns("bad-config")
    assert verdict(run(planned(argument="nothing"), text_for(MODEL))) == []


@pytest.mark.parametrize("case, said, expected", [
    (sized(12, 10), "too small for the 42", []), (sized(12, 10), "", warns("pattern-notice")),
    (sized(12, 10), "too small for the 42\x1b[H\x1b[J", warns("pattern-notice")),
    (sized(12, 10), "#\n" * 10**5 + "\x1b[2Jtoo small for the 42", []),
    (sized(13, 11), "too small for the 42", warns("pattern")),
    (sized(13, 11), "", fails("pattern")),
], ids=range(6))
def test_leaving_the_42_out(case, said, expected):
    rows = ["9" + "5" * (case.width - 2) + "7", *["8" + "5" * (case.width - 2) + "7"] * (
        case.height - 2), "C" + "5" * (case.width - 2) + "7"]
    assert verdict(run(case, "\n".join([*rows, "", "0,0", "1,0", "E", ""]), said)) == expected


def test_the_42_may_not_be_left_out_of_the_assignments_example():
    first = [run(case, text_for(case, "pattern-missing"), "no room for the 42")
             for case in (MODEL, BOARD)]
    assert verdict(first=first) == fails("pattern")


def test_a_slip_in_the_42_that_moves_about_is_no_font():
    first = [run(case, text_for(case.but(seed=seed), "pattern"))
             for seed, case in enumerate((MODEL, BOARD, MODEL), 1)]
    assert ("pattern", "error") in verdict(first=first)


@pytest.mark.parametrize("more", [
    {"text": OLD_FILE.decode() + text_for(MODEL)}, {"text": text_for(MODEL) * 2},
    {"text": text_for(MODEL) + OLD_FILE.decode()[400:]},
    {"text": text_for(MODEL), "stray_name": "other.txt"},
    {"text": text_for(MODEL), "ending": "timeout", "was_writing": True},
    {"ending": "overfull"},
])
def test_writing_the_file_wrongly(more):
    assert ("output", "error") in verdict(run(planned(in_place="old file"), **more))


def test_the_seed():
    again, _, other = plan.seed_cases(MODEL)
    assert verdict(good(again), good(other)) == []
    assert verdict(run(again, text_for(other))) == fails("seed")
    assert verdict(run(other, text_for(again))) == warns("seed")


def test_the_case_nearest_to_the_example_is_shown():
    cases = [sized(25, 17), planned(size=(8, 6)), sized(14, 12), sized(20, 20)]
    runs = record(*(run(case, said=traceback("KeyError: 3")) for case in cases))
    finding = finding_of(*find_faults(runs, JUDGES)[0].values(), runs, None)
    assert (finding.example.case.size, finding.count, finding.group) == ((20, 20), 4, "")
    assert (finding.file, finding.line) == ("a_maze_ing.py", 7)


def only_finding(*runs):
    [fault] = find_faults(known := record(*runs), JUDGES)[0].values()
    return finding_of(fault, known, None)


def test_a_seed_that_never_holds_is_not_counted_among_runs_with_other_seeds():
    again, once_more, other = plan.seed_cases(MODEL)
    mazes = [text_for(MODEL.but(seed=seed)) for seed in (2, 3, 4)]
    finding = only_finding(*map(run, (again, once_more, other), mazes))
    assert (finding.rule, finding.count, finding.seen) == ("seed", 2, "")


@pytest.mark.parametrize("second, got", [
    ("'a'", "KeyError: 'a'"), ("'b'", "KeyError: 'a' (with the first config)")])
def test_an_error_is_not_said_of_configs_that_gave_another(second, got):
    cases = mutated("PERFECT", "{key}=abc"), mutated("WIDTH", "{key}=abc")
    errors = [traceback(f"KeyError: {key}") for key in ("'a'", second)]
    finding = only_finding(*(run(case, said=said) for case, said in zip(cases, errors)))
    assert (finding.got, len(finding.configs)) == (got, 2)


def test_only_a_module_beside_the_program_is_offered_for_a_misspelt_import():
    said = traceback("ModuleNotFoundError: No module named 'seting'")
    assert only_finding(run(sized(20, 15), said=said)).help == (
        "The import says seting, and the project has settings.")


def test_a_real_dead_end_on_one_board_counts():
    assert summary.real_dead_ends(record()) == 0
    assert summary.real_dead_ends(record(run(BOARD, text_for(BOARD, "dead-ends")))) == 3
    assert summary.real_dead_ends(record(first=[good(MODEL)])) is None


@pytest.mark.parametrize("plain, named", [(1, ["doubled-steps"]), (2, [])])
def test_a_cause_is_named_only_if_it_explains_most_runs(plain, named):
    defects = ["doubled-steps"] * 2 + ["path"] * plain
    runs = record(*(run(MODEL, text_for(MODEL, defect)) for defect in defects))
    assert [cause.id for cause in causes.causes_in_mazes(runs)] == named


def test_a_refusal_of_a_small_grid_fails_only_if_another_seed_is_accepted():
    case = sized(12, 10)
    runs = record(good(case.but(exit=(2, 0))), run(case, said="no luck"))
    again, = refusals.questions(runs)
    assert verdict(*runs.all[2:], run(again, said="no luck")) == []
    assert verdict(*runs.all[2:], good(again)) == fails("output")


def test_without_a_seed_and_with_zero():
    none, none_again, zero, zero_again = plan.unseeded_cases(MODEL)
    one, other = text_for(MODEL), text_for(MODEL.but(seed=2))
    assert verdict(run(none, one), run(none_again, other), run(zero, one),
                   run(zero_again, one)) == []
    assert verdict(run(none, one), run(none_again, one)) == warns("seed")
    assert verdict(run(zero, one), run(zero_again, other)) == warns("seed")


def test_an_error_that_the_real_mlx_would_raise_is_theirs():
    said = traceback("KeyError: None", "/mazecheck/hook/mlx_arguments.py")
    assert verdict(good(sized(20, 15), said=said)) == fails("crash")


@pytest.mark.parametrize("entry, said, expected", [
    ((0, 2), "", fails("bad-config")), ((20, 1), "ENTRY is outside", fails("bad-config")),
    ((0, 2), "ENTRY is outside, so I moved it", warns("bad-config"))])
def test_a_maze_for_an_entry_outside_the_grid_fails_unless_the_program_says_it_moved_it(
    entry, said, expected
):
    text = text_for(MODEL).replace("\n%d,%d\n" % MODEL.entry, "\n%d,%d\n" % entry)
    assert verdict(run(planned(entry=(20, 1)), text, said)) == expected


def test_a_large_grid_that_is_slow_in_just_one_mode_warns():
    perfect, pacman = plan.large_cases("auto", weight=2)
    slow = run(pacman, ending="timeout")
    assert verdict(good(perfect), slow) == warns("output")
    assert verdict(run(perfect, ending="timeout"), slow) == []


@pytest.mark.parametrize("said, more, expected", [
    (traceback("FileExistsError: 'logs'"), {}, fails("crash")),
    ("maze.txt exists already", {}, fails("output")),
    ("Replace maze.txt?", {"ending": "waiting"}, warns("output"))])
def test_a_second_start_in_the_same_folder(said, more, expected):
    assert verdict(run(planned(starts_twice=True), said=said, **more)) == expected


@pytest.mark.parametrize("said", [traceback("OSError: no semaphore"), "Error: no semaphore"])
def test_nothing_counts_in_a_run_that_the_sandbox_hindered(said):
    assert verdict(run(sized(20, 15), said=said, events=frozenset(["ready", "denied"]))) == []


def test_running_out_of_our_memory_only_warns():
    assert verdict(run(planned(kind="large"), said=traceback("MemoryError"))) == warns("crash")


def test_a_recursion_error_is_placed_at_the_outermost_call_that_repeats():
    frames = [("main.py", 9), *[("main.py", 24)] * 3, *[("carve.py", 289)] * 3, ("cell.py", 4)]
    place = place_of(Crash("RecursionError: too deep", tuple(frames)))
    assert (place["file"], place["line"]) == ("main.py", 24)
