"""What a program's runs say as a whole: their numbers, root causes and notes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...model.result import Cause, Finding, Result, Runs
from ...model.words import counted, joined, shortened
from ...project.program.run import Run
from . import blame
from .base import RunRule
from .faults import Judge, find_faults, finding_of, runs_of
from .hearing import Hearing
from .mazes import InEveryRun
from .record import Record


def failed_runs(hearing: Hearing) -> list[Run]:
    is_strict = hearing.record.options.strict
    return runs_of(fault for kind, fault in hearing.faults.items()
                   if kind[1] == "error" or is_strict)


def count_runs(hearing: Hearing) -> Runs:
    record = hearing.record
    by_rule = {rule: (len(runs_of(hearing.faults_of(rule, "error"))), applied)
               for rule, applied in hearing.applied.items() if applied}
    return Runs(len(record.runs), len(record.results), len(failed_runs(hearing)), by_rule,
                sum(_is_excused(run, record) for run in record.runs))


def _is_excused(run: Run, record: Record) -> bool:
    if blame.crash_in(run):
        return blame.excuse(run, record) is not None
    if run.trial.is_valid and record.fell_back(run):
        return True
    is_refused = run.trial.is_valid and not run.content and run.ending != "timeout"
    return is_refused and bool(record.said(run)) and blame.refusal(run, record) == "allowed"


def real_dead_ends(record: Record) -> int | None:
    """Over all boards; None if there is none."""
    counts = [result.stats.real_dead_ends for result in record.results
              if result.mode == "pacman" and result.stats]
    return sum(counts) if counts else None


def _cured(result: Result) -> set[str]:
    left = {found.rule for found in result.remaining if found.severity == "error"}
    return set(result.failed_rules) - left


def root_causes(record: Record) -> tuple[Cause, ...]:
    """Those that explain most of the runs that break their rules."""
    named: dict[str, list[tuple[Cause, Result]]] = {}
    for result in record.results:
        for cause in result.causes:
            named.setdefault(cause.id, []).append((cause, result))
    causes = []
    for seen in sorted(named.values(), key=len, reverse=True):
        rules = {rule for _, result in seen for rule in _cured(result)}
        breaking = sum(not rules.isdisjoint(result.failed_rules) for result in record.results)
        if 2 * len(seen) > breaking:
            cause = Counter(cause for cause, _ in seen).most_common(1)[0][0]
            rate = f"{len(seen)} of {counted(len(record.results), 'maze')}"
            causes.append(replace(cause, message=f"{cause.message} ({rate})"))
    return tuple(causes)


def remaining(hearing: Hearing, causes: Sequence[Cause],
              rules: Sequence[RunRule]) -> list[Finding]:
    """The findings about runs, once the causes are undone."""
    named = {cause.id for cause in causes}

    def undoing(rule: RunRule) -> Judge:
        def judge(run: Run, record: Record) -> Sequence[Finding] | None:
            checked = record.checked(run)
            own = {cause.id for cause in checked[1].causes} if checked else set()
            if isinstance(rule, InEveryRun) and own and own <= named:
                return rule.once_undone(run, record)
            if "swapped-xy" in named and not run.maze and _is_outside_when_swapped(run):
                return []
            return rule.judge(run, record)
        return judge

    faults, _ = find_faults(hearing.record, {rule.id: undoing(rule) for rule in rules})
    faults |= {kind: fault for kind, fault in hearing.faults.items() if kind[1] == "warning"}
    return [finding_of(fault, hearing.record, hearing.window) for fault in faults.values()]


def _is_outside_when_swapped(run: Run) -> bool:
    trial = run.trial
    return trial.is_valid and any(y >= trial.width or x >= trial.height
                                  for x, y in (trial.entry, trial.exit))


def notes(hearing: Hearing) -> Iterator[str]:
    record = hearing.record
    events = frozenset().union(*(run.events for run in record.runs))
    if "slept" in events:
        yield "sleeps were made instant (--as-is keeps them)"
    if "mlx" in events:
        yield "a stand-in replaced the mlx library (--as-is turns it off)"
    if keys := next((run.keys for run in record.runs if run.is_whole), ()):
        yield f"it writes its maze after {joined([key.name for key in keys])}"
    for excuse in dict.fromkeys(filter(None, (blame.excuse(run, record) for run in record.runs))):
        yield f"a crash was not counted: {excuse}"
    if hearing.given_up:
        yield f"gave up after {counted(len(record.runs), 'run')}: {hearing.given_up}"
    kinds = {kind[2] for kind in hearing.faults if kind[0] == "seed"}
    if failed_runs(hearing) and kinds & {"differs", "unknown", "refused"}:
        yield "its seed does not hold, so a printed config may not reproduce its fault"


def messages(record: Record) -> tuple[tuple[str, str], ...]:
    """What it said to each bad config, for a person to judge."""
    return tuple(
        (run.trial.name, crash.error if (crash := blame.crash_in(run))
         else shortened(record.gist(run), 300))
        for run in record.runs if not run.trial.is_valid)
