"""A contained Python beside a copy of the project, which starts one run after another."""

import marshal
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

from ..evidence.python import Interpreter
from ..evidence.case import COLUMNS, LINES
from . import limits, sandbox
from .cores import Cores
from .preload import Preload
from .workspace import Workspace

_PATIENCE = 10.0  # seconds for a server to end its run


class Host(NamedTuple):
    """Where and how a project's code runs."""

    python: Interpreter
    sandbox: sandbox.Sandbox | None
    as_is: bool = False
    readable: tuple[str, ...] = ()  # beside the interpreter's files
    preload: Preload | None = None  # for forks
    import_path: Sequence[str] = ()  # folders to add to it; a relative one lies in the copy
    xvfb: str = ""  # the program that gives it a display of its own, inside bubblewrap


class Launch(NamedTuple):
    command: Sequence[str]
    variables: Mapping[str, str] = {}
    is_fork: bool = False
    log: str = ""  # a tool's output goes to this file in the temporary folder
    echoes: bool = False
    folder: str = ""  # within the copy, where it starts
    terminal: tuple[int, int] = (COLUMNS, LINES)
    spare_memory: int = 0  # bytes by which a fork may grow, if less than the usual limit
    reads_terminal: bool = False  # for a tool


class Server:
    """The process that hook/server.py runs in."""

    def __init__(self, host: Host, workspace: Workspace, cores: Cores) -> None:
        self.host, self.workspace, self.cores = host, workspace, cores
        self._is_mounted = inside = isinstance(host.sandbox, sandbox.Bubblewrap)
        # The folders as the program sees them.
        self.hook = sandbox.INNER_HOOK if inside else sandbox.HOOK
        self.work = sandbox.WORK if inside else workspace.work
        self.temp = sandbox.TEMP if inside else workspace.temp
        self.control, theirs = socket.socketpair()
        command = [host.python.executable, "-c", "import mazecheck_hook.server as s; s.serve()"]
        readable = (*host.python.files, *host.readable)
        if host.sandbox:
            command = host.sandbox.wrap(command, workspace.work, workspace.temp, readable)
        if inside:
            workspace.mounts = {path.split("/")[2] for path in readable
                                if path.startswith(f"{sandbox.TEMP}/")}
        with theirs:
            self._process = subprocess.Popen(
                command, cwd="/", start_new_session=True, pass_fds=[theirs.fileno()],
                env={**self._environment(), "MAZECHECK_SERVER": str(theirs.fileno())},
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.is_alive, self._is_warm = True, False
        self._own_processes = 2 if inside else 1
        self.seat = ExitStack()  # holds the core of its run

    @property
    def cannot_rename(self) -> bool:
        """Between folders."""
        return isinstance(self.host.sandbox, sandbox.Landlock) and self.host.sandbox.abi == 1

    def _environment(self) -> dict[str, str]:
        python = self.host.python
        environment = {
            "PATH": f"{os.path.dirname(python.executable)}:/usr/local/bin:/usr/bin:/bin",
            "HOME": self.temp, "TMPDIR": self.temp, "TERM": "xterm-256color", "ESCDELAY": "10",
            "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
            "PYTHONPATH": os.path.join(self.hook, "start"), "PYTHONUSERBASE": python.user_base,
            "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1", "PYTHONHASHSEED": "1",
            "USER": "student", "PYTHON_COLORS": "0",
            "SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "dummy",
            # Each thread reserves address space, which is limited.
            "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1", "MALLOC_ARENA_MAX": "2",
            "MAZECHECK_ROOT": self.work,
        }
        added = (os.path.join(self.work, folder) for folder in self.host.import_path)
        optional = {
            "MAZECHECK_AS_IS": "1" if self.host.as_is else "", "MAZECHECK_PATH": ":".join(added),
            "MAZECHECK_XVFB": self.host.xvfb,
            "VIRTUAL_ENV": python.virtual, "MAZECHECK_COPIES": "1" if self.cannot_rename else "",
            "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),  # some need it to start
        }
        return environment | {name: value for name, value in optional.items() if value}

    def start(self, launch: Launch, terminal: int, line: int) -> None:
        request = {
            "command": list(launch.command), "variables": dict(launch.variables),
            "is_fork": launch.is_fork, "log": launch.log and os.path.join(self.temp, launch.log),
            "folder": os.path.join(self.work, launch.folder),
            "limits": limits.resource_limits(self._is_mounted),
            "spare_memory": launch.spare_memory, "reads_terminal": launch.reads_terminal,
        }
        if launch.is_fork and self.host.preload and not self._is_warm:
            self._is_warm = True
            request.update(preload=self.host.preload.modules, sources=[
                os.path.join(self.work, name) for name in self.host.preload.sources])
        self._send(request, [terminal, line])

    @contextmanager
    def served_by(self, parked: socket.socket) -> Iterator[None]:
        """Have runs started by the parked program at the other end of this line."""
        self.signal_run(signal.SIGCONT)
        own, self.control = self.control, parked
        self._own_processes += 1
        try:
            yield
        finally:
            self.control = own
            self._own_processes -= 1
            self.signal_run(signal.SIGSTOP)
            if not self.is_alive:
                own.close()

    def signal_run(self, number: int) -> None:
        for process in self.census().processes if self.is_alive else ():
            with suppress(OSError):
                os.kill(process, number)

    def _send(self, request: dict[str, Any], descriptors: list[int]) -> None:
        body = marshal.dumps(request, 2)  # a version that every Python reads
        with suppress(OSError):  # it has died, which reading its answer will show
            socket.send_fds(self.control, [b"%8d" % len(body)], descriptors)
            self.control.sendall(body)

    def await_end(self) -> int | None:
        """Return the run's exit code, or None if the server itself is gone."""
        try:
            self.control.settimeout(_PATIENCE)
            return int(self.control.recv(64))
        except (OSError, ValueError):
            self.close()
            return None

    def end_run(self) -> None:
        self._send({}, [])
        self.await_end()

    def census(self) -> limits.Census:
        return limits.census(self._process.pid, self._own_processes)

    def close(self) -> None:
        if self.is_alive:
            self.is_alive = False
            self.control.close()
            self._process.kill()  # with a sandbox, that ends all inside it
            self._process.wait()
