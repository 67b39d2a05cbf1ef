"""How runs are judged, on runs that are built by hand."""

import signal
import sys
from types import SimpleNamespace

import pytest

from analyzer import Options
from analyzer.collect.program import plan
from analyzer.collect.program.campaign import Campaign
from analyzer.evidence.configs import config_for, template_of
from analyzer.evidence.habits import Saving
from analyzer.evidence.python import Pythons
from analyzer.evidence.run import Run
from analyzer.evidence.trial import OLD_FILE, Trial
from analyzer.maze.reading.maze import parse_maze
from analyzer.rules import rules_of
from analyzer.rules.program import causes, refusals, results, summary
from analyzer.rules.program.confirm import confirm
from analyzer.rules.program.faults import find_faults, finding_of
from analyzer.rules.program.mazes import InEveryRun
from analyzer.rules.program.obstacle import find_obstacle
from analyzer.rules.program.run_set import RunSet
from analyzer.running.interpreter import find_interpreter
from analyzer.running.transcript import Transcript
from mazegen import MazeGenerator
from mazegen.defects import plant

from .helpers import CONFIG

JUDGES = {rule.id: rule.judge
          for rule in (*map(InEveryRun, rules_of("maze")), *rules_of("program"))}
TEMPLATE = template_of(CONFIG + "SEED=1\n", "config.txt")
MODEL, BOARD = plan.example_trials("auto")
EDGES = {trial.name: trial for step in plan.steps([MODEL], [(7, 5), (13, 9)], TEMPLATE, 0, "auto")
         for trial in step}
ON_42 = EDGES["entry-on-42-at-7-5"]


def traceback(error, file="a_maze_ing.py"):
    return f'Traceback (most recent call last):\n  File "{file}", line 7, in f\n    f()\n{error}\n'


def text_for(trial, defect=None):
    made = MazeGenerator(*trial.size, trial.entry, trial.exit, trial.perfect, trial.seed)
    return plant(made, defect) if defect else made.to_text()


def run(trial, text=None, said="", **more):
    transcript = Transcript()
    transcript.add(said.encode())
    return Run(trial, "config", ("config.txt",), content=text and text.encode(),
               maze=text and parse_maze(text), words=transcript.words("/submission"),
               **{"events": frozenset(["ready"]), **more})


def good(trial, **more):
    return run(trial, text_for(trial), **more)


def record(*runs, first=None):
    return RunSet([*(first or map(good, (MODEL, BOARD))), *runs], TEMPLATE, Options(),
                  frozenset(["mazegen"]))


def verdict(*runs, first=None):
    return sorted({kind[:2] for kind in find_faults(record(*runs, first=first), JUDGES)[0]})


def sized(width, height, **changes):
    return MODEL._replace(**{"name": f"{width}x{height}", "kind": "ordinary", "width": width,
                             "height": height, "entry": (0, 0), "exit": (1, 0), **changes})


def fails(*rules):
    return [(rule, "error") for rule in rules]


def warns(*rules):
    return [(rule, "warning") for rule in rules]


@pytest.mark.parametrize("trial, expected", [
    (EDGES["large"], warns("output")), (sized(20, 20), fails("output")),
    (EDGES["bad-boolean"], fails("bad-config")), (EDGES["binary-config"], warns("bad-config")),
])
def test_a_timeout(trial, expected):
    assert verdict(run(trial, ending="timeout")) == expected


@pytest.mark.parametrize("trial, said, expected", [
    (sized(12, 10), "too small", []), (EDGES["large"], "too large", []),
    (sized(16, 21), "too tall", warns("output")), (sized(16, 21), "", fails("output")),
    (sized(20, 15), "no luck", fails("output")),
    (sized(20, 15), "ENTRY is on the 42", fails("output")),
    (sized(20, 15, entry=(7, 5)), "no luck", []), (EDGES["comments"], "what?", fails("output")),
    (EDGES["no-seed"], "SEED is missing", []),
    (MODEL._replace(kind="small-terminal"), "too small a screen", warns("output")),
    (ON_42, "not there", []), (ON_42, "", fails("output")),
    (EDGES["other-output-file"], "only maze.txt", []),
    (EDGES["inner-1"], "must be on the border", warns("output")),
    (MODEL._replace(kind="own"), "ENTRY is on the 42", fails("output")),
    (sized(12, 10)._replace(kind="own"), "too small", fails("output")),
])
def test_a_refusal(trial, said, expected):
    assert verdict(run(trial, said=said)) == expected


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
    trial = ON_42._replace(kind=kind)
    assert verdict(run(trial, text_for(trial._replace(entry=(6, 5))))) == []
    assert verdict(run(sized(20, 15), text_for(sized(20, 15, entry=(6, 5))))) == fails("config")


