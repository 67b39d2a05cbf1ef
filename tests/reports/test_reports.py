"""The formats, read back by independent parsers where there is one."""

import csv
import errno
import io
import json
import os
import re
import sys
from html.parser import HTMLParser
from pathlib import Path
from types import SimpleNamespace

import pytest
from junitparser import Error, Failure, JUnitXml

from analyzer import __version__
from analyzer.cli import console
from analyzer.cli.request import Refusal
from analyzer.reports import FORMATS

from tests.helpers import GAP, MAZE_RULES, PERFECT, SAMPLES, write

BIT_ORDER = SAMPLES / "fail" / "cause-bit-order.txt"
HOSTILE = ["=1+1", "<b>x<script>", "a|b", 'a,"b"', "a\nb", "::error::x", " ::warning::x",
           "x##[error]y", "\x1b]0;title\x07", "%0A", "[a](b)"]
if sys.platform == "linux":
    HOSTILE.append(os.fsdecode(b"caf\xe9"))


@pytest.fixture
def three():
    return [write("good.txt", PERFECT.rstrip()), write("bad.txt", GAP), write("none.txt", "")]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))


def test_json(mazecheck, three):
    data = json.loads(mazecheck(*three, "--format", "json").out)
    good, bad, none = data["results"]
    assert data["schema"] == 1 and set(good) == set(none)
    assert bad["findings"][0].items() >= {
        "rule": "borders", "severity": "error", "line": 1, "column": 2, "count": 1,
        "cells": [[1, 0]]}.items()
    assert good.items() >= {"path": "good.txt", "status": "pass", "mode": "perfect",
                            "bonus": False, "causes": []}.items()
    assert none.items() >= {"status": "unchecked", "mode": None, "stats": None}.items()


def test_concise(mazecheck, three):
    lines = mazecheck(*three, "--format", "concise").out.splitlines()
    assert [line.split(": ")[:2] for line in lines] == [
        ["good.txt:6:6", "format"], ["good.txt:1:1", "note"], ["bad.txt:1:2", "borders"],
        ["bad.txt:1:1", "note"], ["none.txt:1:1", "format"]]


def test_github_gives_each_input_its_best_annotation_first(mazecheck, three, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(write("summary.md", "earlier\n")))
    out = mazecheck(BIT_ORDER, *three, "--format", "github").out
    assert re.findall(r"(?m)^::(\w+) .*title=(.*?)::", out) == [
        ("error", "root cause bit-order"), ("error", "borders"), ("error", "format"),
        ("warning", "format")]
    assert "::error file=bad.txt,line=1,col=2,title=borders::" in out
    assert Path("summary.md").read_text().startswith("earlier\n## mazecheck")


def test_the_step_summary_stays_within_its_limit(mazecheck, three, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(write("summary.md", "x" * (2**20 - 200))))
    mazecheck(*three, "--format", "github")
    summary = Path("summary.md").read_text()
    assert len(summary) <= 2**20 and summary.endswith("holds 1 MiB.)\n")


def test_github_escapes_properties(mazecheck):
    out = mazecheck(write("a,b:c%\n", GAP), "--format", "github").out
    assert out.startswith("::error file=a%2Cb%3Ac%25%0A,line=1,")


@pytest.mark.parametrize("strict, failures", [([], 2), (["--strict"], 3)])
def test_junit(mazecheck, three, strict, failures):
    mazecheck(*three, three[1], *strict, "--format", "junit", "-o", "report.xml")
    report = JUnitXml.fromfile("report.xml")
    cases = [case for suite in report for case in suite]
    kinds = [type(outcome) for case in cases for outcome in case.result]
    assert len({case.name for case in cases}) == len(cases) == report.tests == 3 * 14 + 1
    assert (kinds.count(Failure), kinds.count(Error)) == (failures, 1)
    assert (report.failures, report.errors) == (failures, 1)


