"""A trial: one config that a program is run with, and what it may answer."""

from typing import Literal, NamedTuple

from ...maze.glyph import MUST_FIT
from ...model.grid import Cell
from ...running.server import COLUMNS, LINES


class Kind(NamedTuple):
    """What trials of one kind have in common."""

    answer: Literal["maze", "maze or refusal", "anything but a traceback", "refusal"]
    circumstance: str = ""  # that sets them apart from ordinary ones, to follow "only"
    only_warns: bool = False


KINDS = {
    "ordinary": Kind("maze"),
    "example": Kind("maze"),
    "corner": Kind("maze"),
    "seed": Kind("maze"),
    "inner": Kind("maze", "with an endpoint off the border"),
    "comment": Kind("maze", "with a comment line in the config"),
    "own": Kind("maze", "with its own config"),
    "small-terminal": Kind("maze", "in a terminal of 80x24", only_warns=True),
    "unseeded": Kind("maze or refusal", "without a seed, or with SEED=0"),
    "tiny": Kind("maze or refusal", "on small grids"),
    "large": Kind("maze or refusal", "on a large grid"),
    "on-42": Kind("maze or refusal", "with an endpoint on the 42"),
    "renamed": Kind("maze or refusal", "with other file names"),
    "unusual": Kind("anything but a traceback"),
    "thin": Kind("anything but a traceback"),
    "far-fetched": Kind("anything but a traceback", only_warns=True),
    "invalid": Kind("refusal"),
}


class Trial(NamedTuple):
    name: str
    kind: str  # of KINDS
    width: int
    height: int
    entry: Cell
    exit: Cell
    perfect: bool
    seed: int | None
    # For an invalid config: a key and the rest of its line, or None to drop the line.
    spoil: tuple[str, str | None] | None = None
    # What the program is given: the config, or "other-name", "absent", "nothing",
    # "folder" or "binary".
    argument: str = "config"
    output: str = ""  # an OUTPUT_FILE other than their own
    in_place: str = ""  # what lies at OUTPUT_FILE already: "old file" or "folder"
    hash_seed: int = 1
    repeats: str = ""  # the trial whose maze it is compared with
    is_seen_out: bool = False  # even a quick run goes on after the file is written
    added: tuple[tuple[str, str], ...] = ()  # lines, each after "top", "middle" or "last"
    terminal: tuple[int, int] = (COLUMNS, LINES)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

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
        if self.kind in ("seed", "unseeded"):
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
