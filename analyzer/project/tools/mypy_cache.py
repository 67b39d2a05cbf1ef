"""A cache for mypy that holds the standard library and the installed ones, and nobody's code."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress

from ...running.cache import place_for, published
from ...running.interpreter import Interpreter
from ...running.server import Server
from .toolbox import Toolbox

_USUAL = ("abc argparse collections copy ctypes curses dataclasses enum functools heapq itertools "
          "json math os pathlib random re select shutil signal subprocess sys termios threading "
          "time tty typing").split()
_CACHE = "mypy-cache"


def warm_cache(
    toolbox: Toolbox, server: Server, mypy: Interpreter, program: Interpreter,
    libraries: Sequence[str], flags: Sequence[str],
) -> str:
    """The folder for --cache-dir. It is a copy, since a plugin of theirs could write to it."""
    inside, outside = (os.path.join(temp, _CACHE) for temp in (server.temp, server.workspace.temp))
    modules = [*_USUAL, *filter(program.has, libraries)]
    kept = place_for(_CACHE, mypy.executable, mypy.version_of("mypy"), modules, flags)
    with suppress(OSError):
        if os.path.isdir(kept):
            shutil.copytree(kept, outside)
        elif toolbox.setup.installs:
            # Away from the project, so that none of its files or settings are read.
            done = toolbox.run_module(server, mypy, "mypy", *flags, "--config-file=",
                                      "--cache-dir",
                                      inside, "-c", f"import {', '.join(modules)}",
                                      folder=server.temp)
            if done.code == 0:
                with published(kept) as draft:
                    shutil.copytree(outside, draft, dirs_exist_ok=True)
    return inside
