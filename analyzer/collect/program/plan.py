"""The configs that a program is run with, in two steps. The first step finds most faults.

Most are variations of `working`, a case for which the program has given a maze. `mode` is the
value of --mode, which says whether PERFECT is True, False or both.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle

from ...evidence.case import EXAMPLE_SEED, EXAMPLE_SIZE, Case
from ...evidence.configs import Template
from ...evidence.habits import Habits
from ...evidence.variations import comment_cases, resized, usual_endpoints, with_seeds
from ...evidence.weights import WEIGHTS
from ...maze.reading.config import MANDATORY
from ...model.grid import Cell

Plan = Callable[[Habits, int, str, bool], list[list[Case]]]  # like `steps`

OTHER_SIZE = 15, 15
_LARGEST = 100, 100
_SIZES = (
    (20, 15), (15, 15), (16, 21), (14, 12), (25, 17), (10, 8), (13, 11), (20, 20),
    (13, 18), (11, 9), (17, 14), (24, 13), (12, 10), (18, 16), (21, 19),
)
_TINY = ((8, 6), (4, 3), (6, 5), (5, 8))
_THIN = ((1, 6), (2, 2), (6, 1), (6, 2))
_TALL = 14, 18
_FEW = 12  # ordinary cases that even the heaviest program gets
_LONG_SIDE, _SHORT_SIDE = 18, 6
_ROOMY = ((20, 15), (15, 15), (20, 15), (16, 14), (14, 18))
_MORE_MAZES = 5  # Pac-Man mazes for each ordinary case
# What takes the place of a line of the config. The first four leave the key without a value.
_LACKING = ("", "# {line}", "{key}=", "{key}=abc")
_ODD = ("{key}=={value}", "{line} # a note", "{line}\n{line}")
_BAD_VALUES = (
    ("HEIGHT", "{key} 15"), ("ENTRY", "{key}=3"), ("EXIT", "{key}=a,b"), ("ENTRY", "{key}=a,b"),
    ("ENTRY", "{key}=0;0"), ("EXIT", "{key}=1,2,3"), ("WIDTH", "{key}=-5"), ("HEIGHT", "{key}=0"),
    ("ENTRY", "{key}=99,98"),
)
_MOST_OPTIONAL = 8
_FIRST_ORDINARY = 4  # ordinary cases in the first step
_LONGEST_SWEPT_SIDE = 16  # every width and height up to this is tried
_CRAMPED_SEEDS = 8  # for each size
_ANOTHER_SEED = 1717


def steps(habits: Habits, count: int, mode: str, wants_all: bool = False) -> list[list[Case]]:
    """Return the cases to run, as one list for each step.

    `count` is the number of ordinary cases, as --runs gives it. A slow program gets only a share
    of them, unless `wants_all` is true.
    """
    if habits.always_hangs:
        return []
    if not habits.working_run:  # bad configs need no maze
        working = habits.first[0].case.but(is_faithful=False, purpose="the plan")
        mutated = [] if habits.saving.ignores_keys else mutations(working, habits.template)
        return [[*invalid_cases(working), *mutated]]
    effort = WEIGHTS[0 if wants_all else habits.weight]
    share = effort.one_seed_in
    ordinary = ordinary_cases(count, mode)[:max(_FEW, count // share)]
    # An animation costs the square of the cells, so small grids find more in the same time.
    ordinary[:_FEW] = sorted(ordinary[:_FEW], key=lambda case: case.width * case.height)
    first = dict.fromkeys([*_each_kind_once(habits, mode), *ordinary[:_FIRST_ORDINARY]])
    rest = dict.fromkeys([*_each_kind_in_full(habits, mode),
                          *size_cases(mode)[::effort.one_size_in],
                          *_cramped(mode)[::effort.one_size_in], *ordinary,
                          *more_mazes(count, mode)[:_MORE_MAZES * count // share]])
    return [list(first), [case for case in rest if case not in first]]


def _each_kind_once(habits: Habits, mode: str) -> Iterator[Case]:
    """Yield the cases of the first step: one or a few of each kind."""
    template, working = habits.template, habits.working_cases[0]
    yield from template.own_cases(modes(mode))[:1]
    yield from _in_both_modes(_tiny(), mode)
    yield from _in_both_modes(_on_pattern(habits), mode)[:2]
    yield from _in_both_modes(_corners(working), mode)[1:2]
    yield comment_cases(working, template)[0]
    # The Pac-Man maze comes first, since its loops are one more place to forget the seed.
    yield from (seed_cases(example)[0] for example in reversed(habits.working_cases))
    yield from (case for case in size_cases(mode) if case.size in _THIN)
    yield from renamed_cases(working)[:2]
    yield working.but(kind="second-start", starts_twice=True, is_faithful=True)
    yield from invalid_cases(working)
    yield from (case for case in mutations(working, template)
                if case.must_refuse or case.mutation == ("WIDTH", _ODD[0]))


def _each_kind_in_full(habits: Habits, mode: str) -> Iterator[Case]:
    """Yield all the special cases, for the second step."""
    template, working = habits.template, habits.working_cases[0]
    yield from large_cases(mode, habits.weight)
    yield from template.own_cases(modes(mode))
    yield from renamed_cases(working)
    for example in reversed(habits.working_cases):
        yield from seed_cases(example)
    yield from unseeded_cases(working)
    for cases in (_corners(working), _inner(habits), _on_pattern(habits)):
        yield from _in_both_modes(cases, mode)
    yield from unusual_valid_cases(working, template)
    yield from mutations(working, template)


def modes(mode: str) -> list[bool]:
    """Return the values of PERFECT that --mode asks for."""
    return [True, False] if mode == "auto" else [mode == "perfect"]


def _in_both_modes(cases: Iterator[Case], mode: str) -> list[Case]:
    """Return the cases with PERFECT set to True, False, False, True and so on.

    Cases for the entry and for the exit alternate, so in this order each kind gets both values.
    """
    turns = [*modes(mode), *reversed(modes(mode))]
    return [case.but(perfect=perfect) for case, perfect in zip(cases, cycle(turns))]


def example_cases(mode: str, size: tuple[int, int] = EXAMPLE_SIZE) -> list[Case]:
    """Return the assignment's example config at this size, for each value of PERFECT."""
    return [Case("example", *size, *usual_endpoints(*size, 1), perfect, EXAMPLE_SEED)
            for perfect in modes(mode)]


