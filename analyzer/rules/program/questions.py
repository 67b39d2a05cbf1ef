"""The type of a follow-up: a generator that yields cases, and is sent their runs."""

from collections.abc import Generator
from typing import TypeVar

from ...evidence.case import Case
from ...evidence.run import Run

Answer = TypeVar("Answer")
# A case that is skipped, because too many like it hung, gets no run.
Questions = Generator[list[Case], list[Run], Answer]


def ask(cases: list[Case], purpose: str) -> Questions[dict[Case, Run]]:
    """Have the cases run, and return the runs by their case. The trace shows `purpose`."""
    if not cases:
        return {}
    runs = yield [case.but(purpose=purpose) for case in dict.fromkeys(cases)]
    return {run.case: run for run in runs}
