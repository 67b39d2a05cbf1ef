"""The configs that a program is run with, in steps: those that find most faults come first."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from ...evidence.configs import Template
from ...evidence.habits import Habits
from ...evidence.case import EXAMPLE_SEED, EXAMPLE_SIZE, Case
from ...evidence.variations import comment_cases, mode_name, resized, usual_endpoints
from ...maze.reading.config import MANDATORY
from ...model.grid import Cell

OTHER_SIZE = 15, 15
LARGE_SIZE = 60, 45
_HUGE = 100_000_000
_SIZES = (
    (20, 15), (15, 15), (16, 21), (14, 12), (25, 17), (10, 8), (13, 11), (20, 20),
    (13, 18), (11, 9), (17, 14), (24, 13), (12, 10), (18, 16), (21, 19),
)
_TINY = ((8, 6), (4, 3), (6, 5), (5, 8))
_TALL = 14, 18
_FEW = 12  # ordinary cases that even the heaviest program gets
_BESIDE = 18, 6
_ROOMY = ((20, 15), (15, 15), (20, 15), (16, 14), (14, 18))
_BOARDS = 5  # more, for each ordinary case
# Of the seeds, by weight. A fault of one board in 100 takes 300 boards to show 19 times in 20.
_SHARES = 1, 2, 16, 64
# What is done to each line of their config; and whether a mandatory key is then lacking.
_MUTATIONS = {
    "missing": ("", True), "commented-out": ("# {line}", True), "no-value-for": ("{key}=", True),
    "letters-for": ("{key}=abc", True), "two-equals-signs-in": ("{key}=={value}", False),
    "comment-after": ("{line} # a note", False), "twice": ("{line}\n{line}", False),
}
_BAD_VALUES = {
    "no-equals-sign": ("HEIGHT", "{key} 15"), "half-a-pair": ("ENTRY", "{key}=3"),
    "letters-in-exit": ("EXIT", "{key}=a,b"), "letters-in-entry": ("ENTRY", "{key}=a,b"),
    "semicolon-in-pair": ("ENTRY", "{key}=0;0"), "three-numbers": ("EXIT", "{key}=1,2,3"),
    "negative-size": ("WIDTH", "{key}=-5"), "zero-size": ("HEIGHT", "{key}=0"),
    "entry-outside": ("ENTRY", "{key}=99,98"),
}
_MOST_OPTIONAL = 8


def steps(habits: Habits, count: int, mode: str, wants_all: bool = False) -> list[list[Case]]:
    """Return the plan. Its first step tries each kind of config in both modes."""
    template, examples = habits.template, habits.models
    if habits.always_hangs:
        return []
    if not habits.model:  # bad configs need no maze
        model = habits.first[0].case._replace(is_faithful=False)
        mutated = [] if habits.saving.is_deaf else mutations(model, template)
        return [[*invalid_cases(model), *mutated]]
    model = examples[0]
    closed = [(x, y) for x, y in habits.model.closed_cells  # at the border it is undug ground
              if 0 < x < model.width - 1 and 0 < y < model.height - 1]
    share = 1 if wants_all else _SHARES[habits.weight]
    ordinary = ordinary_cases(count, mode)[:max(_FEW, count // share)]
    boards, sizes = more_boards(count, mode)[:_BOARDS * count // share], size_cases(mode)
    thin = [case for case in sizes if case.size in ((1, 6), (2, 2), (6, 1), (6, 2))]
    bad, mutated = invalid_cases(model), mutations(model, template)
    tiny, corners, inner, on_42 = (
        _in_both_modes(cases, mode) for cases in
        (_tiny(), _corners(model), _inner(model, closed), _on_pattern(model, closed)))
    # The board first: its loops are one more place to forget the seed.
    seeds = [seed_cases(example) for example in reversed(examples)]
    own = template.own_cases(modes(mode))
    # An animation costs the square of the cells, so small grids find more in the same time.
    early = sorted(ordinary[:_FEW], key=lambda case: case.width * case.height)
    first = [*own[:1], *tiny, *on_42[:2], *corners[1:2], comment_cases(model, template)[0],
             *(each[0] for each in seeds), *thin, *renamed_cases(model)[:2], *early[:4], *bad,
             *(case for case in mutated if case.must_refuse
               or "equals-signs-in-w" in case.name)]
    rest = [*large_cases(mode)[:2 if habits.weight == 0 else 1], huge_case(model), *own,
            *renamed_cases(model), *sum(seeds, []), *unseeded_cases(model), *corners, *inner,
            *on_42, *unusual_valid_cases(model, template), *mutated,
            *sizes[::1 if share < 16 else 3], *early, *ordinary[_FEW:], *boards]
    known = set(first)
    return [first, [case for case in rest if case not in known]]


def modes(mode: str) -> list[bool]:
    return [True, False] if mode == "auto" else [mode == "perfect"]


def _in_both_modes(cases: Iterator[Case], mode: str) -> list[Case]:
    """Entries and exits alternate too, so the modes take turns in pairs."""
    turns = [*modes(mode), *reversed(modes(mode))]
    return [case._replace(perfect=perfect) for case, perfect in zip(cases, cycle(turns))]


def example_cases(mode: str, size: tuple[int, int] = EXAMPLE_SIZE) -> list[Case]:
    name = "example" if size == EXAMPLE_SIZE else "plain-%dx%d" % size
    return [Case(f"{name}-{mode_name(perfect)}", "example", *size, *usual_endpoints(*size, 1),
                 perfect, EXAMPLE_SEED) for perfect in modes(mode)]


def ordinary_cases(count: int, mode: str) -> list[Case]:
    """The modes alternate, and with an odd number of sizes each size gets both."""
    return [Case(f"{seed:03}", "ordinary", *size, *usual_endpoints(*size, seed), perfect, seed)
            for seed, size, perfect in zip(range(1, count + 1), cycle(_SIZES), cycle(modes(mode)))]


def large_cases(mode: str) -> list[Case]:
    return [Case(kind, kind, *size, *usual_endpoints(*size, 1), modes(mode)[0], 1)
            for kind, size in (("large", LARGE_SIZE), ("largest", (100, 100)))]


def huge_case(model: Case) -> Case:
    return model._replace(name="huge-width", kind="far-fetched", width=_HUGE)


def renamed_cases(model: Case) -> list[Case]:
    renamed = model._replace(kind="renamed")
    return [renamed._replace(name="other-config-name", argument="other-name"),
            renamed._replace(name="other-output-file", output="Labyrinth.txt"),
            renamed._replace(name="old-file-in-place", in_place="old file")]


def _tiny() -> Iterator[Case]:
    for size in _TINY:
        yield Case("tiny-%dx%d" % size, "tiny", *size, (1, 0), (0, min(size) - 1), True, 1,
                   is_seen_out=True)


def size_cases(mode: str) -> list[Case]:
    """Return every width and height from 1 to 16, beside a long side and beside a short one."""
    sizes = sorted({size for side in range(1, 17) for other in _BESIDE
                    for size in ((side, other), (other, side))} | {(2, 2)}, key=min)
    return [resized(example._replace(seed=sum(size)), *size)
            for size in sizes for example in example_cases(mode)]


def more_boards(count: int, mode: str) -> list[Case]:
    """Return those for faults that few seeds have. Their seeds follow the ordinary cases'."""
    perfect = mode == "perfect"
    return [Case(f"{seed:03}", "ordinary", *size, *usual_endpoints(*size, seed), perfect, seed,
                 ends_at_file=True)
            for seed, size in zip(range(count + 1, count + 1 + _BOARDS * count), cycle(_ROOMY))]


