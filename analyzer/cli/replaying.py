"""--replay: one run again, in a copy, with its screen and keys on the user's own terminal."""

import os
import select
import sys
import termios
import time
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from ..check import check_content
from ..collect.program import plan
from ..collect.program.driver import Driver, RunOptions, started
from ..collect.program.program import Program
from ..collect.setup import Setup
from ..collect.tasks import only_the_program
from ..evidence.case import Case, case_from_json
from ..evidence.variations import comment_cases
from ..grade import new_evidence, opened
from ..model.errors import InputError, Unavailable
from ..model.options import Config
from ..model.words import nearest, printable, some
from ..reports import Report
from . import console, memory
from .reporting import deliver, window
from .request import FAILED, PASSED, Refusal, Request

_ALL_DAY = 86_400.0


def replay(request: Request, setup: Setup) -> int:
    path = (*request.paths, os.curdir)[0]
    with opened(path, setup) as folder, only_the_program(
        new_evidence(path, folder, setup, ()), setup
    ) as program:
        if isinstance(program, Unavailable):
            raise InputError(f"{path} {program.reason}", program.hint)
        case = _find(str(request.replay), path, program, setup.runs)
        if sys.stdout.isatty() and not case.is_own:
            case = case.but(terminal=console.terminal_size())
        with started(program.launcher, case, RunOptions(_ALL_DAY, patience=3), _show) as driver:
            console.say(f"run {case.label}: python3 a_maze_ing.py "
                        f"{' '.join(driver.layout.arguments)}")
            console.to_stderr("".join(f"  | {printable(line)}\n"
                                      for line in (driver.layout.config or "").splitlines()))
            _watch(driver, case.keys or program.habits.saving.keys, setup.timeout)
            crash = driver.session.transcript.words("").traceback
            content = driver.output.first_whole or driver.output.content
    if crash:
        console.say(f"it gave a traceback: {crash.error}")
    if not (content and case.is_valid):
        console.say("it wrote a file" if content else "it wrote no file")
        return FAILED if crash else PASSED
    config = Config(path="its config", width=case.width, height=case.height, entry=case.entry,
                    exit=case.exit, output_file="", perfect=case.perfect)
    result = check_content(content, replace(setup.options, config=config),
                           f"the maze of run {case.label}", window(request))
    return max(deliver(Report([result]), request), FAILED if crash else PASSED)


def _find(name: str, path: str, program: Program, count: int) -> Case:
    """Return it from among the runs that the last report named, or else from the plan."""
    habits, named = program.habits, (memory.recall(path) or memory.Memory()).examples
    with suppress(KeyError, TypeError, ValueError):
        return case_from_json(named[name])
    cases = [*(run.case for run in habits.first),
             *sum(plan.steps(habits, count, program.mode), []),
             *comment_cases(habits.first[0].case, habits.template)]
    if case := next((each for each in cases if each.label == name), None):
        return case
    names = list(dict.fromkeys([*named, *(each.label for each in cases)]))
    near = [each for each in names if name in each or nearest(name, [each])] or names
    raise Refusal(f"there is no run {name}; there are {some(near, 8)}")


def _show(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _watch(driver: Driver, keys: str, timeout: float) -> None:
    """Press its keys; then hand the keyboard to the user, if there is one."""
    session = driver.session
    driver.limit = timeout
    driver.settle()
    driver.press(keys)
    driver.has_file()
    if driver.state == "timeout":
        console.say(f"it was stopped after {timeout:g} s")
    elif driver.is_window:
        console.say("it waits in its window, which only our stand-in for mlx has drawn")
    elif driver.is_waiting and sys.stdin is not None and sys.stdin.isatty():
        with _raw_terminal() as keyboard:
            while session.advance(_ALL_DAY, lambda _: True) in ("waiting", "cut", "resting"):
                if select.select([keyboard], [], [], 0)[0]:
                    if not (typed := os.read(keyboard, 4096)):
                        break
                    session.type(typed)
                time.sleep(0.005)
        driver.has_file()
    if sys.stdout.isatty():  # whatever state it has left the terminal in
        _show(b"\x1b[0m\x1b[?25h")
    _show(b"\n")


@contextmanager
def _raw_terminal() -> Iterator[int]:
    keyboard = sys.stdin.fileno()
    modes = termios.tcgetattr(keyboard)
    try:
        tty.setraw(keyboard, termios.TCSADRAIN)
        yield keyboard
    finally:
        termios.tcsetattr(keyboard, termios.TCSADRAIN, modes)
