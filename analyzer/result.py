"""What a check found, as plain data. Reports are made from this alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from .grid import Cell
from .options import MAZE_RULES
from .reading.errors import InputError

if TYPE_CHECKING:
    from .picture import Picture

Status = Literal["pass", "fail", "unchecked"]
Severity = Literal["error", "warning"]


class Example(NamedTuple):
    """The run of a submission that shows a finding best."""

    name: str
    config: str | None
    log: str
    picture: "Picture | None"

    def texts(self) -> list[tuple[str, str]]:
        """Those that it has, each with its title."""
        titled = ((f"config of run {self.name}", self.config),
                  ("the end of its output", self.log))
        return [(title, text) for title, text in titled if text]


class Runs(NamedTuple):
    """How a submission's runs went."""

    total: int
    mazes: int
    failed: int
    by_rule: Mapping[str, tuple[int, int]]  # runs that broke it, runs it applied to


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing that is wrong. `count` is exact; `cells` may be cut short."""

    rule: str
    severity: Severity
    message: str
    hint: str
    line: int | None = None
    column: int | None = None
    count: int = 1
    cells: tuple[Cell, ...] = ()
    cell_count: int = 0
    example: Example | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class Cause:
    """A bug that was proved by undoing it."""

    id: str
    message: str
    fix: str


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
    runs: Runs | None = field(default=None, repr=False)
    is_bug: bool = field(default=False, repr=False)

    @property
    def passed(self) -> bool:
        return self.status == "pass"

    @property
    def failed_rules(self) -> list[str]:
        return [rule for rule, result in self.rules.items() if result == "fail"]


def status_of(rules: Mapping[str, str], strict: bool) -> Status:
    results = rules.values()
    return "fail" if "fail" in results or strict and "warn" in results else "pass"


def unchecked(
    path: str, error: InputError, rule: str = "format",
    rules: tuple[str, ...] = MAZE_RULES,
) -> Result:
    # A place in another file, such as a config, goes into the message instead.
    here = error.path in (None, path)
    finding = Finding(
        rule=rule, severity="error", message=error.message if here else str(error),
        hint=error.hint, line=error.line if here else None,
        column=error.column if here else None,
    )
    return Result(path=path, status="unchecked", findings=(finding,),
                  rules=dict.fromkeys(rules, "skip"))
