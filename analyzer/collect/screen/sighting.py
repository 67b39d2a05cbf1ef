"""Whether the first maze on the screen is the one in the file.

A frame is one picture of a terminal or a window, and its `looks` have a number for each of its
characters or pixels. A `Shown` is a maze with its place in a frame.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

from ...evidence.case import EXAMPLE_SEED, Case
from ...evidence.configs import Template
from ...evidence.keys import CLOSE, CTRL_D
from ...evidence.screen import OTHER_WINDOW, QUIT, Sighting, Suspect
from ...evidence.variations import reseeded
from ...model.grid import E, S, Cell, Grid
from ...running import timeouts
from ..menu.explorer import Explorer, Picture
from ..menu.guesses import offered
from ..menu.offers import suggests
from ..menu.search import Search
from ..program import plan
from ..program.driver import PATIENT, Driver, RunOptions, started
from ..program.program import Program
from ..program.run_log import log
from . import blind
from .features import unmarked
from .fitting import Shown, fit, offset
from .frame import Frame

# Not square, so that x and y cannot be mixed up, and small enough for a pitch of 6.
_SIZE = 15, 13
_TRIES_TO_SHOW = 24
_FILES_MAZE, _ANOTHER_MAZE = "picture", "another maze"  # what a key may bring to the screen
_EXIT_COLUMN, _ENTRY_ROW = 9, 2  # away from the corners, and unlike their mirror images
_MESSAGE_CELLS, _MESSAGE_ROWS = 3, 4  # the fewest cells, and the most rows, that a message covers
_WINDOW_ROW_STEP = 9  # one row of pixels in so many is read
_LOOKS_IN_TEXT = 12  # a row with so many different characters is text, and no drawing


class View(NamedTuple):
    """A sighting, with what it takes to find the same drawing in another run."""

    sighting: Sighting
    frame: Frame | None = None
    shown: Shown | None = None
    has_timed_out: bool = False
    suspects: Sequence[Suspect] = ()  # from the search for the keys that show the maze

    def behind(self, keys: str) -> "View":
        """Return the view with more keys to press before the menu."""
        all_keys = self.sighting.keys_to_maze + keys
        return self._replace(sighting=self.sighting._replace(keys_to_maze=all_keys))


class _Pause(NamedTuple):
    """The screen when the program waited or ended."""

    frames: list[Frame]
    keys: str
    is_settled: bool
    waits: bool


@contextmanager
def run_with_screen(program: Program, case: Case, keys: str, is_fork: bool = True,
                    sight: Callable[[Driver], object] | None = None,
                    is_at_title: bool = False) -> Iterator[Driver]:
    """Yield a new run that has got these keys, and whose screen can be read.

    `sight` returns the maze on a screen, to tell when an animation is over. A title may twinkle
    for ever, so the run waits long only after the last key, and not at all if it `is_at_title`.
    """
    timeout = program.launcher.timeout
    rest = timeout * timeouts.LATER_REST if program.habits.is_endless else timeout
    with started(program.launcher, case,
                 RunOptions(timeout, rest=rest, is_fork=is_fork, keeps_screen=True)) as driver:
        driver.sight = sight or _maze_on_screen
        if program.launcher.has_title and (keys or is_at_title):
            driver.patience = 1
        driver.settle()
        driver.press(keys)
        if not is_at_title:
            _wait_for_the_maze(driver)
        yield driver


def _wait_for_the_maze(driver: Driver) -> None:
    """Give a run that was hurried past its title the full time to finish drawing."""
    if driver.patience < PATIENT:
        driver.patience = PATIENT
        if driver.screen_keeps_changing:
            driver.settle()


def _maze_on_screen(driver: Driver) -> Grid | None:
    """Return the maze on the screen, or None if none of the file's size can be read."""
    if grid := driver.written():
        for frame in driver.frames():
            if fit(frame, grid):
                return grid
            if reading := blind.read(frame, grid):
                return reading.shown.grid
    return None


