"""From a file to its result: parse, measure once, judge, explain."""

import os
from dataclasses import replace
from typing import NamedTuple

from .measure import measure
from .options import Options
from .reading.errors import InputError
from .reading.maze import parse_maze
from .reading.mazefile import MazeFile
from .reading.source import read_file
from .result import Cause, Finding, Result, status_of, unchecked
from .rules import judge
from .rules.case import Case

_MODE_NAMES = {"perfect": "perfect maze", "pacman": "Pac-Man board"}


class Window(NamedTuple):
    """The most columns and rows of cells that a picture may have."""

    columns: int
    rows: int
    for_passes: bool = True


def check_file(path: str | os.PathLike[str], options: Options | None = None) -> Result:
    """Check a maze file. One that cannot be read has the status "unchecked"."""
    name = os.fspath(path)
    try:
        content = read_file(name)
    except InputError as error:
        return unchecked(name, error)
    return check_content(content, options or Options(), name)


def check_text(
    text: str | bytes, options: Options | None = None, *, name: str = "<text>"
) -> Result:
    """Check the content of a maze file."""
    return check_content(text, options or Options(), name)


def check_content(
    content: str | bytes, options: Options, name: str, window: Window | None = None
) -> Result:
    """With a window, the result holds a picture."""
    try:
        case = _case(parse_maze(content), options)
    except InputError as error:
        return unchecked(name, error)
    rules, figures, findings = judge(case)
    stats, status = case.survey.stats, status_of(rules, options.strict)
    causes, remaining = _explain(case, rules)
    picture = None
    if window and (window.for_passes or status != "pass"):
        from .picture import sketch

        picture = sketch(case, rules, findings, (window.columns, window.rows))
    return Result(
        path=name, status=status, mode=case.mode, stats=stats, rules=rules,
        bonus=status == rules["loops"] == rules["dead-ends"] == "pass"
        and not stats.real_dead_ends,
        findings=tuple(findings), causes=causes, remaining=remaining, figures=figures,
        facts=_facts(case), picture=picture,
        config=options.config.path if options.config else None,
    )


def _case(maze: MazeFile, options: Options) -> Case:
    survey = measure(maze)
    if options.mode != "auto":
        return Case(maze, survey, options, options.mode, False)
    is_perfect = options.config.perfect if options.config else not survey.stats.loops
    mode = "perfect" if is_perfect else "pacman"
    return Case(maze, survey, options, mode, options.config is None)


def _explain(
    case: Case, rules: dict[str, str]
) -> tuple[tuple[Cause, ...], tuple[Finding, ...]]:
    """The root causes, and the findings that are left once they are undone."""
    failed = [rule for rule, result in rules.items() if result == "fail"]
    if {"borders", "coherence", "endpoints", "path"}.isdisjoint(failed):
        return (), ()
    from .causes import undo_causes

    causes, repaired = undo_causes(case.maze, failed)
    if not causes:
        return (), ()
    options = case.options
    if rules["config"] == "pass":
        # The program read its config in the same wrong way; one fix cures both.
        options = replace(options, ignore=(*options.ignore, "config"))
    after = judge(_case(repaired, options))
    if all(after.rules[rule] == "fail" for rule in failed):
        return (), ()
    return tuple(causes), tuple(after.findings)


def _facts(case: Case) -> str:
    maze = case.maze
    entry, exit = (point.label if point else "?" for point in (maze.entry, maze.exit))
    if case.is_inferred:
        source = " (mode inferred)"
    else:
        source = " (from the config)" if case.options.mode == "auto" else ""
    return (f"{maze.grid.width}x{maze.grid.height}, entry {entry}, exit {exit}, "
            f"{_MODE_NAMES[case.mode]}{source}")
