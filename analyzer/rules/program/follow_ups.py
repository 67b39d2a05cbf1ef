"""What to run next, given the runs so far. Like any rule, it starts nothing itself."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice

from ...evidence.project import Evidence, need
from ...evidence.run import STOPPED
from ...evidence.case import Case
from ...evidence.variations import resized, with_seeds
from . import refusals
from .faults import condition_for
from .judgement import Judgement, judgement_of, judges_of, remaining_plan, why_left_out
from .places import watched_cases

_MOST_RERUNS = 100  # of one fault in a round
_MOST_QUESTIONS = 300  # runs, beyond the plan
_SEEDS_AT_THE_42 = 5
_MOST_PLACES = 16, 16, 4, 1  # faults that are watched, by the program's weight


def follow_ups(evidence: Evidence) -> list[Case]:
    """Return the cases of the first open question; none once all are answered."""
    judgement = judgement_of(evidence)
    done = {(run.case.name, run.case.is_faithful) for run in need(evidence.runs)}
    for question in (_refused, _to_confirm, _optional_keys, _next_step, _where_the_42_begins,
                     _where_and_when):
        cases = {case.name: case for case in question(judgement, evidence)
                 if done.isdisjoint({(case.name, case.is_faithful), (case.name, True)})}
        if cases:
            return list(cases.values())
    return []


def _refused(judgement: Judgement, evidence: Evidence) -> Iterable[Case]:
    return (case._replace(is_faithful=False).leaving_out(judgement.blame.keys)
            for case in refusals.questions(judgement.runs) if judgement.runs.habits.model)


def _to_confirm(judgement: Judgement, evidence: Evidence) -> Iterator[Case]:
    """Each fault's best case is run faithfully. If that has cleared it, so are its others."""
    failed = {key.rule for key in judgement.faults if key.severity == "error"}
    habits = judgement.runs.habits
    cleared = _cleared(judgement, evidence)
    for key, fault in judgement.unconfirmed.items():
        is_hang = fault.seen[0][0].ending == "timeout"
        if is_hang and key.rule in failed:
            continue  # it would cost the whole timeout, and fail no further rule
        for run, _ in fault.seen[:_MOST_RERUNS if key.rule in cleared and not is_hang else 1]:
            yield run.case._replace(is_faithful=True,
                                    keys=max(run.keys, habits.saving.keys, key=len))


def _cleared(judgement: Judgement, evidence: Evidence) -> set[str]:
    """Return the rules that a quick run broke, and its faithful rerun did not."""
    runs, judges = judgement.runs, judges_of(evidence)
    return {rule for run in need(evidence.runs)
            if (again := runs.named(run.case.name)) and again is not run
            for rule, judge in judges.items() if judge(run, runs) and not judge(again, runs)}


def _optional_keys(judgement: Judgement, evidence: Evidence) -> Iterable[Case]:
    return judgement.blame.questions


def _next_step(judgement: Judgement, evidence: Evidence) -> list[Case]:
    for number, step in enumerate(remaining_plan(evidence)):
        why = why_left_out(evidence, number)
        if cases := [case for case in step if not why(case)]:
            return cases
    return []


def _where_the_42_begins(judgement: Judgement, evidence: Evidence) -> Iterator[Case]:
    """A 42 with hardly a margin seals cells, and leaves little room for loops."""
    habits, sizes = judgement.runs.habits, judgement.runs.sizes_with_pattern
    if habits.is_heavy or not sizes or any(remaining_plan(evidence)) or not any(
        case.kind == "tiny" for step in habits.plan[1:] for case in step
    ):
        return
    width, height = (max(5, min(size[axis] for size in sizes)) for axis in (0, 1))
    why = why_left_out(evidence, 0)
    for run in judgement.runs.all:
        if run.case.kind == "example" and run.maze and width * height < 1000:
            for size in ((width, height), (width + 1, height + 1)):
                yield from filterfalse(why, with_seeds(resized(run.case, *size),
                                                       _SEEDS_AT_THE_42))


def _where_and_when(judgement: Judgement, evidence: Evidence) -> Iterable[Case]:
    """Neither waits for the other, so they share the cores."""
    return *_places(judgement, evidence), *_conditions(judgement, evidence)


def _conditions(judgement: Judgement, evidence: Evidence) -> Iterator[Case]:
    habits, runs = judgement.runs.habits, judgement.runs
    if habits.is_heavy or len(runs.all) > sum(map(len, habits.plan)) + _MOST_QUESTIONS:
        return
    why = why_left_out(evidence, 0)
    for key, fault in judgement.faults.items():
        if not key.doubt and fault.shown[0].ending not in STOPPED:
            yield from filterfalse(why, condition_for(fault, runs).questions)


def _places(judgement: Judgement, evidence: Evidence) -> Iterator[Case]:
    commonest = sorted(judgement.faults.values(), key=lambda fault: (
        fault.shown[1].severity != "error", -len(fault.seen)))
    watched = filter(None, (watched_cases(*fault.shown) for fault in commonest))
    for cases in islice(watched, _MOST_PLACES[judgement.runs.habits.weight]):
        yield from cases
