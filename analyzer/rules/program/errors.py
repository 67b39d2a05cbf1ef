"""The rules against tracebacks: on valid configs, and on those that an evaluator spoils."""

import os
import sys
from collections.abc import Collection, Iterator
from typing import Any

from ...evidence.run import Crash, Run
from ...model.result import Finding
from .base import RunRule
from .classify import NO_MODULE, near_own
from .runs import Runs

_SAY_IT = "catch the error, print what is wrong, and exit"
EXIT_IN_A_HOOK = "mlx prints what a hook raises, sys.exit too: call mlx_loop_exit there instead"
# By the kind of case or the name of the error, where catching it would be the wrong fix.
_HINTS = {
    "thin": "refuse with a message a WIDTH or HEIGHT that is too small for your generator",
    "MemoryError": "refuse with a message a WIDTH or HEIGHT above some limit",
    "RecursionError": "carve with a list as your stack, not by recursion",
    "SystemExit": EXIT_IN_A_HOOK,
}


def _hint(run: Run, crash: Crash, usual: str) -> str:
    return _HINTS.get(crash.error.partition(":")[0]) or _HINTS.get(run.case.kind, usual)


def _import_hint(crash: Crash, own_modules: Collection[str]) -> str:
    """Return what is wrong with an import of their own, if that is the error."""
    if missing := NO_MODULE.search(crash.error):
        name = missing[1].partition(".")[0]
        if name not in own_modules and (near := near_own(name, own_modules)):
            return f"the project has {near}, and the import says {name}: spell both alike"
    for name in sorted(sys.stdlib_module_names.intersection(own_modules)):
        if f"'{name}'" in crash.error:
            return f"your {name}.py hides the standard library's module of that name: rename it"
    return ""


def place_of(crash: Crash) -> dict[str, Any]:
    """The innermost line of their own code, which also tells one crash from another."""
    file, line = next(((file, line) for file, line in reversed(crash.frames)
                       if not os.path.isabs(file) and not file.startswith("<")), (None, None))
    name = crash.error.partition(":")[0]
    # Where the stack runs out is a matter of chance.
    kind = name if name == "RecursionError" else f"{name} {file}:{line}"
    return {"file": file and os.path.normpath(file), "line": line, "kind": kind}


class NoCrash(RunRule):
    """For a valid config, there is no traceback and no fatal signal, before or after the file
    is written. One that our keys, our stand-in for mlx or this machine cause does not
    count."""

    id, block = "crash", "errors"
    why = "A traceback in the evaluation means a grade of 0."
    fix = "Replay the run that the report names, and mend the line of the traceback."
    failing = {"a_maze_ing.py": ("        choice = input(",
                                 '        print("#" * config.output_file)\n'
                                 "        choice = input(")}

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        if not run.case.is_valid:
            return None
        kind, _, crash = runs.verdict(run)
        if kind != "crashed" or crash is None:
            return []
        when = "after" if run.is_whole else "before"
        what = f"{when} the file is written, " + (
            "a traceback ends in " if run.words.traceback else "it dies of ")
        return [self.error(what + crash.error, _import_hint(crash, runs.own_modules)
                           or _hint(run, crash, "mend the line that is named"),
                           **place_of(crash))]


class BadConfig(RunRule):
    """An invalid config gets a message. A traceback, a hang or silence fails; writing a maze
    with some default warns. A traceback for no argument, or for an OUTPUT_FILE that cannot be
    written, or for a side of 1 or 2, fails too; one for a huge size, or for a folder or a
    binary file as the config, warns."""

    id, block, part = "bad-config", "errors", "invalid"
    why = "Evaluators try bad configs first, and a traceback there means a grade of 0."
    fix = "Check every value before generating, and turn each error into one clear line."
    failing = {"a_maze_ing.py": ("except (OSError, ValueError)", "except OSError")}

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        if run.case.is_valid:
            return None
        crash = runs.verdict(run).crash
        if crash and not runs.habits.model and crash == runs.verdict(runs.habits.first[0]).crash:
            return None  # a valid config gives the same, so the rule crash has it
        return list(self._faults(run, runs))

    def _faults(self, run: Run, runs: Runs) -> Iterator[Finding]:
        case, (kind, reason, crash) = run.case, runs.verdict(run)
        if kind == "crashed" and crash:
            what = "a traceback ends in " if run.words.traceback else "it dies of "
            # With sys.exit it did answer, and only mlx makes a traceback of that.
            found = self.warning if crash.error.startswith("SystemExit") else self.error
            yield found(what + crash.error, _hint(run, crash, _SAY_IT), **place_of(crash))
        elif case.is_huge or not runs.results:
            return  # it may take its time; and with no maze at all, silence says nothing
        elif kind == "timed_out" and run.ending != "timeout":
            yield self.error(reason, kind="limit")
        elif run.content and case.must_refuse:
            yield self.warning("it wrote a maze for an invalid config",
                               "refuse the config with a message instead of using a default",
                               kind="accepted")
        elif kind == "timed_out" and not run.content:
            yield self.error(f"still running after {run.limit:g} s", _HINTS.get(
                case.kind, "check the config's values before generating"), kind="late")
        elif kind == "refused" and not runs.said(run):
            # At its menu, it may be that it has not looked at the config yet.
            is_sure = case.must_refuse and run.ending == "exited" and not run.keys
            yield (self.error if is_sure else self.warning)(
                "it gave no message", "print what is wrong", kind="silent")
