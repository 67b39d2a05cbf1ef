"""Where one project's code is run: its servers, each with a copy of the project."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from threading import Lock
from typing import NamedTuple

from .cores import Cores
from .scratch import read_plain
from .server import Host, Launch, Server
from .session import Session
from .workspace import Workspace

_MOST_TOOL_OUTPUT = 4 * 2**20
_LOG = "mazecheck.log"
_STOPPED = {"crowded": "started too many processes", "overfull": "wrote too much"}


class Printed(NamedTuple):
    """What came of running a tool."""

    code: int | None
    text: str
    trouble: str = ""  # why it was stopped


class Stage:
    def __init__(
        self, host: Host, cores: Cores, scratch: str, source: str, names: Sequence[str]
    ) -> None:
        self.host, self.cores = host, cores
        self._scratch, self._source, self._names = scratch, source, names
        self._idle: list[Server] = []
        self._lock = Lock()
        # A sandbox dies with the thread that started it, so one thread starts them all.
        self._parent = ThreadPoolExecutor(1)

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        self._parent.shutdown()

    @contextmanager
    def server(self, files: Mapping[str, bytes | None],
               is_alone: bool = False) -> Iterator[Server]:
        """One that is ready, on a core of its own, with the project as it was."""
        with self.cores.all() if is_alone else self.cores.one():
            server = self._take(files)
            try:
                yield server
            finally:
                if server.is_alive:
                    self._idle.append(server)

    def _take(self, files: Mapping[str, bytes | None]) -> Server:
        with self._lock:
            server = self._idle.pop() if self._idle else None
        if server:
            with suppress(OSError):
                server.workspace.prepare(files)
                return server
            server.close()  # the last run has spoilt its folder
        workspace = Workspace(tempfile.mkdtemp(dir=self._scratch), self._source, self._names)
        workspace.prepare(files)
        return self._parent.submit(Server, self.host, workspace).result()

    @contextmanager
    def session(
        self, server: Server, launch: Launch, listener: Callable[[bytes], None] | None = None
    ) -> Iterator[Session]:
        with closing(Session(server, launch, self.cores, listener)) as session:
            yield session

    def run_tool(
        self, server: Server, command: Sequence[str], limit: float, **variables: str
    ) -> Printed:
        """In the server's copy, which keeps what earlier tools have done to it."""
        if not server.is_alive:
            return Printed(None, "", "could not be started")
        launch = Launch(command, {"PYTHONPATH": "", "NO_COLOR": "1", **variables}, log=_LOG)
        with self.session(server, launch) as session:
            while (state := session.advance(limit)) == "waiting":
                session.press("Ctrl-D")
                if session.seconds > limit:
                    break
        data = read_plain(server.workspace.temp, _LOG, _MOST_TOOL_OUTPUT) or b""
        text = data.decode(errors="replace").replace(server.work + os.sep, "")
        if state == "exited":
            return Printed(session.exit_code, text,
                           "could not be started" * (session.exit_code is None))
        return Printed(None, text, _STOPPED.get(state, f"did not end within {limit:g} s"))
