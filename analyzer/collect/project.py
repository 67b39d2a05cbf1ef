"""What the collectors of one project share: a scratch folder, its Pythons, and the tools."""

import os
from contextlib import ExitStack, closing, suppress

from ..evidence.code import Code
from ..evidence.newer import OLDEST
from ..evidence.project import Evidence, maybe, need
from ..evidence.python import Interpreter, Pythons
from ..evidence.tools import Provision
from ..model.errors import Unavailable
from ..running.cache import tools_folder
from ..running.environments import without_mazecheck
from ..running.interpreter import find_interpreter
from ..running.runner import Runner
from ..running.scratch import scratch_folder
from ..running.server import Host
from .pythons import choose_python, find_pythons
from .setup import Setup
from .tools.toolbox import Toolbox


class Project:
    def __init__(self, evidence: Evidence, setup: Setup, cleanup: ExitStack) -> None:
        self.evidence, self.folder, self.setup = evidence, evidence.folder, setup
        self._cleanup = cleanup
        self.scratch = cleanup.enter_context(scratch_folder())
        self.base_python: Interpreter | Unavailable = Unavailable("no Python was chosen")
        self.pythons: Pythons | Unavailable = self.base_python
        self.toolbox: Toolbox | Unavailable = self.base_python

    @property
    def code(self) -> Code:
        return need(self.evidence.code)

    def runner(self, host: Host) -> Runner:
        """Return one that is closed with the project."""
        return self._cleanup.enter_context(closing(
            Runner(host, self.setup.cores, self.scratch, self.folder.root, self.folder.names)))

    def choose_python(self) -> Interpreter:
        return without_mazecheck(choose_python(self.folder, self.code, self.setup), self.scratch)

    def equipped(self, base: Interpreter) -> Pythons:
        """Return that Python with the libraries that the project imports."""
        provision = maybe(self.evidence.provision) or Provision()
        return find_pythons(base, self.folder, self.code, self.setup, provision.distributions)

    def open_toolbox(self) -> Toolbox:
        with suppress(OSError):  # which installing would report
            os.makedirs(tools_folder(), exist_ok=True)
        # The hook needs 3.10, and make must work whichever Python the project is given.
        base = python = need(self.base_python)
        if base.version < OLDEST:
            python = without_mazecheck(find_interpreter(None), self.scratch)
        host = Host(python, self.setup.tool_sandbox, True, (*base.files, tools_folder()))
        return Toolbox(self.setup, self.runner(host), base, self.evidence.versions)