@pytest.mark.parametrize("trial, said, expected", [
    (ON_42, "on the 42: using defaults", []), (ON_42, "", fails("output")),
    (sized(16, 21), "using defaults", fails("config", "output"))])
def test_falling_back_on_defaults_is_a_refusal(trial, said, expected):
    assert verdict(run(trial, text_for(sized(20, 20)), said, stray_name="usual.txt")) == expected


@pytest.mark.parametrize("error, more, is_theirs", [
    ("KeyError: 3", {}, True),
    ("AttributeError: module 'random' has no attribute 'randInt'", {}, True),
    ("ModuleNotFoundError: No module named 'mazegen.walls'", {}, True),
    ("_tkinter.TclError: no display name and no $DISPLAY environment variable", {}, False),
    ("OSError: libxcb.so.1: cannot open shared object file", {}, False),
    ("ModuleNotFoundError: No module named 'rich'", {}, False),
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
    python = find_interpreter(sys.executable)
    found = find_obstacle([run(MODEL, said=said, **more)], Pythons(python, python, (3, 10)),
                          Saving(), ["mazegen"], False)
    assert found is None if reason is None else reason in found.reason


@pytest.mark.parametrize("name, said, expected", [
    ("exit-past-east", traceback("IndexError"), fails("bad-config")),
    ("no-argument", traceback("IndexError"), fails("bad-config")),
    ("output-in-missing-folder", traceback("OSError"), fails("bad-config")),
    ("folder-as-config", traceback("OSError"), warns("bad-config")),
    ("missing-width", "", fails("bad-config")), ("no-argument", "", warns("bad-config")),
    ("missing-width", "WIDTH is missing", []), ("missing-perfect", "", fails("bad-config")),
    ("letters-for-seed", traceback("ValueError"), fails("bad-config")),
    ("thin-1x5", traceback("KeyError"), fails("bad-config")), ("thin-2x2", "too thin", []),
    ("huge-width", traceback("MemoryError"), warns("bad-config")),
    ("folder-as-output", traceback("IsADirectoryError"), fails("bad-config")),
])
def test_a_bad_config(name, said, expected):
    assert verdict(run(EDGES[name], said=said)) == expected


def test_a_maze_is_no_answer_to_an_invalid_config_but_is_to_no_argument():
    assert verdict(run(EDGES["bad-boolean"], text_for(MODEL))) == warns("bad-config")
    assert verdict(run(EDGES["no-argument"], text_for(MODEL))) == []


@pytest.mark.parametrize("trial, said, expected", [
    (sized(12, 10), "too small for the 42", []), (sized(12, 10), "", warns("pattern-notice")),
    (sized(12, 10), "too small for the 42\x1b[H\x1b[J", warns("pattern-notice")),
    (sized(12, 10), "#\n" * 10**5 + "\x1b[2Jtoo small for the 42", []),
    (sized(13, 11), "too small for the 42", warns("pattern")),
    (sized(13, 11), "", fails("pattern")),
], ids=range(6))
def test_leaving_the_42_out(trial, said, expected):
    rows = ["9" + "5" * (trial.width - 2) + "7", *["8" + "5" * (trial.width - 2) + "7"] * (
        trial.height - 2), "C" + "5" * (trial.width - 2) + "7"]
    assert verdict(run(trial, "\n".join([*rows, "", "0,0", "1,0", "E", ""]), said)) == expected


def test_the_42_may_not_be_left_out_of_the_assignments_example():
    first = [run(trial, text_for(trial, "pattern-missing"), "no room for the 42")
             for trial in (MODEL, BOARD)]
    assert verdict(first=first) == fails("pattern")


def test_a_slip_in_the_42_that_moves_about_is_no_font():
    first = [run(trial, text_for(trial._replace(seed=seed), "pattern"))
             for seed, trial in enumerate((MODEL, BOARD, MODEL), 1)]
    assert ("pattern", "error") in verdict(first=first)


@pytest.mark.parametrize("more", [
    {"text": OLD_FILE.decode() + text_for(MODEL)}, {"text": text_for(MODEL) * 2},
    {"text": text_for(MODEL) + OLD_FILE.decode()[400:]},
    {"text": text_for(MODEL), "stray_name": "other.txt"},
    {"text": text_for(MODEL), "ending": "timeout", "was_writing": True},
    {"ending": "overfull"},
])
def test_writing_the_file_wrongly(more):
    assert ("output", "error") in verdict(run(EDGES["old-file-in-place"], **more))


def test_the_seed():
    again, _, other = plan.seed_trials(MODEL)
    assert verdict(good(again), good(other)) == []
    assert verdict(run(again, text_for(other))) == fails("seed")
    assert verdict(run(other, text_for(again))) == warns("seed")


def test_the_smallest_ordinary_case_is_shown():
    trials = [sized(25, 17), EDGES["tiny-8x6"], sized(14, 12), sized(20, 20)]
    runs = record(*(run(trial, said=traceback("KeyError: 3")) for trial in trials))
    finding = finding_of(*find_faults(runs, JUDGES)[0].values(), runs, None)
    assert (finding.example.name, finding.count, finding.edge) == ("14x12", 4, "")
    assert (finding.file, finding.line) == ("a_maze_ing.py", 7)


def test_a_real_dead_end_on_one_board_counts():
    assert summary.real_dead_ends(record()) == 0
    assert summary.real_dead_ends(record(run(BOARD, text_for(BOARD, "dead-ends")))) == 3
    assert summary.real_dead_ends(record(first=[good(MODEL)])) is None


@pytest.mark.parametrize("plain, named", [(1, ["doubled-steps"]), (2, [])])
def test_a_cause_is_named_only_if_it_explains_most_runs(plain, named):
    defects = ["doubled-steps"] * 2 + ["path"] * plain
    runs = record(*(run(MODEL, text_for(MODEL, defect)) for defect in defects))
    assert [cause.id for cause in causes.causes_in_mazes(runs)] == named


class Rerunner:
    def __init__(self, faithful):
        self.faithful, self.asked = faithful, []

    def again(self, runs):
        self.asked += [each.trial.name for each in runs]
        return [self.faithful(each.trial) for each in runs]


QUICK_FAULTS = [run(sized(size, 15), said=traceback("KeyError"), is_faithful=False)
                for size in (17, 15, 16)]


def test_one_faithful_run_confirms_a_fault():
    runner = Rerunner(lambda trial: run(trial, said=traceback("KeyError")))
    fault, = confirm(record(*QUICK_FAULTS), JUDGES, runner.again, 9)[1].values()
    assert runner.asked == ["15x15"] and fault.shown[0].is_faithful and len(fault.seen) == 3


def test_a_fault_of_quick_runs_alone_is_dropped():
    runner = Rerunner(good)
    assert confirm(record(*QUICK_FAULTS), JUDGES, runner.again, 9)[1] == {}
    assert sorted(runner.asked) == ["15x15", "16x15", "17x15"]


@pytest.mark.parametrize("returns, severity", [(True, "error"), (False, "warning")])
def test_a_fault_that_no_seed_reproduces_is_looked_for_again(returns, severity):
    trial = sized(15, 15)
    looped = run(trial, text_for(trial, "perfect"))
    runner = Rerunner(lambda _: looped if returns and len(runner.asked) > 20
                      else good(trial._replace(seed=5)))
    faults = confirm(record(looped._replace(is_faithful=False)), JUDGES, runner.again, 60)[1]
    assert [kind[:2] for kind in faults] == [("perfect", severity)]


@pytest.mark.parametrize("may_skip, attempts", [(True, 8), (False, 64)])
@pytest.mark.parametrize("cost", [{"cpu_seconds": 1.0}, {"seconds": 1.0}])
def test_a_program_that_fails_anyway_gets_few_runs_for_a_fault_of_chance(may_skip, attempts, cost):
    trial = sized(15, 15)
    runs = record(run(trial, text_for(trial, "perfect"), is_faithful=False),
                  run(sized(16, 15), said=traceback("KeyError")))
    runner = Rerunner(lambda _: run(trial, text_for(trial._replace(seed=5)), **cost))
    confirm(runs, JUDGES, runner.again, 60, may_skip)
    assert len(runner.asked) == 1 + attempts


@pytest.mark.parametrize("in_next_step, stops", [(4, False), (8, True)])
def test_a_failed_program_stops_at_the_step_that_is_nearest_to_the_budget(in_next_step, stops):
    runs = record(first=[good(MODEL, cpu_seconds=1.0), good(BOARD, cpu_seconds=1.0)])
    failed = SimpleNamespace(runs=runs, has_failed=True, campaign=SimpleNamespace(saving=Saving()))
    project = SimpleNamespace(setup=SimpleNamespace(has_budget=True))
    assert bool(results._why_enough(project, failed, in_next_step)) == stops


def test_every_tiny_grid_is_tried_before_the_budget_can_end():
    later = plan.steps([MODEL], [(7, 5)], TEMPLATE, 120, "auto")[1:]
    assert "tiny-6x5" in EDGES and "tiny" not in {trial.kind for step in later for trial in step}


def test_the_midst_of_the_42_the_seed_of_a_board_and_the_small_grids_come_first():
    steps = plan.steps([MODEL], [(x, 7) for x in range(6, 15)], TEMPLATE, 120, "auto")
    assert [trial.name for trial in steps[0] if trial.kind == "on-42"] == [
        "entry-on-42-at-12-7", "exit-on-42-at-12-7"]
    first = plan.steps([MODEL, BOARD], [], TEMPLATE, 0, "auto")[0]
    assert [trial.repeats for trial in first if trial.repeats] == [BOARD.name]
    ordinary = [trial for step in steps for trial in step if trial.kind == "ordinary"]
    assert [trial.size for trial in ordinary[:3]] == [(10, 8), (11, 9), (13, 11)]
    assert sorted(ordinary) == plan.ordinary_trials(120, "auto")


@pytest.mark.parametrize("events, is_patient", [([], False), (["polls-early"], True)])
def test_only_a_program_that_polled_before_its_file_may_be_digging_unseen(events, is_patient):
    first = [good(MODEL, events=frozenset(events))]
    campaign = Campaign(SimpleNamespace(timeout=20), "auto", first)
    assert campaign.quick_manner(ON_42).may_dig_unseen == is_patient


def test_their_config_keeps_its_spelling():
    own = ("# mine\nwidth = 9\nheight = 9\nentry = (0, 0)\nexit = (8, 8)\n"
           "output_file = out/m.txt\nperfect = yes\ncolour = red\n# seed = 5\n")
    trial = Trial("t", "ordinary", 20, 15, (0, 2), (7, 14), False, 3)
    assert config_for(template_of(own, "usual.conf"), trial) == (
        "width = 20\nheight = 15\nentry = (0, 2)\nexit = (7, 14)\n"
        "output_file = maze.txt\nperfect = no\ncolour = red\nseed=3\n")


def test_a_seed_key_that_is_set_outranks_one_in_a_comment():
    template = template_of(CONFIG + "# seed = a number\nUSE_SEED=no\nRNG_SEED=4\n", "config.txt")
    assert config_for(template, MODEL).endswith("USE_SEED=yes\nRNG_SEED=4242\n")


def test_the_plan_is_varied_and_keeps_off_the_diagonal_and_the_middle():
    trials = plan.ordinary_trials(120, "auto")
    assert sum(trial.perfect for trial in trials) == 60
    assert len({(t.width % 2, t.height % 2, t.perfect) for t in trials}) == 8
    for trial in trials:
        assert trial.exit[0] - trial.entry[0] != trial.exit[1] - trial.entry[1]
        for x, y in (trial.entry, trial.exit):
            assert 0 <= x < trial.width and 0 <= y < trial.height
            assert x in (0, trial.width - 1) or y in (0, trial.height - 1)


@pytest.mark.parametrize("end", ["entry", "exit"])
def test_the_plan_puts_each_endpoint_everywhere(end):
    reached = {(*trial.size, *getattr(trial, end)) for trial in EDGES.values()}
    assert reached >= {(width, height, x, y) for width, height in ((20, 15), (14, 18))
                       for x in (0, width - 1) for y in (0, height - 1)}
    assert reached >= {(20, 15, *cell) for cell in (
        (-1, 1), (20, 1), (1, -1), (1, 15), (2, 1), (7, 5), (13, 9))}


def test_a_refusal_of_a_small_grid_fails_only_if_another_seed_is_accepted():
    trial = sized(12, 10)
    runs = record(good(trial._replace(name="other", exit=(2, 0))), run(trial, said="no luck"))
    again, = refusals.follow_ups(runs.all, runs)
    assert verdict(*runs.all[2:], run(again, said="no luck")) == []
    assert verdict(*runs.all[2:], good(again)) == fails("output")


def test_without_a_seed_and_with_zero():
    none, none_again, zero, zero_again = plan.unseeded_trials(MODEL)
    one, other = text_for(MODEL), text_for(MODEL._replace(seed=2))
    assert verdict(run(none, one), run(none_again, other), run(zero, one),
                   run(zero_again, one)) == []
    assert verdict(run(none, one), run(none_again, one)) == warns("seed")
    assert verdict(run(zero, one), run(zero_again, other)) == warns("seed")


def test_a_hang_is_not_waited_for_once_its_rule_fails_anyway():
    hang = run(sized(17, 15), ending="timeout", is_faithful=False)
    runs, runner = record(hang, run(sized(20, 15), said="no luck")), Rerunner(good)
    faults = confirm(runs, JUDGES, runner.again, 9, may_skip=True)[1]
    assert runner.asked == [] and [kind[1:3] for kind in faults if kind.doubt] == [
        ("warning", "late")]
    confirm(runs, JUDGES, runner.again, 9)
    assert runner.asked == ["17x15"]


@pytest.mark.parametrize("is_slow, has_failed, reruns", [(True, True, 1), (True, False, 3),
                                                         (False, True, 3)])
def test_a_slow_program_that_has_failed_is_rerun_once_for_each_rule(is_slow, has_failed, reruns):
    quick = [run(sized(17, 15), said=traceback("KeyError"), cpu_seconds=2),
             run(sized(18, 15), said=traceback("IndexError"), cpu_seconds=1),
             run(EDGES["bad-boolean"], text_for(MODEL))]
    runner = Rerunner({each.trial: each for each in quick}.get)
    runs = record(*(each._replace(is_faithful=False) for each in quick),
                  *[run(sized(20, 15), said="no luck")] * has_failed)
    faults = confirm(runs, JUDGES, runner.again, 9, True, is_slow)[1]
    assert "18x15" in runner.asked and len(runner.asked) == reruns
    assert [kind.severity for kind in faults if kind.doubt] == ["warning"] * (3 - reruns)


def test_a_refusal_of_its_own_config_is_confirmed_however_slow_the_program_is():
    own = run(EDGES["own-config"], said="no luck")
    runs = record(own._replace(is_faithful=False), run(sized(20, 15), said="no luck"))
    faults = confirm(runs, JUDGES, Rerunner(lambda _: own).again, 9, True, True)[1]
    assert ("output", "error", "own-refused", "") in faults


def test_a_second_bad_config_of_a_kind_can_wait_but_never_their_own_config():
    own = "WIDTH=999\nHEIGHT=999\nENTRY=0,0\nEXIT=1,1\nOUTPUT_FILE=m.txt\nPERFECT=True\n"
    steps = plan.steps([MODEL], [], template_of(own, "config.txt"), 0, "auto")
    step_of = {trial.name: n for n, trials in enumerate(steps) for trial in trials}
    assert [step_of[name] for name in ("own-config", "exit-past-south", "exit-past-east")] == [
        0, 0, 1]


def test_an_error_that_the_real_mlx_would_raise_is_theirs():
    said = traceback("KeyError: None", "/mazecheck/hook/mlx_arguments.py")
    assert verdict(good(sized(20, 15), said=said)) == fails("crash")


def test_comments_and_added_lines_go_where_the_trial_says():
    lines = config_for(TEMPLATE, EDGES["comments"]).splitlines()
    assert lines[0] == "# A maze" and lines[-2:] == ["#WIDTH=5", "# The end"]
    assert "HELLO WORLD" in config_for(TEMPLATE, EDGES["line-without-equals-sign"])
    unseeded = template_of(CONFIG, "config.txt")
    assert config_for(unseeded, EDGES["letters-for-seed"]).endswith("\nSEED=abc\n")
