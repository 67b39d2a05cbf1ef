"""Driving one run, in a terminal or a window: wait until it settles, press keys, observe."""

import logging
import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from ...evidence import keys as notation
from ...evidence.configs import Template
from ...evidence.folder import PROGRAM
from ...evidence.python import Pythons
from ...evidence.run import Crash, Run, State
from ...evidence.case import Case
from ...model.grid import Grid
from ...running import timeouts
from ...running.runner import Files, Runner
from ...running.scratch import require_room
from ...running.server import Launch
from ...running.session import Listener, Session
from ...running.transcript import traceback_in
from .constants import Constant
from .layout import Layout, lay_out
from .output_file import OutputFile

if TYPE_CHECKING:
    from ..screen.frame import Frame
    from ..screen.terminal import Terminal

log = logging.getLogger("mazecheck")

PATIENT = 150  # times that a restless screen is given a few more seconds of its own clock
_FLOOD = 1000  # lines
_SPARE_MEMORY = 64 * 2**20  # for a huge grid, so that it runs out quickly


class Launcher(NamedTuple):
    """All that it takes to start a student's program, and to guess its keys."""

    runner: Runner
    pythons: Pythons
    template: Template
    timeout: float
    script: str = PROGRAM  # relative to `home`
    home: str = ""  # the folder of the project in which it starts
    told: Mapping[str, str] = {}  # the keys of mazecheck.toml
    constants: tuple[Constant, ...] = ()
    takes_seed: bool = True
    removed: Files = {}  # from its copy


class RunOptions(NamedTuple):
    """How a case is run. The defaults make a faithful run."""

    limit: float
    rest: float = float("inf")  # seconds after which a whole file that stays the same ends it
    is_fork: bool = False  # of a Python that has started already
    cuts: bool = False  # it ends at its first pause with a whole file
    ends_at_file: bool = False  # or already where it closes that
    is_alone: bool = False  # on the machine
    watches: bool = False  # its screen is kept
    patience: int = PATIENT
    awaits_file: bool = False  # it needs no key to write one, so an animation is sat out
    generates_while_polling: bool = True  # for keys, before it writes its file
    variables: Mapping[str, str] = {}  # that tell the hook what else to do
    files: Files = {}  # to add beside its config