def look_in_each_mode(program: Program) -> list[View]:
    """Compare the screen with the file for each value of PERFECT, and return the views.

    If exactly one of them shows another maze than its file, one more run is added to confirm it.
    """
    for case in _cases_to_look_at(program):
        first = _look(program, case, "")
        if first.frame or first.has_timed_out:
            break
    keys, suspects = _find_keys_that_show_the_maze(program, first)
    if keys:
        first = _look_with_retry(program, case, keys)
    elif first.sighting.verdict == "unread" and first.frame and not first.has_timed_out:
        first = _look(program, _another_maze(case), keys)
    views = [first._replace(suspects=suspects)]
    if first.shown or first.sighting.verdict == "blank":
        views += [_look_with_retry(program, case.but(perfect=perfect), keys)
                  for perfect in plan.modes(program.mode) if perfect != case.perfect]
    others = [view.sighting.case for view in views if view.sighting.verdict == "other"]
    if len(others) == 1:
        views.append(_look_with_retry(program, _with_other_luck(others[0]), keys))
    return views


def _cases_to_look_at(program: Program) -> list[Case]:
    """Return the cases whose screen may be read: the best, then those in case it is refused.

    The best has no seed, since a seed hides the commonest bug, which is to generate twice.
    """
    assert program.habits.working_run
    working = program.habits.working_run.case.but(purpose="reading the screen")
    template = program.habits.template
    width, height = min(_SIZE, working.size, key=sum)
    cases = []
    small = working.but(width=width, height=height, entry=(0, _ENTRY_ROW),
                        exit=(_EXIT_COLUMN, height - 1))
    for case in (small, working):
        cases.append(case.but(seed=None))
        if not template.own_seed:  # its seed line may say "no seed", as SEED=None does
            cases.append(with_own_seed_line(case, template))
        cases.append(case)
    return list(dict.fromkeys(cases))


def with_own_seed_line(case: Case, template: Template) -> Case:
    """Return the case with the seed line as the project's config has it, if that has one."""
    if not template.has_seed:
        return case
    return case.but(seed=EXAMPLE_SEED, mutation=template.own_seed_line)


def _with_other_luck(case: Case) -> Case:
    """Return the case with other random numbers for a program that sets no seed."""
    return case.but(luck=case.luck + 1)


def _another_maze(case: Case) -> Case:
    return reseeded(case) if case.seed else _with_other_luck(case)


def _look_with_retry(program: Program, case: Case, keys: str) -> View:
    """Return the view of a case, or of another maze if the first is unreadable by chance."""
    view = _look(program, case, keys)
    if view.sighting.verdict == "unread" and view.frame:
        return _look(program, _another_maze(case), keys)
    return view


class _AnyMazeReader:
    """Tells whether keys have brought a maze to the screen, in whatever style."""

    def begin(self, driver: Driver) -> bool:
        return True

    def read_change(self, driver: Driver) -> Picture:
        """Return whether the screen now shows the file's maze, another maze, or none."""
        grid = _maze_on_screen(driver)
        if grid is None:
            return Picture()
        return Picture(_FILES_MAZE if grid == driver.written() else _ANOTHER_MAZE)


def _find_keys_that_show_the_maze(program: Program, view: View) -> tuple[str, list[Suspect]]:
    """Return the keys that lead from a title or a menu to the maze, and the tracebacks met."""
    first = view.sighting
    if view.shown or not (first.waits and first.maze):
        return "", []
    if view.frame and not view.frame.is_window and _is_maze_like([view.frame], first.maze.grid):
        return "", []  # the maze is there, but cannot be read
    explorer = Explorer(first.case,
                        lambda: run_with_screen(program, first.case, first.keys_to_maze),
                        program.launcher.constants, _AnyMazeReader(),
                        program.habits.screen_weight)
    search = Search(explorer, [_FILES_MAZE, "start"], lambda step: step.picture.effect,
                    _TRIES_TO_SHOW, likely=[program.launcher.named_keys.get("start", "")])
    with closing(explorer):
        for attempt in search.attempts():
            if attempt.effect == _FILES_MAZE:
                return attempt.keys, explorer.suspects()
    keys = next((each.keys for each in search.tried if each.effect == _ANOTHER_MAZE), "")
    return keys, explorer.suspects()


