import json
import re
import shlex
import sys

import pytest

from analyzer.manual import CAUSES, PROGRAMS, RULES, TOPICS, markdown
from analyzer.options import MAZE_RULES, PROGRAM_RULES

from .helpers import ROOT, write


def test_every_rule_has_an_entry():
    assert (tuple(RULES), tuple(PROGRAMS)) == (MAZE_RULES, PROGRAM_RULES)


def test_the_rules_page_is_up_to_date():
    assert (ROOT / "docs" / "rules.md").read_text() == markdown(), "run `make docs`"


@pytest.mark.parametrize("name", TOPICS)
def test_each_example_shows_what_it_claims(name, mazecheck):
    topic = TOPICS[name]
    for file, content in topic.files.items():
        write(file, content)
    python = ["--python", sys.executable] if name in PROGRAMS else []
    ran = mazecheck(*shlex.split(topic.command)[1:], *python, "--format", "json")
    result = json.loads(ran.out)["results"][0]
    if name in CAUSES:
        assert [cause["id"] for cause in result["causes"]] == [name]
    else:
        assert result["rules"][name] == ("warn" if name == "pattern-notice" else "fail")
    explained = mazecheck("--explain", name)
    assert explained.code == 0 and topic.command in explained.out


@pytest.mark.parametrize("page", ["cli.md", "generator.md"])
def test_the_python_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs" / page).read_text())
    assert blocks and all("assert" in block for block in blocks)
    for block in blocks:
        exec(block, {})
