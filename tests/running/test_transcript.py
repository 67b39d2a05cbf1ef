"""What is kept of a program's output."""

import pytest

from analyzer.running.transcript import Transcript, last_wipe, traceback_in

TRACEBACK = b'Traceback (most recent call last):\n  File "a.py", line 3\nKeyError: 1\n'


@pytest.mark.parametrize("data, place", [
    (b"Just colours \x1b[31m", -1), (b"a\x1b[2Jb\x1bc", 6), (b"\x1bcab\x1b[2J", 4),
    (b"\x1b[2Ja\x1b[H\x1b[J", 5)])
def test_the_last_wipe_of_any_kind_is_found(data, place):
    assert last_wipe(data) == place


def test_a_traceback_is_not_lost_in_the_flood_of_another_thread():
    transcript = Transcript()
    for data in (b"#\n" * 10**5, TRACEBACK[:5], TRACEBACK[5:], b"#\n" * 10**5 + b"the end"):
        transcript.add(data)
    words = transcript.words("")
    assert words.traceback.error == "KeyError: 1" and words.tail.endswith("the end")
    assert "KeyError: 1" in transcript.since_mark()
    transcript.mark()
    assert transcript.since_mark() == ""


def test_what_a_live_display_draws_between_the_lines_of_a_traceback_is_not_the_error():
    transcript = Transcript()
    transcript.add(TRACEBACK.replace(b"\n", b"  \nTheme: Default\n"))
    assert transcript.words("").traceback.error == "KeyError: 1"


def test_what_was_drawn_before_a_traceback_does_not_end_it():
    begun = "Theme: Default\nTraceback (most recent call last):\nTheme: Default\n"
    assert not traceback_in(begun).is_whole
    assert traceback_in("KeyError: 1\n" + TRACEBACK.decode()).error == "KeyError: 1"


def test_a_traceback_outlasts_large_frames_between_its_lines():
    transcript, frame = Transcript(), b"#" * 30_000 + b"\nTheme: Default\n"
    transcript.add(TRACEBACK.replace(b"\n", b"\n" + frame) + frame * 40)
    assert traceback_in(transcript.since_mark()).error == "KeyError: 1"


def test_what_xlib_says_of_our_display_is_not_the_error():
    said = b"\nXlib.xauth: warning, no xauthority details available\n"
    transcript = Transcript()
    transcript.add(TRACEBACK.replace(b"\n", said, 1))
    assert transcript.words("").traceback.error == "KeyError: 1"


def test_a_traceback_is_whole_once_its_last_line_has_come():
    begun = 'Traceback (most recent call last):\n  File "a.py", line 1, in f\n    f()\n'
    assert not traceback_in(begun).is_whole and traceback_in(begun + "EOFError\n").is_whole


def test_what_a_key_first_draws_outlasts_a_flood():
    transcript = Transcript()
    transcript.add(b"1: Generate\n" + b"*\n" * 10**5)
    assert transcript.since_mark().startswith("1: Generate")


def test_an_address_is_left_out_so_that_two_runs_say_the_same():
    transcript = Transcript()
    transcript.add(b"no key in {'data': <memory at 0x7f21d1e290c0>}\n")
    assert transcript.words("").tail == "no key in {'data': <memory>}"
