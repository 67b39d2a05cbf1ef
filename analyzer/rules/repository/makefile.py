"""Rules about the Makefile."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import joined, some
from ...project.folder import PROGRAM
from ...project.project import Project
from ...project.tools.calls import MYPY_FLAGS, reaches
from ..required import FileRule

if TYPE_CHECKING:
    from ...project.tools.make import Makefile

_TARGETS = ("install", "run", "debug", "clean", "lint")
_MYPY_CONFIGS = ("mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg")


class Targets(FileRule):
    """There is a Makefile that make can read, with the rules install, run, debug, clean and
    lint. None of them is run."""

    id, block, runs_code = "makefile", "conventions", True
    why = "The assignment names these five rules, and evaluators use them."
    fix = "Add the missing rule, with its commands indented by a tab."
    failing = {"Makefile": ("debug:", "debugger:")}

    def check(self, project: Project) -> Outcome:
        makefile = project.makefile()
        if not makefile.name:
            return self.missing("there is no Makefile",
                                f"add one with the rules {joined(_TARGETS)}")
        if makefile.error:
            message, line = makefile.error
            hint = "indent each command with a tab, not with spaces" if "separator" in message \
                else "run make -n to see the error"
            return Outcome("unreadable", [self.error(f"make cannot read it: {message}", hint,
                                                     file=makefile.name, line=line)])
        if missing := [target for target in _TARGETS if target not in makefile.recipes]:
            return Outcome(f"lacks {joined(missing)}", [self.error(
                f"it has no rule for {joined(missing)}", file=makefile.name, count=len(missing))])
        return self.found(project, makefile.name)


class LintTarget(FileRule):
    """make lint runs flake8, and mypy with the assignment's five flags, on the command line or in
    mypy's config. It warns if that checks only some files, or swallows errors."""

    id, block, runs_code = "makefile-lint", "conventions", True
    why = "The assignment spells out both commands."
    fix = f"Have lint run flake8 . and mypy . {' '.join(MYPY_FLAGS)}"
    failing = {"Makefile": (" --check-untyped-defs", "")}

    def check(self, project: Project) -> Outcome:
        makefile = project.makefile()
        if "lint" not in makefile.recipes:
            raise Unavailable("there is no lint rule that make can read", "see the rule makefile",
                              is_harmless=project.applies(Targets))
        start = re.search(r"(?m)^lint\s*:", text := project.folder.text(makefile.name))
        line = text.count("\n", 0, start.start()) + 1 if start else None
        findings = [found(message, hint, file=makefile.name, line=line)
                    for found, message, hint in self._faults(project, makefile)]
        return Outcome("incomplete" if findings else "flake8 and mypy", findings)

    def _faults(
        self, project: Project, makefile: "Makefile"
    ) -> Iterator[tuple[Callable[..., Finding], str, str]]:
        files = [source.name for source in project.code().sources
                 if not (source.is_test or source.is_schools or source.name.endswith("setup.py"))]
        for tool in ("flake8", "mypy"):
            if not (calls := makefile.commands_of(tool)):
                # What stands in a variable that only make install fills cannot be seen.
                is_hidden = re.search(rf"(?i)\$[({{]\w*{tool}|\b(?:tox|nox|pre-commit)\b",
                                      "\n".join(makefile.recipes["lint"]))
                yield self.warning if is_hidden else self.error, f"lint does not run {tool}", ""
                continue
            if any(command.is_swallowed for command, _ in calls):
                yield self.warning, f"lint succeeds even if {tool} fails", \
                    "remove the leading - or the || that swallows its exit code"
            arguments, wanted = [words for _, words in calls], set(files)
            if tool == "mypy" and reaches(PROGRAM, arguments):  # it follows the program's imports
                wanted -= {source.name for source in project.code().program}
            if left := sorted(name for name in wanted if not reaches(name, arguments)):
                yield self.warning, f"lint's {tool} does not check {some(left, 3)}", \
                    f"run it on the whole project: {tool} ."
        calls = makefile.commands_of("mypy")
        given = {word for _, words in calls for word in words}
        if calls and (missing := _missing_flags(given, project)):
            yield self.error, f"lint's mypy lacks {joined(missing)}", ""


def _missing_flags(given: set[str], project: Project) -> list[str]:
    named = [word.rpartition("=")[2] for word in given]
    config = "\n".join(project.folder.text(name) for name in (*_MYPY_CONFIGS, *named))
    switched_on = re.findall(r"(?im)^\s*(\w+)\s*[=:]\s*(?:true|1|yes|on)\b", config)
    flags = given | {"--" + name.replace("_", "-") for name in switched_on}
    # --strict has all of them but the one that relaxes.
    return [flag for flag in MYPY_FLAGS
            if flag not in flags and ("--strict" not in flags or flag == MYPY_FLAGS[2])]
