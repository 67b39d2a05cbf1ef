"""A fresh account in the sandbox, in which tools run on a copy of a project."""

import os
import re
import select
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from threading import Event
from typing import NamedTuple

from ..evidence.python import Interpreter
from ..model.limits import MOST_PROCESSES
from . import limits, sandbox
from .scratch import require_room
from .tunnel import MOST_DOWNLOADED, Tunnel

MOST_DISK_BYTES = 2 * 2**30
_MOST_OUTPUT = 4 * 2**20
_ANSWERS = b"yes\n" * 6  # for a rule that asks whether it may go on
_SECONDS_BETWEEN_CHECKS = 1.0  # of a tool's processes and its use of the disk
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_RANDOM_FOLDER = re.compile(r"(?:/[\w.-]{1,60}){0,9}/(?:build-via-sdist|\.tmp)-\w{8}/")
_SECONDS_PER_WAIT = 0.2  # for output, before we check again whether to stop
_DISK_BLOCK = 4096  # bytes that even an empty file takes


class Printed(NamedTuple):
    """The exit code and the output of a tool. The code is None if a limit stopped the tool."""

    code: int | None
    text: str
    limit: str = ""  # why the tool was stopped, such as "used too much memory"


class Folders(NamedTuple):
    work: str  # the copy of the project
    home: str
    temp: str


