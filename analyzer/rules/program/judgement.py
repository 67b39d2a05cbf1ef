"""What the runs of a program come to. A quick run may pass it; only a faithful run may fail it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...evidence.project import Evidence, need
from ...evidence.run import STOPPED, Run
from ...evidence.case import Case
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import counted
from .faults import OWN_REFUSED, Fault, Faults, Judge, demoted, find_faults, finding_of, runs_of
from .obstacle import find_obstacle
from .optional import Blame, blame, set_aside
from .places import place_of_fault, with_place
from .runs import Runs

# A rule that had fewer runs, of a plan that was cut short, has not passed. A maze's faults come by
# chance, so they need many; a program's come with a kind of config, and each kind was tried.
_FEW_RUNS = {"maze": 30, "program": 12}


class Judgement(NamedTuple):
    runs: Runs  # that count
    faults: Faults
    applied: Mapping[str, int]  # by rule, the number of runs
    unconfirmed: Faults  # that only quick runs have shown
    blame: Blame  # on optional keys, which the runs that count are then without

    @property
    def has_failed(self) -> bool:
        return any(key.severity == "error" for key in self.faults)

    def faults_of(self, rule: str, severity: str) -> list[Fault]:
        return [fault for key, fault in self.faults.items()
                if (key.rule, key.severity) == (rule, severity)]


def judges_of(evidence: Evidence) -> dict[str, Judge]:
    return {rule.id: rule.judge for rule in evidence.rules if hasattr(rule, "judge")}


def judgement_of(evidence: Evidence) -> Judgement:
    """Return that of the runs so far. It is worked out once for each round."""
    made = need(evidence.runs)
    count, last = evidence.memo.get(Judgement, (0, None))
    if count != len(made):
        runs = last.runs if last else Runs((), need(evidence.habits), evidence.options,
                                           need(evidence.code).own_modules)
        evidence.memo[Judgement] = len(made), (last := _judge(made, runs, judges_of(evidence)))
    assert isinstance(last, Judgement)
    return last


def _judge(made: Sequence[Run], earlier: Runs, judges: Mapping[str, Judge]) -> Judgement:
    latest = {run.case.name: run for run in made if not run.case.watch}
    runs = earlier.replaced([run for run in latest.values() if not run.case.without])
    others = [run for run in latest.values() if run.case.without]
    faults, applied = find_faults(runs, judges)
    blamed, with_keys = blame(faults, runs, others, judges), Faults()
    if blamed.keys:
        with_keys = faults
        runs = runs.replaced([run for run in others if run.case.without == blamed.keys])
        faults, applied = find_faults(runs, judges)
    unconfirmed = {key: fault for key, fault in (faults | with_keys).items()
                   if not fault.is_confirmed and (key in faults or key.name == OWN_REFUSED)}
    confirmed = {key: fault for key, fault in faults.items() if fault.is_confirmed}
    confirmed |= set_aside(with_keys, faults, blamed.keys)
    confirmed |= _not_seen_again(made, runs, judges, faults)
    return Judgement(runs, confirmed, applied, unconfirmed, blamed)


def _not_seen_again(
    made: Sequence[Run], runs: Runs, judges: Mapping[str, Judge], faults: Faults
) -> Faults:
    """Return the faults of files that a rerun did not repeat, as with a seed from the clock."""
    lost = [run for run in made if run.is_whole and run.ending != "cut"
            and (again := runs.named(run.case.name)) and again is not run and again.is_whole
            and again.content != run.content and not run.case.repeats]
    doubted = Faults()
    for key, fault in find_faults(runs.replaced(lost), judges)[0].items() if lost else ():
        if key.severity == "error" and key not in faults and fault.seen[0][1].cells:
            doubted |= demoted(key, fault._replace(applied=list(runs.all)),
                               "its config gave another maze the next time")
    return doubted


def remaining_plan(evidence: Evidence) -> list[list[Case]]:
    """Return the steps, with only the cases that have not been run."""
    judgement, habits = judgement_of(evidence), need(evidence.habits)
    if not habits.plan:
        return []
    keys, done = judgement.blame.keys, {run.case.name for run in need(evidence.runs)}
    own = [case for case in habits.plan[0] if case.kind == "own"]  # as it is, whatever follows
    examples = [case._replace(is_faithful=True) for case in habits.models]
    first, *rest = ([case.leaving_out(keys) for case in step] for step in habits.plan)
    first = [*(case.leaving_out(keys) for case in examples), *own * bool(keys), *first]
    return [[case for case in step if case.name not in done] for step in (first, *rest)]


def why_left_out(evidence: Evidence, step: int) -> Callable[[Case], str]:
    """Return what tells why a case of this step is not run, or '' if it is."""
    judgement, habits = judgement_of(evidence), need(evidence.habits)
    hangs = Counter(run.case.group for run in judgement.runs.all
                    if run.ending in STOPPED and not (run.case.kind == "example"
                                                      and habits.may_be_slow(run.case)))

    def why(case: Case) -> str:
        if hangs["example", case.perfect] and case.is_valid or (
            hangs[case.group] >= case.enough_hangs
        ):
            return "others of their kind had to be stopped"
        if step and habits.is_heavy and judgement.has_failed and not evidence.wants_all_runs:
            return "it is heavy and has failed; --runs 120 makes all"
        return ""

    return why


def obstacle_of(evidence: Evidence, runs: Sequence[Run]) -> Unavailable | None:
    return find_obstacle(runs, need(evidence.habits), need(evidence.code).own_modules,
                         evidence.as_is)


def outcome_of(rule: Any, evidence: Evidence) -> Outcome:
    judgement, habits = judgement_of(evidence), need(evidence.habits)
    errors, warnings = (judgement.faults_of(rule.id, each) for each in ("error", "warning"))
    obstacle = obstacle_of(evidence, judgement.runs.all)
    # Bad configs need no maze, so what they show stands whatever else is in the way.
    if obstacle and not (errors and rule.part == "invalid" and judgement.runs.starts):
        raise obstacle
    if habits.model is None and not judgement.has_failed:
        raise Unavailable("wrote no maze", "include the rules output and crash to see why",
                          judgement.runs.all[0].words.tail)
    if not (errors or warnings):
        return _without_a_fault(rule, evidence)
    findings = [placed_finding(fault, evidence) for fault in errors + warnings]
    script = evidence.folder.script
    if rule.id == "output" and not evidence.folder.text(script).strip():
        findings = [replace(findings[0], headline=f"{script} is empty", example=None, seen="",
                            help="commit the program, not an empty file in its place")]
    broken = len(runs_of(errors or warnings))
    applied = max(broken, judgement.applied[rule.id])
    return Outcome(f"{broken} of {counted(applied, 'run')}", findings)


def placed_finding(fault: Fault, evidence: Evidence) -> Finding:
    watched = {run.case.name: run for run in need(evidence.runs) if run.case.watch}
    finding = finding_of(fault, judgement_of(evidence).runs, evidence.window)
    return with_place(finding, place_of_fault(*fault.shown, watched), evidence.folder)


def _without_a_fault(rule: Any, evidence: Evidence) -> Outcome:
    judgement = judgement_of(evidence)
    applied = judgement.applied[rule.id]
    is_cut_short = any(case.part == rule.part
                       for step in remaining_plan(evidence) for case in step)
    if need(evidence.habits).model is None:
        return skip("it wrote no maze")
    if any(key.rule == rule.id and key.severity == "error" for key in judgement.unconfirmed):
        raise Unavailable("quick runs broke it, and faithful ones did not",
                          "try again with a longer --timeout, or on an idle machine")
    if is_cut_short and applied < _FEW_RUNS[rule.family]:
        return skip("too few runs")
    if not applied:
        return skip("applied to no run")
    return Outcome(counted(applied, "run"), is_cut_short=is_cut_short)
