"""--replay: one run again, in a copy, with its screen and keys on the user's own terminal."""

import os
import select
import sys
import termios
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..collect.program import plan
from ..collect.program.driver import Driver, RunOptions, started_in
from ..collect.program.program import Program
from ..collect.program.single import ready_copy, record_of
from ..collect.setup import Setup
from ..collect.tasks import only_the_program
from ..evidence.case import SHOWS_THE_SCREEN, Case, case_from_json
from ..evidence.run import Run
from ..evidence.variations import comment_cases
from ..grade import new_evidence, opened, rules_for
from ..model.errors import InputError, Unavailable
from ..model.result import Finding, Result
from ..model.words import joined, printable
from ..reports import entry_text
from ..reports.entries import entries_of
from ..rules.program.replayed import findings_about
from . import console, memory
from .request import FAILED, PASSED, Refusal, Request

_ALL_DAY = 86_400.0
_PATIENCE = 3  # with a screen that keeps changing, since a person is watching it


def replay(request: Request, setup: Setup) -> int:
    """Show one run, say whether its fault showed again, and return the exit code."""
    path = (*request.paths, os.curdir)[0]
    with opened(path, setup) as folder:
        rules = rules_for(setup._replace(is_evaluation=False))
        evidence = new_evidence(path, folder, setup, rules)
        with only_the_program(evidence, setup) as program:
            if isinstance(program, Unavailable):
                raise InputError(program.reason, program.hint, path=path)
            case = _find(str(request.replay), path, program, setup.runs)
            others = [case.compared_with.but(is_faithful=True)] if case.compared_with else []
            evidence.habits = program.habits
            evidence.runs = [*program.habits.first, *map(program.run, others)]
            run = _shown_run(program, case, setup.timeout)
        if case.purpose == SHOWS_THE_SCREEN:
            return _say_what_the_screen_showed(run)
        findings = findings_about(run, evidence)
    _say_what_showed(findings, path, request)
    return FAILED if any(found.severity == "error" for found in findings) else PASSED


def _find(label: str, path: str, program: Program, count: int) -> Case:
    """Return the case that the last report gave this label, or else the one in the plan."""
    habits = program.habits
    with suppress(KeyError, TypeError):
        return case_from_json((memory.recall(path) or memory.Memory()).examples[label])
    cases = [run.case for run in habits.first]
    cases += comment_cases(cases[0], habits.template)
    for step in plan.steps(habits, count, program.mode, wants_all=True):
        cases += step
    for case in cases:
        if case.label == label:
            return case
    raise Refusal(f"There is no run {label} for this project on this machine. Run mazecheck "
                  "--evaluate here, and copy the replay command from the new report.")


def _shown_run(program: Program, case: Case, timeout: float) -> Run:
    """Return the run as it was before the user got the keyboard."""
    launcher, saving_keys = program.launcher, program.habits.saving.keys
    options = RunOptions(timeout, patience=_PATIENCE)
    shown = case
    if sys.stdout.isatty() and not case.is_own:
        shown = case.but(terminal=console.terminal_size())
    with ready_copy(launcher, shown, saving_keys, options) as server:
        with started_in(server, launcher, shown, options, _show) as driver:
            console.say(f"Running: python3 a_maze_ing.py {' '.join(driver.layout.arguments)}")
            console.to_stderr("".join(f"  | {printable(line)}\n"
                                      for line in (driver.layout.config or "").splitlines()))
            driver.settle()
            driver.press(case.keys or saving_keys)
            driver.has_file()
            run = record_of(driver, options, time.monotonic() - driver.output.changed)
            _hand_over(driver)
    return run._replace(case=case)


def _show(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _hand_over(driver: Driver) -> None:
    """Give the keyboard to the user until the program ends, if it waits in a terminal."""
    session = driver.session
    if driver.is_window:
        console.say("The program waits in its window, which a replay cannot show.")
    elif driver.is_waiting and sys.stdin is not None and sys.stdin.isatty():
        _show(b"\n")
        console.say("The program waits for your keys. Quit the program to see the result of the "
                    "replay.")
        with _raw_terminal() as keyboard:
            while session.advance(_ALL_DAY, lambda _: True) in ("waiting", "cut", "resting"):
                if select.select([keyboard], [], [], 0)[0]:
                    if not (typed := os.read(keyboard, 4096)):
                        break
                    session.type(typed)
                time.sleep(0.005)
    if sys.stdout.isatty():  # the program may have left colours on, or hidden the cursor
        _show(b"\x1b[0m\x1b[?25h")
    _show(b"\n")


def _say_what_the_screen_showed(run: Run) -> int:
    """Return the exit code of a replay that is about the picture or the menu."""
    if crash := run.words.traceback:
        console.write(f"A traceback showed in this run: {printable(crash.error)}\n")
        return FAILED
    console.write("No traceback showed in this run. A replay does not judge the picture or the "
                  "keys.\nLook at the screen above, or run mazecheck --failed.\n")
    return PASSED


def _say_what_showed(findings: list[Finding], path: str, request: Request) -> None:
    style, lines = console.style(request.color, piped_columns=80), []
    for entry in entries_of(Result(path=path, status="fail", rules={}, findings=tuple(findings))):
        lines += [*entry_text.in_full(entry, style, path), ""]
    if findings:
        rules = joined(list(dict.fromkeys(found.rule for found in findings)))
        closing = f"A fault showed in this run: {rules}."
    else:
        closing = "No fault showed in this run."
    console.write("\n".join([*lines, *entry_text.wrapped(closing, style), ""]))


@contextmanager
def _raw_terminal() -> Iterator[int]:
    keyboard = sys.stdin.fileno()
    modes = termios.tcgetattr(keyboard)
    try:
        tty.setraw(keyboard, termios.TCSADRAIN)
        yield keyboard
    finally:
        termios.tcsetattr(keyboard, termios.TCSADRAIN, modes)
