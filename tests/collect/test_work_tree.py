"""What a clone of a work tree gets, and what git knows of its remote."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from analyzer.collect.files import open_folder
from analyzer.evidence.checkout import kept_from_a_clone
from tests.helpers import write
from tests.submitting import commit, evaluate, git

pytestmark = pytest.mark.processes

LICENCE = "Permission is hereby granted"


@pytest.fixture(autouse=True)
def project():
    write("p/README.md", "")
    commit("p")
    write("p/a_maze_ing.py", ""), write("p/lib/m.py", "x = 1\n"), write("p/LICENSE.md", LICENCE)
    commit("p")


def checkout_of(path):
    with open_folder(path, as_clone=True) as folder:
        return folder.checkout


@pytest.mark.parametrize("command", [
    "sparse-checkout set", "sparse-checkout set --sparse-index",
    "sparse-checkout set --no-cone /README.md"])
def test_a_sparse_checkout_is_copied_whole(command):
    git("p", *command.split())
    assert not os.path.exists("p/lib")
    with open_folder("p", as_clone=True) as folder:
        assert folder.text("lib/m.py") == "x = 1\n" and not folder.checkout.changed


@pytest.mark.parametrize("target, is_dead", [
    ("lib/m.py", False), ("{here}/p/lib/m.py", True), ("../p/lib/m.py", True),
    ("ignored.py", True)])
def test_a_link_that_leads_nowhere_in_a_clone(mazecheck, target, is_dead):
    write("p/.gitignore", "ignored.py\n"), write("p/ignored.py", "")
    os.symlink(target.format(here=Path.cwd()), "p/link.py")
    commit("p")
    assert list(checkout_of("p").dead_links) == (["link.py"] if is_dead else [])


@pytest.mark.parametrize("side, of_commit, other", [
    ("master", "HEAD~", "master"), ("trunk", "HEAD~", "trunk"), ("master", "HEAD", "")])
def test_work_on_a_branch_that_a_clone_may_not_get(side, of_commit, other):
    git("p", "remote", "add", "origin", "../absent")
    git("p", "update-ref", "refs/remotes/origin/main", "HEAD")
    git("p", "update-ref", f"refs/remotes/origin/{side}", of_commit)
    assert (checkout_of("p").unpushed, checkout_of("p").other_branch) == (0, other)
    git("p", "symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
    assert checkout_of("p").other_branch == ""


@pytest.mark.parametrize("refspec", [
    "+refs/pull/1/merge:refs/remotes/pull/1/merge", "refs/pull/1/merge"])
def test_a_pull_request_is_pushed_but_a_commit_on_top_of_it_is_not(refspec):
    git("p", "update-ref", "refs/pull/1/merge", "HEAD")
    git("p", "reset", "-q", "--hard", "HEAD~")
    git(".", "clone", "-q", "p", "ci")
    git("ci", "fetch", "-q", "origin", refspec)
    git("ci", "checkout", "-q", "FETCH_HEAD")
    assert (checkout_of("ci").unpushed, checkout_of("ci").other_branch) == (0, "")
    git("ci", "commit", "-q", "--allow-empty", "-m", "more")
    assert checkout_of("ci").unpushed == 2


@pytest.mark.parametrize("command, options", [
    ("checkout-index", []), ("update-index", []), ("checkout --quiet", ["--rev", "HEAD"])])
def test_a_copy_that_git_cannot_write_is_unchecked_and_not_stored(
    mazecheck, monkeypatch, command, options
):
    write("p/new.txt", "x")
    write("bin/git", f'#!/bin/sh\ncase "$*" in *"{command}"*) ulimit -f 0; trap "" XFSZ;; esac\n'
          f'exec {shutil.which("git")} "$@"\n').chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path('bin').resolve()}:{os.environ['PATH']}")
    ran = mazecheck("--evaluate", "p", "--only", "license", "--reports", "out", *options)
    assert ran.code == 2 and not list(Path("out").rglob("records/*"))
    assert not list(Path(os.environ["XDG_CACHE_HOME"]).rglob("*.json"))


def test_a_repository_of_another_user_is_graded_or_the_setting_is_named(mazecheck, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    for where in "p", Path("p").resolve().as_uri():
        ran = mazecheck("--evaluate", where, "--only", "license", "--rev", "HEAD")
        assert ran.code == 0 or ran.code == 2 and "safe.directory" in ran.out


def pasted(mazecheck):
    """Run the commands of the one finding of `committed` in p, and commit what they change."""
    (finding,) = evaluate(mazecheck, "p", "committed", "--no-install")["findings"]
    subprocess.run(finding["paste"], shell=True, cwd="p", check=True, capture_output=True)
    git("p", "add", "-A"), git("p", "commit", "-q", "--allow-empty", "-m", "fix")


def test_the_command_that_asks_the_remote_for_its_default_branch(mazecheck):
    git("p", "branch", "master", "HEAD~")
    git(".", "clone", "-q", "--bare", "p", "origin.git")
    git("p", "remote", "add", "-f", "origin", "../origin.git")
    git("p", "remote", "set-head", "origin", "--delete")
    pasted(mazecheck)
    assert checkout_of("p").knows_default_branch and not checkout_of("p").other_branch


def test_the_command_that_keeps_a_binary_file_whole(mazecheck):
    write("p/.gitattributes", "* text"), write("p/a.png", b"a\r\nb")
    commit("p")
    assert checkout_of("p").damaged == ("a.png",)
    pasted(mazecheck)
    assert not checkout_of("p").damaged


def test_the_commands_that_bring_what_a_clone_lacks():
    write("p/.gitignore", "my file.py\n"), write("p/my file.py", ""), write("p/in ner/m.py", "")
    os.mkdir("p/-empty")
    commit("p/in ner"), commit("p")
    with open_folder("p", as_clone=True) as folder:
        lacking = kept_from_a_clone(folder)
    assert set(lacking) == {"my file.py", "in ner/", "-empty/"}
    for absence in lacking.values():
        subprocess.run(absence.paste, shell=True, cwd="p", check=True)
    with open_folder("p", as_clone=True) as folder:
        assert not kept_from_a_clone(folder) and "in ner/m.py" in folder.files
