"""What the make rules did: judged from records, and watched for real in a few tests."""

from pathlib import Path

import pytest

from analyzer.evidence.code import Code
from analyzer.evidence.config_file import find_config
from analyzer.evidence.folder import Folder
from analyzer.evidence.habits import Clone
from analyzer.evidence.lint_calls import MYPY_FLAGS, missing_flags
from analyzer.evidence.project import Evidence
from analyzer.evidence.tools import Call, Makefile, MakeRecord, MakeRun
from analyzer.model.errors import Unavailable
from analyzer.rules.repository.makefile import LintTarget, RulesWork
from analyzer.running import landlock
from analyzer.running.scratch import list_project

from tests.helpers import SAMPLES, write
from tests.submitting import copy_sample, evaluate, messages

PROGRAM = "a_maze_ing.py"
RUN = f"python3 {PROGRAM} config.txt"
FLAKE8, MYPY = Call("flake8", ["."]), Call("mypy", [".", *MYPY_FLAGS])
FOLDER = Folder(str(SAMPLES / "submission"), list_project(str(SAMPLES / "submission")))


def judged(rule, record):
    return rule.check(Evidence(
        FOLDER, code=Code(FOLDER), config=find_config(FOLDER, ""), make=record,
        clone=Clone(needs_argument=True), makefile=Makefile("Makefile", None, {"lint": []})))


def starting(*arguments, **more):
    return MakeRun([Call("python", arguments, **more)])


@pytest.mark.parametrize("record, words", [
    (MakeRecord({"install": MakeRun()}, has_installed=True), None),
    (MakeRecord({"install": MakeRun()}), "installs nothing"),
    (MakeRecord({"install": MakeRun([], False, "no a.txt\nmake: *** [install] Error 1"),
                 "run": MakeRun([], False, "no venv")}), "Got: no a.txt"),
    (MakeRecord({"run": starting(PROGRAM, "config.txt")}), None),
    (MakeRecord({"run": MakeRun()}), "not seen to start"),
    (MakeRecord({"run": starting("main.py", "config.txt")}), "starts main.py"),
    (MakeRecord({"run": starting(PROGRAM, "a.txt", missing=["a.txt"])}), "names a.txt"),
    (MakeRecord({"debug": starting(PROGRAM, is_debugged=True)}), "no config"),
    (MakeRecord({"debug": starting(PROGRAM, "config.txt")}), "no debugger"),
    (MakeRecord({"clean": MakeRun()}, kept_caches=[".mypy_cache"]), "not remove .mypy_cache"),
    (MakeRecord({"clean": MakeRun()}, deleted=["maze.txt", "build/a.py"]), None),
    (MakeRecord({"clean": MakeRun()}, deleted=["README.md"]), "README.md"),
])
def test_what_a_rule_did(record, words):
    findings = judged(RulesWork(), record).findings
    assert [words in found.message for found in findings] == ([True] if words else [])


def test_an_install_that_was_not_checked_leaves_the_project_unchecked():
    rules = {"install": MakeRun([], False, "", "it calls sudo")}
    with pytest.raises(Unavailable) as raised:
        judged(RulesWork(), MakeRecord(rules))
    assert "it calls sudo" in raised.value.reason and not raised.value.is_harmless
    assert judged(RulesWork(), MakeRecord({**rules, "run": MakeRun()})).obstacle


@pytest.mark.parametrize("calls, swallowed, outcome", [
    ([FLAKE8, MYPY], [], "pass"), ([MYPY], [], "fail"), ([FLAKE8, MYPY], ["mypy"], "warn"),
    ([FLAKE8, Call("mypy", ["."])], [], "fail"), ([Call("flake8", [PROGRAM]), MYPY], [], "warn")])
def test_what_lint_started(calls, swallowed, outcome):
    record = MakeRecord({"lint": MakeRun(calls)}, swallowed=swallowed)
    assert judged(LintTarget(), record).result == outcome


def test_a_flag_may_be_cut_as_short_as_mypy_allows():
    assert missing_flags([*list(MYPY_FLAGS)[:4], "--check-untyped"]) == []
    assert missing_flags([*list(MYPY_FLAGS)[:4], "--check"]) == ["--check-untyped-defs"]


@pytest.mark.processes
@pytest.mark.parametrize("makefile, words", [
    (f"""install:
\tread answer && tar cf a.tar --owner=7 config.txt && tar xf a.tar
run: install
\tcp config.txt mine.txt && /usr/bin/env python3 -m a_maze_ing mine.txt
debug:
\tpython3 -m venv --without-pip venv && venv/bin/python -m pdb {PROGRAM} config.txt
clean:
\trm -rf .mypy_cache venv; find . -name __pycache__ | xargs rm -rf
""", []),
    (f"""run:
\tpython3 {PROGRAM} absent.txt
debug:
\t{RUN}
lint:
\tflake8 --max-line-lenght=99 .
clean:
\trm -rf .mypy_cache __pycache__ *.whl
""", ["lenght", "names absent.txt", "no debugger", "mazegen/__pycache__", "mazegen-1.0.0"]),
], ids=["sound", "faulty"])
def test_the_rules_are_really_run_and_watched(mazecheck, makefile, words):
    result = evaluate(mazecheck, copy_sample(changes={"Makefile": makefile}), "makefile-rules")
    assert result["rules"] == {"makefile-rules": "warn" if words else "pass"}, messages(result)
    assert all(each in messages(result) for each in words), messages(result)


@pytest.mark.processes
@pytest.mark.skipif(not landlock.abi_version(), reason="this system has no Landlock")
def test_with_the_sandbox_off_nothing_outside_the_copy_is_deleted(mazecheck):
    mine = write("mine.txt", "mine").resolve()
    write("p/Makefile", f"clean:\n\t-rm {mine}\n\t-find {mine} -delete\n")
    evaluate(mazecheck, "p", "makefile-rules", "--sandbox", "off")
    assert Path(mine).read_text() == "mine"


@pytest.mark.processes
def test_make_clean_may_remove_only_the_files_that_python_writes(mazecheck):
    clean = "clean:\n\trm -rf .mypy_cache; find . -name '*.cpython-*.pyc' -delete\n"
    result = evaluate(mazecheck, copy_sample(changes={"Makefile": clean}), "makefile-rules")
    assert result["rules"] == {"makefile-rules": "pass"}, messages(result)