class Driver:
    """One started run."""

    def __init__(
        self, session: Session, output: OutputFile, layout: Layout, options: RunOptions,
        terminal: "Terminal | None",
    ) -> None:
        self.session, self.output, self.layout = session, output, layout
        self._options, self._terminal = options, terminal
        self.limit, self.patience = options.limit, options.patience
        self._frames: "list[Frame] | None" = None
        self.state: State = "cut"
        self.pressed, self.seconds_for_file = "", 0.0
        self.survived: Crash | None = None  # of a thread, after which it has gone on
        self.is_restless = self.ends_at_a_crash = False
        # What tells that a screen which is never still has settled: the maze on it, if any.
        self.sight: Callable[[Driver], object] = lambda _: None

    def settle(self) -> None:
        """Let it go on until it ends, or waits for a key."""
        deadline = self.session.seconds + timeouts.RESTLESS_SCREEN * self.limit
        seen: object = None
        for count in range(self.patience):
            self._frames = None
            self.state = self.session.advance(self.limit, self._is_done)
            if self.state == "timeout":
                return
            self.is_restless = self.state == "waiting" and self.session.is_restless
            if self.is_restless and self._options.awaits_file and not self.output.is_whole():
                continue
            if not self.is_restless:
                return
            # Looking for a maze that is not there yet is dear, so it gets ever rarer.
            if seen is None and count.bit_count() > 1 and self.session.seconds < deadline:
                continue
            before, seen = seen, self.sight(self)
            if seen is not None and seen == before:
                self.is_restless = False
                return
            is_first_sight = before is None and seen is not None  # which gets a second look
            if self.session.seconds > deadline and not is_first_sight:
                return

    def park(self) -> bool:
        """Return whether it now serves forks of itself."""
        if self._terminal and self.is_waiting:
            self.frames()  # once for all of them
        return self.is_waiting and self.session.park(self.limit)

    @contextmanager
    def fork(self) -> Iterator["Driver"]:
        """Yield a run that is where this parked one is."""
        twin = copy(self)
        twin.output, twin._terminal = copy(self.output), self._terminal and self._terminal.copy()
        listener = twin._terminal.add if twin._terminal else None
        with self.session.fork(self.limit, listener) as twin.session:
            yield twin

    def _is_done(self, is_idle: bool) -> bool:
        if self.ends_at_a_crash and (crash := self.crash()) and crash.is_whole:
            return True
        is_whole = self.output.is_whole()
        self.session.is_patient = self._options.generates_while_polling and not (
            is_whole or self.pressed)
        if not is_whole:
            if self.session.polls:
                self.session.events.add("polls-early")
            return False
        self.seconds_for_file = self.seconds_for_file or self.session.seconds
        # A window that is not mlx's gets no key of ours, so its loop would never end.
        is_lost = self._options.is_fork and "graphics" in self.session.events
        if is_idle and (self._options.cuts or is_lost):
            return True
        # One that looks for keys comes to wait for them, however slowly it draws.
        return not self.session.looks_for_keys and (
            time.monotonic() - self.output.changed > self._options.rest)

    def press(self, keys: str, until: Callable[[], bool] = lambda: False) -> None:
        """Each key, or each line, once the program waits for it."""
        for _ in self.strokes(keys, until):
            pass

    def strokes(self, keys: str, until: Callable[[], bool]) -> Iterator[None]:
        """The same, with a stop after each."""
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
        return self.state == "waiting" and self.session.seconds < self.limit

    @property
    def is_window(self) -> bool:
        return self.state == "waiting" and self.session.reads == "window"

    @property
    def reads_lines(self) -> bool:
        return self.session.reads_lines

    @property
    def is_settled(self) -> bool:
        """What is on the screen is all that it meant to draw."""
        if self.is_restless or self._terminal and self._terminal.is_lossy:
            return False
        return self.state in ("waiting", "resting", "exited")

    def frames(self) -> "list[Frame]":
        """Its windows, the largest first, or else its terminal. Only for a run that watches."""
        from ..screen.frame import frame_of_window

        assert self._terminal
        if self._frames is None and self.is_window:
            shots = self.session.windows(self.limit + 2)
            self._frames = [frame_of_window(shot) for shot in shots if shot.data]
        elif self._frames is None:
            self._frames = [self._terminal.frame()]
        return self._frames

    def has_file(self) -> bool:
        return self.output.is_whole(looks_around=True)

    def written(self) -> Grid | None:
        self.has_file()
        return self.output.maze.grid if self.output.maze else None

    def printed(self) -> str:
        """Since the last key, with the files of a traceback named as in the project."""
        return self.session.transcript.since_mark().replace(f'"{self.session.server.work}/', '"')

    def text(self) -> str:
        """What a person can read now. Beside a window, the terminal keeps its last words."""
        if self.is_window:
            return "\n".join([self.session.transcript.text()[-3000:], *self.session.texts])
        # What is drawn again and again, as twinkling stars are, must not push a menu out.
        lines = self.printed().split("\n")
        return "\n".join(reversed(dict.fromkeys(reversed(lines))) if lines[_FLOOD:] else lines)

    def crash(self) -> Crash | None:
        crash = traceback_in(self.printed())
        return None if crash == self.survived else crash


