"""When a program may refuse a valid config, or leave the 42 out. Its words excuse nothing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...evidence.run import Run
from ...evidence.case import EXAMPLE_SIZE, Case
from ...evidence.variations import comment_cases, plainest, reseeded
from .runs import Runs

_MOST_RESEEDED = 2


class Refusal(NamedTuple):
    word: Literal["allowed", "doubtful", "wrong"]
    reason: str


def refusal(run: Run, runs: Runs) -> Refusal:
    """Return whether the program may answer this valid config with a message and no maze."""
    case = run.case
    if case.is_own:
        return Refusal("wrong", "it is its own config")
    if not runs.takes_mode_of(case):
        return Refusal("wrong", "it made no maze in that mode")
    if case.starts_twice and run.ending == "waiting":
        return Refusal("doubtful", "it may be asking whether to replace the file")
    if case.kind in ("neighbours", "blank-line", "six-keys"):
        return Refusal("doubtful", "the assignment allows it, but many refuse it")
    if case.may_refuse:
        return Refusal("allowed", "a program may refuse such a config")
    if not runs.takes_size_of(case):
        if case.is_small:
            return Refusal("allowed", "it refuses that size, which is small")
        if case.size == EXAMPLE_SIZE:
            return Refusal("wrong", "it refuses the size of the assignment's example")
        return Refusal("doubtful", "it refuses that size")
    if {case.entry, case.exit} & runs.closed_at(case.size):
        return Refusal("allowed", "an endpoint lies on its 42")
    again = runs.of(reseeded(case))
    if again and again.maze and again.closed_cells == runs.usual_closed(case.size):
        return Refusal("wrong", "it accepts the same config with another seed")
    if case.is_small:
        return Refusal("allowed", "its 42 leaves little room in a small grid")
    if case.has_inner_endpoint:
        return Refusal("doubtful", "an endpoint is off the border")
    return Refusal("wrong", "it accepts other configs of that size and mode")


def questions(runs: Runs) -> Iterator[Case]:
    """Yield the cases that tell what it is that runs were refused for."""
    count = 0
    for run in runs.all:
        case = run.case
        if run.maze or not case.is_valid or runs.verdict(run).kind not in ("refused", "crashed"):
            continue
        if len(case.added) > 1:
            yield from comment_cases(case.but(added=()), runs.habits.template)[1:]
        elif case.kind == "tiny" and min(case.size) > 4 and case.entry != (0, 0):
            # Its 42 may be in the way, or may part the two ends.
            yield case.but(entry=(0, 0), exit=(0, 2))
        elif case.is_plain and runs.verdict(run).kind == "refused":
            if not runs.takes_size_of(case):
                yield plainest(case)
            elif case.is_small and count < _MOST_RESEEDED:
                count += 1
                yield reseeded(case)


def omission(run: Run, runs: Runs) -> Literal["allowed", "doubtful", "wrong"]:
    """Return whether this maze may be without the 42, if the program says so."""
    case = run.case
    if case.is_small or case.may_be_slow or {case.entry, case.exit} & runs.closed_at(
        case.size
    ):
        return "allowed"
    is_never_drawn = case.size not in runs.sizes_with_pattern
    return "wrong" if case.size == EXAMPLE_SIZE and is_never_drawn else "doubtful"