class Account:
    """Runs tools as a new user would: with a home, a temporary folder and a copy of a project."""

    def __init__(self, folders: Folders, python: Interpreter, box: sandbox.Sandbox | None,
                 stop: Event) -> None:
        self.folders, self.python, self._sandbox, self._stop = folders, python, box, stop
        self.inside = folders  # the same folders, as a tool sees them
        self.hook = sandbox.HOOK
        if isinstance(box, sandbox.Bubblewrap):
            self.inside = Folders(sandbox.WORK, sandbox.HOME, sandbox.TEMP)
            self.hook = sandbox.INNER_HOOK
        self.readable = list(python.files)
        self.path = [f"{self.inside.home}/.local/bin", "/usr/local/bin", "/usr/bin", "/bin"]

    def outside(self, path: str) -> str:
        """Turn a path that a tool sees in the sandbox into the same path outside the sandbox."""
        for inner, outer in zip(self.inside, self.folders):
            if f"{path}/".startswith(f"{inner}/"):
                return outer + path.removeprefix(inner)
        return path

    def holds(self, path: str) -> bool:
        """Return whether a path lies in the account's folders once its links are followed."""
        return os.path.realpath(path).startswith(tuple(f"{each}/" for each in self.folders))

    def run(self, command: Sequence[str], seconds: float, variables: Mapping[str, str] = {},
            tunnel: Tunnel | None = None, folder: str = "",
            readable: Sequence[str] = ()) -> Printed:
        """Run a command in the copy, or in `folder`, and return its exit code and its output.

        The command has no network unless it is given a `tunnel` to the package index. It may also
        read the paths in `readable`.
        """
        with ExitStack() as cleanup:
            ours, theirs = map(cleanup.enter_context, socket.socketpair())
            answers = cleanup.enter_context(tempfile.TemporaryFile(buffering=0))
            answers.write(_ANSWERS)
            answers.seek(0)
            # hook/tool.py sends us the tunnel's listening socket through this pair of sockets.
            passed = [theirs.fileno()] if tunnel else []
            process = cleanup.enter_context(subprocess.Popen(
                self._sandbox_command(command, passed, folder, tunnel, readable),
                cwd="/", pass_fds=passed,
                env={**self._variables(tunnel), **variables}, start_new_session=True,
                stdin=answers, stdout=subprocess.PIPE, stderr=subprocess.STDOUT))
            try:
                output, limit = self._wait_for_tool(process, ours, tunnel, seconds)
            finally:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
        if process.returncode:
            require_room(self.folders.temp)
        text = _COLOUR.sub("", output.decode(errors="replace")).replace(f"{self.inside.work}/", "")
        text = without_random_folders(text.replace(self.inside.home, "~"))
        return Printed(None if limit else process.returncode, text, limit)

    def _sandbox_command(self, command: Sequence[str], passed: list[int], folder: str,
                         tunnel: Tunnel | None, readable: Sequence[str]) -> list[str]:
        """Return the command line that runs a command in the sandbox, with its limits.

        `passed` holds the descriptor of the socket that hook/tool.py needs for a tunnel, or
        nothing.
        """
        is_bubblewrap = isinstance(self._sandbox, sandbox.Bubblewrap)
        rlimits = {**limits.resource_limits(is_bubblewrap), "RLIMIT_FSIZE": MOST_DOWNLOADED}
        # uv reserves far more address space than it uses, so only what is written counts.
        rlimits["RLIMIT_DATA"] = rlimits.pop("RLIMIT_AS")
        started = [self.python.base, "-I", "-S", f"{self.hook}/tool.py",
                   str(passed[0]) if passed else "-1", folder or self.inside.work,
                   ",".join(f"{name}={limit}" for name, limit in rlimits.items()), *command]
        if not self._sandbox:
            return started
        index_files = tunnel.index.local_paths if tunnel else []
        return self._sandbox.wrap(started, self.folders.work, self.folders.temp,
                                  [*self.readable, *readable, *index_files], self.folders.home,
                                  may_connect=bool(tunnel))

    def _variables(self, tunnel: Tunnel | None) -> dict[str, str]:
        """Return the environment of a tool. It holds nothing of the user's own."""
        variables = {
            "PATH": ":".join(self.path), "HOME": self.inside.home, "TMPDIR": self.inside.temp,
            "USER": "student", "TERM": "xterm", "NO_COLOR": "1", "LANG": "C.UTF-8",
            "PYTHONUTF8": "1", "PYTHONPATH": f"{self.hook}/under_make",
            "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH", ""),  # some Pythons need it
            "MALLOC_ARENA_MAX": "2", "OPENBLAS_NUM_THREADS": "1",
            "TAR_OPTIONS": "--no-same-owner",  # as root, tar would give files to their owners
            "SETUPTOOLS_SCM_PRETEND_VERSION": "1.0",  # the copy has no .git
            "PIP_COMPILE": "0", "PIP_NO_CACHE_DIR": "1", "PIP_RETRIES": "1",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1", "PIP_ROOT_USER_ACTION": "ignore",
            "PIP_PROGRESS_BAR": "off", "POETRY_KEYRING_ENABLED": "false",
            "UV_PYTHON_DOWNLOADS": "never", "UV_CACHE_DIR": f"{self.inside.temp}/uv",
            "UV_LINK_MODE": "copy", "UV_CONCURRENT_INSTALLS": "4",
        }
        if isinstance(self._sandbox, sandbox.Landlock) and self._sandbox.abi == 1:
            variables["MAZECHECK_MOVES"] = f"{self.hook}/moves/sitecustomize.py"
        offline = {"PIP_NO_INDEX": "1", "UV_OFFLINE": "1"}
        variables.update(tunnel.index.variables() if tunnel else offline)
        return {name: value for name, value in variables.items() if value}

    def _wait_for_tool(self, process: "subprocess.Popen[bytes]", port_socket: socket.socket,
                       tunnel: Tunnel | None, seconds: float) -> tuple[bytes, str]:
        """Serve the tunnel until the tool ends. Return its output, and any limit that it hit.

        The tool's side sends the socket on which the tunnel listens through `port_socket`.
        """
        assert process.stdout
        pipe, output = process.stdout.fileno(), bytearray()
        start = last_check = time.monotonic()
        with ExitStack() as cleanup:
            listener: socket.socket | None = None
            while not self._stop.is_set():
                sources = [pipe, (listener or port_socket).fileno()]
                ready = select.select(sources, [], [], _SECONDS_PER_WAIT)[0]
                if port_socket.fileno() in ready:
                    _, descriptors, _, _ = socket.recv_fds(port_socket, bufsize=8, maxfds=1)
                    listener = cleanup.enter_context(socket.socket(fileno=descriptors[0]))
                if tunnel and listener and listener.fileno() in ready:
                    tunnel.accept(listener)
                data = os.read(pipe, 2**16) if pipe in ready else b""
                output += data
                del output[:-_MOST_OUTPUT]
                if not data and (pipe in ready or process.poll() is not None):
                    process.wait()
                    return bytes(output), ""
                if time.monotonic() > start + seconds:
                    return bytes(output), f"did not end within {seconds:g} s"
                if time.monotonic() > last_check + _SECONDS_BETWEEN_CHECKS:
                    if limit := self._exceeded_limit(process.pid):
                        return bytes(output), limit
                    last_check = time.monotonic()
        raise KeyboardInterrupt

    def _exceeded_limit(self, top: int) -> str:
        """Return in words which limit the process `top` and its children exceed, or ''."""
        processes = limits.usage_below(top, ours=0).processes
        if len(processes) > MOST_PROCESSES:
            return f"started more than {MOST_PROCESSES} processes"
        if limits.uses_too_much_memory(processes):
            return "used too much memory"
        if sum(map(_size_of, self.folders)) > MOST_DISK_BYTES:
            return f"wrote more than {MOST_DISK_BYTES >> 30} GiB"
        return ""


def without_random_folders(text: str) -> str:
    """Return a tool's output without its temporary paths, which differ in each run."""
    return _RANDOM_FOLDER.sub("", text)


def _size_of(folder: str) -> int:
    """Return the bytes that a folder takes on disk."""
    size = 0
    with suppress(RecursionError):
        for parent, folders, files in os.walk(folder):
            for name in (*folders, *files):
                with suppress(OSError):
                    size += max(_DISK_BLOCK, os.lstat(os.path.join(parent, name)).st_size)
        return size
    return MOST_DISK_BYTES + 1  # a folder that is too deep to read could hide any amount