def unusual_valid_cases(model: Case, template: Template) -> list[Case]:
    cases = [model._replace(name="neighbours", kind="neighbours", entry=(0, 0), exit=(1, 0)),
             model._replace(name="blank-line", kind="blank-line", added=(("middle", ""),))]
    if template.optional_keys or template.has_seed:
        cases.append(model._replace(name="six-keys", kind="six-keys", seed=None))
    return cases


def _corners(model: Case) -> Iterator[Case]:
    for shape, (width, height) in (("wide", model.size), ("tall", _TALL)):
        corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)]
        for n, entry in enumerate(corners):
            yield model._replace(
                name=f"{shape}-corner-{n + 1}", kind="corner", width=width, height=height,
                entry=entry, exit=corners[n - 2], seed=n + 1, is_seen_out=n in (1, 2))


def _inner(model: Case, closed: Sequence[Cell]) -> Iterator[Case]:
    cells = (2, 1), (min(model.size) - 4, min(model.size) - 2)
    if not set(cells) & set(closed):
        for n, (entry, exit) in enumerate((cells, cells[::-1]), 1):
            yield model._replace(name=f"inner-{n}", kind="inner", entry=entry, exit=exit)


def _on_pattern(model: Case, closed: Sequence[Cell]) -> Iterator[Case]:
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


