"""Each rule on small grids whose answers were worked out without the generator."""

import pytest

from analyzer import Options, check_text, read_config

from tests.helpers import BOARD, CONFIG, MAZE_RULES, PERFECT, check, finding, write


def test_the_assignments_example_passes():
    result = check_text(PERFECT)
    assert (result.status, result.mode, result.bonus) == ("pass", "perfect", False)
    assert tuple(result.rules) == MAZE_RULES
    assert [rule for rule, got in result.rules.items() if got != "pass"] == [
        "config", "pattern", "loops", "dead-ends", "corners-centre"]
    assert vars(result.stats) == dict(
        width=3, height=2, reachable=6, unreachable=0, loops=0, real_dead_ends=2,
        enclosed_dead_ends=0, open_3x3=0, shortest_path=5)


def test_the_smallest_board_earns_the_bonus():
    result = check_text(BOARD)
    assert (result.status, result.mode, result.bonus) == ("pass", "pacman", True)
    assert [result.rules[rule] for rule in MAZE_RULES[-4:]] == ["skip"] + ["pass"] * 3


@pytest.mark.parametrize("rule, rows, footer, count, cells, place", [
    ("borders", "D43 D54", "0,0 0,1 EESWW", 2, [(1, 0), (2, 1)], (1, 2)),
    ("coherence", "D13 D56", "0,0 0,1 EESWW", 1, [(1, 0), (1, 1)], (1, 2)),
    ("pattern", "D53 FD6", "0,0 1,1 EESW", 1, [(0, 1)], (2, 1)),
    ("endpoints", "D53 D56", "0,0 7,1 EESWW", 1, [], (5, 1)),
    ("endpoints", "D53 D56", "-1,0 0,1 EESWW", 1, [], (4, 1)),
    ("endpoints", "D53 D56", "1,1 1,1 EW", 1, [(1, 1)], (5, 1)),
    ("connectivity", "D57 D57", "0,0 2,0 EE", 3, [(0, 1), (1, 1), (2, 1)], (2, 1)),
    ("open-area", "9113 8002 C446", "0,0 3,0 EEE", 2, [(0, 0), (1, 0)], (1, 1)),
    ("path", "D53 D56", "0,0 0,1 ESW", 1, [(1, 0)], (6, 2)),
    ("path", "D53 D56", "0,0 0,1 EESW", 1, [(1, 1)], (6, 4)),
    ("shortest-path", "913 C46", "0,0 1,0 SEN", 1, [(1, 0)], (6, 3)),
    ("loops", "93 C6", "0,0 1,1 ES", 1, [], (1, 1)),
    ("dead-ends", "913 802 EEE", "0,0 2,0 EE", 3, [(0, 2), (1, 2), (2, 2)], (3, 1)),
])
def test_one_rule_fails(rule, rows, footer, count, cells, place):
    result = check(rows, footer)
    found = finding(result, rule)
    assert result.failed_rules == [rule]
    assert (found.count, list(found.cells)) == (count, cells)
    assert (found.line, found.column) == place
    assert found.hint and "\n" not in found.hint


@pytest.mark.parametrize("path, words", [
    ("ESW", "crosses a wall. Got: Step 2 of 3 is S (south), from cell 1,0"),
    ("EEE", "leaves the maze. Got: Step 3 of 3 is E (east), from cell 2,0"),
    ("EESWWW", "leaves the maze. Got: Step 6 of 6 is W (west), from cell 0,1"),
    ("EESXW", "not a direction. Got: Step 4 of 5 is X, from cell 2,1"),
    ("EES", "After 3 steps it ends at 2,1"),
])
def test_the_path_rule_names_the_step(path, words):
    assert words in finding(check("D53 D56", f"0,0 0,1 {path}"), "path").message


def test_a_path_cannot_wrap_around_through_border_gaps():
    assert check("D55 557", "0,0 0,1 EEE").rules["path"] == "fail"


@pytest.mark.parametrize("path", ["EES", "ESE", "SEE"])
def test_any_shortest_path_passes(path):
    assert check("913 C46", f"0,0 2,1 {path}").rules["shortest-path"] == "pass"


def test_an_endpoint_on_a_closed_cell_skips_the_path_rules():
    result = check("D53 FD6", "0,1 1,1 E")
    assert "closed cell" in finding(result, "endpoints").message
    assert result.rules["path"] == result.rules["shortest-path"] == "skip"


def test_the_region_is_the_largest_part_when_the_entry_is_unusable():
    stats = check("D7BB D546", "9,9 0,0 E").stats
    assert (stats.reachable, stats.unreachable, stats.shortest_path) == (6, 2, None)


