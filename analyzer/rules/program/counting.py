"""Counting the runs that show a fault. These sentences count, and never claim a condition."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...evidence.case import Case
from ...model.words import counted, some

_MOST_SIZES = 5  # that are named
# A feature is named only if chance alone would have put this many faults on its other side.
_TELLING = 5


class _Feature(NamedTuple):
    """Something that a case has or lacks, with the words for both sides."""

    has: Callable[[Case], bool]
    with_it: str
    without_it: str
    is_about_size: bool = True


_FEATURES = (
    _Feature(lambda case: case.kind == "on-42", "with ENTRY or EXIT where the 42 usually is",
             "with ENTRY and EXIT outside the 42", is_about_size=False),
    _Feature(lambda case: case.perfect, "with PERFECT=True", "with PERFECT=False",
             is_about_size=False),
    _Feature(lambda case: case.width % 2 == 1, "with an odd WIDTH", "with an even WIDTH"),
    _Feature(lambda case: case.height % 2 == 1, "with an odd HEIGHT", "with an even HEIGHT"),
    _Feature(lambda case: case.height > case.width, "with HEIGHT > WIDTH", "with HEIGHT <= WIDTH"),
    _Feature(lambda case: case.width > case.height, "with WIDTH > HEIGHT", "with WIDTH <= HEIGHT"),
)


def seen_in(failing: Sequence[Case], tried: Sequence[Case]) -> str:
    """Return in how many runs a fault showed, or nothing if it showed in all of them."""
    if len(failing) >= len(tried):
        return ""
    count = f"{len(failing)} of {counted(len(tried), 'run')}"
    if not failing[0].is_valid:
        return f"{count} with an invalid or unusual config"
    if len({case.kind for case in failing}) == 1 and not _stands_for_its_size(failing[0]) and (
        failing[0].kind != "on-42"
    ):
        return ""  # the other runs did not have what is special about these configs
    if split := _both_sides(failing, tried):
        return split
    sizes = sorted({case.size for case in failing}, key=lambda size: (size[0] * size[1], size))
    is_widespread = 2 * len(sizes) > len({case.size for case in tried})
    if is_widespread or not all(map(_stands_for_its_size, failing)):
        return count  # then the sizes tell nothing
    names = some([f"{width}x{height}" for width, height in sizes], _MOST_SIZES)
    return f"{count}, at the size {names}" if len(sizes) == 1 else f"{count}, at the sizes {names}"


def _stands_for_its_size(case: Case) -> bool:
    """Return whether nothing but its size, mode, seed and endpoints sets the case apart."""
    return case.is_plain or case.kind == "tiny"


def _both_sides(failing: Sequence[Case], tried: Sequence[Case]) -> str:
    """Return the counts on both sides of a feature, if all the faults are on one side of it."""
    best, most_spared = "", 0
    sizes = len({case.size for case in failing})
    for feature in _FEATURES:
        side = feature.has(failing[0])
        if any(feature.has(case) != side for case in failing):
            continue
        spared = sum(feature.has(case) != side for case in tried)
        is_rare = 4 * len(failing) < len(tried) - spared
        if is_rare and (feature.is_about_size or sizes <= _MOST_SIZES):
            continue  # the list of sizes says more
        # Many runs of one size agree in all that a size decides, so they count as one.
        chances = sizes if feature.is_about_size else len(failing)
        if spared > most_spared and chances * spared >= _TELLING * (len(tried) - spared):
            here, there = feature.with_it, feature.without_it
            if not side:
                here, there = there, here
            runs = counted(len(tried) - spared, "run")
            best = f"{len(failing)} of {runs} {here}, and 0 of {spared} {there}"
            most_spared = spared
    return best


def size_map(
    failing: Sequence[Case], tried: Sequence[Case]
) -> tuple[tuple[int, int, int, int], ...]:
    """Return each size that was tried, with the number of its runs that failed and that ran."""
    if len(failing) >= len(tried) or not failing[0].is_valid:
        return ()
    failed, made = Counter(case.size for case in failing), Counter(case.size for case in tried)
    return tuple((*size, failed[size], made[size]) for size in sorted(made))
