"""What a program's runs show: the plan is run step by step, and each fault is confirmed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import Any, NamedTuple

from ...model.errors import Unavailable
from ...model.rule import Outcome, skip
from ...model.words import counted
from ...project.program.campaign import Campaign
from ...project.program.driver import log
from ...project.program.run import STOPPED, Run
from ...project.program.trial import Trial
from ...project.project import Project
from . import refusals
from .confirm import confirm
from .faults import Fault, Faults, Judge, find_faults, finding_of, runs_of
from .obstacle import find_obstacle
from .optional import Tried, doubts, without_keys
from .run_set import RunSet

BUDGET = 5.0  # seconds of CPU time, after which a program that has failed is run no further
_SLOW = BUDGET / 4  # for one faithful run
MOST_STOPPED = 5  # runs of one kind that may have to be stopped before the rest are left out
_RECHECK_STEP = 8


class Results(NamedTuple):
    campaign: Campaign
    runs: RunSet
    faults: Faults
    left_out: Sequence[Trial] = ()
    why_left_out: str = ""
    applied: Mapping[str, int] = {}  # by rule, the number of runs
    obstacle: Unavailable | None = None

    @property
    def has_failed(self) -> bool:
        return any(kind.severity == "error" for kind in self.faults)

    def faults_of(self, rule: str, severity: str) -> list[Fault]:
        return [fault for kind, fault in self.faults.items() if kind[:2] == (rule, severity)]


def results_of(project: Project) -> Results:
    return project.once(Results, lambda: _gather(project))


def obstacle_of(project: Project, campaign: Campaign, runs: Sequence[Run]) -> Unavailable | None:
    return find_obstacle(runs, campaign.program.pythons, campaign.saving,
                         project.code().own_modules, project.setup.as_is)


def _gather(project: Project) -> Results:
    rules: list[Any] = [rule for rule in project.asking if hasattr(rule, "judge")]
    judges, parts = {rule.id: rule.judge for rule in rules}, {rule.part for rule in rules}
    # The first runs often show that an optional key is to blame, which spares a whole plan.
    results = _confirmed(project, judges, project.campaign(), project.campaign().first)
    set_aside, tried = Faults(), Tried()
    if plain := without_keys(results.faults, results.runs, judges, results.campaign, tried):
        own = [trial for trial in _trials(project, results.campaign, parts) if trial.is_own][:1]
        results = _run_step(project, judges, results, own)
        set_aside = doubts(results.faults, results.campaign, plain)
        results = _confirmed(project, judges, plain, plain.first)
    results = _run_plan(project, judges, parts, results)
    if plain := without_keys(results.faults, results.runs, judges, results.campaign, tried):
        set_aside |= doubts(results.faults, results.campaign, plain)
        results = _run_plan(project, judges, parts,
                            _confirmed(project, judges, plain, plain.first))
    # What it does without the keys counts, and the rest is a warning.
    faults = results.faults | {
        kind: fault for kind, fault in set_aside.items()
        if kind._replace(severity="error", doubt="") not in results.faults}
    _log_verdicts(results.runs)
    return results._replace(faults=faults, applied=find_faults(results.runs, judges)[1],
                            obstacle=obstacle_of(project, results.campaign, results.runs.all))


def _confirmed(
    project: Project, judges: Mapping[str, Judge], campaign: Campaign,
    runs: Sequence[Run] | RunSet,
) -> Results:
    setup = project.setup
    if not isinstance(runs, RunSet):
        runs = RunSet(runs, campaign.program.template, setup.options, project.code().own_modules,
                      campaign.program.takes_seed, campaign.saving)
    is_slow = setup.has_budget and any(run.cost > _SLOW for run in campaign.first)
    return Results(campaign, *confirm(runs, judges, campaign.again, setup.timeout,
                                      setup.has_budget, is_slow))


def _steps(project: Project, campaign: Campaign, parts: set[str]) -> Iterator[list[Trial]]:
    """Those of the plan's trials that the rules need; or for --failed, the ones that failed."""
    steps = campaign.steps(project.setup.runs)
    if project.setup.recheck is not None and campaign.model:
        again = [trial for trial in project.setup.recheck
                 if trial not in [run.trial for run in campaign.first]]
        steps = [again[n:n + _RECHECK_STEP] for n in range(0, len(again), _RECHECK_STEP)]
    for step in steps:
        yield [trial for trial in step if trial.part in parts
               and (campaign.program.takes_seed or trial.part != "seed")]


def _trials(project: Project, campaign: Campaign, parts: set[str]) -> list[Trial]:
    return [trial for step in _steps(project, campaign, parts) for trial in step]


