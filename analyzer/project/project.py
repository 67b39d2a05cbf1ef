"""One project, and each piece of evidence about it, gathered once, when a rule first asks.

Each piece imports what it takes only then: asking for the README starts nothing.
"""

import logging
import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from ..model.errors import Unavailable
from ..model.rule import Rule
from ..running.scratch import scratch_folder
from .folder import PROGRAM, Folder
from .setup import Setup

if TYPE_CHECKING:
    from ..running.interpreter import Interpreter
    from ..running.runner import Runner
    from ..running.server import Host
    from .code import Code
    from .config_file import ConfigFile
    from .display.sighting import Sighting
    from .program.campaign import Campaign
    from .program.start import Start
    from .provision import Provision
    from .pythons import Pythons
    from .readme import Readme
    from .requirements import Declared
    from .tools.linters import Lint, Subject
    from .tools.make import Makefile, Record
    from .tools.packages import Package
    from .tools.toolbox import Toolbox

Evidence = TypeVar("Evidence")


def evidence(gather: Callable[["Project"], Evidence]) -> Callable[["Project"], Evidence]:
    """It is kept under the method's name."""
    return lambda project: project.once(gather.__name__, lambda: gather(project))


class Project:
    def __init__(
        self, folder: Folder, setup: Setup, asking: Sequence[Rule[Any]] = (),
        is_one_commit: bool = False,
    ) -> None:
        self.folder, self.setup, self.is_one_commit = folder, setup, is_one_commit
        self.asking = asking  # the rules that will be applied, so that no other's work is done
        self._cleanup = ExitStack()
        self._gathered: dict[Hashable, Any] = {}
        self._locks: defaultdict[Hashable, Lock] = defaultdict(Lock)
        self._lock = Lock()

    def close(self) -> None:
        self._cleanup.close()
        self._gathered.clear()

    def once(self, key: Hashable, gather: Callable[[], Evidence]) -> Evidence:
        """Rules that ask at the same time wait for the first. A failure is kept too."""
        with self._lock:
            lock = self._locks[key]
        with lock:
            if key not in self._gathered:
                try:
                    self._gathered[key] = gather()
                except BaseException as error:
                    self._gathered[key] = error
        if isinstance(found := self._gathered[key], BaseException):
            raise found
        return found  # type: ignore[no-any-return]

    def if_gathered(self, key: Hashable) -> Any:
        found = self._gathered.get(key)
        return None if isinstance(found, BaseException) else found

    def applies(self, kind: type[Rule[Any]]) -> bool:
        """Whether such a rule is among those asked for, and so will report its own faults."""
        return any(isinstance(rule, kind) for rule in self.asking)

    @contextmanager
    def doing(self, work: str) -> Iterator[None]:
        """For the line that tells what is going on."""
        self.setup.doing(work, work)
        try:
            yield
        finally:
            self.setup.doing(work, "")
            logging.getLogger("mazecheck").info("done: %s", work)

    @evidence
    def scratch(self) -> str:
        return self._cleanup.enter_context(scratch_folder())

    def runner(self, host: "Host") -> "Runner":
        from ..running.runner import Runner

        return self._cleanup.enter_context(closing(
            Runner(host, self.setup.cores, self.scratch(), self.folder.root, self.folder.names)))

    @evidence
    def code(self) -> "Code":
        from .code import Code

        return Code(self.folder)

    @evidence
    def config(self) -> "ConfigFile":
        from .config_file import find_config

        return find_config(self.folder, os.path.dirname(self.folder.script or ""))

    @evidence
    def declared(self) -> "Declared":
        from .requirements import declared_in

        return declared_in(self.folder)

    @evidence
    def base_python(self) -> "Interpreter":
        from ..running.environments import without_mazecheck
        from .pythons import choose_python

        return without_mazecheck(choose_python(self.folder, self.code(), self.setup),
                                 self.scratch())

    @evidence
    def pythons(self) -> "Pythons":
        from .pythons import find_pythons

        return find_pythons(self.base_python(), self.folder, self.code(), self.setup)

    @evidence
    def start(self) -> "Start":
        from .program.start import start_program

        if not self.folder.script:
            raise Unavailable(f"has no {PROGRAM}", f"name the folder that holds {PROGRAM}")
        with self.doing("starting the program"):
            return start_program(self)

    def campaign(self) -> "Campaign":
        return self.start().campaign

    @evidence
    def viewed_campaign(self) -> "Campaign":
        """An optional key such as SHAPE can give a file that no picture can be compared with."""
        campaign = self.campaign()
        keys = campaign.program.template.optional_keys
        if campaign.model or campaign.saving.is_deaf or not keys:
            return campaign
        plain = campaign.without(keys)
        return plain if plain.model else campaign

    @evidence
    def sightings(self) -> list["Sighting"]:
        from .display.sighting import look_in_each_mode

        with self.doing("reading the screen"):
            return look_in_each_mode(self.viewed_campaign())

    @evidence
    def readme(self) -> "Readme":
        from .readme import find_readme

        return find_readme(self.folder)

    def toolbox(self) -> "Toolbox":
        from ..running.cache import tools_folder
        from ..running.environments import without_mazecheck
        from ..running.interpreter import find_interpreter
        from ..running.server import Host
        from .tools.toolbox import Toolbox

        def gather() -> Toolbox:
            with suppress(OSError):  # which installing would report
                os.makedirs(tools_folder(), exist_ok=True)
            # The hook needs 3.10, and make must work whichever Python the project is given.
            base = self.base_python()
            python = base if base.version >= (3, 10) else without_mazecheck(
                find_interpreter(None), self.scratch())
            host = Host(python, self.setup.tool_sandbox, True, (*base.files, tools_folder()))
            return Toolbox(self.setup, self.runner(host), base)

        return self.once("toolbox", gather)

    @evidence
    def makefile(self) -> "Makefile":
        from .tools.make import Makefile, read_makefile

        if not self.folder.makefile:
            return Makefile(None)
        return read_makefile(self.folder, self.toolbox())

    @evidence
    def make_record(self) -> "Record":
        from .tools.make import Record, run_rules

        if not self.makefile().recipes:
            return Record()
        imported = {os.path.dirname(source.name) for source in self.code().program[1:]
                    if source.name in self.folder.files}
        caches = [".mypy_cache", *(os.path.join(each, "__pycache__") for each in sorted(imported))]
        with self.doing("make"):
            return run_rules(self.folder, self.makefile(), self.toolbox(), caches)

    @evidence
    def provision(self) -> "Provision":
        from .provision import Provision, provision_of

        with suppress(Unavailable):
            return provision_of(self.make_record(), self.folder)
        return Provision(is_known=False)

    def _to_lint(self) -> "Subject":
        from .tools.linters import Subject

        return Subject(self.folder, self.code(), self.pythons(), self.declared())

    @evidence
    def flake8(self) -> "Lint":
        from .tools.linters import run_flake8

        with self.doing("flake8"):
            return run_flake8(self._to_lint(), self.toolbox())

    @evidence
    def mypy(self) -> "Lint":
        from .tools.linters import run_mypy

        calls = []
        with suppress(Unavailable):
            calls = self.make_record().calls_of("lint", "mypy")
        with self.doing("mypy"):
            return run_mypy(self._to_lint(), self.toolbox(), calls)

    @evidence
    def packages(self) -> list["Package"]:
        from .tools.packages import committed_packages

        with self.doing("installing the archive"):
            return committed_packages(self)

    @evidence
    def rebuilt(self) -> "Package | None":
        from .tools.packages import rebuilt_package

        with self.doing("building the package"):
            return rebuilt_package(self)
