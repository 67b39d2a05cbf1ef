"""Grading programs: verdicts, fairness and reports."""

import os
import shutil
from pathlib import Path

import pytest

from analyzer.reports import FORMATS
from analyzer.submission import plan
from analyzer.submission.configs import config_for, find_template

from .helpers import CONFIG, PERFECT, SAMPLES, write
from .submitting import EXAMPLES, QUICK, SAVES, grade, rules_with, submit

PROGRAMS = sorted(EXAMPLES.glob("*/*.py"))


def example(name):
    return (EXAMPLES / f"{name}.py").read_text()


def test_every_verdict_has_examples():
    assert {path.parent.name for path in PROGRAMS} == {"pass", "warn", "fail", "unchecked"}


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_example_gets_its_verdict(mazecheck, path):
    verdict, program = path.parent.name, path.read_text()
    expected = program.partition("\n")[0].removeprefix("# expect:").strip()
    result = grade(mazecheck, submit(program))
    assert result["status"] == verdict.replace("warn", "pass"), result["findings"]
    if verdict == "unchecked":
        assert expected in result["findings"][0]["message"]
    else:
        named = rules_with(result, "fail" if verdict == "fail" else "warn")
        assert named == expected.split()


def test_the_sample_passes_strictly_and_stays_unchanged(mazecheck):
    folder = SAMPLES / "submission"
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    result = grade(mazecheck, folder, "--strict", "--sandbox", "off")
    assert (result["status"], result["bonus"]) == ("pass", True)
    assert rules_with(result, "skip") == []
    assert result["runs"].items() >= {"total": 30, "mazes": 15, "failed": 0}.items()
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_a_defect_comes_with_its_rate_its_config_and_its_files(mazecheck):
    folder = submit(example("fail/loops_for_one_seed"))
    write("kept/student/mine.txt", "mine")
    ran = mazecheck("--submission", folder, *QUICK, "--artifacts", "kept")
    assert ran.code == 1 and "perfect: 1 of 8 runs (run 003 is 16x21)" in ran.out
    assert "| SEED=3" in ran.out and "@ loop" in ran.out
    assert os.listdir("kept/student") == ["mine.txt"] and os.listdir("kept/student-2") == ["003"]
    replay = mazecheck("-q", "kept/student-2/003", "--config", "auto")
    assert replay.out == "FAIL kept/student-2/003/maze.txt: perfect\n"


def test_mode_and_ignore_apply(mazecheck):
    folder = submit(example("fail/loops_for_one_seed"))
    for options in (("--mode", "pacman"), ("--ignore", "perfect")):
        result = grade(mazecheck, folder, *options)
        assert (result["status"], result["rules"]["perfect"]) == ("pass", "skip")


