"""The configs that a program is run with, in steps: those that find most faults come first."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

from ...model.grid import Cell
from .configs import Template
from .trial import Trial

EXAMPLE_SIZE = 20, 15  # the assignment's own, which no program may refuse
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
_STEP = 20  # ordinary trials in each of the later steps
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
# They can wait: each may replay an animation, to show what another bad config shows too.
_SIBLINGS = {"entry-past-north", "entry-past-south", "exit-past-west", "exit-past-north",
             "exit-past-east", "letters-for-height", "letters-in-entry", "letters-for-seed",
             "folder-as-output"}


def steps(
    examples: Sequence[Trial], closed: Sequence[Cell], template: Template, count: int, mode: str
) -> list[list[Trial]]:
    """`examples` gave a maze, and `closed` are the cells of the 42 in the first one's."""
    model, ordinary = examples[0], ordinary_trials(count, mode)
    tiny, corners, inner, on_42 = (
        _in_both_modes(trials, mode) for trials in
        (_tiny(), _corners(model), _inner(model, closed), _on_pattern(model, closed)))
    # The board first: its loops are one more place to forget the seed.
    seeds = [seed_trials(example) for example in reversed(examples)]
    own, thin = template.own_trials(modes(mode)), thin_trials(model)
    renamed = renamed_trials(model)
    # An animation costs the square of the cells, so small grids find more in the same time.
    early = sorted(ordinary[:12], key=lambda trial: trial.width * trial.height)
    first = [*own[:1], *tiny, *on_42[:2], *corners[1:2], comment_trials(model, template)[0],
             seeds[0][0], *thin[:2], *invalid_trials(model, template)]
    return [
        [trial for trial in first if trial.name not in _SIBLINGS],
        [trial for trial in first if trial.name in _SIBLINGS],
        [*renamed[:2], *on_42[2:4], *thin[2:], *early[:4], *(each[0] for each in seeds[1:])],
        [*early[4:8], *inner[:1], *renamed[2:]],
        [*early[8:], *on_42[4:6]],
        [*own[1:], *(trial for each in seeds for trial in each[1:]), *unseeded_trials(model)],
        [*corners[:1], *corners[2:], *inner[1:], *on_42[6:], huge_trial(model)],
        [large_trial(mode), *ordinary[12:_STEP]],
        *(ordinary[n:n + _STEP] for n in range(_STEP, count, _STEP))]


def steps_without_a_maze(example: Trial, template: Template) -> list[list[Trial]]:
    """Bad configs need no maze. The first few tell whether it reads its config at all."""
    trials = invalid_trials(example, template)
    first = [trial for trial in trials if trial.name in (
        "no-such-file", "no-argument", "missing-width", "letters-for-number")]
    return [first, [trial for trial in trials if trial not in first]]


def modes(mode: str) -> list[bool]:
    return [True, False] if mode == "auto" else [mode == "perfect"]


def mode_name(perfect: bool) -> str:
    return "perfect" if perfect else "pacman"


def _in_both_modes(trials: Iterator[Trial], mode: str) -> list[Trial]:
    """Entries and exits alternate too, so the modes take turns in pairs."""
    turns = [*modes(mode), *reversed(modes(mode))]
    return [trial._replace(perfect=perfect) for trial, perfect in zip(trials, cycle(turns))]


def example_trials(mode: str, size: tuple[int, int] = EXAMPLE_SIZE) -> list[Trial]:
    name = "example" if size == EXAMPLE_SIZE else "plain-%dx%d" % size
    return [Trial(f"{name}-{mode_name(perfect)}", "example", *size, *_endpoints(*size, 1),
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
    return Trial(f"plain-{trial.width}x{trial.height}-{mode_name(trial.perfect)}-diagonal",
                 "example", *trial.size, (0, 0), (far, far), trial.perfect, 77)


def reseeded(trial: Trial) -> Trial:
    """The same but for its seed: is it the seed that is refused?"""
    return trial._replace(name=f"{trial.name}-reseeded", seed=(trial.seed or 0) + 1000)


def large_trial(mode: str) -> Trial:
    return Trial("large", "large", *LARGE_SIZE, *_endpoints(*LARGE_SIZE, 1), modes(mode)[0], 1)


def huge_trial(model: Trial) -> Trial:
    return model._replace(name="huge-width", kind="far-fetched", width=_HUGE)


def renamed_trials(model: Trial) -> list[Trial]:
    renamed = model._replace(kind="renamed")
    return [renamed._replace(name="other-config-name", argument="other-name"),
            renamed._replace(name="other-output-file", output="labyrinth.txt"),
            renamed._replace(name="old-file-in-place", in_place="old file")]


def comment_trials(model: Trial, template: Template) -> list[Trial]:
    """One with every form of comment; then, to tell which is refused, one for each."""
    names = ", ".join(["width", "height", "entry", "exit", "seed",
                       *map(str.lower, template.optional_keys)])
    lines = {"comment-on-top": ("top", "# A maze"), "comment-in-the-middle": ("middle", "#"),
             "comment-with-equals-sign": ("middle", "# x = column, y = row"),
             "comment-with-key-names": ("middle", f"# About the {names} and OUTPUT_FILE"),
             "commented-out-key": ("last", "#WIDTH=5"), "comment-last": ("last", "# The end")}
    base = model._replace(kind="comment")
    return [base._replace(name="comments", added=tuple(lines.values())),
            *(base._replace(name=name, added=(line,)) for name, line in lines.items())]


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
