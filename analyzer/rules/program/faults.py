"""Many runs as few faults: one for each kind, with when it happens and its smallest case."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from ...evidence.run import Run
from ...evidence.case import example_of
from ...maze.sketch import close_up, sketch
from ...model.graded import Example
from ...model.options import Window
from ...model.result import UNDUG, Finding
from ...model.words import counted
from .conditions import MIXED_UP, ON_PATTERN, Condition, condition_of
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


def _easiest_first(runs: Runs) -> list[Run]:
    """The plain ones, and those nearest to the example."""
    width, height = runs.habits.first[0].case.size
    return sorted(runs.all, key=lambda run: (
        bool(run.case.circumstance),
        abs(run.case.width - width) + abs(run.case.height - height) + len(run.case.added)))


def _judged(
    run: Run, runs: Runs, judges: Mapping[str, Judge]
) -> Mapping[str, Sequence[Finding] | None]:
    if known := runs.settled.get(id(run)):
        return known
    said = {rule: judge(run, runs) for rule, judge in judges.items()}
    if run.case.kind == "ordinary" and run.has_pattern and (checked := runs.checked(run)):
        # Of the rules for a file, only the 42 is seen in the light of other runs.
        if all(rule in checked[1].rules and rule != "pattern" for rule in said if said[rule]):
            runs.settled[id(run)] = said
    return said


def find_faults(runs: Runs, judges: Mapping[str, Judge]) -> tuple[Faults, dict[str, int]]:
    """The faults, and the number of runs that each rule applied to."""
    faults, counts = Faults(), {}
    in_order = [(run, _judged(run, runs, judges)) for run in _easiest_first(runs)]
    for rule in judges:
        judged = [(run, found) for run, said in in_order if (found := said[rule]) is not None]
        applied, counts[rule] = [run for run, _ in judged], len(judged)
        for run, findings in filter(itemgetter(1), judged):
            for finding in {(f.severity, f.kind): f for f in reversed(findings)}.values():
                if run.case.only_warns:
                    finding = replace(finding, severity="warning")
                kind = FaultKey(rule, finding.severity, finding.kind)
                faults.setdefault(kind, Fault([], applied)).seen.append((run, finding))
    # What fails anyway need not be said again of the runs that only warn.
    return {kind: fault for kind, fault in faults.items() if not (
        kind._replace(severity="error") in faults and fault.seen[0][0].case.only_warns)}, counts


def demoted(kind: FaultKey, fault: Fault, doubt: str) -> Faults:
    seen = [(run, replace(found, severity="warning", headline=f"{found.headline} ({doubt})"))
            for run, found in fault.seen]
    return {kind._replace(severity="warning", doubt=doubt): fault._replace(seen=seen)}


def runs_of(faults: Iterable[Fault]) -> list[Run]:
    return list({run.case.name: run for fault in faults for run, _ in fault.seen}.values())


def condition_for(fault: Fault, runs: Runs) -> Condition:
    shown = fault.shown[0]
    failing = [shown.case, *(run.case for run, _ in fault.seen if run is not shown)]
    return condition_of(failing, [run.case for run in fault.applied], runs.by_name)


def finding_of(fault: Fault, runs: Runs, window: Window | None) -> Finding:
    (run, finding), condition = fault.shown, condition_for(fault, runs)
    count, of = len(fault.seen), len(fault.applied)
    rate = f"in all {of} runs" if count == of > 1 else f"in {count} of {counted(of, 'run')}"
    # Bad configs are named, which counts them too.
    when = f"{condition.text}, {rate}" if condition.text and run.case.is_valid else (
        condition.text or rate)
    group, hint = "", _hint(finding, condition)
    if condition.text.endswith(ON_PATTERN):  # one check mends all of those
        group = ON_PATTERN
    elif condition.advice == MIXED_UP:  # what that breaks in the same run is one bug
        group = f"{condition.text} {run.case.name}"
    if undug := _undug_ground(run, finding, runs):
        group, hint = UNDUG, undug.hint
    return replace(finding, count=count, seen=when,
                   group=group, help=hint, example=_example(run, finding, runs, window))


def _undug_ground(run: Run, finding: Finding, runs: Runs) -> Finding | None:
    """Return the finding that says so, if this one follows from cells that were never dug."""
    checked = runs.checked(run)
    follows = finding.rule in ("pattern", "endpoints", "corners-centre", "connectivity",
                               "loops", "format") and finding.severity == "error"
    return next((each for each in checked[1].findings if each.kind == UNDUG), None) if (
        checked and follows) else None


def _hint(finding: Finding, condition: Condition) -> str:
    if condition.text.endswith(ON_PATTERN):
        return "refuse with a message an ENTRY or EXIT that lies on the 42"
    if finding.kind == "missing" and condition.is_tested:
        return (f"your code draws the 42 in other runs, so find the test that leaves it out "
                f"{condition.text.removeprefix('only ')}; the assignment's font fits from 9x7")
    return f"{condition.advice}; {finding.hint}" if condition.advice else finding.hint


def _example(run: Run, finding: Finding, runs: Runs, window: Window | None) -> Example:
    """A maze is drawn where that shows the fault; the program's words help with the others."""
    example = example_of(run.case._replace(keys=run.keys), run.config)
    if not (checked := runs.checked(run)) or finding.rule not in checked[1].rules:
        return example._replace(log="" if run.case.repeats else run.words.tail)
    example = example._replace(steps=f"{example.steps}\nRun: mazecheck --config try.txt, with the "
                               "name of its maze file")
    if not (window and finding.cells and (finding.severity == "error" or runs.options.strict)):
        return example
    maze_case, result = checked
    own = [each for each in result.findings if each.rule == finding.rule]
    maze, survey, is_pacman = maze_case.maze, maze_case.survey, maze_case.mode == "pacman"
    return example._replace(
        picture=sketch(maze, survey, own, (window.columns, window.rows), is_pacman=is_pacman),
        detail=close_up(maze, survey, own, is_pacman=is_pacman))
