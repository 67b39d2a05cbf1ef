import re

import pytest

from analyzer.cli.explaining import chapters
from analyzer.model.rule import Bug
from analyzer.reports import manual
from analyzer.rules import FAMILIES, rules_of
from analyzer.model.sheet import BLOCKS

from tests.helpers import ROOT
from tests.rules_page import lay_out
from tests.submitting import first_result

ENTRIES = [entry for entries in chapters().values() for entry in entries]
ONLY_WARN = {"pattern-notice", "readme-topics", "gitignore", "docstrings", "picture-marks",
             "menu-regenerate", "menu-path", "menu-colour", "starts", "makefile-rules",
             "package-example"}


def test_each_rule_stands_once_in_its_family_and_in_a_block():
    assert len({entry.id for entry in ENTRIES}) == len(ENTRIES)
    for family in FAMILIES:
        assert {(rule.family, rule.block in BLOCKS)
                for rule in rules_of(family)} == {(family, True)}


def test_the_rules_page_is_up_to_date_and_shows_each_output():
    page = re.sub(r"(?m)(^\$ mazecheck .*\n)[^`]+", r"\1OUTPUT\n",
                  (ROOT / "docs/rules.md").read_text())
    assert page == manual.markdown(chapters(), lambda entry: "OUTPUT\n"), "run `make docs`"


@pytest.mark.processes
@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_each_example_shows_what_it_claims(entry, mazecheck):
    result = first_result(mazecheck(*lay_out(entry), "--format", "json"))
    if isinstance(entry, Bug):
        assert [cause["id"] for cause in result["causes"]] == [entry.id]
    else:
        assert result["rules"] == {entry.id: "warn" if entry.id in ONLY_WARN else "fail"}
    explained = mazecheck("--explain", entry.id)
    assert explained.code == 0 and entry.id in explained.out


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
