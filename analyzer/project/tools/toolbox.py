"""Running real tools on a copy of the project, contained like the program itself."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from ...model.errors import Unavailable
from ...running.environments import environment
from ...running.interpreter import Interpreter, find_interpreter
from ...running.server import Host, Server
from ...running.stage import Printed, Stage
from ..pythons import Pythons, installer
from ..setup import Setup

# One environment serves them all. The backend that most projects use comes with it.
TOOLS = ("build", "flake8", "mypy", "pip", "setuptools", "wheel")
_TIMEOUTS_PER_TOOL = 6  # times --timeout
# As its own script would run it: `python -m` would put their modules before the tool's.
_LAUNCHER = ("import runpy, sys; del sys.path[0]; sys.path += {!r}; "
             "runpy.run_module({!r}, run_name='__main__', alter_sys=True)")


class Bench:
    """One copy of the project, for tools that run one after another."""

    def __init__(self, stage: Stage, server: Server, limit: float) -> None:
        self._stage, self.server, self.limit = stage, server, limit
        self.python = stage.host.python

    def run(self, *command: str, share: float = 1.0, **variables: str) -> Printed:
        return self._stage.run_tool(self.server, command, share * self.limit, **variables)

    def run_module(self, module: str, *arguments: str, also: Sequence[str] = ()) -> Printed:
        """`also` are folders in which it may find its plugins."""
        return self.run(self.python.executable, "-c", _LAUNCHER.format(list(also), module),
                        *arguments)


class Toolbox:
    def __init__(
        self, setup: Setup, stage: Callable[[Host], Stage], pythons: Callable[[], Pythons]
    ) -> None:
        self.setup, self._stage, self.pythons = setup, stage, pythons
        self.versions: set[str] = set()

    def python_with(self, modules: Sequence[str], more: Sequence[str] = ()) -> Interpreter:
        """The cached tools, or a build's `more`; failing that, a Python that has the modules."""
        base = self.pythons().base
        try:
            python = environment(base, ["build", *more] if more else TOOLS, installer(self.setup))
        except Unavailable:
            if not all(map(base.has, modules)):
                raise
            python = base
        if missing := [module for module in modules if not python.has(module)]:
            raise Unavailable(f"{missing[0]} could not be installed for {base.name}",
                              "check pip's index, or name another --python")
        self.versions |= {f"{module} {version}" for module in modules
                          if (version := python.version_of(module))}
        return python

    @contextmanager
    def bench(
        self, python: Interpreter | None = None, also: Sequence[str] = (),
        files: Mapping[str, bytes | None] = {},
    ) -> Iterator[Bench]:
        """`also` are folders that it may read, beside the interpreter's."""
        python = python or find_interpreter(self.setup.python)
        stage = self._stage(Host(python, self.setup.sandbox, True, tuple(also)))
        try:
            with stage.server(files) as server:
                yield Bench(stage, server, _TIMEOUTS_PER_TOOL * self.setup.timeout)
        finally:
            stage.close()
