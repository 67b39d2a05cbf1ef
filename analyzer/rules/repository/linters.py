"""Rules about the code's style, types and docstrings."""

import re
from collections.abc import Iterator

from ...evidence.lint_calls import FLAKE8_CONFIGS, MYPY_CONFIGS, MYPY_FLAGS, SYNTAX_CODES
from ...evidence.project import Evidence, need
from ...evidence.tools import Lint
from ...model.result import LINTED, Finding
from ...model.rule import Outcome, not_applicable
from ...model.words import counted, some
from .. import confirming
from ..required import FileRule

_MOST_LISTED = 10
_ENOUGH_DOCSTRINGS = 0.8


class LinterRule(FileRule):
    is_required = True
    configs: tuple[str, ...]  # the files that may hold the linter's settings

    def exclusion(self, place: str) -> tuple[str, str]:
        """Return the name and the text of a new config that keeps the linter out of a place."""
        raise NotImplementedError

    def outcome(self, lint: Lint, evidence: Evidence) -> Outcome:
        findings = [*self._complaints(lint), *self._stop(lint, evidence)]
        if lint.unread and not findings:
            raise lint.unread
        figure = f"{counted(lint.files, 'file')} clean"
        if lint.complaints:
            figure = counted(len(lint.complaints), "error")
        return Outcome(figure, findings, obstacle=lint.unread)

    def _complaints(self, lint: Lint) -> Iterator[Finding]:
        """Yield the first places, those that fail before those that warn."""
        ranked = sorted(lint.complaints, key=lambda each: bool(each.doubt))
        # A syntax error gets an entry of its own.
        sure = [each for each in ranked if not each.doubt and each.code not in SYNTAX_CODES]
        errors = counted(len(sure) or 1, "error")
        for number, each in enumerate(ranked[:_MOST_LISTED], 1):
            # The last one also stands for those like it that are not listed.
            unlisted = ranked[number:] if number == _MOST_LISTED else []
            alike = [other for other in unlisted
                     if other.doubt == each.doubt and other.code not in SYNTAX_CODES]
            yield (self.warning if each.doubt else self.error)(
                each.doubt or f"{self.id} finds {errors}.",
                got=f"{each.text} [{each.code}]".removesuffix(" []"), file=each.file,
                line=each.line, column=each.column, group=f"{self.id} {each.doubt}",
                count=1 + len(alike), kind=LINTED)

    def _stop(self, lint: Lint, evidence: Evidence) -> Iterator[Finding]:
        if lint.stray:
            name, paste = self.exclusion(lint.stray)
            help = f"Put these lines into a new file named {name}."
            if any(f"{self.id}]" in evidence.folder.text(each) for each in self.configs):
                help, paste = "", ""
            what = lint.stray
            if f"{what}/" in (*need(evidence.make).environments,
                              *evidence.folder.committed_environments):
                what = f"the environment {what}"
            yield self.warning(f"`{self.id} .` also reads {what}, and fails there. Exclude it in "
                               f"{name if paste else f'your {self.id} config'}.", help,
                               paste=paste, got=lint.stop, kind="command")
        elif lint.stop:
            has_config = any(self.id in evidence.folder.text(each) for each in self.configs)
            headline = f"`{self.id} .` stops before it checks the code."
            if has_config:
                headline = f"`{self.id} .`, with the project's config, stops before its check."
            yield self.warning(headline, got=lint.stop, kind="command")


class Flake8(LinterRule):
    """The code passes flake8 with its default settings. An error that the project's own config
    hides only warns. The rule also warns if `flake8 .` fails for another reason after make
    install, such as an environment, build output or a copy of mlx in the project. mazecheck uses
    the flake8 that make install leaves, or else the newest."""

    id = "flake8"
    confirmed_by = staticmethod(confirming.flake8)
    uses = ("flake8",)
    configs = FLAKE8_CONFIGS
    wanted = "`flake8 .` must find no error."
    why = "The evaluator runs flake8, and any error there gives the grade 0."
    fix = "Run `flake8 .`, and fix each line that it names."
    failing = {"settings.py": ("from mazegen", "import os\nfrom mazegen")}

    def exclusion(self, place: str) -> tuple[str, str]:
        return ".flake8", f"[flake8]\nextend-exclude = {place}"

    def check(self, evidence: Evidence) -> Outcome:
        return self.outcome(need(evidence.flake8), evidence)


class Mypy(LinterRule):
    """The code passes mypy with the assignment's five flags. A syntax error or a function without
    types fails. Other errors fail if the project's libraries are installed and make lint checks
    those files, and otherwise they warn. The rule also warns of errors that the project's config
    hides, and if `mypy .` fails for another reason after make install. mazecheck uses the mypy
    that make install leaves, or else the newest."""

    id = "mypy"
    confirmed_by = staticmethod(confirming.mypy)
    uses = ("mypy",)
    configs = MYPY_CONFIGS
    wanted = f"`mypy . {' '.join(MYPY_FLAGS)}` must find no error."
    why = "The evaluator runs mypy, and any error there gives the grade 0."
    fix = f"Run `mypy . {' '.join(MYPY_FLAGS)}`, and fix each line that it names."
    failing = {"a_maze_ing.py": ("def main() -> None:", "def main():")}

    def exclusion(self, place: str) -> tuple[str, str]:
        return "mypy.ini", f"[mypy]\nexclude = ^{re.escape(place)}"

    def check(self, evidence: Evidence) -> Outcome:
        return self.outcome(need(evidence.mypy), evidence)


class Docstrings(FileRule):
    """At least 80% of the functions and classes have a docstring. Tests, mlx and the school's
    scripts are left out. The rule only warns."""

    id, block = "docstrings", "conventions"
    wanted = "Each function and each class has a docstring."
    why = "The assignment asks for docstrings on functions and classes."
    fix = "Start each function and class with a docstring."
    failing = {"extra.py": "".join(f"def {name}(): ...\n" for name in "abcdef")}

    def check(self, evidence: Evidence) -> Outcome:
        sources = [each for each in need(evidence.code).sources
                   if not (each.is_test or each.is_schools)]
        if not (total := sum(source.definitions for source in sources)):
            return not_applicable("No function or class was found.")
        bare = [(source.name, *each) for source in sources for each in source.undocumented]
        figure = f"{total - len(bare)} of {total}"
        if total - len(bare) >= _ENOUGH_DOCSTRINGS * total:
            return Outcome(figure)
        return Outcome(figure, [self.warning(
            f"A docstring is missing in {len(bare)} of the {total} functions and classes.",
            got=f"Missing in: {some([name for _, name, _ in bare], 3)}.",
            file=bare[0][0], line=bare[0][2], count=len(bare))])
