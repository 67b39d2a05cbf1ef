"""The action's checking step and the hook's command, as their hosts would run them."""

import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

from .helpers import COMMAND, CONFIG, GAP, PERFECT, ROOT, environment, write


def run_action(**inputs):
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    step = action["runs"]["steps"][-1]
    values = {name: inputs.get(name, spec["default"])
              for name, spec in action["inputs"].items()}
    variables = {name: values[expression.strip("${ }").removeprefix("inputs.")]
                 for name, expression in step["env"].items()}
    script = f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n'
    write(".temp/mazecheck/bin/mazecheck", script).chmod(0o755)
    return subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], text=True,
                          env=environment(RUNNER_TEMP=".temp", **variables),
                          capture_output=True)


@pytest.mark.parametrize("inputs, code, words", [
    ({}, 1, "::error file=bad.txt"),
    ({"paths": "my maze.txt\n"}, 0, "PASS my maze.txt"),
    ({"paths": "my maze.txt", "mode": "pacman"}, 1, "title=loops"),
    ({"paths": "bad.txt\nmy maze.txt", "args": "--strict --ignore borders",
      "config": "config.txt"}, 0, "2 passed"),
    ({"submission": "true"}, 2, "has no a_maze_ing.py"),
    ({"paths": "$(touch ran)"}, 2, "No such file"),
])
def test_the_action(inputs, code, words):
    for name, content in (("bad.txt", GAP), ("my maze.txt", PERFECT), ("config.txt", CONFIG)):
        write(name, content)
    ran = run_action(**inputs)
    assert ran.returncode == code and words in ran.stdout
    assert not Path("ran").exists()


@pytest.mark.parametrize("content, code", [(PERFECT, 0), (GAP, 1)])
def test_the_hook(mazecheck, content, code):
    hook = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())[0]
    files = write("config.txt", CONFIG), write("maze.txt", content)
    assert mazecheck(*shlex.split(hook["entry"])[1:], *files).code == code
