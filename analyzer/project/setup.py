"""How projects are graded: what is the same for all of them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..model.options import Criteria, Window
from ..running.cores import Cores

if TYPE_CHECKING:
    from ..running.sandbox import Sandbox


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
    sandbox: "Sandbox | None" = None
    window: Window | None = None
    left_out: tuple[str, ...] = ()  # our own reports, where they lie inside a project
    say: Callable[[str], None] = _nothing
    progress: Callable[[int, int], None] = _nothing  # runs done, and planned
