"""What a program did with one case, as plain data."""

import re
from typing import Literal, NamedTuple

from ..maze.reading.mazefile import MazeFile
from ..model.grid import CLOSED, Cell, marked, only
from .case import Case

# "resting" is sleeping on and on. The last three break the limits on processes, disk and memory.
State = Literal["exited", "waiting", "resting", "cut", "timeout", "crowded", "overfull",
                "out-of-memory"]
UNNAMED = "an error whose name was not seen"  # of a traceback without its last line
NO_DISPLAY = re.compile(
    r"TclError: .*display|(?:connect to|open) (?:the )?(?:X )?(?:display|server)|NoSuchDisplay"
    r"|no display name|cannot open shared object file|^(?:pyglet|pygame\.error|Xlib)\b"
    r"|Library \"\w+\" not found|platform is not supported|Library not loaded|^OSError: dlopen"
    r"|^OSError: cannot open resource|/usr/share/fonts|PortAudio|ALSA",
    re.MULTILINE)
STOPPED = ("timeout", "crowded", "overfull", "out-of-memory")


class Crash(NamedTuple):
    error: str  # the last line of a traceback, or the name of a signal
    frames: tuple[tuple[str, int], ...] = ()  # file and line, the innermost last
    is_in_thread: bool = False

    @property
    def is_whole(self) -> bool:
        return self.error != UNNAMED


class Words(NamedTuple):
    """As much of a run's output as is needed to judge it."""

    tail: str = ""
    lines: tuple[str, ...] = ()  # the distinct lines that hold a word
    is_cut: bool = False  # more was left on the screen than is kept here
    traceback: Crash | None = None
    log: str = ""  # a longer end, to keep
    seen: tuple[str, ...] = ()  # the lines that were not wiped before it waited or ended


class Run(NamedTuple):
    case: Case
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
    missing: tuple[str, ...] = ()  # modules that it could not import
    keys: str = ""  # that were pressed
    places: tuple[bytes, ...] = ()  # what the hook found for the case's `watch`, as JSON
    limit: float = 0.0  # the seconds that it was given
    is_faithful: bool = True  # it is what a person would have seen

    @property
    def is_whole(self) -> bool:
        return self.maze is not None and not self.maze.bad_lines

    @property
    def has_pattern(self) -> bool:
        return self.maze is not None and CLOSED in self.maze.grid.cells

    @property
    def closed_cells(self) -> list[Cell]:
        """Of its maze, if that has the size that was asked for."""
        if self.maze is None or self.maze.grid[:2] != self.case.size:
            return []
        grid = self.maze.grid
        return [grid.cell(index) for index in marked(grid.cells.translate(only(CLOSED)))]
