"""A reports folder over time, as staff use it."""

import csv
import errno
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import COMMAND, ROOT, environment, write
from tests.submitting import commit, copy_sample, git

LICENCE = "Permission is hereby granted"
STORED = ROOT / "tests/stored"


def summary(folder="out"):
    with open(f"{folder}/summary.csv", encoding="utf-8-sig") as file:
        return {row["login"] or row["project"]: row for row in csv.DictReader(file)}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*.*")}


@pytest.fixture
def grade(mazecheck):
    write("p/LICENSE.md", LICENCE)
    commit("p")
    return lambda *more: mazecheck("--evaluate", "--only", "license", "--reports", "out", *more)


@pytest.fixture
def commit_on(monkeypatch):
    def dated(folder, day):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2026-12-{day}T12:00:00+01:00")
        return commit(folder)
    return dated


@pytest.mark.processes
def test_records_only_grow_and_the_terminal_says_when_a_row_changes(grade):
    grade("p")
    before = contents("out/records")
    os.rename("p/LICENSE.md", "p/notes.md")
    commit("p")
    assert "the row of p changes: it was pass at" in grade("p").err
    assert contents("out/records").items() > before.items() and summary()["p"]["status"] == "fail"
    assert "license pass &rarr; fail" in Path("out", summary()["p"]["page"]).read_text()
    git("p", "reset", "--hard", "HEAD~")
    assert "unchanged" in grade("p").out and summary()["p"]["status"] == "pass"


@pytest.mark.processes
def test_merged_folders_go_by_the_time_in_each_record(grade, mazecheck):
    grade("p")
    os.rename("out", "monday")
    os.remove("p/LICENSE.md")
    grade("p")
    shutil.copytree("monday", "out", dirs_exist_ok=True, copy_function=shutil.copy)
    mazecheck("--reports", "out")
    assert summary()["p"]["status"] == "fail"


@pytest.mark.processes
def test_graders_at_once_lose_nothing(grade):
    command = [*COMMAND, "--evaluate", "p", "--only", "license", "--reports", "out", "-q"]
    graders = [subprocess.Popen([*command, "--timeout", str(n)], env=environment())
               for n in range(1, 5)]
    assert [each.wait() for each in graders] == [0] * 4
    assert len(list(Path("out/records").glob("*.json"))) == 4 and all(contents("out").values())


