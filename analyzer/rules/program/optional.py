"""A fault that goes away without an optional key of their config, such as SHAPE, only warns."""

from collections.abc import Mapping

from ...model.words import joined
from ...project.program.campaign import Campaign
from ...project.program.driver import log
from ...project.program.run import Run
from .faults import Fault, Faults, Judge, demoted
from .run_set import RunSet

_MOST_KEYS_TRIED = 8
OWN_REFUSED = "own-refused"  # the kind of fault for which no key is an excuse

Tried = dict[tuple[str, ...], Run]  # by the trial's name and the optional keys that were kept


def without_keys(
    faults: Faults, runs: RunSet, judges: Mapping[str, Judge], campaign: Campaign, tried: Tried
) -> Campaign | None:
    """A campaign without the keys that are to blame, if there are any and it gives mazes."""
    if campaign.saving.is_deaf and not any(run.content for run in campaign.first):
        return None  # it has not come as far as its config
    blamed = set[str]()
    for kind, fault in faults.items() if runs.template.optional_keys else ():
        trial = fault.shown[0].trial
        # An edge case is no bonus at work.
        if kind.severity == "error" and kind.name != OWN_REFUSED and trial.is_valid and (
            trial.is_plain or trial.is_own
        ):
            blamed |= _blamed(fault, judges[kind.rule], runs, campaign, tried)
    if not blamed:
        return None
    log.info("a fault goes away without %s, so all is run again", joined(sorted(blamed)))
    plain = campaign.without(blamed)
    return plain if plain.model else None


def _blamed(
    fault: Fault, judge: Judge, runs: RunSet, campaign: Campaign, tried: Tried
) -> set[str]:
    program, trial = campaign.program, fault.shown[0].trial
    optional = program.template.optional_keys

    def run_without(*keys: str) -> Run:
        plain = program._replace(template=program.template.without(keys))
        return campaign._replace(program=plain).quick(trial)

    def run(*keys: str) -> Run:
        variant = trial.name, *(key for key in optional if key not in keys)
        if variant not in tried:
            tried[variant] = run_without(*keys)
        return tried[variant]

    def is_cured(*keys: str) -> bool:
        if not _obeys(again := run(*keys), runs):
            return False
        if trial.repeats:
            return again.content == run_without(*keys).content
        return not any(found.severity == "error" for found in judge(again, runs) or ())

    is_all_cured = is_cured(*optional)
    if not is_all_cured and _obeys(run(*optional), runs):
        return set()
    if 4 * len(fault.seen) < len(fault.applied) and is_cured():
        return set()  # it is rare, and comes and goes by itself
    if single := next((key for key in optional[:_MOST_KEYS_TRIED] if is_cured(key)), None):
        return {single}
    return set(optional) if is_all_cured else set()


def _obeys(run: Run, runs: RunSet) -> bool:
    """Without a key that it needs, a program may refuse, use defaults, or drop its 42."""
    if run.trial.size in runs.sizes_with_pattern and not run.has_pattern:
        return False
    return run.is_whole and not run.stray_name and run.maze is not None and (
        run.trial.is_own or run.maze.grid[:2] == run.trial.size)


def doubts(faults: Faults, campaign: Campaign, plain: Campaign) -> Faults:
    keys = [key for key in campaign.program.template.optional_keys
            if key not in plain.program.template.optional_keys]
    doubted = Faults()
    for kind, fault in faults.items():
        if kind.name == OWN_REFUSED:
            doubted[kind] = fault
        elif kind.severity == "error":
            doubted |= demoted(kind, fault, f"only with {joined(keys)} in its config")
    return doubted
