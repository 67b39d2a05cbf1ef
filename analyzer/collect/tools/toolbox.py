"""Running real tools on a copy of the project, contained like the program itself."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ...evidence.newer import OLDEST
from ...evidence.python import Interpreter, too_old
from ...model.errors import Unavailable
from ...running import timeouts
from ...running.environments import environment
from ...running.runner import Files, Printed, Runner, run_tool
from ...running.server import Server
from ..pythons import installer
from ..setup import Setup

# One environment serves them all. The backend that most projects use comes with it.
TOOLS = ("build", "flake8", "mypy", "pip", "setuptools", "wheel")
# As its own script would run it: `python -m` would put their modules before the tool's.
_LAUNCHER = ("import os, runpy, sys; del sys.path[0]; sys.path += {!r}; os.chdir({!r}); "
             "runpy.run_module({!r}, run_name='__main__', alter_sys=True)")


class Toolbox:
    def __init__(self, setup: Setup, runner: Runner, base: Interpreter,
                 versions: set[str]) -> None:
        self.setup, self.base, self._runner = setup, base, runner
        self.versions = versions  # of the tools that have run

    def python_with(self, modules: Sequence[str], wanted: Sequence[str] = TOOLS) -> Interpreter:
        """A cached environment; failing that, the project's Python if it has the modules."""
        base = self.base
        if base.version < OLDEST:
            raise too_old(base, OLDEST)
        try:
            python = environment(base, wanted, installer(self.setup))
        except Unavailable:
            if not all(map(base.has, modules)):
                raise
            python = base
        if missing := [module for module in modules if not python.has(module)]:
            raise Unavailable(f"{missing[0]} could not be installed for {base.name}",
                              "check pip's index, or name another --python")
        return python

    @contextmanager
    def copy(self, files: Files = {}) -> Iterator[Server]:
        """One copy of the project, for tools that run one after another."""
        with self._runner.copy(files) as server:
            yield server

    def run(self, server: Server, *command: str, share: float = timeouts.TOOL,
            answer: str = "", **variables: str) -> Printed:
        limit = share * self.setup.timeout
        return run_tool(server, command, limit, variables, answer)

    def run_module(
        self, server: Server, python: Interpreter, module: str, *arguments: str,
        also: Sequence[str] = (), folder: str = ".", **variables: str,
    ) -> Printed:
        """`also` are folders in which it may find its plugins."""
        if version := python.version_of(module):
            self.versions.add(f"{module} {version}")
        # Installed with --target, a backend such as uv_build has its program beside its modules.
        path = [*(os.path.join(site, "bin") for site in python.sites),
                os.path.dirname(python.executable), "/usr/local/bin", "/usr/bin", "/bin"]
        return self.run(server, python.executable, "-c",
                        _LAUNCHER.format(list(also), folder, module), *arguments,
                        share=timeouts.TOOL, answer="", PATH=":".join(path), **variables)
