"""Maze files in every form, and files that are no maze."""

import os

import pytest

from analyzer import check_file, check_text
from analyzer.maze.reading import rows, source

from tests.helpers import CONFIG, PERFECT, finding, write


def footer(*lines):
    return "D53\nD56\n\n" + "\n".join(lines) + "\n"


LOOSE = {
    "no final newline": (PERFECT.rstrip(), 6),
    "crlf": (PERFECT.replace("\n", "\r\n"), 1),
    "cr": (PERFECT.replace("\n", "\r"), 1),
    "bom": (PERFECT.encode("utf-8-sig"), 1),
    "bom in text": ("\ufeff" + PERFECT, 1),
    "utf-16": (PERFECT.encode("utf-16"), 1),
    "utf-16, big-endian": (("\ufeff" + PERFECT).encode("utf-16-be"), 1),
    "padding": (PERFECT.replace("D56", "  D56\t"), 2),
    "spaces": (PERFECT.replace("D53\nD56", "D 5 3\nD 5 6"), 1),
    "tabs": (PERFECT.replace("D53\nD56", "D\t5\t3\nD\t5\t6"), 1),
    "commas": (PERFECT.replace("D53\nD56", "D,5,3\nD, 5, 6"), 1),
    "blank before": ("\n\n" + PERFECT, 1),
    "blank between": (PERFECT.replace("\n", "\n\n"), 2),
    "blank after": (PERFECT + "\n", 7),
    "no blank": (PERFECT.replace("\n\n", "\n"), 3),
    "title": ("Maze\n" + PERFECT, 1),
    "latin-1 title": (b"Labyrinthe g\xe9n\xe9r\xe9\n" + PERFECT.encode(), 1),
    "comment": ("# seed 42\n" + PERFECT, 1),
    "spaced pair": (footer("0, 0", "0, 1", "EESWW"), 4),
    "tuple": (footer("(0, 0)", "(0, 1)", "EESWW"), 4),
    "no comma": (footer("0 0", "0 1", "EESWW"), 4),
    "keys": (footer("ENTRY=0,0", "EXIT=0,1", "PATH=EESWW"), 4),
    "exit first": (footer("EXIT=0,1", "ENTRY=0,0", "EESWW"), 4),
    "list": (footer("Entry: ['0', '0']", "Exit: ['0', '1']", "EESWW"), 4),
    "commented": (footer("0,0  # entry (x,y)", "0,1  # exit (x,y)", "EESWW # path"), 4),
    "lower-case path": (footer("0,0", "0,1", "eesww"), 6),
    "spaced path": (footer("0,0", "0,1", "E E S W W"), 6),
    "listed path": (footer("0,0", "0,1", "['E', 'E', 'S', 'W', 'W']"), 6),
    "words": (footer("0,0", "0,1", "Shortest path: east, East, SOUTH, west, west"), 6),
    "label above": (footer("0,0", "0,1", "Path:", "EESWW"), 6),
    "wrapped": (footer("0,0", "0,1", "EE", "SW", "W"), 7),
    "text after": (PERFECT + "Done in 3 ms\n", 7),
    "text that spells steps": (PERFECT + "see\n", 7),
    "spreadsheet": ('D53,\nD56,\n,\n"0,0",\n"0,1",\nEESWW,\n', 1),
    "dos end of file": (PERFECT + "\x1a", 7),
}


@pytest.mark.parametrize("content, line", LOOSE.values(), ids=LOOSE)
def test_loose_forms_read_like_the_clean_file(content, line):
    result, clean = check_text(content), check_text(PERFECT)
    assert result.rules == {**clean.rules, "format": "warn"}
    assert result.stats == clean.stats
    assert result.findings[0].line == line


@pytest.mark.parametrize("content", [
    PERFECT.replace("D", "d"),
    "D57\n\n0,0\n2,0\nEE\n",
    "B\nE\n\n0,0\n0,1\nS\n",
])
def test_clean_forms_do_not_warn(content):
    assert check_text(content).findings == ()


@pytest.mark.parametrize("content, size", [
    ("D53\nD56\n0,0\n2,0\nEE\n", (3, 2)),
    ("D 7\n0 0\n1 0\nE\n", (2, 1)),
    ("9 3\n8 2\nC 6\n\n0 0\n1 2\nE S S\n", (2, 3)),
    ("9,3\n8,2\nC,6\n0,0\n1,2\nESS\n", (2, 3)),
    ("Seed 42\nD555557\n\n0,0\n6,0\nEEEEEE\n", (7, 1)),
])
def test_footers_and_titles_that_look_like_rows(content, size):
    result = check_text(content)
    assert result.passed and (result.stats.width, result.stats.height) == size


@pytest.mark.parametrize("content, names", [
    (footer("0,0", "0,1", "None"), ["path"]),
    (footer("0,0", "0,1", "NONE"), ["path"]),
    (footer("0,0", "0,1", "E \xdf \xdf"), ["path"]),
    (footer("0,0", "0,1", ""), ["path"]),
    (footer("0,0", "EESWW"), ["exit"]),
    (footer("0,0", "zero,one", "EESWW"), ["exit"]),
    (footer("EEE"), ["entry", "exit"]),
    ("D53\nD56", ["entry", "exit", "path"]),
])
def test_a_bad_footer_fails_format_and_the_grid_is_still_checked(content, names):
    result = check_text(content)
    assert result.failed_rules == ["format"]
    assert [f.message.split()[1] for f in result.findings if f.severity == "error"] == names
    assert (result.stats.height, result.rules["connectivity"]) == (2, "pass")