def _run_plan(
    project: Project, judges: Mapping[str, Judge], parts: set[str], results: Results
) -> Results:
    steps, announced = list(_steps(project, results.campaign, parts)), set[str]()
    total, left_out, why = sum(map(len, steps)) + len(results.runs.all), list[Trial](), ""
    while steps:
        step = steps.pop(0)
        if _can_do_all(results, total):
            step, steps = sum(steps, step), []
        if hanging := _hanging_kinds(results, 1 if project.setup.has_budget else MOST_STOPPED):
            left_out += [trial for trial in step if trial.kind in hanging]
            why = "others of their kind had to be stopped"
        project.setup.doing("runs", f"running it: {len(results.runs.all)} of {total} configs")
        results = _run_step(project, judges, results,
                            [trial for trial in step if trial.kind not in hanging])
        if not results.campaign.program.template.optional_keys:  # which might yet excuse it
            for kind in results.faults:
                if kind.severity == "error" and kind.rule not in announced:
                    announced.add(kind.rule)
                    project.setup.failed(kind.rule)
        if not any(steps):
            continue
        # Bad configs are not counted, since most are refused at once.
        if reason := _why_enough(project, results, sum(trial.is_valid for trial in steps[0])):
            left_out, why = sum(steps, left_out), reason
            break
    project.setup.doing("runs", "")
    return results._replace(left_out=left_out, why_left_out=why)


def _can_do_all(results: Results, total: int) -> bool:
    """A sound and quick program needs no more stops, at each of which the cores are idle."""
    costs = [run.cost for run in results.runs.all if run.trial.kind == "ordinary"]
    return len(costs) > 10 and not results.has_failed and total * max(costs) < BUDGET


def _why_enough(project: Project, results: Results, in_next_step: int) -> str:
    """A program that could yet pass is never cut short. Another stops nearest to the budget."""
    runs = results.runs.all
    if not project.setup.has_budget:
        return ""
    if results.campaign.saving.is_deaf and all(
        run.ending == "waiting" and not run.words.traceback
        for run in runs if run.trial.argument != "nothing"
    ):
        return "it waits whatever its config is"
    usual = median([run.cost for run in runs if run.maze] or [0])
    halfway = sum(run.cost for run in runs) + usual * in_next_step / 2
    is_over = results.has_failed and halfway > BUDGET
    return "it has failed already" if is_over else ""


def _hanging_kinds(results: Results, most: int) -> set[str]:
    if not results.has_failed:
        return set()
    stopped = Counter(run.trial.kind for run in results.runs.all if run.ending in STOPPED)
    # A hang for one seed says little about the other ordinary runs.
    return {kind for kind, count in stopped.items()
            if count >= (MOST_STOPPED if kind == "ordinary" else most)}


def _run_step(
    project: Project, judges: Mapping[str, Judge], results: Results, trials: list[Trial]
) -> Results:
    campaign, runs = results.campaign, results.runs
    for _ in range(2):  # the step, and then what its refusals leave open
        fresh = campaign.past_other_prompts(campaign.each(campaign.quick, trials))
        runs = runs.replaced([*runs.all, *fresh])
        trials = [trial for trial in dict.fromkeys(refusals.follow_ups(fresh, runs))
                  if not runs.named(trial.name)]
    now = _confirmed(project, judges, campaign, runs)
    # A fault that no seed reproduces is known only from the step in which it was seen.
    known = {kind[::2] for kind in now.faults}
    return now._replace(faults=now.faults | {
        kind: fault for kind, fault in results.faults.items()
        if fault.is_by_chance and kind[::2] not in known})


def _log_verdicts(runs: RunSet) -> None:
    for run in runs.all:
        verdict = runs.verdict(run)
        log.info("%s: classed as %s: %s", run.trial.name, verdict.kind, verdict.reason)
        if verdict.kind == "refused" and run.trial.is_valid and runs.said(run):
            log.info("%s: its refusal is %s: %s", run.trial.name, *refusals.refusal(run, runs))


def outcome_of(rule: Any, project: Project) -> Outcome:
    results = results_of(project)
    errors, warnings = (results.faults_of(rule.id, each) for each in ("error", "warning"))
    # Bad configs need no maze, so what they show stands whatever else is in the way.
    if results.obstacle and not (errors and rule.part == "invalid" and results.runs.starts):
        raise results.obstacle
    if results.campaign.model is None and not results.has_failed:
        raise Unavailable("wrote no maze", "include the rules output and crash to see why",
                          results.runs.all[0].words.tail)
    applied = results.applied[rule.id]
    is_cut_short = any(trial.part == rule.part for trial in results.left_out)
    if not (errors or warnings):
        if results.campaign.model is None:
            return skip("it wrote no maze")
        if not applied:
            return skip("its runs were left out" if is_cut_short else "applied to no run")
        return Outcome(counted(applied, "run"), is_cut_short=is_cut_short)
    findings = [finding_of(fault, results.runs, project.setup.window)
                for fault in errors + warnings]
    script = project.folder.script
    if rule.id == "output" and not project.folder.text(script).strip():
        findings = [replace(findings[0], message=f"{script} is empty", example=None,
                            hint="commit the program, not an empty file in its place")]
    broken = len(runs_of(errors or warnings))
    return Outcome(f"{broken} of {counted(max(broken, applied), 'run')}", findings)
