"""Containing foreign code with bubblewrap, or else with Landlock."""

import glob
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..evidence.python import Interpreter
from . import landlock
from .trusted import run_trusted

HOOK = os.path.join(os.path.dirname(os.path.abspath(__file__)), "hook")
# Where the copy, its temporary folder, a tool's home and the hook appear inside.
WORK, TEMP, HOME, INNER_HOOK = "/submission", "/tmp", "/account", "/mazecheck/hook"

_SYSTEM = (
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/etc/alternatives",
    "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime", "/etc/terminfo",
)
_APPARMOR = "kernel.apparmor_restrict_unprivileged_userns"
# What libraries expect to read. Bubblewrap hides them or has its own; a denial would raise.
_ALSO_READ = ("/etc/mime.types", "/etc/passwd", "/etc/group", "/etc/debian_version", "/proc/self",
              "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu")
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom", "/dev/tty")


class Bubblewrap(NamedTuple):
    bwrap: str
    hidden: Sequence[str]  # private folders that lie inside the system's

    def wrap(
        self, command: Sequence[str], work: str, temp: str, readable: Iterable[str],
        home: str = "", may_connect: bool = False,
    ) -> list[str]:
        """Return the command line that runs `command` in bubblewrap, with only a loopback.

        It can write to `work`, `temp` and `home`, and read `readable` and the system's folders.
        `may_connect` changes nothing here, since the tunnel listens on that loopback.
        """
        arguments = [self.bwrap, "--unshare-all", "--die-with-parent", "--as-pid-1",
                     "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev",
                     "--bind", temp, TEMP, "--bind", temp, "/dev/shm"]
        for path in _SYSTEM:
            arguments += ["--ro-bind-try", path, path]
        for path in self.hidden:
            arguments += ["--tmpfs", path]
        for path in dict.fromkeys(readable):
            if _is_inside(path, self.hidden) or not _is_inside(path, _SYSTEM):
                arguments += ["--ro-bind-try", path, path]
        if home:
            arguments += ["--bind", home, HOME]
        arguments += ["--ro-bind", HOOK, INNER_HOOK, "--bind", work, WORK, "--chdir", "/"]
        for path in (*self.hidden, "/dev", "/"):
            arguments += ["--remount-ro", path]
        return [*arguments, "--", *command]


class Landlock(NamedTuple):
    abi: int
    hidden: Sequence[str]

    def wrap(
        self, command: Sequence[str], work: str, temp: str, readable: Iterable[str],
        home: str = "", may_connect: bool = False,
    ) -> list[str]:
        """Return the command line that runs `command` under Landlock.

        It can write to `work`, `temp` and `home`, and read `readable` and the system's folders. It
        has the machine's network if `may_connect` is true, and otherwise none.
        """
        system = [part for path in _SYSTEM for part in _all_but(path, self.hidden)]
        return [sys.executable, "-I", "-S", landlock.__file__, str(self.abi),
                "online" if may_connect else "offline", work, temp, home, *_DEVICES,
                "--", *system, *_ALSO_READ, *glob.glob("/etc/python3*"), HOOK, *readable,
                "--", *command]


Sandbox = Bubblewrap | Landlock


def _all_but(path: str, hidden: Sequence[str]) -> list[str]:
    """Return paths that cover all of `path` but the hidden folders. Landlock can only allow."""
    if not any(_is_inside(each, [path]) for each in hidden):
        return [path]
    inside = [] if path in hidden else os.listdir(path)
    return [part for name in inside for part in _all_but(os.path.join(path, name), hidden)]


def _is_inside(path: str, folders: Sequence[str]) -> bool:
    """Return whether the path is one of the folders, or lies in one."""
    return any(f"{path}/".startswith(f"{folder}/") for folder in folders)


def _hidden(projects: Sequence[str]) -> list[str]:
    """Return the private folders inside the system's, such as a container's /usr/src."""
    private = [os.path.expanduser("~"), tempfile.gettempdir(), "/usr/src", "/usr/local/src"]
    hidden: list[str] = []
    for path in sorted(map(os.path.realpath, [*private, *projects])):
        if os.path.isdir(path) and path not in _SYSTEM and _is_inside(path, _SYSTEM):
            if not _is_inside(path, hidden):
                hidden.append(path)
    return hidden


def _start_error(sandbox: Sandbox, interpreter: Interpreter) -> str:
    """Try to start the interpreter in the sandbox. Return the error, or '' if it starts."""
    with tempfile.TemporaryDirectory() as folder:
        trial = run_trusted(sandbox.wrap([interpreter.executable, "-S", "-c", "pass"], folder,
                                         folder, interpreter.files))
    if trial.code == 0:
        return ""
    last_line = trial.errors.strip().rpartition("\n")[2]
    return last_line or "no message"


def find_bubblewrap(interpreter: Interpreter, projects: Sequence[str]) -> Bubblewrap | str:
    """Return a sandbox in which the interpreter starts, or why there is none and what to do."""
    if sys.platform != "linux":
        return "bubblewrap exists only on Linux"
    bwrap = shutil.which("bwrap")
    if bwrap is None:
        return "bubblewrap is not installed; install it, as with: sudo apt install bubblewrap"
    sandbox = Bubblewrap(bwrap, _hidden(projects))
    if reason := _start_error(sandbox, interpreter):
        return (f"bubblewrap cannot run here ({reason}). On Ubuntu 24.04 and later, allow it "
                f"with: sudo sysctl -w {_APPARMOR}=0, or give bwrap an AppArmor profile; "
                "in a container, allow user namespaces")
    return sandbox


def find_landlock(interpreter: Interpreter, projects: Sequence[str]) -> Landlock | None:
    """Return a Landlock sandbox in which the interpreter starts, or None if there is none."""
    sandbox = Landlock(landlock.abi_version(), _hidden(projects))
    return sandbox if sandbox.abi and not _start_error(sandbox, interpreter) else None
