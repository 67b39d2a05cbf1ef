"""The parts of a result that only a project has. Checking a file does not load them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .picture import Picture, Screen


class Example(NamedTuple):
    """The run of a program, or of a tool, that shows a finding best."""

    name: str = ""
    config: str | None = None
    log: str = ""
    picture: Picture | None = None
    replay: str = ""  # how to see it again
    screen: Screen | None = None
    detail: Picture | None = None  # the few cells around the fault
    case: Any = None  # from which the run can be made again
    steps: str = ""  # by which a person makes it


class RunCounts(NamedTuple):
    """How a program's runs went."""

    total: int
    mazes: int
    failed: int
    by_rule: Mapping[str, tuple[int, int]]  # runs that broke it, runs it applied to
    excused: int = 0  # refusals and the like that are allowed


class Item(NamedTuple):
    """Something that a person must judge, with what there is to judge it by."""

    question: str
    evidence: tuple[tuple[str, str], ...] = ()  # each with its title


class Provenance(NamedTuple):
    """What was graded, and how."""

    name: str  # of the project's folder
    time: str = ""
    commit: str = ""
    difference: str = ""  # between what was graded and what an evaluator's clone holds
    remote: str = ""
    version: str = ""
    options: str = ""  # as on the command line
    date: str = ""  # the committer's, of a commit that was asked for
    later: int = 0  # commits that came after the deadline
    late_by: int = 0  # seconds from the deadline to the first of those
    digest: str = ""  # of the files that were graded


class Earlier(NamedTuple):
    """Another stored check of the same project."""

    provenance: Provenance
    status: str
    rules: Mapping[str, str]
    file: str = ""  # of its record
    page: str = ""  # that shows it


class Ruling(NamedTuple):
    """A decision of the staff on one rule of one grade, with what it sets aside."""

    rule: str
    outcome: str
    reason: str
    found: str = ""  # the rule's result before the decision
    findings: tuple[Any, ...] = ()  # each a Finding, which this module cannot import


class Basis(NamedTuple):
    """What it takes to work out a stored verdict again, beside its rules and findings.

    Every value can be written as JSON.
    """

    levels: Mapping[str, str] = {}
    is_strict: bool = False
    obstacles: Mapping[str, Sequence[str]] = {}  # by rule: a reason and a hint
    required: Sequence[str] = ()  # rules that were skipped, but must be checked for a pass
    not_applicable: Sequence[str] = ()  # rules whose skip leaves no doubt
    cut_short: Sequence[str] = ()  # rules that did not get all of their runs
    can_earn_bonus: bool = False


class BookRow(NamedTuple):
    """What a row of the grade book adds to a result."""

    login: str = ""
    found: str = ""  # the status before any decision
    decisions: tuple[str, ...] = ()
    remark: str = ""  # on late work, a newer check that does not count, or what to run
    page: str = ""
    record: str = ""
    rulings: tuple[Ruling, ...] = ()  # the decisions, as data
    old_page: str = ""  # that an earlier release stored with the record
    columns: Mapping[str, str] = {}  # the roster's other cells, by their titles


class Block(NamedTuple):
    """One block of the evaluation sheet."""

    name: str
    answer: str  # yes, no or look
    rules: tuple[str, ...]
    by_hand: str  # what only a person can judge
    gives_zero: bool = False
    messages: tuple[tuple[str, str], ...] = ()  # what the program said, and to what
    screens: tuple[Screen, ...] = ()
    checklist: tuple[Item, ...] = ()
    doubt: str = ""  # why it is not yes, where no rule says that
