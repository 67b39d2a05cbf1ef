"""What the runs of a program come to. A quick run may pass it; only a faithful run may fail it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...evidence.case import Case
from ...evidence.project import Evidence, need
from ...evidence.run import STOPPED, Run
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome, not_applicable, skip
from ...model.words import counted
from .faults import (OWN_REFUSED, Fault, Faults, Judge, as_warning, find_faults, is_proof,
                     runs_of)
from .findings import finding_of
from .obstacle import find_obstacle
from .optional import set_aside
from .places import Place, with_place
from .runs import Runs

# When the plan was cut short, a rule with fewer runs than this has not passed. The faults of a
# maze come by chance, so they need many runs. Those of a program come with a kind of config.
_FEW_RUNS = {"maze": 30, "program": 12}
SKIPPED_AFTER_A_HANG = "When a run hangs, mazecheck skips the similar runs."
SKIPPED_AS_SLOW = ("The program is slow and has already failed. Add --runs 120 to make all the "
                   "runs.")


class Judgement(NamedTuple):
    runs: Runs  # one for each case
    faults: Faults
    applied: Mapping[str, int]  # for each rule, the number of runs that it applied to
    unconfirmed: Faults  # that no faithful run has shown yet

    @property
    def has_failed(self) -> bool:
        return any(key.severity == "error" for key in self.faults)

    def faults_of(self, rule: str, severity: str) -> list[Fault]:
        return [fault for key, fault in self.faults.items()
                if (key.rule, key.severity) == (rule, severity)]


def judges_of(evidence: Evidence) -> dict[str, Judge]:
    return {rule.id: rule.judge for rule in evidence.rules if hasattr(rule, "judge")}


def judgement_of(evidence: Evidence) -> Judgement:
    """Return the judgement of the runs so far. It is worked out again only when they change."""
    made, habits = need(evidence.runs), need(evidence.habits)
    state, last = evidence.memo.get(Judgement, (None, None))
    if state != (len(made), habits.dropped):
        code = need(evidence.code)
        runs = last.runs if last else Runs((), habits, evidence.options, code.own_modules,
                                           code.beside_program)
        last = _judge(made, replace(runs, habits=habits), judges_of(evidence))
        evidence.memo[Judgement] = (len(made), habits.dropped), last
    assert isinstance(last, Judgement)
    return last


def _judge(made: Sequence[Run], earlier: Runs, judges: Mapping[str, Judge]) -> Judgement:
    """Return the faults in these runs. `earlier` holds the mazes that are measured already."""
    best, dropped = _best_run_of_each_case(made), earlier.habits.dropped
    runs = earlier.replaced([run for run in best if not run.case.without])
    faults, applied = find_faults(runs, judges)
    with_keys = Faults()
    if dropped:  # then the runs that count are those without these keys
        with_keys = faults
        runs = runs.replaced([run for run in best if run.case.without == dropped])
        faults, applied = find_faults(runs, judges)
    unconfirmed = {key: fault for key, fault in (faults | with_keys).items()
                   if not fault.is_confirmed and (key in faults or key.kind == OWN_REFUSED)}
    confirmed = {key: fault for key, fault in faults.items() if fault.is_confirmed}
    confirmed |= set_aside(with_keys, faults, dropped)
    confirmed |= _not_seen_again(made, runs, judges, faults)
    return Judgement(runs, confirmed, applied, unconfirmed)


def _best_run_of_each_case(made: Sequence[Run]) -> list[Run]:
    """Return for each case the run that is most like what a person would have seen."""
    best: dict[Case, Run] = {}
    for run in made:
        earlier = best.get(run.case)
        if run.case.watch or earlier and _trust_in(run) <= _trust_in(earlier):
            continue
        # An animation may just take too long in real time, which neither shows nor clears a fault.
        if earlier and run.case.in_real_time and run.ending in ("timeout", "cut") and (
            earlier.ending != "timeout" and (earlier.words.traceback or not run.is_whole)
        ):
            continue
        best[run.case] = run
    return list(best.values())


def _trust_in(run: Run) -> tuple[bool, bool, bool]:
    """Return a value that is greater for a run that is more like what a person would see."""
    return is_proof(run), run.is_faithful, run.case.is_faithful


def _not_seen_again(
    made: Sequence[Run], runs: Runs, judges: Mapping[str, Judge], faults: Faults
) -> Faults:
    """Return the faults of mazes that a rerun did not repeat, as with a seed from the clock."""
    lost = []
    for run in made:
        again = runs.of(run.case)
        if again and again.is_whole and run.is_whole and run.ending != "cut" and (
            again.content != run.content and not run.case.compared_with
            and not again.case.in_real_time
        ):
            lost.append(run)
    found = Faults()
    for key, fault in find_faults(runs.replaced(lost), judges)[0].items() if lost else ():
        if key.severity == "error" and key not in faults and fault.seen[0][1].cells:
            why = "The same config gave another maze the next time, so this is only a warning."
            found |= as_warning(key, fault._replace(applied=list(runs.all)), why)
    return found


def remaining_plan(evidence: Evidence) -> list[list[Case]]:
    """Return the steps of the plan, with only the cases that have not been run."""
    habits = need(evidence.habits)
    if not habits.plan:
        return []
    steps = [[case.leaving_out(habits.dropped) for case in step] for step in habits.plan]
    if habits.dropped:
        examples = [case.but(is_faithful=True).leaving_out(habits.dropped)
                    for case in habits.working_cases]
        own = [case for case in habits.plan[0] if case.kind == "own"]  # with all of its keys too
        steps[0] = [*examples, *own, *steps[0]]
    done = {run.case for run in need(evidence.runs)}
    return [[case for case in step if case not in done] for step in steps]


def why_left_out(evidence: Evidence, step: int) -> Callable[[Case], str]:
    """Return a function that tells why a case of this step is not run, or '' if it is run."""
    judgement, habits = judgement_of(evidence), need(evidence.habits)
    hangs = Counter(run.case.group for run in judgement.runs.all if run.ending in STOPPED
                    and not (run.case.kind == "example" and habits.may_be_slow(run.case)))
    is_short = step > 0 and habits.is_heavy and judgement.has_failed

    def why(case: Case) -> str:
        if case.is_valid and hangs["example", case.perfect]:
            return SKIPPED_AFTER_A_HANG
        if hangs[case.group] >= case.enough_hangs:
            return SKIPPED_AFTER_A_HANG
        return SKIPPED_AS_SLOW if is_short and not evidence.wants_all_runs else ""
    return why


def obstacle_of(evidence: Evidence, runs: Sequence[Run]) -> Unavailable | None:
    return find_obstacle(runs, need(evidence.habits), need(evidence.code).own_modules,
                         evidence.as_is)


def outcome_of(rule: Any, evidence: Evidence) -> Outcome:
    """Return what a rule about runs says of all of them. Raises Unavailable."""
    judgement, habits = judgement_of(evidence), need(evidence.habits)
    errors, warnings = (judgement.faults_of(rule.id, each) for each in ("error", "warning"))
    obstacle = obstacle_of(evidence, judgement.runs.all)
    # Bad configs need no maze, so what they show stands whatever else is in the way.
    if obstacle and not (errors and rule.part == "invalid" and judgement.runs.starts):
        raise obstacle
    if habits.working_run is None and not judgement.has_failed:
        raise Unavailable("The program wrote no maze.", "Check the rules output and crash to see "
                          "why.", judgement.runs.all[0].words.tail)
    doubt = None if errors else _doubt_about(rule.id, judgement)
    if not (errors or warnings):
        if doubt:
            raise doubt
        return _without_a_fault(rule, evidence)
    broken = len(runs_of(errors or warnings))
    applied = max(broken, judgement.applied[rule.id])
    return Outcome(f"{broken} of {counted(applied, 'run')}",
                   [placed_finding(fault, evidence) for fault in errors + warnings],
                   obstacle=doubt)


def _doubt_about(rule: str, judgement: Judgement) -> Unavailable | None:
    """Return an obstacle if a failure of the rule could neither be confirmed nor cleared."""
    for key, fault in judgement.unconfirmed.items():
        if (key.rule, key.severity) == (rule, "error"):
            return Unavailable(
                "A quick run showed a fault that mazecheck could not confirm in a full run.",
                "Run mazecheck again with a longer --timeout, or on a machine that is not busy.",
                fault.seen[0][1].message)
    return None


def placed_finding(fault: Fault, evidence: Evidence) -> Finding:
    """Return the finding for a fault, with its place in the code if one was found."""
    run, found = fault.shown
    place = evidence.memo.get(Place, {}).get((run.case, found.rule, found.kind))
    return with_place(finding_of(fault, judgement_of(evidence).runs, evidence.window), place,
                      evidence.folder)


def _without_a_fault(rule: Any, evidence: Evidence) -> Outcome:
    """Return a pass, or a skip if the rule had too few runs to pass."""
    applied = judgement_of(evidence).applied[rule.id]
    if need(evidence.habits).working_run is None:
        return skip("The program wrote no maze.")
    reasons = [why_left_out(evidence, number)(case)
               for number, step in enumerate(remaining_plan(evidence))
               for case in [each for each in step if each.part == rule.part][:1]]
    if reasons and applied < _FEW_RUNS[rule.family]:
        return skip(f"There were too few runs. {reasons[-1]}".strip())
    if not applied:
        if rule.mode and evidence.options.mode not in ("auto", rule.mode):
            return not_applicable("It is a rule for the other mode.")
        return skip("No run gave a maze that this rule could check.")
    return Outcome(counted(applied, "run"), is_cut_short=bool(reasons))