def _look(program: Program, case: Case, keys: str) -> View:
    """Run a case in a new process, and return how its screen compares with its file.

    The keys that save the maze are pressed first, and then `keys`.
    """
    assert program.habits.working_run
    saving = program.habits.saving.keys
    # If the keys that save also end the program, the maze is on the screen before them.
    is_at_title = bool(saving) and program.habits.working_run.ending == "waiting"
    with run_with_screen(program, case, "", is_fork=False, is_at_title=is_at_title) as driver:
        stops = [_pause_of(driver)]
        for _ in driver.strokes(saving, until=driver.has_file):
            if driver.pressed == saving or driver.has_file():
                _wait_for_the_maze(driver)
            if driver.is_waiting or not stops[-1].waits:  # leaving often wipes the screen
                stops = [stops[-1], _pause_of(driver)]
        if keys:
            driver.patience = PATIENT
            driver.press(keys)
            stops = [_pause_of(driver)]
        just_ended, size = _has_just_ended(driver), driver.session.transcript.size
        grid = driver.written()
        if grid is None or grid[:2] != case.size:
            view = View(Sighting(case, "unread", "The program wrote no maze to compare with.",
                                 waits=stops[0].waits))
        else:
            view = _compare(driver, case, stops, grid) or _unseen(driver, case, stops[-1], grid)
            view = view._replace(sighting=view.sighting._replace(
                just_ended=just_ended, printed_little=size < len(grid.cells)))
        log.info("%s: the picture is %s. %s", case.label, view.sighting.verdict,
                 view.sighting.reason)
        return view._replace(has_timed_out=driver.state == "timeout")


def _pause_of(driver: Driver) -> _Pause:
    """Return what the run shows now, and in which state it is."""
    return _Pause(frames=driver.frames(), keys=driver.pressed, is_settled=driver.is_settled,
                  waits=driver.is_waiting)


def _has_just_ended(driver: Driver) -> bool:
    """Return whether the program has ended, with no sign that it would go on elsewhere."""
    session = driver.session
    signs = session.events & {"mlx", "graphics", "child", "denied"}
    return driver.state == "exited" and not (signs or session.missing or driver.crash())


def newest(frame: Frame, grid: Grid, like: Shown | None = None) -> Shown | None:
    """Return where this maze is drawn; or None if it is not, or if another is drawn below it.

    `like` is an earlier drawing of the same size, whose place a window most likely keeps.
    """
    if like and frame.is_window and (same := like._replace(frame=frame, grid=grid)).fits():
        return same
    shown = fit(frame, grid, [like.pitch] if like else None)
    if shown and not frame.is_window and frame.height > (grid.height + 1) * shown.pitch[1] * 2:
        lower = blind.read(frame, grid, [shown.pitch])
        if lower and lower.differences and (
            lower.shown.east > shown.east + offset(frame, shown.pitch, 0, grid.height - 1)
        ):
            return None
    return shown


def _seen(driver: Driver, case: Case, stop: _Pause, shown: Shown) -> View:
    """Return the view of a screen that shows the maze of the file."""
    sighting = Sighting(case, "same", screen=shown.frame.screen("the first screen"),
                        shown=shown.grid, maze=driver.output.maze, keys_to_maze=stop.keys,
                        unmarked=unmarked(shown, case.entry, case.exit), waits=stop.waits)
    return View(sighting, shown.frame, shown)


