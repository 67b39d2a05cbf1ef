"""Whether the first maze on the screen is the one in the file."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from ...maze.reading.mazefile import MazeFile
from ...model.grid import Cell, E, Grid, S
from ...running.keys import CLOSE, CTRL_D
from ..program import plan
from ..program.campaign import Campaign
from ..program.candidates import offered
from ..program.driver import Driver, Manner, log, started
from ..program.offers import suggests
from ..program.search import Budget, Search
from ..program.trial import Trial
from . import blind
from .fitting import Shown, fit, offset
from .frame import Frame

# Not square, so that x and y cannot be mixed up, and small enough for a pitch of 6.
_SIZE, _ENTRY, _EXIT = (15, 13), (0, 2), (9, 12)
_REVEAL_TRIES = 14
OTHER_WINDOW = "it draws in a window that is not mlx's"


class Sighting(NamedTuple):
    """What one run showed first."""

    trial: Trial
    verdict: Literal["same", "other", "blank", "unread"]
    reason: str = ""  # why it was not read
    frame: Frame | None = None
    shown: Shown | None = None
    maze: MazeFile | None = None  # in the file
    differences: tuple[Cell, ...] = ()
    opening: str = ""  # the keys that bring the maze to the screen
    waits: bool = False
    seconds: float = 0.0


class _Stop(NamedTuple):
    """The screen at one of the program's waits."""

    frames: list[Frame]
    keys: str
    is_settled: bool
    waits: bool


@contextmanager
def watching(campaign: Campaign, trial: Trial, keys: str, is_fork: bool = True,
             sight: Callable[[Driver], object] | None = None) -> Iterator[Driver]:
    """A run whose screen is kept, after these keys."""
    timeout = campaign.program.timeout
    rest = timeout / 20 if campaign.is_endless else timeout
    with started(campaign.program, trial, Manner(timeout, rest, is_fork, watches=True)) as driver:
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


def look_in_each_mode(campaign: Campaign) -> list[Sighting]:
    """And once more, if just one run shows another maze."""
    assert campaign.model
    model = _in_mode(campaign.model.trial, campaign.model.trial.perfect)
    # A seed would hide the commonest bug, which is to generate twice.
    wanted = model._replace(width=_SIZE[0], height=_SIZE[1], entry=_ENTRY, exit=_EXIT, seed=None)
    for trial in (wanted, wanted._replace(seed=model.seed), model._replace(seed=None), model):
        first = _look(campaign, trial, "")
        if first.frame or first.seconds > campaign.program.timeout / 2:
            break
    reveal = _find_reveal(campaign, first) if first.waits and not first.shown else ""
    sightings = [_look(campaign, trial, reveal) if reveal else first]
    if sightings[0].shown or sightings[0].verdict == "blank":
        sightings += [_look_with_retry(campaign, _in_mode(trial, perfect), reveal)
                      for perfect in plan.modes(campaign.mode) if perfect != trial.perfect]
    others = [each for each in sightings if each.verdict == "other"]
    if len(others) == 1:
        sightings.append(_look_with_retry(campaign, others[0].trial, reveal))
    return sightings


def _look_with_retry(campaign: Campaign, trial: Trial, reveal: str) -> Sighting:
    """Without a seed, one maze may be unreadable by chance, so it gets a second run."""
    sighting = _look(campaign, trial, reveal)
    if sighting.verdict == "unread" and sighting.frame and trial.seed is None:
        return _look(campaign, trial, reveal)
    return sighting


def _in_mode(trial: Trial, perfect: bool) -> Trial:
    return trial._replace(name=f"screen-{plan.mode_name(perfect)}", perfect=perfect)


def _find_reveal(campaign: Campaign, first: Sighting) -> str:
    """For a program that has written its file, but shows a title or a menu first."""
    def watch(driver: Driver) -> Callable[[], str]:
        def effect() -> str:
            grid = _maze_on_screen(driver)
            if grid is None:
                return ""
            return "picture" if grid == driver.written() else "another maze"
        return effect

    program = campaign.program
    if not first.maze or first.frame and not first.frame.is_window and _is_maze_like(
        [first.frame], first.maze.grid
    ):
        return ""  # it is there, but cannot be read
    search = Search(first.trial.name, lambda: watching(campaign, first.trial, first.opening),
                    watch, ["picture", "start"], [program.told.get("start", "")],
                    program.constants, Budget(_REVEAL_TRIES, program.timeout / 3))
    for attempt in search.attempts():
        if attempt.effect == "picture":
            return attempt.keys
    return next((each.keys for each in search.tried if each.effect == "another maze"), "")


def _look(campaign: Campaign, trial: Trial, reveal: str) -> Sighting:
    with watching(campaign, trial, "", is_fork=False) as driver:
        stops = [_stop(driver)]
        for _ in driver.strokes(campaign.saving.keys, until=driver.has_file):
            if driver.is_waiting or not stops[-1].waits:  # leaving often wipes the screen
                stops = [stops[-1], _stop(driver)]
        if reveal:
            driver.press(reveal)
            stops = [_stop(driver)]
        grid = driver.written()
        if grid is None or grid[:2] != trial.size:
            sighting = Sighting(trial, "unread", "it wrote no maze to compare with",
                                waits=stops[0].waits)
        else:
            sighting = _compare(driver, trial, stops, grid) or _unseen(driver, trial, stops[-1],
                                                                       grid)
        log.info("%s: the picture is %s %s", trial.name, sighting.verdict, sighting.reason)
        return sighting._replace(seconds=driver.session.seconds)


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


def _seen(driver: Driver, trial: Trial, stop: _Stop, shown: Shown) -> Sighting:
    return Sighting(trial, "same", "", shown.frame, shown, driver.output.maze, (), stop.keys,
                    stop.waits)


def _compare(driver: Driver, trial: Trial, stops: list[_Stop], grid: Grid) -> Sighting | None:
    # A key that saves does not change the picture, so the earlier stop is the first sight.
    for stop in stops:
        for frame in stop.frames:
            if shown := newest(frame, grid):
                return _seen(driver, trial, stop, shown)
    stop = stops[-1]
    if not stop.is_settled:
        return None
    ends = {(x - dx, y - dy) for x, y in (trial.entry, trial.exit)
            for dx, dy in ((0, 0), (1, 0), (0, 1))}  # a large mark may cover their walls
    for frame in stop.frames:
        reading = blind.read(frame, grid)
        differences = set(reading.differences) - ends if reading else set()
        if reading and differences and not _is_covered(reading.shown.grid, grid, differences):
            other = _seen(driver, trial, stop, reading.shown)._replace(
                verdict="other", differences=tuple(sorted(differences)))
            final = _file_after_quitting(driver)
            shown = newest(frame, final) if final and final != grid else None
            return _seen(driver, trial, stop, shown) if shown else other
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


def _unseen(driver: Driver, trial: Trial, stop: _Stop, grid: Grid) -> Sighting:
    reason = _why_unread(driver, stop, grid)
    return Sighting(trial, "unread" if reason else "blank", reason, next(iter(stop.frames), None),
                    maze=driver.output.maze, opening=stop.keys, waits=stop.waits)
