"""The configs that a program is run with. The plan is the same every time."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Literal, NamedTuple

from ...maze.glyph import MUST_FIT
from ...model.grid import Cell

Kind = Literal["ordinary", "example", "tiny", "large", "corner", "inner", "on-42", "own",
               "renamed", "seed", "invalid", "unusual"]

EXAMPLE_SIZE = 20, 15  # the assignment's own, which no program may refuse
LARGE_SIZE = 60, 45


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
    # What the program is given: the config, or "other-name", "absent", "nothing",
    # "folder" or "binary".
    argument: str = "config"
    output: str = ""  # an OUTPUT_FILE other than their own
    has_old_file: bool = False
    hash_seed: int = 1
    repeats: str = ""  # the trial whose maze it is compared with
    is_seen_out: bool = False  # even a quick run goes on after the file is written

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def must_refuse(self) -> bool:
        return self.kind == "invalid"

    @property
    def is_valid(self) -> bool:
        """An unusual trial is neither: a message and a maze are both fair answers."""
        return self.kind not in ("invalid", "unusual")

    @property
    def may_refuse(self) -> bool:
        return self.kind in ("tiny", "large", "on-42", "renamed")

    @property
    def is_small(self) -> bool:
        """Below this size, their 42 may not fit."""
        return self.width < MUST_FIT[0] or self.height < MUST_FIT[1]

    @property
    def may_be_slow(self) -> bool:
        return self.width * self.height > 1000


_SIZES = (
    (20, 15), (15, 15), (16, 21), (14, 12), (25, 17), (10, 8), (13, 11), (20, 20),
    (13, 18), (11, 9), (17, 14), (24, 13), (12, 10), (18, 16), (21, 19),
)
_TINY = ((8, 6), (6, 5), (5, 8), (4, 3))
_TALL = 14, 18
_SPOILT = {
    "missing-width": ("WIDTH", None),
    "missing-exit": ("EXIT", None),
    "no-equals-sign": ("HEIGHT", " 15"),
    "letters-for-number": ("WIDTH", "=abc"),
    "empty-value": ("HEIGHT", "="),
    "bad-boolean": ("PERFECT", "=maybe"),
    "half-a-pair": ("ENTRY", "=3"),
    "letters-in-pair": ("EXIT", "=a,b"),
    "semicolon-in-pair": ("ENTRY", "=0;0"),
    "three-numbers": ("EXIT", "=1,2,3"),
    "negative-size": ("WIDTH", "=-5"),
    "zero-size": ("HEIGHT", "=0"),
    "entry-outside": ("ENTRY", "=99,98"),
}


def modes(mode: str) -> list[bool]:
    return [True, False] if mode == "auto" else [mode == "perfect"]


def _mode_name(perfect: bool) -> str:
    return "perfect" if perfect else "pacman"


def example_trials(mode: str, size: tuple[int, int] = EXAMPLE_SIZE) -> list[Trial]:
    name = "example" if size == EXAMPLE_SIZE else "plain-%dx%d" % size
    return [Trial(f"{name}-{_mode_name(perfect)}", "example", *size, *_endpoints(*size, 1),
                  perfect, 4242) for perfect in modes(mode)]


def ordinary_trials(count: int, mode: str) -> list[Trial]:
    """The modes alternate, and with an odd number of sizes each size gets both."""
    return [Trial(f"{seed:03}", "ordinary", *size, *_endpoints(*size, seed), perfect, seed)
            for seed, size, perfect in zip(range(1, count + 1), cycle(_SIZES), cycle(modes(mode)))]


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


def plainest(trial: Trial) -> Trial:
    """The same size and mode with nothing else to object to: is it the size that is refused?"""
    far = min(trial.size) - 1
    return Trial(f"plain-{trial.width}x{trial.height}-{_mode_name(trial.perfect)}-diagonal",
                 "example", *trial.size, (0, 0), (far, far), trial.perfect, 77)


def large_trial(mode: str) -> Trial:
    return Trial("large", "large", *LARGE_SIZE, *_endpoints(*LARGE_SIZE, 1), modes(mode)[0], 1)


def edge_trials(model: Trial, closed: Sequence[Cell], mode: str) -> list[Trial]:
    """`model` is a trial that gave a maze, and `closed` the cells of the 42 in it."""
    unmoded = [*_tiny(), *_corners(model), *_on_pattern(model, closed)]
    inner = (2, 1), (min(model.size) - 4, min(model.size) - 2)
    if not set(inner) & set(closed):
        unmoded += [model._replace(name=f"inner-{n}", kind="inner", entry=entry, exit=exit)
                    for n, (entry, exit) in enumerate((inner, inner[::-1]), 1)]
    renamed = model._replace(kind="renamed")
    return [
        *(trial._replace(perfect=perfect) for trial, perfect in zip(unmoded, cycle(modes(mode)))),
        renamed._replace(name="other-config-name", argument="other-name"),
        renamed._replace(name="other-output-file", output="labyrinth.txt"),
        renamed._replace(name="old-file-in-place", has_old_file=True),
    ]


def _tiny() -> Iterator[Trial]:
    for size in _TINY:
        yield Trial("tiny-%dx%d" % size, "tiny", *size, (1, 0), (0, min(size) - 1), True, 1,
                    is_seen_out=True)


def _corners(model: Trial) -> Iterator[Trial]:
    for shape, (width, height) in (("wide", EXAMPLE_SIZE), ("tall", _TALL)):
        corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)]
        for n, entry in enumerate(corners):
            yield model._replace(
                name=f"{shape}-corner-{n + 1}", kind="corner", width=width, height=height,
                entry=entry, exit=corners[n - 2], seed=n + 1, is_seen_out=n in (1, 2))


def _on_pattern(model: Trial, closed: Sequence[Cell]) -> Iterator[Trial]:
    """Every font is different, so the cells are taken from a maze of their own."""
    by_column = sorted(closed)
    count = len(by_column)
    picked = dict.fromkeys(by_column[n * (count - 1) // 4] for n in range(5 if count else 0))
    for x, y in picked:
        base = model._replace(kind="on-42")
        yield base._replace(name=f"entry-on-42-at-{x}-{y}", entry=(x, y))
        yield base._replace(name=f"exit-on-42-at-{x}-{y}", exit=(x, y))


def seed_trials(model: Trial) -> list[Trial]:
    """The same again, twice, with sets of strings in other orders; and another seed."""
    base, shift = model._replace(kind="seed", repeats=model.name), 0 if model.perfect else 2
    return [*(base._replace(name=f"{model.name}-again-{n}", hash_seed=1 + n + shift)
              for n in (1, 2)),
            base._replace(name=f"{model.name}-other-seed", seed=1717)]


def invalid_trials(model: Trial) -> list[Trial]:
    base, unusual = model._replace(kind="invalid"), model._replace(kind="unusual")
    past = {"west": (-1, 1), "north": (1, -1), "east": (model.width, 1),
            "south": (1, model.height)}
    return [
        *(base._replace(name=name, spoil=spoil) for name, spoil in _SPOILT.items()),
        *(base._replace(name=f"entry-past-{side}", entry=cell) for side, cell in past.items()),
        *(base._replace(name=f"exit-past-{side}", exit=cell) for side, cell in past.items()),
        base._replace(name="entry-equals-exit", exit=base.entry),
        base._replace(name="no-such-file", argument="absent"),
        unusual._replace(name="no-argument", argument="nothing"),
        unusual._replace(name="output-in-missing-folder", output="no_such_folder/maze.txt"),
        unusual._replace(name="folder-as-config", argument="folder"),
        unusual._replace(name="binary-config", argument="binary"),
    ]
