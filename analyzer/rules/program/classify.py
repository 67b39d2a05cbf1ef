"""What one run came to, and why: ok, refused, crashed, timed out, or our own doing."""

import re
import signal
import sys
from collections.abc import Collection
from typing import Literal, NamedTuple

from ...evidence.keys import CTRL_C, CTRL_D
from ...evidence.newer import version_wanted
from ...evidence.run import NO_DISPLAY, Crash, Run
from ...model.limits import MOST_MEMORY, MOST_PROCESSES, MOST_WRITTEN_BYTES, MOST_WRITTEN_FILES
from ...model.words import nearest

NO_MODULE = re.compile(r"No module named '([\w.]{1,80})'")
_STAND_IN = re.compile(r"hook/(?:mlx|display|canvas|images)\.py$")
_FATAL = {signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL}
OVER_LIMIT = {
    "crowded": f"It started more than {MOST_PROCESSES} processes.",
    "overfull": f"It wrote more than {MOST_WRITTEN_BYTES >> 20} MiB or "
                f"{MOST_WRITTEN_FILES:,} files.",
    "out-of-memory": f"Its processes used more than {MOST_MEMORY >> 30} GiB of memory together.",
    "oversized": "Its file is far larger than the maze needs.",
}
_DENIAL = "The sandbox denied the program something that it asked for."


class Verdict(NamedTuple):
    kind: Literal["ok", "refused", "crashed", "timed_out", "ours"]
    reason: str
    crash: Crash | None = None


def classify(run: Run, own_modules: Collection[str]) -> Verdict:
    """Return how a run ended. "ours" means that mazecheck or this machine is the cause."""
    # Going over a limit is named as that, whatever traceback follows.
    if limit := OVER_LIMIT.get("oversized" if run.is_oversized else run.ending):
        return Verdict("timed_out", limit)
    if crash := _crash_in(run):
        if crash.error.startswith(("EOFError", "KeyboardInterrupt")) and (
            run.keys.endswith((CTRL_C, CTRL_D))
        ):
            return Verdict("ours", "mazecheck's own Ctrl-D or Ctrl-C caused it.", crash)
        if excuse := excuse_for(crash, run.events, own_modules):
            return Verdict("ours", excuse, crash)
        return Verdict("crashed", crash.error, crash)
    if "denied" in run.events and run.case.is_valid and not run.is_whole:
        return Verdict("ours", _DENIAL)
    if run.ending == "timeout" and not run.is_whole:
        return Verdict("timed_out", f"There was no complete file after {run.limit:g} s.")
    if run.ending == "timeout" and run.was_writing:
        return Verdict("timed_out", f"It was still writing after {run.limit:g} s.")
    if run.content:
        return Verdict("ok", "It wrote a file.")
    if run.ending == "exited":
        return Verdict("refused", "It ended, and wrote no file.")
    return Verdict("refused", "It waits, and has written no file.")


def _crash_in(run: Run) -> Crash | None:
    """Return the fatal signal or the traceback that the run had, if any."""
    # Some programs end themselves with a signal once their work is done.
    fatal = _FATAL if run.is_whole else _FATAL | {signal.SIGKILL, signal.SIGTERM}
    if run.exit_code is not None and -run.exit_code in fatal:
        return Crash(f"The program was ended by the signal {signal.Signals(-run.exit_code).name}.")
    return run.words.traceback


def excuse_for(crash: Crash, events: Collection[str], own_modules: Collection[str]) -> str | None:
    """Return why a crash is the fault of this machine or of mazecheck, if it is."""
    last_file = crash.frames[-1][0] if crash.frames else ""
    if _STAND_IN.search(last_file):
        return "mazecheck's stand-in for mlx could not follow the program."
    if NO_DISPLAY.search(crash.error) or not crash.frames and "graphics" in events:
        return "The program needs a display or a system library that this machine lacks."
    if crash.error.startswith("FileNotFound") and last_file.endswith("/subprocess.py"):
        return "The program starts a command that this machine lacks."
    if "denied" in events:
        return _DENIAL
    if module := missing_module(crash.error, own_modules):
        return f"The program needs the module {module}."
    if version := version_wanted(crash.error, own_modules):
        return f"The program needs Python {version[0]}.{version[1]}."
    return None


def near_own(module: str, own_modules: Collection[str]) -> str | None:
    """Return the module of the project that this name may be a misspelling of."""
    names = {name.lower(): name for name in sorted(own_modules) if module != "mlx"}
    return names.get(nearest(module.lower(), names, 0.7 if module == "mazegen" else 0.85) or "")


def is_own(module: str, own_modules: Collection[str]) -> bool:
    return module == "mazegen" or module in own_modules or bool(near_own(module, own_modules))


def missing_module(error: str, own_modules: Collection[str]) -> str | None:
    """Return the module that an error misses, if it could be installed.

    That is not so for a module of the project, or for a misspelt standard one.
    """
    if not (match := NO_MODULE.search(error)):
        return None
    top = match[1].partition(".")[0]
    if top in sys.stdlib_module_names:  # which a distribution may leave out
        return match[1] if top.strip("_") in ("tkinter", "curses", "turtle") else None
    is_slip = len(top) > 3 and nearest(top, sys.stdlib_module_names, 0.83) is not None
    return None if is_own(top, own_modules) or is_slip else match[1]
