"""A fault that goes away without an optional key of their config, such as SHAPE, only warns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...evidence.run import Run
from ...evidence.case import Case
from ...model.words import joined
from .faults import OWN_REFUSED, Faults, Judge, demoted
from .runs import Runs

_MOST_KEYS_TRIED = 8
_NO_KEY = ("nothing",)  # keys are in capitals, so leaving this out gives the same config again


class Blame(NamedTuple):
    keys: tuple[str, ...] = ()
    questions: Sequence[Case] = ()  # that must be run before that is known


def blame(faults: Faults, runs: Runs, others: Sequence[Run], judges: Mapping[str, Judge]) -> Blame:
    """`runs` had all the keys, and `others` lacked some."""
    optional, keys, questions = runs.habits.template.optional_keys, set[str](), list[Case]()
    if runs.habits.dropped or not (optional and runs.habits.model):
        return Blame(runs.habits.dropped)
    both = runs.replaced([*runs.all, *others])
    for key, fault in faults.items():
        case = fault.shown[0].case._replace(is_faithful=False, keys="")
        # An edge case is no bonus at work.
        if key.severity == "error" and key.name != OWN_REFUSED and fault.is_confirmed and (
            case.is_plain or case.is_own
        ):
            is_rare = 4 * len(fault.seen) < len(fault.applied)
            found = _blame_for(case, judges[key.rule], both, optional, is_rare)
            keys, questions = keys | set(found.keys), [*questions, *found.questions]
    return Blame(() if questions else tuple(filter(keys.__contains__, optional)), questions)


def _blame_for(
    case: Case, judge: Judge, runs: Runs, optional: Sequence[str], is_rare: bool
) -> Blame:
    first = runs.named(case.repeats)
    pair = [first.case._replace(is_faithful=False), case] if first else [case]

    def unasked(*choices: Sequence[str]) -> list[Case]:
        cases = [each.leaving_out(keys) for keys in choices for each in pair]
        return [each for each in cases if not runs.named(each.name)]

    def obeying(keys: Sequence[str]) -> Run | None:
        run = runs.named(case.leaving_out(keys).name)
        return run if run and _obeys(run, runs) else None

    def is_cured(keys: Sequence[str]) -> bool:
        run = obeying(keys)
        return run is not None and all(each.severity != "error" for each in judge(run, runs) or ())

    if questions := unasked(optional):
        return Blame((), questions)
    if obeying(optional) and not is_cured(optional):
        return Blame()
    if is_rare and (questions := unasked(_NO_KEY)):
        return Blame((), questions)
    if is_rare and is_cured(_NO_KEY):
        return Blame()  # it comes and goes by itself
    singles = [(key,) for key in optional[:_MOST_KEYS_TRIED]]
    if questions := unasked(*singles):
        return Blame((), questions)
    return Blame(next(filter(is_cured, [*singles, tuple(optional)]), ()))


def _obeys(run: Run, runs: Runs) -> bool:
    """Without a key that it needs, a program may refuse, use defaults, or drop its 42."""
    if run.case.size in runs.sizes_with_pattern and not run.has_pattern:
        return False
    return run.is_whole and not run.stray_name and run.maze is not None and (
        run.case.is_own or run.maze.grid[:2] == run.case.size)


def set_aside(with_keys: Faults, without: Faults, keys: Sequence[str]) -> Faults:
    """Return the faults that only the keys bring, as warnings."""
    known, doubted = {(key.rule, key.name) for key in without}, Faults()
    for key, fault in with_keys.items():
        if key.name == OWN_REFUSED and fault.is_confirmed:
            doubted[key] = fault
        elif (key.rule, key.name) not in known and fault.is_confirmed:
            doubted |= demoted(key, fault, f"only with {joined(keys)} in its config")
    return doubted
