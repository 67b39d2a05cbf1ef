"""Our sleep and our clocks, and the events that say when a program could notice them."""

import pytest

from analyzer.collect.program.driver import RunOptions
from analyzer.collect.program.habits import learn
from analyzer.collect.program.single import run_case
from tests.driving import EXAMPLE, PREPARES

pytestmark = pytest.mark.processes

IMPORTS = "import datetime, os, signal, subprocess, threading, time\n"
SAVE = "save(config, text)\n"


@pytest.mark.parametrize("source, events", [
    ("time.time()", set()),
    ("time.sleep(5)", {"slept"}),
    ("time.sleep(5); time.monotonic()", {"slept", "timing"}),
    ("time.sleep(5); datetime.datetime.now()", {"slept", "timing"}),
    ("signal.alarm(9); time.sleep(5)", {"slept", "timing"}),
    ("t = threading.Timer(9, print); t.start(); time.sleep(5); t.cancel()", {"slept", "timing"}),
    ("threading.Thread(target=time.sleep, args=[5]).start()", {"slept", "timing"}),
    ("p = subprocess.Popen(['sleep', '9']); time.sleep(5); p.kill()", {"slept", "timing"}),
    ("while True: time.sleep(30)", {"slept", "timing"}),
])
def test_a_run_says_whether_the_program_could_notice_a_skipped_sleep(programs, source, events):
    run = programs.run(IMPORTS + source)
    assert run.events & {"slept", "timing"} == events and not run.words.traceback


def test_in_real_time_a_sleep_lasts_until_the_alarm(programs):
    source = IMPORTS + ("signal.signal(signal.SIGALRM, lambda *_: exit('rang'))\n"
                        "signal.setitimer(signal.ITIMER_REAL, 0.3)\ntime.sleep(0.9)\nos._exit(0)")
    run = programs.run(source, EXAMPLE.but(in_real_time=True))
    assert run.words.tail == "rang" and "slept" not in run.events


def test_a_run_in_real_time_ends_at_its_limit(programs):
    run = programs.run("import time\ntime.sleep(600)", EXAMPLE.but(in_real_time=True), timeout=0.3)
    assert run.ending == "timeout"


@pytest.mark.parametrize("sleeps, fires", [(1, False), (11, True)])
def test_a_watchdog_fires_only_when_its_time_has_passed_for_the_program(programs, sleeps, fires):
    run = programs.run(
        IMPORTS + "dog = threading.Thread(target=time.sleep, args=[10], daemon=True)\n"
        f"dog.start()\ndog.join(0.05)\ntime.sleep({sleeps})\ndog.join({5 if fires else 0.05})\n"
        "print(not dog.is_alive())")
    assert run.words.tail == str(fires)


def test_a_program_whose_maze_needs_real_sleeps_gets_them(programs):
    source = IMPORTS + PREPARES + (
        "timer = threading.Timer(0.2, save, [config, text])\ntimer.daemon = True\n"
        "timer.start()\nfor _ in range(5):\n    if not os.path.exists('maze.txt'):\n"
        "        time.sleep(0.3)\ntime.sleep(0.05)")
    program = learn(programs.launcher(source), "perfect")
    assert program.launcher.needs_real_sleeps and program.habits.working_run


@pytest.mark.parametrize("clock", ["time.time()", "datetime.datetime.now().timestamp()"])
def test_no_two_starts_fall_into_the_same_second(programs, clock):
    launcher = programs.launcher(IMPORTS + f"print(int({clock}))")
    runs = [run_case(launcher, EXAMPLE, "", RunOptions(20, is_fork=True)) for _ in range(3)]
    assert len({int(run.words.tail) for run in runs}) == 3


def test_a_second_passes_before_each_key(programs):
    run = programs.run(IMPORTS + "start = time.monotonic()\ninput()\ninput()\n"
                       "print(time.monotonic() - start)", keys="<Enter><Enter>")
    assert float(run.words.tail) >= 2 and "timing" not in run.events
