"""Laying out an example project, and grading it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from .helpers import ROOT, SAMPLES, write

EXAMPLES = ROOT / "tests" / "submissions"
QUICK = ("--runs", "4", "--jobs", "2", "--python", sys.executable)
SAVES = "from habits import prepare, save\nsave(*prepare())\n"


def copy_sample(folder="student", changes=()):
    """`changes` are as in a rule's example: a text, a replacement in it, or None."""
    shutil.copytree(SAMPLES / "submission", folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name, change in dict(changes).items():
        path = Path(folder, name)
        if change is None:
            path.unlink()
        elif isinstance(change, tuple):
            assert change[0] in path.read_text()
            write(path, path.read_text().replace(*change))
        else:
            write(path, change)
    return Path(folder)


def submit(program, folder="student", **files):
    return copy_sample(folder, {"a_maze_ing.py": program, **files,
                                "habits.py": (EXAMPLES / "habits.py").read_text()})


def first_result(ran):
    return json.loads(ran.out)["results"][0]


def grade(mazecheck, folder, *options):
    return first_result(mazecheck("--submission", folder, *QUICK, "--format", "json", *options))


def evaluate(mazecheck, folder, only, *options):
    """With the tools of this environment, so that nothing is installed."""
    return first_result(mazecheck("--evaluate", folder, *QUICK, "--no-install", "--only", only,
                                  "--format", "json", *options))


def git(folder, *arguments):
    return subprocess.run(["git", "-C", folder, "-c", "user.name=a", "-c", "user.email=a@b.c",
                           *arguments], check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, *names):
    """Everything, or just these files; the repository is made if there is none."""
    git(folder, "init", "-q", "--initial-branch=main")
    git(folder, "add", *(names or ["-A"]))
    git(folder, "commit", "-qm", "work")
    return git(folder, "rev-parse", "HEAD")


def rules_with(result, outcome):
    return [rule for rule, got in result["rules"].items() if got == outcome]


def messages(result):
    return "\n".join(finding["message"] for finding in result["findings"])