def test_a_root_cause_is_summed_up(mazecheck):
    result = grade(mazecheck, submit(example("fail/doubled_steps")))
    assert result["causes"][0]["id"] == "doubled-steps" and result["remaining"] == []
    assert "15 of 15 mazes" in result["causes"][0]["message"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_cohort_in_every_format(mazecheck, format):
    submit("print('\\x1b]0;title\\x07::error::<b>x ##[error]')", "silent")
    ran = mazecheck("--submission", "silent", "absent", *QUICK, "--format", format)
    assert ran.code == 2 and "silent" in ran.out and "is not a directory" in ran.out
    assert all(map(str.isprintable, ran.out.split("\n"))) and "##[" not in ran.out


def test_a_stale_file_is_no_output_and_the_program_is_given_up_on(mazecheck):
    folder = submit(example("fail/writes_nothing"))
    write(folder / "maze.txt", PERFECT)
    result = grade(mazecheck, folder, "--runs", "120")
    assert result["runs"].items() >= {"total": 4, "mazes": 0}.items()
    assert grade(mazecheck, folder, "--ignore", "output")["status"] == "unchecked"


def test_a_hang_fails_output(mazecheck):
    result = grade(mazecheck, submit("import signal\nsignal.pause()"), "--timeout", "1")
    assert rules_with(result, "fail") == ["output"]
    assert "no complete file after" in result["findings"][0]["message"]


def test_hangs_on_one_seed_and_on_one_invalid_config(mazecheck):
    program = ("import os, signal\n"
               "text = open('config.txt').read() if os.path.exists('config.txt') else ''\n"
               "if 'SEED=5\\n' in text or 'maybe' in text:\n    signal.pause()\n" + SAVES)
    result = grade(mazecheck, submit(program), "--runs", "5", "--timeout", "3")
    assert [(found["rule"], found["run"]["name"]) for found in result["findings"]] == [
        ("output", "005"), ("bad-config", "bad-boolean")]


def test_a_maze_without_a_path_for_an_invalid_config_is_accepted_not_silent(mazecheck):
    program = ("from habits import prepare, save\ntry:\n    save(*prepare())\n"
               "except SystemExit:\n    open('maze.txt', 'w').write('F\\n\\n0,0\\n0,0\\n\\n')")
    assert grade(mazecheck, submit(program))["rules"]["bad-config"] == "warn"


def test_a_program_that_rejects_a_seed_is_run_without(mazecheck):
    folder = submit("import os\nif os.path.exists('config.txt') and 'SEED' in "
                    "open('config.txt').read():\n    exit('unknown key')\n" + SAVES)
    write(folder / "config.txt", CONFIG)
    result = grade(mazecheck, folder)
    assert (result["status"], rules_with(result, "warn")) == ("pass", ["seed"])


def test_an_optional_module_that_is_mentioned_is_no_obstacle(mazecheck):
    program = "print(\"No module named 'colours'\")\n" + example("pass/refuses_odd_sizes")
    assert grade(mazecheck, submit(program))["status"] == "pass"


def test_keys_from_a_slow_start_do_not_reach_the_menu(mazecheck):
    program = ("import select\nfrom habits import prepare, save\nconfig, text = prepare()\n"
               "if config['SEED'] == '1':\n    select.select([0], [], [])\n"
               "save(config, text)\ninput()\nsave(config, 'F')")
    assert grade(mazecheck, submit(program))["status"] == "pass"


def test_as_is_turns_the_stand_ins_off(mazecheck):
    folder = submit(example("pass/opens_a_window"))
    assert any("stand-in" in note for note in grade(mazecheck, folder)["notes"])
    assert "needs the mlx" in grade(mazecheck, folder, "--as-is")["findings"][0]["message"]


@pytest.mark.parametrize("sandbox", ["auto", "off"])
def test_their_import_never_finds_our_mazegen(mazecheck, sandbox):
    result = grade(mazecheck, submit("import mazegen"), "--sandbox", sandbox)
    assert "needs the module mazegen" in result["findings"][0]["message"]


@pytest.mark.parametrize("module", ["src/mazegen/walls.py", "mazegen/walls.py", "wheel"])
def test_their_own_mazegen_is_found(mazecheck, module):
    name = "sides" if module == "wheel" else "walls"
    folder = submit(f"import mazegen.{name}\nraise KeyError('found')")
    if module == "wheel":
        shutil.copy(folder / "mazegen.zip", folder / "mazegen-1.0.0-py3-none-any.whl")
    else:
        write(folder / module, "")
    assert "KeyError: 'found'" in grade(mazecheck, folder)["findings"][0]["message"]


def test_a_declared_newer_python_excuses_a_crash(mazecheck):
    folder = submit("def walls(cell: Later): pass\nwalls(Later)")
    write(folder / "pyproject.toml", '[project]\nrequires-python = ">=3.99"\n')
    assert "needs Python 3.99 or later" in grade(mazecheck, folder)["findings"][0]["message"]


def test_their_config_keeps_its_spelling():
    write("p/conf/bad.conf", CONFIG.replace("=3", "=x"))
    write("p/conf/usual.conf", "# mine\nwidth = 9\nheight = 9\nentry = (0, 0)\nexit = (8, 8)\n"
          "output_file = out/m.txt\nperfect = yes\ncolour = red\n# seed = 5\n")
    trial = plan.Trial("t", "ordinary", 20, 15, (0, 2), (7, 14), False, 3)
    assert config_for(find_template("p"), trial) == (
        "# mine\nwidth = 20\nheight = 15\nentry = (0, 2)\nexit = (7, 14)\n"
        "output_file = maze.txt\nperfect = no\ncolour = red\n# seed = 5\nseed=3\n")


def test_the_plan_is_varied_and_keeps_off_the_diagonal_and_the_middle():
    trials = plan.ordinary_trials(120, "auto")
    assert sum(trial.perfect for trial in trials) == 60
    assert len({(t.width % 2, t.height % 2, t.perfect) for t in trials}) == 8
    for trial in trials:
        assert trial.exit[0] - trial.entry[0] != trial.exit[1] - trial.entry[1]
        for x, y in (trial.entry, trial.exit):
            assert 0 <= x < trial.width and 0 <= y < trial.height
            assert x in (0, trial.width - 1) or y in (0, trial.height - 1)


def test_a_report_never_replaces_their_files(mazecheck):
    folder = submit(SAVES)
    assert mazecheck("--submission", folder, "-o", folder / "a_maze_ing.py").code == 2
    assert Path(folder, "a_maze_ing.py").read_text() == SAVES


def test_a_missing_interpreter(mazecheck):
    ran = mazecheck("--submission", ".", "--python", "no-such-python")
    assert ran.code == 2 and "no-such-python" in ran.err


def test_windows_is_refused(mazecheck, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        ran = mazecheck("--submission", ".")
    assert ran.code == 2 and "needs Linux or macOS" in ran.err
