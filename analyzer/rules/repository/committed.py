"""The rule that an evaluator's clone holds what was graded."""

import os
import re
from collections.abc import Iterator

from ...evidence.build_file import BUILD_FILES
from ...evidence.checkout import differences, kept_from_a_clone, never_added
from ...evidence.folder import PROGRAM, Checkout
from ...evidence.habits import Clone
from ...evidence.project import Evidence, maybe, need
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome, not_applicable
from ...model.words import some
from ..required import FileRule
from .files import License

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
            return not_applicable(NOT_IN_GIT)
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
        if evidence.options.assignment_record.has_rule(License.id):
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
