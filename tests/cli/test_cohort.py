"""--reports, and interrupting a cohort. The rules asked for start no program."""

import csv
import json
import os
import shutil
from pathlib import Path

import pyte
import pytest

from analyzer.cli import console, grader, grading
from analyzer.cli.reports_folder import fingerprint_of
from analyzer.collect.setup import Setup
from analyzer.evidence.folder import Folder, Listing
from analyzer.model.version import VERSION
from analyzer.reports import FORMATS
from analyzer.running.sandbox import Bubblewrap, Landlock

from tests.helpers import write
from tests.submitting import QUICK, SAVES, commit, submit

LICENCE = "Permission is hereby granted"
UNCHANGED = "Nothing has changed"


@pytest.fixture
def grade(mazecheck):
    write("a/p/LICENSE.md", LICENCE)
    write("b/p/README.md", "")
    return lambda *more: mazecheck("--evaluate", "--only", "license", *more)


def rows(folder="out"):
    text = Path(folder, "grades.csv").read_text(encoding="utf-8")
    assert text.startswith("\ufeff")
    return {row["input"]: row for row in csv.DictReader(text[1:].splitlines())}


def statuses(folder="out"):
    return {name: row["license"] for name, row in rows(folder).items()}


def test_each_project_gets_its_own_files_though_names_repeat(grade):
    assert grade("a/p", "b/p", "--reports", "out").code == 1
    assert statuses() == {"a/p": "pass", "b/p": "fail"}
    pages = sorted(Path("out").glob("p-*.html"))
    assert len(pages) == 2 and all(page.name in Path("out/index.html").read_text()
                                   for page in pages)
    assert json.loads(Path("out", rows()["a/p"]["record"]).read_text())["stored"]["format"] == 4


def test_only_what_has_changed_is_graded_again_and_other_rows_stay(grade):
    def unchanged(*more):
        results = json.loads(grade(*more, "--reports", "out", "--format", "json").out)["results"]
        return [any(UNCHANGED in note for note in result["notes"]) for result in results]

    assert unchanged("a/p", "b/p") == [False, False]
    assert unchanged("a/p", "b/p") == [True, True]
    assert grade("b/p", "--reports", "out").code == 1
    write("b/p/LICENSE.md", LICENCE)
    assert unchanged("b/p") == [False] and statuses() == {"a/p": "pass", "b/p": "pass"}
    assert unchanged("a/p", "--strict") == [False]


def test_a_new_version_grades_again(grade, monkeypatch):
    grade("a/p", "--reports", "out")
    monkeypatch.setattr("analyzer.cli.reports_folder.VERSION", "9")
    assert UNCHANGED not in grade("a/p", "--reports", "out", "-v").out


def test_a_grade_is_not_reused_in_another_kind_of_sandbox():
    folder, setup = Folder(".", Listing([], [], [])), Setup(None, None)
    sandboxes = None, Landlock(4, ()), Bubblewrap("bwrap", ())
    assert len({fingerprint_of(folder, setup._replace(sandbox=each)) for each in sandboxes}) == 3


@pytest.mark.parametrize("target", ["all", "all/second"])
def test_shares_are_put_together(grade, mazecheck, target):
    grade("a/p", "--reports", "all")
    grade("b/p", "--reports", "share")
    shutil.copytree("share", target, dirs_exist_ok=True)
    assert mazecheck("--reports", "all").code == 0
    assert statuses("all") == {"a/p": "pass", "b/p": "fail"}


def test_an_index_that_is_not_ours_is_kept(grade):
    write("out/index.html", "<p>mine")
    assert grade("a/p", "--reports", "out").code == 2
    assert Path("out/index.html").read_text() == "<p>mine"


