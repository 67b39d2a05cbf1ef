"""Driving one run, in a terminal or a window: wait until it settles, press keys, observe."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from copy import copy
from typing import TYPE_CHECKING, Literal, NamedTuple

from ...evidence import keys as notation
from ...evidence.case import Case
from ...evidence.configs import Template
from ...evidence.folder import PROGRAM
from ...evidence.python import Pythons
from ...evidence.run import Crash, State
from ...model.grid import Grid
from ...running import timeouts
from ...running.hook.request import Request
from ...running.runner import Files, Runner
from ...running.server import HASH_SEED, Server
from ...running.session import Listener, Session
from ...running.transcript import traceback_in
from .constants import Constant
from .layout import Layout, lay_out
from .output_file import OutputFile
from .run_log import log_run

if TYPE_CHECKING:
    from ..screen.frame import Frame
    from ..screen.terminal import Terminal

PATIENT = 150  # times that a screen which keeps changing gets a few more seconds of its own clock
_FLOOD = 1000  # lines of output, from which repeated lines are dropped
_SECONDS_FOR_PIXELS = 2  # past the run's limit, so that a run at its limit can still send them
_CHARACTERS_BESIDE_A_WINDOW = 3000  # of the terminal's output, read with a window's texts


class Launcher(NamedTuple):
    """All that it takes to start a student's program, and to guess its keys."""

    runner: Runner
    pythons: Pythons
    template: Template
    timeout: float
    script: str = PROGRAM  # relative to `home`
    home: str = ""  # the folder of the project in which it starts
    named_keys: Mapping[str, str] = {}  # the keys of mazecheck.toml
    constants: tuple[Constant, ...] = ()
    removed: Files = {}  # from its copy
    # What its first runs have shown.
    needs_real_sleeps: bool = False  # it gives no maze if they are skipped
    saves_without_keys: bool = False
    polls_before_saving: bool = True  # it looks for keys while it has no file yet
    has_title: bool = False  # an animation that goes on until a key is pressed
    skips_title: bool = False  # a quick run may press its first key as soon as it is looked for

    def layout(self, case: Case) -> Layout:
        """Return the files and the arguments that the program gets for a case."""
        return lay_out(self.template, case)

    def without_seeds(self) -> "Launcher":
        """Return a launcher whose configs have no seed."""
        return self._replace(template=self.template._replace(takes_seed=False))


class RunOptions(NamedTuple):
    """How long a run is waited for, and how it starts. The defaults make a faithful run."""

    limit: float  # seconds
    rest: float = float("inf")  # seconds after which a whole file that stays the same ends it
    is_fork: bool = False  # of a Python that has started already, if the case allows that
    keeps_screen: bool = False  # so that `Driver.frames` can return it
    patience: int = PATIENT
    # With a whole file, it may end early: at its next sleep, or when it closes that file.
    stops_at: Literal["end", "sleep", "close"] = "end"
    is_alone: bool = False  # no other run is going on


def may_fork(case: Case) -> bool:
    """Return whether a fork can stand for a new process in this case."""
    return case.hash_seed == HASH_SEED and not (case.in_real_time or case.starts_twice)


