"""The one type of rule, for mazes and projects alike."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from .errors import Unavailable
from .result import Finding, Severity

Subject = TypeVar("Subject")

# A file of an example: its text, a (before, after) change to it, or None if it is absent.
Files = Mapping[str, str | tuple[str, str] | None]


class Outcome(NamedTuple):
    """What one rule says of one input."""

    figure: str  # a few words for the table; for a skip, the reason
    findings: Sequence[Finding] = ()
    is_skipped: bool = False
    obstacle: Unavailable | None = None  # what kept it from being checked
    is_cut_short: bool = False  # it passed, but not all of its runs were made
    applies: bool = True  # if not, it was skipped and that leaves no doubt
    is_required: bool = False  # as Rule.is_required; the engine fills it in

    @property
    def result(self) -> str:
        if not self.findings:
            return "skip" if self.is_skipped else "pass"
        return "fail" if any(f.severity == "error" for f in self.findings) else "warn"


def skip(reason: str) -> Outcome:
    """Return the outcome of a rule that could not be checked. Its block is then never yes."""
    return Outcome(reason, is_skipped=True)


def not_applicable(reason: str) -> Outcome:
    """Return the outcome of a rule that asks nothing of this input."""
    return Outcome(reason, is_skipped=True, applies=False)


class Rule(Generic[Subject]):
    """A subclass's docstring says what it checks; the manual is made from it."""

    id: str
    family: str
    block: str  # of the evaluation sheet
    wanted: str  # what the assignment asks for, as one sentence that is always true
    why: str
    fix: str
    failing: Files  # for a project, as changes to the sample project
    commands: tuple[str, ...] = ()  # that are then run in it
    options = ""  # that the example needs
    mode: str | None = None  # the only one in which it applies
    is_required = False  # a project passes only if this rule was checked
    gives_zero = False  # failing it gives the grade 0, whatever its block
    uses: tuple[str, ...] = ()  # the pieces of a project's evidence that it reads
    needs: tuple[str, ...] = ()  # it is skipped when one of these fails

    def check(self, subject: Subject) -> Outcome:
        """Return the outcome. May raise Unavailable, which skips this rule alone."""
        raise NotImplementedError

    @staticmethod
    def confirmed_by(finding: Finding, evidence: Any) -> str:
        """Return the shell command with which a peer confirms a failure, or '' if there is none.

        A finding that has a command of its own keeps that one.
        """
        return ""

    @property
    def meaning(self) -> str:
        """The first sentence of the docstring."""
        return " ".join((self.__doc__ or "").split()).split(". ")[0].removesuffix(".") + "."

    @property
    def runs_code(self) -> bool:
        """Whether checking the rule runs the project's code, or a tool on that code."""
        return not set(self.uses) <= {"readme"}

    def error(self, headline: str, help: str = "", **fields: Any) -> Finding:
        """Return a finding that fails the rule. `fields` are those of Finding."""
        return self._finding("error", headline, help, fields)

    def warning(self, headline: str, help: str = "", **fields: Any) -> Finding:
        """Return a finding that only warns. `fields` are those of Finding."""
        return self._finding("warning", headline, help, fields)

    def _finding(
        self, severity: Severity, headline: str, help: str, fields: dict[str, Any]
    ) -> Finding:
        fields.setdefault("wanted", self.wanted)
        return Finding(rule=self.id, severity=severity, headline=headline, help=help, **fields)


class Bug(NamedTuple):
    """The manual's entry for a root cause."""

    id: str
    named_when: str
    why: str
    fix: str
    failing: Files
