"""The table of a cohort in a terminal."""

from analyzer import Result
from analyzer.model.graded import Block, RunCounts
from analyzer.reports import Report, text


def project(name, status, notes=(), **answers):
    sheet = tuple(Block(block, answer, (), "", block == "files")
                  for block, answer in answers.items())
    return Result(path=name, status=status, rules={}, runs=RunCounts(1, 1, 0, {}), sheet=sheet,
                  notes=notes)


def test_the_table_names_the_failing_blocks_and_a_note_names_its_student():
    lines = text.render(Report([
        project("ada", "pass", files="yes", menu="look"),
        project("bob", "fail", ["It sleeps."], files="no", menu="no")])).splitlines()
    assert lines[2].split() == ["ada", "pass", "-", "1", "block", "-"]
    assert lines[3].split() == ["bob", "fail", "yes", "-", "files,", "menu"]
    assert "Note on bob: It sleeps." in lines
