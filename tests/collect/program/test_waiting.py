"""How long a run is waited for, and how often its screen is looked at."""

from types import SimpleNamespace

import pytest

from analyzer.collect.program.driver import Driver, Launcher, RunOptions
from analyzer.collect.program.program import Program
from analyzer.running.idleness import BlockedReader, Idleness
from analyzer.running.limits import Usage
from analyzer.running.stopwatch import Stopwatch
from tests.rules.program.runs import MODEL, TEMPLATE, habits_of


@pytest.mark.parametrize("ends_at_file, limit", [(True, 2), (False, 4)])
def test_a_run_that_ends_at_its_file_gets_the_time_for_that_alone(ends_at_file, limit):
    program = Program(Launcher(None, None, TEMPLATE, 5), habits_of(), "auto", quick_limit=4,
                      file_limit=2)
    case = MODEL.but(ends_at_file=ends_at_file)
    assert program.quick_options(case, needs_only_file=True).limit == limit


def test_a_screen_that_keeps_changing_is_looked_at_ever_more_rarely_until_it_has_a_maze():
    rounds, looks = [], []
    session = SimpleNamespace(seconds=0, screen_keeps_changing=True,
                              advance=lambda *_: rounds.append(0) or "waiting")
    driver = Driver(Launcher(None, None, TEMPLATE, 5), MODEL, RunOptions(20), session, None, None)
    driver.sight = lambda _: looks.append(len(rounds)) or ("a maze" if len(rounds) > 10 else None)
    driver.settle()
    assert looks == [1, 2, 3, 5, 9, 17, 18] and not driver.screen_keeps_changing


@pytest.mark.parametrize("may_be_digging, waits", [(False, True), (True, False)])
def test_a_reader_beside_a_thread_that_is_never_at_rest_is_waiting(may_be_digging, waits):
    reader, idleness, usage = BlockedReader(), Idleness(), Usage([], 0, True, 1)
    assert any(reader.is_waiting(usage, idleness, may_be_digging) for _ in range(20)) == waits


def test_the_time_that_a_program_waits_for_us_is_not_its_own(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    monkeypatch.setattr("analyzer.running.stopwatch.time",
                        SimpleNamespace(monotonic=lambda: clock.now))
    stopwatch = Stopwatch(earlier=5)
    for _ in range(2):
        with stopwatch.running():
            clock.now += 1
        clock.now += 30
    assert stopwatch.seconds == 7
