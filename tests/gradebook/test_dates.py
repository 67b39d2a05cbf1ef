"""A deadline is read as the instant that is meant, or refused."""

import time
from datetime import datetime, timezone

import pytest

from analyzer.gradebook.dates import instant_of
from analyzer.model.deadline import lateness


@pytest.fixture(autouse=True)
def in_paris(monkeypatch):
    monkeypatch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize("text", [
    "2026-12-21T23:42", "2026-12-21 23:42:00", "20261221T2342", "2026/12/21 23:42",
    "21/12/2026 23:42", "21.12.2026 23h42", "12/21/2026 11:42 PM", "21-Dec-2026 23:42",
    "December 21, 2026 11:42 pm", "2026-12-21T22:42Z", "2026-12-21T22:42:00.000Z",
    "20261221T224200Z", "2026-12-21 22:42 UTC", "2026-12-21T23:42+01", "2026-12-21T17:42-05:00",
    "21/12/2026 23h42 UTC+1", "2026-12-21 17:42 GMT-5", "2026-12-22T04:12+05:30",
    "2026-12-21 23:42:00 +0100", "Mon Dec 21 23:42:00 2026 +0100",
    "Mon, 21 Dec 2026 23:42:00 +0100", "2026-12-21\u00a023:42"])
def test_each_spelling_gives_the_same_instant(text):
    assert instant_of(text) == datetime(2026, 12, 21, 22, 42, tzinfo=timezone.utc)


def test_a_day_alone_is_the_midnight_that_starts_it():
    assert instant_of("2026-12-21").isoformat() == "2026-12-21T00:00:00+01:00"


@pytest.mark.parametrize("text", [
    "2026", "December 2026", "21/12/26", "46377", "01/02/2026", "2026-12-21 23:42 PST",
    "2026-12-21 23:42 CET", "2026-12-21T23:42+25:00", "2026-12-21 23", "2026-02-30",
    "2026-10-25T02:30", "2026-03-29T02:30", "23:42", "tomorrow", "2026-12-21+01:00"])
def test_no_part_of_a_date_is_guessed(text):
    with pytest.raises(ValueError):
        instant_of(text)


@pytest.mark.parametrize("later, seconds, words", [
    (1, 44_280, "12 hours and 18 minutes late"), (3, 183_600, "by 2 days and 3 hours"),
    (1, 5, "5 seconds late")])
def test_late_work_says_how_late(later, seconds, words):
    assert words in lateness(later, seconds)
