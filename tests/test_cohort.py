"""--reports, and interrupting a cohort. The rules asked for start no program."""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest

from analyzer.cli import console, grader, grading
from analyzer.reports import stored

from .helpers import ROOT, write
from .submitting import QUICK, SAVES, submit

LICENCE = "Permission is hereby granted"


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
    assert json.loads(pages[0].with_suffix(".json").read_text())["stored"]["format"] == 2


def test_only_what_has_changed_is_graded_again_and_other_rows_stay(grade):
    def unchanged(*more):
        results = json.loads(grade(*more, "--reports", "out", "--format", "json").out)["results"]
        return [any("unchanged" in note for note in result["notes"]) for result in results]

    assert unchanged("a/p", "b/p") == [False, False]
    assert unchanged("a/p", "b/p") == [True, True]
    assert grade("b/p", "--reports", "out").code == 1
    write("b/p/LICENSE.md", LICENCE)
    assert unchanged("b/p") == [False] and statuses() == {"a/p": "pass", "b/p": "pass"}
    assert unchanged("a/p", "--strict") == [False]


def test_a_new_version_grades_again(grade, monkeypatch):
    grade("a/p", "--reports", "out")
    monkeypatch.setattr("analyzer.cli.reports_folder.VERSION", "9")
    assert "unchanged" not in grade("a/p", "--reports", "out").out


def test_a_reports_folder_inside_the_project_is_no_change_to_it(grade):
    grade("a/p", "--reports", "a/p/out")
    assert "unchanged" in grade("a/p", "--reports", "a/p/out").out


@pytest.mark.parametrize("target", ["all", "all/second"])
def test_shares_are_put_together(grade, mazecheck, target):
    grade("a/p", "--reports", "all")
    grade("b/p", "--reports", "share")
    shutil.copytree("share", target, dirs_exist_ok=True)
    write("all/cut-0123abcd.json", "{")
    ran = mazecheck("--reports", "all")
    assert ran.code == 0 and "cut-0123abcd.json is left out" in ran.err
    assert statuses("all") == {"a/p": "pass", "b/p": "fail"}


def test_an_index_that_is_not_ours_is_kept(grade):
    write("out/index.html", "<p>mine")
    assert grade("a/p", "--reports", "out").code == 2
    assert Path("out/index.html").read_text() == "<p>mine"


def test_a_stored_grade_of_format_1_opens():
    result = stored.from_text((ROOT / "tests/stored/format-1.json").read_bytes()).result
    assert result.failed_rules == ["crash", "license"] and result.sheet[0].answer == "no"
    assert result.findings[0].example.config.startswith("WIDTH")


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


def test_the_table_and_the_csv_of_programs(mazecheck):
    submit(SAVES.replace("prepare()", "prepare(seed=1)"), "fixed")
    ran = mazecheck("--submission", "fixed", "absent", *QUICK, "--only", "seed", "--reports",
                    "out")
    assert ["input", "result", "runs", "verdict"] in map(str.split, ran.out.splitlines())
    assert "warnings: seed" in ran.out and rows()["fixed"]["rate_seed"] == "0 of 8"
