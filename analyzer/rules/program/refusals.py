"""When a program may refuse a valid config, or leave the 42 out. Its words excuse nothing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...evidence.run import Run
from ...evidence.trial import EXAMPLE_SIZE, Trial
from ...evidence.variations import comment_trials, plainest, reseeded
from .runs import Runs

_MOST_RESEEDED = 2


class Standing(NamedTuple):
    word: Literal["allowed", "doubtful", "wrong"]
    reason: str


def refusal(run: Run, runs: Runs) -> Standing:
    """For a valid config that got a message and no maze."""
    trial = run.trial
    if trial.is_own:
        return Standing("wrong", "it is its own config")
    if not runs.takes_mode_of(trial):
        return Standing("wrong", "it made no maze in that mode")
    if trial.kind in ("neighbours", "blank-line", "six-keys"):
        return Standing("doubtful", "the assignment allows it, but many refuse it")
    if trial.may_refuse:
        return Standing("allowed", f"a program may refuse {trial.circumstance}")
    if not runs.takes_size_of(trial):
        if trial.is_small:
            return Standing("allowed", "it refuses that size, which is small")
        if trial.size == EXAMPLE_SIZE:
            return Standing("wrong", "it refuses the size of the assignment's example")
        return Standing("doubtful", "it refuses that size")
    if {trial.entry, trial.exit} & runs.closed_at(trial.size):
        return Standing("allowed", "an endpoint lies on its 42")
    again = runs.named(reseeded(trial).name)
    if again and again.maze and again.closed_cells == runs.usual_closed(trial.size):
        return Standing("wrong", "it accepts the same config with another seed")
    if trial.is_small:
        return Standing("allowed", "its 42 leaves little room in a small grid")
    if trial.has_inner_endpoint:
        return Standing("doubtful", "an endpoint is off the border")
    return Standing("wrong", "it accepts other configs of that size and mode")


def questions(runs: Runs) -> Iterator[Trial]:
    """Yield the trials that tell what it is that runs were refused for."""
    count = 0
    for run in runs.all:
        trial = run.trial
        if run.maze or not trial.is_valid or runs.verdict(run).kind not in ("refused", "crashed"):
            continue
        if len(trial.added) > 1:
            yield from comment_trials(trial._replace(added=()), runs.habits.template)[1:]
        elif trial.kind == "tiny" and min(trial.size) > 4 and trial.entry != (0, 0):
            # Its 42 may be in the way, or may part the two ends.
            yield trial._replace(name=f"near-ends-{trial.name}", entry=(0, 0), exit=(0, 2))
        elif trial.is_plain and runs.verdict(run).kind == "refused":
            if not runs.takes_size_of(trial):
                yield plainest(trial)
            elif trial.is_small and count < _MOST_RESEEDED:
                count += 1
                yield reseeded(trial)


def omission(run: Run, runs: Runs) -> Literal["allowed", "doubtful", "wrong"]:
    """For a maze without the 42, if the program says so."""
    trial = run.trial
    if trial.is_small or trial.may_be_slow or {trial.entry, trial.exit} & runs.closed_at(
        trial.size
    ):
        return "allowed"
    is_never_drawn = trial.size not in runs.sizes_with_pattern
    return "wrong" if trial.size == EXAMPLE_SIZE and is_never_drawn else "doubtful"
