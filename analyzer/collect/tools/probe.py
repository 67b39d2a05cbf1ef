"""Imports each module of an installed package in a process of its own, and prints what it found.

Then it runs each usage example of a JSON file, which lists them as lists of blocks of code.

    python probe.py FOLDER SECONDS EXAMPLES LIBRARIES [SITE-PACKAGES]...

LIBRARIES are modules, with commas between them, that are loaded once for all the processes.
"""

import contextlib
import functools
import gc
import importlib
import inspect
import io
import json
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from typing import Any

MARK = "mazecheck-probe "
HANGS = "it hangs or dies"
_MOST_MODULES = 80
_LONGEST_TEXT = 300  # characters of an error or a signature
_LONGEST_OUTPUT = 2000  # characters that an example prints
_MOST_SIGNATURES = 60  # of one class
_EXAMPLE_SHARE = 4  # an example gets a quarter of the time of an import


def modules_in(folder: str) -> Iterator[str]:
    """Yield the dotted name of each module in the folder, without tests, scripts and mlx."""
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
    """Import a module, and return its classes with their methods; or its error and the place."""
    try:
        module = importlib.import_module(name)
    except BaseException as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__)
                  if frame.filename.startswith(folder)]
        message = f"{type(error).__name__}: {error}"[:_LONGEST_TEXT]
        return {"error": message.replace(folder + "/", ""),
                "missing": getattr(error, "name", None) if isinstance(error, ImportError)
                else None,
                "place": frames and f"{frames[-1].filename[len(folder) + 1:]}:{frames[-1].lineno}"}
    classes = [value for value in vars(module).values() if inspect.isclass(value) and str(
        getattr(sys.modules.get(value.__module__), "__file__", "")).startswith(folder)]
    return {"classes": [[each.__name__ + _signature(each), *_methods(each)][:_MOST_SIGNATURES]
                        for each in classes]}


def _signature(function: Any) -> str:
    """Return the parameters of a function or a class as text, without `self`."""
    try:
        signature = str(inspect.signature(function))
        return signature.replace("self, ", "").replace("(self)", "()")[:_LONGEST_TEXT]
    except (ValueError, TypeError):
        return "()"


def _methods(kind: type) -> list[str]:
    """Return the signature of each method of a class, inherited ones too, but no built-in one."""
    members = {name: getattr(member, "__func__", member) for base in kind.__mro__[::-1]
               for name, member in vars(base).items() if base.__module__ != "builtins"}
    return [name + _signature(member) for name, member in members.items()
            if inspect.isfunction(member) and _is_worth_listing(name, member)]


def _is_worth_listing(name: str, method: Any) -> bool:
    """Return whether a method is an ordinary one, or an __init__ that does something."""
    if name == "__init__":
        return bool(method.__code__.co_names)  # one that uses no name does nothing
    return not name.startswith("__")


def run_example(blocks: list[str], folder: str) -> dict[str, Any]:
    """Run the blocks of code one after another, and return what they printed or their error."""
    printed, names = io.StringIO(), {"__name__": "__main__"}
    sys.argv[:] = ["example.py", "config.txt"]
    try:
        with contextlib.redirect_stdout(printed):
            for block in blocks:
                exec(compile(block, "<example>", "exec"), names)
    except SystemExit:
        pass
    except SyntaxError as error:
        message = f"SyntaxError: {error.msg}\n{(error.text or '').strip()}"
        return {"error": message[:_LONGEST_TEXT]}
    except BaseException as error:
        message = f"{type(error).__name__}: {error}".replace(folder + "/", "")
        return {"error": message[:_LONGEST_TEXT]}
    return {"printed": printed.getvalue()[:_LONGEST_OUTPUT]}


def _run_in_a_fork(label: dict[str, Any], seconds: int,
                   work: Callable[[], dict[str, Any]]) -> None:
    """Call `work` in a new process for at most `seconds`, and print its result with `label`."""
    if child := os.fork():
        if os.waitpid(child, 0)[1]:
            os.write(1, f"\n{MARK}{json.dumps({**label, 'error': HANGS})}\n".encode())
        return
    signal.alarm(seconds)
    os.write(1, f"\n{MARK}{json.dumps({**label, **work()})}\n".encode())
    os._exit(0)


def load(libraries: list[str]) -> None:
    """Import the libraries, and touch the attributes that they load only on first use.

    No submodule is imported by name, since that would hide that one of the student's modules has
    forgotten to import it.
    """
    for name in libraries:
        with contextlib.suppress(Exception):
            library, *inner = name.split(".")
            functools.reduce(getattr, inner, importlib.import_module(library))
    gc.freeze()


def main(folder: str, seconds: int, examples: str, libraries: str, sites: list[str]) -> None:
    """Print a line for each module in `folder`, and for each example in the file `examples`."""
    sys.path[:] = [*sys.path[1:], *sites]
    load(libraries.split(","))
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = False  # or each process would compile the package again
    for name in os.listdir(folder):
        # Without an __init__.py, it would lose to any installed package of its name.
        if name.isidentifier() and not os.path.exists(f"{folder}/{name}/__init__.py"):
            package = type(sys)(name)
            package.__path__ = [f"{folder}/{name}"]
            sys.modules.setdefault(name, package)
    os.chdir(os.path.dirname(examples))
    with open(examples, encoding="utf-8") as file:
        listed = json.load(file)
    for name in list(modules_in(folder))[:_MOST_MODULES]:
        _run_in_a_fork({"module": name}, seconds, lambda: describe(name, folder))
    for number, blocks in enumerate(listed):
        _run_in_a_fork({"example": number}, max(1, seconds // _EXAMPLE_SHARE),
                       lambda: run_example(blocks, folder))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4], sys.argv[5:])
