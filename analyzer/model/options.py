"""What an input is held to, and how much of it is drawn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .assignment import BY_VERSION, DEFAULT, Assignment
from .grid import Cell

MODES = ("auto", "perfect", "pacman")
ASSIGNMENTS = tuple(BY_VERSION)


@dataclass(frozen=True, kw_only=True)
class Config:
    """The keys of a config file that matter to a check."""

    path: str
    width: int
    height: int
    entry: Cell
    exit: Cell
    output_file: str
    perfect: bool
    seed: str | None = None


@dataclass(frozen=True, kw_only=True)
class Criteria:
    """The checking options, with the command line's defaults.

    The public `Options` adds what needs the table of rules: refusing unknown ids.
    """

    mode: str = "auto"
    config: Config | None = None
    min_loops: int = 2
    max_dead_ends: int = 2
    ignore: Collection[str] = ()
    strict: bool = False
    only: Collection[str] = ()
    assignment: str = DEFAULT.version
    # By rule, "warn" or "fail" (what any finding of it counts as), or "off".
    levels: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name, choices in (("mode", MODES), ("assignment", ASSIGNMENTS)):
            if (value := getattr(self, name)) not in choices:
                raise ValueError(f"{name} must be one of {', '.join(choices)}: {value!r}")
        for name in ("ignore", "only"):
            if isinstance(value := getattr(self, name), str):
                raise ValueError(f"{name} takes a list of rule ids: [{value!r}]")

    @property
    def assignment_record(self) -> Assignment:
        """The record of the assignment's version that was chosen."""
        return BY_VERSION[self.assignment]


class Window(NamedTuple):
    """The most columns and rows of cells that a picture may have."""

    columns: int
    rows: int
    for_passes: bool = True
