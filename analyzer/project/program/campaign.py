"""What the first runs show of a program's habits, and running trials accordingly."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from . import plan
from .configs import USUAL_OUTPUT
from .driver import PATIENT, Manner, Program, log, run_trial
from .run import STOPPED, Run
from .saving import Saving, find_saving
from .trial import Trial

# Shares of --timeout.
_QUICK_SHARE, _LARGE_SHARE, _HUGE_SHARE = 1 / 10, 1 / 4, 1 / 20
# For which a whole file must rest, if its program neither ends nor waits: in the first
# runs, in later faithful ones, and in quick ones.
_REST_SHARE, _ENDLESS_SHARE, _QUICK_REST_SHARE = 1 / 4, 1 / 20, 1 / 100
_MOST_SHORT_SEARCHES = 2  # in one step of the plan


class Campaign(NamedTuple):
    """A program, with the first runs of it and the keys that lead to its file."""

    program: Program
    mode: str
    first: Sequence[Run] = ()
    saving: Saving = Saving()
    patience: int = PATIENT  # of a quick run, with a screen that is never still

    @property
    def model(self) -> Run | None:
        return next((run for run in self.first if run.maze), None)

    @property
    def is_endless(self) -> bool:
        """After writing its file it neither ends nor waits, so it cannot be seen out."""
        return any(run.maze and run.ending == "cut" for run in self.first)

    @property
    def is_hopeless(self) -> bool:
        return all(run.ending in STOPPED for run in self.first)

    def steps(self, count: int) -> list[list[Trial]]:
        """The plan, with this many ordinary trials."""
        template = self.program.template
        if self.is_hopeless:
            return []
        if self.model is None:
            return plan.steps_without_a_maze(self.first[0].trial, template)
        examples = [run.trial for run in self.first if run.maze]
        return plan.steps(examples, self.model.closed_cells, template, count, self.mode)

    def without(self, keys: Collection[str]) -> "Campaign":
        """A new one, with these optional keys left out of their config."""
        return learn(self.program._replace(template=self.program.template.without(keys)),
                     self.mode, self.saving.keys, is_short=True)

    def each(self, run: Callable[[Trial], Run], trials: Iterable[Trial]) -> list[Run]:
        # One more takes the core while another reads what its run has printed.
        pool = ThreadPoolExecutor(self.program.runner.cores.per_project + 1)
        try:
            return list(pool.map(run, trials))
        finally:
            pool.shutdown(cancel_futures=True)

    def quick_manner(self, trial: Trial) -> Manner:
        timeout, good = self.program.timeout, [run for run in self.first if run.maze]
        slowest = max(run.seconds for run in good or self.first)
        limit = min(timeout, max(_QUICK_SHARE * timeout, 6 * slowest))
        if trial.may_be_slow and not trial.is_own:
            limit = (_HUGE_SHARE if trial.is_huge else _LARGE_SHARE) * timeout
        cuts = not trial.is_seen_out and not any(run.was_rewritten for run in good)
        rest = _QUICK_REST_SHARE * timeout if self.is_endless else timeout
        polls_early = not good or any("polls-early" in run.events for run in good)
        return Manner(limit, rest, is_fork=True, cuts=cuts, patience=self.patience,
                      awaits_file=self._awaits_file(trial), may_dig_unseen=polls_early)

    def _awaits_file(self, trial: Trial) -> bool:
        return trial.is_valid and not (trial.may_refuse or self.saving.keys) and bool(self.model)

    def quick(self, trial: Trial) -> Run:
        run = run_trial(self.program, trial, self.saving.keys, self.quick_manner(trial))
        if trial.is_huge or trial.may_be_slow and run.ending == "timeout":
            return run._replace(is_faithful=True)  # it only warns, and is not worth more time
        return run

    def faithful(self, trial: Trial, keys: str | None = None) -> Run:
        timeout = self.program.timeout
        manner = Manner(timeout, timeout * (_ENDLESS_SHARE if self.is_endless else _REST_SHARE),
                        awaits_file=self._awaits_file(trial))
        keys = self.saving.keys if keys is None else keys
        run = run_trial(self.program, trial, keys, manner)
        if run.ending == "timeout" and not run.is_faithful:
            log.info("%s: it had to queue for a core, so it is run alone", trial.name)
            run = run_trial(self.program, trial, keys, manner._replace(is_alone=True))
        if run.maze and run.ending == "cut":
            return run._replace(is_faithful=True)  # a person would have waited no longer
        return run

    def again(self, runs: Sequence[Run]) -> list[Run]:
        """The same trials, faithfully."""
        keys = {run.trial: max(run.keys, self.saving.keys, key=len) for run in runs}
        return self.each(lambda trial: self.faithful(trial, keys[trial]),
                         [run.trial for run in runs])

    def past_other_prompts(self, runs: Sequence[Run]) -> list[Run]:
        """Some configs bring a prompt of their own, such as a notice to be confirmed."""
        done = {run.trial: run for run in runs}
        for _ in range(_MOST_SHORT_SEARCHES):
            stuck = [run.trial for run in done.values() if run.trial.is_valid
                     and run.ending == "waiting" and run.content is None]
            if not stuck:
                break
            saving = find_saving(self.program, stuck[0], self.quick_manner(stuck[0]),
                                 self.saving.keys, is_short=True)
            if not saving.is_found:
                break
            done.update(zip(stuck, self.each(self._replace(saving=saving).quick, stuck)))
        return list(done.values())


def learn(program: Program, mode: str, known: str = "", is_short: bool = False) -> Campaign:
    """Run the assignment's example, and change what the program refuses until there is a maze."""
    first = _examples(program, mode, plan.EXAMPLE_SIZE, known, is_short)
    if first.saving.is_deaf or any(
        run.content or run.ending in STOPPED or run.missing and run.words.traceback
        for run in first.first
    ):
        return first
    for change, variant in _variants(program):
        log.info("no maze yet, so it is tried %s", change)
        if (other := _examples(variant, mode, plan.EXAMPLE_SIZE, known)).model:
            return other
    other = _examples(program, mode, plan.OTHER_SIZE, known)
    return (other if other.model else first)._replace(first=[*first.first, *other.first])


def _variants(program: Program) -> Iterator[tuple[str, Program]]:
    yield "without a seed", program._replace(takes_seed=False)
    if program.template.output_name != USUAL_OUTPUT:
        renamed = program._replace(template=program.template._replace(output_name=USUAL_OUTPUT))
        yield f"with OUTPUT_FILE={USUAL_OUTPUT}", renamed
        yield "with both changes", renamed._replace(takes_seed=False)


def _examples(
    program: Program, mode: str, size: tuple[int, int], known: str, is_short: bool = True
) -> Campaign:
    """One faithful run in each mode, with the keys that a search finds if it waits for some."""
    trials, campaign = plan.example_trials(mode, size), Campaign(program, mode)
    campaign = campaign._replace(first=campaign.each(campaign.faithful, trials))
    waiting = [run for run in campaign.first if run.ending == "waiting" and not run.is_whole]
    if not waiting or any(run.is_whole for run in campaign.first):
        return campaign
    if "restless" in waiting[0].events:
        campaign = campaign._replace(patience=1)
    manner = campaign.quick_manner(waiting[0].trial)._replace(limit=program.timeout, cuts=False)
    saving = find_saving(program, waiting[0].trial, manner, known,
                         is_short or bool(waiting[0].content))
    campaign = campaign._replace(saving=saving)
    if not saving.keys:
        return campaign
    return campaign._replace(first=campaign.each(campaign.faithful, trials))