def _compare(driver: Driver, case: Case, stops: list[_Pause], grid: Grid) -> View | None:
    """Return the view of the file's maze or of another one, or None if no maze can be read."""
    # A key that saves does not change the picture, so the earlier stop is the first sight.
    for stop in stops:
        for frame in stop.frames:
            if shown := newest(frame, grid):
                return _seen(driver, case, stop, shown)
    stop = stops[-1]
    if not stop.is_settled:
        return None
    ends = {(x - dx, y - dy) for x, y in (case.entry, case.exit)
            for dx, dy in ((0, 0), (1, 0), (0, 1))}  # a large mark may cover their walls
    for frame in stop.frames:
        reading = blind.read(frame, grid)
        differences = set(reading.differences) - ends if reading else set()
        if reading and differences and not _is_covered(reading.shown.grid, grid, differences):
            other = _seen(driver, case, stop, reading.shown)
            other = other._replace(sighting=other.sighting._replace(
                verdict="other", differences=tuple(sorted(differences))))
            final = _file_after_quitting(driver)
            shown = newest(frame, final) if final and final != grid else None
            return _seen(driver, case, stop, shown) if shown else other
    return None


def _is_covered(read: Grid, written: Grid, differences: set[Cell]) -> bool:
    """Return whether a message over the drawing may explain the differences from the file.

    That is so if walls are only missing, and only in a few neighbouring rows.
    """
    rows = [y for _, y in differences]
    if len(differences) < _MESSAGE_CELLS or max(rows) - min(rows) >= _MESSAGE_ROWS:
        return False
    indexes = [written.at(*cell) for cell in differences]
    has_extra_wall = any(read.cells[index] & ~written.cells[index] & (E | S) for index in indexes)
    return not has_extra_wall


def _file_after_quitting(driver: Driver) -> Grid | None:
    """Quit the program, and return the maze in its file then. Some programs save only then."""
    offers = offered(driver.text(), driver.reads_lines)
    driver.press(next((each.keys for each in offers if suggests(each.label, QUIT)), ""))
    driver.press(CLOSE if driver.is_window else CTRL_D)
    return driver.written()


def _is_maze_like(frames: list[Frame], grid: Grid) -> bool:
    """Return whether a frame has enough rows with many edges to be a drawing of this maze."""
    for frame in frames:
        rows = [frame.looks[y * frame.width:(y + 1) * frame.width]
                for y in range(0, frame.height, _WINDOW_ROW_STEP if frame.is_window else 1)]
        busy = [row for row in rows
                if sum(a != b for a, b in zip(row, row[1:])) >= grid.width // 2]
        # A row of text has many different letters, and a row of a drawing has few looks.
        drawn = [row for row in busy if frame.is_window or len(Counter(row)) < _LOOKS_IN_TEXT]
        if len(drawn) >= grid.height - 2:  # the first and the last row may be plain walls
            return True
    return False


def _why_unread(driver: Driver, stop: _Pause, grid: Grid) -> str:
    """Return why a picture could not be read, or "" if there is no sign of a picture."""
    events = driver.session.events
    if "graphics" in events:
        return OTHER_WINDOW
    if not stop.is_settled:
        return "The screen did not stop changing in time."
    if driver.crash():
        return "The program crashed before its picture could be read."
    if "mlx" in events and not any(frame.is_window for frame in stop.frames):
        return "The window is too large to be read, or the program did not leave it open."
    if "mlx" in events or _is_maze_like(stop.frames, grid):
        return "The program draws something, but mazecheck could not read the file's maze in it."
    return ""


def _unseen(driver: Driver, case: Case, stop: _Pause, grid: Grid) -> View:
    """Return the view of a screen on which no maze could be read."""
    reason = _why_unread(driver, stop, grid)
    frame = next(iter(stop.frames), None)
    screen = frame.screen("the first screen") if frame and frame.looks else None
    return View(Sighting(case, "unread" if reason else "blank",
                         reason or "Nothing on the screen looks like a maze.", screen,
                         maze=driver.output.maze, keys_to_maze=stop.keys, waits=stop.waits),
                frame)
