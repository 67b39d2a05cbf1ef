"""What one run came to, and why: ok, refused, crashed, timed out, or our own doing."""

import re
import signal
import sys
from collections.abc import Collection
from typing import Literal, NamedTuple

from ...evidence.keys import CTRL_C, CTRL_D
from ...evidence.newer import version_wanted
from ...evidence.run import NO_DISPLAY, Crash, Run
from ...model.limits import MOST_PROCESSES, MOST_WRITTEN_BYTES, MOST_WRITTEN_FILES
from ...model.words import nearest

NO_MODULE = re.compile(r"No module named '([\w.]{1,80})'")
_STAND_IN = re.compile(r"hook/(?:mlx|display|canvas|images)\.py$")
_DENIED = re.compile(r"PermissionError: \[Errno 13\] Permission denied(?:$|: '/)")
_FATAL = {signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL}
OVER_LIMIT = {
    "crowded": f"it started more than {MOST_PROCESSES} processes, and was stopped",
    "overfull": f"it wrote more than {MOST_WRITTEN_BYTES >> 20} MiB or "
                f"{MOST_WRITTEN_FILES:,} files, and was stopped",
    "oversized": "its file is far larger than the maze, or hit the size limit",
}


class Verdict(NamedTuple):
    kind: Literal["ok", "refused", "crashed", "timed_out", "ours"]
    reason: str
    crash: Crash | None = None


def classify(run: Run, own_modules: Collection[str]) -> Verdict:
    # Going over a limit is named as that, whatever traceback follows.
    if limit := OVER_LIMIT.get("oversized" if run.is_oversized else run.ending):
        return Verdict("timed_out", limit)
    if crash := _crash_in(run):
        if crash.error.startswith(("EOFError", "KeyboardInterrupt")) and (
            run.keys.endswith((CTRL_C, CTRL_D))
        ):
            return Verdict("ours", "it came from our own Ctrl-D or Ctrl-C", crash)
        if excuse := excuse_for(crash, run.events, own_modules):
            return Verdict("ours", excuse, crash)
        return Verdict("crashed", crash.error, crash)
    if run.ending == "timeout" and not run.is_whole:
        return Verdict("timed_out", f"no complete file after {run.limit:g} s")
    if run.ending == "timeout" and run.was_writing:
        return Verdict("timed_out", f"it was still writing its file after {run.limit:g} s")
    if run.content:
        return Verdict("ok", "it wrote a file")
    return Verdict("refused", "it ended with no file" if run.ending == "exited"
                   else "it waits with no file")


def _crash_in(run: Run) -> Crash | None:
    # Some end themselves with a signal once their work is done.
    fatal = _FATAL if run.is_whole else _FATAL | {signal.SIGKILL, signal.SIGTERM}
    if run.exit_code is not None and -run.exit_code in fatal:
        return Crash(f"the fatal signal {signal.Signals(-run.exit_code).name}")
    return run.words.traceback


def excuse_for(crash: Crash, events: Collection[str], own_modules: Collection[str]) -> str | None:
    """Why a crash lies with this machine or with the stand-in."""
    last_file = crash.frames[-1][0] if crash.frames else ""
    if _STAND_IN.search(last_file):
        return "our stand-in for mlx could not follow it"
    if NO_DISPLAY.search(crash.error) or not crash.frames and "graphics" in events:
        return "it needs a display or a system library that this machine lacks"
    if crash.error.startswith("FileNotFound") and last_file.endswith("/subprocess.py"):
        return "it starts a program that this machine lacks"
    if _DENIED.match(crash.error) and "landlock" in events:
        return "it reaches for a file or a socket that the sandbox denies it"
    if module := missing_module(crash.error, own_modules):
        return f"it needs the module {module}"
    if version := version_wanted(crash.error, own_modules):
        return f"it needs Python {version[0]}.{version[1]}"
    return None


def near_own(module: str, own_modules: Collection[str]) -> str | None:
    """Return the module of theirs that this name is a slip for."""
    names = {name.lower(): name for name in sorted(own_modules) if module != "mlx"}
    return names.get(nearest(module.lower(), names, 0.7 if module == "mazegen" else 0.85) or "")


def is_own(module: str, own_modules: Collection[str]) -> bool:
    return module == "mazegen" or module in own_modules or bool(near_own(module, own_modules))


def missing_module(error: str, own_modules: Collection[str]) -> str | None:
    """One that could be installed: not their own, and no slip for a standard one."""
    if not (match := NO_MODULE.search(error)):
        return None
    top = match[1].partition(".")[0]
    if top in sys.stdlib_module_names:  # which a distribution may leave out
        return match[1] if top.strip("_") in ("tkinter", "curses", "turtle") else None
    is_slip = len(top) > 3 and nearest(top, sys.stdlib_module_names, 0.83) is not None
    return None if is_own(top, own_modules) or is_slip else match[1]
