"""What a program's runs say as a whole: their numbers, and the notes about them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ...evidence.configs import USUAL_OUTPUT
from ...evidence.project import Evidence, need
from ...evidence.run import Run
from ...evidence.case import Case
from ...evidence.showing import config_in_short
from ...model.graded import RunCounts
from ...model.words import counted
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
    """Return some cases of each fault, and the cases that those are compared with."""
    runs = [run for fault in judgement.faults.values() for run, _ in fault.seen[:_MOST_RECHECKED]]
    pairs = [judgement.runs.of(run.case.compared_with) for run in runs if run.case.compared_with]
    return list(dict.fromkeys(run.case.but(is_faithful=False)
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
    """Return their number in all Pac-Man mazes together, or None if there is no such maze."""
    counts = [result.stats.real_dead_ends for result in runs.results
              if result.mode == "pacman" and result.stats]
    return sum(counts) if counts else None


def notes(evidence: Evidence) -> Iterator[str]:
    """Yield what a reader should know about how the program was run."""
    runs, habits = judgement_of(evidence).runs, need(evidence.habits)
    if any("mlx" in run.events for run in runs.all):
        yield "mazecheck ran the program with a stand-in for mlx, so no window was opened."
    if habits.saving.is_found:
        yield f"The program wrote its maze after mazecheck typed {habits.saving.keys}."
    own = next((run for run in runs.all if run.case.kind == "own"), None)
    if own and not own.maze and habits.template.output_name == USUAL_OUTPUT != own.case.output:
        yield f"mazecheck used OUTPUT_FILE={USUAL_OUTPUT} in its own configs."
    verdicts = map(runs.verdict, runs.all)
    for reason in dict.fromkeys(each.reason for each in verdicts if each.kind == "ours"):
        yield f"An error in some runs was not counted. {reason}"
    left_out: Counter[str] = Counter()
    for number, step in enumerate(remaining_plan(evidence)):
        left_out.update(map(why_left_out(evidence, number), step))
    for reason, count in left_out.items():
        yield f"mazecheck left out {counted(count, 'run')}. {reason}".strip()
    if added := habits.addition.what:
        yield f"mazecheck made {added} available to the program, so that it could start."


def facts(evidence: Evidence, counts: RunCounts) -> str:
    """Return one line on what was run."""
    habits = need(evidence.habits)
    parts = [f"{counted(counts.total, 'run')} with {habits.pythons.program.name}"]
    if habits.template.source:
        parts.append(f"configs made from {habits.template.source}")
    if evidence.is_contained:
        parts.append("in a sandbox")
    if counts.excused:
        parts.append(f"{counted(counts.excused, 'run')} allowed to give no maze")
    return ", ".join(parts)


def trace(judgement: Judgement) -> Iterator[str]:
    """Yield for each run how it was classed, and what each rule found in it."""
    runs, found = judgement.runs, defaultdict(list)
    for state, faults in (("", judgement.faults), ("not confirmed: ", judgement.unconfirmed)):
        for fault in faults.values():
            for run, finding in fault.seen:
                found[run.case].append(f"{state}{finding.severity}[{finding.rule}]: "
                                       f"{finding.headline} {finding.got}".strip())
    for run in runs.all:
        label, verdict = run.case.label, runs.verdict(run)
        yield f"{label}: classed as {verdict.kind}: {verdict.reason}"
        if verdict.kind == "refused" and run.case.is_valid and runs.said(run):
            word, reason = refusal(run, runs)
            yield f"{label}: the refusal is {word}: {reason}"
        for line in found[run.case] or ["no rule found a fault"]:
            yield f"{label}: {line}"


def messages(runs: Runs) -> tuple[tuple[str, str], ...]:
    """Return each invalid config with the program's answer to it, for a person to judge."""
    answers = {}
    for run in runs.all:
        if not run.case.is_valid:
            crash = runs.verdict(run).crash
            config = config_in_short(runs.habits.template, run.case)
            answers[config] = crash.error if crash else runs.gist(run)
    return tuple(answers.items())
