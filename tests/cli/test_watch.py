"""--watch, and the ladder of steps."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from analyzer import check_text
from analyzer.check import check_content
from analyzer.cli import console, watching
from analyzer.cli.arguments import parse
from analyzer.cli.progress import show_ladder
from analyzer.evidence.project import Evidence
from analyzer.model.options import Criteria, Window
from analyzer.reports import guide, ladder
from analyzer.reports.style import Style
from analyzer.rules import rules_of

from tests.helpers import COMMAND, PERFECT, environment, generator, heed_ctrl_c, write
from tests.submitting import EXAMPLES, submit

LOOPS = (EXAMPLES / "fail/loops_for_one_seed.py").read_text()


@contextmanager
def watched(*arguments):
    """Yield a function that returns what is printed until the next check has ended."""
    def next_check():
        lines = []
        for line in process.stdout:
            lines.append(line)
            if "Save a file" in line:
                break
        return "".join(lines)

    with subprocess.Popen([*COMMAND, "--watch", *arguments], env=environment(), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          preexec_fn=heed_ctrl_c) as process:
        try:
            yield next_check
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130


@pytest.mark.processes
def test_watch_leads_from_an_empty_folder_to_the_first_maze():
    folder = submit(LOOPS, "later")
    Path("new").mkdir()
    with watched("new", "--python", sys.executable, "--runs", "4", "--no-install") as next_check:
        assert "WIDTH=20" in next_check()
        write("new/a_maze_ing.py", "1 / 0")
        said = next_check()
        assert said.index("Checking...") < said.index("ZeroDivisionError")
        assert "failing      The program starts" in said and "North = 1" not in said
        write("new/a_maze_ing.py", "")
        said = next_check()
        assert "North = 1" in said and "ZeroDivisionError" not in said
        folder.joinpath("habits.py").rename("new/habits.py")
        next_check()
        for name in ("mazegen", "settings.py", "config.txt", "a_maze_ing.py"):
            folder.joinpath(name).rename(f"new/{name}")
        while "failing      Both modes" not in (said := next_check()):
            assert said
        assert "done         The walls" in said and "not reached  The menu" in said


@pytest.mark.processes
def test_watch_checks_a_maze_file_again():
    write("maze.txt", PERFECT)
    with watched("maze.txt") as next_check:
        assert "PASS" in next_check()
        write("maze.txt", PERFECT.replace("D53", "C53 "))
        assert "PASS" not in next_check()


def test_an_unexpected_error_is_shown(monkeypatch, capsys):
    monkeypatch.setattr(watching.os, "_exit", sys.exit)
    with pytest.raises(SystemExit):
        watching._check_and_exit(lambda: 1 / 0)
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_commit_counts_as_a_change():
    write("p/a.py", "")
    before = watching._versions(["p"], ())
    write("p/.git/logs/HEAD", "a commit")
    assert watching._versions(["p"], ()) != before


@pytest.mark.parametrize("names, is_project", [
    ("notes.md", True), ("maze.txt", False), ("maze.txt A-Maze-ing.py", True)])
def test_a_folder_is_watched_as_a_project_unless_it_holds_only_mazes(names, is_project):
    for name in names.split():
        write(f"p/{name}", PERFECT if name == "maze.txt" else "")
    assert parse(["--watch", "p"]).evaluate == is_project


def test_a_step_with_a_warning_is_not_shown_as_done():
    rows = ladder.rows_of_results({"crash": "pass", "output": "fail", "picture": "warn",
                                   "flake8": "skip"})
    assert [state for state, _ in rows] == ["done", "failing", "warning", "not reached"]


def test_a_step_is_not_done_while_one_of_its_rules_could_not_be_checked():
    rows = ladder.rows_of_results({"flake8": "pass", "mypy": "skip"}, ["mypy"])
    assert rows == [("not checked", "flake8 and mypy")]


def test_progress_gives_no_result():
    rows = ladder.rows_of_progress(["crash", "flake8", "mypy"], ["mypy"])
    assert [state for state, _ in rows] == ["checked", "checking"]


def test_a_usual_maze_fits_beside_the_ladder_in_a_small_terminal():
    style = Style(unicode=True, columns=80)
    window = Window(guide.columns_of_maze(style), 20)
    picture = check_content(generator().to_text(), Criteria(), "", window).picture
    lines = guide.screen([("done", "The walls")], picture, ["a fault"] * 5, style, 23)
    assert len(lines) == 23 and max(map(len, lines)) <= 80 and picture.grid.width == 20


def test_the_example_of_the_file_format_is_a_correct_maze():
    text = "".join(line[:10].strip() + "\n" for line in guide.FILE_FORMAT[3:])
    assert text == PERFECT and check_text(text).passed


def test_a_long_fault_cuts_the_maze_and_leaves_the_ladder_in_view():
    picture = check_content(generator().to_text(), Criteria(), "", Window(20, 20)).picture
    rows = [("failing", "The walls"), *[("not reached", "A step")] * 12]
    lines = guide.screen(rows, picture, ["a fault"] * 12, Style(unicode=True, columns=80), 23)
    assert len(lines) == 23 and "A part" in lines[0] and "12 more steps" in lines[1]


@pytest.mark.parametrize("length", [3, 14, 16, 20, 40])
def test_the_screen_always_fits_and_keeps_the_title_and_the_last_line(length):
    style = Style(unicode=True, columns=80)
    picture = check_content(generator().to_text(), Criteria(), "", Window(20, 20)).picture
    rows = [*[("done", "A step")] * 12, ("failing", "The walls")]
    lines = guide.screen(rows, picture, ["title", *["a fault"] * length, "x" * 81], style, 23)
    assert len(lines) <= 22 and "title" in lines and lines[-1] == "x" * 81
    assert any("The walls" in line for line in lines)


def test_the_progress_of_an_evaluation_is_the_ladder_and_is_erased_whole(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(console, "_PROGRESS_AFTER", 0)
    rules = [rule for rule in rules_of("repository") if rule.id in ("license", "flake8")]
    with console.Progress() as progress:
        show_ladder(progress, "never", Evidence(None, rules=rules), False)
        progress.doing("lint", "running flake8")
    said = capsys.readouterr().err
    assert "checking     flake8 and mypy" in said and "checked      The other files" in said
    assert said.count("\n") == said.count("\x1b[A") and said.endswith("\x1b[K")
