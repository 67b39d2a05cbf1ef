from itertools import combinations, permutations

import pytest

from analyzer import check_text
from mazegen import Maze, MazeGenerator
from mazegen.chance import Chance
from mazegen.defects import DEFECTS, plant
from mazegen.defects.draft import Draft

from tests.helpers import CAUSES, causes, check, generator

PLAIN_DEFECTS = [name for name in DEFECTS if name not in CAUSES]


def errors(findings):
    return [found.rule for found in findings if found.severity == "error"]


@pytest.mark.parametrize("name", CAUSES)
def test_each_planted_cause_is_named_and_leaves_nothing_behind(name):
    for seed in range(30):
        maze = generator(9 + seed % 13, 7 + seed % 9, seed % 2 == 0, seed)
        result = check_text(plant(maze, name))
        assert (result.status, causes(result)) == ("fail", [name]), seed
        assert errors(result.remaining) == [], seed


@pytest.mark.parametrize("name", PLAIN_DEFECTS)
def test_no_cause_is_named_for_a_plain_defect(name):
    for seed in range(12):
        perfect = DEFECTS[name].perfect
        maze = generator(13 + seed % 3, 11, seed % 2 if perfect is None else perfect, seed)
        assert causes(check_text(plant(maze, name))) == [], seed


# Two changes to the path's direction are the same as one other change.
PAIRS = [pair for pair in combinations([
    "swapped-xy", "border-doors", "one-sided-pattern", "turned-letters", "reversed-path",
    "doubled-steps", "one-based", "bit-order", "inverted-bits",
], 2) if pair != ("turned-letters", "reversed-path")]


@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_pairs_of_causes(pair):
    for seed in range(4):
        draft = Draft(MazeGenerator(20, 15, (0, 2), (11, 14), seed % 2 == 0, seed))
        # Doors are cut at the real endpoints, before those are written wrongly.
        for name in sorted(pair, key=lambda name: name != "border-doors"):
            DEFECTS[name].plant(draft, Chance(seed, name))
        result = check_text(draft.to_text())
        assert sorted(causes(result)) == sorted(pair), seed
        assert errors(result.remaining) == []


@pytest.mark.parametrize("order", list(permutations((1, 2, 4, 8)))[1:])
def test_every_bit_order_is_named(order):
    grid, footer = generator().to_text().split("\n\n")
    table = {ord(f"{digit:X}"): f"{sum(b for n, b in enumerate(order) if digit >> n & 1):X}"
             for digit in range(16)}
    result = check_text(f"{grid.translate(table)}\n\n{footer}")
    assert "your bits are N={} E={} S={} W={}.".format(*order) in result.causes[0].message


@pytest.mark.parametrize("rows, named", [
    ("553 91A EC6", ["border-doors"]),
    ("D53 91A EC6", []),  # one such wall may lie at an endpoint by chance
])
def test_a_door_at_an_inner_endpoint_is_the_same_bug_as_one_in_the_border(rows, named):
    result = check(rows, "0,0 1,1 EESSWN")
    assert causes(result) == named and errors(result.remaining) == []


def test_an_error_in_the_search_for_causes_keeps_the_result(monkeypatch):
    monkeypatch.setattr("analyzer.rules.maze.causes.undo_causes", lambda *_: 1 / 0)
    result = check("D53 D56", "0,0 0,1 WWSEE")
    assert result.failed_rules == ["path"] and "ZeroDivisionError" in result.notes[0]


def test_what_still_fails_is_reported_and_the_rules_stay():
    result = check("913 802 C46", "1,1 3,3 EESS")
    assert causes(result) == ["one-based"]
    assert result.failed_rules == ["endpoints", "open-area"]
    assert errors(result.remaining) == ["open-area"]


def test_a_path_solved_on_the_drawing_is_doubled_even_where_it_cuts_a_corner():
    assert causes(check("913 C46", "0,0 2,1 EEESSE")) == ["doubled-steps"]


@pytest.mark.parametrize("rows, footer", [
    ("1000 0000 0000 0000", "0,0 3,3 EEESSS"),  # inverted, it would be all closed
    ("666666 " * 6, "0,0 5,5 E"),  # in another order, it would be bare corridors
    ("D53 D56", "0,0 0,1 S"),  # swapped and turned, it would fit by chance
])
def test_lucky_repairs_are_no_proof(rows, footer):
    assert causes(check(rows, footer)) == []


def test_sealing_a_stamp_adds_no_closed_cells_to_its_drawing():
    grid, footer = MazeGenerator(8, 30, (0, 0), (7, 29), True, 2).to_text().split("\n\n")
    rows = [list(row) for row in grid.split()]
    for x, y in Maze(9, 7).pattern:
        rows[y + 9][x - 1] = "F"
    result = check_text("\n".join(map("".join, rows)) + "\n\n" + footer)
    assert causes(result) == ["one-sided-pattern"] and "pattern" not in errors(result.remaining)


@pytest.mark.parametrize("side", [7, 11, 21])
def test_a_lattice_of_closed_cells_is_no_stamp(side):
    rows = ["F" * side, "F0" * (side // 2) + "F"] * (side // 2) + ["F" * side]
    assert causes(check(" ".join(rows), "1,1 3,3 EESS")) == []


@pytest.mark.parametrize("rows, words", [
    ("9553 9553 9553", "of the file are the same"), ("953F 8D2F C56F", "last column is closed")])
def test_what_is_plain_in_the_digits_is_said_and_is_no_cause(rows, words):
    result = check(rows, "0,0 2,0 EE")
    assert causes(result) == [] and words in " ".join(found.message for found in result.findings)
