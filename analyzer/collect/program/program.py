"""A program whose habits are known, and running cases accordingly: cases in, runs out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, groupby, islice
from typing import Any, NamedTuple, TypeVar

from ...evidence.case import Case
from ...evidence.habits import Habits
from ...evidence.run import STOPPED, Run
from ...running import timeouts
from .batch import is_batchable, run_batch
from .driver import PATIENT, Launcher, RunOptions
from .saving import find_saving
from .single import run_case

Job = TypeVar("Job")
Done = TypeVar("Done")
_MOST_SHORT_SEARCHES = 2  # in one call
_BATCH = 50  # cases


class Program(NamedTuple):
    """A student's program, with how to start it and what its first runs have shown."""

    launcher: Launcher
    habits: Habits
    mode: str
    quick_limit: float = 0.0  # seconds, if its first runs show that the usual limit is too short
    file_limit: float = 0.0  # the same, for a run that ends at its file
    takes_batches: bool = False

    def with_habits(self, **changes: Any) -> "Program":
        """Return the program with these habits changed, and a launcher that knows of them."""
        habits = self.habits._replace(**changes)
        good = [run for run in habits.first if run.maze]
        launcher = self.launcher._replace(
            saves_without_keys=bool(good) and not habits.saving.keys,
            polls_before_saving=not good or any("polls-early" in run.events for run in good))
        return self._replace(habits=habits, launcher=launcher)

    def each(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> list[Done]:
        """Return the result of `work` for each job, in order. They are done side by side."""
        # One more takes the core while another reads what its run has printed.
        pool = ThreadPoolExecutor(self.launcher.runner.cores.per_project + 1)
        try:
            return list(pool.map(work, jobs))
        finally:
            pool.shutdown(cancel_futures=True)

    def quick_options(self, case: Case, needs_only_file: bool = False) -> RunOptions:
        """Return the options for a quick run of the case."""
        timeout = self.launcher.timeout
        options = RunOptions(timeout, rest=timeout, is_fork=True, patience=self._patience())
        saves_twice = any(run.maze and run.was_rewritten for run in self.habits.first)
        if not (case.runs_to_end or saves_twice):
            skips_screen = needs_only_file and self._skips_screen(case) and not case.is_traced
            options = options._replace(stops_at="close" if skips_screen else "sleep")
        if self.habits.is_endless or options.stops_at == "close":
            options = options._replace(rest=timeouts.QUICK_REST * timeout)
        if case.is_own or case.is_traced:
            return options
        if case.may_be_slow:
            return options._replace(limit=timeouts.LARGE_GRID * timeout)
        needed = self.file_limit if options.stops_at == "close" else self.quick_limit
        return options._replace(limit=min(timeout, max(timeouts.QUICK_RUN * timeout, needed)))

    def _patience(self) -> int:
        """Return how many turns a run waits for a screen that keeps changing."""
        return 1 if self.launcher.has_title else PATIENT

    def _skips_screen(self, case: Case) -> bool:
        """Return whether a quick run may end before the program draws.

        Where drawing is most of the work, only the cases that could upset it are drawn.
        """
        if case.mutation:
            changes_optional_key = case.mutation[0] in self.habits.template.optional_keys
            return self.habits.is_slow_to_draw and not (changes_optional_key or case.must_refuse)
        if case.ends_at_file:
            return True
        return self.habits.is_slow_to_draw and case.is_valid and not case.is_own

    def run(self, case: Case) -> Run:
        """Return the run of one case: a quick one, unless the case asks for more."""
        keys = case.keys or self.habits.saving.keys
        if case.is_faithful or case.in_real_time or case.starts_twice:
            return self._faithful_run(case, keys)
        run = run_case(self.launcher, case, keys, self.quick_options(case, needs_only_file=True))
        # This only warns, and a faithful run would take all of its time again.
        if case.is_own and self.habits.may_be_slow(case) and run.ending == "timeout":
            return run._replace(is_faithful=True)
        return run

    def _faithful_run(self, case: Case, keys: str) -> Run:
        """Return the run that a person would have seen. A doubtful timeout is tried again."""
        timeout = self.launcher.timeout
        options = RunOptions(timeout, patience=self._patience())
        if self.habits.is_endless:
            options = options._replace(rest=timeouts.LATER_REST * timeout)
        elif not case.in_real_time:  # where an animation may follow the file, and then a crash
            options = options._replace(rest=timeouts.FIRST_REST * timeout)
        run = run_case(self.launcher, case, keys, options)
        if run.ending == "timeout" and not run.is_faithful:
            again = case.but(purpose="a timeout while the machine was busy")
            run = run_case(self.launcher, again, keys, options._replace(is_alone=True))
            run = run._replace(case=case)
        if run.maze and run.ending == "cut":
            return run._replace(is_faithful=True)  # a person would have waited no longer
        return run

    def run_all(self, cases: Sequence[Case]) -> list[Run]:
        """Run these cases side by side, and return their runs in the same order.

        Once enough cases of a kind have hung, the later ones of that kind are left out. That is
        decided by the order of the cases, so the number of workers changes no result.
        """
        hangs = _HungCases(cases)
        parts = self.each(lambda part: self._run_part(part, hangs), self._parts(cases))
        runs = [run for run in chain.from_iterable(parts) if not hangs.is_left_out(run.case)]
        return self._past_other_prompts(runs)

    def _parts(self, cases: Sequence[Case]) -> Iterator[list[Case]]:
        """Yield batches, and each other case alone."""
        groups = groupby(cases, lambda case: self.takes_batches and is_batchable(case))
        for is_batch, group in groups:
            while part := list(islice(group, _BATCH if is_batch else 1)):
                yield part

    def _run_part(self, part: list[Case], hangs: "_HungCases") -> list[Run]:
        """Return the runs of a batch, or of one case. What a batch cannot judge runs alone."""
        wanted = [case for case in part if not hangs.is_left_out(case)]
        batched: dict[Case, Run] = {}
        if len(wanted) > 1:
            jobs = [case.but(ends_at_file=self._skips_screen(case)) for case in wanted]
            limit = max(self.quick_options(job, needs_only_file=True).limit for job in jobs)
            batched = run_batch(self.launcher, jobs, limit, self.habits.saving.keys)
        runs = []
        for case in wanted:
            if case in batched:
                runs.append(batched[case]._replace(case=case))
            elif not hangs.is_left_out(case):
                runs.append(self.run(case))
                hangs.note(runs[-1])
        return runs

    def _past_other_prompts(self, runs: Sequence[Run]) -> list[Run]:
        """Return the runs, after repeating with new keys those that waited without a file.

        Some configs bring a prompt of their own, such as a notice that must be confirmed.
        """
        done = {run.case: run for run in runs}
        for _ in range(_MOST_SHORT_SEARCHES):
            stuck = [run.case for run in done.values() if _is_stuck_at_a_prompt(run)]
            if not stuck:
                break
            saving = find_saving(self.launcher, stuck[0], self.quick_options(stuck[0]),
                                 known=self.habits.saving.keys, is_short=True,
                                 weight=self.habits.screen_weight)
            if not saving.is_found:
                break
            done.update(zip(stuck, self.each(self.with_habits(saving=saving).run, stuck)))
        return list(done.values())


def _is_stuck_at_a_prompt(run: Run) -> bool:
    """Return whether a quick run of a valid config waits for input, and has no file."""
    is_quick = not (run.case.is_faithful or run.case.is_traced)
    return run.case.is_valid and is_quick and run.ending == "waiting" and run.content is None


class _HungCases:
    """The cases that had to be stopped. After enough of a kind, the rest need not be run."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._places = {case: place for place, case in enumerate(cases)}
        self._stopped: list[Case] = []

    def note(self, run: Run) -> None:
        """Remember the run's case, if the run had to be stopped."""
        if run.ending in STOPPED:
            self._stopped.append(run.case)

    def is_left_out(self, case: Case) -> bool:
        """Return whether enough earlier cases of this one's group have hung."""
        if case.is_faithful or case.is_traced:
            return False
        earlier = [hung for hung in self._stopped
                   if hung.group == case.group and self._places[hung] < self._places[case]]
        return len(earlier) >= case.enough_hangs
