"""What was released keeps working: names are added, and none is taken away."""

import inspect
import json

import pytest

import analyzer
import mazegen

from tests.helpers import BOARD, CONFIG, GAP, SAMPLES, write

FLAGS = """--mode --config --min-loops --max-dead-ends --ignore --strict --only-mazes --format
-o --output -q --quiet --draw --no-draw --color --explain --generate --width --height --entry
--exit --seed --algorithm --defect --submission --runs --timeout --jobs --python --as-is
--sandbox --artifacts --version -h --help""".split()
MAZE_RULES = """format config borders coherence pattern endpoints connectivity open-area path
shortest-path perfect loops dead-ends corners-centre""".split()
PROGRAM_RULES = "output crash bad-config seed pattern-notice".split()
CAUSES = """bit-order swapped-xy one-sided-pattern border-doors one-based doubled-steps
inverted-bits turned-letters reversed-path""".split()
STATS = """width height reachable unreachable loops real_dead_ends enclosed_dead_ends open_3x3
shortest_path""".split()


def columns(rules):
    return ["input", "status", "mode", "bonus", *rules, "causes", "verdict",
            *(f"stats_{name}" for name in STATS), "runs", "failed_runs", "config", "notes"]


def first_result(mazecheck, *arguments):
    return json.loads(mazecheck(*arguments, "--format", "json").out)["results"][0]


def test_flags(mazecheck):
    assert set(FLAGS) <= set(mazecheck("--help").out.replace(",", " ").split())


@pytest.mark.processes
def test_ids(mazecheck):
    assert list(first_result(mazecheck, write("m.txt", GAP))["rules"]) == MAZE_RULES
    assert list(first_result(mazecheck, "--submission", "absent")["rules"]) == (
        MAZE_RULES + PROGRAM_RULES)
    assert [mazecheck("--explain", name).code for name in CAUSES] == [0] * 9


@pytest.mark.processes
def test_json_keys(mazecheck):
    data = json.loads(mazecheck(SAMPLES / "fail/cause-bit-order.txt", "--format", "json").out)
    result = data["results"][0]
    assert data["schema"] == 1 and data["passed_over"] == 0
    assert set(result) >= {"path", "status", "mode", "bonus", "stats", "rules", "findings",
                           "causes", "remaining", "config", "notes", "runs"}
    assert list(result["stats"]) == STATS
    assert set(result["causes"][0]) >= {"id", "message", "fix"}
    assert set(result["findings"][0]) >= {"rule", "severity", "message", "hint", "line",
                                          "column", "count", "cells"}
    assert all(finding["hint"] for finding in result["findings"])
    assert set(first_result(mazecheck, "--submission", "absent")["runs"]) >= {
        "total", "mazes", "failed", "rules"}


@pytest.mark.processes
def test_csv_columns_keep_their_names_and_no_two_share_one(mazecheck):
    for arguments, rules in (([write("m.txt", GAP)], MAZE_RULES),
                             (["--submission", "absent"], MAZE_RULES + PROGRAM_RULES)):
        header = mazecheck(*arguments, "--format", "csv").out.partition("\n")[0].split(",")
        assert set(header) >= set(columns(rules)) and len(set(header)) == len(header)


def test_python_names_and_arguments():
    assert set(analyzer.__all__) >= {"check_file", "check_text", "read_config", "Options",
                                     "Config", "Result", "Stats", "Finding", "Cause",
                                     "InputError"}
    assert set(mazegen.__all__) >= {"MazeGenerator", "Maze", "Carver", "Braider", "Side",
                                    "GenerationError"}
    assert set(inspect.signature(analyzer.Options).parameters) >= {
        "mode", "config", "min_loops", "max_dead_ends", "ignore", "strict"}
    assert list(inspect.signature(analyzer.check_text).parameters) == ["text", "options", "name"]
    assert list(inspect.signature(analyzer.check_file).parameters) == ["path", "options"]


def test_a_cause_that_repairs_nothing_is_not_named():
    """Undoing a bit order changes these walls, but both rules would still fail."""
    result = analyzer.check_text("0D4\n3B9\n\n0,0\n0,1\nEESWW\n")
    assert (result.failed_rules, result.causes) == (["borders", "coherence"], ())


def test_config_is_cured_with_its_cause():
    config = analyzer.read_config(write("c.txt", CONFIG.replace("0,1", "1,0")))
    result = analyzer.check_text("D53\nD56\n\n0,0\n1,0\nEESWW\n", analyzer.Options(config=config))
    assert [cause.id for cause in result.causes] == ["swapped-xy"] and result.remaining == ()


def test_no_bonus_with_a_real_dead_end():
    assert analyzer.check_text(BOARD).bonus
    result = analyzer.check_file(SAMPLES / "pass/board-two-tolerated-dead-ends.txt")
    assert result.passed and not result.bonus


def test_csv_guards_every_formula(mazecheck):
    for name in ("=a", "+a", "-a", "@a"):
        write(name, GAP)
        assert mazecheck("--format", "csv", "--", name).out.split("\n")[1].startswith(f"'{name}")


def test_markdown_lists_the_findings(mazecheck):
    out = mazecheck(write("m.txt", GAP), "--format", "markdown").out
    assert "error (borders)" in out and "m.txt:1:2" in out and "wall of cell 1,0 is open" in out
