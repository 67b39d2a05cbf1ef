"""One project, and each piece of evidence about it, gathered once, when a rule first asks.

Each piece imports what it takes only then: asking for the README starts nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, closing
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from ..model.errors import Unavailable
from ..model.rule import Rule
from ..running.scratch import scratch_folder
from .folder import PROGRAM, Folder
from .setup import Setup

if TYPE_CHECKING:
    from ..running.server import Host
    from ..running.stage import Stage
    from .code import Code
    from .display.viewing import Viewing
    from .program.campaign import Campaign
    from .program.configs import Template
    from .pythons import Pythons
    from .readme import Readme
    from .tools.linters import Lint
    from .tools.make import Makefile
    from .tools.packages import Package
    from .tools.toolbox import Toolbox

Evidence = TypeVar("Evidence")


def evidence(gather: Callable[["Project"], Evidence]) -> Callable[["Project"], Evidence]:
    return lambda project: project.once(gather, lambda: gather(project))


class Project:
    def __init__(self, folder: Folder, setup: Setup, asking: Sequence[Rule[Any]] = ()) -> None:
        self.folder, self.setup = folder, setup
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

    def stage(self, host: "Host") -> "Stage":
        from ..running.stage import Stage

        scratch = self.once("scratch", lambda: self._cleanup.enter_context(scratch_folder()))
        return self._cleanup.enter_context(closing(
            Stage(host, self.setup.cores, scratch, self.folder.root, self.folder.names)))

    @evidence
    def code(self) -> "Code":
        from .code import Code

        return Code(self.folder)

    @evidence
    def pythons(self) -> "Pythons":
        from .pythons import find_pythons

        return find_pythons(self.folder, self.code(), self.setup)

    @evidence
    def campaign(self) -> "Campaign":
        from .program.configs import find_template
        from .pythons import newest_pythons

        if PROGRAM not in self.folder.top:
            raise Unavailable(f"has no {PROGRAM}", f"name the folder that holds {PROGRAM}")
        template = find_template(self.folder)
        campaign = self._campaign_on(self.pythons(), template)
        if campaign.model is None and campaign.first[0].words.traceback:
            # It may rest on something that only a newer Python does.
            if newest := newest_pythons(self.folder, self.code(), self.setup, campaign.pythons):
                newer = self._campaign_on(newest, template)
                return newer if newer.model else campaign
        return campaign

    def _campaign_on(self, pythons: "Pythons", template: "Template") -> "Campaign":
        from .program.campaign import Campaign
        from .program.host import program_host

        stage = self.stage(program_host(self.code(), pythons, self.setup))
        return Campaign(stage, pythons, template, self.setup)

    @evidence
    def viewed_campaign(self) -> "Campaign":
        """An optional key such as SHAPE can give a file that no picture can be compared with."""
        campaign = self.campaign()
        keys = campaign.template.optional_keys
        plain = campaign.without(keys) if keys and campaign.model is None else campaign
        return plain if plain.model else campaign

    def viewing(self) -> "Viewing":
        from .display.viewing import Viewing

        return self.once("viewing", lambda: Viewing(self.viewed_campaign()))

    @evidence
    def readme(self) -> "Readme":
        from .readme import find_readme

        return find_readme(self.folder)

    def toolbox(self) -> "Toolbox":
        from .tools.toolbox import Toolbox

        return self.once("toolbox", lambda: Toolbox(self.setup, self.stage, self.pythons))

    @evidence
    def makefile(self) -> "Makefile":
        from .tools.make import read_makefile

        return read_makefile(self.folder, self.toolbox())

    @evidence
    def tracked(self) -> frozenset[str] | None:
        from .tools.git import tracked_files

        return tracked_files(self.folder, self.toolbox)

    @evidence
    def flake8(self) -> "Lint":
        from .tools.linters import run_flake8

        return run_flake8(self.folder, self.code(), self.toolbox())

    @evidence
    def mypy(self) -> "Lint":
        from .tools.linters import run_mypy

        return run_mypy(self.folder, self.code(), self.toolbox(), self.makefile)

    @evidence
    def packages(self) -> list["Package"]:
        from .tools.packages import committed_packages

        return committed_packages(self.folder, self.code(), self.toolbox())

    @evidence
    def rebuilt(self) -> "Package | None":
        from .tools.packages import rebuilt_package

        return rebuilt_package(self.folder, self.code(), self.toolbox())
