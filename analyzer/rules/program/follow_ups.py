"""What to run next, given the runs so far. Like any rule, it starts nothing itself."""

from collections.abc import Iterable, Iterator

from ...evidence.project import Evidence, need
from ...evidence.trial import Trial
from . import refusals
from .judgement import Judgement, judgement_of, judges_of, remaining_plan, why_left_out

_MOST_RERUNS = 100  # of one fault in a round


def follow_ups(evidence: Evidence) -> list[Trial]:
    """Return the trials of the first open question; none once all are answered."""
    judgement = judgement_of(evidence)
    done = {(run.trial.name, run.trial.is_faithful) for run in need(evidence.runs)}
    for question in (_refused, _to_confirm, _optional_keys, _next_step):
        trials = {trial.name: trial for trial in question(judgement, evidence)
                  if done.isdisjoint({(trial.name, trial.is_faithful), (trial.name, True)})}
        if trials:
            return list(trials.values())
    return []


def _refused(judgement: Judgement, evidence: Evidence) -> Iterable[Trial]:
    return (trial._replace(is_faithful=False).leaving_out(judgement.blame.keys)
            for trial in refusals.questions(judgement.runs) if judgement.runs.habits.model)


def _to_confirm(judgement: Judgement, evidence: Evidence) -> Iterator[Trial]:
    """Each fault's best case is run faithfully. If that has cleared it, so are its others."""
    failed = {key.rule for key in judgement.faults if key.severity == "error"}
    habits = judgement.runs.habits
    cleared = _cleared(judgement, evidence)
    for key, fault in judgement.unconfirmed.items():
        is_hang = fault.seen[0][0].ending == "timeout"
        if is_hang and key.rule in failed:
            continue  # it would cost the whole timeout, and fail no further rule
        for run, _ in fault.seen[:_MOST_RERUNS if key.rule in cleared and not is_hang else 1]:
            yield run.trial._replace(is_faithful=True,
                                     keys=max(run.keys, habits.saving.keys, key=len))


def _cleared(judgement: Judgement, evidence: Evidence) -> set[str]:
    """Return the rules that a quick run broke, and its faithful rerun did not."""
    runs, judges = judgement.runs, judges_of(evidence)
    return {rule for run in need(evidence.runs)
            if (again := runs.named(run.trial.name)) and again is not run
            for rule, judge in judges.items() if judge(run, runs) and not judge(again, runs)}


def _optional_keys(judgement: Judgement, evidence: Evidence) -> Iterable[Trial]:
    return judgement.blame.questions


def _next_step(judgement: Judgement, evidence: Evidence) -> list[Trial]:
    for number, step in enumerate(remaining_plan(evidence)):
        why = why_left_out(evidence, number)
        if trials := [trial for trial in step if not why(trial)]:
            return trials
    return []
