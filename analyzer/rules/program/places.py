"""The line of the student's code behind a fault, from one more run that the hook watches.

A place never decides a verdict. It is given only if the watched run had the same fault, and what
is said of the line is only what the hook saw it do.
"""

import ast
import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from ...evidence.case import EXAMPLE_SEED, EXAMPLE_SIZE, Case
from ...evidence.code import read_source
from ...evidence.folder import Folder
from ...evidence.run import Run
from ...model.result import Finding
from .faults import Fault
from .questions import Questions, ask

_MOST_WALLS = 200
_REPEATED = 3  # times that a line runs in one call, to count as part of a loop
Reports = list[list[Any]]  # for each watched run, all that the hook sent


class Place(NamedTuple):
    file: str
    line: int
    function: str
    did: str  # a sentence


class _Watch(NamedTuple):
    """One way to find a place: the cases to watch, and how to read what the hook saw."""

    cases: list[Case]
    read: Callable[[Reports], Place | None]
    needs_same_file: bool = False  # as the run that showed the fault


def find_places(
    faults: Sequence[Fault], rules: Sequence[Any]
) -> Questions[dict[tuple[Case, str, str], Place]]:
    """Return the places by the case, the rule and the kind of each fault."""
    by_id = {rule.id: rule for rule in rules}
    watches = [(run, finding, watch) for run, finding in (fault.shown for fault in faults)
               if (watch := _watch_for(run, finding, by_id[finding.rule]))]
    made = yield from ask([case for _, _, watch in watches for case in watch.cases],
                          "where is the fault?")
    places = {}
    for run, finding, watch in watches:
        watched = [made[case] for case in watch.cases if case in made and made[case].places]
        if len(watched) < len(watch.cases):
            continue
        if watch.needs_same_file and watched[0].content != run.content:
            continue
        with suppress(ValueError, TypeError, LookupError, RecursionError):  # it can send anything
            if place := watch.read([list(map(json.loads, each.places)) for each in watched]):
                places[run.case, finding.rule, finding.kind] = place
    return places


def _watch_for(run: Run, finding: Finding, rule: Any) -> _Watch | None:
    """Return how to look for the place, in the way that the rule names."""
    def watched(*request: Any, **changes: Any) -> Case:
        return run.case.but(watch=json.dumps(request), is_faithful=False, in_real_time=False,
                            keys=run.keys, runs_to_end=False, **changes)

    way = "" if run.case.may_be_slow or run.case.starts_twice else rule.watch(run, finding)
    if way == "walls" and run.maze:
        grid = run.maze.grid
        walls = rule.suspect_walls(finding, grid)[:_MOST_WALLS]
        return _Watch([watched("walls", grid.width, list(grid.cells), walls)],
                      lambda reports: _place(reports[0][-1], "This line opened the wall."), True)
    if way == "loops":
        return _Watch([watched("lines"), watched("lines", perfect=True)], _loop_for_pacman_mazes)
    if way == "the 42":
        width, height = EXAMPLE_SIZE
        larger = watched("lines", width=width, height=height, entry=(0, 0), exit=(width - 1, 0))
        return _Watch([watched("lines"), larger], _test_for_the_42)
    if way == "chance" and run.case.seed == 0:
        other = watched("chance", seed=EXAMPLE_SEED)
        return _Watch([watched("chance"), other], _lost_zero)
    if way == "chance":
        return _Watch([watched("chance")], lambda reports: _lost_seed(reports, run, finding))
    if way == "write":
        return _Watch([watched("write")], lambda reports: _writer(reports[0], run, finding))
    if way == "raise":
        return _Watch([watched("raise")], _caught_error, True)
    if way == "hang":
        return _Watch([watched("hang")], lambda reports: _place(
            reports[0][-1], "The program was still in this function when it was stopped."))
    return None


def _place(spot: Sequence[Any] | None, did: str) -> Place | None:
    return Place(str(spot[0]), int(spot[1]), str(spot[2]), did) if spot else None


def _caught_error(reports: Reports) -> Place | None:
    spot = reports[0][-1]
    return _place(spot, f"This line raised {spot[3]}, which the program caught.") if spot else None


