"""What is graded is what git would hand to an evaluator."""

import os
from pathlib import Path

import pytest

from tests.helpers import write
from tests.submitting import commit, copy_sample, evaluate, git, messages

MIT = "Permission is hereby granted"


def url_of(folder):
    return Path(folder).resolve().as_uri()


@pytest.mark.processes
def test_a_module_that_was_never_added_fails_since_a_clone_crashes(mazecheck):
    commit(folder := copy_sample(), ".", ":!drawing.py")
    result = evaluate(mazecheck, folder, "committed")
    assert result["rules"] == {"committed": "fail"}
    assert "drawing.py was never added" in messages(result) and "'drawing'" in messages(result)


@pytest.mark.processes
@pytest.mark.parametrize("name, outcome", [
    ("maze.txt", "pass"), ("notes.py", "warn"), ("LICENSE.md", "fail")])
def test_only_what_a_clone_needs_can_fail(mazecheck, name, outcome):
    folder = copy_sample(changes={name: MIT if name.endswith(".md") else "", ".gitignore": ""})
    commit(folder, ".", f":!{name}")
    assert evaluate(mazecheck, folder, "committed")["rules"] == {"committed": outcome}


@pytest.mark.processes
def test_an_ignored_file_is_left_out_and_its_pattern_is_named(mazecheck):
    write("p/LICENSE.md", MIT), write("p/.gitignore", "*.md\n")
    commit("p")
    result = evaluate(mazecheck, "p", "license")
    assert result["status"] == "fail" and "the pattern *.md" in messages(result)


@pytest.mark.processes
def test_work_that_is_not_pushed_is_no_plain_all_clear(mazecheck):
    write("origin/LICENSE.md", MIT)
    commit("origin")
    git(".", "clone", "-q", "origin", "p")
    options = "--evaluate", "p", "--only", "license"
    assert "clone" not in mazecheck(*options).out
    write("p/LICENSE.md", MIT + ".")
    assert "clone will differ" in mazecheck(*options).out
    commit("p")
    assert evaluate(mazecheck, "p", "license")["graded"]["difference"] == (
        "1 commit not pushed to origin")


@pytest.mark.processes
def test_a_folder_of_which_git_tracks_nothing_is_graded_as_it_is(mazecheck):
    write(".gitignore", "p\n"), write("p/LICENSE.md", MIT)
    commit(".")
    assert evaluate(mazecheck, "p", "license,committed")["rules"] == {
        "license": "pass", "committed": "skip"}


@pytest.mark.processes
def test_a_revision_and_a_url_grade_just_that_commit(mazecheck):
    write("p/README.md", "")
    first = commit("p")
    write("p/LICENSE.md", MIT)
    second = commit("p")
    os.remove("p/LICENSE.md")
    for where, more, status, graded in (
        ("p", ["--rev", "HEAD"], "pass", second), ("p", ["--rev", "HEAD~"], "fail", first),
        (url_of("p"), [], "pass", second), (url_of("p"), ["--rev", first[:8]], "fail", first),
    ):
        result = evaluate(mazecheck, where, "license", *more)
        assert (result["status"], result["graded"]["commit"]) == (status, graded)


@pytest.mark.processes
def test_a_bad_url_or_revision_exits_2_with_the_reason(mazecheck):
    write("p/README.md", "")
    commit("p")
    for arguments, words in (([url_of("absent")], "does not appear to be a git repository"),
                             (["p", "--rev", "nothing"], "no commit, branch or tag")):
        ran = mazecheck("--evaluate", *arguments, "--only", "license")
        assert ran.code == 2 and words in ran.out


@pytest.mark.parametrize("more", [[], ["--rev", "HEAD"]])
@pytest.mark.processes
def test_a_repository_s_config_and_hooks_never_run(mazecheck, more):
    write("p/LICENSE.md", MIT), write("p/.gitattributes", "* filter=x\n")
    commit("p")
    trap = f"touch {Path('ran').resolve()}"
    for key in ("core.fsmonitor", "filter.x.clean", "filter.x.smudge",
                "uploadpack.packObjectsHook"):
        git("p", "config", key, trap)
    write("p/.git/hooks/post-checkout", f"#!/bin/sh\n{trap}\n").chmod(0o755)
    os.utime("p/LICENSE.md", (0, 0))
    assert evaluate(mazecheck, "p", "license", *more)["status"] == "pass"
    assert not Path("ran").exists()


@pytest.mark.processes
def test_a_list_of_urls_is_a_cohort(mazecheck):
    for name, file in (("a", "LICENSE.md"), ("b", "README.md")):
        write(f"{name}/{file}", MIT)
        commit(name)
    write("urls.txt", f"\ufeff# class\r\n{url_of('a')}\r\n\r\n{url_of('b')}  # late\r\n")
    ran = mazecheck("--evaluate", "urls.txt", "--only", "license", "-q")
    assert [line.split()[0] for line in ran.out.splitlines()] == ["PASS", "FAIL"]
    write("urls.txt", f"{url_of('a')}\nlogin\n")
    assert "urls.txt:2" in mazecheck("--evaluate", "urls.txt").err


@pytest.mark.processes
def test_an_empty_repository_fails_since_nothing_was_handed_in(mazecheck):
    git(".", "init", "-q", "--bare", "origin")
    result = evaluate(mazecheck, url_of("origin"), "entry-point")
    assert result["status"] == "fail" and "nothing was handed in" in messages(result)


@pytest.mark.parametrize("options", [[], ["--filter=blob:none"]])
@pytest.mark.processes
def test_the_remote_s_commit_is_graded_when_it_is_ahead(mazecheck, options):
    write("origin/README.md", "")
    commit("origin")
    git("origin", "config", "uploadpack.allowFilter", "true")
    git(".", "clone", "-q", *options, url_of("origin"), "p")
    write("origin/LICENSE.md", MIT)
    ahead = commit("origin")
    git("p", "fetch", "-q")
    result = evaluate(mazecheck, "p", "license", "--rev", "origin/main")
    assert (result["status"], result["graded"]["commit"]) == ("pass", ahead)


@pytest.mark.processes
def test_a_rename_of_case_alone_is_named_as_that(mazecheck):
    write("p/license.md", MIT)
    commit("p")
    os.rename("p/license.md", "p/LICENSE.md")
    assert "is in git only as license.md" in messages(evaluate(mazecheck, "p", "committed"))
