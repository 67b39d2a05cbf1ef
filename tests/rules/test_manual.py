import os
import re
import subprocess
import sys

import pytest

from analyzer.cli.explaining import chapters
from analyzer.model.rule import Bug
from analyzer.model.sheet import BLOCKS
from analyzer.reports import concise, manual
from analyzer.reports.entries import entries_of, fields_of
from analyzer.reports.entry_text import in_brief, in_full
from analyzer.reports.style import Style
from analyzer.rules import FAMILIES, rules_of

from tests.helpers import ROOT
from tests.rules_page import lay_out

ENTRIES = [entry for entries in chapters().values() for entry in entries]
ONLY_WARN = {"pattern-notice", "readme-topics", "gitignore", "docstrings", "picture-marks",
             "menu-regenerate", "menu-path", "menu-colour", "starts", "makefile-rules",
             "package-example"}
NARROW = Style(columns=80)
# What the command that confirms each example prints.
CONFIRMED_BY = {
    "committed": r"(?m)^(!!|\?\?) ", "entry-point": "Makefile", "default-config": "WIDTH=",
    "license": "README.md", "readme-first-line": r"\w", "readme-sections": r"\A\Z|\d+:#",
    "makefile": "done for 'debug'", "makefile-lint": "mypy", "flake8": r"\.py:\d+:\d+: ",
    "mypy": r"\.py:\d+: error", "package-file": "pyproject.toml",
    "package-import": "is invalid", "package-build": "TOML"}


def test_each_rule_stands_once_in_its_family_and_in_a_block():
    assert len({entry.id for entry in ENTRIES}) == len(ENTRIES)
    for family in FAMILIES:
        assert {(rule.family, rule.block in BLOCKS)
                for rule in rules_of(family)} == {(family, True)}


def test_the_rules_page_is_up_to_date_and_shows_each_output():
    page = re.sub(r"(?m)(^\$ mazecheck .*\n)[^`]+", r"\1OUTPUT\n",
                  (ROOT / "docs/rules.md").read_text())
    assert page == manual.markdown(chapters(), lambda entry: "OUTPUT\n"), "run `make docs`"


@pytest.fixture
def result_of(mazecheck, monkeypatch):
    """Checks the example of a rule or a root cause, and stays in its folder."""
    reports = []
    monkeypatch.setattr(concise, "render", lambda report: reports.append(report) or "")

    def check(entry):
        mazecheck(*lay_out(entry), "--format", "concise")
        return reports[0].results[0]
    return check


@pytest.mark.processes
@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_each_example_shows_what_it_claims_in_whole_sentences_at_80_columns(entry, result_of):
    result = result_of(entry)
    if isinstance(entry, Bug):
        assert [cause.id for cause in result.causes] == [entry.id]
    else:
        assert result.rules == {entry.id: "warn" if entry.id in ONLY_WARN else "fail"}
    shown = [each for each in entries_of(result) if entry.id in each.names]
    assert shown
    for each in shown:
        assert re.fullmatch(r"\S+( \S+){2,}\.", each.headline) and each.shown.hint
        whole = [line for field in fields_of(each) if field.is_verbatim
                 and not field.may_be_cut for line in field.text.split("\n")]
        for line in (*in_full(each, NARROW), *in_brief(each, NARROW)):
            assert len(line) <= 80 or line.endswith(tuple(filter(None, whole)))
    if entry.id in CONFIRMED_BY:
        assert re.search(CONFIRMED_BY[entry.id], pasted(shown[0].shown.command))


def pasted(command):
    """What a peer sees who pastes the command, with the tools of this environment."""
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(["sh", "-c", command], stdin=subprocess.DEVNULL, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env={**os.environ, "PATH": path, "LC_ALL": "C", "TMPDIR": os.getcwd()})
    assert command and done.returncode not in (126, 127)
    return done.stdout


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_each_explanation_fits_the_screen_and_speaks_of_no_sample(entry, mazecheck):
    explained = mazecheck("--explain", entry.id)
    assert explained.code == 0 and explained.out.startswith(f"{entry.id} is a ")
    assert max(map(len, explained.out.splitlines())) <= 80 and "sample" not in explained.out
    assert isinstance(entry, Bug) or entry.wanted


def test_an_example_says_why_it_fails(mazecheck):
    assert "Why it fails: The path crosses a wall. Step 2" in mazecheck("--explain", "path").out


def test_the_wall_bits_are_explained(mazecheck):
    words = " ".join(mazecheck("--explain", "format").out.split())
    assert re.findall(r"(north|east|south|west) is (\d)", words) == [
        ("north", "1"), ("east", "2"), ("south", "4"), ("west", "8")]


def test_explain_alone_lists_the_ids_by_family(mazecheck):
    listed = mazecheck("--explain").out
    assert {entry.id for entry in ENTRIES} <= set(listed.split())
    assert re.search(r"(?m)^package +package-file ", listed)
    assert "format" not in mazecheck("--explain", "display").out


@pytest.mark.parametrize("page", ["cli.md", "generator.md"])
def test_the_python_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text())
    blocks = [block for block in blocks if "def test_" not in block]
    assert blocks and all("assert" in block for block in blocks)
    for block in blocks:
        exec(block, {})


@pytest.mark.parametrize("block", BLOCKS)
def test_explain_knows_the_blocks_of_the_sheet(mazecheck, block):
    assert f"{block} is a block of the evaluation sheet" in mazecheck("--explain", block).out
