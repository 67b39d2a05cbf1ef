"""Prepares the student's interpreter. Python imports this before their program.

It reports to the runner with single bytes on a pipe: see ../driver.py.
"""

from __future__ import annotations

import _thread
import builtins
import fcntl
import os
import resource
import sys
import termios
import time
from importlib.machinery import ModuleSpec, PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))
MAIN_THREAD = _thread.get_ident()
LIMITS = {resource.RLIMIT_AS: 2 * 2**30, resource.RLIMIT_FSIZE: 64 * 2**20,
          resource.RLIMIT_CORE: 0}


def report(event: bytes) -> None:
    try:
        os.write(events, event)
    except OSError:
        pass  # the program has closed the pipe, or filled it


def set_limits() -> None:
    for kind, limit in LIMITS.items():
        try:
            resource.setrlimit(kind, (limit, limit))
        except (OSError, ValueError):
            pass  # it is lower already, or macOS does not enforce it


def adopt_terminal() -> None:
    """Make /dev/tty the runner's pseudo-terminal."""
    try:
        if os.getsid(0) != os.getpid():
            os.setsid()  # only inside the sandbox, which ends all of its processes
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    except OSError:
        pass


def announce_prompts() -> None:
    is_first = True

    def announcing(read: Callable[..., Any]) -> Callable[..., Any]:
        def announced(*arguments: Any) -> Any:
            nonlocal is_first
            # A thread that listens for keys says nothing about the main work.
            if _thread.get_ident() == MAIN_THREAD:
                # Keys from a slow start would make the menu change the maze.
                if is_first and os.isatty(0):
                    termios.tcflush(0, termios.TCIFLUSH)
                is_first = False
                report(b"w")
            return read(*arguments)
        return announced

    builtins.input = announcing(builtins.input)
    for name in ("read", "readline"):
        setattr(sys.stdin, name, announcing(getattr(sys.stdin, name)))


def skip_delays() -> None:
    sleep, system, has_slept = time.sleep, os.system, False

    def no_sleep(seconds: Any, /) -> None:
        nonlocal has_slept
        if not has_slept:
            has_slept = True
            report(b"s")
        # A background loop without any pause would starve the main thread.
        if _thread.get_ident() != MAIN_THREAD or seconds < 0:
            sleep(min(seconds, 0.001))

    def quick_system(command: Any) -> int:
        # Animations start a shell for every frame, just to clear the screen.
        if command != "clear":
            return system(command)
        print("\x1b[H\x1b[2J", end="")
        return 0

    time.sleep, os.system = no_sleep, quick_system


def is_mazecheck(folder: str) -> bool:
    return os.path.isdir(os.path.join(folder, "analyzer", "submission", "hook"))


class Finder:
    """Keeps mazecheck's own packages out of sight, and stands in for mlx."""

    def __init__(self, fakes_mlx: bool) -> None:
        self.fakes_mlx = fakes_mlx

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        if self.fakes_mlx and name in ("mlx", "mlx.mlx"):
            from importlib.util import spec_from_file_location

            report(b"m")
            return spec_from_file_location(name, os.path.join(HERE, "fake_mlx.py"),
                                           submodule_search_locations=[])
        return self.find_theirs(name) if name in ("mazegen", "analyzer") else None

    def find_theirs(self, name: str) -> ModuleSpec:
        # Ours would win even over their own folder, if that has no __init__.py.
        folders = [folder for folder in sys.path if not is_mazecheck(folder)]
        if spec := PathFinder.find_spec(name, folders):
            if spec.origin is None:  # or it would search sys.path again
                parts = spec.submodule_search_locations or ()
                spec.submodule_search_locations = list(parts)
            return spec
        for finder in sys.meta_path:
            if finder is not self and (spec := finder.find_spec(name, None)):
                if not is_mazecheck(os.path.dirname(os.path.dirname(spec.origin or ""))):
                    return spec
        # The assignment has them commit a wheel, which imports without installing.
        wheels = [os.path.join(root, file) for file in sorted(os.listdir(root))
                  if file.startswith(name) and file.endswith(".whl")]
        if spec := PathFinder.find_spec(name, wheels[::-1]):
            return spec
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def run_hidden_sitecustomize() -> None:
    """Some distributions finish setting up sys.path in one of their own."""
    spec = PathFinder.find_spec("sitecustomize", sys.path)
    if spec and spec.loader:
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


def add_source_folder() -> None:
    """As if their package was installed: after the standard library, before the rest."""
    packages = (n for n, folder in enumerate(sys.path) if folder.endswith("-packages"))
    sys.path.insert(next(packages, len(sys.path)), os.path.join(root, "src"))


if __name__ == "sitecustomize":
    root = os.getcwd()
    sys.path[:] = [folder for folder in sys.path if folder != HERE]
    # A Python that the program starts gets this hook too, but not the pipe.
    events = int(os.environ.pop("MAZECHECK_EVENTS", -1))
    as_is = bool(os.environ.get("MAZECHECK_AS_IS"))
    set_limits()
    if events >= 0:
        adopt_terminal()
        announce_prompts()
    if not as_is:
        skip_delays()
    run_hidden_sitecustomize()
    add_source_folder()
    sys.meta_path.insert(0, Finder(fakes_mlx=not as_is))
    report(b"r")
