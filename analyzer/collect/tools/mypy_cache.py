"""A cache for mypy that holds the standard library and the installed ones, and nobody's code."""

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...evidence.folder import Folder
from ...evidence.lint_calls import MYPY_CONFIGS
from ...evidence.python import Interpreter
from ...running.cache import place_for, published
from ...running.server import Server
from .toolbox import Toolbox

_USUAL = ("abc argparse collections copy ctypes curses dataclasses enum functools heapq itertools "
          "json math os pathlib random re select shutil signal subprocess sys termios threading "
          "time tty typing").split()
_CACHE = "mypy-cache"


def config_with_plugins(folder: Folder) -> tuple[str, str]:
    """Its name and text, if any. mypy throws away a cache that was made without its plugins.

    A plugin that is named by its file is their code, which must not make a shared cache.
    """
    for name in MYPY_CONFIGS:
        text = folder.text(name)
        listed = re.search(r"(?m)^plugins *= *(\[[^]]*|.*(?:\n[ \t].*)*)", text)
        if listed and not re.search(r"\.py\b", listed[1]):
            return name, text
    return "", ""


def warm_cache(
    toolbox: Toolbox, server: Server, mypy: Interpreter, program: Interpreter,
    libraries: Sequence[str], flags: Sequence[str], config: tuple[str, str],
) -> str:
    """The folder for --cache-dir. It is a copy, since a plugin of theirs could write to it."""
    inside, outside = (os.path.join(temp, _CACHE) for temp in (server.temp, server.workspace.temp))
    modules, (name, text) = [*_USUAL, *filter(program.has, libraries)], config
    kept = place_for(_CACHE, mypy.base, mypy.version_of("mypy"), modules, text)
    with suppress(OSError):
        if os.path.isdir(kept):
            shutil.copytree(kept, outside)
        elif toolbox.setup.installs:
            if name:
                Path(server.workspace.temp, name).write_text(text, "utf-8", "replace")
            # Away from the project, so that none of its modules are read.
            done = toolbox.run_module(
                server, mypy, "mypy", *flags, f"--config-file={name}", "--cache-dir", inside,
                "-c", f"import {', '.join(modules)}", also=program.sites, folder=server.temp)
            if done.code == 0:
                with published(kept) as draft:
                    shutil.copytree(outside, draft, dirs_exist_ok=True)
    return inside