def seed_cases(model: Case) -> list[Case]:
    """The same again, twice, with sets of strings in other orders; and another seed."""
    base, shift = model._replace(kind="seed", repeats=model.name), 0 if model.perfect else 2
    return [*(base._replace(name=f"{model.name}-again-{n}", hash_seed=1 + n + shift)
              for n in (1, 2)),
            base._replace(name=f"{model.name}-other-seed", seed=1717)]


def unseeded_cases(model: Case) -> list[Case]:
    """Two starts without a seed, and two with SEED=0, which some take for none."""
    cases = []
    for name, kind, seed in (("no-seed", "unseeded", None), ("seed-zero", "seed-zero", 0)):
        first = model._replace(name=name, kind=kind, seed=seed)
        cases += [first, first._replace(name=f"{name}-again", repeats=name)]
    return cases


def mutations(model: Case, template: Template) -> list[Case]:
    """Return each line of their config changed in each way. None may give a traceback."""
    keys = [*MANDATORY, (template.seed_key or "SEED").upper(),
            *filter(str.isidentifier, template.optional_keys[:_MOST_OPTIONAL])]
    return [model._replace(name=f"{name}-{key.lower().replace('_', '-')}", mutation=(key, form),
                           kind="invalid" if is_lacking and key in MANDATORY else "unusual")
            for key in keys for name, (form, is_lacking) in _MUTATIONS.items()
            if (name, key) != ("letters-for", "OUTPUT_FILE")]


def invalid_cases(model: Case) -> list[Case]:
    base, unusual = model._replace(kind="invalid"), model._replace(kind="unusual")
    far_fetched = model._replace(kind="far-fetched")
    past = {"west": (-1, 1), "north": (1, -1), "east": (model.width, 1),
            "south": (1, model.height)}
    return [
        *(base._replace(name=name, mutation=change) for name, change in _BAD_VALUES.items()),
        base._replace(name="line-without-equals-sign", added=(("middle", "HELLO WORLD"),)),
        *(base._replace(name=f"entry-past-{side}", entry=cell) for side, cell in past.items()),
        *(base._replace(name=f"exit-past-{side}", exit=cell) for side, cell in past.items()),
        base._replace(name="entry-equals-exit", exit=base.entry),
        base._replace(name="no-such-file", argument="absent"),
        unusual._replace(name="unreadable-config", argument="unreadable"),
        unusual._replace(name="no-argument", argument="nothing"),
        unusual._replace(name="output-in-missing-folder", output="no_such_folder/maze.txt"),
        unusual._replace(name="folder-as-output", in_place="folder"),
        far_fetched._replace(name="folder-as-config", argument="folder"),
        far_fetched._replace(name="binary-config", argument="binary"),
    ]
