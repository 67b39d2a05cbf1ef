"""Each command that a hint names is run. It fixes its rule, and breaks no other."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import write
from tests.submitting import commit, copy_sample, evaluate, git, rules_with

pytestmark = pytest.mark.processes

WHEEL = "mazegen-1.0.0-py3-none-any.whl"
FILES = "entry-point,default-config,license,package-file,readme-first-line,gitignore,committed"


def hint_of(mazecheck, rule):
    return evaluate(mazecheck, ".", rule)["findings"][0]["hint"]


def paste_of(mazecheck, rule):
    return re.search(r"(?s)\b(?:git (?:add|push|rm) |mv |rm ).*", hint_of(mazecheck, rule))[0]


def run(command):
    # Offline, pip can only build with the setuptools that is here.
    subprocess.run(command, shell=True, check=True, capture_output=True, env={
        **os.environ, "PIP_NO_BUILD_ISOLATION": "0",
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"})


def assert_all_pass(mazecheck, rules):
    commit(".")
    result = evaluate(mazecheck, ".", rules)
    assert rules_with(result, "pass") == list(result["rules"]), result["findings"]


@pytest.fixture(autouse=True)
def project(plain_environment):
    os.chdir(copy_sample("my project", {"LICENSE.md": "Permission is hereby granted"}))


def test_building_the_wheel(mazecheck):
    os.remove(WHEEL)
    write(".gitignore", "__pycache__/\n*.whl")
    run(re.search("(?s)pip wheel.*", hint_of(mazecheck, "package-file"))[0])
    assert_all_pass(mazecheck, f"{FILES},package-import,flake8,mypy")


@pytest.mark.parametrize("rule, name, wrong", [
    ("entry-point", "a_maze_ing.py", "A maze ing.py"), ("license", "LICENSE.md", "LISENSE.md"),
    ("package-file", WHEEL, f"out put/{WHEEL}"), ("gitignore", ".gitignore", "gitignore")])
def test_moving_a_file(mazecheck, rule, name, wrong):
    os.renames(name, wrong)
    commit(".")
    run(re.search("git mv.*?(?=,|;|`|$)", hint_of(mazecheck, rule))[0])
    assert_all_pass(mazecheck, FILES)


@pytest.mark.parametrize("rule, pattern", [
    ("license", "LICENSE.md"), ("package-file", "*.whl"), ("committed", "drawing.py")])
def test_adding_what_git_ignores(mazecheck, rule, pattern):
    write(".gitignore", f"__pycache__/\n{pattern}\n")
    commit(".")
    run(re.search("git add.*?(?=,|;|`|$)", hint_of(mazecheck, rule))[0])
    assert_all_pass(mazecheck, FILES)


def test_a_nested_repository(mazecheck):
    commit("mazegen"), commit(".")
    run(paste_of(mazecheck, "committed"))
    assert_all_pass(mazecheck, f"{FILES},starts")


def test_pushing(mazecheck):
    git(".", "init", "-q", "--bare", "../origin")
    commit(".")
    git(".", "remote", "add", "origin", "../origin")
    run(paste_of(mazecheck, "committed"))
    assert evaluate(mazecheck, ".", "committed")["rules"] == {"committed": "pass"}


def test_writing_the_makefile(mazecheck):
    os.remove("Makefile")
    hint = hint_of(mazecheck, "makefile")
    write("Makefile", hint[hint.index("install:"):] + "\n")
    assert_all_pass(mazecheck, "makefile,makefile-lint,makefile-rules,starts,flake8")


def test_keeping_flake8_out_of_the_environment(mazecheck):
    write("Makefile", "install:\n\tpython3 -m venv --without-pip env\n"
          "\tseq -f 'x=%g' 999 > env/bin/library.py\n")
    name, lines = re.search(r"(?s)named (\S*)\. (.*)", hint_of(mazecheck, "flake8")).groups()
    write(name, lines)
    assert_all_pass(mazecheck, "flake8")
