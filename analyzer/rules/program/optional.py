"""A fault that goes away without an optional key of their config, such as SHAPE, only warns."""

from collections.abc import Mapping

from ...model.words import joined
from ...project.program.campaign import Campaign
from ...project.program.run import Run
from .confirm import Confirmed, demoted
from .faults import Fault, Judge, Kind
from .record import Record, has_pattern

_MOST_KEYS_TRIED = 8
_NO_EXCUSE = ("own-refused",)


def without_keys(heard: Confirmed, judges: Mapping[str, Judge],
                 campaign: Campaign) -> Campaign | None:
    """A campaign without the keys that are to blame, if there are any and it gives mazes."""
    tried: dict[tuple[str, ...], Run] = {}
    blamed: set[str] = set()
    for kind, fault in heard.faults.items() if campaign.template.optional_keys else ():
        if kind[1] == "error" and kind[2] not in _NO_EXCUSE and fault.shown[0].trial.is_valid:
            blamed |= _blamed(fault, judges[kind[0]], heard, campaign, tried)
    plain = campaign.without(blamed) if blamed else None
    return plain if plain and not plain.given_up else None


def _blamed(
    fault: Fault, judge: Judge, heard: Confirmed, campaign: Campaign,
    tried: dict[tuple[str, ...], Run]
) -> set[str]:
    template, trial = campaign.template, fault.shown[0].trial
    optional = template.optional_keys

    def run(*keys: str) -> Run:
        if (trial.name, *keys) not in tried:
            tried[(trial.name, *keys)] = campaign.quick(trial, template.without(keys))
        return tried[(trial.name, *keys)]

    def is_cured(*keys: str) -> bool:
        if not _obeys(again := run(*keys), heard.record):
            return False
        if trial.repeats:
            return again.content == campaign.quick(trial, template.without(keys)).content
        return not any(found.severity == "error" for found in judge(again, heard.record) or ())

    is_all_cured = is_cured(*optional)
    if not is_all_cured and _obeys(run(*optional), heard.record):
        return set()
    if 4 * len(fault.seen) < fault.applied and is_cured():
        return set()  # it is rare, and comes and goes by itself
    single = next((key for key in optional[:_MOST_KEYS_TRIED] if is_cured(key)), None)
    return {single} if single else set(optional * is_all_cured)


def _obeys(run: Run, record: Record) -> bool:
    """Without a key that it needs, a program may refuse, use defaults, or drop its 42."""
    if run.trial.size in record.sizes_with_pattern and not has_pattern(run):
        return False
    return run.is_whole and not run.stray_name and run.maze is not None and (
        run.trial.kind == "own" or run.maze.grid[:2] == run.trial.size)


def doubts(heard: Confirmed, campaign: Campaign, plain: Campaign) -> dict[Kind, Fault]:
    keys = [key for key in campaign.template.optional_keys
            if key not in plain.template.optional_keys]
    faults: dict[Kind, Fault] = {}
    for kind, fault in heard.faults.items():
        if kind[2] in _NO_EXCUSE:
            faults[kind] = fault
        elif kind[1] == "error":
            faults |= demoted(kind, fault, f"only with {joined(keys)} in its config")
    return faults
