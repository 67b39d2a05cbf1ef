"""What a maze is held to."""

from collections.abc import Collection
from dataclasses import dataclass

from .grid import Cell

MODES = ("auto", "perfect", "pacman")
MAZE_RULES = (
    "format", "config", "borders", "coherence", "pattern", "endpoints", "connectivity",
    "open-area", "path", "shortest-path", "perfect", "loops", "dead-ends",
    "corners-centre",
)
PROGRAM_RULES = ("output", "crash", "bad-config", "seed", "pattern-notice")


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
class Options:
    """The command line's checking options, with the same defaults."""

    mode: str = "auto"
    config: Config | None = None
    min_loops: int = 2
    max_dead_ends: int = 2
    ignore: Collection[str] = ()
    strict: bool = False

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise ValueError(f"mode must be one of {', '.join(MODES)}: {self.mode!r}")
        if isinstance(self.ignore, str):
            raise ValueError(f"ignore takes a list of rule ids: [{self.ignore!r}]")
        for rule in self.ignore:
            if rule not in MAZE_RULES + PROGRAM_RULES:
                known = ", ".join(MAZE_RULES + PROGRAM_RULES)
                raise ValueError(f"unknown rule {rule!r}; the rules are {known}")
