"""A roster, as spreadsheets save it and people type it."""

from datetime import datetime, timezone

import pytest

from analyzer.cli.projects import cohort_of
from analyzer.gradebook.dates import instant_of
from analyzer.gradebook.places import remote_of
from analyzer.gradebook.roster import Student, Target
from analyzer.model.errors import InputError
from tests.helpers import write

A, B = "https://git.example/a.git", "git@git.example:b.git"
CLEAN = f"login,url,before,rev\nada,{A},2026-12-23T10:00Z,\nbob,{B},,v1\ncy,{A},,\n"
USUAL = datetime(2026, 12, 21, tzinfo=timezone.utc)
STUDENTS = [Student("ada", Target(A, None, datetime(2026, 12, 23, 10, tzinfo=timezone.utc))),
            Student("bob", Target(B, "v1")), Student("cy", Target(A, None, USUAL))]


def students(content):
    write("r.csv", content)
    return cohort_of(["r.csv"], Target("", None, USUAL), ()).rosters[0].students


@pytest.mark.parametrize("content", [
    CLEAN, "\ufeff" + CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"),
    CLEAN.replace(",", "\t").encode("utf-16"), "sep=;\n" + CLEAN.replace(",", ";"),
    "Class of 2026,,,\n\n" + CLEAN + ",,,\n", CLEAN.replace(",", " , "), CLEAN + CLEAN,
    CLEAN.replace("login,url", "Login,URL"), CLEAN.replace(",,\n", "\n"),
    "\n".join(f'"a, b\nc",{line}' for line in CLEAN.split()).replace('"a, b\nc"', "name", 1),
    "".join(f"{line},Zoé\n" for line in CLEAN.split()).encode("cp1252"),
], ids=range(12))
def test_each_form_gives_the_same_students(content):
    assert students(content) == STUDENTS


@pytest.mark.parametrize("row, words", [
    ("eve,", "no url"), (f",{A}", "no login"), ("eve,git.example/e", "no git URL"),
    (f"eve,{A},01/02/2026", "two dates"), (f"eve,{A},46377", "no whole date"),
    (f'"eve,{A}', "quote"), (f"eve,{A},,,x", "more cells")])
def test_a_bad_row_is_named_with_its_line_and_stops_nobody_else(row, words):
    bad, *rest = students(CLEAN.replace("\n", f"\n{row}\n", 1))
    assert rest == STUDENTS and bad.target is None
    assert bad.trouble.startswith("r.csv:2: ") and words in bad.trouble


def test_a_login_with_two_urls_is_not_guessed():
    assert "r.csv:5: bob is in an earlier row" in students(f"{CLEAN}BOB,{A}\n")[1].trouble


@pytest.mark.parametrize("content, words", [
    (CLEAN.replace("before", "befor"), "has a column befor"), ("login,name\n", "named url"),
    ("a,b\n", "no header"), (b"PK\3\4", "Excel"), ("login,url\n", "no row")])
def test_what_is_no_roster_is_refused_with_the_cause(content, words):
    with pytest.raises(InputError, match=words):
        students(content)


def test_a_folder_lies_beside_the_roster():
    write("class/ada/README.md", ""), write("class/r.csv", "login,folder\nada,ada\n")
    assert cohort_of(["class/r.csv"], Target(""), ()).targets == [Target("class/ada")]


@pytest.mark.parametrize("text", ["2026-12-21T23:42", "2026-12-21 23:42:00", "20261221T2342",
                                  "21/12/2026 23:42", "12/21/2026 11:42 PM", "2026/12/21 23:42"])
def test_a_date_without_a_zone_is_local(text):
    assert instant_of(text) == datetime(2026, 12, 21, 23, 42).astimezone()


@pytest.mark.parametrize("text", ["2026", "December 2026", "21/12/26", "21/12/2026 23:42 UTC+1"])
def test_no_part_of_a_date_is_guessed(text):
    with pytest.raises(ValueError):
        instant_of(text)


def test_a_remote_is_one_however_it_is_spelt():
    assert len(set(map(remote_of, ["https://Git.example/t/a.git", "git@git.example:t/a",
                                   "ssh://git@git.example:22/t/a.git/"]))) == 1
    assert remote_of(A, "ada/") != remote_of(A, "bob/")