def test_csv(mazecheck, three):
    rows = list(csv.DictReader(io.StringIO(mazecheck(*three, "--format", "csv").out)))
    assert [(row["input"], row["status"], row["borders"]) for row in rows] == [
        ("good.txt", "pass", "pass"), ("bad.txt", "fail", "fail"),
        ("none.txt", "unchecked", "skip")]
    assert [row["faults"] for row in rows[:2]] == [
        "", "The outer wall of the maze has a gap. (line 1)"]
    assert set(MAZE_RULES) <= set(rows[0]) and rows[0]["stats_loops"] == "0"


def test_html_is_self_contained_and_links_each_input(mazecheck, three):
    tags = Page(mazecheck(*three, "--format", "html").out).tags
    links = [attributes["href"] for tag, attributes in tags if tag == "a"]
    assert links == [f"#{attributes['id']}" for tag, attributes in tags if tag == "article"]
    assert len(links) == 3 and [tag for tag, _ in tags].count("figure") == 2
    assert not any(tag == "script" or "src" in attributes for tag, attributes in tags)


def test_a_root_cause_leads_and_its_findings_fold_under_it(mazecheck):
    ran = mazecheck(BIT_ORDER)
    assert ran.code == 1 and re.findall(r"(?m)^error\[(.*?)\]", ran.out) == ["bit-order"]
    assert "your bits are N=8 E=4 S=2 W=1" in ran.out and "N=1 E=2 S=4 W=8" in ran.out
    assert "breaks the rules borders, coherence and pattern" in ran.out


@pytest.mark.parametrize("format", [each for each in FORMATS if each != "svg"])  # one maze only
def test_foreign_text_stays_text(mazecheck, format):
    names = [write(name, PERFECT.replace("EESWW", "\x1b[2J<b>##[error]|::x")) for name in HOSTILE]
    ran = mazecheck("--format", format, *names)
    assert ran.code == 1 and all(map(str.isprintable, ran.out.split("\n")))
    assert "##[" not in ran.out
    for line in ran.out.splitlines():
        if line.lstrip().startswith("::"):
            assert format == "github" and re.fullmatch(
                r"::error file=[^,:]+,line=6,col=1,title=format::The path line .*", line)
    if format == "csv":
        rows = list(csv.reader(io.StringIO(ran.out)))[1:]
        assert len(rows) == len(names) and rows[0][0] == "'=1+1"
    if format == "json":
        paths = [result["path"] for result in json.loads(ran.out)["results"]]
        assert paths[:11] == HOSTILE[:11] and "".join(paths).encode()
    if format == "junit":
        assert len(list(JUnitXml.fromstring(ran.out.encode()))) == len(names)
    if format in ("html", "markdown"):
        assert "<b>x" not in ran.out and "<script" not in ran.out and "<b>#" not in ran.out
    if format == "markdown":
        rows = [line for line in ran.out.splitlines() if line.startswith("|")]
        assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows} == {6}


@pytest.mark.parametrize("format", ["json", "html", "junit"])
def test_the_version_is_carried(mazecheck, three, format):
    assert __version__ in mazecheck(*three, "--format", format).out


def test_github_gets_a_path_without_a_leading_dot(mazecheck, three):
    assert "::error file=bad.txt," in mazecheck("./bad.txt", "--format", "github").out


def test_markdown_links_no_user_and_no_issue(mazecheck):
    out = mazecheck(write("@name #12", GAP), "--format", "markdown").out
    assert "| `@name` `#12` |" in out


def test_csv_quotes_a_semicolon_and_has_no_bom(mazecheck):
    out = mazecheck(write("a;=1+1", GAP), "--format", "csv").out
    assert out.startswith("input,") and '\n"a;=1+1",' in out


def test_windows_reports_a_closed_pipe_as_einval(monkeypatch):
    def refuse(data):
        raise OSError(errno.EINVAL, "Invalid argument")

    with open("out", "w") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", SimpleNamespace(buffer=SimpleNamespace(write=refuse),
                                                     fileno=file.fileno))
        with pytest.raises(Refusal):
            console.write("report")
        patch.setattr(os, "name", "nt")
        console.write("report")
