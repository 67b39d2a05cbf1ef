"""Whether the first maze on the screen is the one in the file."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from ...evidence.keys import CLOSE, CTRL_D
from ...evidence.screen import OTHER_WINDOW, Sighting
from ...evidence.case import Case
from ...evidence.variations import reseeded
from ...model.grid import E, S, Cell, Grid
from ...running import timeouts
from ..program import plan
from ..program.candidates import offered
from ..program.checkpoint import Checkpoint
from ..program.driver import Driver, RunOptions, log, started
from ..program.offers import suggests
from ..program.program import Program
from ..program.search import Search
from . import blind
from .features import unmarked
from .fitting import Shown, fit, offset
from .frame import Frame

# Not square, so that x and y cannot be mixed up, and small enough for a pitch of 6.
_SIZE = 15, 13
_REVEAL_TRIES = 24


class View(NamedTuple):
    """A sighting, with what it takes to find the same drawing in another run."""

    sighting: Sighting
    frame: Frame | None = None
    shown: Shown | None = None
    ran_out: bool = False  # of time

    def behind(self, keys: str) -> "View":
        return self._replace(sighting=self.sighting._replace(opening=self.sighting.opening + keys))


class _Stop(NamedTuple):
    """The screen at one of the program's waits."""

    frames: list[Frame]
    keys: str
    is_settled: bool
    waits: bool


@contextmanager
def watching(program: Program, case: Case, keys: str, is_fork: bool = True,
             sight: Callable[[Driver], object] | None = None) -> Iterator[Driver]:
    """A run whose screen is kept, after these keys."""
    timeout = program.launcher.timeout
    rest = timeout * timeouts.LATER_REST if program.habits.is_endless else timeout
    with started(program.launcher, case,
                 RunOptions(timeout, rest, is_fork, watches=True)) as driver:
        driver.sight = sight or _maze_on_screen
        driver.settle()
        driver.press(keys)
        yield driver


def _maze_on_screen(driver: Driver) -> Grid | None:
    if grid := driver.written():
        for frame in driver.frames():
            if fit(frame, grid):
                return grid
            if reading := blind.read(frame, grid):
                return reading.shown.grid
    return None


def look_in_each_mode(program: Program) -> list[View]:
    """And once more, if just one run shows another maze."""
    assert program.habits.model
    model = _in_mode(program.habits.model.case, program.habits.model.case.perfect)
    # A seed would hide the commonest bug, which is to generate twice.
    width, height = min(_SIZE, model.size, key=sum)
    wanted = model.but(width=width, height=height, entry=(0, 2), exit=(9, height - 1),
                       seed=None)
    for case in (wanted, wanted.but(seed=model.seed), model.but(seed=None), model):
        first = _look(program, case, "")
        if first.frame or first.ran_out:
            break
    reveal = _find_reveal(program, first) if first.sighting.waits and not first.shown else ""
    views = [_look(program, case, reveal) if reveal else first]
    if views[0].shown or views[0].sighting.verdict == "blank":
        views += [_look_with_retry(program, _in_mode(case, perfect), reveal)
                  for perfect in plan.modes(program.mode) if perfect != case.perfect]
    others = [view.sighting.case for view in views if view.sighting.verdict == "other"]
    if len(others) == 1:
        views.append(_look_with_retry(program, _again(others[0]), reveal))
    return views


def _again(case: Case) -> Case:
    """Return the case with other random numbers."""
    return case.but(luck=case.luck + 1)


def _look_with_retry(program: Program, case: Case, reveal: str) -> View:
    """One maze may be unreadable by chance, so another gets a look."""
    view = _look(program, case, reveal)
    if view.sighting.verdict == "unread" and view.frame:
        return _look(program, reseeded(case) if case.seed else _again(case), reveal)
    return view


def _in_mode(case: Case, perfect: bool) -> Case:
    return case.but(perfect=perfect, purpose="reading the screen")


