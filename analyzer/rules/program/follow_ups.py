"""What to run next. Each follow-up is a generator of cases, and starts nothing itself."""

from collections.abc import Iterator
from itertools import islice

from ...evidence.case import Case
from ...evidence.project import Evidence, need
from ...evidence.run import Run
from ...evidence.variations import resized, with_seeds
from ...evidence.weights import WEIGHTS
from . import refusals
from .faults import Fault, FaultKey, needs_real_time
from .judgement import judgement_of, judges_of, remaining_plan, why_left_out
from .optional import keys_to_blame
from .places import Place, find_places
from .questions import Questions, ask

_MOST_RERUNS = 100  # of a fault whose first rerun did not show it
_MOST_IN_REAL_TIME = 3  # of those, since each may take the whole timeout
_SEEDS_AT_THE_42 = 5


def follow_ups(evidence: Evidence) -> Questions[None]:
    """Run the plan step by step. The caller adds each run to the evidence before it goes on."""
    asked: set[Case] = set()
    suspected: set[FaultKey] = set()
    while True:
        yield from _explain_refusals(evidence)
        yield from _confirm_faults(evidence)
        yield from _blame_optional_keys(evidence, suspected)
        cases = [case for case in _next_step(evidence) if case not in asked]
        if not cases:
            cases = [case for case in _near_the_smallest_42(evidence) if case not in asked]
        if not cases:
            break
        asked.update(cases)
        yield cases
    evidence.memo[Place] = yield from find_places(_commonest_faults(evidence), evidence.rules)


def _explain_refusals(evidence: Evidence) -> Questions[None]:
    """Run the cases that tell what it is that the program refuses."""
    habits = need(evidence.habits)
    asked = {run.case for run in need(evidence.runs)}
    while habits.working_run:
        cases = [case.but(is_faithful=False, in_real_time=False).leaving_out(habits.dropped)
                 for case in refusals.questions(judgement_of(evidence).runs)]
        if asked.issuperset(cases):
            return
        yield from ask([case for case in cases if case not in asked], "what does it refuse?")
        asked.update(cases)


def _confirm_faults(evidence: Evidence) -> Questions[None]:
    """Run each fault's best case as a person would. If that clears it, run its other cases."""
    asked = {(run.case, run.case.in_real_time) for run in need(evidence.runs)
             if run.case.is_faithful}
    # Each number comes twice, since a faithful run may show a fault that needs real time.
    for most in (1, 1, _MOST_RERUNS, _MOST_RERUNS):
        cases = [case for case in _reruns(evidence, most)
                 if (case, case.in_real_time) not in asked]
        asked.update((case, case.in_real_time) for case in cases)
        yield from ask(cases, "is the fault real?")


def _reruns(evidence: Evidence, most: int) -> Iterator[Case]:
    """Yield up to `most` faithful cases for each fault that is not confirmed yet."""
    judgement, saving_keys = judgement_of(evidence), need(evidence.habits).saving.keys
    failed = {key.rule for key in judgement.faults if key.severity == "error"}
    too_slow = {run.case for run in need(evidence.runs)
                if run.case.in_real_time and run.ending == "timeout"}
    for key, fault in judgement.unconfirmed.items():
        runs = [run for run, _ in fault.seen]
        # A hang costs the whole timeout, so it is not confirmed where it would change nothing.
        if runs[0].ending == "timeout" and (key.rule in failed or most > 1):
            continue
        if needs_real_time(runs[0]):
            if any(run.case in too_slow for run in runs):
                continue  # its other cases are no smaller, so they would take too long as well
            runs = sorted(runs, key=_cells_to_animate)[:_MOST_IN_REAL_TIME]
        for run in runs[:most]:
            yield run.case.but(is_faithful=True, in_real_time=needs_real_time(run),
                               keys=max(run.keys, saving_keys, key=len))


def _cells_to_animate(run: Run) -> float:
    """Return the size of a run's grid. An own config whose size is unknown counts as large."""
    return run.case.width * run.case.height or float("inf")


def _blame_optional_keys(evidence: Evidence, suspected: set[FaultKey]) -> Questions[None]:
    """Find the optional keys behind the new faults. The plan then goes on without them."""
    habits, judgement = need(evidence.habits), judgement_of(evidence)
    if habits.dropped or not (habits.working_run and habits.template.optional_keys):
        return
    new = {key: fault for key, fault in judgement.faults.items() if key not in suspected}
    suspected.update(new)
    keys = yield from keys_to_blame(new, judgement.runs, judges_of(evidence))
    if keys:
        evidence.habits = habits._replace(dropped=keys)


def _next_step(evidence: Evidence) -> list[Case]:
    for number, step in enumerate(remaining_plan(evidence)):
        why = why_left_out(evidence, number)
        if cases := [case for case in step if not why(case)]:
            return cases
    return []


def _near_the_smallest_42(evidence: Evidence) -> list[Case]:
    """Return cases where the 42 has hardly a margin, so it may seal cells or prevent loops."""
    habits, runs = need(evidence.habits), judgement_of(evidence).runs
    tries_sizes = any(case.kind == "tiny" for step in habits.plan[1:] for case in step)
    if habits.is_heavy or not (tries_sizes and runs.sizes_with_pattern):
        return []
    width = max(5, min(width for width, _ in runs.sizes_with_pattern))
    height = max(5, min(height for _, height in runs.sizes_with_pattern))
    why, cases = why_left_out(evidence, 0), []
    for model in habits.working_cases if width * height < 1000 else ():
        model = model.but(purpose="the smallest 42").leaving_out(habits.dropped)
        for size in ((width, height), (width + 1, height + 1)):
            cases += with_seeds(resized(model, *size), _SEEDS_AT_THE_42)
    return [case for case in cases if not why(case)]


def _commonest_faults(evidence: Evidence) -> list[Fault]:
    """Return the faults whose place is worth one more run."""
    faults = sorted(judgement_of(evidence).faults.values(),
                    key=lambda fault: (fault.shown[1].severity != "error", -len(fault.seen)))
    unplaced = (fault for fault in faults if not fault.shown[1].file)
    return list(islice(unplaced, WEIGHTS[need(evidence.habits).weight].places))