def test_an_interruption_prints_what_is_finished(grade, monkeypatch):
    def first_only(grade_one, paths, progress):
        yield 0, grade_one(paths[0])
        raise KeyboardInterrupt

    monkeypatch.setattr(grading, "_each", first_only)
    write("old.json", '{"schema": 1, "results": []}')
    ran = grade("a/p", "b/p", "-o", "old.json")
    assert ran.code == 130 and "PASS p" in ran.out and "1 of 2" in ran.err
    assert Path("old.json").read_text().endswith("[]}")


def test_a_project_whose_process_dies_does_not_stop_the_rest(grade, monkeypatch):
    real = grader.grade
    monkeypatch.setattr(grader, "grade", lambda path, *more:
                        os._exit(9) if path == "a/p" else real(path, *more))
    ran = grade("a/p", "b/p", "-q")
    assert ran.code == 3 and "has died" in ran.out and "FAIL b/p" in ran.out


def test_progress_shows_the_count_and_the_time_left(monkeypatch, capsys):
    times = iter([0, *[40] * 9])
    monkeypatch.setattr(console.time, "monotonic", lambda: next(times))
    console.Progress().show(4, 60, "projects graded", estimates=True)
    assert "4 of 60 projects graded, about 9 min left" in capsys.readouterr().err


def test_a_short_progress_line_leaves_nothing_of_a_long_one(monkeypatch, capsys):
    monkeypatch.setattr(console, "_is_terminal", lambda _: True)
    monkeypatch.setattr(console, "_PROGRESS_AFTER", 0)
    with console.Progress() as progress:
        progress.doing("runs", "running it: 10 of 150 configs")
        progress.say("installing")
        progress.doing("runs", "mypy")
        screen = pyte.Screen(80, 3)
        pyte.Stream(screen).feed(capsys.readouterr().err.replace("\n", "\r\n"))
        assert [line.rstrip() for line in screen.display] == ["mazecheck: installing", "mypy", ""]


@pytest.mark.processes
def test_the_table_and_the_csv_of_programs(mazecheck):
    submit(SAVES.replace("prepare()", "prepare(seed=1)"), "fixed")
    ran = mazecheck("--submission", "fixed", "absent", *QUICK, "--only", "seed", "--reports",
                    "out")
    assert ["input", "result", "runs", "verdict"] in map(str.split, ran.out.splitlines())
    assert "warnings: seed" in ran.out and rows()["fixed"]["rate_seed"] == "0 of 8"


@pytest.mark.parametrize("change", [
    lambda: os.chmod("a/p/LICENSE.md", 0o755), lambda: os.mkdir("a/p/empty"),
    lambda: commit("a/p")], ids=["mode", "folder", "git"])
@pytest.mark.processes
def test_a_grade_is_reused_only_if_all_that_it_rests_on_is_the_same(grade, change):
    grade("a/p", "--reports", "out")
    change()
    assert UNCHANGED not in grade("a/p", "--reports", "out", "-v").out


@pytest.mark.processes
def test_every_format_names_the_commit_and_the_version(grade):
    made = commit("a/p")
    for format in set(FORMATS) - {"svg"}:  # which is only for a maze
        out = grade("a/p", "--format", format, "--verbose").out
        assert made[:7] in out and VERSION in out, format


def test_a_folder_of_projects_is_a_cohort(mazecheck):
    for name in "ab":
        write(f"class/{name}/a_maze_ing.py", "")
    ran = mazecheck("--evaluate", "class", "--only", "entry-point", "-q")
    assert ran.out.count("PASS class/") == 2


def test_a_mistyped_name_leaves_no_row(grade):
    assert grade("a/p", "a/q", "--reports", "out").code == 2
    assert statuses() == {"a/p": "pass"}


def test_a_check_of_what_failed_is_no_whole_check(mazecheck):
    write("p/a_maze_ing.py", "")
    options = "p", "--only", "license,entry-point", "--reports", "out"
    mazecheck("--evaluate", *options)
    write("p/LICENSE.md", LICENCE), os.remove("p/a_maze_ing.py")
    assert "does not count" in mazecheck("--failed", *options).err
    assert rows()["p"]["status"] == "fail"