class Driver:
    """One running program: presses its keys, and reads its screen and its maze file."""

    def __init__(
        self, launcher: Launcher, case: Case, options: RunOptions, session: Session,
        output: OutputFile, layout: Layout, terminal: "Terminal | None" = None,
    ) -> None:
        self.case, self.session, self.output, self.layout = case, session, output, layout
        self._launcher, self._options, self._terminal = launcher, options, terminal
        self.limit, self.patience = options.limit, options.patience
        self._frames: "list[Frame] | None" = None
        self.state: State = "cut"
        self.pressed = ""  # all keys so far
        self.seconds_for_file = 0.0
        self.survived: Crash | None = None  # of a thread, after which the program has gone on
        self.screen_keeps_changing = self.ends_at_a_crash = False
        # Returns the maze on the screen, if any. A screen that is never still has settled with it.
        self.sight: Callable[[Driver], object] = lambda _: None
        if options.is_fork:
            expects_file = case.is_valid or launcher.saves_without_keys
            session.polls_while_generating = launcher.polls_before_saving and expects_file
            session.skips_title = launcher.skips_title and not options.keeps_screen

    def settle(self) -> None:
        """Let the program go on until it ends or waits for a key, and set `self.state`.

        If its screen keeps changing while it waits, it gets up to `self.patience` more turns,
        until the same maze is seen twice in a row.
        """
        deadline = self.session.seconds + timeouts.CHANGING_SCREEN * self.limit
        maze: object = None
        is_at_title = self._launcher.has_title and not self.pressed
        for turn in range(1 if is_at_title else self.patience):
            self._frames = None
            self.state = self.session.advance(self.limit, self._is_done)
            if self.state == "timeout":
                return
            self.screen_keeps_changing = (
                self.state == "waiting" and self.session.screen_keeps_changing)
            if not self.screen_keeps_changing:
                return
            if self._is_file_still_to_come():
                continue
            # Looking for a maze is slow. Until there is one, only turns 0, 1, 2, 4, 8... do it.
            if maze is None and turn.bit_count() > 1 and self.session.seconds < deadline:
                continue
            before, maze = maze, self.sight(self)
            if maze is not None and maze == before:
                self.screen_keeps_changing = False
                return
            needs_second_look = before is None and maze is not None
            if self.session.seconds > deadline and not needs_second_look:
                return

    def _is_file_still_to_come(self) -> bool:
        """Return whether the program will write its file if it is only left alone."""
        expects_maze = self.case.is_valid and not self.case.may_refuse
        return self._launcher.saves_without_keys and expects_maze and not self.output.is_whole()

    def _is_done(self, is_idle: bool) -> bool:
        """Return whether the run has shown enough. `is_idle` says that it sleeps or polls now."""
        if self.ends_at_a_crash and (crash := self.crash()) and crash.is_whole:
            return True
        is_whole = self.output.is_whole()
        self.session.may_be_generating = not (is_whole or self.pressed)
        if not is_whole:
            if self.session.polls:
                self.session.events.add("polls-early")
            return False
        self.seconds_for_file = self.seconds_for_file or self.session.seconds
        # A window that is not mlx's gets no key of ours, so its loop would never end.
        has_other_window = self._options.is_fork and "graphics" in self.session.events
        if is_idle and (self._options.stops_at != "end" or has_other_window):
            return True
        # A program that looks for keys comes to wait for them, however slowly it draws.
        if self.session.looks_for_keys:
            return False
        return time.monotonic() - self.output.changed > self._options.rest

    def park(self) -> bool:
        """Ask the waiting program to serve forks of itself, and return whether it does."""
        if self._terminal and self.is_waiting:
            self.frames()  # once for all of the forks
        return self.is_waiting and self.session.park(self.limit)

    @contextmanager
    def fork(self) -> Iterator["Driver"]:
        """Yield a copy of this parked run, which waits at the same prompt."""
        fork = copy(self)
        fork.output = copy(self.output)
        fork._terminal = self._terminal.copy() if self._terminal else None
        listener = fork._terminal.add if fork._terminal else None
        with self.session.fork(self.limit, listener) as fork.session:
            yield fork
            fork.write_log("a fork at its first wait")

    def write_log(self, start: str) -> None:
        """Add this run's line to the trace. `start` says how it started."""
        log_run(self.case, start, self.pressed, self.state, self.session, self.output)

    def press(self, keys: str, until: Callable[[], bool] = lambda: False) -> None:
        """Press each key, or type each line, once the program waits. Stop if `until` is true."""
        for _ in self.strokes(keys, until):
            pass

    def strokes(self, keys: str, until: Callable[[], bool]) -> Iterator[None]:
        """Do as `press` does, and yield each time that the program has settled."""
        pending = notation.split(keys)
        while pending and self.is_waiting and not until():
            stroke = notation.first_line(pending) if self.reads_lines else pending[:1]
            del pending[:len(stroke)]
            if self.reads_lines and stroke[-1] not in notation.LINE_ENDS:
                stroke.append(notation.ENTER)
            self.pressed += "".join(stroke)
            self.session.press("".join(stroke))
            self.settle()
            yield

    @property
    def is_waiting(self) -> bool:
        """Return whether the program waits for a key, and has time left."""
        return self.state == "waiting" and self.session.seconds < self.limit

    @property
    def is_window(self) -> bool:
        """Return whether the program waits in an mlx window."""
        return self.state == "waiting" and self.session.reads == "window"

    @property
    def reads_lines(self) -> bool:
        """Return whether the program gets keys only after Enter."""
        return self.session.reads_lines

    @property
    def is_settled(self) -> bool:
        """Return whether our screen holds all that the program meant to draw."""
        if self.screen_keeps_changing or (self._terminal and self._terminal.is_lossy):
            return False
        return self.state in ("waiting", "resting", "exited")

    def frames(self) -> "list[Frame]":
        """Return pictures of the windows, the largest first, or else one of the terminal.

        The run must have been started with the option `keeps_screen`.
        """
        from ..screen.frame import frame_of_window

        assert self._terminal
        if self._frames is None and self.is_window:
            windows = self.session.windows(self.limit + _SECONDS_FOR_PIXELS)
            self._frames = [frame_of_window(window) for window in windows if window.data]
        elif self._frames is None:
            self._frames = [self._terminal.frame()]
        return self._frames

    def has_file(self) -> bool:
        """Return whether the run has written a whole maze file, under any name."""
        return self.output.is_whole(looks_around=True)

    def written(self) -> Grid | None:
        """Return the grid that the maze file holds now, if any."""
        self.has_file()
        return self.output.maze.grid if self.output.maze else None

    def printed(self) -> str:
        """Return the text since the last key, with a traceback's files named as in the project."""
        return self.session.transcript.since_mark().replace(f'"{self.session.server.work}/', '"')

    def text(self) -> str:
        """Return what a person can read now, in the terminal and in the windows."""
        if self.is_window:
            in_terminal = self.session.transcript.text()[-_CHARACTERS_BESIDE_A_WINDOW:]
            return "\n".join([in_terminal, *self.session.texts])
        lines = self.printed().split("\n")
        if len(lines) > _FLOOD:  # what is drawn again and again must not push a menu out
            lines = list(reversed(dict.fromkeys(reversed(lines))))
        return "\n".join(lines)

    def crash(self) -> Crash | None:
        """Return the traceback that the program has printed since the last key, if any."""
        crash = traceback_in(self.printed())
        return None if crash == self.survived else crash


