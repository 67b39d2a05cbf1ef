"""Telling the program's faults from what the machine or the runner caused."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

from ..reading.errors import InputError
from ..reading.source import read_file
from .driver import READY, WAITS
from .interpreter import Interpreter
from .runner import Run
from .transcript import exception_in

OLDEST = (3, 10)  # what the assignment allows students to rely on

_MISSING = r"No module named '([\w.]{1,80})'"
_TOO_NEW = (
    r"cannot import name '\w+' from '(?P<module>[\w.]+)'"
    r"|module '(?P<owner>[\w.]+)' has no attribute"
    r"|^SyntaxError: (?:f-string|multiple exception types must be paren)"
    r"|^ +(?:type \w+(?:\[.*\])? =|(?:def|class) \w+\[|except ?\*).*\n.*\nSyntaxError"
)
_NO_DISPLAY = r"TclError: .*display|could not connect to display|NoSuchDisplay"
# What a prompt makes of the runner's Enter and Ctrl-D.
_FROM_KEYS = r"^EOFError\b|^KeyboardInterrupt\b|^ValueError: .*: ?'(?:\\x04|\\n)?'$"


def crash_of(run: Run) -> str | None:
    """The error of a traceback that the runner's keys did not bring about."""
    log = run.trace.log
    if WAITS in run.trace.events and re.search(_FROM_KEYS, log, re.MULTILINE):
        return None
    return None if "\nEOFError" in log else exception_in(log)


def too_old(interpreter: Interpreter, needed: tuple[int, int] | None) -> InputError:
    wanted = f"Python {needed[0]}.{needed[1]} or later" if needed else "a newer Python"
    return InputError(f"needs {wanted}, but was run with {interpreter.name}",
                      "name a newer interpreter with --python")


def obstacle(
    runs: Sequence[Run], folder: str, interpreter: Interpreter
) -> tuple[InputError, Run] | None:
    """Why the program cannot be judged on this machine, and a run that shows it."""
    if not any(READY in run.trace.events for run in runs):
        return InputError(f"could not be started with {interpreter.name}",
                          "try another --python, or a longer --timeout"), runs[0]
    has_mazes = any(run.has_maze for run in runs)
    for run in runs:
        # A program that gets on without an optional module may mention that too.
        words = exception_in(run.trace.log) or ("" if has_mazes else run.trace.log[-500:])
        if not run.trace.is_whole and (error := _missing(words, folder, interpreter)):
            return error, run
    if has_mazes:
        return None
    run, declared = runs[0], _declared_python(folder)
    if declared and declared > interpreter.version and crash_of(run):
        return too_old(interpreter, declared), run
    if _uses_newer_python(run.trace.log):
        return too_old(interpreter, None), run
    if all(WAITS in run.trace.events and run.trace.ending != "timeout"
           and not crash_of(run) for run in runs):
        return InputError(
            "asks for input, and wrote no maze after Enter, its quit key and Ctrl-D",
            "run it by hand and check its file, or make it write before it asks",
        ), run
    return None


def _missing(words: str, folder: str, interpreter: Interpreter) -> InputError | None:
    if re.search(_NO_DISPLAY, words):
        return InputError("needs a display before it writes its maze",
                          "run it by hand and check its file, or make it write first")
    names = re.findall(_MISSING, words)
    if not names:
        return None
    package = names[-1].partition(".")[0]
    if names[-1] == "mlx":
        return InputError("needs the mlx window library",
                          "leave out --as-is, and a stand-in is used")
    if any(os.path.exists(os.path.join(folder, parent, package + suffix))
           for parent in ("", "src") for suffix in ("", ".py")):
        return None  # a broken import of their own code
    return InputError(
        f"needs the module {names[-1]}, which {interpreter.name} does not have",
        "install the project's requirements in an environment and name its "
        "interpreter with --python",
    )


def _uses_newer_python(log: str) -> bool:
    for match in re.finditer(_TOO_NEW, log, re.MULTILINE):
        module = match["module"] or match["owner"]
        if module is None or module.partition(".")[0] in sys.stdlib_module_names:
            return True
    return False


def _declared_python(folder: str) -> tuple[int, int] | None:
    for name, pattern in (
        ("pyproject.toml", rb"(?m)^(?:requires-)?python *= *[\"'][>=^~ ]*3\.(\d\d?)"),
        (".python-version", rb"^3\.(\d\d?)"),
    ):
        with suppress(InputError):
            if match := re.search(pattern, read_file(os.path.join(folder, name), 2**20)):
                return 3, int(match[1])
    return None
