"""Many runs as few faults. A fault is one kind of finding, with the runs that have it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...evidence.run import Run
from ...model.result import Finding
from .runs import Runs

# Returns a rule's findings about one run, or None if the rule does not apply to that run.
Judge = Callable[[Run, Runs], Sequence[Finding] | None]
OWN_REFUSED = "own-refused"  # the kind of fault for which no optional key is an excuse


class FaultKey(NamedTuple):
    """What tells one fault from another."""

    rule: str
    severity: str
    kind: str  # as the rule names it
    is_doubted: bool = False  # the rule would fail it, but it only warns


class Fault(NamedTuple):
    """The runs that show one fault. The easiest to believe and to debug comes first."""

    seen: list[tuple[Run, Finding]]
    applied: list[Run]  # all the runs that the rule applied to

    @property
    def is_confirmed(self) -> bool:
        return any(is_proof(run) for run, _ in self.seen)

    @property
    def shown(self) -> tuple[Run, Finding]:
        """The run that the report shows, and the finding about it."""
        return next((pair for pair in self.seen if is_proof(pair[0])), self.seen[0])


Faults = dict[FaultKey, Fault]


def needs_real_time(run: Run) -> bool:
    """Return whether the program could notice that we skipped its sleeps."""
    return "timing" in run.events and not run.case.in_real_time


def is_proof(run: Run) -> bool:
    """Return whether a person would have seen the same, so that the run may fail a project."""
    return run.is_faithful and not needs_real_time(run)


def find_faults(runs: Runs, judges: Mapping[str, Judge]) -> tuple[Faults, dict[str, int]]:
    """Return the faults, and for each rule the number of runs that it applied to."""
    faults = Faults()
    applied: dict[str, list[Run]] = {rule: [] for rule in judges}
    for run in _easiest_first(runs):
        for rule, findings in _findings_by_rule(run, runs, judges).items():
            if findings is not None:
                applied[rule].append(run)
            if findings:
                for key, finding in _one_of_each_kind(run, findings).items():
                    faults.setdefault(key, Fault([], applied[rule])).seen.append((run, finding))
    for key, fault in list(faults.items()):
        # What fails anyway need not be said again of the runs that only warn.
        if fault.seen[0][0].case.only_warns and key._replace(severity="error") in faults:
            del faults[key]
    return faults, {rule: len(judged) for rule, judged in applied.items()}


def _easiest_first(runs: Runs) -> list[Run]:
    """Return the runs with the usual configs first, each group by its nearness to the example."""
    width, height = runs.habits.first[0].case.size

    def difficulty(run: Run) -> tuple[bool, bool, int]:
        case = run.case
        distance = abs(case.width - width) + abs(case.height - height) + len(case.added)
        # A maze that was not dug breaks many rules, and is a poor example of any other fault.
        return runs.has_undug_ground(run), not case.is_usual, distance

    return sorted(runs.all, key=difficulty)


def _findings_by_rule(
    run: Run, runs: Runs, judges: Mapping[str, Judge]
) -> Mapping[str, Sequence[Finding] | None]:
    if known := runs.faultless.get(id(run)):
        return known
    found = {rule: judge(run, runs) for rule, judge in judges.items()}
    # Most runs are like this, and no later run can change what the rules say of them.
    if run.case.kind == "ordinary" and run.has_pattern and not any(found.values()):
        runs.faultless[id(run)] = found
    return found


def _one_of_each_kind(run: Run, findings: Sequence[Finding]) -> dict[FaultKey, Finding]:
    first: dict[FaultKey, Finding] = {}
    for finding in findings:
        if run.case.only_warns:
            finding = replace(finding, severity="warning")
        first.setdefault(FaultKey(finding.rule, finding.severity, finding.kind), finding)
    return first


def as_warning(key: FaultKey, fault: Fault, why: str) -> Faults:
    """Return the fault as a warning. `why` is a sentence that says why it does not fail."""
    seen = [(run, replace(found, severity="warning", got=f"{found.got}\n{why}".strip()))
            for run, found in fault.seen]
    return {key._replace(severity="warning", is_doubted=True): fault._replace(seen=seen)}


def runs_of(faults: Iterable[Fault]) -> list[Run]:
    """Return each run that shows one of the faults, once."""
    return list({run.case: run for fault in faults for run, _ in fault.seen}.values())
