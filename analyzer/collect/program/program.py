"""A program whose habits are known, and running cases accordingly: cases in, runs out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, groupby, islice
from typing import Any, NamedTuple, TypeVar

from ...evidence.habits import Habits
from ...evidence.run import STOPPED, Run
from ...evidence.case import Case
from ...running import timeouts
from .batch import is_batchable, run_batch
from .driver import PATIENT, Launcher, RunOptions, log, run_case
from .saving import find_saving

Job = TypeVar("Job")
Done = TypeVar("Done")
_MOST_SHORT_SEARCHES = 2  # in one call
_BATCH = 50  # cases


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

    def quick_options(self, case: Case, may_skip: bool = False) -> RunOptions:
        """`may_skip` the screen, if nothing but the file is wanted."""
        timeout, good = self.launcher.timeout, [run for run in self.habits.first if run.maze]
        cuts = not case.runs_to_end and not any(run.was_rewritten for run in good)
        ends_at_file = may_skip and cuts and self._skips_screen(case) and not case.watch
        needed = self.file_limit if ends_at_file else self.quick_limit
        limit = min(timeout, max(timeouts.QUICK_RUN * timeout, needed))
        if case.may_be_slow:
            limit = timeout * timeouts.LARGE_GRID
        if case.is_own or case.watch:
            limit = timeout
        rest = timeouts.QUICK_REST * timeout if self.habits.is_endless or ends_at_file else timeout
        return RunOptions(
            limit, rest, is_fork=True, patience=self.patience,
            awaits_file=self._awaits_file(case),
            cuts=cuts, ends_at_file=ends_at_file,
            generates_while_polling=not good or any("polls-early" in run.events for run in good))

    def _awaits_file(self, case: Case) -> bool:
        needs_no_key = bool(self.habits.model) and not self.habits.saving.keys
        return case.is_valid and not case.may_refuse and needs_no_key

    def _skips_screen(self, case: Case) -> bool:
        """Where drawing is most of the work, only the cases that could upset it draw."""
        if case.mutation:
            is_usual = case.mutation[0] not in self.habits.template.optional_keys
            return self.habits.is_slow_to_draw and is_usual and not case.must_refuse
        return case.ends_at_file or self.habits.is_slow_to_draw and case.is_valid and (
            not case.is_own)

    def run(self, case: Case) -> Run:
        keys = case.keys or self.habits.saving.keys
        if case.is_faithful:
            return self._faithful(case, keys)
        run = run_case(self.launcher, case, keys, self.quick_options(case, may_skip=True))
        # These only warn, and a faithful run would fill the memory, or take all its time again.
        is_final = case.is_huge or (
            case.is_own and self.habits.may_be_slow(case) and run.ending == "timeout")
        return run._replace(is_faithful=True) if is_final else run

    def _faithful(self, case: Case, keys: str) -> Run:
        timeout = self.launcher.timeout
        rest = timeouts.LATER_REST if self.habits.is_endless else timeouts.FIRST_REST
        options = RunOptions(timeout, timeout * rest, awaits_file=self._awaits_file(case),
                             patience=self.patience if keys else PATIENT)
        run = run_case(self.launcher, case, keys, options)
        if run.ending == "timeout" and not run.is_faithful:
            log.info("%s: it had to queue for a core, so it is run alone", case.label)
            run = run_case(self.launcher, case, keys, options._replace(is_alone=True))
        if run.maze and run.ending == "cut":
            return run._replace(is_faithful=True)  # a person would have waited no longer
        return run

    def run_all(self, cases: Sequence[Case]) -> list[Run]:
        """Return their runs in order, but for those after a hang of their kind.

        Workers run ahead. What counts is decided in the order of the cases alone.
        """
        stopped: list[tuple[int, Case]] = []
        numbers = {case: number for number, case in enumerate(cases)}

        def is_left_out(case: Case) -> bool:
            hangs = sum(number < numbers[case] and hung.group == case.group
                        for number, hung in stopped)
            return hangs >= case.enough_hangs and not (case.is_faithful or case.watch)

        def run(case: Case) -> Run:
            done = Run(case) if is_left_out(case) else self.run(case)
            if done.ending in STOPPED:
                stopped.append((numbers[case], case))
            return done

        def run_part(part: list[Case]) -> list[Run]:
            made, wanted = {}, [case for case in part if not is_left_out(case)]
            if len(wanted) > 1:
                jobs = [each.but(ends_at_file=self._skips_screen(each)) for each in wanted]
                limit = max(self.quick_options(job, may_skip=True).limit for job in jobs)
                made = run_batch(self.launcher, jobs, limit, self.batches == "forks",
                                 self.habits.saving.keys)
            return [made[case]._replace(case=case) if case in made else run(case)
                    for case in wanted]

        runs = list(chain.from_iterable(self.each(run_part, self._parts(cases))))
        return self._past_other_prompts([each for each in runs if not is_left_out(each.case)])

    def _parts(self, cases: Sequence[Case]) -> Iterator[list[Case]]:
        """Yield batches, and each other case alone."""
        for is_batch, group in groupby(cases, lambda case: self.batches and is_batchable(case)):
            while part := list(islice(group, _BATCH if is_batch else 1)):
                yield part

    def _past_other_prompts(self, runs: Sequence[Run]) -> list[Run]:
        """Some configs bring a prompt of their own, such as a notice to be confirmed."""
        done = {run.case: run for run in runs}
        for _ in range(_MOST_SHORT_SEARCHES):
            stuck = [run.case for run in done.values() if run.case.is_valid
                     and not (run.case.is_faithful or run.case.watch) and run.ending == "waiting"
                     and run.content is None]
            if not stuck:
                break
            saving = find_saving(self.launcher, stuck[0], self.quick_options(stuck[0]),
                                 self.habits.saving.keys, True, self.habits.screen_weight)
            if not saving.is_found:
                break
            done.update(zip(stuck, self.each(self.with_habits(saving=saving).run, stuck)))
        return list(done.values())
