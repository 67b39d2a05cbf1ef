"""One trial, in a fresh copy, with a minimal environment."""

import os
import shutil
import sys
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from ..check import check_content
from ..grid import Grid
from ..options import Config, Options
from ..reading.maze import parse_maze
from ..result import Result
from . import sandbox
from .configs import CONFIG_NAME, Template, config_for
from .driver import Launch, Trace, drive
from .interpreter import Interpreter
from .plan import NO_FILE, Trial
from .scratch import remove, scratch_folder

PROGRAM = "a_maze_ing.py"


class Setup(NamedTuple):
    """What is the same for every submission."""

    interpreter: Interpreter
    sandbox: sandbox.Sandbox | None
    options: Options
    runs: int
    timeout: float
    as_is: bool
    stop: Event


class Run(NamedTuple):
    trial: Trial
    config: str | None
    trace: Trace
    result: Result | None  # of the file, if the config was valid and one was written

    @property
    def has_maze(self) -> bool:
        return self.result is not None and self.result.status != "unchecked"

    def grid(self) -> Grid:
        """Only for a run that has a maze."""
        return parse_maze(self.trace.content or b"").grid


def run_trial(
    setup: Setup, master: str, template: Template, trial: Trial, is_patient: bool
) -> Run:
    config = None if trial.name == NO_FILE else config_for(template, trial)
    with scratch_folder() as scratch:
        work, temp = os.path.join(scratch, "work"), os.path.join(scratch, "tmp")
        os.mkdir(temp)
        shutil.copytree(master, work, symlinks=True, copy_function=shutil.copy)
        remove(os.path.join(work, template.output_name))
        remove(os.path.join(work, CONFIG_NAME))
        if config is not None:
            with open(os.path.join(work, CONFIG_NAME), "x", encoding="utf-8") as file:
                file.write(config)
        command, environment = _command(setup, work, temp)
        trace = drive(Launch(command, work, environment, template.output_name,
                             setup.timeout, is_patient), setup.stop)
    inside = sandbox.WORK if setup.sandbox else work
    trace = trace._replace(log=trace.log.replace(f'"{inside}/', '"'))
    result = None
    if trial.kind != "invalid" and trace.content is not None:
        result = check_content(trace.content, options_for(trial, setup.options), trial.name)
    return Run(trial, config, trace, result)


def options_for(trial: Trial, options: Options) -> Options:
    config = Config(path=CONFIG_NAME, width=trial.width, height=trial.height,
                    entry=trial.entry, exit=trial.exit, output_file="",
                    perfect=trial.perfect)
    # Moving an entry off the 42 is as fair an answer as refusing it.
    excused = ("config",) if trial.kind == "on-42" else ()
    return replace(options, config=config, ignore=(*options.ignore, *excused))


def _command(setup: Setup, work: str, temp: str) -> tuple[list[str], dict[str, str]]:
    python = setup.interpreter
    command, hook = [python.executable, PROGRAM, CONFIG_NAME], sandbox.HOOK
    if setup.sandbox:
        command = setup.sandbox.wrap(command, work, temp)
        temp, hook = sandbox.TEMP, sandbox.INNER_HOOK
    environment = {
        "PATH": f"{os.path.dirname(python.executable)}:/usr/local/bin:/usr/bin:/bin",
        "HOME": temp, "TMPDIR": temp, "TERM": "xterm-256color",
        "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
        "PYTHONPATH": hook, "PYTHONUSERBASE": python.user_base, "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "dummy",
        # Each thread reserves address space, which is limited.
        "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2",
        "MAZECHECK_AS_IS": "1" if setup.as_is else "",
    }
    if libraries := os.environ.get("LD_LIBRARY_PATH"):  # some Pythons need it to start
        environment["LD_LIBRARY_PATH"] = libraries
    return command, environment
