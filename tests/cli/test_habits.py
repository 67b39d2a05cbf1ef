"""What a newcomer types first, by the habits of other tools."""

import subprocess

import pytest

from analyzer import __version__

from tests.helpers import GAP, PERFECT, run_process, write


@pytest.mark.parametrize("typed, meant", [
    ("evaluate", "mazecheck --evaluate"), ("help", "mazecheck --help"),
    ("generate --seed 1", "mazecheck --generate --seed 1"),
    ("explain loops", "mazecheck --explain loops"), ("check a.txt", "mazecheck a.txt"),
    ("--json", "--format json"), ("a.txt --perfect", "--mode perfect"),
    ("--pacman a.txt", "--mode pacman"), ("--no-color", "--color never"),
    ("--exclude=path", "--ignore"), ("-w", "--watch"), ("--evalute", "--evaluate"),
    ("-evaluate", "--evaluate"), ("-json", "--format json"), ("-perfect", "--mode perfect"),
])
def test_a_habit_leads_to_the_right_option(mazecheck, typed, meant):
    ran = mazecheck(*typed.split())
    assert (ran.code, ran.out) == (2, "") and meant in ran.err


def test_a_file_may_have_the_name_of_a_job(mazecheck):
    assert mazecheck(write("evaluate", PERFECT)).code == 0


def test_the_short_option_for_the_version(mazecheck):
    assert mazecheck("-V")[:2] == (0, f"mazecheck {__version__}\n")


def test_no_argument_shows_a_few_examples(mazecheck):
    ran = mazecheck()
    assert ran.code == 2 and "--evaluate" in ran.err and len(ran.err.splitlines()) < 15


def test_the_help_fits_80_columns(mazecheck):
    assert max(map(len, mazecheck("--help").out.splitlines())) <= 80


@pytest.mark.processes
def test_a_maze_can_be_piped_in_without_a_dash():
    assert run_process(input=PERFECT.encode()).returncode == 0
    assert run_process("--mode", "pacman", input=PERFECT.encode()).returncode == 1
    with write("maze.txt", GAP).open() as redirected:
        assert run_process(stdin=redirected).returncode == 1
    assert b"Examples" in run_process(stdin=subprocess.DEVNULL).stderr


@pytest.mark.processes
@pytest.mark.parametrize("typed, completed", [
    ("--eva", "plain,--evaluate"), ("--mode pa", "plain,pacman"),
    ("--only path,bord", "plain,path,borders"), ("--config co", "file,co"), ("ma", "file,ma"),
])
def test_a_shell_gets_completions(typed, completed):
    ran = run_process(variables={
        "_MAZECHECK_COMPLETE": "bash_complete", "COMP_WORDS": f"mazecheck {typed}",
        "COMP_CWORD": str(len(typed.split()))})
    assert ran.stdout.decode().split() == [completed]
