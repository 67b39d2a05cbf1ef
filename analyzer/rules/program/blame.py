"""Whose doing a run is: the program's, or that of our keys, our stand-in or this machine."""

import re
import signal
import sys
from collections.abc import Collection
from typing import Literal

from ...model.errors import Unavailable
from ...model.words import nearest
from ...project.newer import may_be_newer_syntax, version_wanted
from ...project.program.campaign import STOPPED
from ...project.program.plan import EXAMPLE_SIZE
from ...project.program.run import Run
from ...project.pythons import Pythons, too_old
from ...running.transcript import Crash
from .record import Record

Standing = Literal["allowed", "doubtful", "wrong"]

_NO_MODULE = re.compile(r"No module named '([\w.]{1,80})'")
_NO_DISPLAY = re.compile(
    r"TclError: .*display|(?:connect to|open) (?:the )?(?:X )?(?:display|server)|NoSuchDisplay"
    r"|no display name|cannot open shared object file|^(?:pyglet|pygame\.error|Xlib)\b"
    r"|Library \"\w+\" not found|platform is not supported|Library not loaded|^OSError: dlopen"
    r"|^OSError: cannot open resource|/usr/share/fonts|PortAudio|ALSA",
    re.MULTILINE)
_FATAL = {signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL}
_ON_PATTERN = re.compile(r"(?i)\b42\b|pattern|logo|motif|patr[oó]n")


def missing_module(error: str, own_modules: Collection[str]) -> str | None:
    """One that could be installed: not their own, and no slip for a standard one."""
    if not (match := _NO_MODULE.search(error)):
        return None
    top = match[1].partition(".")[0]
    if top in sys.stdlib_module_names:  # which a distribution may leave out
        return match[1] if top.strip("_") in ("tkinter", "curses", "turtle") else None
    is_slip = len(top) > 3 and nearest(top, sys.stdlib_module_names, 0.83) is not None
    return None if top in own_modules or is_slip else match[1]


def crash_in(run: Run) -> Crash | None:
    # Some end themselves with a signal once their work is done.
    fatal = _FATAL if run.is_whole else _FATAL | {signal.SIGKILL, signal.SIGTERM}
    if run.exit_code is not None and -run.exit_code in fatal:
        return Crash(f"the fatal signal {signal.Signals(-run.exit_code).name}")
    return run.words.traceback


def excuse_for(crash: Crash, events: Collection[str], own_modules: Collection[str]) -> str | None:
    """Why a crash lies with this machine or with the stand-in."""
    if crash.frames and re.search(r"hook/(?:mlx|canvas|images)\.py$", crash.frames[-1][0]):
        return "our stand-in for mlx could not follow it"
    if _NO_DISPLAY.search(crash.error) or not crash.frames and "graphics" in events:
        return "it needs a display or a system library that this machine lacks"
    if crash.error.startswith("FileNotFound") and crash.frames[-1:] and (
        crash.frames[-1][0].endswith("/subprocess.py")
    ):
        return "it starts a program that this machine lacks"
    if module := missing_module(crash.error, own_modules):
        return f"it needs the module {module}"
    if version := version_wanted(crash.error):
        return f"it needs Python {version[0]}.{version[1]}"
    return None


def excuse(run: Run, record: Record) -> str | None:
    """Why the run's crash is not held against the program."""
    if not (crash := crash_in(run)):
        return None
    # Keys that we guessed are trusted as far as they led other runs to a maze.
    trusted = next((other.keys for other in record.runs if other.is_whole), ())
    guesses = [key for n, key in enumerate(run.keys)
               if not key.purpose and (trusted[n:n + 1] != (key,) or key.name == "Ctrl-D")]
    if guesses:
        return "it came after a key that we had to guess"
    return excuse_for(crash, run.events, record.own_modules)


def own_crash(run: Run, record: Record) -> Crash | None:
    """Going over a limit is named as that, whatever traceback follows."""
    if run.is_oversized or run.ending in ("crowded", "overfull") or excuse(run, record):
        return None
    return crash_in(run)


