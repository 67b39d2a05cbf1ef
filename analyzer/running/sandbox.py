"""Containing foreign code with bubblewrap."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .interpreter import Interpreter
from .trusted import run_trusted

HOOK = os.path.join(os.path.dirname(os.path.abspath(__file__)), "hook")
# Where the copy, its temporary folder and the hook appear inside.
WORK, TEMP, INNER_HOOK = "/submission", "/tmp", "/mazecheck/hook"

_SYSTEM = (
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/etc/alternatives",
    "/etc/fonts", "/etc/ld.so.cache", "/etc/localtime", "/etc/terminfo",
)
_APPARMOR = "kernel.apparmor_restrict_unprivileged_userns"


class Sandbox(NamedTuple):
    bwrap: str
    hidden: Sequence[str]  # private folders that lie inside the system's

    def wrap(
        self, command: Sequence[str], work: str, temp: str, readable: Iterable[str]
    ) -> list[str]:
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
        arguments += ["--ro-bind", HOOK, INNER_HOOK, "--bind", work, WORK, "--chdir", "/"]
        for path in (*self.hidden, "/dev", "/"):
            arguments += ["--remount-ro", path]
        return [*arguments, "--", *command]


def _is_inside(path: str, folders: Sequence[str]) -> bool:
    return any(f"{path}/".startswith(f"{folder}/") for folder in folders)


def _hidden(projects: Sequence[str]) -> list[str]:
    """A container often keeps its project under /usr/src, in view of everything."""
    private = [os.path.expanduser("~"), tempfile.gettempdir(), "/usr/src", "/usr/local/src"]
    hidden: list[str] = []
    for path in sorted(map(os.path.realpath, [*private, *projects])):
        if os.path.isdir(path) and path not in _SYSTEM and _is_inside(path, _SYSTEM):
            if not _is_inside(path, hidden):
                hidden.append(path)
    return hidden


def find_sandbox(interpreter: Interpreter, projects: Sequence[str]) -> Sandbox | str:
    """A sandbox in which the interpreter starts, or why there is none and what to do."""
    if sys.platform != "linux":
        return "bubblewrap exists only on Linux"
    bwrap = shutil.which("bwrap")
    if bwrap is None:
        return "bubblewrap is not installed; install it, as with: sudo apt install bubblewrap"
    sandbox = Sandbox(bwrap, _hidden(projects))
    with tempfile.TemporaryDirectory() as folder:
        command = sandbox.wrap([interpreter.executable, "-S", "-c", "pass"], folder, folder,
                               interpreter.files)
        trial = run_trusted(command)
    if trial.code != 0:
        reason = trial.errors.strip().rpartition("\n")[2]
        return (f"bubblewrap cannot run here ({reason}). On Ubuntu 24.04 and later, allow it "
                f"with: sudo sysctl -w {_APPARMOR}=0, or give bwrap an AppArmor profile; "
                "in a container, allow user namespaces")
    return sandbox