def test_incoherent_walls_skip_the_rules_on_passages_but_keep_the_figures():
    result = check("D13 D56", "0,0 0,1 EESWW")
    assert {result.rules[rule] for rule in MAZE_RULES[6:]} == {"skip"}
    assert result.figures["path"] == "The rule coherence must pass first."
    assert result.stats.reachable == 6


def test_ignoring_coherence_does_not_wave_the_other_rules_through():
    result = check("D13 D56", "0,0 0,1 ESW", ignore=["coherence"])
    assert result.failed_rules == ["path"]


def test_two_wide_corridors_are_no_open_area():
    assert check("91113 C4446", "0,0 4,0 EEEE").rules["open-area"] == "pass"


def test_eleven_open_walls_are_no_open_area():
    assert check("917 803 C46", "0,0 1,0 E").stats.open_3x3 == 0


def test_a_loop_in_a_perfect_maze_is_shown():
    found = finding(check("D13 D46", "0,0 2,0 EE", mode="perfect"), "perfect")
    assert (found.count, set(found.cells)) == (1, {(1, 0), (2, 0), (1, 1), (2, 1)})


def test_a_failing_board_with_few_loops_says_where_one_is():
    inferred = check("D13 D46", "0,0 2,0 EE")
    assert inferred.mode == "pacman" and "inferred" in inferred.facts
    assert len(inferred.findings[-1].cells) == 4
    assert len(check("D13 D46", "0,0 2,0 EE", mode="pacman").findings) == 1


def test_two_real_dead_ends_are_tolerated_without_the_bonus():
    rows, footer = "9113 8442 ED56", "0,0 3,0 EEE"
    result = check(rows, footer)
    assert (result.status, result.bonus, result.stats.real_dead_ends) == ("pass", False, 2)
    assert check(rows, footer, max_dead_ends=1).failed_rules == ["dead-ends"]
    assert check(rows, footer, min_loops=4).failed_rules == ["loops"]


def test_dead_ends_that_face_only_borders_and_closed_cells_are_enclosed():
    stats = check("913 846 EFF", "0,0 2,0 EE").stats
    assert (stats.real_dead_ends, stats.enclosed_dead_ends) == (0, 1)


@pytest.mark.parametrize("rows, lost", [
    ("913 846 EFF", [(2, 2)]),
    ("953 AFA C56", [(1, 1)]),
    ("9553 AFFA AFFA C556", [(1, 1), (2, 1), (1, 2), (2, 2)]),
    ("9553 AFFA AFD2 C556", []),
])
def test_corners_and_centre(rows, lost):
    result = check(rows, "0,0 2,0 EE", mode="pacman")
    named = [f.cells for f in result.findings if f.rule == "corners-centre"]
    assert [cell for cells in named for cell in cells] == lost
    assert result.rules["corners-centre"] == ("fail" if lost else "pass")


@pytest.mark.parametrize("old, new, words", [
    ("WIDTH=3", "WIDTH=4", "asks for 4x2"),
    ("ENTRY=0,0", "ENTRY=1,0", "entry is 0,0"),
    ("EXIT=0,1", "EXIT=1,0", "exit is 0,1"),
])
def test_a_maze_must_match_its_config(old, new, words):
    config = read_config(write("config.txt", CONFIG.replace(old, new)))
    result = check_text(PERFECT, Options(config=config))
    assert result.failed_rules == ["config"] and words in result.findings[0].message


def test_the_config_sets_the_mode_and_an_explicit_mode_wins():
    config = read_config(write("config.txt", CONFIG.replace("True", "False")))
    assert check_text(PERFECT, Options(config=config)).failed_rules == ["loops"]
    result = check_text(PERFECT, Options(config=config, mode="perfect"))
    assert result.passed and result.rules["config"] == "pass"


def test_strict_fails_on_warnings_without_changing_the_rules():
    result = check_text(BOARD.rstrip(), Options(strict=True))
    assert (result.status, result.rules["format"], result.bonus) == ("fail", "warn", False)


def test_long_lists_are_cut_with_an_exact_count():
    found = finding(check("D7 " * 200, "0,0 1,0 E"), "connectivity")
    assert (found.count, len(found.cells)) == (398, 100)


@pytest.mark.parametrize("bad", [{"mode": "pac"}, {"ignore": ["nope"]}, {"ignore": "path"}])
def test_options_refuse_what_they_do_not_know(bad):
    with pytest.raises(ValueError):
        Options(**bad)
