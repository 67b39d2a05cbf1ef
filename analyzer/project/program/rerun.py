"""What it takes to make one run again, for --replay and --failed."""

from typing import Any, NamedTuple

from ...model.graded import Example
from .trial import KINDS, Trial


class Rerun(NamedTuple):
    trial: Trial
    keys: str = ""

    def example(self, config: str | None, log: str = "") -> Example:
        name = self.trial.name
        return Example(name, config, log, replay=f"mazecheck --replay {name}", rerun=self)


def from_json(data: Any) -> Rerun:
    """From what json made of one. Raises TypeError or ValueError for anything else."""
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    fields, keys = frozen(data)
    trial = Trial(*fields)
    if trial.kind not in KINDS:
        raise ValueError(trial.kind)
    return Rerun(trial, str(keys))
