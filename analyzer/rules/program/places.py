"""The line of the student's code behind a fault, from one more run that the hook watches.

A place never decides a verdict. It is given only if the watched run had the same fault.
"""

import ast
import json
import os
import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from ...evidence.code import read_source
from ...evidence.folder import Folder
from ...evidence.run import Run
from ...evidence.case import EXAMPLE_SEED, EXAMPLE_SIZE, Case
from ...model.grid import E, N, OPPOSITE, S, SIDES, W, Grid
from ...model.result import Finding
from .faults import OWN_REFUSED

_MOST_WALLS, _REPEATED = 200, 3
_OPENED = {"open-area": "opened its last wall", "perfect": "opened the last wall of that loop",
           "borders": "opened that wall", "coherence": "opened that side",
           "pattern": "opened that cell"}
_WRITTEN = ("misplaced", "appends", "unreadable", "draft")  # kinds of fault in `output`


class Place(NamedTuple):
    file: str
    line: int
    function: str
    did: str


def _walls_of(finding: Finding, grid: Grid) -> list[tuple[int, int, int]]:
    """Return the open walls of which one makes the fault."""
    cells = set(finding.cells if finding.rule == "perfect" else finding.cells[:1])
    if finding.rule == "open-area":
        cells = {(x + dx, y + dy) for x, y in cells for dx in range(3) for dy in range(3)}
    elif finding.rule == "coherence":
        cells = set(finding.cells[:8])

    def is_suspect(x: int, y: int, side: int) -> bool:
        beyond = x + (side == E) - (side == W), y + (side == S) - (side == N)
        if finding.rule == "borders":
            return not grid.holds(*beyond)
        if finding.rule == "coherence":
            return grid.holds(*beyond) and bool(grid.cells[grid.at(*beyond)] & OPPOSITE[side])
        return finding.kind == "opened" or beyond in cells

    return [(x, y, side) for x, y in sorted(cells) for side in SIDES
            if not grid.cells[grid.at(x, y)] & side and is_suspect(x, y, side)][:_MOST_WALLS]


def _request(run: Run, finding: Finding) -> list[Any]:
    """Return what the hook is to watch for this finding; nothing if no method fits."""
    rule, kind = finding.rule, finding.kind
    if finding.file or run.case.may_be_slow:
        return []
    if rule in _OPENED and run.maze and finding.cells and (rule != "pattern" or kind == "opened"):
        grid = run.maze.grid
        return ["walls", grid.width, list(grid.cells), _walls_of(finding, grid)]
    if rule in ("dead-ends", "loops") or (rule, kind) == ("pattern", "missing"):
        return ["lines"]
    if rule == "seed" and kind in ("differs", "zero", "fixed", "never-random"):
        return ["chance"]
    # A line that is missing may be the fault of a solver, as much as of the writer.
    if rule == "format" and "missing" not in finding.message or rule == "output" and (
        kind in _WRITTEN
    ):
        return ["write"]
    if kind == "late":
        return ["hang"]
    return ["raise"] if kind in ("no-file", "silent", OWN_REFUSED) else []


def watched_cases(run: Run, finding: Finding) -> list[Case]:
    if not (request := _request(run, finding)):
        return []
    watch = json.dumps(request)
    case = run.case._replace(
        name=f"{run.case.name}+{request[0]}-{zlib.crc32(watch.encode()):x}",
        watch=watch, is_faithful=False, keys=run.keys, is_seen_out=False)
    if request[0] == "lines" and finding.rule == "pattern":  # what runs where the 42 is drawn
        width, height = EXAMPLE_SIZE
        return [case, case._replace(name=f"{case.name}-larger", width=width, height=height,
                                    entry=(0, 0), exit=(width - 1, 0))]
    if request[0] == "lines":  # what only a board runs
        return [case, case._replace(name=f"{case.name}-perfect", perfect=True)]
    if finding.kind == "zero":  # where any other seed is used
        return [case, case._replace(name=f"{case.name}-other", seed=EXAMPLE_SEED)]
    return [case]


def place_of_fault(run: Run, finding: Finding, made: Mapping[str, Run]) -> Place | None:
    watched = [made.get(case.name) for case in watched_cases(run, finding)]
    if not watched or not all(each and each.places for each in watched):
        return None
    kind, again = _request(run, finding)[0], watched[0]
    if kind in ("walls", "raise") and again and again.content != run.content:
        return None
    # A program can send anything.
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        reports = [list(map(json.loads, each.places)) for each in watched if each]
        if found := _read(kind, reports, run, finding):
            return Place(str(found[0]), int(found[1]), str(found[2]), found[3])
    return None


