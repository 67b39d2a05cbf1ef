"""A fault that goes away without an optional key of the config, such as SHAPE, only warns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...evidence.case import Case
from ...evidence.run import Run
from ...model.words import joined
from .faults import OWN_REFUSED, Faults, Judge, as_warning
from .questions import Questions, ask
from .runs import Runs

_MOST_KEYS_TRIED = 8
_PURPOSE = "is an optional key the cause?"
Keys = tuple[str, ...]


class _Suspect(NamedTuple):
    """A fault that an optional key may cause."""

    case: Case
    judge: Judge
    is_rare: bool


def keys_to_blame(faults: Faults, runs: Runs, judges: Mapping[str, Judge]) -> Questions[Keys]:
    """Return the optional keys without which some of these faults go away."""
    optional = tuple(runs.habits.template.optional_keys)
    suspects = _suspects(faults, judges)

    runs = yield from _try_without(suspects, [optional], runs)
    suspects = [each for each in suspects
                if _is_cured(each, optional, runs) or not _obeys(each, optional, runs)]

    # A rare fault may come and go by itself, and then its absence says nothing about a key.
    again = yield from _try_without([each for each in suspects if each.is_rare], [()], runs)
    suspects = [each for each in suspects if not (each.is_rare and _is_cured(each, (), again))]

    singles: list[Keys] = [(key,) for key in optional[:_MOST_KEYS_TRIED]]
    runs = yield from _try_without(suspects, [each for each in singles if each != optional], runs)
    blamed: set[str] = set()
    for suspect in suspects:
        blamed.update(next((keys for keys in (*singles, optional)
                            if _is_cured(suspect, keys, runs)), ()))
    return tuple(key for key in optional if key in blamed)


def _suspects(faults: Faults, judges: Mapping[str, Judge]) -> list[_Suspect]:
    """Return the failures with a plain config. An edge case is not the work of a bonus feature."""
    found = []
    for key, fault in faults.items():
        case = fault.shown[0].case.but(is_faithful=False, keys="")
        if key.severity == "error" and key.kind != OWN_REFUSED and (case.is_plain or case.is_own):
            is_rare = 4 * len(fault.seen) < len(fault.applied)
            found.append(_Suspect(case, judges[key.rule], is_rare))
    return found


def _try_without(
    suspects: Sequence[_Suspect], choices: Sequence[Keys], runs: Runs
) -> Questions[Runs]:
    """Return the runs so far, and those of each suspect without each choice of keys."""
    cases = [suspect.case.leaving_out(keys) for suspect in suspects for keys in choices]
    cases += [case.compared_with for case in cases if case.compared_with]
    made = yield from ask(cases, _PURPOSE)
    return runs.replaced([*runs.all, *made.values()])


def _obeys(suspect: _Suspect, keys: Keys, runs: Runs) -> Run | None:
    """Return the run without these keys, if it made the maze that was asked for.

    Without a key that it needs, a program may refuse, use its defaults, or leave the 42 out.
    """
    run = runs.of(suspect.case.leaving_out(keys))
    if run is None or run.maze is None or not run.is_whole or run.stray_name:
        return None
    if run.case.size in runs.sizes_with_pattern and not run.has_pattern:
        return None
    return run if run.case.is_own or run.maze.grid[:2] == run.case.size else None


def _is_cured(suspect: _Suspect, keys: Keys, runs: Runs) -> bool:
    run = _obeys(suspect, keys, runs)
    return run is not None and all(
        finding.severity != "error" for finding in suspect.judge(run, runs) or ())


def set_aside(with_keys: Faults, without: Faults, keys: Sequence[str]) -> Faults:
    """Return, as warnings, the faults that were seen with the keys and never without them."""
    known, found = {(key.rule, key.kind) for key in without}, Faults()
    why = f"This did not happen without {joined(keys)} in the config, so it is only a warning."
    for key, fault in with_keys.items():
        if key.kind == OWN_REFUSED and fault.is_confirmed:
            found[key] = fault
        elif (key.rule, key.kind) not in known and fault.is_confirmed:
            found |= as_warning(key, fault, why)
    return found
