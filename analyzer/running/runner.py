"""Lending out copies of a project, each with a contained server that starts its program."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from queue import Empty, SimpleQueue

from .cores import Cores
from .server import Host, Server
from .workspace import Workspace

Files = Mapping[str, bytes | None]  # changes to a copy: None removes, and "name/" is a folder

_SECONDS_PER_START = 2.0


class Runner:
    """Lends out servers, each with its own copy of one project."""

    def __init__(
        self, host: Host, cores: Cores, scratch: str, source: str, names: Sequence[str]
    ) -> None:
        self.host, self.cores = host, cores
        self._scratch, self._source, self._names = scratch, source, names
        self._idle: SimpleQueue[Server] = SimpleQueue()
        # A sandbox dies with the thread that started it, so one thread starts them all.
        self._parent = ThreadPoolExecutor(1)
        self._starts = count()

    def next_clock_ahead(self) -> float:
        """Return the seconds to add to the next run's clock, so no two runs start together."""
        return _SECONDS_PER_START * next(self._starts)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()
        self._parent.shutdown()

    @contextmanager
    def copy(self, files: Files, is_alone: bool = False) -> Iterator[Server]:
        """Yield a server with a clean copy of the project, changed by `files`.

        The server has one processor core to itself, or all cores if `is_alone` is true.
        """
        with ExitStack() as core:
            core.enter_context(self.cores.all() if is_alone else self.cores.one())
            server = self._take(files)
            server.core = core
            try:
                yield server
            finally:
                if server.is_alive:
                    self._idle.put(server)

    def _take(self, files: Files) -> Server:
        """Return an idle server, or else a new one, with its copy prepared."""
        with suppress(Empty):
            server = self._idle.get_nowait()
            with suppress(OSError):
                server.workspace.prepare(files)
                return server
            server.close()  # the last run has spoilt its folder
        workspace = Workspace(tempfile.mkdtemp(dir=self._scratch), self._source, self._names)
        workspace.prepare(files)
        return self._parent.submit(Server, self.host, workspace, self.cores).result()