def ordinary_cases(count: int, mode: str) -> list[Case]:
    """Return cases of common sizes. The modes alternate, so in time each size gets both."""
    return [Case("ordinary", *size, *usual_endpoints(*size, seed), perfect, seed)
            for seed, size, perfect in zip(range(1, count + 1), cycle(_SIZES), cycle(modes(mode)))]


def large_cases(mode: str, weight: int = 0) -> list[Case]:
    """Return large grids in each mode. Only a light program gets the largest."""
    sizes = [("large", WEIGHTS[weight].large_size)]
    if WEIGHTS[weight].gets_largest_size:
        sizes.append(("largest", _LARGEST))
    # From corner to corner, as an evaluator would, which also gives a solver the most work.
    return [Case(kind, width, height, (0, 0), (width - 1, height - 1), perfect, 1,
                 ends_at_file=not perfect)
            for kind, (width, height) in sizes for perfect in modes(mode)]


def renamed_cases(working: Case) -> list[Case]:
    """Return cases with another config name, another output name, and an old output file."""
    renamed = working.but(kind="renamed")
    return [renamed.but(argument="other-name"), renamed.but(output="Labyrinth.txt"),
            renamed.but(in_place="old file")]


def _tiny() -> Iterator[Case]:
    """Yield mazes that are too small for the 42."""
    for size in _TINY:
        yield Case("tiny", *size, (1, 0), (0, min(size) - 1), True, 1, runs_to_end=True)


def size_cases(mode: str) -> list[Case]:
    """Return 2x2, and every width and height from 1 to 16 beside a long and a short side."""
    sizes = {(2, 2)}
    for side in range(1, _LONGEST_SWEPT_SIDE + 1):
        for other in (_LONG_SIDE, _SHORT_SIDE):
            sizes |= {(side, other), (other, side)}
    return [resized(example.but(seed=sum(size)), *size)
            for size in sorted(sizes, key=lambda size: (min(size), size))
            for example in example_cases(mode)]


def _cramped(mode: str) -> list[Case]:
    """Return more seeds for Pac-Man mazes that have hardly any room for two loops."""
    return [case for example in example_cases(mode) if not example.perfect
            for size in ((4, 3), (3, 6), (6, 3))
            for case in with_seeds(resized(example, *size), _CRAMPED_SEEDS)]


def more_mazes(count: int, mode: str) -> list[Case]:
    """Return cases for the faults that few seeds have. The seeds follow the ordinary cases'."""
    seeds = range(count + 1, count + 1 + _MORE_MAZES * count)
    return [Case("ordinary", *size, *usual_endpoints(*size, seed), mode == "perfect", seed,
                 ends_at_file=True) for seed, size in zip(seeds, cycle(_ROOMY))]