@contextmanager
def started(
    launcher: Launcher, case: Case, options: RunOptions, listener: Listener | None = None,
    request: Request = Request(),
) -> Iterator[Driver]:
    """Yield the program, just started on a case in a clean copy.

    `request` holds what else the hook is to do, such as counting the work.
    """
    with clean_copy(launcher, case, options) as server:
        with started_in(server, launcher, case, options, listener, request) as driver:
            yield driver


@contextmanager
def clean_copy(launcher: Launcher, case: Case, options: RunOptions) -> Iterator[Server]:
    """Yield a server whose copy of the project holds the files of the case."""
    layout = launcher.layout(case)
    files = {os.path.join(launcher.home, name): data for name, data in layout.files.items()}
    with launcher.runner.copy({**launcher.removed, **files}, options.is_alone) as server:
        if case.argument == "unreadable":
            os.chmod(os.path.join(server.workspace.work, launcher.home, layout.arguments[0]), 0)
        yield server


@contextmanager
def started_in(
    server: Server, launcher: Launcher, case: Case, options: RunOptions,
    listener: Listener | None = None, request: Request = Request(),
) -> Iterator[Driver]:
    """Start the program in the server's copy, which is not cleaned first. Yield its driver."""
    terminal = None
    if options.keeps_screen:
        from ..screen.terminal import Terminal  # pyte is slow to load

        terminal = Terminal()
        listener = terminal.add
    layout = launcher.layout(case)
    output = os.path.join(launcher.home, layout.output)
    request = request._replace(
        command=[server.host.python.executable, launcher.script, *layout.arguments],
        variables={"PYTHONHASHSEED": str(case.hash_seed)},
        folder=launcher.home,
        is_fork=options.is_fork and may_fork(case),
        terminal=case.terminal,
        echoes=listener is not None,
        config=os.path.normpath(os.path.join(server.work, launcher.home, launcher.template.name)),
        output=os.path.normpath(os.path.join(server.work, output)),
        entropy=case.entropy,
        clock_ahead=launcher.runner.next_clock_ahead(),
        real_sleeps=case.in_real_time or launcher.needs_real_sleeps,
        draws_windows=options.keeps_screen,
        reports_imports=case.kind == "example" and not options.is_fork,
        reports_close=options.stops_at == "close",
        find_place=case.watch)
    with closing(Session(server, request, listener)) as session:
        file = OutputFile(server.workspace, output, case.width * case.height)
        driver = Driver(launcher, case, options, session, output=file, layout=layout,
                        terminal=terminal)
        yield driver
        if not request.jobs:  # each run of a batch gets a line of its own
            driver.write_log("a fork at the start" if request.is_fork else "a new process")
