"""What the user asked for, and the ways in which a run can end."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model.grid import Cell
from ..model.options import Config
from ..model.result import Result
from ..rules import Options

if TYPE_CHECKING:
    from datetime import datetime

    from ..gradebook.decisions import Decision

PASSED, FAILED, UNCHECKED, BUG, INTERRUPTED = 0, 1, 2, 3, 130
_CODES = {"pass": PASSED, "fail": FAILED, "unchecked": UNCHECKED}
_SHAPING = ("mode", "assignment", "only", "ignore", "min_loops", "max_dead_ends", "strict", "runs",
            "timeout", "python", "as_is", "install", "levels")


class Refusal(Exception):
    """The run cannot go on, for a reason that the user can mend."""


class Request(NamedTuple):
    """One field for each option, with its default."""

    paths: tuple[str, ...] = ()
    # What is checked
    mode: str = Options.mode
    config: str | None = None
    min_loops: int = Options.min_loops
    max_dead_ends: int = Options.max_dead_ends
    ignore: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    assignment: str = Options.assignment
    strict: bool = False
    only_mazes: bool = False
    # The report
    format: str = "text"
    output: str | None = None
    annotate: bool = False
    quiet: bool = False
    draw: bool | None = None
    color: str = "auto"
    explain: str | None = None
    # --generate
    generate: bool = False
    width: int | None = None
    height: int | None = None
    entry: Cell | None = None
    exit: Cell | None = None
    seed: str | None = None
    algorithm: str = "backtracker"
    defect: str | None = None
    # --submission and --evaluate
    submission: bool = False
    evaluate: bool = False
    install: bool | None = None
    reports: str | None = None
    runs: int = 120
    timeout: float = 20.0
    jobs: int | None = None
    python: str | None = None
    as_is: bool = False
    sandbox: str = "auto"
    artifacts: str | None = None
    trace: str | None = None
    rev: str | None = None
    before: "datetime | None" = None
    replay: str | None = None
    failed: bool = False
    watch: bool = False
    verbose: bool = False
    settings: str | None = None
    told: Mapping[str, str] = {}  # the [keys] of the settings
    levels: Mapping[str, str] = {}  # its [levels]
    decisions: "tuple[Decision, ...]" = ()
    course: "Mapping[str, Any] | None" = None  # all that it sets, whatever the command line says
    plan: Any = None  # see Setup.plan; no option sets it
    given: tuple[str, ...] = ()  # the fields that are not just their default

    def options(self, config: Config | None = None) -> Options:
        off = [rule for rule, level in self.levels.items() if level == "off"]
        return Options(mode=self.mode, config=config, min_loops=self.min_loops,
                       max_dead_ends=self.max_dead_ends, ignore=(*self.ignore, *off),
                       strict=self.strict, only=self.only, assignment=self.assignment,
                       levels=self.levels)

    def shaping(self) -> str:
        """Return the options that can change a grade, as on a command line, without the job."""
        words, options = [], self.options()
        levels = tuple(sorted(f"{rule}={level}" for rule, level in self.levels.items()
                              if level != "off"))
        values = {**self._asdict(), "ignore": options.ignore, "levels": levels}
        for name in _SHAPING:
            value, flag = values[name], name.replace("_", "-")
            if value != getattr(Request(), name) and value != ():
                if isinstance(value, bool):
                    words.append(f"--{flag}" if value else f"--no-{flag}")
                else:
                    words += [f"--{flag}", ",".join(value) if isinstance(value, tuple) else value]
        return " ".join(map(str, words))


def exit_code(results: Iterable[Result]) -> int:
    codes = (BUG if result.is_bug else _CODES[result.status] for result in results)
    return max(codes, default=PASSED)
