"""Which record counts, on records that are built by hand."""

from itertools import permutations

import pytest

from analyzer import Finding, Result
from analyzer.gradebook.course import (NO_SETTINGS, Course, Entry, StoredRoster, StoredSettings,
                                       course_of)
from analyzer.gradebook.decisions import Decision, unmatched
from analyzer.gradebook.rows import rows_of, ungraded
from analyzer.gradebook.scope import scope_of
from analyzer.gradebook.stored import Damaged, Record, new_name, row_id
from analyzer.model.graded import Block, Provenance, RunCounts

OLD, NEW = "a" * 40, "b" * 40
EVE = Entry("eve", "url", "place")


def record(at, status, commit=OLD, options="--evaluate", mypy="pass", **more):
    rules = {"flake8": "skip" if status == "unchecked" else status, "mypy": mypy}
    figures = {rule: "ignored" if f"--ignore {rule}" in options else "" for rule in rules}
    result = Result(
        path="p", status=status, rules=rules, figures=figures,
        findings=(Finding(rule="flake8", severity="error", message="no", hint=""),),
        runs=RunCounts(0, 0, 0, {}), provenance=Provenance("p", str(at), commit, options=options),
        sheet=(Block("files", "no", ("flake8", "mypy"), "", True),))
    return Record(result, at, **{"place": "place", "login": "eve", "url": "url", "file": str(at),
                                 "scope": scope_of(options), **more})


def not_cloned(at, **more):
    return record(at, "fail", **more)._replace(result=ungraded("p", "git cannot clone it."))


def course(*entries, typed="", then="", **settings):
    roster = StoredRoster(0, "/r.csv", "r.csv", entries or [EVE], (), typed, then)
    return Course([roster], NO_SETTINGS._replace(**settings))


def shown(records, of_course=course(), damaged=()):
    """Return the status and the commit of the first row, whatever order the records come in."""
    (answer,) = {(row.result.status, row.result.provenance.commit)
                 for order in permutations(records)
                 for row in rows_of(order, of_course, damaged)[:1]}
    return answer


@pytest.mark.parametrize("newer, expected", [
    (record(2, "fail", NEW), ("fail", NEW)), (record(2, "unchecked"), ("unchecked", OLD)),
    (not_cloned(2), ("unchecked", "")), (record(2, "fail", login="EVE"), ("fail", OLD))])
def test_the_newest_record_counts(newer, expected):
    assert shown([record(1, "pass"), newer]) == expected


@pytest.mark.parametrize("change", [
    {"login": "bob"}, {"login": "", "url": ""}, {"url": "url.git"}, {"asked": "rev 1"},
    {"asked": "before 1"}, {"login": "", "url": "", "place": "a clone"}])
def test_a_record_that_was_made_for_something_else_never_counts(change):
    other = record(2, "pass", **change)
    assert shown([record(1, "fail"), other]) == ("fail", OLD)
    assert shown([other]) == ("unchecked", "")


@pytest.mark.parametrize("options", [
    "--evaluate --mode pacman", "--evaluate --ignore flake8", "--evaluate --runs 1",
    "--evaluate --assignment 2.1"])
def test_a_check_that_asks_less_changes_no_row(options):
    first = record(1, "fail", options="--evaluate --min-loops 3")
    assert shown([first, record(2, "pass", NEW, options)]) == ("fail", OLD)
    assert shown([first, record(2, "pass", NEW, options, login="bob")]) == ("fail", OLD)


def test_a_wider_check_outside_the_roster_or_a_failed_clone_changes_no_row():
    first = record(1, "fail", options="--evaluate --runs 4")
    assert shown([first, record(2, "pass", login="", place="other")]) == ("fail", OLD)
    assert shown([first, not_cloned(2, login="bob")]) == ("fail", OLD)


def test_the_settings_say_what_the_course_asks():
    records = [record(1, "fail"),
               record(2, "pass", options="--evaluate --ignore flake8 --timeout 9")]
    assert shown(records, course(scope="--ignore flake8")) == ("pass", OLD)
    assert shown(records, course(scope="--strict")) == ("unchecked", "")


