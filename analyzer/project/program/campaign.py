"""All the runs of one program: a few faithful ones to learn its habits, then quick ones."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock

from ...maze.reading.config import TRUE, parse_config, settings
from ...model.errors import InputError
from ...model.grid import CLOSED, marked, only
from ...running.stage import Stage
from ..pythons import Pythons
from ..setup import Setup
from . import plan
from .configs import Template
from .keys import Key
from .plan import Trial
from .run import Manner, Run, run_trial

MOST_STOPPED = 5  # valid runs that may have to be stopped before the program is given up on
STOPPED = ("timeout", "crowded", "overfull")
# Shares of --timeout.
_QUICK_SHARE, _LARGE_SHARE = 1 / 10, 1 / 4
# For which a whole file must rest, if its program neither ends nor waits: in the first
# runs, in later faithful ones, and in quick ones.
_REST_SHARE, _ENDLESS_SHARE, _QUICK_REST_SHARE = 1 / 4, 1 / 20, 1 / 100
_OTHER_SIZE = 15, 15


class Campaign:
    def __init__(self, stage: Stage, pythons: Pythons, template: Template, setup: Setup) -> None:
        self.stage, self.pythons, self.template, self.setup = stage, pythons, template, setup
        self.takes_seed, self.generates = True, False
        self.script: tuple[Key, ...] = ()  # the keys that led to a maze
        self.given_up = ""  # why not every trial was run
        self._quick_limit, self._is_endless, self._cuts = setup.timeout, False, False
        self._stopped, self._hangs_on = 0, set[bool]()
        self.haste = "mute"
        self._done = self._planned = 0
        self._retrying = Lock()
        self.first = self._first_runs()
        self.model = next((run for run in self.first if run.maze and run.trial.kind != "own"),
                          None)
        self._learn()

    def _first_runs(self) -> list[Run]:
        """Some programs make no maze before Generate, and some refuse a key such as SEED."""
        trials = plan.example_trials(self.setup.options.mode)
        runs = self._each(self._probe, trials)
        if all(map(_needs_generate, runs)):
            self.generates = True
            runs = self._each(self._probe, trials)
        if any(run.content or run.ending in STOPPED for run in runs):
            return runs
        self.takes_seed = False
        unseeded = self._each(self._probe, trials)
        if any(run.maze for run in unseeded):
            return unseeded
        self.takes_seed = True
        return runs + self._each(self._probe,
                                 plan.example_trials(self.setup.options.mode, _OTHER_SIZE))

    def _learn(self) -> None:
        good = [run for run in self.first if run.maze]
        if self.model is None:
            self.given_up = "none of them wrote a maze"
            return
        if all(run.ending in STOPPED for run in self.first):
            self.given_up = "all of them had to be stopped"
        self.script = self.model.keys
        self._is_endless = any(run.ending == "cut" for run in good)
        if self._is_endless:
            self.first = [run._replace(is_faithful=True) if run.ending == "cut" else run
                          for run in self.first]
        self._cuts = not any(run.was_rewritten for run in good)
        self._hangs_on = {True for run in self.first if run.ending == "timeout"}
        if not self._is_endless:
            slowest = max(run.seconds for run in good)
            self._quick_limit = min(self.setup.timeout,
                                    max(_QUICK_SHARE * self.setup.timeout, 10 * slowest))
        if "slept" in self.model.events and not self.given_up:
            self._try_skipping_frames(self.model)

    def _try_skipping_frames(self, model: Run) -> None:
        self.haste = "skip-frames"
        run = self.quick(model.trial, self.template)
        is_seeded = self.takes_seed and self.template.seed_key
        if not run.is_whole or is_seeded and run.content != model.content:
            self.haste = "mute"

    def runs(self, parts: Collection[str]) -> list[Run]:
        """The first runs, and those of the parts "valid", "invalid" and "seed" of the plan."""
        if self.given_up or self.model is None:
            return list(self.first)
        trials = self._valid_trials(self.model) if "valid" in parts else []
        if "invalid" in parts:
            trials += plan.invalid_trials(self.model.trial)
        if "seed" in parts and self.takes_seed:
            trials += [trial for run in self.first if run.maze
                       for trial in plan.seed_trials(run.trial)]
        runs = self.first + self._each(self._planned_run, trials)
        made = {(run.trial.size, run.trial.perfect) for run in runs if run.maze}
        doubtful = {plan.plainest(run.trial): None for run in runs
                    if run.trial.kind in ("ordinary", "corner") and run.ending not in STOPPED
                    and (run.trial.size, run.trial.perfect) not in made}
        return runs + self._each(self._planned_run, doubtful)

    def _valid_trials(self, model: Run) -> list[Trial]:
        assert model.maze
        grid, mode = model.maze.grid, self.setup.options.mode
        closed = [] if (grid.width, grid.height) != model.trial.size else [
            grid.cell(index) for index in marked(grid.cells.translate(only(CLOSED)))]
        # The slowest go first, so that they run beside the rest.
        return [plan.large_trial(mode), *_own_trial(self.template, mode),
                *plan.ordinary_trials(self.setup.runs, mode),
                *plan.edge_trials(model.trial, closed, mode)]

    def without(self, keys: Collection[str]) -> "Campaign":
        """A new one, with these optional keys left out of their config."""
        return Campaign(self.stage, self.pythons, self.template.without(keys), self.setup)

    def own_run(self) -> list[Run]:
        """Of their config as it is, if that can be run."""
        return self._each(self._planned_run, _own_trial(self.template, self.setup.options.mode))

    def again(self, runs: Sequence[Run]) -> list[Run]:
        """The same trials, faithfully."""
        return self._each(lambda trial: self._faithful(trial, self.setup.timeout),
                          [run.trial for run in runs])

    def quick(self, trial: Trial, template: Template) -> Run:
        timeout = self.setup.timeout
        limit = _LARGE_SHARE * timeout if trial.may_be_slow else self._quick_limit
        return self._run(trial, template, Manner(
            limit, _QUICK_REST_SHARE * timeout if self._is_endless else timeout,
            "mute" if trial.is_seen_out else self.haste,
            cuts=self._cuts and not trial.is_seen_out))

    def _each(self, run: Callable[[Trial], Run | None], trials: Iterable[Trial]) -> list[Run]:
        trials = list(trials)
        self._planned += len(trials)
        pool, runs = ThreadPoolExecutor(self.setup.cores.per_project), []
        try:
            for result in pool.map(run, trials):
                runs += [result] if result else []
                self._done += 1
                self.setup.progress(self._done, self._planned)
        finally:
            pool.shutdown(cancel_futures=True)
        return runs

    def _probe(self, trial: Trial) -> Run:
        return self._faithful(trial, _REST_SHARE * self.setup.timeout)

    def _faithful(self, trial: Trial, rest: float) -> Run:
        timeout = self.setup.timeout
        manner = Manner(timeout, _ENDLESS_SHARE * timeout if self._is_endless else rest)
        run = self._run(trial, self.template, manner)
        if run.ending == "timeout" and not run.is_faithful:
            run = self._run(trial, self.template, manner._replace(is_alone=True))
        # A program that never ends or waits cannot be watched to its end.
        return run._replace(is_faithful=True) if self._is_endless else run

    def _planned_run(self, trial: Trial) -> Run | None:
        if self.given_up:
            return None
        run = self.quick(trial, self.template)
        if run.ending == "timeout" and trial.may_be_slow:
            return run._replace(is_faithful=True)  # it only warns, and is not worth more time
        if run.ending in STOPPED:
            with self._retrying:
                run = self._after_stop(run)
        return run

    def _after_stop(self, run: Run) -> Run:
        """One hang of valid configs and one of invalid ones get the whole timeout."""
        trial = run.trial
        if run.ending == "timeout" and trial.is_valid not in self._hangs_on:
            run = self._faithful(trial, self.setup.timeout)
            if run.ending == "timeout":
                self._hangs_on.add(trial.is_valid)
            else:
                self._quick_limit = min(self.setup.timeout,
                                        max(self._quick_limit, 4 * run.seconds))
        if run.ending in STOPPED and trial.kind == "ordinary":
            self._stopped += 1
            if self._stopped >= MOST_STOPPED:
                self.given_up = f"{MOST_STOPPED} of them had to be stopped"
        return run

    def _run(self, trial: Trial, template: Template, manner: Manner) -> Run:
        script = None if trial.is_valid else self.script
        return run_trial(self.stage, template,
                         trial if self.takes_seed else trial._replace(seed=None),
                         manner._replace(generates=self.generates, script=script))


def _needs_generate(run: Run) -> bool:
    """Saving before generating gives no file, or one of nothing but walls."""
    cells = run.maze.grid.cells if run.maze else b""
    return bool(run.keys) and (not run.content or 2 * cells.count(CLOSED) > len(cells)
                               or run.maze is not None and not run.is_whole)


def _own_trial(template: Template, mode: str) -> list[Trial]:
    """Their config as it is, unless its OUTPUT_FILE lies outside the project."""
    values = {setting.key: setting.value for setting in settings(template.own_text)}
    output = os.path.normpath(values.get("OUTPUT_FILE") or template.output_name)
    if not template.source or not re.fullmatch(r"(?!\.\.?(?:/|$))[^/~\0][^\0]{0,200}", output):
        return []
    perfect = values.get("PERFECT", "").lower() in TRUE
    trial = Trial("own-config", "own", 0, 0, (0, 0), (0, 0), perfect, None, output=output)
    with suppress(ValueError, KeyError):
        trial = trial._replace(width=int(values["WIDTH"]), height=int(values["HEIGHT"]))
    with suppress(InputError):
        config = parse_config(template.own_text.encode(), template.name)
        trial = trial._replace(entry=config.entry, exit=config.exit)
    return [trial] if perfect in plan.modes(mode) else []
