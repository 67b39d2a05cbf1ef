"""A case: one config that a program is run with, and what it may answer."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from ..maze.glyph import MUST_FIT
from ..model.graded import Example
from ..model.grid import Cell

WITHOUT = "-without-"  # in the name of a case that is another one less some optional keys
COLUMNS, LINES = 250, 100  # of its terminal
EXAMPLE_SEED = 4242
EXAMPLE_SIZE = 20, 15  # the assignment's own, which no program may refuse
# Longer than any file that is asked for, so that what is left of it shows.
OLD_FILE = b"D" + b"5" * 998 + b"7\n\n0,0\n999,0\n" + b"E" * 999 + b"\n"
DECOY_SIZE = 16, 14


class CaseKind(NamedTuple):
    """What cases of one kind have in common."""

    answer: Literal["maze", "maze or refusal", "anything but a traceback", "refusal"]
    circumstance: str = ""  # that sets them apart from ordinary ones, to follow "only"
    only_warns: bool = False
    enough_hangs: int = 1  # to stand for the rest: one seed or size says little about the others
    is_about_seeds: bool = False


KINDS = {
    "ordinary": CaseKind("maze", enough_hangs=3),
    "example": CaseKind("maze"),
    "corner": CaseKind("maze"),
    "seed": CaseKind("maze", is_about_seeds=True),
    "inner": CaseKind("maze", "with an endpoint off the border"),
    "comment": CaseKind("maze", "with a comment line in the config"),
    "own": CaseKind("maze", "with its own config"),
    "small-terminal": CaseKind("maze", "in a terminal of 80x24", only_warns=True),
    "neighbours": CaseKind("maze", "with the exit next to the entry"),
    "blank-line": CaseKind("maze", "with a blank line in the config"),
    "six-keys": CaseKind("maze", "with only the assignment's six keys", only_warns=True),
    "largest": CaseKind("maze or refusal", "at 100x100", only_warns=True),
    "unseeded": CaseKind("maze or refusal", "without a seed", is_about_seeds=True),
    "seed-zero": CaseKind("maze or refusal", "with a seed of 0", is_about_seeds=True),
    "tiny": CaseKind("maze or refusal", "on small grids", enough_hangs=3),
    "large": CaseKind("maze or refusal", "on a large grid"),
    "on-42": CaseKind("maze or refusal", "with an endpoint on the 42"),
    "renamed": CaseKind("maze or refusal", "with other file names"),
    "unusual": CaseKind("anything but a traceback"),
    "thin": CaseKind("anything but a traceback"),
    "far-fetched": CaseKind("anything but a traceback", only_warns=True),
    "invalid": CaseKind("refusal"),
}


class Case(NamedTuple):
    name: str
    kind: str  # of KINDS
    width: int
    height: int
    entry: Cell
    exit: Cell
    perfect: bool
    seed: int | None
    # A key, and what takes the place of its line: a format with `key`, `value` and `line`.
    mutation: tuple[str, str] | None = None
    # What the program is given: the config, or "other-name", "absent", "nothing",
    # "folder", "binary" or "unreadable".
    argument: str = "config"
    output: str = ""  # an OUTPUT_FILE other than their own
    in_place: str = ""  # what lies at OUTPUT_FILE already: "old file" or "folder"
    hash_seed: int = 1
    repeats: str = ""  # the case whose maze it is compared with
    is_seen_out: bool = False  # even a quick run goes on after the file is written
    added: tuple[tuple[str, str], ...] = ()  # lines, each after "top", "middle" or "last"
    terminal: tuple[int, int] = (COLUMNS, LINES)
    keys: str = ""  # to press, in place of those that save the file
    without: tuple[str, ...] = ()  # optional keys of their config that are left out
    ends_at_file: bool = False  # a quick run need not go on once the file is closed
    watch: str = ""  # what the hook is to look for, as JSON; such a run is never judged
    is_faithful: bool = False  # it is to be run as a person would, with no shortcut

    def leaving_out(self, keys: Sequence[str]) -> "Case":
        """Return the same case without these optional keys of their config."""
        if not keys:
            return self
        suffix = WITHOUT + "-".join(filter(str.isidentifier, keys)).lower()[:60]
        return self._replace(name=self.name.partition(WITHOUT)[0] + suffix, without=tuple(keys),
                             repeats=self.repeats and self.repeats + suffix)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def group(self) -> tuple[str, bool]:
        """One hang stands for the others of its group."""
        return self.kind, self.perfect

    @property
    def enough_hangs(self) -> int:
        return KINDS[self.kind].enough_hangs

    @property
    def is_valid(self) -> bool:
        """Its maze is held to the rules."""
        return KINDS[self.kind].answer.startswith("maze")

    @property
    def may_refuse(self) -> bool:
        return KINDS[self.kind].answer == "maze or refusal"

    @property
    def must_refuse(self) -> bool:
        return KINDS[self.kind].answer == "refusal"

    @property
    def only_warns(self) -> bool:
        return KINDS[self.kind].only_warns

    @property
    def part(self) -> str:
        """Of the plan: each is run only if a rule needs it."""
        if KINDS[self.kind].is_about_seeds:
            return "seed"
        return "valid" if self.is_valid else "invalid"

    @property
    def circumstance(self) -> str:
        if self.is_valid and self.is_small and not KINDS[self.kind].circumstance:
            return KINDS["tiny"].circumstance
        return KINDS[self.kind].circumstance

    @property
    def is_plain(self) -> bool:
        """Nothing but its size, mode, seed and endpoints on the border sets it apart."""
        return self.is_valid and not KINDS[self.kind].circumstance

    @property
    def is_own(self) -> bool:
        """Their config is passed as it is."""
        return self.kind in ("own", "small-terminal")

    @property
    def is_small(self) -> bool:
        """Below this size, their 42 may not fit."""
        return self.width < MUST_FIT[0] or self.height < MUST_FIT[1]

    @property
    def may_be_slow(self) -> bool:
        return self.width * self.height > 1000

    @property
    def is_huge(self) -> bool:
        """No program has the memory for it."""
        return self.width * self.height > 10**9

    @property
    def has_inner_endpoint(self) -> bool:
        return any(0 < x < self.width - 1 and 0 < y < self.height - 1
                   for x, y in (self.entry, self.exit))


def case_from_json(data: Any) -> Case:
    """Return what json made of a case as one. Raises TypeError or ValueError."""
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    case = Case(*frozen(data))
    if case.kind not in KINDS:
        raise ValueError(case.kind)
    return case


_INSTEAD_OF_A_CONFIG = {
    "nothing": "Run: python3 a_maze_ing.py", "absent": "Run: python3 a_maze_ing.py no-such-file",
    "folder": "Run: python3 a_maze_ing.py .", "binary": "Run: python3 a_maze_ing.py /bin/sh"}


def steps_of(case: Case) -> str:
    """Return how a person makes this run, with the config that is shown beside it."""
    if case.argument in _INSTEAD_OF_A_CONFIG:
        return _INSTEAD_OF_A_CONFIG[case.argument]
    steps = ["Save the config below as try.txt."]
    if case.argument == "unreadable":
        steps.append("Run: chmod 0 try.txt")
    if case.in_place:
        steps.append(f"Put {'a folder' if case.in_place == 'folder' else 'a long file'} where "
                     "its OUTPUT_FILE goes.")
    if case.kind == "small-terminal":
        steps.append("Make the terminal 80x24.")
    steps.append("Run: python3 a_maze_ing.py try.txt")
    steps += [f"Type: {case.keys}"] * bool(case.keys)
    if case.repeats:
        steps.append("Copy its maze file, run it again, and compare the two.")
    elif case.is_valid and case.seed is None and not case.is_own:
        steps.append("It has no seed, so it may take several tries.")
    return "\n".join(steps)


def example_of(case: Case, config: str | None, log: str = "") -> Example:
    return Example(case.name, config, log, replay=f"mazecheck --replay {case.name}", case=case,
                   steps=steps_of(case))
