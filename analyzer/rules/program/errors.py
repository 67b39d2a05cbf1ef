"""The rules against tracebacks: on valid configs, and on those that an evaluator spoils."""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...evidence.case import Case
from ...evidence.run import Crash, Run
from ...model.result import Finding
from .base import RunRule
from .classify import NO_MODULE, near_own
from .runs import Runs

EXIT_IN_A_HOOK = ("mlx prints a traceback for everything that a hook raises, also for sys.exit. "
                  "Call mlx_loop_exit there instead.")


def _name_of(crash: Crash) -> str:
    return crash.error.partition(":")[0]


def _help_for(crash: Crash, runs: Runs) -> str:
    """Return what is known to help with a crash, which is usually nothing."""
    if missing := NO_MODULE.search(crash.error):
        name = missing[1].partition(".")[0]
        if name not in runs.own_modules and (near := near_own(name, runs.modules_beside)):
            return f"The import says {name}, and the project has {near}."
    for name in sorted(sys.stdlib_module_names.intersection(runs.own_modules)):
        if f"module '{name}'" in crash.error or f"from '{name}'" in crash.error:
            return f"The project's {name} has the name of a module of Python's standard library."
    return EXIT_IN_A_HOOK if _name_of(crash) == "SystemExit" else ""


def place_of(crash: Crash) -> dict[str, Any]:
    """Return the innermost line of the project's code, and a kind that tells crashes apart."""
    own = [(file, line) for file, line in crash.frames
           if not os.path.isabs(file) and not file.startswith("<")]
    name = _name_of(crash)
    if name == "RecursionError":
        # Where the stack runs out is a matter of chance. The outermost repeated call is the cause.
        own = [frame for frame in own if own.count(frame) > 1][:1] or own
    file, line = own[-1] if own else (None, None)
    kind = name if name == "RecursionError" else f"{name} {file}:{line}"
    return {"file": file and os.path.normpath(file), "line": line, "kind": kind}


class NoCrash(RunRule):
    """For a valid config, the program gives no traceback and gets no fatal signal.

    That holds before and after it writes the file, and on a second start in the same folder. A
    crash does not count if mazecheck's keys, its stand-in for mlx or this machine caused it.
    """

    id, block = "crash", "errors"
    gives_zero = True
    wanted = "The program never ends in a traceback."
    why = "A traceback during the evaluation gives the grade 0."
    fix = "Replay the run that the report names, and fix the line that the traceback shows."
    failing = {"a_maze_ing.py": ("        choice = input(",
                                 '        print("#" * config.output_file)\n'
                                 "        choice = input(")}

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        if not run.case.is_valid:
            return None
        kind, _, crash = runs.verdict(run)
        if kind != "crashed" or crash is None:
            return []
        if _name_of(crash) == "MemoryError":  # an evaluator's machine may have more than we allow
            return [self.warning("The program needs more memory than mazecheck gives to one run.",
                                 got=crash.error, kind="memory")]
        if run.case.starts_twice:
            headline = "The program crashes when it is started a second time in the same folder."
        elif run.is_whole:
            headline = "The program crashes on a valid config, after it has written the maze."
        else:
            headline = "The program crashes on a valid config."
        return [self.error(headline, _help_for(crash, runs), got=crash.error,
                           **place_of(crash))]


