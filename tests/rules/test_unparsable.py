"""A file that Python cannot parse is one entry."""

from types import SimpleNamespace

import pytest

from analyzer import Finding, Result
from analyzer.evidence.code import read_source
from analyzer.reports.entries import entries_of
from analyzer.rules.unparsable import with_one_entry_for_each_file

FINDINGS = tuple(
    Finding(rule=rule, severity="error", headline="It fails.", file=file, line=line, got=got)
    for rule, file, line, got in [
        ("crash", "a.py", 1, "SyntaxError: invalid syntax"),
        ("flake8", "a.py", 1, "E999 SyntaxError: invalid syntax"),
        ("mypy", "a.py", 3, "Expected a statement [syntax]"),
        ("flake8", "b.py", 1, "E501 line too long")])


@pytest.mark.parametrize("text, words", [
    ("def f(:\n", "cannot parse a.py"),
    ("<<<<<<< HEAD\nx = 1\n=======\nx = 2\n>>>>>>> main\n", "merge conflict")])
def test_its_syntax_errors_are_told_once_and_other_faults_stay(text, words):
    evidence = SimpleNamespace(code=SimpleNamespace(sources=[read_source("a.py", text)]),
                               folder=SimpleNamespace(text=lambda name: text))
    result = Result(path="p", status="fail", rules={}, findings=FINDINGS)
    syntax, other = entries_of(with_one_entry_for_each_file(result, evidence))
    assert words in syntax.headline and syntax.also == [
        "This bug breaks the rules flake8 and mypy."]
    assert other.shown == FINDINGS[-1]
