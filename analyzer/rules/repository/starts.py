"""The rule that the program starts in an evaluator's clone."""

from collections.abc import Iterator

from ...evidence.folder import PROGRAM
from ...evidence.newer import OLDEST
from ...evidence.project import Evidence, need
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import joined
from ..required import FileRule


class Starts(FileRule):
    """In a clone, after make install, `python3 a_maze_ing.py config.txt` finds all that it
    imports, on the oldest Python that the project allows, and on 3.10. It fails if make
    install was followed to its end and a module of its own is still not found; all else warns."""

    id, block = "starts", "errors"
    is_required = True
    uses = ("habits", "clone", "provision")
    why = "The evaluator types just that, on a campus machine, and an ImportError gives 0."
    fix = "Have make install install each library, and your own package with `pip install .`."
    failing = {"settings.py": ("    def _text(", "    def later(self) -> None:\n"
                               "        import tomllib\n\n    def _text(")}

    def check(self, evidence: Evidence) -> Outcome:
        from ..program.judgement import obstacle_of

        habits = need(evidence.habits)
        if findings := list(self._doubts(evidence)):
            return Outcome("needs more", findings)
        if habits.model is None:
            raise obstacle_of(evidence, habits.first) or Unavailable(
                "it wrote no maze", is_harmless=True)
        added = habits.addition.what
        if not need(evidence.provision).is_known and (added or need(evidence.clone).libraries):
            raise Unavailable("make install could not be followed", is_harmless=True)
        return Outcome(f"with {added}" if added else "as it is cloned")

    def _doubts(self, evidence: Evidence) -> Iterator[Finding]:
        habits, provision = need(evidence.habits), need(evidence.provision)
        if not habits.addition.is_provided:
            what = habits.addition.what
            yield (self.error if provision.is_complete else self.warning)(
                f"it starts only with {what} on its path, which make install does not provide; "
                f"a clone gives {habits.lacked}", f"put the package's folder beside {PROGRAM}, or "
                f"have make install run pip install "
                f"{what if what in evidence.folder.files else '-e .'}")
        if provision.is_known and (lacking := need(evidence.clone).not_installed):
            yield self.warning(f"it imports {joined(lacking)}, which make install does not "
                               "install",
                               "have make install install it, or a list of requirements that has "
                               "it")
        yield from self._python_doubt(evidence)

    def _python_doubt(self, evidence: Evidence) -> Iterator[Finding]:
        habits, sources = need(evidence.habits), need(evidence.code).program
        pythons = habits.pythons
        newest = max(sources, key=lambda source: source.least, default=None)
        needed, file = OLDEST, None
        if newest and newest.least > OLDEST:
            needed, file = newest.least, newest.name
        unparsed = next((source.name for source in sources if not source.does_parse), None)
        if habits.model and (habits.failed_on or unparsed):
            needed, file = max(needed, pythons.base.version[:2]), unparsed
        if needed == OLDEST < pythons.declared and habits.addition.what and (
            "requires-python" in evidence.folder.text("pyproject.toml")
        ):
            yield self.warning(
                f"it starts only with its own package installed, which requires Python "
                f"3.{pythons.declared[1]}; a campus machine may have 3.10",
                'set requires-python = ">=3.10", and build the package again',
                file="pyproject.toml")
        if needed > OLDEST:
            allowed = "3.10, which a campus machine may have"
            if needed > pythons.declared > OLDEST:
                allowed = "the %d.%d that it declares" % pythons.declared
            yield self.warning(f"it needs Python 3.{needed[1]}, and does not start on {allowed}",
                               "use only what 3.10 has, or check the evaluator's Python",
                               file=file)