def refusal(run: Run, record: Record) -> Standing:
    """How it stands that a valid config got a message and no maze."""
    trial = run.trial
    if trial.kind == "own" or not record.takes_mode_of(trial):
        return "wrong"
    if trial.may_refuse or trial.is_small:
        return "allowed"
    if not record.takes_size_of(trial):
        return "wrong" if trial.size == EXAMPLE_SIZE else "doubtful"
    # A 42 may be so large, or so placed, that some endpoints collide with it.
    if any(map(_ON_PATTERN.search, record.said(run)[-5:])):
        return "allowed"
    return "doubtful" if trial.kind == "inner" else "wrong"


def omission(run: Run, record: Record) -> Standing:
    """How it stands that the 42 is left out, with a message."""
    trial = run.trial
    if trial.is_small or trial.may_refuse and trial.kind != "renamed":
        return "allowed"
    is_never_drawn = trial.size not in record.sizes_with_pattern
    return "wrong" if trial.size == EXAMPLE_SIZE and is_never_drawn else "doubtful"


def obstacle(record: Record, pythons: Pythons, as_is: bool) -> Unavailable | None:
    """Why the program cannot be judged on this machine."""
    runs, python = record.runs, pythons.program
    for run in runs:
        if "ready" not in run.events and (run.ending == "exited" or run is runs[0]):
            return Unavailable(f"could not be started with {python.name}",
                               "try another --python, or a longer --timeout", run.words.tail)
    has_mazes = any(run.maze for run in runs)
    for run in runs:
        if run.trial.is_valid and not run.maze and run.is_faithful:
            if found := _lack(run, record, pythons, has_mazes, as_is):
                return found
    run = runs[0]
    if has_mazes:
        return None
    if run.words.traceback and pythons.wanted > python.version[:2]:
        return too_old(python, pythons.wanted, run.words.tail)
    if run.words.traceback and "SyntaxError" in run.words.traceback.error and (
        python.version < (3, 12) and may_be_newer_syntax(run.words.tail) and not pythons.has_newer
    ):
        return too_old(python, None, run.words.tail)
    if all(_is_stuck(run, record) for run in runs):
        return Unavailable(
            "asks for input, and wrote no maze after the keys that we could guess",
            "run it by hand and check its file, or make it write before it asks", run.words.tail)
    return None


def _is_stuck(run: Run, record: Record) -> bool:
    """At a prompt whose answer we do not know, rather than through with its menu."""
    if run.ending in STOPPED or own_crash(run, record) or run.content is not None:
        return False
    purposes = {key.purpose for key in run.keys}
    if "mlx" in run.events and not purposes & {"generate", "save"}:
        return bool(run.keys)  # its window may have buttons
    return bool(purposes - {"continue", "answer"}) and "quit" not in purposes or (
        run.ending == "waiting")


def _lack(
    run: Run, record: Record, pythons: Pythons, has_mazes: bool, as_is: bool
) -> Unavailable | None:
    crash, log, python = crash_in(run), run.words.tail, pythons.program
    # A program that gets on without an optional module may mention that too.
    words = crash.error if crash else "" if has_mazes else log
    if version := version_wanted(words):
        return too_old(python, version, log)
    module = missing_module(words, record.own_modules)
    has_menu = any(key.label for key in run.keys)
    if not (module or crash or has_mazes or run.ending in STOPPED or has_menu):
        module = next((name for name in reversed(run.missing) if name not in record.own_modules),
                      None)
    if module == "mlx" and as_is:
        return Unavailable("needs the mlx window library",
                           "leave out --as-is, and a stand-in is used", log)
    if module:
        reason = f"needs the module {module}, which {python.name} does not have"
        if trouble := pythons.trouble:
            return Unavailable(f"{reason}: {trouble.reason}", trouble.hint, trouble.log)
        return Unavailable(reason, "declare it in requirements.txt and use --install, or name "
                           "an environment that has it with --python", log)
    if _NO_DISPLAY.search(words) or crash and excuse_for(crash, run.events, record.own_modules):
        return Unavailable("needs a display or a system library before it writes its maze",
                           "run it by hand and check its file, or make it write first", log)
    return None
