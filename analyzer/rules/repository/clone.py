"""Rules about what an evaluator's clone holds, and whether the program starts in it."""

import os
import re
from collections.abc import Iterator

from ...evidence.build_file import BUILD_FILES
from ...evidence.checkout import differences, kept_from_a_clone, never_added
from ...evidence.folder import PROGRAM, Checkout
from ...evidence.habits import Clone
from ...evidence.newer import OLDEST
from ...evidence.project import Evidence, maybe, need
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import joined, some
from ..required import FileRule

NOT_IN_GIT = "it is not in git"


class Committed(FileRule):
    """What was graded is what a clone holds. It fails if a file that the program imports, or that
    a rule requires, was never added to git. Changes that are not committed, or not pushed, warn.
    It does not apply to a folder that is not in git."""

    id = "committed"
    uses = ("git",)
    why = "The evaluator gets a clone, and nothing that lies only in your folder."
    fix = "Add each file with git add, then commit and push."
    failing = {}
    commands = ("git init -q", "git add . ':!drawing.py'")

    def check(self, evidence: Evidence) -> Outcome:
        checkout = evidence.folder.checkout
        if checkout is None:
            return skip(NOT_IN_GIT)
        if checkout.trouble:
            raise Unavailable(f"git could not be asked: {checkout.trouble}",
                              "install git, or mend the repository")
        needed = [*self._required(evidence), *self._imported(evidence)]
        findings = needed + [self.warning(message, hint) for message, hint in differences(evidence)
                             if not (needed and message.startswith("not committed"))]
        findings += self._doubts(checkout)
        return Outcome("differs" if findings else f"commit {checkout.commit[:7]}", findings)

    def _required(self, evidence: Evidence) -> Iterator[Finding]:
        folder, absent = evidence.folder, never_added(evidence)
        single = (folder.script, need(evidence.config).name, folder.makefile)
        choices = [*([name] for name in single if name), folder.archives,
                   [name for name in folder.top if name.lower() == "readme.md"],
                   [name for name in folder.files if name.endswith(BUILD_FILES)]]
        if evidence.options.assignment != "2.1":
            choices.append([name for name in folder.top if name.lower().startswith("licen")])
        for names in choices:
            if names and all(name in absent for name in names):
                yield self.error(f"it {_not_in_git(names[0], evidence)}, so an evaluator will not "
                                 "get it", "git add -A, git commit, and git push", file=names[0])

    def _imported(self, evidence: Evidence) -> Iterator[Finding]:
        """The program is started with nothing but what git has, to see whether that breaks it."""
        absent, habits = never_added(evidence), maybe(evidence.habits)
        if not habits:
            return
        run = habits.model or habits.first[0]
        said = run.words.tail if run.words.traceback or not run.maze else ""
        if not habits.addition.is_provided:  # so that it ran proves nothing
            said += habits.lacked
        for name, (why, fix) in kept_from_a_clone(evidence.folder).items():
            stem = re.escape(os.path.basename(name.rstrip("/")).removesuffix(".py"))
            if re.search(rf"['./]{stem}['/]", said) or not run.maze and stem in run.missing:
                yield self.error(f"the program needs {name}, but {why}",
                                 f"{fix}, then commit and push")
        clone = (maybe(evidence.clone) or Clone()).run
        if clone and (clone.words.traceback or not clone.maze):
            reached = {source.name for source in need(evidence.code).program}
            names = [name for name in absent if name in reached] or absent
            outcome = clone.words.traceback.error if clone.words.traceback else "no maze"
            yield self.error(f"{some(names, 4)} {_not_in_git(names[0], evidence)}, so a clone "
                             f"gives {outcome}", "git add -A, git commit, and git push")

    def _doubts(self, checkout: Checkout) -> Iterator[Finding]:
        if checkout.prefix:
            yield self.warning(
                f"the project is the folder {checkout.prefix} of its repository, so "
                f"a clone has no {PROGRAM} of it at its root",
                "hand in a repository whose root is the project")
        for name in checkout.damaged:
            yield self.warning("git takes it for text and changes its bytes, so a clone's differs",
                               f"end .gitattributes with the line *{os.path.splitext(name)[1]} "
                               "binary, and run git add --renormalize .", file=name)


def _not_in_git(name: str, evidence: Evidence) -> str:
    tracked = evidence.folder.checkout.tracked if evidence.folder.checkout else ()
    twin = next((each for each in tracked if each.lower() == name.lower()), None)
    return f"is in git only as {twin}" if twin else "was never added to git"


class Starts(FileRule):
    """In a clone, after make install, `python3 a_maze_ing.py config.txt` finds all that it
    imports, on the oldest Python that the project allows, and on 3.10. It fails if make
    install was followed to its end and a module of its own is still not found; all else warns."""

    id, block = "starts", "errors"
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
