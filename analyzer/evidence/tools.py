"""What make, the linters and the installers said of a project."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..model.errors import InputError

HANGS = "it hangs or dies"  # as probe.py says it


class Makefile(NamedTuple):
    name: str | None
    error: tuple[str, int | None] | None = None  # why make cannot read it, and the line
    recipes: dict[str, list[str]] = {}  # of each target that does something


class Call(NamedTuple):
    """One call of a recorded tool. Every installer is "install" or "sync"."""

    tool: str
    arguments: Sequence[str]
    folder: str
    missing: Sequence[str]  # files that it named, and that were not there
    note: str  # the debugger of a "python"; who made a "sync"; where the sources of a "build" lie


class MakeRun(NamedTuple):
    calls: Sequence[Call]
    succeeded: bool
    log: str
    skipped: str = ""  # why its record says nothing

    @property
    def error(self) -> str:
        """What make said last, but for the line that only gives an exit status."""
        lines = [line for line in self.log.split("\n") if not re.search(r"\] Error \d+", line)]
        return "" if self.succeeded or self.skipped else "".join(lines[-1:]) or "an error"


class MakeRecord(NamedTuple):
    """What the five rules did, one after another in one copy."""

    rules: dict[str, MakeRun] = {}
    swallowed: Sequence[str] = ()  # the linters whose failure does not fail lint
    kept_caches: Sequence[str] = ()  # by clean
    deleted: Sequence[str] = ()  # files of the project, by clean
    installed: Mapping[str, bytes | None] = {}  # the files that install left

    def calls_of(self, rule: str, *tools: str) -> list[Call]:
        calls = self.rules[rule].calls if rule in self.rules else ()
        return [call for call in calls if call.tool in tools or not tools]


class Provision(NamedTuple):
    distributions: Mapping[str, str] = {}  # each with its versions
    archives: tuple[str, ...] = ()  # of the project's own, as committed
    sources: tuple[str, ...] = ()  # folders of the project that are installed
    is_editable: bool = False  # one of them is, so that its src/ is on the path
    is_known: bool = True  # the rule could be followed
    is_complete: bool = False  # it ran to its end
    elsewhere: tuple[str, ...] = ()  # paths that it installs from, outside the project


class Complaint(NamedTuple):
    file: str
    line: int | None
    column: int | None
    code: str
    text: str
    doubt: str = ""  # why the student may not see it


class Lint(NamedTuple):
    files: int
    complaints: Sequence[Complaint] = ()
    doubts: Sequence[tuple[str, str]] = ()  # about the assignment's command, each with a hint


class Usage(NamedTuple):
    """One block of code, and once it has been run, what came of that."""

    file: str
    line: int | None
    code: str
    earlier: tuple[str, ...] = ()  # the blocks before it, which may define its names
    error: str = ""
    printed: str = ""


class Module(NamedTuple):
    name: str
    error: str = ""
    missing: str = ""  # the module that an ImportError names
    place: str = ""
    classes: Sequence[Sequence[str]] = ()  # each one's signature, then its methods'


class Package(NamedTuple):
    name: str  # of the archive; for a new build, of its build file
    failure: InputError | None = None  # in reading, building or installing it
    log: str = ""
    is_refused: bool = False  # it is past our limits, which proves no fault
    distribution: str = ""
    modules: Sequence[Module] = ()
    undeclared: Sequence[str] = ()  # modules that it imports but does not require
    outdated: Sequence[str] = ()  # files that differ from the project's
    refusal: str = ""  # why pip would not install it here
    requires_mlx: bool = False
    usages: Sequence[Usage] = ()
    has_usage_text: bool = False  # of its own, whether or not that could be run
    sdist_failure: str = ""
    rule: str = ""  # of the Makefile, which builds it
