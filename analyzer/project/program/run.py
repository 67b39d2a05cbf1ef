"""One trial, from laying out its files to what it did."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...maze.reading.maze import parse_maze
from ...maze.reading.mazefile import MazeFile
from ...model.errors import InputError
from ...running.server import Launch, Server
from ...running.session import Session, State
from ...running.stage import Stage
from ...running.transcript import Words
from ..folder import PROGRAM
from .configs import Template, config_for
from .keys import Key, Keyboard
from .plan import Trial

# Longer than any file that is asked for, so that what is left of it shows.
OLD_FILE = b"D" + b"5" * 998 + b"7\n\n0,0\n999,0\n" + b"E" * 999 + b"\n"
DECOY_SIZE = 16, 14
_MOST_STRAYS = 20


class Run(NamedTuple):
    trial: Trial
    config: str | None = None
    arguments: tuple[str, ...] = ()
    ending: State = "exited"
    exit_code: int | None = 0
    content: bytes | None = None
    maze: MazeFile | None = None
    stray_name: str = ""  # where it wrote its maze, if not to OUTPUT_FILE
    is_oversized: bool = False
    was_rewritten: bool = False
    was_writing: bool = False  # its file was still changing in the last third of the run
    words: Words = Words()
    events: frozenset[str] = frozenset()
    missing: tuple[str, ...] = ()
    keys: tuple[Key, ...] = ()
    seconds: float = 0.0
    is_faithful: bool = True  # it is what a person would have seen

    @property
    def is_whole(self) -> bool:
        return self.maze is not None and not self.maze.bad_lines


class Manner(NamedTuple):
    """How a trial is run."""

    limit: float
    rest: float  # seconds after which a whole file that has not changed ends the run
    haste: str = ""  # for a quick run: how much of an animation it leaves out
    cuts: bool = False  # it ends at its first pause with a whole file
    is_alone: bool = False
    generates: bool = False
    script: Sequence[Key] | None = None


class Layout(NamedTuple):
    config: str | None
    files: dict[str, bytes | None]
    arguments: tuple[str, ...]
    output: str


def lay_out(template: Template, trial: Trial) -> Layout:
    name, output = template.name, trial.output or template.output_name
    config = config_for(template, trial)
    files: dict[str, bytes | None] = {name: config.encode()}
    if trial.kind == "own" and os.path.dirname(output):
        files[os.path.dirname(output) + "/"] = b""  # git keeps no empty folder
    if not output.endswith(".py") and output != name:
        files[output] = OLD_FILE if trial.has_old_file else None
    if trial.argument == "other-name":
        decoy = trial._replace(width=DECOY_SIZE[0], height=DECOY_SIZE[1], entry=(0, 0),
                               exit=(1, 0))
        files[name] = config_for(template, decoy).encode()
        name = os.path.join(os.path.dirname(name), "another" + os.path.splitext(name)[1])
        files[name] = config.encode()
    elif trial.argument in ("absent", "folder", "binary"):
        files[name] = bytes(range(255, -1, -1)) if trial.argument == "binary" else None
        files.update({f"{name}/": b""} if trial.argument == "folder" else {})
        return Layout(None, files, (name,), output)
    return Layout(config, files, () if trial.argument == "nothing" else (name,), output)


def _parsed(content: bytes | None) -> MazeFile | None:
    with suppress(InputError):
        return parse_maze(content) if content else None
    return None


class OutputFile:
    """The maze that a run is writing."""

    def __init__(self, server: Server, name: str, trial: Trial) -> None:
        self._workspace, self._name = server.workspace, name
        self._limit = 2**16 + 8 * min(trial.width * trial.height, 2**20)
        self._version: object = None
        self.content: bytes | None = None
        self.maze: MazeFile | None = None
        self.stray_name, self.changed = "", time.monotonic()
        self.first_whole: bytes | None = None
        self.is_oversized = False

    def is_whole(self, looks_around: bool = False) -> bool:
        """Looking around finds a maze that was written under another name."""
        name = self.stray_name or self._name
        if (version := self._workspace.version(name)) != self._version or looks_around:
            self.changed = self.changed if version == self._version else time.monotonic()
            self._version = version
            self._read(name)
        if looks_around and self.content is None:
            self._find_stray()
        is_whole = self.maze is not None and not self.maze.bad_lines
        self.first_whole = self.first_whole or (self.content if is_whole else None)
        return is_whole

    def _read(self, name: str) -> None:
        content = self._workspace.written(name, self._limit)
        if content != self.content:
            self.is_oversized = len(content or b"") > self._limit
            self.content, self.maze = content, None if self.is_oversized else _parsed(content)

    def _find_stray(self) -> None:
        for _, (name, size) in zip(range(_MOST_STRAYS), self._workspace.changes()):
            maze = _parsed(self._workspace.written(name, size)) if size <= self._limit else None
            if maze and not maze.bad_lines:
                self.stray_name = name
                return self._read(name)


def launch_of(server: Server, layout: Layout, trial: Trial, is_fork: bool, **more: str) -> Launch:
    variables = {"PYTHONHASHSEED": str(trial.hash_seed),
                 "MAZECHECK_WATCH": os.path.join(server.work, layout.output), **more}
    return Launch([server.host.python.executable, PROGRAM, *layout.arguments], variables, is_fork)


def reach_maze(session: Session, output: OutputFile, keyboard: Keyboard, manner: Manner) -> State:
    """Let it run, with a key whenever it waits, until there is a maze or never will be."""
    def is_done(is_idle: bool) -> bool:
        session.is_patient = not (output.is_whole() or keyboard.pressed)
        return output.is_whole() and (
            is_idle and manner.cuts or time.monotonic() - output.changed > manner.rest)

    while True:
        state = session.advance(manner.limit, is_done)
        if output.is_whole(looks_around=True) or state not in ("waiting", "resting"):
            return state
        if state == "waiting":
            if not (key := keyboard.next(session)):
                return state
            session.press(key.name)


def run_trial(stage: Stage, template: Template, trial: Trial, manner: Manner) -> Run:
    layout, keyboard = lay_out(template, trial), Keyboard(manner.generates, manner.script)
    is_fork = bool(manner.haste) and trial.hash_seed == 1  # forks share their hash seed
    with stage.server(layout.files, manner.is_alone) as server:
        output = OutputFile(server, layout.output, trial)
        launch = launch_of(server, layout, trial, is_fork, MAZECHECK_HASTE=manner.haste)
        with stage.session(server, launch) as session:
            ending = reach_maze(session, output, keyboard, manner)
            seconds, quiet = session.seconds, time.monotonic() - output.changed
    # With next to no queuing for a core, a busy machine was not the cause.
    had_core = manner.is_alone or session.delayed is not None and session.delayed < seconds / 5
    return Run(
        trial, layout.config, layout.arguments, ending, session.exit_code, output.content,
        output.maze, output.stray_name, output.is_oversized,
        was_rewritten=output.first_whole not in (None, output.content),
        was_writing=output.content is not None and quiet < seconds / 3,
        words=session.transcript.words(server.work), events=frozenset(session.events),
        missing=tuple(dict.fromkeys(session.missing)), keys=tuple(keyboard.pressed),
        seconds=seconds,
        is_faithful=not manner.haste and ending != "cut" and (ending != "timeout" or had_core),
    )
