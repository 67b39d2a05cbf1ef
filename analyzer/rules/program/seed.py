"""The rule that a seed reproduces its maze."""

from ...evidence.run import Run
from ...model.result import Finding
from .base import RunRule
from .runs import Runs

_HINT = "seed every random choice from the config's SEED, and never loop over a set of strings"
_ZERO_HINT = "take 0 like any other seed; to see whether there is none, test `seed is None`"


class Seed(RunRule):
    """The same seed gives the same maze again, in each mode and under another PYTHONHASHSEED.
    It fails if the config has a seed key, even in a comment. It warns if no seed key is known, if
    two seeds or two starts without one give the same maze, or if SEED=0 is refused or does not
    reproduce."""

    id, block, part = "seed", "generation", "seed"
    why = "The assignment asks for mazes that can be reproduced."
    fix = "Make one random.Random(seed) and use it for every choice, the loops too."
    failing = {"mazegen/generator.py": ("Random(seed)", "Random()")}

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        if not runs.habits.takes_seed and run is runs.all[0]:
            found = self.error if runs.habits.template.has_seed else self.warning
            return [found("it writes a maze only when SEED is left out", "accept a SEED key",
                          kind="refused")]
        if run.case.seed == 0 and not run.content and runs.verdict(run).kind == "refused":
            said = f', and it said "{runs.gist(run)}"' * bool(runs.said(run))
            return [self.warning(f"it wrote no maze{said}", _ZERO_HINT, kind="no-file")]
        first = runs.named(run.case.repeats) if run.case.repeats else None
        if not (run.maze and first and first.maze):
            return None
        if run.maze.grid == first.maze.grid:
            return self._if_same(run, first)
        if run.case.seed is None or run.case.seed != first.case.seed:
            return []
        return self._if_different(run, runs)

    def _if_same(self, run: Run, first: Run) -> list[Finding]:
        if run.case.seed is None:
            return [self.warning("two starts without a seed gave the same maze",
                                 "without SEED, let random choose: random.Random(None)",
                                 kind="never-random")]
        if run.case.seed != first.case.seed:
            return [self.warning("two different seeds gave the same maze", _HINT, kind="fixed")]
        return []

    def _if_different(self, run: Run, runs: Runs) -> list[Finding]:
        key = runs.habits.template.seed_key
        if run.case.seed == 0:
            # Where no seed holds, that is the fault to name.
            if any(self.judge(other, runs) for other in runs.all
                   if other.case.repeats and other.case.seed):
                return []
            return [self.warning(f"{key or 'SEED'}=0 gave two mazes, though other seeds hold",
                                 _ZERO_HINT, kind="zero")]
        if not key:
            return [self.warning("its config has no seed key, and adding SEED does not "
                                 "reproduce the maze", "read an optional SEED from the config, "
                                 "and make every choice with random.Random(seed)",
                                 kind="unknown")]
        # A key that gives a new maze at each press is right to give one.
        found = self.warning if runs.habits.saving.renews else self.error
        if not runs.habits.names_seed:
            return [found(f"the same {key} gave two mazes, and no line of its code names {key}",
                          f"read {key} from the config, and hand it to random.Random",
                          kind="unread")]
        return [found(f"the same {key} gave two mazes", _HINT, kind="differs")]
