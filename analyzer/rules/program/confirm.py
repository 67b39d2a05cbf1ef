"""A quick run may pass a program. Only a faithful run may fail it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple, Protocol

from ...project.program.run import Run
from .faults import Fault, Judge, Kind, find_faults
from .record import Record

DOUBT = ", but "  # in the kind of a fault that only warns, before the reason
_MOST_ATTEMPTS, _AT_ONCE = 96, 8  # to see a fault again that no seed reproduces


class Runner(Protocol):
    def again(self, runs: Sequence[Run]) -> list[Run]:
        """The same trials, faithfully."""


class Confirmed(NamedTuple):
    record: Record
    faults: dict[Kind, Fault]
    applied: dict[str, int]


def confirm(record: Record, judges: Mapping[str, Judge], runner: Runner,
            limit: float) -> Confirmed:
    """Each fault's best case is run faithfully; if that clears it, so are its other cases."""
    tried: set[Kind] = set()
    redone: set[str] = set()
    by_chance: dict[Kind, Fault] = {}
    while True:
        faults, applied = find_faults(record, judges)
        doubted: dict[str, Run] = {}
        for kind, fault in faults.items():
            if kind in tried and fault.is_confirmed:
                continue
            cases = fault.seen if kind in tried else fault.seen[:1]
            doubted |= {run.trial.name: run for run, _ in cases
                        if not run.is_faithful and run.trial.name not in redone}
            tried.add(kind)
        if not doubted:
            break
        redone |= doubted.keys()
        fresh = {run.trial.name: run for run in runner.again(list(doubted.values()))}
        by_chance = {kind: fault for kind, fault in faults.items()
                     if _is_by_chance(fault, fresh)} | by_chance
        record = record.with_runs([fresh.get(run.trial.name, run) for run in record.runs])
    for kind, fault in by_chance.items():
        if kind not in faults:
            faults |= _see_again(kind, fault, record, judges[kind[0]], runner, limit)
    return Confirmed(record, faults, applied)


def _is_by_chance(fault: Fault, fresh: Mapping[str, Run]) -> bool:
    """The quick run went to its end, but the same config has now given another maze."""
    run = fault.seen[0][0]
    again = fresh.get(run.trial.name)
    return bool(again and again.maze and run.maze and run.ending != "cut"
                and run.maze.grid != again.maze.grid)


def _see_again(
    kind: Kind, fault: Fault, record: Record, judge: Judge, runner: Runner, limit: float
) -> dict[Kind, Fault]:
    deadline, cases = time.monotonic() + limit, cycle(run for run, _ in fault.seen)
    for _ in range(_MOST_ATTEMPTS // _AT_ONCE if kind[1] == "error" else 0):
        for run in runner.again(list(islice(cases, _AT_ONCE))):
            for finding in judge(run, record) or ():
                if run.is_faithful and (finding.severity, finding.kind) == kind[1:]:
                    return {kind: fault._replace(seen=[(run, finding), *fault.seen[1:]])}
        if time.monotonic() > deadline:
            break
    return demoted(kind, fault, "seen only in a quick run, and no seed reproduces it")


def demoted(kind: Kind, fault: Fault, doubt: str) -> dict[Kind, Fault]:
    seen = [(run, replace(found, severity="warning", message=f"{found.message} ({doubt})"))
            for run, found in fault.seen]
    return {(kind[0], "warning", kind[2] + DOUBT + doubt): fault._replace(seen=seen)}
