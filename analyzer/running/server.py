"""A contained Python beside a copy of the project, which starts one run after another."""

import marshal
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, NamedTuple

from ..evidence.python import Interpreter
from . import limits, sandbox
from .cores import Cores
from .hook import current
from .hook.request import Request
from .preload import Preload
from .workspace import Workspace

HASH_SEED = 1  # of the server, and so of all its forks
_SECONDS_TO_END_A_RUN = 10.0


class Host(NamedTuple):
    """Where and how a project's code runs."""

    python: Interpreter
    sandbox: sandbox.Sandbox | None
    as_is: bool = False  # the program gets no stand-ins
    readable: tuple[str, ...] = ()  # beside the interpreter's files
    preload: Preload | None = None  # for forks
    import_path: Sequence[str] = ()  # folders to add to it; a relative one lies in the copy
    xvfb: str = ""  # the program that gives it a display of its own, inside bubblewrap


class Server:
    """Our handle on the Python process that runs hook/server.py, and starts each run."""

    def __init__(self, host: Host, workspace: Workspace, cores: Cores) -> None:
        self.host, self.workspace, self.cores = host, workspace, cores
        self._is_mounted = inside = isinstance(host.sandbox, sandbox.Bubblewrap)
        # The folders as the program sees them.
        self.hook = sandbox.INNER_HOOK if inside else sandbox.HOOK
        self.work = sandbox.WORK if inside else workspace.work
        self.temp = sandbox.TEMP if inside else workspace.temp
        self.control, theirs = socket.socketpair()
        command = [host.python.executable, "-c",
                   f"import mazecheck_hook.server as s; s.serve({theirs.fileno()})"]
        readable = (*host.python.files, *host.readable)
        if host.sandbox:
            command = host.sandbox.wrap(command, workspace.work, workspace.temp, readable)
        if inside:
            workspace.mounts = {path.split("/")[2] for path in readable
                                if path.startswith(f"{sandbox.TEMP}/")}
        with theirs:
            self._process = subprocess.Popen(
                command, cwd="/", start_new_session=True, pass_fds=[theirs.fileno()],
                env=self._environment(),
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.is_alive, self._has_preloaded = True, False
        self._own_processes = 2 if inside else 1  # the server, and bubblewrap around it
        self.core = ExitStack()  # holds the core of its run; closing it gives that back

    @property
    def cannot_rename(self) -> bool:
        """Return whether the sandbox refuses to move a file from one folder to another."""
        return isinstance(self.host.sandbox, sandbox.Landlock) and self.host.sandbox.abi == 1

    def _environment(self) -> dict[str, str]:
        """Return the environment variables that every run starts from."""
        python = self.host.python
        environment = {
            "PATH": f"{os.path.dirname(python.executable)}:/usr/local/bin:/usr/bin:/bin",
            "HOME": self.temp, "TMPDIR": self.temp, "TERM": "xterm-256color", "ESCDELAY": "10",
            "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
            "PYTHONPATH": os.path.join(self.hook, "start"), "PYTHONUSERBASE": python.user_base,
            "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1", "PYTHONHASHSEED": str(HASH_SEED),
            "USER": "student", "PYTHON_COLORS": "0",
            "SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "dummy",
            # Each thread reserves address space, which is limited.
            "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1", "MALLOC_ARENA_MAX": "2",
            current.VARIABLE: current.as_text(self._completed(Request())._asdict()),
        }
        if python.virtual:
            environment["VIRTUAL_ENV"] = python.virtual
        if libraries := os.environ.get("LD_LIBRARY_PATH"):  # some Pythons need it to start
            environment["LD_LIBRARY_PATH"] = libraries
        return environment

    def _completed(self, request: Request) -> Request:
        """Return the request with the fields that are the same for all runs of this server."""
        host = self.host
        return request._replace(
            variables=dict(request.variables), root=self.work, temp=self.temp,
            import_path=[os.path.join(self.work, folder) for folder in host.import_path],
            as_is=host.as_is, real_sleeps=request.real_sleeps or host.as_is,
            sandbox=type(host.sandbox).__name__.lower() if host.sandbox else "",
            cannot_rename=self.cannot_rename, xvfb=host.xvfb,
            limits=limits.resource_limits(self._is_mounted))

    def start(self, request: Request, terminal: int, channel: int) -> None:
        """Start a run. `terminal` and `channel` are the descriptors that its process gets."""
        request = self._completed(request)
        if request.is_fork and self.host.preload and not self._has_preloaded:
            self._has_preloaded = True
            sources = [os.path.join(self.work, name) for name in self.host.preload.sources]
            request = request._replace(preload_modules=self.host.preload.modules,
                                       preload_sources=sources)
        self._send(request._asdict(), [terminal, channel])

    @contextmanager
    def served_by(self, parked: socket.socket) -> Iterator[None]:
        """Within this block, start runs as forks of a waiting program. See hook/parking.py.

        `parked` is the socket on which that program takes requests.
        """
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
        """Send a signal to each process of the current run."""
        for process in self.usage().processes if self.is_alive else ():
            with suppress(OSError):
                os.kill(process, number)

    def _send(self, fields: dict[str, Any], descriptors: list[int]) -> None:
        """Send a request: its length as 8 digits, with the descriptors, and then its fields."""
        body = marshal.dumps(fields, current.MARSHAL_VERSION)
        with suppress(OSError):  # it has died, which reading its answer will show
            socket.send_fds(self.control, [b"%8d" % len(body)], descriptors)
            self.control.sendall(body)

    def await_end(self) -> int | None:
        """Return the run's exit code, or None if the server itself is gone."""
        try:
            self.control.settimeout(_SECONDS_TO_END_A_RUN)
            return int(self.control.recv(64))
        except (OSError, ValueError):
            self.close()
            return None

    def end_run(self) -> None:
        """Kill the current run, and wait until it is gone."""
        self._send({}, [])
        self.await_end()

    def usage(self) -> limits.Usage:
        """Return what the processes of the current run are doing."""
        return limits.usage_below(self._process.pid, self._own_processes)

    def close(self) -> None:
        """End the server's process, unless it has been ended already."""
        if self.is_alive:
            self.is_alive = False
            self.control.close()
            self._process.kill()  # with a sandbox, that ends all inside it
            self._process.wait()
