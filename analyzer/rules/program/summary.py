"""What a program's runs say as a whole: their numbers, and the notes about them."""

from collections import Counter
from collections.abc import Iterator

from ...evidence.configs import USUAL_OUTPUT
from ...evidence.project import Evidence, need
from ...evidence.run import Run
from ...evidence.case import Case
from ...model.graded import RunCounts
from ...model.words import counted, joined
from .faults import runs_of
from .judgement import Judgement, judgement_of, remaining_plan, why_left_out
from .refusals import refusal
from .runs import Runs

_MOST_RECHECKED = 12


def failed_runs(judgement: Judgement) -> list[Run]:
    is_strict = judgement.runs.options.strict
    return runs_of(fault for kind, fault in judgement.faults.items()
                   if kind.severity == "error" or is_strict)


def cases_to_recheck(judgement: Judgement) -> list[Case]:
    """Some for each fault, with those that they are compared with."""
    runs = [run for fault in judgement.faults.values() for run, _ in fault.seen[:_MOST_RECHECKED]]
    pairs = [judgement.runs.named(run.case.repeats) for run in runs if run.case.repeats]
    return list(dict.fromkeys(run.case._replace(is_faithful=False)
                              for run in (*pairs, *runs) if run))


def count_runs(judgement: Judgement) -> RunCounts:
    runs = judgement.runs
    by_rule = {rule: (len(runs_of(judgement.faults_of(rule, "error"))), applied)
               for rule, applied in judgement.applied.items() if applied}
    return RunCounts(len(runs.all), len(runs.results), len(failed_runs(judgement)), by_rule,
                     sum(is_excused(run, runs) for run in runs.all))


def is_excused(run: Run, runs: Runs) -> bool:
    kind = runs.verdict(run).kind
    if kind == "ours" or run.case.is_valid and runs.fell_back(run):
        return True
    is_refused = kind == "refused" and run.case.is_valid and bool(runs.said(run))
    return is_refused and refusal(run, runs).word == "allowed"


def real_dead_ends(runs: Runs) -> int | None:
    """Over all boards; None if there is none."""
    counts = [result.stats.real_dead_ends for result in runs.results
              if result.mode == "pacman" and result.stats]
    return sum(counts) if counts else None


def notes(evidence: Evidence) -> Iterator[str]:
    runs, habits = judgement_of(evidence).runs, need(evidence.habits)
    events = frozenset().union(*(run.events for run in runs.all))
    stand_ins = [what for event, what in (("slept", "sleeps took no time"),
                                          ("mlx", "a stand-in replaced mlx")) if event in events]
    if stand_ins:
        yield f"{joined(stand_ins)} (not with --as-is)"
    if habits.saving.is_found:
        yield f"it writes its maze after the keys {habits.saving.keys}"
    own = runs.named("own-config")
    if own and not own.maze and habits.template.output_name == USUAL_OUTPUT != own.case.output:
        yield f"all other runs had OUTPUT_FILE={USUAL_OUTPUT}"
    verdicts = map(runs.verdict, runs.all)
    for reason in dict.fromkeys(each.reason for each in verdicts if each.kind == "ours"):
        yield f"a crash was not counted: {reason}"
    left_out = Counter((why(case) or "the follow-ups took too many rounds")
                       for number, step in enumerate(remaining_plan(evidence))
                       if (why := why_left_out(evidence, number)) is not None for case in step)
    for reason, count in left_out.items():
        yield f"{counted(count, 'run')} left out, as {reason}"
    if added := habits.addition.what:
        yield f"it ran with {added}" + " on the import path" * ("," not in added)


def facts(evidence: Evidence, counts: RunCounts) -> str:
    habits = need(evidence.habits)
    source = habits.template.source
    return (f"{counted(counts.total, 'run')} with {habits.pythons.program.name}, from "
            + (f"its {source}" if source else "a plain config, as it has none")
            + ", in a sandbox" * evidence.is_contained
            + f"; {counts.excused} excused" * bool(counts.excused))


def trace(runs: Runs) -> Iterator[str]:
    """Yield how each run was classed."""
    for run in runs.all:
        verdict = runs.verdict(run)
        yield f"{run.case.name}: classed as {verdict.kind}: {verdict.reason}"
        if verdict.kind == "refused" and run.case.is_valid and runs.said(run):
            yield "%s: its refusal is %s: %s" % (run.case.name, *refusal(run, runs))


def messages(runs: Runs) -> tuple[tuple[str, str], ...]:
    """What it said to each bad config, for a person to judge."""
    usual = set((runs.all[0].config or "").splitlines())

    def given(run: Run) -> str:
        changed = [line for line in (run.config or "").splitlines()
                   if line not in usual and not line.upper().startswith("PERFECT=TRUE")]
        return f"{run.case.name}: {'  '.join(changed)}" if changed else run.case.name

    return tuple((given(run), crash.error if (crash := runs.verdict(run).crash)
                  else runs.gist(run))
                 for run in runs.all if not run.case.is_valid)
