"""The rule that the program starts in an evaluator's clone."""

import re
import shlex
import sys
from collections.abc import Iterator

from ...evidence.folder import PROGRAM
from ...evidence.libraries import declarations, is_named_in
from ...evidence.newer import version_wanted
from ...evidence.project import Evidence, maybe, need
from ...evidence.python import OLDEST
from ...evidence.tools import MakeRun
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import joined
from .. import confirming
from ..required import FileRule
from .makefile import install_obstacle

_ON_THE_OLDEST = "The program runs on Python 3.10, which a campus machine may have."


class Starts(FileRule):
    """In a clone, after make install, the program finds all that it imports. The rule fails if
    one of the project's own modules is not found, or a library that the project names nowhere. It
    warns if the project names the library but make install does not install it, and if the
    program needs a newer Python than 3.10."""

    id, block = "starts", "errors"
    confirmed_by = staticmethod(confirming.install_and_start)
    is_required = True
    uses = ("habits", "newer_names")
    wanted = f"In a clone, after make install, python3 {PROGRAM} config.txt starts."
    why = "The evaluator types just that, and an ImportError gives the grade 0."
    fix = "Add each library to what make install installs. Add your own package too, if needed."
    failing = {"settings.py": ("    def _text(", "    def later(self) -> None:\n"
                               "        import tomllib\n\n    def _text(")}

    def check(self, evidence: Evidence) -> Outcome:
        from ..program.judgement import obstacle_of

        habits, code = need(evidence.habits), need(evidence.code)
        findings = list(self._python(evidence))
        try:
            findings = [*self._imports(evidence), *findings]
        except Unavailable as obstacle:
            if not findings:
                raise
            return Outcome("needs more", findings, obstacle=obstacle)
        if findings:
            return Outcome("needs more", findings)
        if habits.working_run is None:
            raise obstacle_of(evidence, habits.first) or Unavailable(
                "The program wrote no maze.", is_harmless=True)
        if habits.pythons.has_machines_libraries:
            raise Unavailable("The program ran with this machine's libraries, so mazecheck did "
                              "not see that make install brings them.", "Leave out --no-install.")
        return Outcome("after make install" if code.from_elsewhere else "as it is cloned")

    def _imports(self, evidence: Evidence) -> Iterator[Finding]:
        habits = need(evidence.habits)
        addition, library = habits.addition, _lacked_library(evidence)
        unguarded = [name for name in addition.libraries if not _is_optional(name, evidence)]
        is_elsewhere = addition.is_installed and habits.working_run
        if not (addition.own_package or is_elsewhere or library or unguarded):
            return
        record = need(evidence.make)
        if obstacle := install_obstacle(record):
            raise obstacle
        install = record.rules.get("install", MakeRun())
        is_sure = install.succeeded and not install.refused
        if is_elsewhere:
            yield self.warning("make run does not use the environment that make install fills.",
                               got=habits.lacked, file=evidence.folder.makefile)
        elif library:
            is_named = "mlx" in library or is_named_in(declarations(evidence.folder), library)
            yield (self.error if is_sure and not is_named else self.warning)(
                f"The program needs {library}, and a clone does not have it after make install.",
                f"Add the library of {library} to what make install installs.", got=habits.lacked)
        elif unguarded:
            yield self.warning(
                f"The program imports {joined(unguarded)}, which make install does not install.",
                "Add each library to what make install installs.")
        if name := addition.own_package:
            yield (self.error if is_sure and "install" in record.rules else self.warning)(
                "The program does not find its own package in a clone, after make install.",
                f"It starts with {name} on the import path. Put the package's folder beside "
                f"{PROGRAM}, or let make install install the package.", got=habits.lacked,
                paste="" if name == "src/" else f"pip install {shlex.quote('./' + name)}")

    def _python(self, evidence: Evidence) -> Iterator[Finding]:
        habits = need(evidence.habits)
        pythons = habits.pythons
        needs = [*filter(None, [pythons.need]), *(maybe(evidence.newer_names) or ())]
        needs = [each for each in needs if not _is_guarded(each.file, each.line, evidence)]
        if newest := max(needs, key=lambda each: each.version, default=None):
            yield self.warning(newest.sentence, got=newest.said, file=newest.file,
                               line=newest.line, wanted=_ON_THE_OLDEST)
        elif habits.on_older_python:
            older, crash = habits.on_older_python
            places = [place for place in crash.frames if place[0] in evidence.folder.files]
            file, line = places[-1] if places else (None, None)
            yield self.warning(f"The program starts on {pythons.base.name}, but not on "
                               f"{older.name}.", got=crash.error, file=file, line=line,
                               wanted=_ON_THE_OLDEST)
        elif pythons.declared > OLDEST and not need(evidence.code).own_modules.isdisjoint(
            need(evidence.code).from_elsewhere
        ) and "requires-python" in evidence.folder.text("pyproject.toml"):
            yield self.warning(
                "The program needs its own package installed, which requires Python %d.%d."
                % pythons.declared, file="pyproject.toml", wanted=_ON_THE_OLDEST)


def _lacked_library(evidence: Evidence) -> str:
    """Return the library for want of which the program was seen to stop, or ''."""
    from ..program.classify import is_own

    habits, code = need(evidence.habits), need(evidence.code)
    module = "".join(re.findall(r"No module named '(\w+)", habits.lacked)[:1])
    libraries = code.foreign(code.program)
    if is_own(module, code.own_modules.difference(libraries)) or version_wanted(habits.lacked):
        return ""
    if module in ("mlx", *sys.stdlib_module_names):
        return ""
    # A program that catches the error may have stopped for another reason.
    is_cured = habits.working_run and module in habits.addition.libraries
    return module if is_cured or habits.lacked.startswith("ModuleNotFoundError") else ""


def _is_optional(module: str, evidence: Evidence) -> bool:
    """Return whether each file that imports a module also expects an import to fail."""
    code = need(evidence.code)
    return all(re.search("ImportError|ModuleNotFoundError", evidence.folder.text(source.name))
               for source in code.program if module in code.foreign([source]))


def _is_guarded(file: str, line: int, evidence: Evidence) -> bool:
    """Return whether a line is an import that stands first in a try block."""
    lines = evidence.folder.text(file).split("\n")[max(0, line - 2):line]
    return re.match(r"\s*try:.*\n\s*(?:from|import) ", "\n".join(lines)) is not None
