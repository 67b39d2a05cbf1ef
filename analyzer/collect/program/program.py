"""A program whose habits are known, and running trials accordingly: trials in, runs out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, groupby, islice
from typing import Any, NamedTuple, TypeVar

from ...evidence.habits import Habits
from ...evidence.run import STOPPED, Run
from ...evidence.trial import Trial
from ...running import timeouts
from .batch import is_batchable, run_batch
from .driver import PATIENT, Launcher, RunOptions, log, run_trial
from .saving import find_saving

Job = TypeVar("Job")
Done = TypeVar("Done")
_MOST_SHORT_SEARCHES = 2  # in one call
_BATCH = 50  # trials


class Program(NamedTuple):
    launcher: Launcher
    habits: Habits
    mode: str
    patience: int = PATIENT  # with a screen that is never still, before its keys
    quick_limit: float = 0.0  # seconds, if its first runs show that the usual limit is too short
    file_limit: float = 0.0  # the same, for a run that ends at its file
    batches: str = ""  # if it takes them: "repeats" or "forks"

    def with_habits(self, **changes: Any) -> "Program":
        return self._replace(habits=self.habits._replace(**changes))

    def each(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> list[Done]:
        # One more takes the core while another reads what its run has printed.
        pool = ThreadPoolExecutor(self.launcher.runner.cores.per_project + 1)
        try:
            return list(pool.map(work, jobs))
        finally:
            pool.shutdown(cancel_futures=True)

    def quick_options(self, trial: Trial, may_skip: bool = False) -> RunOptions:
        """`may_skip` the screen, if nothing but the file is wanted."""
        timeout, good = self.launcher.timeout, [run for run in self.habits.first if run.maze]
        cuts = not trial.is_seen_out and not any(run.was_rewritten for run in good)
        ends_at_file = may_skip and cuts and self._skips_screen(trial) and not trial.watch
        needed = self.file_limit if ends_at_file else self.quick_limit
        limit = min(timeout, max(timeouts.QUICK_RUN * timeout, needed))
        if trial.may_be_slow:
            limit = timeout * timeouts.LARGE_GRID
        if trial.is_own or trial.watch:
            limit = timeout
        rest = timeouts.QUICK_REST * timeout if self.habits.is_endless or ends_at_file else timeout
        return RunOptions(
            limit, rest, is_fork=True, patience=self.patience,
            awaits_file=self._awaits_file(trial),
            cuts=cuts, ends_at_file=ends_at_file,
            generates_while_polling=not good or any("polls-early" in run.events for run in good))

    def _awaits_file(self, trial: Trial) -> bool:
        needs_no_key = bool(self.habits.model) and not self.habits.saving.keys
        return trial.is_valid and not trial.may_refuse and needs_no_key

    def _skips_screen(self, trial: Trial) -> bool:
        """Where drawing is most of the work, only the trials that could upset it draw."""
        if trial.mutation:
            is_usual = trial.mutation[0] not in self.habits.template.optional_keys
            return self.habits.is_slow_to_draw and is_usual and not trial.must_refuse
        return trial.ends_at_file or self.habits.is_slow_to_draw and trial.is_valid and (
            not trial.is_own)

    def run(self, trial: Trial) -> Run:
        keys = trial.keys or self.habits.saving.keys
        if trial.is_faithful:
            return self._faithful(trial, keys)
        run = run_trial(self.launcher, trial, keys, self.quick_options(trial, may_skip=True))
        # These only warn, and a faithful run would fill the memory, or take all its time again.
        is_final = trial.is_huge or (
            trial.is_own and self.habits.may_be_slow(trial) and run.ending == "timeout")
        return run._replace(is_faithful=True) if is_final else run

    def _faithful(self, trial: Trial, keys: str) -> Run:
        timeout = self.launcher.timeout
        rest = timeouts.LATER_REST if self.habits.is_endless else timeouts.FIRST_REST
        options = RunOptions(timeout, timeout * rest, awaits_file=self._awaits_file(trial),
                             patience=self.patience if keys else PATIENT)
        run = run_trial(self.launcher, trial, keys, options)
        if run.ending == "timeout" and not run.is_faithful:
            log.info("%s: it had to queue for a core, so it is run alone", trial.name)
            run = run_trial(self.launcher, trial, keys, options._replace(is_alone=True))
        if run.maze and run.ending == "cut":
            return run._replace(is_faithful=True)  # a person would have waited no longer
        return run

    def run_all(self, trials: Sequence[Trial]) -> list[Run]:
        """Return their runs in order, but for those after a hang of their kind.

        Workers run ahead. What counts is decided in the order of the trials alone.
        """
        stopped: list[tuple[int, Trial]] = []
        numbers = {trial.name: number for number, trial in enumerate(trials)}

        def is_left_out(trial: Trial) -> bool:
            hangs = sum(number < numbers[trial.name] and hung.group == trial.group
                        for number, hung in stopped)
            return hangs >= trial.enough_hangs and not (trial.is_faithful or trial.watch)

        def run(trial: Trial) -> Run:
            done = Run(trial) if is_left_out(trial) else self.run(trial)
            if done.ending in STOPPED:
                stopped.append((numbers[trial.name], trial))
            return done

        def run_part(part: list[Trial]) -> list[Run]:
            made, wanted = {}, [trial for trial in part if not is_left_out(trial)]
            if len(wanted) > 1:
                jobs = [each._replace(ends_at_file=self._skips_screen(each)) for each in wanted]
                limit = max(self.quick_options(job, may_skip=True).limit for job in jobs)
                made = run_batch(self.launcher, jobs, limit, self.batches == "forks",
                                 self.habits.saving.keys)
            return [made[trial.name]._replace(trial=trial) if trial.name in made else run(trial)
                    for trial in wanted]

        runs = list(chain.from_iterable(self.each(run_part, self._parts(trials))))
        return self._past_other_prompts([each for each in runs if not is_left_out(each.trial)])

    def _parts(self, trials: Sequence[Trial]) -> Iterator[list[Trial]]:
        """Yield batches, and each other trial alone."""
        for is_batch, group in groupby(trials, lambda trial: self.batches and is_batchable(trial)):
            while part := list(islice(group, _BATCH if is_batch else 1)):
                yield part

    def _past_other_prompts(self, runs: Sequence[Run]) -> list[Run]:
        """Some configs bring a prompt of their own, such as a notice to be confirmed."""
        done = {run.trial: run for run in runs}
        for _ in range(_MOST_SHORT_SEARCHES):
            stuck = [run.trial for run in done.values() if run.trial.is_valid
                     and not (run.trial.is_faithful or run.trial.watch) and run.ending == "waiting"
                     and run.content is None]
            if not stuck:
                break
            saving = find_saving(self.launcher, stuck[0], self.quick_options(stuck[0]),
                                 self.habits.saving.keys, True, self.habits.screen_weight)
            if not saving.is_found:
                break
            done.update(zip(stuck, self.each(self.with_habits(saving=saving).run, stuck)))
        return list(done.values())