def _read(kind: str, reports: list[list[Any]], run: Run, finding: Finding) -> Sequence[Any] | None:
    found = reports[0][-1]
    if kind == "lines" and finding.rule == "pattern":
        return _turning_point(found, reports[1][-1])
    if kind == "lines":
        return _only_for_boards(found, reports[1][-1])
    if finding.kind == "zero":
        seeds = reports[1][-1][1]
        return found[0] and seeds and (*seeds[0][:3], "seeds it, but not with a SEED of 0")
    if kind == "chance":
        return _of_chance(found[0], found[1], run, finding)
    if kind == "write":
        return _writer(reports[0], run, finding)
    if kind == "raise":
        return found and (*found[:3], f"raised the {found[3]} that was caught")
    return found and (*found, "was where it hung" if kind == "hang" else _OPENED[finding.rule])


def _writer(openings: list[Any], run: Run, finding: Finding) -> Sequence[Any] | None:
    """Of several that add to one file, return the one that wrote the part with the fault."""
    name = os.path.basename(run.stray_name or run.case.output)
    sites = [each for each in openings if each[3] == name
             or not name and re.search(rf"=\W*{re.escape(each[3])}", run.config or "")]
    if run.maze and finding.kind in run.maze.notes:
        sites = [each for each in sites if each[4] <= run.maze.notes[finding.kind][0]][-1:]
    is_one = len({tuple(each[:3]) for each in sites}) == 1
    return (*sites[0][:3], "writes the file") if is_one else None


def _of_chance(draw: Any, seeds: Any, run: Run, finding: Finding) -> Sequence[Any] | None:
    if draw and finding.kind == "differs":
        return (*draw, "draws from a generator that was not seeded")
    if seeds and not re.search(rf"=\W*{re.escape(seeds[0][3])}\b", run.config or ""):
        return (*seeds[0][:3], "seeds it with a value that is not the config's")
    return None


def _only_for_boards(board: list[Any], perfect: list[Any]) -> Sequence[Any] | None:
    """Return the outermost function around the first loop that a perfect maze does not run."""
    shared = {tuple(stack[0][:2]) for _, stack in perfect if stack}
    loops = [stack for count, stack in board
             if stack and count >= _REPEATED and tuple(stack[0][:2]) not in shared]
    if not loops:
        return None
    best = loops[0][0]
    for file, line, function in loops[0][1:]:
        if (file, line) in shared:
            break
        best = next((stack[0] for stack in loops if stack[0][::2] == [file, function]), best)
    return (*best, "adds the loops")


def _turning_point(failing: list[Any], passing: list[Any]) -> Sequence[Any] | None:
    """Return the last shared line before the first stretch that only the passing run has."""
    shared = {tuple(stack[0]) for _, stack in failing if stack}
    spots = [tuple(stack[0]) for _, stack in passing if stack]
    for number, spot in enumerate(spots[:-_REPEATED]):
        stretch = spots[number + 1:number + 1 + _REPEATED]
        if spot in shared and shared.isdisjoint(stretch):
            return (*spot, "leaves it out") if stretch[0][::2] == spot[::2] else None
    return None


def with_place(finding: Finding, place: Place | None, folder: Folder) -> Finding:
    """A module that ran from their archive counts only if one source has that function there."""
    if place is None:
        return finding
    files = [place.file] if place.file in folder.files else [
        name for name in folder.files if name.endswith(f"/{place.file}") and "build/" not in name]
    if len(files) != 1 or _function_at(folder.text(files[0]), place.line) != place.function:
        return finding
    inside = "" if place.function == "<module>" else f"in {place.function} "
    hint = finding.hint
    if "not seeded" in place.did:
        hint = "make that choice with the generator that SEED seeds"
    return replace(finding, file=files[0], line=place.line, did=inside + place.did, help=hint)


@lru_cache(maxsize=32)  # one place is often that of several faults
def _function_at(text: str, line: int) -> str:
    tree = read_source("", text).tree
    around = [node for node in (ast.walk(tree) if tree else ())
              if isinstance(node, ast.FunctionDef)
              and node.lineno <= line <= (node.end_lineno or 0)]
    return max(around, key=lambda node: node.lineno).name if around else "<module>"
