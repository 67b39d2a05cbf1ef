"""The command line as a user meets it: options, exit codes, streams and files."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

from analyzer import __version__
from analyzer.cli import checking

from tests.helpers import (
    BOARD, COMMAND, CONFIG, GAP, PERFECT, ROOT, environment, heed_ctrl_c, run_process, write,
)


@pytest.fixture(autouse=True)
def files():
    for name, content in (("good.txt", PERFECT), ("board.txt", BOARD), ("bad.txt", GAP),
                          ("empty.txt", ""), ("config.txt", CONFIG)):
        write(name, content)


def test_the_two_main_commands(mazecheck):
    made = mazecheck("--generate", "--seed", 1)
    assert (made.code, made.err) == (0, "")
    ran = mazecheck(write("out.txt", made.out))
    assert ran.code == 0 and "0 real, 2 enclosed" in ran.out
    assert ran.out.startswith("out.txt: 20x15, entry 0,0, exit 19,14, Pac-Man maze")
    assert ran.out.endswith("PASS out.txt: a valid Pac-Man maze that earns the bonus\n")
    assert len(ran.out.splitlines()) <= 24


@pytest.mark.parametrize("arguments, code", [
    ("good.txt board.txt", 0), ("good.txt bad.txt", 1), ("empty.txt bad.txt", 2),
    ("missing.txt", 2), ("bad.txt --ignore borders,path", 0), ("good.txt --mode pacman", 1),
    ("board.txt --min-loops 3", 1), ("board.txt --config config.txt", 1),
    ("good.txt --config config.txt", 0), ("good.txt --config good.txt", 2),
])
def test_exit_codes(mazecheck, arguments, code):
    assert mazecheck(*arguments.split()).code == code


def test_quiet_gives_one_line_per_input(mazecheck):
    assert mazecheck("-q", "good.txt", "bad.txt", "empty.txt").out.splitlines() == [
        "PASS good.txt: a valid perfect maze (mode inferred)",
        "FAIL bad.txt: borders (mode inferred)",
        "UNCHECKED empty.txt:1:1: The file is empty."]


def test_a_pass_that_ignores_the_modes_rules_does_not_use_the_schools_words(mazecheck):
    ran = mazecheck("-q", "board.txt", "--ignore", "loops,dead-ends", "--mode", "pacman")
    assert ran.out == "PASS board.txt: valid; ignoring loops, dead-ends\n"


def test_help_and_version(mazecheck):
    assert "Examples:" in mazecheck("--help").out
    assert mazecheck("--version")[:2] == (0, f"mazecheck {__version__}\n")


@pytest.mark.parametrize("arguments, words", [
    ("--generate good.txt", "cannot use a file name"),
    ("good.txt --seed 1", "needs --generate"),
    ("good.txt --runs 3", "needs --submission"),
    ("--generate --strict", "needs -o"),
    ("--generate --config auto", "not auto"),
    ("--generate --entry 1", "is not x,y"),
    ("--generate --width 2 --height 2", "no room"),
    ("--generate --width 99999 --height 99999", "at most"),
    ("--generate --defect config", "unknown defect"),
    ("--submission . --config config.txt", "cannot use --config"),
    ("--explain dead-end", "mean dead-ends?"),
    ("good.txt --only flake8", "needs --evaluate"),
    ("good.txt --only seed", "needs --submission or --evaluate"),
    ("good.txt --reports out", "needs --submission or --evaluate"),
    ("--submission --timeout nan", "not a number"),
    ("--generate --min-loops 999", "room for"),
    ("--generate --min-loops 9 --mode perfect", "Pac-Man maze"),
    ("good.txt --ignore nothing", "no rule named"),
    ("good.txt --quiet --format json", "cannot use --quiet"),
    ("good.txt --draw --format csv", "--draw needs"),
    ("- -", "only once"),
    ("--strict", "Name a maze file"),
    ("--nothing", "No such option"),
])
def test_usage_errors(mazecheck, arguments, words):
    ran = mazecheck(*arguments.split())
    assert (ran.code, ran.out) == (2, "") and words in ran.err


def test_no_file_names_are_none_given_whatever_click_says(mazecheck, monkeypatch):
    """Some releases of click report an empty argument list as typed by the user."""
    real = click.Context.get_parameter_source
    monkeypatch.setattr(click.Context, "get_parameter_source", lambda context, name:
                        click.core.ParameterSource.COMMANDLINE if name == "paths"
                        else real(context, name))
    assert mazecheck("--generate", "--seed", 1).code == 0
    assert mazecheck("--explain", "path").code == 0


def test_generate_names_its_seed_and_a_missing_42(mazecheck):
    made = mazecheck("--generate", "--width", 5, "--height", 4)
    assert "42 was left out" in made.err
    seed = made.err.split("--seed ")[1].split()[0]
    assert mazecheck("--generate", "--width", 5, "--height", 4, "--seed", seed).out == made.out


def test_generate_follows_a_config_but_never_writes_its_output_file(mazecheck):
    ran = mazecheck("--generate", "--config", "config.txt", "-o", "new.txt")
    assert ran.code == 0 and "3x2, entry 0,0, exit 0,1, perfect maze" in ran.out
    assert mazecheck("new.txt", "--config", "config.txt").code == 0
    for name in ("maze.txt", "config.txt"):
        assert mazecheck("--generate", "--config", "config.txt", "-o", name).code == 2
    assert not Path("maze.txt").exists() and Path("config.txt").read_text() == CONFIG


def test_output_writes_the_format_and_still_prints_text(mazecheck):
    ran = mazecheck("bad.txt", "--format", "json", "--output", "report.json")
    assert ran.code == 1 and ran.out.endswith("FAIL bad.txt: borders\n")
    assert json.loads(Path("report.json").read_text())["results"][0]["status"] == "fail"


@pytest.mark.parametrize("arguments", [
    "good.txt -o ./good.txt", ". -o good.txt", "good.txt -o link",
    "good.txt --config config.txt -o config.txt", "good.txt -o missing/report.txt",
])
def test_a_report_that_cannot_or_must_not_be_written(mazecheck, arguments):
    os.symlink("good.txt", "link")
    assert mazecheck(*arguments.split()).code == 2
    assert (Path("good.txt").read_text(), Path("config.txt").read_text()) == (PERFECT, CONFIG)


@pytest.mark.processes
def test_a_write_that_fails_halfway_leaves_the_old_file():
    before = sorted(os.listdir())
    ran = run_process("--generate", "-o", "good.txt", variables={"PYTHONDONTWRITEBYTECODE": "1"},
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
    assert ran.returncode == 2 and b"cannot write good.txt" in ran.stderr
    assert Path("good.txt").read_text() == PERFECT and sorted(os.listdir()) == before


def test_a_bug_is_exit_3_and_the_other_inputs_still_get_results(mazecheck, monkeypatch):
    real = checking.check_content
    monkeypatch.setattr(checking, "check_content", lambda content, options, name, *more:
                        1 / 0 if name == "bad.txt" else real(content, options, name, *more))
    ran = mazecheck("-q", "bad.txt", "good.txt")
    assert ran.code == 3 and "a bug in mazecheck" in ran.out and "PASS good.txt" in ran.out


@pytest.mark.processes
def test_standard_input():
    assert run_process("-q", "-", input=PERFECT.encode()).stdout.startswith(b"PASS -: a valid")
    with open("/dev/zero", "rb") as endless:
        ran = run_process("-", stdin=endless)
    assert ran.returncode == 2 and b"64 MiB" in ran.stdout


@pytest.mark.parametrize("arguments, code", [("bad.txt", 1), ("good.txt", 0), ("--help", 0)])
@pytest.mark.processes
def test_a_closed_pipe_ends_quietly_with_the_verdict(arguments, code):
    reader, writer = os.pipe()
    os.close(reader)
    ran = run_process(arguments, stdout=writer)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (code, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.processes
def test_a_full_disk_on_standard_output():
    with open("/dev/full", "wb") as full:
        ran = run_process("good.txt", stdout=full)
    assert ran.returncode == 2 and ran.stderr.count(b"\n") == 1


@pytest.mark.processes
def test_ctrl_c_is_exit_130_without_a_traceback():
    process = subprocess.Popen([*COMMAND, "-", "-o", "report.txt"], env=environment(),
                               stdin=subprocess.PIPE, stderr=subprocess.PIPE,
                               preexec_fn=heed_ctrl_c)
    process.stdin.write(b"\n" * 2**20)  # returns once the process is reading
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[1] == b"mazecheck: The check was interrupted.\n"
    assert process.returncode == 130 and not Path("report.txt").exists()


@pytest.mark.processes
def test_a_students_mazegen_stops_generating_but_not_checking():
    write("mazegen/__init__.py", "raise SystemExit('theirs ran')")
    assert run_process("good.txt").returncode == 0
    ran = run_process("--generate")
    assert ran.returncode == 2 and b"hidden by another" in ran.stderr


@pytest.mark.processes
def test_an_overwritten_mazegen_is_named():
    shutil.copytree(ROOT / "analyzer", "analyzer")
    write("mazegen/__init__.py", "raise SystemExit('theirs ran')")
    assert b"overwritten by another" in run_process("--generate").stderr


@pytest.mark.processes
def test_a_plain_check_loads_only_what_it_needs():
    code = "import sys, analyzer.cli; analyzer.cli.run(['good.txt']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment(),
                                     text=True).splitlines()[-1].split()
    assert "analyzer.rules" in loaded
    assert {"mazegen", "click", "wcwidth", "analyzer.rules.maze.causes", "analyzer.running",
            "analyzer.rules.program"}.isdisjoint(loaded)
