"""A roster, as spreadsheets save it and people type it."""

from datetime import datetime, timezone

import pytest

from analyzer.cli.projects import cohort_of
from analyzer.gradebook.roster import Target
from analyzer.model.errors import InputError
from tests.helpers import write

A, B = "https://git.example/a.git", "git@git.example:b.git"
CLEAN = f"login,url,before,rev\nada,{A},2026-12-23T10:00Z,\nbob,{B},,v1\ncy,{A},,\n"
USUAL = datetime(2026, 12, 21, tzinfo=timezone.utc)
STUDENTS = [("ada", Target(A, None, datetime(2026, 12, 23, 10, tzinfo=timezone.utc))),
            ("bob", Target(B, "v1")), ("cy", Target(A, None, USUAL))]


def read(content):
    write("r.csv", content)
    return cohort_of(["r.csv"]).with_usual(None, USUAL).students


def asked(students):
    return [(each.login, each.target) for each in students]


@pytest.mark.parametrize("content", [
    CLEAN, "\ufeff" + CLEAN.replace("\n", "\r\n"), CLEAN.replace("\n", "\r"),
    CLEAN.replace(",", "\t").encode("utf-16"), "sep=;\n" + CLEAN.replace(",", ";"),
    "Class of 2026,,,\n\n" + CLEAN + ",,,\n", CLEAN.replace(",", " , "), CLEAN + CLEAN,
    CLEAN.replace("login,url", "Login,URL"), CLEAN.replace(",,\n", "\n"),
    "\n".join(f'"a, b\nc",{line}' for line in CLEAN.split()).replace('"a, b\nc"', "name", 1),
    "".join(f"{line},Zoé\n" for line in CLEAN.split()).encode("cp1252"),
    CLEAN.replace("rev\n", 'rev,"Final\ngrade"\n'), "Login,sorted by name\n" + CLEAN,
], ids=range(14))
def test_each_form_gives_the_same_students(content):
    assert asked(read(content)) == STUDENTS


@pytest.mark.parametrize("row, words", [
    ("eve,", "no url"), (f",{A}", "no login"), ("eve,git.example/e", "not a git URL"),
    (f"eve,{A},01/02/2026", "two different days"), (f"eve,{A},46377", "46377 cannot be read"),
    (f'"eve,{A}', "quote"), (f"eve,{A},,,x", "more cells")])
def test_a_bad_row_is_named_with_its_line_and_stops_nobody_else(row, words):
    bad, *rest = read(CLEAN.replace("\n", f"\n{row}\n", 1))
    assert asked(rest) == STUDENTS and bad.target is None
    assert bad.trouble.startswith("r.csv:2: ") and words in bad.trouble


def test_a_login_with_two_urls_is_not_guessed():
    both = read(f"{CLEAN}BOB,{A}\n")[1:3]
    assert asked(both) == [("bob", None), ("BOB", None)] and "lines 3 and 5" in both[0].trouble


@pytest.mark.parametrize("content, words", [
    (CLEAN.replace("before", "befor"), "has a column befor"), ("login,name\n", "named url"),
    ("a,b\n", "no header"), (b"PK\3\4", "Excel"), ("login,url\n", "no student")])
def test_what_is_no_roster_is_refused_with_the_cause(content, words):
    with pytest.raises(InputError, match=words):
        read(content)


def test_a_folder_lies_beside_the_roster():
    write("class/ada/README.md", ""), write("class/r.csv", "login,folder\nada,ada\n")
    assert cohort_of(["class/r.csv"]).targets == [Target("class/ada")]


def test_only_a_row_with_neither_login_nor_url_is_left_out():
    found = read(f"name,login,url\nPoints Possible,,\n#N/A,#17,{A}\n,,\nZoe;zoe;{B}\n")
    assert [(each.login, bool(each.target)) for each in found] == [("#17", True), ("", False)]


def test_other_cells_are_kept_but_no_secret_is():
    (ada,) = read(f"Name,login,url,,Name,API token,note\nAda L.,ada,{A},x,a@b.fr,SECRET,"
                  "see https://u:SECRET@git.example/a?t=SECRET now\n")
    assert ada.columns == {"Name": "Ada L.", "column_4": "x", "Name_5": "a@b.fr",
                           "note": "see https://git.example/a now"}


def test_each_student_keeps_an_ssh_user_and_a_credential_of_their_own():
    write("r.csv", "login,url\na,ada@git.example:m.git\nb,bob@git.example:m.git\n"
          "c,https://c:1@git.example/m\nd,https://d:2@git.example/m\ne,https://git.example/m\n")
    assert [(target.path, target.private_url) for target in cohort_of(["r.csv"]).targets] == [
        ("ada@git.example:m.git", ""), ("bob@git.example:m.git", ""),
        ("https://git.example/m", "https://c:1@git.example/m"),
        ("https://git.example/m", "https://d:2@git.example/m"), ("https://git.example/m", "")]
