"""What a program drew, and what its keys did."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..maze.reading.mazefile import MazeFile
from ..model.grid import Cell, Grid
from ..model.picture import Screen
from .keys import CTRL_C, CTRL_D
from .run import Crash
from .case import Case

REGENERATE, PATH, COLOUR = GOALS = ("regenerate", "path", "colour")
# The other effects of a key.
QUIT, CRASH, OTHER_MODE, REDRAWN, UNREAD = "quit", "crash", "mode", "redrawn", "unread"
OTHER_WINDOW = "it draws in a window that is not mlx's"


class Sighting(NamedTuple):
    """What one run showed first."""

    case: Case
    verdict: Literal["same", "other", "blank", "unread"]
    reason: str = ""  # why it was not read
    screen: Screen | None = None
    shown: Grid | None = None  # the maze on the screen
    maze: MazeFile | None = None  # the one in the file
    differences: tuple[Cell, ...] = ()
    unmarked: Sequence[str] = ()  # of entry and exit
    opening: str = ""  # the keys that bring the maze to the screen
    waits: bool = False


def best_of(sightings: Sequence[Sighting]) -> Sighting:
    """Return the first with a drawing, which is best a perfect maze: it has one path."""
    return min(sightings, key=lambda each: each.shown is None)


class Pressed(NamedTuple):
    """Keys that were tried, and their effect."""

    keys: str
    effect: str
    label: str = ""
    meant_for: tuple[str, ...] = ()  # the goals that the menu or the settings offer them for
    is_blind_click: bool = False  # at no button


class SecondMaze(NamedTuple):
    """What the key for a new maze gave."""

    first: MazeFile | None = None
    saved: MazeFile | None = None  # if the file followed
    stray_name: str = ""  # another file that it was saved to
    shown: Grid | None = None  # if it could be read without doubt
    lacks_path: bool = False  # the key for the path shows none of its own


class Menu(NamedTuple):
    keys: Mapping[str, str] = {}  # by their effect
    undo: str = ""  # the keys that undo those for the path
    tried: Sequence[Pressed] = ()
    is_complete: bool = False  # every key that it offers, or compares with, was tried
    has_mouse: bool = False
    screens: Sequence[Screen] = ()
    opening: str = ""  # the keys that lead to it
    second: SecondMaze = SecondMaze()
    keeps_maze: Case | None = None  # with a seed set, if the key then gives the same maze
    other_path: Case | None = None  # a board on which it shows another path than the file's


class Mishap(NamedTuple):
    """A traceback that keys gave in faithful runs."""

    keys: str
    crash: Crash
    events: frozenset[str]
    log: str
    is_in_animation: bool = False

    @property
    def is_signal(self) -> bool:
        return self.keys.endswith((CTRL_C, CTRL_D))


class Walk(NamedTuple):
    mishaps: list[Mishap]
    tried: int  # inputs
    prompts: int
    is_complete: bool
