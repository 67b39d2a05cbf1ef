"""The rule that a seed reproduces its maze."""

from ...evidence.run import Run
from ...model.result import Finding
from .base import RunRule
from .runs import Runs

_ZERO_IS_A_SEED = "0 is a seed like any other number."
_RANDOM = "The maze is random. A seed makes it the same each time."


class Seed(RunRule):
    """The same seed gives the same maze again, in each mode and under another PYTHONHASHSEED.

    If the config has a seed key, even in a comment, two different mazes fail. The rule warns if
    no seed key is known, if two seeds give the same maze, if two starts without a seed give the
    same maze, or if SEED=0 is refused or does not reproduce its maze.
    """

    id, block, part = "seed", "generation", "seed"
    wanted = "The same seed gives the same maze."
    why = "The assignment asks for mazes that can be reproduced."
    fix = ("Make one random.Random(seed), and use it for every random choice. Do not loop over a "
           "set of strings, because its order changes at each start.")
    failing = {"mazegen/generator.py": ("Random(seed)", "Random()")}

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        """Return the findings from comparing the run's maze with that of an earlier run.

        Return None if there is no maze to compare with, so that the rule does not apply.
        """
        case = run.case
        # The form of a seed is the team's own choice. This is said once, on the first run.
        if not runs.habits.template.takes_seed and run is runs.all[0]:
            return [self.warning("The program refused the seeds that mazecheck tried, so its "
                                 "other configs had no seed.", kind="refused")]
        if case.seed == 0 and not run.content and runs.verdict(run).kind == "refused":
            return [self.warning("The program writes no maze for the seed 0.", got=runs.gist(run),
                                 wanted=_ZERO_IS_A_SEED, kind="no-file")]
        first = runs.of(case.compared_with)
        if not (run.maze and first and first.maze):
            return None
        if run.maze.grid == first.maze.grid:
            return self._if_same(run, first)
        if case.seed is None or case.seed != first.case.seed:
            return []
        return self._if_different(run, runs)

    def watch(self, run: Run, finding: Finding) -> str:
        if finding.kind in ("differs", "zero", "fixed", "never-random"):
            return "chance"
        return "raise" if finding.kind == "no-file" else ""

    def _if_same(self, run: Run, first: Run) -> list[Finding]:
        """Return a warning if two runs with the same maze should have given different ones."""
        if run.case.seed is None:
            return [self.warning("Two starts without a seed give the same maze.", wanted=_RANDOM,
                                 kind="never-random")]
        if run.case.seed != first.case.seed:
            return [self.warning("Two different seeds give the same maze.", wanted=_RANDOM,
                                 kind="fixed")]
        return []

    def _if_different(self, run: Run, runs: Runs) -> list[Finding]:
        """Return the finding for a seed that gave two different mazes."""
        key = runs.habits.template.seed_key
        if run.case.seed == 0:
            if any(self.judge(other, runs) for other in runs.all
                   if other.case.compared_with and other.case.seed):
                return []  # no seed holds, which is the fault to name
            return [self.warning("The seed 0 gives another maze at each start.",
                                 wanted=_ZERO_IS_A_SEED, kind="zero")]
        if not key:
            return [self.warning(
                "mazecheck found no way to give the program a seed.",
                "If the program has a key for the seed, add that key to the default config.",
                got="The config has no seed key. With a SEED line added, two starts gave "
                "different mazes.", kind="unknown")]
        # A key that gives a new maze at each press is right to give one.
        make = self.warning if runs.habits.saving.renews else self.error
        if not runs.habits.names_seed:
            return [make("The same seed gives two different mazes.", kind="unread",
                         got=f"mazecheck found no line of the code that names the key {key}.")]
        return [make("The same seed gives two different mazes.", kind="differs")]