class BadConfig(RunRule):
    """For an invalid config, the program prints an error message and gives no traceback.

    A traceback, a hang, silence, or a maze for an ENTRY or EXIT outside the grid fails. A maze
    that uses some default value gets a warning. A traceback also fails when there is no argument,
    when OUTPUT_FILE cannot be written, or when a side is 1 or 2. It gets a warning when the config
    is a folder or a binary file.
    """

    id, block, part = "bad-config", "errors", "invalid"
    gives_zero = True
    wanted = "The program prints a clear error message, and no traceback."
    why = "Evaluators try invalid configs first, and a traceback there gives the grade 0."
    fix = "Check every value before you generate, and print one clear line for each error."
    failing = {"a_maze_ing.py": ("except (OSError, ValueError)", "except OSError")}

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        if run.case.is_valid:
            return None
        crash = runs.verdict(run).crash
        habits = runs.habits
        if crash and not habits.working_run and crash == runs.verdict(habits.first[0]).crash:
            return None  # a valid config gives the same, so the rule crash reports it
        return list(self._faults(run, runs))

    def watch(self, run: Run, finding: Finding) -> str:
        return {"late": "hang", "silent": "raise"}.get(finding.kind, "")

    def _faults(self, run: Run, runs: Runs) -> Iterator[Finding]:
        """Yield the finding about a run with an invalid or unusual config, if there is one."""
        case, (kind, reason, crash) = run.case, runs.verdict(run)
        if kind == "crashed" and crash:
            yield self._crashed(case, crash, runs)
        elif not runs.results:
            return  # where no config gives a maze, silence says nothing
        elif kind == "timed_out" and run.ending != "timeout":
            yield self.error("The program went over a limit, and mazecheck stopped it.",
                             got=reason, kind="limit")
        elif run.content and case.must_refuse:
            yield self._accepted(run, runs)
        elif kind == "timed_out" and not run.content:
            yield self.error("The program hangs on a config that it cannot use.", got=reason,
                             kind="late")
        elif kind == "refused" and not runs.said(run) and "screen-keeps-changing" in run.events:
            yield self.warning("The program was still drawing when mazecheck stopped it, and had "
                               "written no maze and no error message.", kind="drawing")
        elif kind == "refused" and not runs.said(run):
            # A program that waits at its menu may not have looked at the config yet.
            is_sure = case.must_refuse and run.ending == "exited" and not run.keys
            make = self.error if is_sure else self.warning
            yield make("The program writes no maze, and does not say why.", kind="silent")

    def _crashed(self, case: Case, crash: Crash, runs: Runs) -> Finding:
        special = _special_headline(case)
        usual = ("The program crashes on an invalid config." if case.must_refuse
                 else "The program crashes on an unusual config.")
        finding = self.error(special or usual, _help_for(crash, runs), got=crash.error,
                             **place_of(crash))
        # The configs that crash at one line are one entry, as far as one headline is true of them.
        finding = replace(finding, kind=f"{special} {finding.kind}".strip())
        if finding.file:
            finding = replace(finding, group=f"{self.id} {special} {finding.file}:{finding.line}")
        # With sys.exit the program did answer, and only mlx makes a traceback of that. A
        # MemoryError comes from our own limit.
        if _name_of(crash) in ("SystemExit", "MemoryError"):
            return replace(finding, severity="warning")
        return finding

    def _accepted(self, run: Run, runs: Runs) -> Finding:
        """Return the finding for an invalid config that the program wrote a file for."""
        if run.maze and _has_endpoint_outside(run.case) and not _moved_it_and_said_so(run, runs):
            return self.error("The program writes a maze for an ENTRY or EXIT outside the grid.",
                              wanted="The program prints an error message, and writes no maze.",
                              kind="outside")
        return self.warning("The program writes a file for an invalid config.",
                            wanted="The program prints an error message, and writes no maze.",
                            kind="accepted")


def _special_headline(case: Case) -> str:
    """Return the headline for a crash, if the case is not about a wrong line in the config."""
    if case.argument == "nothing":
        return "The program crashes when it is given no config."
    if case.argument != "config":
        return "The program crashes when it cannot read the config file."
    if case.output or case.in_place:
        return "The program crashes when it cannot write to OUTPUT_FILE."
    if case.kind == "thin":
        return "The program crashes on a config whose WIDTH or HEIGHT is 1 or 2."
    return ""


def _has_endpoint_outside(case: Case) -> bool:
    return not all(0 <= x < case.width and 0 <= y < case.height
                   for x, y in (case.entry, case.exit))


def _moved_it_and_said_so(run: Run, runs: Runs) -> bool:
    """Return whether the program printed a message, and went on with endpoints inside the grid."""
    maze = run.maze
    return maze is not None and bool(runs.said(run)) and all(
        point and maze.grid.holds(*point[:2]) for point in (maze.entry, maze.exit))
