"""A reports folder over time, as staff use it."""

import errno
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from analyzer.cli.remembering import REMEMBERED
from analyzer.cli.request import Request
from tests.gradebook.sheets import LICENCE, contents, statuses, summary, url_of
from tests.helpers import COMMAND, ROOT, environment, write
from tests.submitting import commit, git


@pytest.fixture(autouse=True)
def students():
    write("p/LICENSE.md", LICENCE), write("q/README.md", "")
    write("r.csv", "login,url\nada,p\nbob,q\n")


def newest(pattern):
    return max(Path("out/records").glob(pattern))


def test_records_only_grow_and_the_terminal_says_when_a_row_changes(grade):
    grade("p")
    before = contents("out/records")
    os.rename("p/LICENSE.md", "notes.md")
    assert "The row of p changes: it was pass" in grade("p").err
    assert contents("out/records").items() > before.items() and statuses() == {"p": "fail"}
    os.rename("notes.md", "p/LICENSE.md")
    assert "Nothing has changed" in grade("p", "-v").out and statuses() == {"p": "pass"}
    before = contents("out")
    grade("p")
    assert contents("out") == before


def test_a_row_that_goes_is_named_and_loses_its_page(grade):
    grade("r.csv")
    write("r.csv", "login,url\nbob,q\n")
    assert "The row of ada is gone" in grade("r.csv").err
    assert statuses() == {"bob": "fail"} and not Path("out/ada.html").exists()


def test_every_row_is_in_the_summary_with_the_roster_s_other_columns(grade):
    write("r.csv", "Name,login,url,status\n#N/A,ada,p,left\nBob B.,bob,,new\n")
    assert grade("r.csv").code == 2
    assert [(row["Name"], row["roster_status"], row["status"]) for row in summary().values()] == [
        ("#N/A", "left", "pass"), ("Bob B.", "new", "unchecked")]


@pytest.mark.processes
def test_a_fix_in_a_clone_and_a_check_without_the_roster_change_no_row(grade):
    commit("q")
    grade("r.csv")
    git(".", "clone", "-q", url_of("q"), "trial")
    write("trial/LICENSE.md", LICENCE), write("q/LICENSE.md", LICENCE)
    assert "does not count for bob" in grade("trial", "q").err
    assert statuses() == {"ada": "pass", "bob": "fail", "trial": "pass"}


def test_a_narrower_check_of_a_folder_named_like_a_student_disturbs_nobody(mazecheck, grade):
    mazecheck("--evaluate", "r.csv", "--only", "license,gitignore", "--reports", "out")
    write("bob/LICENSE.md", LICENCE)
    grade("bob")
    assert statuses() == {"ada": "pass", "bob": "fail", "./bob": "unchecked"}
    assert summary()["bob"]["page"] == "bob.html" and mazecheck("--reports", "out").code == 0


def test_the_folder_remembers_the_settings_until_others_are_given(mazecheck):
    write("course.toml", 'only = "license"\n[levels]\nlicense = "warn"\n')
    mazecheck("--evaluate", "p", "--settings", "course.toml", "--reports", "out")
    os.remove("course.toml")
    assert mazecheck("--evaluate", "q", "--reports", "out").code == 0
    write("other.toml", 'only = "license"\n')
    assert mazecheck("--reports", "out", "--settings", "other.toml").code == 2
    assert mazecheck("--evaluate", "p", "q", "--reports", "out").code == 1
    assert set(REMEMBERED) <= set(Request._fields) - {"python", "sandbox", "output"}


@pytest.mark.parametrize("pattern, bob", [
    ("ada-*", "fail"), ("roster-*", "unchecked"), ("settings-*", "unchecked")])
def test_a_damaged_file_leaves_rows_unchecked_until_they_are_graded_again(
    grade, mazecheck, pattern, bob
):
    grade("r.csv", "--settings", write("course.toml", "timeout = 9\n"))
    os.rename("p", "moved"), write("moved/LICENSE.md", "")
    write("r.csv", "login,url\nada,moved\nbob,q\n")
    grade("r.csv", "--settings", write("course.toml", "timeout = 8\n"))
    os.truncate(newest(pattern), 40)
    assert mazecheck("--reports", "out").code == 2
    assert statuses() == {"ada": "unchecked", "bob": bob}
    assert grade("r.csv", "--settings", "course.toml").code == 1
    assert mazecheck("--reports", "out").code == 0 and statuses() == {"ada": "fail", "bob": "fail"}


def test_a_missing_roster_loses_no_student(grade, mazecheck):
    grade("r.csv")
    newest("roster-*").unlink()
    assert mazecheck("--reports", "out").code == 2
    assert statuses() == {"ada": "unchecked", "bob": "unchecked"}


