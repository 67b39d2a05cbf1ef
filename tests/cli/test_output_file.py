"""-o loses nothing."""

import os
import subprocess
import threading
from pathlib import Path

import pytest

from analyzer.reports import FORMATS

from tests.helpers import CONFIG, GAP, PERFECT, run_process, write


@pytest.fixture(autouse=True)
def files():
    for name, content in (("p/maze.txt", GAP), ("p/a_maze_ing.py", "pass\n"),
                          ("p/__init__.py", ""),
                          ("p/README.md", "# Mine\n"), ("m1.txt", PERFECT), ("m2.txt", PERFECT),
                          ("notes.txt", "mine\n")):
        write(name, content)


@pytest.mark.parametrize("arguments, words", [
    ("p -o p/a_maze_ing.py", "not a mazecheck report"),
    ("p -o p/__init__.py", "not a mazecheck report"),
    ("--submission p -o p/README.md", "not a mazecheck report"),
    ("--evaluate p -o link", "not a mazecheck report"),
    ("-o m1.txt m2.txt", "a maze"), ("m1.txt -o locked.txt", "read-only"),
    ("--generate -o locked.txt", "read-only"), ("m1.txt -o new/", "a folder"),
    ("--submission p -o absent/report.txt", "no folder absent"),
])
def test_what_is_refused_before_any_work(mazecheck, arguments, words):
    os.symlink("p/README.md", "link")
    write("locked.txt", "kept").chmod(0o444)
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    ran = mazecheck(*arguments.split())
    assert (ran.code, ran.out) == (2, "") and words in ran.err
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("checked", ["p", "p/maze.txt"])
def test_a_saved_report_is_replaced_and_never_taken_for_a_maze(mazecheck, format, checked):
    assert mazecheck(checked, "--format", format, "-o", "p/out.txt").code == 1
    again = mazecheck("p", "-q", "-o", "p/out.txt")
    assert (again.code, again.out.count("\n")) == (1, 1)


def test_a_file_outside_what_is_checked_is_the_users_to_replace(mazecheck):
    assert mazecheck("p", "-o",
                     "notes.txt").code == 1 and "borders" in Path("notes.txt").read_text()


@pytest.mark.parametrize("name, start", [
    ("r.html", "<!DOCTYPE"), ("r.JSON", '{"schema"'), ("r.csv", "input,"), ("r.xml", "<?xml"),
    ("r.log", "m1.txt: 3x2")])
def test_the_ending_gives_the_format(mazecheck, name, start):
    mazecheck("m1.txt", "-o", name)
    assert Path(name).read_text().startswith(start)
    mazecheck("m1.txt", "-o", name, "--format", "markdown")
    assert Path(name).read_text().startswith("## ")


def test_a_second_output_is_said_to_win(mazecheck):
    ran = mazecheck("m1.txt", "-o", "a.json", "-o", "b.json")
    assert "a.json is not written" in ran.err and os.path.exists("b.json")


@pytest.mark.parametrize("mode", ["ab", "r+b"])
@pytest.mark.processes
def test_standard_output_is_written_to_and_not_replaced(mode):
    with open("notes.txt", mode) as log:
        log.seek(0, os.SEEK_END)
        run_process("-q", "m1.txt", "--format", "csv", "-o", "/dev/stdout", stdout=log)
    assert [line[:5] for line in Path("notes.txt").read_text().splitlines()] == [
        "mine", "PASS ", "input", "m1.tx"]


def test_a_pipe_stays_a_pipe(mazecheck):
    os.mkfifo("pipe")
    read = []
    reader = threading.Thread(target=lambda: read.append(Path("pipe").read_text()))
    reader.start()
    mazecheck("m1.txt", "-o", "pipe")
    reader.join()
    assert "PASS" in read[0] and Path("pipe").is_fifo()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.processes
def test_a_full_standard_output_does_not_cost_the_file():
    with open("/dev/full", "wb") as full:
        ran = run_process("m1.txt", "-o", "r.json", stdout=full, stderr=subprocess.PIPE)
    assert ran.returncode == 2 and '"pass"' in Path("r.json").read_text()


def test_generate_delivers_its_loops_and_a_defect_implies_its_mode(mazecheck):
    assert mazecheck("--generate", "--seed", 1, "--min-loops", 60, "-o", "g.txt").code == 0
    assert "60 loops" in mazecheck("g.txt").out
    write("c.txt", CONFIG.replace("True", "False"))
    ran = mazecheck("--generate", "--config", "c.txt", "--defect", "perfect", "-q", "-o", "g.txt")
    assert (ran.code, ran.out) == (1, "FAIL g.txt: perfect\n")
