"""Rules about what an evaluator's clone holds, and whether the program starts in it."""

import os
from collections.abc import Iterator
from contextlib import suppress

from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import counted, joined, some
from ...project.folder import PROGRAM
from ...project.newer import OLDEST
from ...project.project import Project
from ..required import FileRule

NOT_IN_GIT = "it is not in git"


def _output_names(project: Project) -> set[str]:
    from ...maze.reading.config import settings

    named = (each.value for each in settings(project.folder.text(project.config().name))
             if each.key == "OUTPUT_FILE")
    return {"maze.txt", *map(os.path.normpath, named)}


def never_added(project: Project) -> list[str]:
    """The program's own output may lie about."""
    checkout, outputs = project.folder.checkout, _output_names(project)
    return [name for name in project.folder.files
            if checkout and name not in checkout.tracked and name not in outputs]


def differences(project: Project) -> Iterator[tuple[str, str]]:
    """How the work differs from what a clone holds, each with a hint."""
    checkout = project.folder.checkout
    if checkout is None or checkout.trouble or project.is_one_commit:
        return
    changed = [name for name in checkout.changed if name not in _output_names(project)]
    if names := [*changed, *never_added(project)]:
        yield f"not committed: {some(names, 4)}", "git add -A, git commit, and git push"
    if checkout.unpushed:
        yield f"{counted(checkout.unpushed, 'commit')} not pushed", "git push"
    elif checkout.other_branch:
        yield (f"a clone gets {checkout.other_branch}, which holds other files than this commit",
               "merge this branch into that one and push, or pull what it has")


class Committed(FileRule):
    """What was graded is what a clone holds. It fails if a file that the program imports, or that
    a rule requires, was never added to git. Changes that are not committed, or not pushed, warn.
    It does not apply to a folder that is not in git."""

    id, runs_code = "committed", True
    why = "The evaluator gets a clone, and nothing that lies only in your folder."
    fix = "Add each file with git add, then commit and push."
    failing = {}
    commands = ("git init -q", "git add . ':!drawing.py'")

    def check(self, project: Project) -> Outcome:
        checkout = project.folder.checkout
        if checkout is None:
            return skip(NOT_IN_GIT)
        if checkout.trouble:
            raise Unavailable(f"git could not be asked: {checkout.trouble}",
                              "install git, or mend the repository")
        needed = [*self._required(project), *self._imported(project)]
        findings = needed + [self.warning(message, hint) for message, hint in differences(project)
                             if not (needed and message.startswith("not committed"))]
        return Outcome("differs" if findings else f"commit {checkout.commit[:7]}", findings)

    def _required(self, project: Project) -> Iterator[Finding]:
        folder, absent = project.folder, never_added(project)
        single = (folder.script, project.config().name, folder.makefile)
        choices = [*([name] for name in single if name), folder.archives,
                   [name for name in folder.top if name.lower() == "readme.md"],
                   [name
                    for name in folder.files if name.endswith(("pyproject.toml", "setup.py"))]]
        if project.setup.options.assignment != "2.1":
            choices.append([name for name in folder.top if name.lower().startswith("licen")])
        for names in choices:
            if names and all(name in absent for name in names):
                yield self.error("it was never added to git, so an evaluator will not get it",
                                 "git add -A, git commit, and git push", file=names[0])

    def _imported(self, project: Project) -> Iterator[Finding]:
        """The program is started with nothing but what git has, to see whether that breaks it."""
        folder, absent = project.folder, never_added(project)
        ignored = [name for name in folder.ignored if name.endswith((".py", "/"))]
        if not folder.script or folder.script in absent or not (absent or ignored):
            return
        imports = {word for source in project.code().program for name in source.imports
                   for word in name.split(".")}
        ignored = [name for name in ignored
                   if os.path.basename(name.rstrip("/")).removesuffix(".py") in imports]
        if not (absent or ignored):
            return
        try:
            campaign = project.campaign()
        except Unavailable:
            return
        run = campaign.model or campaign.first[0]
        for name in ignored:
            module = os.path.basename(name.rstrip("/")).removesuffix(".py")
            if f"'{module}'" in run.words.tail or f".{module}'" in run.words.tail:
                yield self.error(f"the program imports {name}, but git ignores it, by the pattern "
                                 f"{folder.ignored[name]}",
                                 f"git add --force {name}, then commit and push")
        if not (absent and run.maze) or run.words.traceback:
            return
        program = campaign.program._replace(removed=dict.fromkeys(absent))
        clone = campaign._replace(program=program).faithful(run.trial._replace(name="in-a-clone"))
        if clone.words.traceback or not clone.maze:
            reached = {source.name for source in project.code().program}
            names = [name for name in absent if name in reached] or absent
            outcome = clone.words.traceback.error if clone.words.traceback else "no maze"
            yield self.error(f"{some(names, 4)} was never added to git, so a clone gives "
                             f"{outcome}",
                             f"git add {' '.join(names[:4])}, then commit and push")