def _writer(openings: list[Any], run: Run, finding: Finding) -> Place | None:
    """Return the line that opens the file. Of several, it is the one that adds the faulty part."""
    if name := os.path.basename(run.stray_name or run.case.output):
        sites = [each for each in openings if each[3] == name]
    else:
        sites = [each for each in openings
                 if re.search(rf"=\W*{re.escape(each[3])}", run.config or "")]
    if run.maze and finding.kind in run.maze.notes:
        sites = [each for each in sites if each[4] <= run.maze.notes[finding.kind][0]][-1:]
    if len({tuple(each[:3]) for each in sites}) != 1:
        return None
    return _place(sites[0], "This line opens the file.")


def _lost_zero(reports: Reports) -> Place | None:
    """Return where the seed 0 is lost: it is either replaced by chance, or never set."""
    (draw, seeds_for_0), (_, seeds) = reports[0][-1], reports[1][-1]
    if draw and seeds_for_0:
        return _place(draw, "With the seed 0, this line takes a random number that has no seed.")
    if draw and seeds:
        return _place(seeds[0], "This line sets the seed for other numbers, but not for 0.")
    return None


def _lost_seed(reports: Reports, run: Run, finding: Finding) -> Place | None:
    """Return the line that uses a generator with no seed, or that sets a seed of its own."""
    draw, seeds = reports[0][-1]
    if draw and finding.kind == "differs":
        return _place(draw, "This line takes random numbers from a generator that has no seed.")
    if seeds and not re.search(rf"=\W*{re.escape(seeds[0][3])}\b", run.config or ""):
        return _place(seeds[0], "This line sets a seed that is not in the config.")
    return None


def _loop_for_pacman_mazes(reports: Reports) -> Place | None:
    """Return the outermost function around the first loop that a perfect maze does not run."""
    shared = {tuple(stack[0][:2]) for _, stack in reports[1][-1] if stack}
    loops = [stack for repeats, stack in reports[0][-1]
             if stack and repeats >= _REPEATED and tuple(stack[0][:2]) not in shared]
    if not loops:
        return None
    best = loops[0][0]
    for file, line, function in loops[0][1:]:
        if (file, line) in shared:
            break
        best = next((stack[0] for stack in loops if stack[0][::2] == [file, function]), best)
    return _place(best, "Start to read here. This code ran only with PERFECT=False.")


def _test_for_the_42(reports: Reports) -> Place | None:
    """Return the last shared line before the first lines that only the run with a 42 has."""
    shared = {tuple(stack[0]) for _, stack in reports[0][-1] if stack}
    spots = [tuple(stack[0]) for _, stack in reports[1][-1] if stack]
    for number, spot in enumerate(spots[:-_REPEATED]):
        following = spots[number + 1:number + 1 + _REPEATED]
        if spot in shared and shared.isdisjoint(following):
            if following[0][::2] != spot[::2]:
                return None
            return _place(spot, "After this line, the program takes another way than at 20x15.")
    return None


def with_place(finding: Finding, place: Place | None, folder: Folder) -> Finding:
    """Return the finding with its place, and with the name of the function there.

    A module that ran from the project's archive counts only if exactly one source file has that
    function at that line.
    """
    if place:
        files = [name for name in folder.files if name == place.file] or [
            name for name in folder.files
            if name.endswith(f"/{place.file}") and "build/" not in name]
        if len(files) == 1 and _function_at(folder.text(files[0]), place.line) == place.function:
            finding = replace(finding, file=files[0], line=place.line, did=place.did)
    if finding.file and finding.line:
        function = _function_at(folder.text(finding.file), finding.line)
        return replace(finding, function="" if function == "<module>" else function)
    return finding


@lru_cache(maxsize=32)  # one place is often that of several faults
def _function_at(text: str, line: int) -> str:
    tree = read_source("", text).tree
    around = [node for node in (ast.walk(tree) if tree else ())
              if isinstance(node, ast.FunctionDef)
              and node.lineno <= line <= (node.end_lineno or 0)]
    return max(around, key=lambda node: node.lineno).name if around else "<module>"