def unusual_valid_cases(working: Case, template: Template) -> list[Case]:
    """Return valid cases: the exit beside the entry, a blank line, and only the required keys."""
    cases = [working.but(kind="neighbours", entry=(0, 0), exit=(1, 0)),
             working.but(kind="blank-line", added=(("middle", ""),))]
    if template.optional_keys or template.has_seed:
        cases.append(working.but(kind="six-keys", seed=None))
    return cases


def _corners(working: Case) -> Iterator[Case]:
    """Yield cases that lead from each corner to the opposite one, in a wide and a tall maze."""
    for width, height in (working.size, _TALL):
        corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)]
        for n, entry in enumerate(corners):
            yield working.but(kind="corner", width=width, height=height, entry=entry,
                              exit=corners[n - 2], seed=n + 1, runs_to_end=n in (1, 2))


def _cells_of_the_42(habits: Habits) -> Sequence[Cell]:
    """Return the inner cells that are fully closed in the program's own first maze."""
    working = habits.working_cases[0]
    closed = habits.working_run.closed_cells if habits.working_run else ()
    return sorted((x, y) for x, y in closed
                  if 0 < x < working.width - 1 and 0 < y < working.height - 1)


def _inner(habits: Habits) -> Iterator[Case]:
    """Yield two cases whose entry and exit are off the border, unless those lie on the 42."""
    working = habits.working_cases[0]
    one, other = (2, 1), (min(working.size) - 4, min(working.size) - 2)
    if {one, other}.isdisjoint(_cells_of_the_42(habits)):
        yield working.but(kind="inner", entry=one, exit=other)
        yield working.but(kind="inner", entry=other, exit=one)


def _on_pattern(habits: Habits) -> Iterator[Case]:
    """Yield cases with an endpoint on the 42.

    A cell in the middle of the 2 comes first: opening it breaks more than opening one at a tip.
    """
    cells, base = _cells_of_the_42(habits), habits.working_cases[0].but(kind="on-42")
    if not cells:
        return
    # Five cells from left to right: the first, the last, and one at each quarter between.
    chosen = [cells[quarter * (len(cells) - 1) // 4] for quarter in (3, 0, 2, 4, 1)]
    for cell in dict.fromkeys(chosen):
        yield base.but(entry=cell)
        yield base.but(exit=cell)


def seed_cases(working: Case) -> list[Case]:
    """Return the same config twice, with sets of strings in other orders, and another seed."""
    base = working.but(kind="seed", compared_with=working)
    one, other = (2, 3) if working.perfect else (4, 5)
    return [base.but(hash_seed=one), base.but(hash_seed=other), base.but(seed=_ANOTHER_SEED)]


def unseeded_cases(working: Case) -> list[Case]:
    """Return two starts without a seed, and two with SEED=0, which some programs take for none."""
    cases = []
    for first in (working.but(kind="unseeded", seed=None), working.but(kind="seed-zero", seed=0)):
        cases += [first, first.but(luck=1, compared_with=first)]
    return cases


def mutations(working: Case, template: Template) -> list[Case]:
    """Return a case for each way to spoil each line of the config. None may give a traceback."""
    keys = [*MANDATORY, (template.seed_key or "SEED").upper(),
            *template.optional_keys[:_MOST_OPTIONAL]]
    return [working.but(mutation=(key, form),
                        kind="invalid" if form in _LACKING and key in MANDATORY else "unusual")
            for key in keys for form in (*_LACKING, *_ODD)
            if (key, form) != ("OUTPUT_FILE", "{key}=abc")]


def invalid_cases(working: Case) -> list[Case]:
    """Return cases with bad values, bad arguments, or an output file that cannot be written."""
    invalid, unusual = working.but(kind="invalid"), working.but(kind="unusual")
    far_fetched = working.but(kind="far-fetched")
    outside = ((-1, 1), (1, -1), (working.width, 1), (1, working.height))
    return [
        *(invalid.but(mutation=change) for change in _BAD_VALUES),
        invalid.but(added=(("middle", "HELLO WORLD"),)),
        *(invalid.but(entry=cell) for cell in outside),
        *(invalid.but(exit=cell) for cell in outside),
        invalid.but(exit=invalid.entry),
        invalid.but(argument="absent"),
        unusual.but(argument="unreadable"),
        unusual.but(argument="nothing"),
        unusual.but(output="no_such_folder/maze.txt"),
        unusual.but(in_place="folder"),
        far_fetched.but(argument="folder"),
        far_fetched.but(argument="binary"),
    ]