@contextmanager
def started(
    launcher: Launcher, case: Case, options: RunOptions, listener: Listener | None = None
) -> Iterator[Driver]:
    """The program on a case, in a fresh copy. It has not been waited for yet."""
    layout = lay_out(launcher.template,
                     case if launcher.takes_seed else case.but(seed=None))
    files = {os.path.join(launcher.home, name): data
             for name, data in (*layout.files.items(), *options.files.items())}
    output, terminal = os.path.join(launcher.home, layout.output), None
    with launcher.runner.copy({**launcher.removed, **files}, options.is_alone) as server:
        variables = {"PYTHONHASHSEED": str(case.hash_seed), **options.variables,
                     "MAZECHECK_ENTROPY": str(case.entropy),
                     "MAZECHECK_WATCH": os.path.join(server.work, output)}
        if options.ends_at_file:
            variables["MAZECHECK_CLOSES"] = "1"
        if case.watch:
            variables["MAZECHECK_PLACES"] = case.watch
        if case.argument == "unreadable":
            os.chmod(os.path.join(server.workspace.work, launcher.home, layout.arguments[0]), 0)
        if case.kind == "example" and not options.is_fork:
            variables["MAZECHECK_LOADS"] = "1"  # so that forks find all that loaded
        if options.watches:
            from ..screen.terminal import Terminal  # pyte is slow to load

            terminal = Terminal()
            variables["MAZECHECK_PIXELS"], listener = "1", terminal.add
        launch = Launch(
            [server.host.python.executable, launcher.script, *layout.arguments], variables,
            is_fork=options.is_fork and case.hash_seed == 1,  # forks share their hash seed
            echoes=listener is not None, folder=launcher.home, terminal=case.terminal,
            spare_memory=_SPARE_MEMORY if case.is_huge else 0)
        with closing(Session(server, launch, listener)) as session:
            file = OutputFile(server.workspace, output, case.width * case.height)
            yield Driver(session, file, layout, options, terminal)


def run_case(launcher: Launcher, case: Case, keys: str, options: RunOptions) -> Run:
    """Start it, press the keys while there is no file, and note what it did."""
    with started(launcher, case, options) as driver:
        session, output = driver.session, driver.output
        driver.settle()
        driver.press(keys, until=driver.has_file)
        if driver.is_restless and driver.patience < PATIENT and not (
            options.is_fork or driver.has_file()
        ):
            driver.patience = PATIENT  # a title was not sat out, but what follows its keys is
            driver.settle()
        if not driver.has_file() and driver.state != "overfull":
            require_room(session.server.workspace.temp)
        elif options.ends_at_file and driver.state == "timeout":
            driver.state = "cut"  # under another name, its file was not seen in time
        seconds, quiet = session.seconds, time.monotonic() - output.changed
    # With next to no queuing for a core, a busy machine was not the cause of a timeout.
    delayed = session.stopwatch.delayed
    had_core = options.is_alone or delayed is not None and delayed < seconds / 5
    is_cut_short = driver.state == "cut" or driver.state == "timeout" and not had_core
    words = session.transcript.words(session.server.work)
    run = Run(
        case, driver.layout.config, driver.layout.arguments, driver.state, session.exit_code,
        output.content, output.maze, output.stray_name, output.is_oversized,
        was_rewritten=output.first_whole not in (None, output.content),
        was_writing=output.content is not None and quiet < seconds / 3,
        words=words._replace(sayings=(*session.texts, *words.sayings),
                             seen=(*session.texts, *words.seen)),
        events=frozenset(session.events | ({"restless"} if driver.is_restless else set())),
        missing=tuple(dict.fromkeys(session.missing)), keys=driver.pressed, limit=options.limit,
        places=tuple(session.places),
        is_faithful=not (options.is_fork or is_cut_short))
    log.info("%s: %s run, %dx%d, PERFECT=%s, seed %s, keys %s: %s after %.2f s, %s",
             case.label, "faithful" if run.is_faithful else "quick", *case.size,
             case.perfect, case.seed, run.keys or "none", run.ending, seconds,
             "with a whole file" if run.is_whole else "with no whole file")
    return run