def test_the_commit_that_was_graded_after_the_deadline_stands():
    late = [record(20, "fail", NEW, asked="before 10"), not_cloned(21, asked="before 10")]
    with_deadline = course(asked="before 10")
    assert shown([record(11, "pass", asked="before 10"), *late], with_deadline) == ("pass", OLD)
    assert shown([record(9, "pass", asked="before 10"), *late], with_deadline) == ("fail", NEW)
    assert shown([record(11, "pass", asked="before 10"), record(30, "fail", NEW, asked="rev b")],
                 course(EVE._replace(asked="rev b"), asked="before 10")) == ("fail", NEW)


@pytest.mark.parametrize("of_course, status", [
    (course(asked="before 5"), "pass"), (course(asked="before 6"), "unchecked"),
    (course(typed="before 5"), "pass"), (course(typed="before 5", asked="before 6"), "unchecked"),
    (course(typed="before 5", then="before 6", asked="before 6"), "pass"),
    (course(EVE._replace(asked="before 5"), asked="before 6"), "pass"), (course(), "unchecked")])
def test_only_the_row_s_deadline_counts(of_course, status):
    (row,) = rows_of([record(9, "pass", asked="before 5")], of_course, folder="my grades")
    assert row.result.status == status
    assert (status == "pass") != (
        "`mazecheck --evaluate r.csv --reports 'my grades'`" in row.result.book_row.remark)


def test_without_a_roster_a_deadline_outlasts_a_check_of_the_newest_work():
    records = [record(1, "fail", login="", asked="before 5"), record(2, "pass", NEW, login="")]
    assert shown(records, Course()) == ("fail", OLD)
    moved = Course(settings=NO_SETTINGS._replace(asked="before 6"))
    assert shown(records, moved) == ("unchecked", "")


@pytest.mark.parametrize("login, at, status", [
    ("eve", 2.5, "unchecked"), ("eve", 1.5, "pass"), ("bob", 2.5, "pass")])
def test_a_damaged_record_never_brings_back_an_older_one(login, at, status):
    damaged = Damaged(new_name(f"x-{row_id(login, '')}", at, "json"), "")
    assert shown([record(2, "pass")], damaged=[damaged])[0] == status


def test_a_roster_replaces_its_own_earlier_state_and_no_other_roster():
    ada, bob = EVE._replace(login="ada"), EVE._replace(login="bob")
    files = {"1": StoredRoster(1, "r", "r", [EVE]), "2": StoredRoster(2, "r", "r", [ada], ["1"]),
             "merged": StoredRoster(3, "r", "r", [bob]), "s": StoredSettings(4, "s")}
    assert [entry for entry, _ in course_of(files).entries()] == [ada, bob]


def decide(graded, **changes):
    decision = Decision("Eve", "aaaaaaa", "flake8", "pass", "upheld", "c.toml:3")
    decision = decision._replace(**changes)
    (row,) = rows_of([graded], course(decisions=[decision]))
    return row.result, list(unmatched([decision], [row.result]))


def test_a_decision_stands_beside_what_was_found():
    result, left = decide(record(1, "fail"))
    assert (result.status, result.book_row.found) == ("pass", "fail")
    assert result.sheet[0].answer == "yes"
    assert "upheld" in result.book_row.decisions[0] and not left
    assert decide(record(1, "pass"), outcome="fail")[0].status == "fail"


def test_a_decision_passes_nothing_that_was_not_checked():
    assert decide(record(1, "fail", mypy="skip"))[0].status == "unchecked"


@pytest.mark.parametrize("change, words", [
    ({"login": "eva"}, "no such student"), ({"commit": "bbbbbbb"}, "aaaaaaa"),
    ({"rule": "flake"}, "no rule flake")])
def test_a_decision_that_matches_nothing_is_named(change, words):
    result, (line,) = decide(record(1, "fail"), **change)
    assert result.status == "fail" and line.startswith("c.toml:3: ") and words in line
