"""The recipes of docs/ci.md, the action and the hook, as their hosts would run them.

Installing and sudo are stood in for; `make test-oldest` installs the real package.
"""

import configparser
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from analyzer.cli.arguments import parse

from tests.helpers import COMMAND, CONFIG, GAP, PERFECT, ROOT, environment, write
from tests.submitting import copy_sample
from tests.running.test_containment import needs_sandbox

pytestmark = pytest.mark.processes

BLOCKS = re.findall(r"(?s)```(?:yaml|sh)\n(.*?)```", (ROOT / "docs/ci.md").read_text())
GITHUB, MATRIX, GITLAB, PRE_COMMIT = map(yaml.safe_load, BLOCKS[:3] + BLOCKS[4:])
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
# It makes an environment whose pip, given our address, puts this checkout's command in it.
PYTHON3 = f"""#!/bin/sh
[ "$1 $2" = "-m venv" ] || exec {sys.executable} "$@"
mkdir -p "$3/bin"
cat > "$3/bin/pip" <<END
#!/bin/sh
case "\\$*" in
*OWNER/REPO@REF | *"{ROOT}") cp "$HOME/command" "$3/bin/mazecheck" ;; *) exit 1 ;; esac
END
chmod +x "$3/bin/pip"
"""
MAZECHECK = f"""#!/bin/sh
case "$*" in *--evaluate*) set -- --no-install --only=license,flake8 "$@" ;; esac
exec {shlex.join(COMMAND)} "$@"
"""


@pytest.fixture(autouse=True)
def runner(plain_environment, monkeypatch):
    home = Path("home").resolve()
    for name, script in (("bin/python3", PYTHON3), ("command", MAZECHECK),
                         ("bin/sudo", '#!/bin/sh\necho "$*" >> "$HOME/sudo.log"')):
        write(home / name, script).chmod(0o755)
    for name, value in (("HOME", home), ("RUNNER_TEMP", home), ("TMPDIR", home),
                        ("GITHUB_ACTION_PATH", ROOT), ("GITHUB_OUTPUT", home / "output"),
                        ("PATH", f"{home}/bin:{os.environ['PATH']}")):
        monkeypatch.setenv(name, str(value))
    os.mkdir("work")
    monkeypatch.chdir("work")


def shell(script, **variables):
    return subprocess.run(["bash", "-eo", "pipefail", "-c", script], text=True,
                          env=environment(**variables), capture_output=True)


def run_action(**inputs):
    values = {name: inputs.pop(name, spec["default"]) for name, spec in ACTION["inputs"].items()}
    assert not inputs
    for step in ACTION["runs"]["steps"]:
        if step.get("if", "").replace("inputs.sandbox",
                                      repr(values["sandbox"])) != "'false' == 'true'":
            ran = shell(step["run"], **{name: values[expression.strip("${ }").partition(".")[2]]
                                        for name, expression in step.get("env", {}).items()})
    return ran


@pytest.mark.parametrize("inputs, code, words", [
    ({}, 1, "::error file=bad.txt"),
    ({"paths": "my maze.txt\n"}, 0, "PASS my maze.txt"),
    ({"paths": "my maze.txt", "mode": "pacman"}, 1, "title=loops"),
    ({"paths": "bad.txt\nmy maze.txt", "args": "--strict --ignore borders",
      "config": "config.txt"}, 0, "2 passed"),
    ({"submission": "true"}, 2, "no a_maze_ing.py"),
    ({"paths": "$(touch ran)"}, 2, "No such file"),
])
def test_the_action(inputs, code, words):
    for name, content in (("bad.txt", GAP), ("my maze.txt", PERFECT), ("config.txt", CONFIG)):
        write(name, content)
    ran = run_action(**inputs)
    assert ran.returncode == code and words in ran.stdout
    assert not Path("ran").exists()


def test_the_action_leaves_the_mode_and_the_format_to_a_settings_file():
    write("maze.txt", PERFECT), write("course.toml", 'mode = "pacman"')
    ran = run_action(args="--settings course.toml")
    assert ran.returncode == 1 and "title=loops" in ran.stdout
    assert run_action(args="--settings course.toml", mode="auto").returncode == 0
    write("course.toml", 'format = "json"')
    assert json.loads(run_action(args="--settings course.toml").stdout)["schema"] == 1


def test_the_action_leaves_the_job_to_a_settings_file():
    write("A-Maze-ing.py", "raise KeyError\n")
    write("course.toml", 'submission = true\nonly = "crash"\nformat = "json"')
    result = json.loads(run_action(args="--settings course.toml").stdout)["results"][0]
    assert result["rules"] == {"crash": "fail"}
    assert result["graded"]["options"].startswith("--submission")


