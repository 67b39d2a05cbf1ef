"""The rules against tracebacks: on valid configs, and on those that an evaluator spoils."""

import os
from collections.abc import Iterator
from typing import Any

from ...model.result import Finding
from ...project.program.run import Run
from ...running import transcript
from . import blame
from .base import RunRule
from .output import OVER_LIMIT
from .record import Record

_SAY_IT = "catch the error, print what is wrong, and exit"


def place_of(crash: transcript.Crash) -> dict[str, Any]:
    """The innermost line of their own code, which also tells one crash from another."""
    file, line = next(((file, line) for file, line in reversed(crash.frames)
                       if not os.path.isabs(file) and not file.startswith("<")), (None, None))
    name = crash.error.partition(":")[0]
    # Where the stack runs out is a matter of chance.
    kind = name if name == "RecursionError" else f"{name} {file}:{line}"
    return {"file": file and os.path.normpath(file), "line": line, "kind": kind}


class Crash(RunRule):
    """For a valid config, there is no traceback and no fatal signal, before or after the file
    is written. One that our keys, our stand-in for mlx or this machine cause does not
    count."""

    id, block = "crash", "errors"
    why = "A traceback in the evaluation means a grade of 0."
    fix = ("Replay the config that the report shows. For a RecursionError, carve with a stack "
           "of your own.")
    failing = {"a_maze_ing.py": ("        choice = input(",
                                 '        print("#" * config.output_file)\n'
                                 "        choice = input(")}

    def judge(self, run: Run, record: Record) -> list[Finding] | None:
        if not run.trial.is_valid:
            return None
        if not (crash := blame.own_crash(run, record)):
            return []
        when = "after" if run.is_whole else "before"
        what = f"a traceback {when} the file is written: " if run.words.traceback else (
            f"it died {when} the file was written, of ")
        return [self.error(what + crash.error,
                           "run it with the config shown, and mend the line named",
                           **place_of(crash))]


class BadConfig(RunRule):
    """An invalid config gets a message. A traceback, a hang or silence fails; writing a maze
    with some default warns. A traceback for no argument, or for an OUTPUT_FILE that cannot be
    written, fails too; one for a folder or a binary file as the config warns."""

    id, block, part = "bad-config", "errors", "invalid"
    why = "Evaluators try bad configs first, and a traceback there means a grade of 0."
    fix = "Check every value before generating, and turn each error into one clear line."
    failing = {"a_maze_ing.py": ("except (OSError, ValueError)", "except OSError")}

    def judge(self, run: Run, record: Record) -> list[Finding] | None:
        return None if run.trial.is_valid else list(self._faults(run, record))

    def _faults(self, run: Run, record: Record) -> Iterator[Finding]:
        trial = run.trial
        is_far_fetched = trial.argument in ("folder", "binary")
        found = self.warning if is_far_fetched else self.error
        if crash := blame.own_crash(run, record):
            what = "a traceback: " if run.words.traceback else "it died of "
            yield found(what + crash.error, _SAY_IT, **place_of(crash))
        elif run.ending in OVER_LIMIT:
            yield found(OVER_LIMIT[run.ending], kind=run.ending)
        elif run.content and trial.must_refuse:
            yield self.warning("it wrote a maze for an invalid config",
                               "refuse the config with a message instead of using a default",
                               kind="accepted")
        elif run.content or blame.crash_in(run):
            return
        elif run.ending == "timeout":
            yield found(f"still running after {run.seconds:.0f} s",
                        "check the config's values before generating", kind="late")
        elif not record.said(run):
            # At its menu, it may be that it has not looked at the config yet.
            is_sure = trial.must_refuse and run.ending == "exited" and not run.keys
            yield (self.error if is_sure else self.warning)(
                "it gave no message", "print what is wrong", kind="silent")
