"""A case: one config that a program is run with, and what the program may answer to it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ..maze.glyph import MUST_FIT
from ..model.grid import Cell

COLUMNS, LINES = 250, 100  # of the terminal that a program gets
EXAMPLE_SEED = 4242
EXAMPLE_SIZE = 20, 15  # the assignment's own, which no program may refuse
# Longer than any file that is asked for, so that we can see what a program leaves of it.
OLD_FILE = b"D" + b"5" * 998 + b"7\n\n0,0\n999,0\n" + b"E" * 999 + b"\n"
# While a program is given a config under another name, its usual config has this size.
DECOY_SIZE = 16, 14
SHOWS_THE_SCREEN = "showing a fault of the picture or the menu"  # the purpose of such a case


class CaseKind(NamedTuple):
    """What the cases of one kind have in common."""

    answer: Literal["maze", "maze or refusal", "anything but a traceback", "refusal"]
    is_plain: bool = False  # only the size, the mode, the seed and the endpoints vary
    only_warns: bool = False
    enough_hangs: int = 1  # after this many hangs, the other cases of the kind are skipped
    is_about_seeds: bool = False


KINDS = {
    "ordinary": CaseKind("maze", is_plain=True, enough_hangs=3),
    "example": CaseKind("maze", is_plain=True),
    "corner": CaseKind("maze", is_plain=True),
    "seed": CaseKind("maze", is_plain=True, is_about_seeds=True),
    "inner": CaseKind("maze"),  # an endpoint is not on the border
    "comment": CaseKind("maze"),
    "own": CaseKind("maze"),  # the project's own config, byte for byte
    "small-terminal": CaseKind("maze", only_warns=True),  # that config in a terminal of 80x24
    "second-start": CaseKind("maze"),
    "neighbours": CaseKind("maze"),  # the exit is next to the entry
    "blank-line": CaseKind("maze"),
    "six-keys": CaseKind("maze", only_warns=True),  # only the keys that the assignment names
    "largest": CaseKind("maze or refusal", only_warns=True),
    "unseeded": CaseKind("maze or refusal", is_about_seeds=True),
    "seed-zero": CaseKind("maze or refusal", is_about_seeds=True),
    "tiny": CaseKind("maze or refusal", enough_hangs=3),
    "large": CaseKind("maze or refusal"),
    "on-42": CaseKind("maze or refusal"),  # an endpoint lies on the 42
    "renamed": CaseKind("maze or refusal"),  # other file names, or an old file in the way
    "unusual": CaseKind("anything but a traceback"),
    "thin": CaseKind("anything but a traceback"),  # a side of 1 or 2
    "far-fetched": CaseKind("anything but a traceback", only_warns=True),
    "invalid": CaseKind("refusal"),
}


@dataclass(frozen=True)
class Case:
    """What a program is given. Two cases are equal if they give it the same."""

    kind: str  # a key of KINDS
    width: int
    height: int
    entry: Cell
    exit: Cell
    perfect: bool
    seed: int | None
    # A key, and what takes the place of its line: a format with `key`, `value` and `line`.
    mutation: tuple[str, str] | None = None
    added: tuple[tuple[str, str], ...] = ()  # more lines, each after "top", "middle" or "last"
    without: tuple[str, ...] = ()  # optional keys of the project's config that are left out
    # The program's argument: the config, or "other-name", "absent", "nothing", "folder",
    # "binary" or "unreadable".
    argument: str = "config"
    output: str = ""  # an OUTPUT_FILE other than the project's own
    in_place: str = ""  # what lies at OUTPUT_FILE already: "old file" or "folder"
    terminal: tuple[int, int] = (COLUMNS, LINES)
    hash_seed: int = 1
    luck: int = 0  # another number gives other random numbers to a program that sets no seed
    starts_twice: bool = False  # in the same folder; the second start is the one that is judged
    compared_with: "Case | None" = None  # the rule `seed` compares the mazes of the two
    watch: str = ""  # what the hook looks for, as JSON; such a run is never judged

    # These say how the case is run. They take no part in comparing cases.
    keys: str = field(default="", compare=False)  # pressed in place of those that save the file
    is_faithful: bool = field(default=False, compare=False)  # as a person would, with no shortcut
    in_real_time: bool = field(default=False, compare=False)  # with real sleeps and a real clock
    runs_to_end: bool = field(default=False, compare=False)  # a quick run goes on after the file
    ends_at_file: bool = field(default=False, compare=False)  # a quick run ends when that closes
    purpose: str = field(default="the plan", compare=False)  # who asked for it, for the trace

    def but(self, **changes: Any) -> "Case":
        """Return a copy with these fields changed."""
        return replace(self, **changes)

    def leaving_out(self, keys: Sequence[str]) -> "Case":
        """Return the same case without these optional keys of the project's config."""
        if not keys:
            return self
        other = self.compared_with and self.compared_with.leaving_out(keys)
        return self.but(without=tuple(keys), compared_with=other)

    @cached_property
    def entropy(self) -> int:
        """The number that stands in for chance, so that a run with no seed can be replayed.

        It stays the same when optional keys are left out, or when the run is watched.
        """
        return zlib.crc32(repr((
            self.kind, self.size, self.entry, self.exit, self.perfect, self.seed, self.mutation,
            self.added, self.argument, self.output, self.in_place, self.hash_seed, self.luck,
        )).encode())

    @cached_property
    def label(self) -> str:
        """A short name for --replay, the trace and kept runs. No decision rests on it."""
        rest = repr((self.without, self.terminal, self.watch, self.keys)).encode()
        return f"{zlib.crc32(rest, self.entropy):08x}"

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def group(self) -> tuple[str, bool]:
        """The cases that are skipped together when enough of them hang."""
        return self.kind, self.perfect

    @property
    def enough_hangs(self) -> int:
        return KINDS[self.kind].enough_hangs

    @property
    def is_valid(self) -> bool:
        """Whether the config is valid, so that its maze is held to the rules."""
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
        """The part of the plan that the case is in. A part is run only if a rule needs it."""
        if KINDS[self.kind].is_about_seeds:
            return "seed"
        return "valid" if self.is_valid else "invalid"

    @property
    def is_plain(self) -> bool:
        """Whether only its size, mode, seed and endpoints on the border set it apart."""
        return KINDS[self.kind].is_plain

    @property
    def is_usual(self) -> bool:
        """Whether it is plain, and has room for any 42."""
        return self.is_plain and not self.is_small

    @property
    def is_own(self) -> bool:
        """Whether the project's own config is passed unchanged."""
        return self.kind in ("own", "small-terminal")

    @property
    def is_small(self) -> bool:
        """Whether a project's 42 may not fit into the grid."""
        return self.width < MUST_FIT[0] or self.height < MUST_FIT[1]

    @property
    def may_be_slow(self) -> bool:
        return self.width * self.height > 1000

    @property
    def is_traced(self) -> bool:
        """Return whether this run only serves to find the line of code behind a fault."""
        return bool(self.watch)

    @property
    def has_inner_endpoint(self) -> bool:
        return any(0 < x < self.width - 1 and 0 < y < self.height - 1
                   for x, y in (self.entry, self.exit))


def case_from_json(data: Any) -> Case:
    """Return the case that was stored as JSON. Raises TypeError if the data is no case."""
    def as_tuples(value: Any) -> Any:
        return tuple(map(as_tuples, value)) if isinstance(value, list) else value

    if not isinstance(data, dict) or data.get("kind") not in KINDS:
        raise TypeError("this is no case")
    fields = {name: as_tuples(value) for name, value in data.items()}
    if fields.get("compared_with"):
        fields["compared_with"] = case_from_json(fields["compared_with"])
    return Case(**fields)
