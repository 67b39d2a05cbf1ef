"""What a check found, as plain data. Reports are made from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from .grid import Cell

if TYPE_CHECKING:  # a plain check need not load these
    from .graded import Basis, Block, BookRow, Earlier, Example, Provenance, RunCounts
    from .picture import Picture

Status = Literal["pass", "fail", "unchecked"]
Severity = Literal["error", "warning"]

IGNORED = "ignored"  # the figure of a rule that --ignore names
UNDUG = "undug"  # the kind of a finding about ground that was never carved
LINTED = "linted"  # the kind of a finding whose `count` is a number of a linter's errors
NOTHING_HANDED_IN = "nothing was handed in"
OBSTACLE = "obstacle"  # the kind of a finding that says why something was not checked


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing that is wrong, as a record of what happened.

    `count` is exact, and `cells` may be cut short. `message` and `hint` are made from the fields
    of the entry. A finding that has no headline takes it from its `message`.
    """

    rule: str
    severity: Severity
    message: str = ""
    hint: str = ""
    line: int | None = None
    column: int | None = None
    count: int = 1
    cells: tuple[Cell, ...] = ()
    cell_count: int = 0
    file: str | None = None  # within a project
    # The fields of an entry in a report. They may change.
    headline: str = field(default="", repr=False)  # one whole sentence
    function: str = field(default="", repr=False)  # that `line` is in
    did: str = field(default="", repr=False)  # what that line was seen to do
    excerpt: tuple[tuple[int, str], ...] = field(default=(), repr=False)  # lines of `file`
    # For each failing config: how it differs from the project's own, or what else was special.
    configs: tuple[str, ...] = field(default=(), repr=False)
    got: str = field(default="", repr=False)  # in the program's or the tool's own words
    wanted: str = field(default="", repr=False)  # what the assignment asks for
    seen: str = field(default="", repr=False)  # in how many runs, if not in all
    help: str = field(default="", repr=False)  # advice that always holds, or that was tried
    paste: str = field(default="", repr=False)  # a command or lines of a file; never wrapped
    # For the map of sizes: a width, a height, the runs that failed, and the runs that were made.
    sizes: tuple[tuple[int, int, int, int], ...] = field(default=(), repr=False)
    example: "Example | None" = field(default=None, repr=False)  # has the replay command
    command: str = field(default="", repr=False)  # with which a peer confirms it
    mark: str = field(default="", repr=False)  # how a picture shows `cells`; see picture.py
    kind: str = field(default="", repr=False)  # tells a rule's faults apart
    group: str = field(default="", repr=False)  # findings of one group are one entry

    def __post_init__(self) -> None:
        if not self.headline:
            object.__setattr__(self, "headline", self.message)
            object.__setattr__(self, "help", self.hint)
            return
        facts = {"Config": " | ".join(self.configs[:3]), "Got": self.got, "Seen": self.seen}
        labelled = [f"{label}: {_with_full_stop(text)}" for label, text in facts.items() if text]
        advice = filter(None, (self.wanted, self.help, self.paste))
        object.__setattr__(self, "message", " ".join([self.headline, *labelled]))
        object.__setattr__(self, "hint", " ".join(advice))


def _with_full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


@dataclass(frozen=True, kw_only=True)
class Cause:
    """A bug that was proved by undoing it."""

    id: str
    message: str  # the headline of its entry
    fix: str
    got: str = field(default="", repr=False)  # what the experiment showed
    seen: str = field(default="", repr=False)  # in how many runs


@dataclass(frozen=True, kw_only=True)
class Stats:
    width: int
    height: int
    reachable: int
    unreachable: int
    loops: int
    real_dead_ends: int
    enclosed_dead_ends: int
    open_3x3: int
    shortest_path: int | None


@dataclass(frozen=True, kw_only=True)
class Result:
    """The verdict on one input. The fields up to `causes` mirror the JSON report."""

    path: str
    status: Status
    mode: str | None = None
    bonus: bool = False
    stats: Stats | None = None
    rules: Mapping[str, str]
    findings: tuple[Finding, ...] = ()
    causes: tuple[Cause, ...] = ()
    # The rest serves the reports and may change.
    remaining: tuple[Finding, ...] = field(default=(), repr=False)  # causes undone
    figures: Mapping[str, str] = field(default_factory=dict, repr=False)
    facts: str = field(default="", repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)
    config: str | None = field(default=None, repr=False)
    picture: "Picture | None" = field(default=None, repr=False)
    runs: "RunCounts | None" = field(default=None, repr=False)  # for every project
    sheet: "tuple[Block, ...]" = field(default=(), repr=False)
    omitted: str = field(default="", repr=False)  # what another command would check
    trouble: str = field(default="", repr=False)  # what could not be written for it
    is_inferred: bool = field(default=False, repr=False)  # its mode
    is_partial: bool = field(default=False, repr=False)  # --only chose its rules
    is_whole_mode: bool = field(default=False, repr=False)  # every rule of its mode ran
    is_bug: bool = field(default=False, repr=False)
    provenance: "Provenance | None" = field(default=None, repr=False)  # for every project
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)  # by their effect
    meanings: Mapping[str, str] = field(default_factory=dict, repr=False)  # of its rules
    zero_rules: tuple[str, ...] = field(default=(), repr=False)  # failing one gives 0
    basis: "Basis | None" = field(default=None, repr=False)  # for a project that was graded
    history: "tuple[Earlier, ...]" = field(default=(), repr=False)  # the newest first
    book_row: "BookRow | None" = field(default=None, repr=False)
    fixed: tuple[str, ...] | None = field(default=None, repr=False)  # rules, with --failed

    @property
    def passed(self) -> bool:
        return self.status == "pass"

    @property
    def failed_rules(self) -> list[str]:
        return [rule for rule, result in self.rules.items() if result == "fail"]
