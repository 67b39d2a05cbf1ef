"""All the runs of one submission: a few to learn its habits, the plan, the edges."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

from ..grid import CLOSED
from . import plan
from .configs import Template, find_template
from .plan import Trial
from .runner import Run, Setup, run_trial

_FIRST_RUNS = 4
_MOST_TIMEOUTS = 5
_LEAST_TIMEOUT = 5.0  # for configs that a program that has proved quick should refuse


class Campaign(NamedTuple):
    template: Template
    runs: list[Run]
    takes_seed: bool
    cut_short: str  # why not every trial was run


class Conductor:
    def __init__(
        self, setup: Setup, master: str, pool: Executor,
        progress: Callable[[int, int], None],
    ) -> None:
        self.setup, self.master, self.pool, self.progress = setup, master, pool, progress
        self.template = find_template(master)
        self.mode = setup.options.mode
        self.trials = plan.ordinary_trials(setup.runs, self.mode)
        self.takes_seed, self.is_patient = True, True
        self.done = 0
        self.total = len(self.trials) + len(self._edges(self.trials[0])) + 1

    def conduct(self) -> Campaign:
        runs = self._first_runs()
        if not any(run.has_maze for run in runs):
            return self._campaign(runs, "none of them wrote a maze")
        self.is_patient = any(run.trace.was_rewritten for run in runs)
        runs += self._run(self.trials[_FIRST_RUNS:], _MOST_TIMEOUTS)
        if len(runs) < len(self.trials):
            return self._campaign(runs, f"{_MOST_TIMEOUTS} of them ran out of time")
        model = next(run for run in runs if run.has_maze)
        slowest = max(run.trace.seconds for run in runs if run.has_maze)
        edges = self._edges(model.trial) + _entry_on_pattern(model)
        return self._campaign(runs + self._run(edges, slowest=slowest), "")

    def _campaign(self, runs: list[Run], cut_short: str) -> Campaign:
        return Campaign(self.template, runs, self.takes_seed, cut_short)

    def _first_runs(self) -> list[Run]:
        """Some programs refuse a key that they don't know, such as SEED."""
        trials = self.trials[:_FIRST_RUNS]
        runs = self._run(trials)
        if any(run.has_maze or run.trace.ending == "timeout" for run in runs):
            return runs
        self.takes_seed, self.done = False, 0
        unseeded = self._run(trials)
        self.takes_seed = not any(run.has_maze for run in unseeded)
        return runs if self.takes_seed else unseeded

    def _edges(self, model: Trial) -> list[Trial]:
        seeds = plan.seed_trials(self.mode) if self.takes_seed else []
        return [*plan.edge_trials(self.mode), *plan.invalid_trials(model),
                *(trial for triple in seeds for trial in triple)]

    def _run(
        self, trials: Sequence[Trial], most_timeouts: int = 0, slowest: float | None = None
    ) -> list[Run]:
        futures = [self.pool.submit(self._run_one, trial, slowest) for trial in trials]
        runs: list[Run] = []
        timeouts = 0
        try:
            for future in futures:
                runs.append(future.result())
                self.done += 1
                self.progress(self.done, self.total)
                timeouts += runs[-1].trace.ending == "timeout"
                if most_timeouts and timeouts >= most_timeouts:
                    break
        finally:
            for future in futures:
                future.cancel()
        return runs

    def _run_one(self, trial: Trial, slowest: float | None) -> Run:
        setup = self.setup
        if trial.kind in ("invalid", "on-42") and slowest is not None:
            limit = max(_LEAST_TIMEOUT, 5 * slowest)
            setup = setup._replace(timeout=min(setup.timeout, limit))
        if not self.takes_seed:
            trial = trial._replace(seed=None)
        is_patient = self.is_patient or trial.kind in ("seed", "invalid")
        return run_trial(setup, self.master, self.template, trial, is_patient)


def _entry_on_pattern(model: Run) -> list[Trial]:
    """Every font is different, so the cell is taken from a maze of their own."""
    grid = model.grid()
    index = grid.cells.find(CLOSED)
    if index < 0 or (grid.width, grid.height) != (model.trial.width, model.trial.height):
        return []
    return [model.trial._replace(name="entry-on-42", kind="on-42", entry=grid.cell(index))]
