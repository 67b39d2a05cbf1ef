"""Which commit a deadline chooses, on real repositories."""

import os
import shutil
from pathlib import Path

import pytest

from tests.gradebook.sheets import DEADLINE, LICENCE, statuses, summary, url_of
from tests.helpers import write
from tests.submitting import git

pytestmark = pytest.mark.processes


@pytest.fixture
def ada(commit_on):
    """Her second commit adds the licence, in time. It is returned."""
    write("ada/README.md", "")
    commit_on("ada", 10)
    write("ada/LICENSE.md", LICENCE)
    write("r.csv", f"login,url\nada,{url_of('ada')}\n")
    return commit_on("ada", 20)


@pytest.mark.parametrize("day, status", [(23, "pass"), (15, "unchecked")])
def test_a_teammate_pulls_and_pushes_late(grade, ada, commit_on, monkeypatch, day, status):
    git("ada", "checkout", "-qB", "main", "HEAD~")
    write("ada/notes.txt", "")
    other = commit_on("ada", day)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-12-24T12:00:00Z")
    git("ada", "merge", "-q", "--no-edit", ada)
    grade("r.csv", "--before", DEADLINE)
    row = summary()["ada"]
    assert row["status"] == status
    if status == "pass":
        assert (row["commit"], row["later_commits"]) == (ada, "2")
    else:
        assert ada[:7] in row["remarks"] and other[:7] in row["remarks"]


def test_the_graded_commit_stands_whatever_is_pushed_later(grade, ada, commit_on):
    grade("r.csv", "--before", DEADLINE)
    os.remove("ada/LICENSE.md")
    backdated = commit_on("ada", 21)
    assert grade("r.csv", "--before", DEADLINE).code == 0 and summary()["ada"]["commit"] == ada
    shutil.move("ada", "moved")
    assert grade("r.csv", "--before", DEADLINE).code == 0 and summary()["ada"]["commit"] == ada
    shutil.move("moved", "ada")
    write("r.csv", f"login,url,rev\nada,{url_of('ada')},main\n")
    assert grade("r.csv").code == 1 and summary()["ada"]["commit"] == backdated


def test_a_reworded_commit_keeps_its_grade(grade, ada, monkeypatch):
    grade("r.csv", "--before", DEADLINE)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-12-24T12:00:00Z")
    git("ada", "commit", "-q", "--amend", "-m", "better words")
    assert grade("r.csv", "--before", DEADLINE).code == 0 and statuses() == {"ada": "pass"}


def test_late_work_says_how_late_and_a_backdated_commit_does_not_save_it(grade, commit_on):
    write("bob/LICENSE.md", LICENCE), write("r.csv", f"login,url\nbob,{url_of('bob')}\n")
    commit_on("bob", 22)
    grade("r.csv", "--before", DEADLINE)
    assert "12 hours and 18 minutes late" in summary()["bob"]["remarks"]
    write("bob/notes.md", "")
    commit_on("bob", 10)
    assert grade("r.csv").code == 1 and statuses() == {"bob": "fail"}


def test_a_shallow_clone_is_graded_only_if_it_reaches_the_deadline(grade, ada, commit_on):
    write("ada/late.md", "")
    commit_on("ada", 22)
    for depth in "12":
        git(".", "clone", "-q", "--depth", depth, url_of("ada"), f"depth{depth}")
    assert "--unshallow" in grade("depth1", "--before", DEADLINE).out
    grade("depth2", "--before", DEADLINE)
    assert statuses() == {"depth1": "unchecked", "depth2": "pass"}


def test_an_unknown_default_branch_is_not_failed(grade, ada):
    git("ada", "branch", "old", "HEAD~")
    git(".", "clone", "-q", "--single-branch", "--branch", "old", "ada", "single")
    git(".", "clone", "-q", "--bare", "ada", "bare.git")
    git("bare.git", "symbolic-ref", "HEAD", "refs/heads/master")
    grade("single", url_of("bare.git"), "--before", DEADLINE)
    assert statuses() == {"single": "unchecked", "bare": "unchecked"}
    assert "main, old" in summary()["bare"]["remarks"]


def test_a_folder_s_own_commits_count_beside_those_of_its_starter(grade, ada, commit_on):
    git("ada", "reset", "-q", "--hard", "HEAD~")
    git(".", "clone", "-q", "ada", "bob")
    write("bob/LICENSE.md", LICENCE)
    commit_on("bob", 20)
    grade("ada", "bob", "--before", DEADLINE)
    assert statuses() == {"ada": "fail", "bob": "pass"}


@pytest.mark.parametrize("first", [["--settings", "course.toml"], ["--before", "2020-12-15"]])
def test_a_forgotten_deadline_still_holds_and_a_moved_one_needs_a_new_check(
    grade, mazecheck, ada, first
):
    write("course.toml", 'before = "2020-12-15"\n')
    grade("r.csv", *first)
    ran = grade("r.csv")
    assert ran.code == 1 and "2020-12-15T00:00" in ran.err and statuses() == {"ada": "fail"}
    write("course.toml", f'before = "{DEADLINE}"\n')
    assert mazecheck("--reports", "out", "--settings", "course.toml").code == 2
    assert statuses() == {"ada": "unchecked"}
    command = summary()["ada"]["remarks"].split("`")[1]
    assert mazecheck(*command.split()[1:]).code == 0 and statuses() == {"ada": "pass"}


def test_a_lost_deadline_is_asked_for_again(grade, ada):
    grade("r.csv", "--before", "2020-12-15")
    (stored,) = Path("out/records").glob("roster-*")
    write(stored, "")
    assert "--before" in grade("r.csv").err
    assert grade("r.csv", "--before", "2020-12-15").code == 1 and statuses() == {"ada": "fail"}


def test_the_reflog_is_no_deadline(grade, ada):
    assert "use --before" in grade("ada", "--rev", "HEAD@{2020-12-21}").out
