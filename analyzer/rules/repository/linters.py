"""Rules about the code's style, types and docstrings."""

from collections import Counter
from collections.abc import Iterator

from ...evidence.lint_calls import MYPY_FLAGS
from ...evidence.project import Evidence, need
from ...evidence.tools import Lint
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import counted, some
from ..required import FileRule

_MOST_LISTED = 5
_ENOUGH_DOCSTRINGS = 0.8


class LinterRule(FileRule):
    def outcome(self, lint: Lint) -> Outcome:
        doubts = [self.warning(message, hint, kind="command") for message, hint in lint.doubts]
        if not lint.complaints:
            return Outcome(f"{counted(lint.files, 'file')} clean", doubts)
        return Outcome(counted(len(lint.complaints), "error"), [*self._findings(lint), *doubts])

    def _findings(self, lint: Lint) -> Iterator[Finding]:
        """The first of each of the commonest kinds, with their number."""
        kinds = Counter((each.doubt, each.code) for each in lint.complaints)
        ranked = sorted(kinds, key=lambda kind: (bool(kind[0]), -kinds[kind]))
        for n, (doubt, code) in enumerate(ranked[:_MOST_LISTED], 1):
            first = next(each for each in lint.complaints
                         if (each.doubt, each.code) == (doubt, code))
            count, rest = kinds[doubt, code], sum(kinds[kind] for kind in ranked[_MOST_LISTED:])
            message = f"{first.text} [{code}]"
            if doubt:
                message = f"an error {doubt}: {message}"
            if count > 1:
                message += f" ({count} times)"
            if n == _MOST_LISTED and rest:
                message += f"; and {rest} of other kinds"
            yield (self.warning if doubt else self.error)(
                message, file=first.file, line=first.line, column=first.column, count=count)


class Flake8(LinterRule):
    """The code passes flake8 with its default settings. An error that the project's own config
    hides only warns. Environments, build output and copies of mlx are left out, with a warning
    if `flake8 .` would read them. It is the version that the project pins, or the newest."""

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
    checks those files, and otherwise warn. So does a `mypy .` that stops. It is the version that
    the project pins, with its stubs, or the newest."""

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
    fix = "Start each function and class with a docstring that says what it is for."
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
