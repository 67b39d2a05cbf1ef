"""What a program drew, and what its keys did."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..maze.reading.mazefile import MazeFile
from ..model.grid import Cell, Grid
from ..model.picture import Screen
from .case import Case
from .keys import SIGNALS
from .run import Crash

# The three interactions that the assignment asks for.
REGENERATE, PATH, COLOUR = GOALS = ("regenerate", "path", "colour")
# The other effects of a key.
QUIT, CRASH, OTHER_MODE, REDRAWN, UNREAD = "quit", "crash", "mode", "redrawn", "unread"
OTHER_WINDOW = "The program draws in a window that is not an mlx window."


class Sighting(NamedTuple):
    """The first picture of one run, compared with the maze file."""

    case: Case
    verdict: Literal["same", "other", "blank", "unread"]
    reason: str = ""  # why no maze was read, as a sentence
    screen: Screen | None = None
    shown: Grid | None = None  # the maze on the screen
    maze: MazeFile | None = None  # the maze in the file
    differences: tuple[Cell, ...] = ()
    unmarked: Sequence[str] = ()  # "entry" and "exit", if they do not stand out
    keys_to_maze: str = ""  # the keys that bring the maze to the screen
    waits: bool = False  # for a key
    # The program ended with no traceback, tried no window, and started no other program.
    just_ended: bool = False
    printed_little: bool = False  # fewer characters than the maze has cells


def best_of(sightings: Sequence[Sighting]) -> Sighting:
    """Return the first sighting in which a maze was read, or else the first of all."""
    return min(sightings, key=lambda each: each.shown is None)


class Pressed(NamedTuple):
    """Keys that were tried at the menu, and their effect."""

    keys: str
    effect: str
    label: str = ""  # that the menu gives the first key
    meant_for: tuple[str, ...] = ()  # the goals that the menu or the settings offer the keys for
    is_blind_click: bool = False  # a click where no button was seen


class SecondMaze(NamedTuple):
    """What the key for a new maze gave."""

    first: MazeFile | None = None  # the file before the key
    saved: MazeFile | None = None  # the file after the key, if it changed
    stray_name: str = ""  # the file that got the new maze, if that is not OUTPUT_FILE
    shown: Grid | None = None  # the new maze on the screen, if it was read without doubt
    lacks_path: bool = False  # no key shows the path of the new maze


class Menu(NamedTuple):
    """What the keys of a menu do."""

    keys: Mapping[str, str] = {}  # by their effect
    # The keys that undo the key for the path. It is "" if a finished search found none, and None
    # if the search was not finished.
    undo: str | None = None
    tried: Sequence[Pressed] = ()
    is_complete: bool = False  # every key that the screen or the code names was tried
    has_mouse: bool = False
    screens: Sequence[Screen] = ()
    keys_to_menu: str = ""  # the keys that lead to the menu
    second: SecondMaze = SecondMaze()
    keeps_maze: Case | None = None  # the project's own seed, if a new maze then has the same walls
    other_path: Case | None = None  # a config with which the screen's path is not the file's
    starts_with_path: bool = False  # so the key for the path hides it


class Suspect(NamedTuple):
    """A traceback that came after keys in a quick run. It counts only if it comes again."""

    case: Case
    crash: Crash
    keys: tuple[str, ...]  # sequences that may cause it, from the start; the shortest first

    @property
    def is_signal(self) -> bool:
        return self.keys[-1].endswith(SIGNALS)


class KeyCrash(NamedTuple):
    """A traceback that keys caused, and that came again when the keys were repeated."""

    case: Case
    keys: str  # from the start of the program
    crash: Crash
    events: frozenset[str]
    log: str
    is_in_animation: bool = False

    @property
    def is_signal(self) -> bool:
        return self.keys.endswith(SIGNALS)


class Walk(NamedTuple):
    """What came of pressing all keys, and of typing nonsense, at the prompts of a program."""

    crashes: Sequence[KeyCrash] = ()
    inputs: int = 0
    prompts: int = 0
    is_complete: bool = False
    unconfirmed: Sequence[str] = ()  # keys that caused a traceback once, but not again