class Starts(FileRule):
    """In a clone, after make install, `python3 a_maze_ing.py config.txt` finds all that it
    imports, on the oldest Python that the project allows, and on 3.10. It only warns."""

    id, block, runs_code = "starts", "errors", True
    why = "The evaluator types just that, on a campus machine, and an ImportError gives 0."
    fix = "Have make install install each library, and your own package with `pip install .`."
    failing = {"settings.py": ("    def _text(", "    def later(self) -> None:\n"
                               "        import tomllib\n\n    def _text(")}

    def check(self, project: Project) -> Outcome:
        from ..program.results import obstacle_of

        start = project.start()
        campaign, findings = start.campaign, list(self._doubts(project))
        if findings:
            return Outcome("needs more", findings)
        if campaign.model is None:
            raise obstacle_of(project, campaign, campaign.first) or Unavailable(
                "it wrote no maze", is_harmless=True)
        if not project.provision().is_known and (start.addition.what or self._libraries(project)):
            raise Unavailable("make install could not be followed", is_harmless=True)
        return Outcome(f"with {start.addition.what}" if start.addition.what else "as it is cloned")

    def _libraries(self, project: Project) -> list[str]:
        code, python = project.code(), project.campaign().program.pythons.program
        return [name for name in code.foreign(code.program) if python.has(name) and name != "mlx"]

    def _not_installed(self, project: Project) -> list[str]:
        from ...project.requirements import distribution_of, with_dependencies

        named = dict.fromkeys(project.provision().distributions, "")
        lacking = [name for name in self._libraries(project) if not distribution_of(name, named)]
        if not lacking:
            return []
        sites = list(project.campaign().program.pythons.program.sites)
        with suppress(Unavailable):  # the linters bring libraries too
            sites += project.toolbox().python_with([]).sites
        brought = with_dependencies(named, sites)
        return [name for name in lacking if not distribution_of(name, brought)]

    def _doubts(self, project: Project) -> Iterator[Finding]:
        start, provision = project.start(), project.provision()
        if not start.addition.is_provided:
            what = start.addition.what
            yield self.warning(
                f"it starts only with {what} on its path, which make install does not provide; "
                f"a clone gives {start.lacked}", f"put the package's folder beside {PROGRAM}, or "
                f"have make install run pip install {'-e .' if what == 'src/' else what}")
        if provision.is_known and (lacking := self._not_installed(project)):
            yield self.warning(f"it imports {joined(lacking)}, which make install does not "
                               "install",
                               "list each in requirements.txt, and have make install run pip "
                               "install -r requirements.txt")
        yield from self._python_doubt(project)

    def _python_doubt(self, project: Project) -> Iterator[Finding]:
        start, sources = project.start(), project.code().program
        pythons = start.campaign.program.pythons
        newest = max(sources, key=lambda source: source.least, default=None)
        needed, file = OLDEST, None
        if newest and newest.least > OLDEST:
            needed, file = newest.least, newest.name
        unparsed = next((source.name for source in sources if not source.does_parse), None)
        if start.campaign.model and (start.failed_on or unparsed):
            needed, file = max(needed, pythons.base.version[:2]), unparsed
        if needed > OLDEST:
            allowed = "3.10, which a campus machine may have"
            if needed > pythons.declared > OLDEST:
                allowed = "the %d.%d that it declares" % pythons.declared
            yield self.warning("it needs Python %d.%d, and does not start on %s" % (*needed,
                                                                                    allowed),
                               "use only what Python 3.10 has, or check that the evaluator's "
                               "machine has that version", file=file)