def _find_reveal(program: Program, view: View) -> str:
    """For a program that has written its file, but shows a title or a menu first."""
    def watch(driver: Driver) -> Callable[[], str]:
        def effect() -> str:
            grid = _maze_on_screen(driver)
            if grid is None:
                return ""
            return "picture" if grid == driver.written() else "another maze"
        return effect

    first = view.sighting
    if not first.maze or view.frame and not view.frame.is_window and _is_maze_like(
        [view.frame], first.maze.grid
    ):
        return ""  # it is there, but cannot be read
    with closing(Checkpoint(lambda: watching(program, first.case, first.opening),
                            program.habits.screen_weight)) as checkpoint:
        search = Search(first.case.label, checkpoint.run, watch, ["picture", "start"],
                        [program.habits.told.get("start", "")], program.launcher.constants,
                        _REVEAL_TRIES)
        for attempt in search.attempts():
            if attempt.effect == "picture":
                return attempt.keys
    return next((each.keys for each in search.tried if each.effect == "another maze"), "")


def _look(program: Program, case: Case, reveal: str) -> View:
    with watching(program, case, "", is_fork=False) as driver:
        stops = [_stop(driver)]
        for _ in driver.strokes(program.habits.saving.keys, until=driver.has_file):
            if driver.is_waiting or not stops[-1].waits:  # leaving often wipes the screen
                stops = [stops[-1], _stop(driver)]
        if reveal:
            driver.press(reveal)
            stops = [_stop(driver)]
        grid = driver.written()
        if grid is None or grid[:2] != case.size:
            view = View(Sighting(case, "unread", "it wrote no maze to compare with",
                                 waits=stops[0].waits))
        else:
            view = _compare(driver, case, stops, grid) or _unseen(driver, case, stops[-1], grid)
        log.info("%s: the picture is %s %s", case.label, *view.sighting[1:3])
        return view._replace(ran_out=driver.state == "timeout")


def _stop(driver: Driver) -> _Stop:
    return _Stop(driver.frames(), driver.pressed, driver.is_settled, driver.is_waiting)


def newest(frame: Frame, grid: Grid, like: Shown | None = None) -> Shown | None:
    """This maze, unless the terminal has scrolled on to another below it.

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


def _seen(driver: Driver, case: Case, stop: _Stop, shown: Shown) -> View:
    return View(Sighting(case, "same", "", shown.frame.screen("the first screen"), shown.grid,
                         driver.output.maze, (), unmarked(shown, case.entry, case.exit),
                         stop.keys, stop.waits), shown.frame, shown)


def _compare(driver: Driver, case: Case, stops: list[_Stop], grid: Grid) -> View | None:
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
    """Several walls that are missing from a few rows may just lie under a message."""
    rows = [y for _, y in differences]
    return len(rows) > 2 and max(rows) - min(rows) < 4 and not any(
        read.cells[written.at(*cell)] & ~written.cells[written.at(*cell)] & (E | S)
        for cell in differences)


def _file_after_quitting(driver: Driver) -> Grid | None:
    driver.press(next((each.keys for each in offered(driver) if suggests(each.label, "quit")), ""))
    driver.press(CLOSE if driver.is_window else CTRL_D)
    return driver.written()


def _is_maze_like(frames: list[Frame], grid: Grid) -> bool:
    """Enough rows are busy enough to be a drawing of this size."""
    for frame in frames:
        rows = [frame.looks[y * frame.width:(y + 1) * frame.width]
                for y in range(0, frame.height, 9 if frame.is_window else 1)]
        busy = [row for row in rows
                if sum(a != b for a, b in zip(row, row[1:])) >= grid.width // 2]
        # Text has many letters in a row, and a drawing few looks.
        if sum(frame.is_window or len(Counter(row)) < 12 for row in busy) >= grid.height - 2:
            return True
    return False


def _why_unread(driver: Driver, stop: _Stop, grid: Grid) -> str:
    events = driver.session.events
    if "graphics" in events:
        return OTHER_WINDOW
    if not stop.is_settled:
        return "its screen did not settle in time"
    if driver.crash():
        return "it ended in a traceback"
    if "mlx" in events and not any(frame.is_window for frame in stop.frames):
        return "its window is too large, or was not left open"
    if "mlx" in events or _is_maze_like(stop.frames, grid):
        return "its drawing could not be read"
    return ""


def _unseen(driver: Driver, case: Case, stop: _Stop, grid: Grid) -> View:
    reason = _why_unread(driver, stop, grid)
    frame = next(iter(stop.frames), None)
    screen = frame.screen("the first screen") if frame and frame.looks else None
    return View(Sighting(case, "unread" if reason else "blank", reason, screen,
                         maze=driver.output.maze, opening=stop.keys, waits=stop.waits), frame)
