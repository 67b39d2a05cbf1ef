"""The configs that a submission is run with. The plan is the same every time."""

from itertools import cycle
from random import Random
from typing import Literal, NamedTuple

from ..grid import Cell
from ..rules.pattern import MUST_FIT

Kind = Literal["ordinary", "small", "large", "on-42", "seed", "invalid"]


class Trial(NamedTuple):
    name: str
    kind: Kind
    width: int
    height: int
    entry: Cell
    exit: Cell
    perfect: bool
    seed: int | None  # never 0, which some programs take to mean "random"
    # For an invalid config: a key and the rest of its line, or None to drop the line.
    spoil: tuple[str, str | None] | None = None


_SIZES = (
    (20, 15), (15, 15), (16, 21), (14, 12), (25, 17), (10, 8), (13, 11), (20, 20),
    (13, 18), (11, 9), (17, 14), (24, 13), (12, 10), (18, 16), (21, 19),
)
_SMALL = ((8, 6), (6, 5), (5, 8), (4, 3))
_LARGE = 60, 45
NO_FILE = "no-such-file"
_INVALID = {
    "missing-width": ("WIDTH", None),
    "missing-exit": ("EXIT", None),
    "no-equals-sign": ("HEIGHT", " 15"),
    "letters-for-number": ("WIDTH", "=abc"),
    "empty-value": ("HEIGHT", "="),
    "bad-boolean": ("PERFECT", "=maybe"),
    "half-a-pair": ("ENTRY", "=3"),
    "letters-in-pair": ("EXIT", "=a,b"),
    "negative-size": ("WIDTH", "=-5"),
    "zero-size": ("HEIGHT", "=0"),
    "entry-outside": ("ENTRY", "=99,98"),
    "negative-entry": ("ENTRY", "=-1,0"),
}


def _modes(mode: str) -> list[bool]:
    return [True, False] if mode == "auto" else [mode == "perfect"]


def ordinary_trials(count: int, mode: str) -> list[Trial]:
    """The modes alternate, and with an odd number of sizes each size gets both."""
    trials = []
    for seed, size, perfect in zip(range(1, count + 1), cycle(_SIZES), cycle(_modes(mode))):
        # Below that size, a program may refuse because its 42 does not fit.
        is_roomy = size[0] >= MUST_FIT[0] and size[1] >= MUST_FIT[1]
        trials.append(Trial(f"{seed:03}", "ordinary" if is_roomy else "small", *size,
                            *_endpoints(*size, seed), perfect, seed))
    return trials


def _endpoints(width: int, height: int, seed: int) -> tuple[Cell, Cell]:
    """On the border, which no 42 reaches, and off the diagonal, which hides y,x.

    Most stay inside the grid when read as y,x, so that a program which swaps them
    still writes a maze in which the swap can be proved.
    """
    side, random = min(width, height), Random(seed).random
    if seed % 8 == 7 and width != height:
        return (0, 0), (width - 1, height - 1)
    near, far = (1 + int(random() * (side // 2 - 1)) for _ in range(2))
    entry = (0, near)
    exit = (side - 1 - far, height - 1) if height == side else (width - 1, side - 1 - far)
    if exit[0] - entry[0] == exit[1] - entry[1]:
        entry = (near, 0)
    return (entry, exit) if seed % 3 else (exit, entry)


def edge_trials(mode: str) -> list[Trial]:
    modes = _modes(mode)
    sizes = zip(_SMALL, cycle(modes))
    trials = [Trial(f"tiny-{size[0]}x{size[1]}", "small", *size, (1, 0),
                    (0, min(size) - 1), perfect, 1) for size, perfect in sizes]
    return [*trials, Trial("large", "large", *_LARGE, *_endpoints(*_LARGE, 1), modes[0], 1)]


def seed_trials(mode: str) -> list[tuple[Trial, Trial, Trial]]:
    """In each mode: a seed, the same again, and another."""
    triples = []
    for perfect in _modes(mode):
        name = "seed-perfect" if perfect else "seed-pacman"
        first = Trial(name, "seed", 17, 15, (0, 2), (11, 14), perfect, 4242)
        triples.append((first, first._replace(name=f"{name}-again"),
                        first._replace(name=f"{name}-other", seed=1717)))
    return triples


def invalid_trials(model: Trial) -> list[Trial]:
    base = model._replace(kind="invalid")
    return [
        *(base._replace(name=name, spoil=spoil) for name, spoil in _INVALID.items()),
        base._replace(name="entry-equals-exit", exit=base.entry),
        base._replace(name=NO_FILE),
    ]
