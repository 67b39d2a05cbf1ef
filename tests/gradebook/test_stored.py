"""A record reads back as it was written, and folders of earlier releases open whole."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from analyzer import check_file
from analyzer.gradebook import stored
from analyzer.model.graded import Basis, Block, Example, Item, Provenance, RunCounts
from analyzer.model.picture import Screen
from analyzer.model.result import Finding
from tests.gradebook.sheets import contents, statuses, summary
from tests.helpers import ROOT, SAMPLES, write

STORED = ROOT / "tests/stored"


def whole_record():
    screen = Screen("menu", [[("text", 1, 2)]], b"\x89PNG")
    finding = Finding(
        rule="path", severity="error", headline="It fails.", got="\udcff", wanted="A path.",
        excerpt=((3, "x = 1"),), sizes=((3, 4, 1, 2),), configs=("WIDTH=3",), paste="ls",
        example=Example("7", "WIDTH=3", "log", replay="mazecheck --replay 7", screen=screen))
    result = check_file(SAMPLES / "fail/cause-bit-order.txt")
    block = Block("output", "no", ("path",), "", messages=(("a", "b"),), screens=(screen,),
                  checklist=(Item("Is it?", (("title", "text"),)),))
    return stored.Record(replace(
        result, findings=(*result.findings, finding), sheet=(block,), provenance=Provenance("p"),
        runs=RunCounts(2, 2, 1, {"path": (1, 2)}), basis=Basis({"path": "fail"})), 1.5, "place")


def test_a_record_holds_the_whole_result():
    record = whole_record()
    assert stored.from_text(stored.to_text(record).encode(), "", with_pictures=True) == record
    light = stored.from_text(stored.to_text(record).encode(), "").result
    assert light.sheet[0].screens == () and light.findings[-1].example.screen is None


@pytest.mark.parametrize("field, value", [
    ("status", "good"), ("rules", {"path": 1}), ("rules", {}), ("findings", []), ("notes", "x"),
    ("provenance", None), ("unknown", 1)])
def test_a_record_with_a_wrong_value_is_damaged(field, value):
    data = json.loads(stored.to_text(whole_record()))
    data["stored"]["result"][field] = value
    with pytest.raises(ValueError, match="damaged"):
        stored.from_text(json.dumps(data).encode(), "")


@pytest.mark.parametrize("name, failed, other_checks", [
    ("format-1", "crash default-config license", 0), ("format-2", "crash bad-config", 3)])
def test_formats_1_and_2_open_whole(mazecheck, name, failed, other_checks):
    shutil.copytree(STORED / name, "out")
    ran, row = mazecheck("--reports", "out"), summary()["a"]
    assert ran.code == 0 and statuses() == {"a": "fail", "b": "fail"}
    assert row["failed_rules"].startswith(failed) and row["errors"] == "no"
    page = Path("out", row["page"]).read_text()
    assert "ZeroDivisionError" in page and page.count('href="a-016a1499.') == 1 + other_checks
    assert ("--mode pacman" in row["remarks"]) == bool(other_checks)
    assert set(contents(STORED / name).values()) <= set(contents("out").values())


def test_format_3_opens_with_the_rows_that_it_had(mazecheck):
    def grades(folder):
        return {name: [cell for title, cell in row.items() if title != "remarks"]
                for name, row in summary(folder).items()}

    shutil.copytree(STORED / "format-3", "out")
    ran = mazecheck("--reports", "out")
    assert grades("out") == grades(STORED / "format-3") and len(grades("out")) == 7
    assert "changes" not in ran.err and "cannot be read" not in ran.err
    assert "appeal upheld" in Path("out/eve.html").read_text()


def test_format_3_keeps_its_deadline_until_the_settings_move_it(mazecheck):
    shutil.copytree(STORED / "format-3", "out")
    for day, status in (21, "pass"), (22, "unchecked"):
        write("course.toml", f'only = "license"\nbefore = "2026-12-{day}T23:42Z"\n')
        ran = mazecheck("--reports", "out", "--settings", "course.toml")
        assert (statuses()["ada"], statuses()["cy"]) == (status, "pass")
    assert "The row of ada changes" in ran.err


def test_format_3_asks_for_the_settings_that_it_did_not_keep(mazecheck):
    shutil.copytree(STORED / "format-3", "out")
    write("p/README.md", "")
    ran = mazecheck("--evaluate", "p", "--reports", "out")
    assert ran.code == 2 and "Add --settings" in ran.err


def test_format_3_took_two_ssh_users_for_a_team(mazecheck):
    shutil.copytree(STORED / "format-3", "out")
    (roster,) = Path("out/records").glob("roster-*")
    write(roster, roster.read_text().replace("https://git.example/team", "git.example:team"))
    mazecheck("--reports", "out")
    assert [statuses()[login] for login in ("ada", "bob", "cy")] == ["unchecked"] * 2 + ["pass"]


@pytest.mark.parametrize("name, pattern, row, other", [
    ("format-2", "a-016a1499.json", "a", "b"), ("format-1", "a-*.json", "a", "b"),
    ("format-3", "records/eve-*.json", "eve", "dan")])
def test_a_damaged_record_of_an_earlier_release(mazecheck, name, pattern, row, other):
    shutil.copytree(STORED / name, "out")
    write(next(Path("out").glob(pattern)), "{")
    assert mazecheck("--reports", "out").code == 2
    assert (statuses()[row], statuses()[other]) == ("unchecked", "fail")


def test_a_credential_that_format_2_stored_reaches_nothing_new(mazecheck):
    text = (STORED / "format-2/b-85bbc07a.json").read_text()
    write("out/b-85bbc07a.json", text.replace('"b"', '"https://SECRET@git.example/b"'))
    mazecheck("--reports", "out")
    assert [path.name for path, data in contents("out").items() if b"SECRET" in data] == [
        "b-85bbc07a.json"]