def test_a_course_can_leave_the_display_to_people():
    write("course.toml", re.search(r"(?s)```toml\n(.*?)```", (ROOT / "docs/ci.md").read_text())[1])
    levels = parse(["--evaluate", "--settings", "course.toml"]).options().levels
    assert levels["picture"] == levels["menu-colour"] == "warn"


def test_the_action_writes_a_page_and_still_annotates(monkeypatch):
    write("maze.txt", GAP)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    ran = run_action(paths="maze.txt", args="-o page.html")
    assert ran.returncode == 1 and "::error file=maze.txt" in ran.stdout
    assert Path("page.html").read_text().lower().startswith("<!doctype html>")
    assert "borders" in Path("summary.md").read_text()


def test_with_no_job_named_a_project_is_evaluated_whatever_maze_lies_there():
    write("a_maze_ing.py", "raise KeyError\n"), write("maze.txt", PERFECT)
    ran = run_action()
    assert ran.returncode == 1 and "title=license" in ran.stdout
    assert run_action(evaluate="false").returncode == 0


@pytest.mark.parametrize("paths, code", [("bad.txt", 0), ("bad.txt\nabsent.txt", 2)])
def test_only_a_failing_student_may_leave_the_job_green(paths, code):
    write("bad.txt", GAP)
    assert run_action(paths=paths, **{"allow-failures": "true"}).returncode == code
    assert "continue-on-error" not in "".join(BLOCKS)


@needs_sandbox
def test_the_github_recipe_marks_a_fault_and_leaves_the_project_as_it_was():
    checkout, action = GITHUB["jobs"]["evaluate"]["steps"]
    os.chdir(copy_sample(changes={"settings.py": ("from mazegen", "import os\nfrom mazegen")}))
    before = sorted(Path().rglob("*"))
    ran = run_action(**action["with"])
    assert ran.returncode == 1
    assert "::error file=settings.py,line=3,col=1,title=flake8" in ran.stdout
    assert sorted(Path().rglob("*")) == before and not checkout["with"]["persist-credentials"]
    assert "userns=0" in (Path.home() / "sudo.log").read_text()


@needs_sandbox
def test_the_matrix_recipe_grades_each_student_once():
    job, output = MATRIX["jobs"]["grade"], Path(os.environ["GITHUB_OUTPUT"])
    _, split, action, _ = job["steps"]
    for name in ("a", "b c"):
        copy_sample(f"cohort/{name}")
    write("roster.csv", "login,url\r\nada,cohort/a\r\nbob,cohort/b c"), write("course.toml", "")
    for share in job["strategy"]["matrix"]["share"]:
        output.write_text("")
        assert shell(split["run"], SHARE=str(share)).returncode == 0
        if paths := output.read_text().strip().removeprefix("roster="):
            assert run_action(**{**action["with"], "paths": paths}).returncode == 0
            shutil.move("reports", f"shares/share-{share}")
    os.rename("shares", "reports")
    assert shell(MATRIX["jobs"]["index"]["steps"][1]["run"]).returncode == 0
    rows = Path("reports/summary.csv").read_text().splitlines()[1:]
    assert [row.split(",")[:3] for row in rows] == [["ada", "a", "pass"], ["bob", "b c", "pass"]]


@pytest.mark.parametrize("script, has_report", [
    ("\n".join(GITLAB["evaluate"]["script"]), True), (BLOCKS[3], False)], ids=["gitlab", "shell"])
def test_a_recipe_of_commands(script, has_report):
    os.chdir(copy_sample())
    ran = shell(script)
    assert ran.returncode == 0 and "PASS student" in ran.stdout
    assert Path(GITLAB["evaluate"]["artifacts"]["reports"]["junit"]).exists() == has_report


@pytest.mark.parametrize("staged, maze, config, code", [
    ("config.txt maze.txt", PERFECT, CONFIG, 0), ("maze.txt", GAP, CONFIG, 1),
    ("config.txt", PERFECT, CONFIG.replace("=3", "=4"), 1)])
@pytest.mark.parametrize("arguments", [[], PRE_COMMIT["repos"][0]["hooks"][0]["args"]])
def test_the_hook(mazecheck, staged, maze, config, code, arguments):
    hook = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())[0]
    write("config.txt", config), write("maze.txt", maze)
    assert re.search(hook["files"], "settings.conf")
    assert mazecheck(*shlex.split(hook["entry"])[1:], *arguments, *staged.split()).code == code


def test_the_oldest_dependencies_are_the_lowest_declared():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    lowest, pinned = ({name: re.sub(r"(\.0)+$", "", version) for name, version in re.findall(
        r"(?m)^([\w-]+)[>=]=([\d.]+)", text)} for text in (
        setup["options"]["install_requires"], (ROOT / "oldest.txt").read_text()))
    assert lowest == pinned and "click" in lowest
