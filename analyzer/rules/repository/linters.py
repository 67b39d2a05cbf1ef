"""Rules about the code's style, types and docstrings."""

from collections.abc import Iterator

from ...evidence.lint_calls import MYPY_FLAGS
from ...evidence.project import Evidence, need
from ...evidence.tools import Lint
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import counted, some
from ..required import FileRule

_MOST_LISTED = 10
_ENOUGH_DOCSTRINGS = 0.8


class LinterRule(FileRule):
    is_required = True

    def outcome(self, lint: Lint) -> Outcome:
        doubts = [self.warning(message, hint, kind="command") for message, hint in lint.doubts]
        if not lint.complaints:
            return Outcome(f"{counted(lint.files, 'file')} clean", doubts)
        return Outcome(counted(len(lint.complaints), "error"), [*self._findings(lint), *doubts])

    def _findings(self, lint: Lint) -> Iterator[Finding]:
        """Yield the first places, those that fail before those that warn."""
        ranked = sorted(lint.complaints, key=lambda each: bool(each.doubt))
        for number, each in enumerate(ranked[:_MOST_LISTED], 1):
            message, rest = f"{each.text} [{each.code}]".removesuffix(" []"), 0
            if each.doubt:
                message += f", an error {each.doubt}"
            if number == _MOST_LISTED and (rest := len(ranked) - number):
                message += f"; and {rest} more"
            yield (self.warning if each.doubt else self.error)(
                message, file=each.file, line=each.line, column=each.column, count=1 + rest)


class Flake8(LinterRule):
    """The code passes flake8 with its default settings. An error that the project's own config
    hides only warns. So does a `flake8 .` that fails for any other reason, with the project's
    config, in the copy that make install leaves: an environment, build output or a copy of mlx.
    It is the version that the project pins, or the newest."""

    id = "flake8"
    uses = ("flake8",)
    why = "The sheet runs flake8, and any error there gives 0."
    fix = "Run flake8 . and mend each line that it names."
    failing = {"settings.py": ("from mazegen", "import os\nfrom mazegen")}

    def check(self, evidence: Evidence) -> Outcome:
        return self.outcome(need(evidence.flake8))


class Mypy(LinterRule):
    """The code passes mypy with the assignment's five flags. A syntax error or a function without
    types fails. Other errors fail if the project's dependencies are installed and make lint
    checks those files, and otherwise warn. So does what the project's config hides, and a
    `mypy .` that does not exit 0 in the copy that make install leaves. It is the version that the
    project pins, with its stubs, or the newest."""

    id = "mypy"
    uses = ("mypy",)
    why = "The sheet runs mypy, and any error there gives 0."
    fix = f"Run mypy . {' '.join(MYPY_FLAGS)} and mend each line that it names."
    failing = {"a_maze_ing.py": ("def main() -> None:", "def main():")}

    def check(self, evidence: Evidence) -> Outcome:
        return self.outcome(need(evidence.mypy))


class Docstrings(FileRule):
    """At least 80% of the functions and classes have a docstring. Tests, mlx and the school's
    scripts are left out. It only warns."""

    id, block = "docstrings", "conventions"
    why = "The assignment asks for docstrings on functions and classes."
    fix = "Start each function and class with a docstring."
    failing = {"extra.py": "".join(f"def {name}(): ...\n" for name in "abcdef")}

    def check(self, evidence: Evidence) -> Outcome:
        sources = [each for each in need(evidence.code).sources
                   if not (each.is_test or each.is_schools)]
        if not (total := sum(source.definitions for source in sources)):
            return skip("no function or class could be read")
        bare = [(source.name, *each) for source in sources for each in source.undocumented]
        figure = f"{total - len(bare)} of {total}"
        if total - len(bare) >= _ENOUGH_DOCSTRINGS * total:
            return Outcome(figure)
        return Outcome(figure, [self.warning(
            f"{len(bare)} of {total} functions and classes lack a docstring: "
            + some([name for _, name, _ in bare], 3), file=bare[0][0], line=bare[0][2],
            count=len(bare))])
