"""The runner on real programs. How a run is judged is in test_verdicts.py."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from analyzer.reports import FORMATS

from tests.helpers import PERFECT, ROOT, SAMPLES, write
from tests.running.sandboxes import needs_sandbox
from tests.submitting import EXAMPLES, QUICK, SAVES, grade, messages, rules_with, submit

pytestmark = pytest.mark.processes

PROGRAMS = [path for verdict in ("pass", "warn", "fail", "unchecked")
            for path in sorted((EXAMPLES / verdict).iterdir()) if path.suffix == ".py"]
WHEEL = "mazegen-1.0.0-py3-none-any.whl"


def example(name):
    return (EXAMPLES / f"{name}.py").read_text()


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_example_gets_its_verdict(mazecheck, path):
    verdict, program = path.parent.name, path.read_text()
    said = dict(re.findall(r"(?m)^# (\w+): ?(.*)", program))
    folder = submit(program)
    write(folder / "config.txt", (folder / "config.txt").read_text() + said.get("config", ""))
    result = grade(mazecheck, folder, *said.get("options", "").split())
    assert result["status"] == verdict.replace("warn", "pass"), messages(result)
    if verdict == "unchecked":
        assert said["expect"] in result["findings"][0]["message"]
    else:
        named = rules_with(result, "fail" if verdict == "fail" else "warn")
        assert named == said["expect"].split(), messages(result)


def test_the_sample_passes_strictly_and_stays_unchanged(mazecheck, monkeypatch):
    folder = SAMPLES / "submission"
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    monkeypatch.chdir(folder)
    result = grade(mazecheck, ".", "--strict", "--sandbox", "off")
    assert result["status"] == "pass" and len(rules_with(result, "pass")) == 19
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_a_defect_comes_with_its_rate_its_files_and_a_replay_that_shows_it(mazecheck):
    folder = submit(example("fail/loops_for_one_seed").replace("== 3",
                                                               "== 3 and config.width == 16"))
    write("kept/student/mine.txt", "mine")
    ran = mazecheck("--submission", folder, *QUICK, "--artifacts", "kept")
    assert ran.code == 1 and "@ loop" in ran.out and re.search(r"\b1 of \d+ ", ran.out)
    assert os.listdir("kept/student") == ["mine.txt"]
    [kept] = Path("kept/student-2").glob("*/trace.txt")
    assert "start: a new process" in kept.read_text() and "perfect" in kept.read_text()
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    replayed = mazecheck(*re.search("replay +mazecheck (.*)", ran.out)[1].split(), "--python",
                         sys.executable)
    assert replayed.code == 1 and "[perfect]" in replayed.out and "SEED=3" in replayed.err
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before


def test_only_runs_no_more_of_the_plan_than_it_needs(mazecheck):
    result = grade(mazecheck, submit(SAVES), "--only", "seed")
    assert (result["rules"], result["runs"]["total"]) == ({"seed": "pass"}, 12)


def test_a_root_cause_is_summed_up(mazecheck):
    result = grade(mazecheck, submit(example("fail/doubled_steps")))
    assert result["causes"][0]["id"] == "doubled-steps" and result["remaining"] == []


def test_a_cause_without_a_finding_of_its_own_in_an_annotation(mazecheck):
    program = ("from habits import prepare, save\nconfig, text = prepare()\n"
               "rows = text.partition('\\n\\n')[0]\n"
               "digits = '0123456789ABCDEF'\n"
               "save(config, rows.translate(str.maketrans(digits, digits[::-1])))"
               "\n1 / 0")
    ran = mazecheck("--submission", submit(program), *QUICK, "--only", "maze", "--format",
                    "github")
    assert ran.code == 1 and "title=root cause inverted-bits" in ran.out


@pytest.mark.parametrize("format", sorted(set(FORMATS) - {"svg"}))
def test_a_cohort_in_every_format(mazecheck, format):
    submit("print('\\x1b]0;title\\x07::error::<b>x ##[error]')", "silent")
    ran = mazecheck("--submission", "silent", "absent", *QUICK, "--only", "output", "--mode",
                    "perfect", "--format", format)
    assert ran.code == 2 and "silent" in ran.out and "absent" in ran.out
    assert all(map(str.isprintable, ran.out.split("\n"))) and "##[" not in ran.out


def test_a_stale_file_is_no_output_and_the_program_is_given_up_on(mazecheck):
    folder = submit(example("fail/writes_nothing"), **{"maze.txt": PERFECT})
    runs = grade(mazecheck, folder, "--runs", "120")["runs"]
    assert (runs["mazes"], runs["rules"]["output"]) == (0, {"failed": 4, "of": 4})
    assert grade(mazecheck, folder, "--ignore", "output")["status"] == "unchecked"


def test_an_empty_program_fails(mazecheck):
    assert rules_with(grade(mazecheck, submit("\n")), "fail") == ["output"]


def test_a_file_that_hits_the_size_limit_is_named(mazecheck):
    result = grade(mazecheck, submit("f = open('maze.txt', 'wb', 0)\nf.write(b'F')\n"
                                     "f.truncate(2**20)\nf.seek(2**26)\nf.write(b'F')"),
                   "--only", "output", "--mode", "perfect")
    assert result["rules"]["output"] == "fail" and "far larger" in messages(result)


def test_hangs_on_one_seed_and_on_one_invalid_config(mazecheck):
    program = ("import os, signal\n"
               "is_there = os.path.isfile('config.txt') and os.access('config.txt', os.R_OK)\n"
               "text = open('config.txt', 'rb').read() if is_there else b''\n"
               "if b'SEED=3\\n' in text or b'PERFECT=abc' in text:\n"
               "    signal.pause()\n" + SAVES)
    result = grade(mazecheck, submit(program), "--timeout", "1", "--only", "output,bad-config")
    configs = {found["rule"]: found["run"]["config"] for found in result["findings"]
               if found["severity"] == "error"}
    assert "SEED=3\n" in configs["output"] and "PERFECT=abc" in configs["bad-config"]


def test_what_only_a_fork_does_is_no_fault(mazecheck):
    program = "import sys\nassert 'mazecheck_hook.server' not in sys.modules\n" + SAVES
    result = grade(mazecheck, submit(program), "--only", "crash", "--mode", "pacman")
    assert result["status"] == "pass"


def test_an_optional_module_that_is_mentioned_is_no_obstacle(mazecheck):
    program = "print(\"No module named 'colours'\")\n" + example("pass/refuses_odd_sizes")
    assert grade(mazecheck, submit(program), "--only", "output")["status"] == "pass"


def test_as_is_turns_the_stand_ins_off(mazecheck):
    folder = submit(example("saves/opens_a_window"))
    assert any("stand-in" in note for note in grade(mazecheck, folder, "--only", "seed")["notes"])
    assert "library mlx" in messages(grade(mazecheck, folder, "--as-is", "--only", "seed"))


def without_mazegen(program):
    folder = submit(program)
    shutil.rmtree(folder / "mazegen")
    (folder / WHEEL).unlink()
    return folder


@pytest.mark.parametrize("sandbox", ["auto", "off"])
def test_their_import_never_finds_our_mazegen(mazecheck, sandbox):
    result = grade(mazecheck, without_mazegen("import mazegen"), "--sandbox", sandbox)
    assert "No module named 'mazegen'" in messages(result)


@pytest.mark.parametrize("module", ["src/mazegen/generator.py", "mazegen/generator.py", WHEEL])
def test_their_own_mazegen_is_found(mazecheck, module):
    folder = without_mazegen("import mazegen.generator\nraise KeyError('found')")
    write(folder / module, (SAMPLES / "submission" / WHEEL).read_bytes() * (module == WHEEL))
    assert "KeyError: 'found'" in messages(grade(mazecheck, folder))


@pytest.mark.parametrize("theirs", ["mazegen/__init__.py", "mazegen.py"])
def test_an_environment_that_holds_both_their_mazegen_and_mazecheck(mazecheck, theirs):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    site = next(Path("env").glob("lib/*/site-packages"))
    for package in ("analyzer", "mazegen"):
        write(site / package / "__init__.py", (ROOT / package / "__init__.py").read_text())
    write(site / theirs, "raise KeyError('theirs')")
    result = grade(mazecheck, without_mazegen("import mazegen"), "--python", "env/bin/python")
    assert "KeyError: 'theirs'" in messages(result)


def test_a_declared_newer_python_excuses_a_crash(mazecheck):
    folder = submit("walls()", **{"pyproject.toml": '[project]\nrequires-python = ">=3.99"\n'})
    assert "needs Python 3.99 or later" in messages(grade(mazecheck, folder))


def test_a_missing_interpreter(mazecheck):
    ran = mazecheck("--submission", ".", "--python", "no-such-python")
    assert ran.code == 2 and "no-such-python" in ran.err


def test_windows_is_refused(mazecheck, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", "nt")
        ran = mazecheck("--submission", ".")
    assert ran.code == 2 and "needs Linux" in ran.err


@pytest.mark.whole_plan
@pytest.mark.parametrize("condition, rule, line", [
    ("config.width == 7 and config.height > 9", "crash", "WIDTH=7"),
    ("'==' in open(__import__('sys').argv[1]).read()", "bad-config", "WIDTH==")])
def test_the_search_finds_what_no_ordinary_config_shows(mazecheck, condition, rule, line):
    folder = submit("from habits import prepare, save\n"
                    + ("config, text = prepare()\n" if rule == "crash" else
                       "import os, sys\nos.path.isfile(''.join(sys.argv[1:])) or exit('no')\n"
                       "os.chmod(sys.argv[1], 0o644)\n")
                    + f"assert not ({condition})\nsave(*prepare())")
    found = grade(mazecheck, folder, "--only", rule, "--mode", "perfect")["findings"][0]
    assert found["severity"] == "error" and line in found["run"]["config"]


@needs_sandbox
@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_a_program_that_needs_a_display_gets_one_of_its_own(mazecheck):
    folder = submit("import os, socket\nif 'DISPLAY' not in os.environ:\n"
                    "    raise OSError('cannot open display')\n"
                    "socket.socket(socket.AF_UNIX).connect("
                    "'\\0/tmp/.X11-unix/X' + os.environ['DISPLAY'][1:])\n" + SAVES)
    assert grade(mazecheck, folder, "--only", "seed")["rules"] == {"seed": "pass"}
