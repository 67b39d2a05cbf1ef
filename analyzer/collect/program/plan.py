"""The configs that a program is run with, in steps: those that find most faults come first."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from ...evidence.configs import Template
from ...evidence.habits import Habits
from ...evidence.trial import EXAMPLE_SIZE, WITHOUT, Trial
from ...evidence.variations import comment_trials, mode_name, usual_endpoints
from ...model.grid import Cell

OTHER_SIZE = 15, 15
LARGE_SIZE = 60, 45
_HUGE = 100_000_000
_SIZES = (
    (20, 15), (15, 15), (16, 21), (14, 12), (25, 17), (10, 8), (13, 11), (20, 20),
    (13, 18), (11, 9), (17, 14), (24, 13), (12, 10), (18, 16), (21, 19),
)
_TINY = ((8, 6), (4, 3), (6, 5), (5, 8))
_THIN = ((1, 5), (2, 2), (6, 1), (2, 7), (7, 2))
_TALL = 14, 18
_FEW = 12  # ordinary trials that even the heaviest program gets
_SPOILT = {
    **{f"missing-{key.lower().replace('_', '-')}": (key, None)
       for key in ("WIDTH", "HEIGHT", "ENTRY", "EXIT", "OUTPUT_FILE", "PERFECT")},
    "no-equals-sign": ("HEIGHT", " 15"),
    "letters-for-number": ("WIDTH", "=abc"),
    "letters-for-height": ("HEIGHT", "=abc"),
    "empty-value": ("HEIGHT", "="),
    "bad-boolean": ("PERFECT", "=maybe"),
    "half-a-pair": ("ENTRY", "=3"),
    "letters-in-pair": ("EXIT", "=a,b"),
    "letters-in-entry": ("ENTRY", "=a,b"),
    "semicolon-in-pair": ("ENTRY", "=0;0"),
    "three-numbers": ("EXIT", "=1,2,3"),
    "negative-size": ("WIDTH", "=-5"),
    "zero-size": ("HEIGHT", "=0"),
    "entry-outside": ("ENTRY", "=99,98"),
}


def steps(habits: Habits, count: int, mode: str, wants_all: bool = False) -> list[list[Trial]]:
    """Return the plan. Its first step tries each kind of config in both modes."""
    template, examples = habits.template, [run.trial for run in habits.first if run.maze]
    if habits.always_hangs:
        return []
    if not habits.model:  # bad configs need no maze
        return [invalid_trials(habits.first[0].trial._replace(is_faithful=False), template)]
    examples = [trial._replace(name=trial.name.partition(WITHOUT)[0], is_faithful=False)
                for trial in examples]
    model, closed = examples[0], habits.model.closed_cells
    ordinary = ordinary_trials(count if wants_all else max(_FEW, count >> habits.weight), mode)
    tiny, corners, inner, on_42 = (
        _in_both_modes(trials, mode) for trials in
        (_tiny(), _corners(model), _inner(model, closed), _on_pattern(model, closed)))
    # The board first: its loops are one more place to forget the seed.
    seeds = [seed_trials(example) for example in reversed(examples)]
    own, thin = template.own_trials(modes(mode)), thin_trials(model)
    # An animation costs the square of the cells, so small grids find more in the same time.
    early = sorted(ordinary[:_FEW], key=lambda trial: trial.width * trial.height)
    first = [*own[:1], *tiny, *on_42[:2], *corners[1:2], comment_trials(model, template)[0],
             *(each[0] for each in seeds), *thin, *renamed_trials(model)[:2], *early[:4],
             *invalid_trials(model, template)]
    rest = [*early, *own, *renamed_trials(model), *sum(seeds, []), *unseeded_trials(model),
            *corners, *inner, *on_42, huge_trial(model), large_trial(mode), *ordinary[_FEW:]]
    return [first, [trial for trial in rest if trial not in first]]


def modes(mode: str) -> list[bool]:
    return [True, False] if mode == "auto" else [mode == "perfect"]


def _in_both_modes(trials: Iterator[Trial], mode: str) -> list[Trial]:
    """Entries and exits alternate too, so the modes take turns in pairs."""
    turns = [*modes(mode), *reversed(modes(mode))]
    return [trial._replace(perfect=perfect) for trial, perfect in zip(trials, cycle(turns))]


def example_trials(mode: str, size: tuple[int, int] = EXAMPLE_SIZE) -> list[Trial]:
    name = "example" if size == EXAMPLE_SIZE else "plain-%dx%d" % size
    return [Trial(f"{name}-{mode_name(perfect)}", "example", *size, *usual_endpoints(*size, 1),
                  perfect, 4242) for perfect in modes(mode)]


def ordinary_trials(count: int, mode: str) -> list[Trial]:
    """The modes alternate, and with an odd number of sizes each size gets both."""
    return [Trial(f"{seed:03}", "ordinary", *size, *usual_endpoints(*size, seed), perfect, seed)
            for seed, size, perfect in zip(range(1, count + 1), cycle(_SIZES), cycle(modes(mode)))]


def large_trial(mode: str) -> Trial:
    return Trial("large", "large", *LARGE_SIZE, *usual_endpoints(*LARGE_SIZE, 1), modes(mode)[0],
                 1)


def huge_trial(model: Trial) -> Trial:
    return model._replace(name="huge-width", kind="far-fetched", width=_HUGE)


def renamed_trials(model: Trial) -> list[Trial]:
    renamed = model._replace(kind="renamed")
    return [renamed._replace(name="other-config-name", argument="other-name"),
            renamed._replace(name="other-output-file", output="labyrinth.txt"),
            renamed._replace(name="old-file-in-place", in_place="old file")]


def _tiny() -> Iterator[Trial]:
    for size in _TINY:
        yield Trial("tiny-%dx%d" % size, "tiny", *size, (1, 0), (0, min(size) - 1), True, 1,
                    is_seen_out=True)


def thin_trials(model: Trial) -> list[Trial]:
    return [model._replace(name=f"thin-{width}x{height}", kind="thin", width=width, height=height,
                           entry=(0, 0), exit=(width - 1, height - 1)) for width, height in _THIN]


def _corners(model: Trial) -> Iterator[Trial]:
    for shape, (width, height) in (("wide", EXAMPLE_SIZE), ("tall", _TALL)):
        corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)]
        for n, entry in enumerate(corners):
            yield model._replace(
                name=f"{shape}-corner-{n + 1}", kind="corner", width=width, height=height,
                entry=entry, exit=corners[n - 2], seed=n + 1, is_seen_out=n in (1, 2))


def _inner(model: Trial, closed: Sequence[Cell]) -> Iterator[Trial]:
    cells = (2, 1), (min(model.size) - 4, min(model.size) - 2)
    if not set(cells) & set(closed):
        for n, (entry, exit) in enumerate((cells, cells[::-1]), 1):
            yield model._replace(name=f"inner-{n}", kind="inner", entry=entry, exit=exit)


def _on_pattern(model: Trial, closed: Sequence[Cell]) -> Iterator[Trial]:
    """Every font is different, so the cells are taken from a maze of their own.

    One in the midst of the 2 comes first: opening it breaks more than opening one at a tip.
    """
    by_column = sorted(closed)
    count = len(by_column)
    picked = dict.fromkeys(by_column[n * (count - 1) // 4] for n in (3, 0, 2, 4, 1) if count)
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


def unseeded_trials(model: Trial) -> list[Trial]:
    """Two starts without a seed, and two with SEED=0, which some take for none."""
    trials = []
    for name, seed in (("no-seed", None), ("seed-zero", 0)):
        first = model._replace(name=name, kind="unseeded", seed=seed)
        trials += [first, first._replace(name=f"{name}-again", repeats=name)]
    return trials


def invalid_trials(model: Trial, template: Template) -> list[Trial]:
    base, unusual = model._replace(kind="invalid"), model._replace(kind="unusual")
    far_fetched = model._replace(kind="far-fetched")
    past = {"west": (-1, 1), "north": (1, -1), "east": (model.width, 1),
            "south": (1, model.height)}
    return [
        *(base._replace(name=name, spoil=spoil) for name, spoil in _SPOILT.items()),
        base._replace(name="line-without-equals-sign", added=(("middle", "HELLO WORLD"),)),
        *(base._replace(name=f"entry-past-{side}", entry=cell) for side, cell in past.items()),
        *(base._replace(name=f"exit-past-{side}", exit=cell) for side, cell in past.items()),
        base._replace(name="entry-equals-exit", exit=base.entry),
        base._replace(name="no-such-file", argument="absent"),
        # A word is a fair seed, and an optional key may fall back on its default.
        *(unusual._replace(name=f"letters-for-{key.lower()}", spoil=(key, "=abc"))
          for key in template.numeric_keys),
        unusual._replace(name="no-argument", argument="nothing"),
        unusual._replace(name="output-in-missing-folder", output="no_such_folder/maze.txt"),
        unusual._replace(name="folder-as-output", output="folder.txt", in_place="folder"),
        far_fetched._replace(name="folder-as-config", argument="folder"),
        far_fetched._replace(name="binary-config", argument="binary"),
    ]
