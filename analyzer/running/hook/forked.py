"""Running the program in a fork, which spares starting Python and loading its libraries."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from importlib.machinery import SourceFileLoader

from . import clock, imports
from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import NoReturn

_MOST_SOURCE = 2**20  # bytes
# The first model costs pydantic more than its import.
_FIRST_MODEL = "import pydantic\nclass Model(pydantic.BaseModel):\n    size: int"


def preload(modules: Sequence[str], sources: Sequence[str]) -> None:
    """Import these libraries and compile these files, without running any of the files."""
    for name in modules:
        try:
            __import__(name)
            if name == "pydantic":
                exec(_FIRST_MODEL, {"__name__": "preload"})
        except BaseException:
            pass  # the program will meet that itself
    for path in filter(os.path.isfile, sources):
        try:
            with open(path, "rb") as file:
                data = file.read(_MOST_SOURCE)
            imports.compiled[path, data] = SourceFileLoader("", path).source_to_code(data, path)
        except Exception:
            pass
    clock.flush()


def forget_shadowed(root: str) -> None:
    """Unload each module that has the name of one of the student's modules in `root`.

    Without the hook, those would not be loaded yet, and the program would import its own.
    """
    theirs = {name.removesuffix(".py") for name in os.listdir(root)
              if name.endswith(".py") or os.path.exists(os.path.join(root, name, "__init__.py"))}
    loaded = list(sys.modules)
    # What was loaded up to _sitebuiltins is loaded in every Python, with or without the hook.
    later = loaded[loaded.index("_sitebuiltins") + 1:] if "_sitebuiltins" in loaded else loaded
    hidden = theirs.intersection(later) - {"site", "__main__"}
    if hidden & sys.stdlib_module_names:  # then those that import it would get theirs too
        hidden |= {name for name in sys.stdlib_module_names.intersection(later) - {"site"}
                   if getattr(sys.modules[name], "__file__", "").endswith(".py")
                   and name not in ("importlib", "threading")}
    for name in later:
        if name.partition(".")[0] in hidden:
            del sys.modules[name]


def run(arguments: list[str]) -> NoReturn:
    """Run a script in this process as `python ARGUMENTS` would, and then exit with its code."""
    path = os.path.abspath(arguments[0])
    root = os.path.dirname(path)
    for number, name in ((1, "stdout"), (2, "stderr")):
        stream = io.TextIOWrapper(open(number, "wb", closefd=False), "utf-8",
                                  "backslashreplace", line_buffering=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
    forget_shadowed(root)
    sys.path.insert(0, root)
    if request.jobs:
        from .batch import Batch

        batch = Batch()
        _run_to_its_end(path, arguments)
        batch.end_job()
    os._exit(_run_to_its_end(path, arguments))


def _run_to_its_end(path: str, arguments: list[str]) -> int:
    """Run the script and its exit handlers, and return its exit code."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = path
    sys.argv[:] = arguments
    code = _run_main(path, vars(main))
    # What an orderly exit does that a program can rely on, without its slow teardown.
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    vars(main).clear()
    gc.collect()
    clock.flush()
    return code


def _run_main(path: str, names: dict[str, object]) -> int:
    """Run the script, and return its exit code. A traceback is printed without our frame."""
    try:
        with open(path, "rb") as file:
            data = file.read()
        exec(imports.compiled.get((path, data)) or compile(data, path, "exec", dont_inherit=True),
             names)
    except SystemExit as end:
        if end.code is None or isinstance(end.code, int):
            return (end.code or 0) % 256
        print(end.code, file=sys.stderr)
        return 1
    except BaseException as error:
        below = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(below), below)
        return 1
    return 0
