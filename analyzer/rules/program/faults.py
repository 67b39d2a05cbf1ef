"""Many runs as few faults: one for each kind, with when it happens and its smallest case."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from ...evidence.run import Run
from ...evidence.trial import EXAMPLE_SIZE, example_of
from ...maze.sketch import sketch
from ...model.graded import Example
from ...model.options import Window
from ...model.result import Finding
from ...model.words import counted
from .conditions import Condition, condition_of
from .runs import Runs

Judge = Callable[[Run, Runs], Sequence[Finding] | None]


class FaultKey(NamedTuple):
    """What tells one fault from another."""

    rule: str
    severity: str
    name: str  # the rule's own
    doubt: str = ""  # why it only warns, if its rule would have it fail


class Fault(NamedTuple):
    """The runs that show one fault, with the easiest to believe and to debug first."""

    seen: list[tuple[Run, Finding]]
    applied: list[Run]  # that its rule applied to

    @property
    def is_confirmed(self) -> bool:
        return any(run.is_faithful for run, _ in self.seen)

    @property
    def shown(self) -> tuple[Run, Finding]:
        return next((pair for pair in self.seen if pair[0].is_faithful), self.seen[0])


OWN_REFUSED = "own-refused"  # the kind of fault for which no optional key is an excuse
Faults = dict[FaultKey, Fault]


def _ease(run: Run) -> tuple[bool, int]:
    trial = run.trial
    distance = abs(trial.width - EXAMPLE_SIZE[0]) + abs(trial.height - EXAMPLE_SIZE[1])
    return bool(trial.circumstance), distance


def _judged(
    run: Run, runs: Runs, judges: Mapping[str, Judge]
) -> Mapping[str, Sequence[Finding] | None]:
    if known := runs.settled.get(id(run)):
        return known
    said = {rule: judge(run, runs) for rule, judge in judges.items()}
    if run.trial.kind == "ordinary" and run.has_pattern and runs.checked(run) and not any(
        said.values()
    ):
        runs.settled[id(run)] = said
    return said


def find_faults(runs: Runs, judges: Mapping[str, Judge]) -> tuple[Faults, dict[str, int]]:
    """The faults, and the number of runs that each rule applied to."""
    faults, counts = Faults(), {}
    in_order = [(run, _judged(run, runs, judges)) for run in sorted(runs.all, key=_ease)]
    for rule in judges:
        judged = [(run, found) for run, said in in_order if (found := said[rule]) is not None]
        applied, counts[rule] = [run for run, _ in judged], len(judged)
        for run, findings in filter(itemgetter(1), judged):
            for finding in {(f.severity, f.kind): f for f in reversed(findings)}.values():
                if run.trial.only_warns:
                    finding = replace(finding, severity="warning")
                kind = FaultKey(rule, finding.severity, finding.kind)
                faults.setdefault(kind, Fault([], applied)).seen.append((run, finding))
    # What fails anyway need not be said again of the runs that only warn.
    return {kind: fault for kind, fault in faults.items() if not (
        kind._replace(severity="error") in faults and fault.seen[0][0].trial.only_warns)}, counts


def demoted(kind: FaultKey, fault: Fault, doubt: str) -> Faults:
    seen = [(run, replace(found, severity="warning", message=f"{found.message} ({doubt})"))
            for run, found in fault.seen]
    return {kind._replace(severity="warning", doubt=doubt): fault._replace(seen=seen)}


def runs_of(faults: Iterable[Fault]) -> list[Run]:
    return list({run.trial.name: run for fault in faults for run, _ in fault.seen}.values())


def finding_of(fault: Fault, runs: Runs, window: Window | None) -> Finding:
    run, finding = fault.shown
    condition = condition_of([each.trial for each, _ in fault.seen],
                             [each.trial for each in fault.applied])
    if run.trial.repeats:  # it is about a pair of runs, whatever their config
        condition = Condition("")
    rate = f"{len(fault.seen)} of {counted(len(fault.applied), 'run')}"
    # "Always" is said of the ordinary runs, so a rate that counts edge cases may not be whole.
    is_plain = not run.trial.is_valid or condition.text.startswith(("for ", "always"))
    when = condition.text if is_plain else f"{condition.text} ({rate})"
    return replace(
        finding, count=len(fault.seen), when=condition.text, edge=condition.circumstance,
        message=f"{when if condition.text else f'in {rate}'}: {finding.message}",
        hint=_hint(finding, condition), example=_example(run, finding, runs, window))


def _hint(finding: Finding, condition: Condition) -> str:
    if condition.remedy:
        return condition.remedy
    if not condition.advice or finding.file:  # a line says better where to look
        return finding.hint
    if finding.kind == "missing":  # it knows how to draw the 42, since it does so elsewhere
        return (f"your code draws the 42 in other runs, so find the test that leaves it out "
                f"{condition.text.removeprefix('only ')}; the assignment's font fits from 9x7")
    return f"{condition.advice} {finding.hint}"


def _example(run: Run, finding: Finding, runs: Runs, window: Window | None) -> Example:
    """A maze is drawn where that shows the fault; the program's words help with the others."""
    checked, picture, log = runs.checked(run), None, "" if run.trial.repeats else run.words.tail
    if checked and finding.rule in checked[1].rules:
        case, result, log = *checked, ""
        if window and finding.cells and (finding.severity == "error" or runs.options.strict):
            picture = sketch(case.maze, case.survey, {**result.rules, **{
                rule: "pass" for rule in result.failed_rules if rule != finding.rule}},
                [each for each in result.findings if each.rule == finding.rule],
                (window.columns, window.rows))
    return example_of(run.trial._replace(keys=run.keys), run.config, log)._replace(picture=picture)
