"""How projects are graded: what is the same for all of them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from ..model.options import Criteria, Window
from ..running.cores import Cores

if TYPE_CHECKING:
    from ..running.sandbox import Sandbox
    from ..evidence.case import Case
    from ..evidence.project import Evidence
    from .program.plan import Plan


def _nothing(*_: object) -> None:
    pass


class Setup(NamedTuple):
    options: Criteria
    cores: Cores
    is_evaluation: bool = False
    runs: int = 120
    timeout: float = 20.0
    python: str | None = None
    as_is: bool = False
    installs: bool = False
    only_project: str = ""  # its folder or URL; a cohort has none, and keeps no installation
    sandbox: "Sandbox | None" = None
    tool_sandbox: "Sandbox | None" = None  # even with --sandbox off, `make clean` stays inside
    window: Window | None = None
    left_out: tuple[str, ...] = ()  # our own reports, where they lie inside a project
    say: Callable[[str], None] = _nothing
    doing: Callable[[str, str], None] = _nothing  # a piece of work, and its state until it ends
    # Gets the evidence when collecting starts, and again, with True, when all runs are made.
    on_evidence: "Callable[[Evidence, bool], None]" = _nothing
    wants_all_runs: bool = False  # even of a heavy program that has failed
    only_example: bool = False  # for --watch: only the example is run, with no follow-up
    recheck: "Sequence[Case] | None" = None  # for --failed, the cases in place of the plan
    rechecked: "Sequence[Case]" = ()  # and those that failed, even if the plan is run
    failed_before: tuple[str, ...] = ()  # and the rules
    named_keys: Mapping[str, str] = {}  # the keys of --settings
    revision: str | None = None
    before: datetime | None = None  # a deadline
    plan: "Plan | None" = None  # in place of the usual one, as for a quick test
    as_typed: str = ""  # the options that shape a grade
