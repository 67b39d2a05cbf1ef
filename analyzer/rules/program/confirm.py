"""A quick run may pass a program. Only a faithful run may fail it."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice

from ...project.program.run import Run
from .faults import Fault, Faults, Judge, Kind, demoted, find_faults
from .optional import OWN_REFUSED
from .run_set import RunSet

Again = Callable[[Sequence[Run]], list[Run]]  # the same trials, faithfully

_MOST_ATTEMPTS, _AT_ONCE = 96, 8  # to see a fault again that no seed reproduces
_ONCE_FAILED = 3.0  # seconds of its runs for that, if the program fails anyway


def confirm(
    runs: RunSet, judges: Mapping[str, Judge], again: Again, limit: float, may_skip: bool = False,
    is_slow: bool = False,
) -> tuple[RunSet, Faults]:
    """Each fault's best case is run faithfully; if that clears it, so are its other cases.

    `limit` is the seconds of its runs for seeing a fault again that comes by chance.
    If it `may_skip`, a hang is not waited for once its rule fails for another reason.
    If the program `is_slow` too, then once it has failed, only what fails another rule is rerun.
    """
    tried: set[Kind] = set()
    redone: set[str] = set()
    by_chance = Faults()
    while True:
        faults = find_faults(runs, judges)[0]
        open_faults = _next_to_confirm(faults, redone, may_skip, is_slow)
        doubted = {run.trial.name: run for kind, fault in open_faults.items()
                   for run, _ in (fault.seen if kind in tried else fault.seen[:1])
                   if run.trial.name not in redone}
        if not doubted:
            break
        tried |= open_faults.keys()
        redone |= doubted.keys()
        fresh = {run.trial.name: run for run in again(list(doubted.values()))}
        by_chance = {kind: fault for kind, fault in faults.items()
                     if _is_by_chance(fault, fresh)} | by_chance
        runs = runs.replaced([fresh.get(run.trial.name, run) for run in runs.all])
    for kind, fault in list(faults.items()):
        if not fault.is_confirmed and (kind.severity == "error" or is_slow):
            faults |= demoted(kind, faults.pop(kind), "seen only in a quick run")
    if may_skip and any(kind.severity == "error" for kind in faults):
        limit = min(limit, _ONCE_FAILED)
    for kind, fault in by_chance.items():
        if kind not in faults:
            faults |= _see_again(kind, fault._replace(is_by_chance=True), runs,
                                 judges[kind.rule], again, limit)
    return runs, faults


def _next_to_confirm(faults: Faults, redone: set[str], may_skip: bool, is_slow: bool) -> Faults:
    """Hangs come last, since each costs the whole timeout."""
    unconfirmed = {kind: fault for kind, fault in faults.items() if not fault.is_confirmed
                   and any(run.trial.name not in redone for run, _ in fault.seen)}
    failed = {kind.rule for kind, fault in faults.items()
              if may_skip and kind.severity == "error" and fault.is_confirmed}
    if failed and is_slow:
        unconfirmed = _one_for_each_rule(unconfirmed, failed)
    quick = {kind: fault for kind, fault in unconfirmed.items()
             if fault.seen[0][0].ending != "timeout"}
    return quick or {kind: fault for kind, fault in unconfirmed.items() if kind.rule not in failed}


def _one_for_each_rule(faults: Faults, failed: set[str]) -> Faults:
    """For each rule that has yet to fail, the fault that is likely to be seen soonest.

    A refusal of their own config is never passed over: an optional key may excuse the others.
    """
    errors = [kind for kind in faults if kind.severity == "error"
              and (kind.rule not in failed or kind.name == OWN_REFUSED)]
    errors.sort(key=lambda kind: faults[kind].seen[0][0].cost, reverse=True)
    cheapest = {kind.rule: kind for kind in errors}  # of each rule, the last one stays
    return {kind: faults[kind] for kind in cheapest.values()}


def _is_by_chance(fault: Fault, fresh: Mapping[str, Run]) -> bool:
    """The quick run went to its end, but the same config has now given another maze."""
    run = fault.seen[0][0]
    again = fresh.get(run.trial.name)
    return bool(again and again.maze and run.maze and run.ending != "cut"
                and run.maze.grid != again.maze.grid)


def _see_again(
    kind: Kind, fault: Fault, runs: RunSet, judge: Judge, again: Again, limit: float
) -> Faults:
    cases = cycle(run for run, _ in fault.seen)
    for _ in range(_MOST_ATTEMPTS // _AT_ONCE if kind.severity == "error" else 0):
        for run in again(list(islice(cases, _AT_ONCE))):
            limit -= max(run.cost, run.seconds)  # one that really sleeps takes no CPU time
            for finding in judge(run, runs) or ():
                if run.is_faithful and (finding.severity, finding.kind) == kind[1:3]:
                    return {kind: fault._replace(seen=[(run, finding), *fault.seen[1:]])}
        if limit < 0:
            break
    return demoted(kind, fault, "seen only in a quick run, and no seed reproduces it")
