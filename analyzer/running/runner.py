"""The one way in which foreign code is started: contained, in a copy of its project."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import NamedTuple

from ..evidence.keys import CTRL_D
from .cores import Cores
from .hook.request import Request
from .scratch import read_plain, require_room
from .server import Host, Server
from .session import Session
from .workspace import Workspace

Files = Mapping[str, bytes | None]  # changes to a copy: None removes, and "name/" is a folder

_MOST_TOOL_OUTPUT = 4 * 2**20
_MOST_ANSWERS = 6
_SECONDS_PER_START = 2.0
_LOG = "mazecheck.log"
_RANDOM_FOLDER = re.compile(r"(?:/[\w.-]{1,60}){0,9}/(?:build-via-sdist|\.tmp)-\w{8}/")
_STOPPED = {"crowded": "started too many processes", "overfull": "wrote too much",
            "out-of-memory": "used too much memory", "waiting": "kept asking for input"}


class Printed(NamedTuple):
    """What came of running a tool."""

    code: int | None
    text: str
    trouble: str = ""  # why it was stopped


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
        """Return how far the next run's clock is ahead. No two runs start in the same second."""
        return _SECONDS_PER_START * next(self._starts)

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()
        self._parent.shutdown()

    @contextmanager
    def copy(self, files: Files, is_alone: bool = False) -> Iterator[Server]:
        """Yield a server with a clean copy of the project, changed by `files`.

        It has one core to itself, or all of them if it `is_alone`.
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


def without_our_folders(text: str, work: str) -> str:
    """Return a tool's output without our temporary paths, which differ in each run."""
    return _RANDOM_FOLDER.sub("", text.replace(work + os.sep, ""))


def run_tool(
    server: Server, command: Sequence[str], limit: float, variables: Mapping[str, str],
    answer: str = "",
) -> Printed:
    """Run a tool in the server's copy as earlier tools left it, and return what came of that.

    With an `answer`, it has a terminal to read from, and gets those keys at each prompt.
    """
    if not server.is_alive:
        return Printed(None, "", "could not be started")
    path = os.path.join(server.hook, "moves") if server.cannot_rename else ""
    # Run by root, tar would hand out files to their owners, which the sandbox denies.
    usual = {"PYTHONPATH": path, "NO_COLOR": "1", "TAR_OPTIONS": "--no-same-owner"}
    request = Request(list(command), usual | dict(variables), tool_log=_LOG,
                      tool_reads_terminal=bool(answer))
    with closing(Session(server, request)) as session:
        for _ in range(_MOST_ANSWERS):
            if (state := session.advance(limit)) != "waiting":
                break
            session.press(answer or CTRL_D)
    data = read_plain(server.workspace.temp, _LOG, _MOST_TOOL_OUTPUT) or b""
    text = without_our_folders(data.decode(errors="replace"), server.work)
    if state != "exited":
        return Printed(None, text, _STOPPED.get(state, f"did not end within {limit:g} s"))
    if session.exit_code != 0:
        require_room(server.workspace.temp)
    if session.exit_code is None:
        return Printed(None, text, "could not be started")
    return Printed(session.exit_code, text)
