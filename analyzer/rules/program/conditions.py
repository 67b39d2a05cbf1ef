"""When a fault happens: the simplest condition that parts the failing runs from the others."""

from collections.abc import Callable, Iterator, Sequence
from math import comb
from typing import NamedTuple

from ...evidence.trial import KINDS, Trial
from ...model.words import counted, some

_CHANCE = 0.002  # for each of the dozen conditions that are tried
_ON_PATTERN, _COMMENT, _SMALL = (KINDS[kind].circumstance for kind in ("on-42", "comment", "tiny"))
_MIXED_UP = "look for x and y, or WIDTH and HEIGHT, in each other's place; then"
# What to do about a circumstance, whichever rule it breaks.
_REMEDIES = {
    _ON_PATTERN: "before generating, refuse with a message a config whose ENTRY or EXIT lies on "
                 "a cell of the 42",
    _COMMENT: "skip every line that starts with #, before looking for = or a key in it",
}


class Condition(NamedTuple):
    text: str
    advice: str = ""  # where to look, before the rule's own hint
    remedy: str = ""  # in place of the rule's own hint
    circumstance: str = ""  # which makes one fault of all that break in it


class _Test(NamedTuple):
    holds: Callable[[Trial], bool]
    text: str
    advice: str


def condition_of(failing: Sequence[Trial], applied: Sequence[Trial]) -> Condition:
    """`applied` are all the trials that could have shown the fault."""
    if not failing[0].is_valid:
        if len(failing) == len(applied) > 1:
            return Condition("always")
        return Condition(f"for {some([trial.name for trial in failing], 3)}")
    circumstances = {trial.circumstance for trial in failing}
    plain = [trial for trial in applied if not trial.circumstance]
    failed = [trial for trial in failing if not trial.circumstance]
    if len(failed) == len(plain) > 0 or len(failing) == len(applied) > 1:
        return Condition("always")
    if len(circumstances) == 1 and not failed:
        only = _only(circumstances.pop())
        # A rule that applies nowhere else says nothing of what the circumstance breaks.
        return only if plain else only._replace(circumstance="")
    # Edge cases have causes of their own, so the ordinary runs alone are the experiment.
    if test := _best_test(failed or failing, plain if failed else applied):
        is_one_bug = test.advice == _MIXED_UP
        return Condition(f"only {test.text}", test.advice, "", test.text if is_one_bug else "")
    if failed:
        return Condition(f"for {counted(len(failed), 'seed')} of {len(plain)}")
    return Condition("only " + ", or ".join(sorted(circumstances)))


def _only(circumstance: str) -> Condition:
    advice = ""
    if circumstance == _SMALL:
        advice = "either refuse so small a grid with a message, or put this right:"
    return Condition(f"only {circumstance}", advice, _REMEDIES.get(circumstance, ""), circumstance)


def _best_test(failing: Sequence[Trial], applied: Sequence[Trial]) -> _Test | None:
    """Of those that hold for every failing run, the one that chance explains least."""
    def chance(test: _Test, among: Sequence[Trial]) -> float:
        return comb(sum(map(test.holds, among)), len(failing)) / comb(len(among), len(failing))

    tests = [test for test in _tests(failing, applied) if all(map(test.holds, failing))]
    best = min(tests, key=lambda test: chance(test, applied), default=None)
    if best is None or chance(best, applied) > _CHANCE:
        return None
    within = list(filter(best.holds, applied))
    second = min(tests, key=lambda test: chance(test, within))
    if chance(second, within) > _CHANCE:
        return best
    return _Test(best.holds, f"{best.text}, and {second.text}", best.advice)


def _tests(failing: Sequence[Trial], applied: Sequence[Trial]) -> Iterator[_Test]:
    mode = failing[0].perfect
    yield _Test(lambda trial: trial.perfect == mode, f"with PERFECT={mode}",
                f"PERFECT={not mode} gets this right, so look where the two modes part:")
    for axis, name in enumerate(("WIDTH", "HEIGHT")):
        yield from _side_tests(axis, name, failing, applied)
    yield _Test(lambda trial: trial.height > trial.width, "when HEIGHT > WIDTH", _MIXED_UP)
    yield _Test(lambda trial: trial.width > trial.height, "when WIDTH > HEIGHT", _MIXED_UP)
    yield _Test(lambda trial: trial.width != trial.height, "when WIDTH is not HEIGHT", _MIXED_UP)
    yield _Test(lambda trial: max(*trial.entry, *trial.exit) >= min(trial.size),
                "when an x is not below HEIGHT, or a y not below WIDTH", _MIXED_UP)


def _side_tests(
    axis: int, name: str, failing: Sequence[Trial], applied: Sequence[Trial]
) -> Iterator[_Test]:
    sides, tried = ({trial.size[axis] for trial in trials} for trials in (failing, applied))
    above = min((side for side in tried if side > max(sides)), default=max(sides) + 1)
    below = max((side for side in tried if side < min(sides)), default=min(sides) - 1)
    advice = f"other sizes get this right, so look at what depends on {name}:"
    yield _Test(lambda trial: trial.size[axis] < above, f"when {name} < {above}", advice)
    yield _Test(lambda trial: trial.size[axis] > below, f"when {name} > {below}", advice)
    parity = min(sides) % 2
    yield _Test(lambda trial: trial.size[axis] % 2 == parity,
                f"when {name} is {'odd' if parity else 'even'}",
                f"look at how {name} is halved, as for the centre:")
