"""What a program's runs say as a whole: their numbers, and the notes about them."""

from collections import Counter
from collections.abc import Iterator

from ...model.graded import Runs
from ...model.words import counted, joined
from ...project.program.configs import USUAL_OUTPUT
from ...project.program.run import Run
from ...project.program.trial import Trial
from .faults import runs_of
from .refusals import refusal
from .results import Results
from .run_set import RunSet

_MOST_RECHECKED = 12


def failed_runs(results: Results) -> list[Run]:
    is_strict = results.runs.options.strict
    return runs_of(fault for kind, fault in results.faults.items()
                   if kind.severity == "error" or is_strict)


def trials_to_recheck(results: Results) -> list[Trial]:
    """Some for each fault, with those that they are compared with."""
    runs = [run for fault in results.faults.values() for run, _ in fault.seen[:_MOST_RECHECKED]]
    pairs = [results.runs.named(run.trial.repeats) for run in runs if run.trial.repeats]
    return list(dict.fromkeys(run.trial for run in (*pairs, *runs) if run))


def count_runs(results: Results) -> Runs:
    runs = results.runs
    by_rule = {rule: (len(runs_of(results.faults_of(rule, "error"))), applied)
               for rule, applied in results.applied.items() if applied}
    return Runs(len(runs.all), len(runs.results), len(failed_runs(results)), by_rule,
                sum(is_excused(run, runs) for run in runs.all))


def is_excused(run: Run, runs: RunSet) -> bool:
    kind = runs.verdict(run).kind
    if kind == "ours" or run.trial.is_valid and runs.fell_back(run):
        return True
    is_refused = kind == "refused" and run.trial.is_valid and bool(runs.said(run))
    return is_refused and refusal(run, runs).word == "allowed"


def real_dead_ends(runs: RunSet) -> int | None:
    """Over all boards; None if there is none."""
    counts = [result.stats.real_dead_ends for result in runs.results
              if result.mode == "pacman" and result.stats]
    return sum(counts) if counts else None


def notes(results: Results) -> Iterator[str]:
    runs, program = results.runs, results.campaign.program
    events = frozenset().union(*(run.events for run in runs.all))
    stand_ins = [what for event, what in (("slept", "sleeps took no time"),
                                          ("mlx", "a stand-in replaced mlx")) if event in events]
    if stand_ins:
        yield f"{joined(stand_ins)} (not with --as-is)"
    if runs.saving.is_found:
        yield f"it writes its maze after the keys {runs.saving.keys}"
    own = runs.named("own-config")
    if own and not own.maze and program.template.output_name == USUAL_OUTPUT != own.trial.output:
        yield f"all other runs had OUTPUT_FILE={USUAL_OUTPUT}"
    verdicts = map(runs.verdict, runs.all)
    for reason in dict.fromkeys(each.reason for each in verdicts if each.kind == "ours"):
        yield f"a crash was not counted: {reason}"
    if results.left_out:
        kind = Counter(trial.kind for trial in results.left_out).most_common(1)[0][0]
        yield (f"{counted(len(results.left_out), 'run')} left out (mostly {kind}), as "
               f"{results.why_left_out}; --runs 120 makes all")
    names = {kind.name for kind in results.faults if kind.rule == "seed"}
    if failed_runs(results) and names & {"differs", "unknown", "refused"}:
        yield "its seed does not hold, so a replay may not show the fault"


def messages(runs: RunSet) -> tuple[tuple[str, str], ...]:
    """What it said to each bad config, for a person to judge."""
    usual = set((runs.all[0].config or "").splitlines())

    def given(run: Run) -> str:
        changed = [line for line in (run.config or "").splitlines()
                   if line not in usual and not line.upper().startswith("PERFECT=TRUE")]
        return f"{run.trial.name}: {'  '.join(changed)}" if changed else run.trial.name

    return tuple((given(run), crash.error if (crash := runs.verdict(run).crash)
                  else runs.gist(run))
                 for run in runs.all if not run.trial.is_valid)
