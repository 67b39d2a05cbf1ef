"""Telling a program that waits for a key from one that is still animating."""

from analyzer.running.idleness import Idleness


def first_wait(doing, frame, seconds=300, is_patient=False):
    """When, on its own clock, a program that prints frame(n) four times a second waits."""
    idleness = Idleness()
    for n in range(4 * seconds):
        idleness.add(frame(n).encode())
        if idleness.is_waiting(doing, n / 4, "0", is_patient):
            return n / 4
    return None


def test_polling_in_silence_is_waiting_after_two_seconds():
    assert first_wait("keys", lambda n: "") == 2


def test_twinkling_is_nothing_new():
    assert first_wait("keys", lambda n: "\r" + "*+"[n % 2]) == 2.25


def test_an_animation_is_waited_for():
    assert first_wait("keys", lambda n: f"\r{min(n, 6)}") == 3.5


def test_a_program_that_only_sleeps_rests_after_a_minute_unless_it_prints():
    assert first_wait("sleep", lambda n: "") == 60
    assert first_wait("sleep", lambda n: ".") is None


def test_a_program_that_may_be_digging_unseen_gets_a_minute():
    assert first_wait("keys", lambda n: "", is_patient=True) == 60


def test_a_slow_machine_does_not_end_that_patience_for_one_that_sleeps(monkeypatch):
    monkeypatch.setattr("analyzer.running.idleness._ENOUGH_REAL_SECONDS", 0)
    assert first_wait("sleep", lambda n: "", 100, is_patient=True) is None
