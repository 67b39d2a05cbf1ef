"""A first cache for mypy, which holds the standard library and nobody's code."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress

from ...evidence.python import Interpreter
from ...model.errors import Unavailable
from ...running.cache import place_for, published
from .toolbox import Toolbox

CACHE = "mypy-cache"  # in an account's home
_USUAL = ("abc,argparse,collections,copy,ctypes,curses,dataclasses,enum,functools,heapq,itertools,"
          "json,math,os,pathlib,random,re,select,shutil,signal,subprocess,sys,termios,threading,"
          "time,tty,typing")


def warm_cache(toolbox: Toolbox, home: str, mypy: Interpreter, flags: Sequence[str]) -> None:
    """Copy mypy's shared cache of the standard library into `home`, unless that has a cache.

    Nothing is copied if the Python `mypy` has another version of mypy than ours. Our own mypy
    makes the shared cache, away from the project, so that no project can write to it.
    """
    if os.path.lexists(target := os.path.join(home, CACHE)):
        return
    with suppress(OSError, Unavailable):
        ours = toolbox.python_with("mypy")
        if ours.version_of("mypy") != mypy.version_of("mypy"):
            return
        shared = place_for(CACHE, ours.base, ours.version_of("mypy"), flags)
        if not os.path.isdir(shared) and toolbox.setup.installs:
            with toolbox.copy({}) as account:
                if toolbox.run_module(account, ours, "mypy", *flags, "--cache-dir", CACHE, "-c",
                                      f"import {_USUAL}").code == 0:
                    with published(shared) as draft:
                        shutil.copytree(os.path.join(account.folders.work, CACHE), draft,
                                        dirs_exist_ok=True)
        shutil.copytree(shared, target)