@pytest.mark.parametrize("content, place, words", [
    ("", (1, 1), "empty"),
    (" \n\n", (1, 1), "empty"),
    ("D53\nD5\nD56\n", (2, 3), "different lengths"),
    ("D5\nD53\nD56\n", (1, 3), "different lengths"),
    (PERFECT.replace("D56", "D510"), (2, 4), "different lengths"),
    (PERFECT.replace("D53", "D5G"), (1, 3), "'G' is not a hex"),
    (PERFECT.replace("D53", "#53"), (1, 1), "'#' is not a hex"),
    (PERFECT.replace("D56", "DO6"), (2, 2), "'O' is not a hex"),
    ("D 5 3\nD 10 6\n\n0,0\n0,1\nE\n", (2, 3), "'10' is not a hex"),
    ("9.55E+09\nC555555556\n", (1, 1), "spreadsheet"),
    ("<<<<<<< HEAD\n" + PERFECT, (1, 1), "conflict"),
    (PERFECT + ">>>>>>> topic\n", (7, 1), "conflict"),
    (b"D53\nD\x00\x01\x02", (2, 2), "binary"),
    (PERFECT.encode("utf-16-be"), (1, 1), "another encoding"),
    (PERFECT.encode("utf-32"), (1, 1), "another encoding"),
    (b"{\\rtf1\\ansi D53}", (1, 1), "rich text"),
    ("# mine\n" + CONFIG, (1, 1), "config"),
    ("+--+--+\n|     |\n+--+--+\n", (1, 1), "drawing"),
    ("#####\n#   #\n#####\n", (1, 1), "drawing"),
    ("3 2\n0 0\n0 1\nD53\nD56\n", (1, 1), "starts with coordinates"),
])
def test_what_is_no_maze_gets_a_place_and_a_cause(content, place, words):
    result = check_text(content)
    assert (result.status, result.stats, result.mode) == ("unchecked", None, None)
    assert (result.findings[0].line, result.findings[0].column) == place
    assert words in result.findings[0].message


def test_places_point_into_the_file_as_it_was_written():
    result = check_text("# t\r\n\r\n D, 4, 3\r\n D, 5, 6\r\n0,0\r\n0,1\r\nPath: east\r\n"
                        "  south west")
    for rule, place in (("borders", (3, 5)), ("path", (8, 3))):
        assert (finding(result, rule).line, finding(result, rule).column) == place


def test_a_coordinate_of_a_million_digits_is_just_outside():
    result = check_text(footer("0,0", "9" * 10**6 + ",1", "EESWW"))
    assert result.failed_rules == ["endpoints"]
    assert len(result.findings[0].message) < 100


@pytest.mark.parametrize("row", ["FFFF\n", "F F F F\n"])
def test_the_cell_limit(monkeypatch, row):
    monkeypatch.setattr(rows, "MAX_CELLS", 12)
    assert check_text(row * 3).status == "fail"
    assert "limit" in check_text(row * 4).findings[0].message


def test_a_file_past_the_size_limit_is_refused_unread():
    os.truncate(write("huge.txt", ""), source.MAX_BYTES + 1)
    assert "64 MiB" in check_file("huge.txt").findings[0].message


@pytest.mark.parametrize("path, words", [
    ("missing.txt", "No such file"), (".", "directory"), ("/dev/zero", "device"),
    ("nul\0", "null"),
])
def test_paths_that_are_no_file(path, words):
    assert words in check_file(path).findings[0].message


def test_a_pipe_without_a_writer_does_not_hang(monkeypatch):
    monkeypatch.setattr(source, "_WRITER_WAIT", 0.01)
    os.mkfifo("pipe")
    assert "empty" in check_file("pipe").findings[0].message


@pytest.mark.parametrize("row", ["F ", "D 7", "D,5,7"])
def test_a_loose_grid_past_the_limit_is_refused_without_reading_its_rows(row, monkeypatch):
    monkeypatch.setattr(rows, "MAX_CELLS", 3000)
    monkeypatch.setattr(rows, "_take_loose_rows", None)
    assert "more cells than" in check_text(f"{row}\n" * 3003).findings[0].message


@pytest.mark.parametrize("content", ["# c\n" * 10_001 + PERFECT,
                                     PERFECT.replace("0,1", "# c\n" * 10_001 + "0,1")], ids=len)
def test_too_many_comment_lines_are_named(content):
    assert "more than 10,000 comment lines" in check_text(content).findings[0].message


@pytest.mark.parametrize("content, height", [
    ("7 D\n7 5\n\n0,0\n1,0\nE\n", 2), ("9,3\n1,3\n0,2\n\n0,0\n1,0\nE\n", 3),
    ("D 7\n\n0 0\n1 0\nE\n", 1), ("9 3\nC 6\n0 0\n1 1\nES\n", 2)])
def test_rows_that_look_like_coordinates(content, height):
    result = check_text(content)
    assert (result.stats.height, result.rules["format"]) == (height, "warn")
