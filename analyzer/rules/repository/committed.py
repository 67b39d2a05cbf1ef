"""The rule that an evaluator's clone holds what was graded."""

import os
import re
import shlex
from collections.abc import Iterator

from ...evidence.build_file import BUILD_FILES
from ...evidence.checkout import kept_from_a_clone, never_added, not_committed
from ...evidence.folder import PROGRAM, Checkout
from ...evidence.habits import Clone
from ...evidence.project import Evidence, maybe, need
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome, not_applicable
from ...model.words import counted, some
from .. import confirming
from ..required import FileRule
from .files import License

_ADD_ALL = {"help": "Add your files to git, then commit and push.", "paste": "git add -A"}


class Committed(FileRule):
    """A clone of the repository holds the files that were graded. The rule fails if a clone lacks
    a file that the program or the assignment needs. It warns if changes are not committed, are
    not pushed, or are only on a branch that a clone may not get. It does not apply to a folder
    that is not in git."""

    id = "committed"
    confirmed_by = staticmethod(confirming.git_status)
    uses = ("git",)
    wanted = "A clone of your repository must hold all of your work."
    why = "The evaluator clones your repository. Files that are only in your folder do not count."
    fix = "Add each file with git add, then commit and push."
    failing = {}
    commands = ("git init -q", "git add . ':!drawing.py'")

    def check(self, evidence: Evidence) -> Outcome:
        checkout = evidence.folder.checkout
        if checkout is None:
            return not_applicable("The folder is not in git.")
        if checkout.trouble:
            raise Unavailable(f"git could not read the repository: {checkout.trouble}",
                              "Check that git is installed, and that git status works here.")
        findings = [*self._required_files(evidence), *self._kept_from_the_program(evidence),
                    *self._program_in_a_clone(evidence)]
        if not evidence.is_one_commit:
            if not findings and (names := not_committed(evidence)):
                findings.append(self.warning("Some changes are not committed.",
                                             got=some(names, 4), **_ADD_ALL))
            findings += self._not_pushed(checkout)
        named = {found.file for found in findings}
        findings += [found for found in self._changed_by_cloning(checkout)
                     if not found.file or found.file not in named]
        return Outcome("differs" if findings else f"commit {checkout.commit[:7]}", findings)

    def _required_files(self, evidence: Evidence) -> Iterator[Finding]:
        folder, absent = evidence.folder, never_added(evidence)
        single = (folder.script, need(evidence.config).name, folder.makefile)
        choices = [*([name] for name in single if name), folder.archives,
                   [name for name in folder.top if name.lower() == "readme.md"],
                   [name for name in folder.files if name.endswith(BUILD_FILES)]]
        if evidence.options.assignment_record.has_rule(License.id):
            choices.append([name for name in folder.top if name.lower().startswith("licen")])
        for names in choices:
            if names and all(name in absent for name in names):
                yield self.error("A required file is not in git, so a clone does not have it.",
                                 got=_not_in_git(names[0], evidence), file=names[0], **_ADD_ALL)

    def _kept_from_the_program(self, evidence: Evidence) -> Iterator[Finding]:
        """Yield a finding for each thing that a clone lacks and that the program then missed."""
        habits = maybe(evidence.habits)
        if not habits:
            return
        run = habits.working_run or habits.first[0]
        printed = run.words.tail if run.words.traceback or not run.maze else ""
        printed += habits.lacked  # before anything was added for it
        for name, absence in kept_from_a_clone(evidence.folder).items():
            stem = os.path.basename(name.rstrip("/")).removesuffix(".py")
            is_named = re.search(rf"['./]{re.escape(stem)}['/]", printed)
            if is_named or not run.maze and stem in run.missing:
                yield self.error("The program needs something that a clone does not have.",
                                 absence.help, got=absence.reason, paste=absence.paste,
                                 file=name.rstrip("/"))

    def _program_in_a_clone(self, evidence: Evidence) -> Iterator[Finding]:
        """Yield a finding if the program broke when it was started with only what git has."""
        run = (maybe(evidence.clone) or Clone()).run
        if not run or run.maze and not run.words.traceback:
            return
        absent = never_added(evidence)
        imported = {source.name for source in need(evidence.code).program}
        names = [name for name in absent if name in imported] or absent
        ending = run.words.traceback.error if run.words.traceback else "It wrote no maze."
        reasons = [_not_in_git(name, evidence) for name in names[:4]]
        yield self.error("The program does not work with only the files that are in git.",
                         got=" ".join([*reasons, ending]), **_ADD_ALL)

    def _not_pushed(self, checkout: Checkout) -> Iterator[Finding]:
        remote, branch = checkout.remote_name, checkout.other_branch
        if checkout.unpushed:
            yield self.warning("Some commits are not pushed.", "Push them.",
                               got=f"{remote} lacks {counted(checkout.unpushed, 'commit')}.",
                               paste=f"git push {shlex.quote(remote)} HEAD")
        elif branch and checkout.knows_default_branch:
            yield self.warning(
                "A clone gets other files than your folder has.",
                f"Merge your work into {branch} and push it, or pull what {branch} has.",
                got=f"A clone gets the branch {branch}, which differs from your commit.")
        elif branch:
            yield self.warning(
                "A clone may get another branch than yours.",
                f"Ask {remote} which branch a clone gets, and put your work on that branch.",
                got=f"The branch {branch} of {remote} holds other files than your commit.",
                paste=f"git remote set-head {shlex.quote(remote)} --auto")

    def _changed_by_cloning(self, checkout: Checkout) -> Iterator[Finding]:
        if checkout.prefix:
            yield self.warning(
                "The project is not at the root of its repository.",
                "Hand in a repository whose root is the project.",
                got=f"In a clone, the program is {checkout.prefix}{PROGRAM}.")
        for name, target in checkout.dead_links.items():
            yield self.warning("A link leads nowhere in a clone.",
                               "Replace the link with a real file or folder, or remove it.",
                               got=f"{name} is a link to {target}.", file=name)
        for name in checkout.damaged:
            yield self.warning(
                "git takes a binary file for text, so a clone gets a damaged copy.",
                "Tell git that such files are binary, then commit and push.", file=name,
                paste=f"printf '\\n*{os.path.splitext(name)[1]} binary\\n' >> .gitattributes && "
                "git add --renormalize .")


def _not_in_git(name: str, evidence: Evidence) -> str:
    """Return the sentence that says how git lacks this file."""
    tracked = evidence.folder.checkout.tracked if evidence.folder.checkout else ()
    twin = next((each for each in tracked if each.lower() == name.lower()), None)
    return f"{name} is in git only as {twin}." if twin else f"{name} was never added to git."
