"""The rule that a seed reproduces its maze."""

import re

from ...model.result import Finding
from ...project.program.run import Run
from .base import RunRule
from .record import Record

_HINT = "seed every random choice from the config's SEED, and never loop over a set of strings"


class Seed(RunRule):
    """The same seed gives the same maze again, in each mode and under another PYTHONHASHSEED.
    It fails if the config has a seed key, even in a comment. It warns if no seed key is known,
    or if two seeds give one maze."""

    id, block, part = "seed", "generation", "seed"
    why = "The assignment asks for mazes that can be reproduced."
    fix = "Make one random.Random(seed) and use it for every choice, the loops too."
    failing = {"mazegen/generator.py": ("Random(seed)", "Random()")}

    def judge(self, run: Run, record: Record) -> list[Finding] | None:
        template, trial = record.template, run.trial
        if not record.takes_seed and run is record.runs[0]:
            return [(self.error if template.has_seed else self.warning)(
                "it writes a maze only when SEED is left out", "accept a SEED key",
                kind="refused")]
        first = record.named(trial.repeats)
        if not (run.maze and first and first.maze):
            return None
        is_same = run.maze.grid == first.maze.grid
        if trial.seed != first.trial.seed:
            return [self.warning("two different seeds gave the same maze", _HINT,
                                 kind="fixed")] * is_same
        if is_same:
            return []
        if not template.seed_key:
            return [self.warning("its config has no seed key, and adding SEED does not "
                                 "reproduce the maze", _HINT, kind="unknown")]
        # A key that promises a new maze is right to give one.
        is_asked_for = any(re.search(r"(?i)\bre-?gen|new|random", key.label) for key in run.keys)
        return [(self.warning if is_asked_for else self.error)(
            f"the same {template.seed_key} gave two mazes", _HINT, kind="differs")]
