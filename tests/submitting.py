"""Laying out an example submission, and grading it."""

import json
import shutil
import sys
from pathlib import Path

from .helpers import ROOT, SAMPLES, write

EXAMPLES = ROOT / "tests" / "submissions"
QUICK = ("--runs", "4", "--jobs", "4", "--python", sys.executable)
SAVES = "from habits import prepare, save\nsave(*prepare())\n"


def submit(program, folder="student"):
    shutil.copytree(SAMPLES / "submission", folder)
    shutil.copy(EXAMPLES / "habits.py", folder)
    Path(folder, "a_maze_ing.py").rename(Path(folder, "correct.py"))
    write(f"{folder}/a_maze_ing.py", program)
    return Path(folder)


def grade(mazecheck, folder, *options):
    ran = mazecheck("--submission", folder, *QUICK, "--format", "json", *options)
    return json.loads(ran.out)["results"][0]


def rules_with(result, outcome):
    return [rule for rule, got in result["rules"].items() if got == outcome]