@pytest.mark.processes
def test_a_full_disk_leaves_the_folder_as_it_was(grade, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    grade("p")
    before = contents("out")
    monkeypatch.setattr(os, "fsync", full)
    ran = grade("p", "--strict")
    assert ran.code == 2 and "No space" in ran.err and contents("out") == before


@pytest.mark.processes
def test_a_sheet_that_was_edited_is_kept(grade):
    grade("p")
    grade("p", "--strict")
    assert not list(Path("out").glob("*kept*"))
    edited = Path("out/summary.csv").read_bytes().replace(b"page", b"page,mark")
    write("out/summary.csv", edited)
    assert "summary.kept-1.csv" in grade("p").err
    assert Path("out/summary.kept-1.csv").read_bytes() == edited


@pytest.mark.processes
def test_a_newer_format_is_named_and_kept(grade):
    grade("p")
    (path,) = Path("out/records").glob("*.json")
    write(path, newer := path.read_text().replace('"format": 3', '"format": 4'))
    assert "newer mazecheck" in grade("p").err and path.read_text() == newer


@pytest.mark.parametrize("name, failed, checks", [
    ("format-1", "crash default-config license", 0), ("format-2", "crash bad-config", 3)])
def test_a_folder_of_an_earlier_release_opens_whole(mazecheck, name, failed, checks):
    shutil.copytree(STORED / name, "out")
    ran, rows = mazecheck("--reports", "out"), summary()
    assert "left out" not in ran.err and [row["status"] for row in rows.values()] == ["fail"] * 2
    assert rows["a"]["failed_rules"].startswith(failed) and rows["a"]["errors"] == "no"
    page = Path("out", rows["a"]["page"]).read_text()
    links = re.findall(r'<dt><a href="([^"]+)"', page)
    assert "ZeroDivisionError" in page and len(links) == checks
    assert all(Path("out", link).is_file() for link in links)
    assert ("--mode pacman" in rows["a"]["remarks"]) == bool(checks)
    assert {data for path, data in contents(STORED / name).items()
            if path.name != "index.html"} <= set(contents("out").values())


def test_a_credential_that_format_2_stored_reaches_nothing_new(mazecheck):
    for ending in ("json", "html"):
        text = (STORED / f"format-2/b-85bbc07a.{ending}").read_text()
        url = "https://SECRET@git.example/b"
        write(f"out/b-85bbc07a.{ending}", text.replace('"path": "b"', f'"path": "{url}"')
              .replace("<dd>none", f"<dd>{url}"))
    mazecheck("--reports", "out")
    assert sorted(path.name for path, data in contents("out").items() if b"SECRET" in data) == [
        "b-85bbc07a.html", "b-85bbc07a.json"]


@pytest.mark.processes
def test_a_deadline_follows_the_first_parent(grade, commit_on):
    write("q/README.md", "")
    early = commit_on("q", 10)
    git("q", "checkout", "-qb", "side")
    write("q/LICENSE.md", LICENCE)
    commit_on("q", 15)
    git("q", "checkout", "-q", "main")
    write("q/late.md", "")
    commit_on("q", 22)
    git("q", "merge", "-q", "--no-edit", "side")
    ran = grade(url := Path("q").resolve().as_uri(), "--before", "2026-12-21T23:42+01:00")
    assert "the deadline is 2026-12-21T23:42:00+01:00" in ran.err
    assert [summary()["q"][name] for name in ("status", "commit", "later_commits")] == [
        "fail", early, "2"]
    assert "use --before" in grade(url, "--rev", "HEAD@{2026-12-21}").out


@pytest.mark.processes
def test_the_roster_s_text_stays_text(grade):
    write("r.csv", 'login,url\n"=cmd|<img src=x>",p\n../up,p\nindex,p\n\x1b[2Jx,\n')
    ran = grade("r.csv")
    assert ran.code == 2 and "\x1b" not in ran.out + ran.err and len(summary()) == 4
    assert "'=cmd|<img src=x>" in summary() and "<table" in Path("out/index.html").read_text()
    assert not any("<img src=x" in Path("out", name).read_text() or "/" in name
                   for name in ("index.html", *(row["page"] for row in summary().values())))


@pytest.mark.processes
def test_the_walk_through_of_the_manual(mazecheck, monkeypatch, commit_on):
    text = (ROOT / "docs/cohorts.md").read_text().split("\n## ")[1]
    roster, settings, command, appeal, rebuild = re.findall(r"(?s)```\w+\n(.*?)```", text)
    unused_import = "from mazegen", "import os\nfrom mazegen"
    commits = {"team": commit_on(copy_sample("team.git"), 20),
               "eve": commit_on(copy_sample("eve.git", {"settings.py": unused_import}), 20)}
    write("team.git/a_maze_ing.py", "")
    commit_on("team.git", 22)
    commit_on(copy_sample("cy.git", {"LICENSE.md": None}), 20)
    write("cy.git/LICENSE.md", LICENCE)
    commits["cy"] = commit_on("cy.git", 22)
    git(".", "init", "-q", "dan.git")
    for name, value in (("COUNT", "1"), ("KEY_0", f"url.{Path().resolve()}/.insteadOf"),
                        ("VALUE_0", "https://git.example/")):
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    write("roster.csv", roster), write("course.toml", settings)
    ran = mazecheck(*shlex.split(command)[1:], "--runs", 1, "--no-install", "--python",
                    sys.executable)
    assert ran.code == 2 and "roster.csv:7" in ran.err
    assert (summary("reports")["eve"]["status"], summary("reports")["eve"]["gives_zero"]) == (
        "fail", "files")
    write("course.toml", settings + appeal.replace("4f2c1ab", commits["eve"][:7]))
    assert "the row of eve changes" in mazecheck(*shlex.split(rebuild)[1:]).err
    mazecheck("--reports", "reports")
    rows = summary("reports")
    titles, _, *table = (list(map(str.strip, line.split("|")[1:-1]))
                         for line in text.splitlines() if line.startswith("|"))
    assert [[row[title] for title in titles] for row in rows.values()] == table
    assert [rows[login]["commit"] for login in ("bob", "cy", "eve")] == [
        commits[name] for name in ("team", "cy", "eve")]
    assert "appeal upheld" in Path("reports/eve.html").read_text()
