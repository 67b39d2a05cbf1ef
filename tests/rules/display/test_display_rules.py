"""What the rules about the display make of hand-built evidence."""

import pytest

from analyzer import Options
from analyzer.evidence.code import Code
from analyzer.evidence.folder import Folder, Listing
from analyzer.evidence.project import Evidence
from analyzer.evidence.run import Crash
from analyzer.evidence.screen import KeyCrash, Menu, Pressed, Sighting, Walk
from analyzer.model.picture import Screen
from analyzer.rules import project, rules_of

from tests.rules.program.runs import MODEL, good, habits_of

RULES = rules_of("display")
MAZE = good(MODEL).maze
SCREEN = Screen("the first screen", [[("#", 0, 0)]])
SEEN = Sighting(MODEL, "same", screen=SCREEN, shown=MAZE.grid, maze=MAZE, waits=True)
NOTHING = Sighting(MODEL, "blank", "No maze.", just_ended=True, printed_little=True)
KEYS = {"regenerate": "1", "path": "2", "colour": "3"}
MENU = Menu(KEYS, undo="2", is_complete=True)
DEAD_KEY = MENU._replace(keys={"regenerate": "1", "path": "2"},
                         tried=[Pressed("3", "", "Colour", ("colour",))])
CRASH = Crash("IndexError: list index out of range", (("a_maze_ing.py", 7),))
WALK = Walk(inputs=28, prompts=1, is_complete=True)


def judged(sighting=SEEN, menu=MENU, walk=WALK, code="pass"):
    folder = Folder("/nowhere", Listing([], [], []))
    folder.files, folder.text = ["a_maze_ing.py"], lambda name: code
    options = Options(only=("display",))
    evidence = Evidence(folder, options, RULES, code=Code(folder), habits=habits_of(),
                        sightings=[sighting] * 2, menu=menu, walk=walk)
    return project.judge("p", evidence, RULES, True)


def crashing(keys):
    return WALK._replace(crashes=[KeyCrash(MODEL, keys, CRASH, frozenset(), "")])


@pytest.mark.parametrize("changes, status, outcomes", [
    ({}, "pass", {"picture": "pass", "menu-colour": "pass", "menu-input": "pass"}),
    ({"sighting": NOTHING}, "fail", {"picture": "fail", "menu-regenerate": "fail"}),
    ({"sighting": NOTHING._replace(printed_little=False)}, "fail",
     {"picture": "warn", "menu-regenerate": "fail"}),
    ({"sighting": NOTHING._replace(just_ended=False)}, "unchecked",
     {"picture": "warn", "menu-regenerate": "skip"}),
    ({"sighting": NOTHING, "code": "import mlx"}, "unchecked",
     {"picture": "warn", "menu-regenerate": "warn"}),
    ({"sighting": SEEN._replace(waits=False, just_ended=True)}, "fail",
     {"picture": "pass", "menu-regenerate": "fail", "menu-path": "warn"}),
    ({"sighting": SEEN._replace(verdict="other", differences=((1, 1),))}, "fail",
     {"picture": "fail"}),
    ({"sighting": SEEN._replace(verdict="unread", reason="Unread.", shown=None)}, "unchecked",
     {"picture": "warn", "menu-path": "skip"}),
    ({"sighting": SEEN._replace(unmarked=["exit"])}, "pass", {"picture-marks": "warn"}),
    ({"menu": DEAD_KEY}, "unchecked", {"menu-colour": "warn"}),
    ({"menu": DEAD_KEY._replace(is_complete=False)}, "unchecked", {"menu-colour": "skip"}),
    ({"menu": MENU._replace(undo="")}, "unchecked", {"menu-path": "warn"}),
    ({"menu": MENU._replace(undo=None)}, "unchecked", {"menu-path": "skip"}),
    ({"menu": MENU._replace(keeps_maze=MODEL)}, "pass", {"menu-regenerate": "warn"}),
    ({"menu": MENU._replace(tried=[Pressed("1", "regenerate", is_blind_click=True)])},
     "unchecked", {"menu-regenerate": "skip"}),
    ({"walk": crashing("333")}, "fail", {"menu-input": "fail"}),
    ({"walk": crashing("<Ctrl-D>")}, "pass", {"menu-input": "warn"}),
    ({"walk": WALK._replace(unconfirmed=["3"])}, "pass", {"menu-input": "skip"}),
    ({"walk": WALK._replace(is_complete=False)}, "pass", {"menu-input": "skip"}),
])
def test_a_project_passes_only_if_its_picture_and_its_keys_were_seen(changes, status, outcomes):
    result = judged(**changes)
    assert (result.status, {rule: result.rules[rule] for rule in outcomes}) == (status, outcomes)


def test_a_key_that_was_not_seen_is_named_with_the_way_to_tell_it():
    findings = judged(menu=DEAD_KEY).findings
    assert any("3 (Colour)" in each.got for each in findings)
    assert any("mazecheck.toml" in each.hint and "colour =" in each.hint for each in findings)


@pytest.mark.parametrize("starts_with_path, does", [(False, "shows"), (True, "hides")])
def test_a_path_key_that_works_one_way_needs_no_naming(starts_with_path, does):
    findings = judged(menu=MENU._replace(undo="", starts_with_path=starts_with_path)).findings
    assert findings[-1].headline.startswith(f"Key 2 {does} the path, but no key")
    assert not any("mazecheck.toml" in each.hint for each in findings)


def test_a_traceback_has_its_place_its_error_and_its_keys():
    [found] = judged(walk=crashing("333")).findings
    assert (found.file, found.line, found.got) == ("a_maze_ing.py", 7, CRASH.error)
    assert found.example.case.keys == "333"
