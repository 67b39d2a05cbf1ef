"""Imports each module of an installed package in a process of its own, and prints what it found.

    python probe.py FOLDER SECONDS [SITE-PACKAGES]...
"""

import importlib
import inspect
import json
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from typing import Any

MARK = "mazecheck-probe "
_MOST_MODULES = 80


def modules_in(folder: str) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if name.isidentifier() and name not in (
            "bin", "test", "tests", "mlx", "__pycache__"))
        for file in sorted(files):
            path = os.path.relpath(os.path.join(parent, file), folder)
            parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
            if file.endswith(".py") and all(map(str.isidentifier, parts)) and not (
                parts[-1] in ("__main__", "setup", "conftest") or parts[-1].startswith("test_")
            ):
                yield ".".join(parts)


def describe(name: str, folder: str) -> dict[str, Any]:
    try:
        module = importlib.import_module(name)
    except BaseException as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__)
                  if frame.filename.startswith(folder)]
        return {"error": f"{type(error).__name__}: {error}"[:300].replace(folder + "/", ""),
                "missing": getattr(error, "name", None) if isinstance(error, ImportError)
                else None,
                "place": frames and f"{frames[-1].filename[len(folder) + 1:]}:{frames[-1].lineno}"}
    classes = [value for value in vars(module).values() if inspect.isclass(value) and str(
        getattr(sys.modules.get(value.__module__), "__file__", "")).startswith(folder)]
    return {"classes": [[each.__name__, *filter(str.islower, vars(each))][:60]
                        for each in classes]}


def main(folder: str, seconds: int, sites: list[str]) -> None:
    sys.path[:] = [folder, *sys.path[1:], *sites]
    for name in os.listdir(folder):
        # Without an __init__.py, it would lose to any installed package of its name.
        if name.isidentifier() and not os.path.exists(f"{folder}/{name}/__init__.py"):
            package = type(sys)(name)
            package.__path__ = [f"{folder}/{name}"]
            sys.modules.setdefault(name, package)
    os.chdir(os.path.dirname(folder))
    for name in list(modules_in(folder))[:_MOST_MODULES]:
        if child := os.fork():
            if os.waitpid(child, 0)[1]:
                print("\n" + MARK + json.dumps({"module": name, "error": "it hangs or dies"}))
                sys.stdout.flush()
            continue
        signal.alarm(seconds)
        found = json.dumps({"module": name, **describe(name, folder)})
        os.write(1, f"\n{MARK}{found}\n".encode())
        os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3:])
