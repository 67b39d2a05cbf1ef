"""Many runs as few faults: one for each kind, with its rate and its smallest case."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...maze.sketch import sketch
from ...model.options import Window
from ...model.result import Example, Finding
from ...model.words import counted, joined, some
from ...project.folder import PROGRAM
from ...project.program.run import Run
from .record import Record

Judge = Callable[[Run, Record], Sequence[Finding] | None]
Kind = tuple[str, str, str]  # rule, severity, and the rule's own name for the fault

_EDGES = {"tiny": "small grids", "large": "a large grid", "on-42": "an endpoint on the 42",
          "inner": "endpoints off the border", "own": "its own config"}


class Fault(NamedTuple):
    """The runs that show one fault, with the easiest to believe and to debug first."""

    seen: list[tuple[Run, Finding]]
    applied: int  # runs that its rule applied to

    @property
    def is_confirmed(self) -> bool:
        return any(run.is_faithful for run, _ in self.seen)

    @property
    def shown(self) -> tuple[Run, Finding]:
        return next((pair for pair in self.seen if pair[0].is_faithful), self.seen[0])


def edge_of(run: Run) -> str:
    trial = run.trial
    return _EDGES.get(trial.kind) or _EDGES["tiny"] * (trial.is_valid and trial.is_small)


def _ease(run: Run) -> tuple[bool, bool, int]:
    trial = run.trial
    return bool(edge_of(run)), trial.kind != "ordinary", trial.width * trial.height


def find_faults(
    record: Record, judges: Mapping[str, Judge]
) -> tuple[dict[Kind, Fault], dict[str, int]]:
    """The faults, and the number of runs that each rule applied to."""
    faults, applied = dict[Kind, Fault](), {}
    runs = sorted(record.runs, key=_ease)
    for rule, judge in judges.items():
        judged = [(run, found) for run in runs if (found := judge(run, record)) is not None]
        applied[rule] = len(judged)
        for run, findings in judged:
            for finding in {(f.severity, f.kind): f for f in reversed(findings)}.values():
                kind = rule, finding.severity, finding.kind
                faults.setdefault(kind, Fault([], len(judged))).seen.append((run, finding))
    return faults, applied


def runs_of(faults: Iterable[Fault]) -> list[Run]:
    return list({run.trial.name: run for fault in faults for run, _ in fault.seen}.values())


def finding_of(fault: Fault, record: Record, window: Window | None) -> Finding:
    run, finding = fault.shown
    trial = run.trial
    where = f"run {trial.name} is {trial.width}x{trial.height}"
    if not trial.is_valid:
        where = some([other.trial.name for other, _ in fault.seen])
    edges = {edge_of(other) for other, _ in fault.seen}
    is_shown = finding.severity == "error" or record.options.strict
    return replace(
        finding, count=len(fault.seen), edge="" if "" in edges else edge_of(run),
        message=f"{len(fault.seen)} of {counted(fault.applied, 'run')} ({where}): "
        f"{finding.message}",
        example=example_of(run, finding, record, window) if is_shown else None)


def example_of(run: Run, finding: Finding, record: Record, window: Window | None) -> Example:
    """A maze is drawn for its own rules; the program's words help with the others."""
    checked, picture, log = record.checked(run), None, run.words.tail
    if checked and finding.rule in checked[1].rules:
        case, result, log = *checked, ""
        if window:
            picture = sketch(case.maze, case.survey, result.rules, result.findings,
                             (window.columns, window.rows))
    return Example(run.trial.name, run.config, "" if run.trial.repeats else log, picture,
                   replay_of(run, record))


def replay_of(run: Run, record: Record) -> str:
    trial, name = run.trial, (*run.arguments, record.template.name)[0]
    command = shlex.join(["python3", PROGRAM, *run.arguments])
    before = {
        "config": f"save the config as {name}", "nothing": "",
        "other-name": f"save the config as {name}, beside another {record.template.name}",
        "absent": f"move {name} away", "folder": f"make {name} a folder",
        "binary": f"copy a picture to {name}",
    }[trial.argument] * (trial.kind != "own")
    steps = [before, f"run: PYTHONHASHSEED={trial.hash_seed} {command}"]
    if trial.repeats or trial.has_old_file:
        steps.append("run it again" + " with PYTHONHASHSEED=1" * bool(trial.repeats))
    if run.keys:
        steps.append(f"press {joined([key.name for key in run.keys])}")
    return ", then ".join(filter(None, steps))