def test_a_newer_format_is_named_and_kept(grade):
    grade("p")
    path = newest("*.json")
    write(path, newer := path.read_text().replace('"format": 4', '"format": 5'))
    assert "newer mazecheck" in grade("p").err and path.read_text() == newer


def test_what_lies_in_a_student_s_project_is_never_read(grade, mazecheck):
    mazecheck("--evaluate", "q", "--settings", write("own.toml", 'only = "license"\n[levels]\n'
              'license = "warn"\n'), "--reports", "q/out")
    options = "--evaluate", "--only", "license", "--reports"
    assert mazecheck(*options, "q/out", "q").code == 1 and statuses("q/out") == {"q": "fail"}
    assert "could have written" in mazecheck(*options, "q/out", "r.csv").err
    mazecheck(*options, ".", "r.csv")
    mazecheck("--reports", ".")
    assert statuses(".") == {"ada": "pass", "bob": "fail"}


def test_merged_folders_go_by_the_time_in_each_record(grade, mazecheck):
    grade("p")
    os.rename("out", "monday")
    os.remove("p/LICENSE.md")
    grade("p")
    shutil.copytree("monday", "out", dirs_exist_ok=True, copy_function=shutil.copy)
    mazecheck("--reports", "out")
    assert statuses() == {"p": "fail"}


@pytest.mark.processes
def test_graders_at_once_lose_nothing():
    command = [*COMMAND, "--evaluate", "p", "--only", "license", "--reports", "out", "-q"]
    graders = [subprocess.Popen([*command, "--timeout", str(n)], env=environment())
               for n in range(1, 4)]
    assert [each.wait() for each in graders] == [0] * 3
    assert len(list(Path("out/records").glob("*.json"))) == 3 and all(contents("out").values())


def test_a_full_disk_leaves_the_folder_as_it_was(grade, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    grade("p")
    before = contents("out")
    monkeypatch.setattr(os, "fsync", full)
    ran = grade("p", "--strict")
    assert ran.code == 2 and "No space" in ran.err and contents("out") == before


def test_a_sheet_that_was_edited_is_kept(grade):
    grade("p")
    grade("p", "--strict")
    assert not list(Path("out").glob("*kept*"))
    edited = Path("out/summary.csv").read_bytes().replace(b"page", b"page,mark")
    write("out/summary.csv", edited)
    assert "summary.kept-1.csv" in grade("p").err
    assert Path("out/summary.kept-1.csv").read_bytes() == edited


def test_the_roster_s_text_stays_text(grade):
    write("r.csv", 'login,url,<img src=x>\n"=cmd|<img src=x>",p,=1\n../up,p\nindex,p\n\x1b[2Jx,\n')
    ran = grade("r.csv")
    assert ran.code == 2 and "\x1b" not in ran.out + ran.err and len(summary()) == 4
    assert summary()["'=cmd|<img src=x>"]["<img src=x>"] == "'=1"
    assert "<table" in Path("out/index.html").read_text()
    assert not any("<img src=x" in Path("out", name).read_text() or "/" in name
                   for name in ("index.html", *(row["page"] for row in summary().values())))


@pytest.mark.processes
def test_the_walk_through_of_the_manual(mazecheck, monkeypatch, commit_on):
    text = (ROOT / "docs/cohorts.md").read_text().partition("\n## Reference")[0]
    text = text.replace("2026-", "2020-")
    roster, settings, command, appeal, rebuild = re.findall(r"(?s)```\w+\n(.*?)```", text)
    for name, file in (("team", "LICENSE.md"), ("cy", "README.md"), ("eve", "README.md")):
        write(f"{name}.git/{file}", LICENCE), write(f"{name}.git/a_maze_ing.py", "")
        eve = commit_on(f"{name}.git", 20)
    for name, licence in ("team", ""), ("cy", LICENCE):
        write(f"{name}.git/LICENSE.md", licence)
        commit_on(f"{name}.git", 22)
    git(".", "init", "-q", "dan.git")
    for name, value in (("COUNT", "1"), ("KEY_0", f"url.{Path().resolve()}/.insteadOf"),
                        ("VALUE_0", "https://git.example/")):
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    write("roster.csv", roster), write("course.toml", settings)
    ran = mazecheck(*shlex.split(command)[1:], "--only", "license,entry-point")
    assert ran.code == 2 and "roster.csv:7" in ran.err and statuses("reports")["eve"] == "fail"
    write("course.toml", settings + appeal.replace("4f2c1ab", eve[:7]))
    assert "The row of eve changes" in mazecheck(*shlex.split(rebuild)[1:]).err
    table = re.search(r"(?s)\| login \| status .*?\n\n", text).group().strip().splitlines()
    titles, _, *lines = (list(map(str.strip, line.split("|")[1:-1])) for line in table)
    assert [[row[title] for title in titles] for row in summary("reports").values()] == lines
    assert "appeal upheld" in Path("reports/eve.html").read_text()
