"""Which record counts, on records that are built by hand."""

from itertools import permutations

import pytest

from analyzer import Finding, Result
from analyzer.gradebook.course import Course, Given, Seat, course_of
from analyzer.gradebook.decisions import Decision, unmatched
from analyzer.gradebook.rows import rows_of, ungraded
from analyzer.gradebook.scope import scope_of
from analyzer.gradebook.stored import Record
from analyzer.model.graded import Block, Provenance, RunCounts

OLD, NEW = "a" * 40, "b" * 40
EVE = Seat("eve", "url", "place")


def record(at, status, commit=OLD, options="--evaluate", mypy="pass", **more):
    rules = {"flake8": "skip" if status == "unchecked" else status, "mypy": mypy}
    result = Result(
        path="p", status=status, rules=rules, figures=dict.fromkeys(rules, ""),
        findings=(Finding(rule="flake8", severity="error", message="no", hint=""),),
        runs=RunCounts(0, 0, 0, {}), provenance=Provenance("p", str(at), commit, options=options),
        sheet=(Block("files", "no", ("flake8", "mypy"), "", True),))
    return Record(result, at, "place", **{"work": commit, "scope": scope_of(options),
                                          "file": str(at), **more})


def shown(*records, **course):
    """The status and the commit of the one row, whatever order the records are found in."""
    (answer,) = {(row.result.status, row.result.provenance.commit)
                 for order in permutations(records) for row in rows_of(order, Course(**course))}
    return answer


@pytest.mark.parametrize("newer, expected", [
    (record(2, "fail", NEW), ("fail", NEW)), (record(2, "fail"), ("fail", OLD)),
    (record(2, "unchecked", NEW), ("unchecked", NEW)), (record(2, "unchecked"), ("pass", OLD)),
    (record(2, "pass", NEW, "--evaluate --only license"), ("unchecked", NEW)),
    (Record(ungraded("p", "cannot be cloned"), 2, "place"), ("pass", OLD))])
def test_another_commit_s_pass_is_never_shown(newer, expected):
    assert shown(record(1, "pass"), newer) == expected


@pytest.mark.parametrize("options", [
    "--evaluate --mode pacman", "--evaluate --ignore docstrings,flake8", "--submission",
    "--evaluate --only mypy", "--evaluate --ignore docstrings --runs 1"])
def test_a_check_that_asks_less_replaces_no_fail(options):
    first = record(1, "fail", options="--evaluate --ignore docstrings")
    assert shown(first, record(2, "pass", options=options)) == ("fail", OLD)


def test_the_settings_say_what_the_course_asks():
    records = (record(1, "fail"),
               record(2, "pass", options="--evaluate --ignore flake8 --timeout 9"))
    assert shown(*records, scope="--ignore flake8") == ("pass", OLD)
    assert shown(*records, scope="--strict") == ("unchecked", OLD)


def test_a_revision_outlasts_a_late_commit_unless_the_roster_asks_for_the_newest():
    records = record(1, "fail", asked="rev a"), record(2, "pass", NEW)
    assert shown(*records) == shown(*records, seats=[EVE._replace(asked="rev a")]) == ("fail", OLD)
    assert shown(*records, seats=[EVE]) == ("pass", NEW)
    assert shown(*records, seats=[EVE._replace(asked="before 5")]) == ("unchecked", "")


def test_a_roster_replaces_its_own_earlier_state_and_no_other_roster():
    ada, bob = EVE._replace(login="ada"), EVE._replace(login="bob")
    given = {"1": Given(1, "r.csv", [EVE]), "2": Given(2, "r.csv", [ada], ["1"]),
             "merged": Given(3, "r.csv", [bob])}
    assert course_of(given).seats == [ada, bob]


def decide(graded, **changes):
    decision = Decision("Eve", "aaaaaaa", "flake8", "pass", "upheld", "c.toml:3")
    decision = decision._replace(**changes)
    (row,) = rows_of([graded], Course([EVE], "", [decision]))
    return row.result, list(unmatched([decision], [row.result]))


def test_a_decision_stands_beside_what_was_found():
    result, left = decide(record(1, "fail"))
    assert (result.status, result.standing.found) == ("pass", "fail")
    assert result.sheet[0].answer == "yes"
    assert result.standing.decisions == ("flake8: decided pass, found fail (upheld)",) and not left
    assert decide(record(1, "pass"), outcome="fail")[0].status == "fail"


def test_a_decision_passes_nothing_that_was_not_checked():
    assert decide(record(1, "fail", mypy="skip"))[0].status == "unchecked"


@pytest.mark.parametrize("change, words", [
    ({"login": "eva"}, "no such student"), ({"commit": "bbbbbbb"}, "aaaaaaa was graded"),
    ({"rule": "flake"}, "no rule flake")])
def test_a_decision_that_matches_nothing_is_named(change, words):
    result, (line,) = decide(record(1, "fail"), **change)
    assert result.status == "fail" and line.startswith("c.toml:3: ") and words in line
