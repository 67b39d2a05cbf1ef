"""What make, the linters and the installers said of a project."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..model.errors import Unavailable

HANGS = "it hangs or dies"  # as probe.py says it


class Makefile(NamedTuple):
    name: str | None
    error: tuple[str, int | None] | None = None  # why make cannot read it, and the line
    recipes: dict[str, list[str]] = {}  # of each target that does something


class Call(NamedTuple):
    """One Python that a make rule started."""

    tool: str  # its script or module, such as "flake8"; "python" once it ran the project's code
    arguments: Sequence[str]
    folder: str = "."
    missing: Sequence[str] = ()  # the arguments that name no file
    is_debugged: bool = False
    environment: str = ""  # such as work/.venv or home/.local


class MakeRun(NamedTuple):
    calls: Sequence[Call] = ()
    succeeded: bool = True
    log: str = ""
    obstacle: str = ""  # why a failure is not the project's, as words that follow "because"
    may_pass: bool = False  # the obstacle may be gone next time
    refused: str = ""  # a host that it was not allowed to reach

    @property
    def error(self) -> str:
        """The rule's own last lines, without those in which make only gives an exit status."""
        lines = [line for line in self.log.split("\n") if not re.search(r"\] Error \d+", line)]
        last = lines[-4:]
        first = next((n for n, line in enumerate(last) if "error" in line.lower()), -2)
        return "\n".join(last[first:]) or self.log


class MakeRecord(NamedTuple):
    """What the five rules did, one after another in one fresh account."""

    rules: dict[str, MakeRun] = {}
    left: Sequence[str] = ()  # the new files and folders in the project
    environments: Sequence[str] = ()  # the new virtual environments in the project
    has_installed: bool = False  # install used an installer, or made some file
    swallowed: Sequence[str] = ()  # the linters whose failure does not fail lint
    kept_caches: Sequence[str] = ()  # by clean
    deleted: Sequence[str] = ()  # files of the project, by clean

    def calls_of(self, rule: str, tool: str = "") -> list[Call]:
        calls = self.rules[rule].calls if rule in self.rules else ()
        return [call for call in calls if tool in ("", call.tool)]


class Complaint(NamedTuple):
    file: str
    line: int | None
    column: int | None
    code: str
    text: str
    doubt: str = ""  # a sentence on why the evaluator may not see it


class Lint(NamedTuple):
    files: int
    complaints: Sequence[Complaint] = ()
    unread: Unavailable | None = None  # why a file in newer syntax was not checked
    # If the evaluator's own command fails for no line of the project's code:
    stop: str = ""  # what it said
    stray: str = ""  # the folder or file, not of that code, in which it failed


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


class Failure(Exception):
    """A step on the way from the sources to imported modules has failed."""

    def __init__(self, headline: str, said: str = "", line: int | None = None,
                 is_unchecked: bool = False) -> None:
        super().__init__(headline)
        self.headline, self.said, self.line = headline, said, line
        self.is_unchecked = is_unchecked  # the cause is a limit or this machine, not the project


class Package(NamedTuple):
    name: str  # of the archive; for a new build, of its build file
    failure: Failure | None = None
    distribution: str = ""
    modules: Sequence[Module] = ()
    undeclared: Sequence[str] = ()  # modules that it imports but does not require
    outdated: Sequence[str] = ()  # files of the project whose code differs from the archive's
    refusal: str = ""  # why pip would not install it here
    requires_mlx: bool = False
    usages: Sequence[Usage] = ()
    has_usage_text: bool = False  # of its own, whether or not that could be run
    sdist_failure: str = ""
    rule: str = ""  # of the Makefile, which builds it
