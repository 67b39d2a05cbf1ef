"""Whether the first maze on the screen is the one in the file."""

from collections import Counter
from typing import Literal, NamedTuple

from ...maze.reading.mazefile import MazeFile
from ...model.grid import Cell, E, Grid, S
from ...running.session import CLOSE
from ..program.menu import Offer
from ..program.plan import Trial
from . import blind
from .fitting import Shown, fit, offset
from .frame import Frame
from .visit import Visit

_MOST_STOPS = 6  # at a title or a menu, before a maze is on the screen


class Sighting(NamedTuple):
    trial: Trial
    verdict: Literal["same", "other", "blank", "unread"]
    reason: str = ""  # why it was not read
    frame: Frame | None = None
    shown: Shown | None = None
    maze: MazeFile | None = None  # in the file
    differences: tuple[Cell, ...] = ()
    opening: tuple[str, ...] = ()  # the keys that bring the maze to the screen
    offers: tuple[Offer, ...] = ()
    waits: bool = False


class _Stop(NamedTuple):
    frames: list[Frame]
    keys: tuple[str, ...]
    offers: tuple[Offer, ...]
    is_settled: bool
    waits: bool


def newest(frame: Frame, grid: Grid, pitch: tuple[int, int] | None = None) -> Shown | None:
    """This maze, unless the terminal has scrolled on to another below it."""
    shown = fit(frame, grid, pitch and [pitch])
    if shown and not frame.is_window and frame.height > (grid.height + 1) * shown.pitch[1] * 2:
        lower = blind.read(frame, grid, [shown.pitch])
        if lower and lower.differences and (
            lower.shown.east > shown.east + offset(frame, shown.pitch, 0, grid.height - 1)
        ):
            return None
    return shown


def look_at(visit: Visit, trial: Trial) -> Sighting:
    stops = [_stop(visit, ())]
    while not visit.output.is_whole(looks_around=True) and (key := visit.key_toward_file()):
        visit.press(key.name)
        if visit.is_waiting or not stops[-1].waits:  # leaving often wipes the screen
            stops = [*stops[-1:], _stop(visit, stops[-1].offers)]
    if not (grid := visit.written()) or (grid.width, grid.height) != trial.size:
        return Sighting(trial, "unread", "it wrote no maze to compare with", waits=stops[0].waits)
    for _ in range(_MOST_STOPS):
        if sighting := _compare(visit, trial, stops):
            return sighting
        if _is_maze_like(stops[-1], grid) or not (reveal := visit.key_toward_picture()):
            break
        visit.press(reveal)
        stops = [_stop(visit, stops[-1].offers)]
    return _unseen(visit, trial, stops[-1], grid)


def _stop(visit: Visit, earlier: tuple[Offer, ...]) -> _Stop:
    return _Stop(visit.frames(), tuple(visit.pressed), tuple(visit.offers()) or earlier,
                 visit.is_settled, visit.is_waiting)


def _seen(visit: Visit, trial: Trial, stop: _Stop, shown: Shown) -> Sighting:
    return Sighting(trial, "same", "", shown.frame, shown, visit.output.maze, (), stop.keys,
                    stop.offers, stop.waits)


def _compare(visit: Visit, trial: Trial, stops: list[_Stop]) -> Sighting | None:
    if not (grid := visit.written()):
        return None
    # A key that saves does not change the picture, so the earlier stop is the first sight.
    for stop in stops:
        for frame in stop.frames:
            if shown := newest(frame, grid):
                return _seen(visit, trial, stop, shown)
    stop = stops[-1]
    for frame in stop.frames if stop.is_settled else ():
        reading = blind.read(frame, grid)
        ends = {(x - dx, y - dy) for x, y in (trial.entry, trial.exit)
                for dx, dy in ((0, 0), (1, 0), (0, 1))}  # a large mark may cover their walls
        if reading and (differences := set(reading.differences) - ends) and not _is_covered(
            reading.shown.grid, grid, differences
        ):
            other = _seen(visit, trial, stop, reading.shown)._replace(
                verdict="other", differences=tuple(sorted(differences)))
            final = _file_after_quitting(visit, stop)
            shown = newest(frame, final) if final and final != grid else None
            return _seen(visit, trial, stop, shown) if shown else other
    return None


def _is_covered(read: Grid, written: Grid, differences: set[Cell]) -> bool:
    """Several walls that are missing from a few rows may just lie under a message."""
    rows = [y for _, y in differences]
    return len(rows) > 2 and max(rows) - min(rows) < 4 and not any(
        read.cells[written.at(*cell)] & ~written.cells[written.at(*cell)] & (E | S)
        for cell in differences)


def _file_after_quitting(visit: Visit, stop: _Stop) -> Grid | None:
    keys = [offer.key for offer in stop.offers if offer.purpose == "quit"][:1]
    for key in (*keys, CLOSE if visit.is_window else "Ctrl-D"):
        if visit.is_waiting:
            visit.press(key)
    return visit.written()


def _is_maze_like(stop: _Stop, grid: Grid) -> bool:
    """Enough rows are busy enough to be a drawing of this size."""
    for frame in stop.frames:
        rows = [frame.looks[y * frame.width:(y + 1) * frame.width]
                for y in range(0, frame.height, 9 if frame.is_window else 1)]
        busy = [row for row in rows
                if sum(a != b for a, b in zip(row, row[1:])) >= grid.width // 2]
        # Text has many letters in a row, and a drawing few looks.
        if sum(frame.is_window or len(Counter(row)) < 12 for row in busy) >= grid.height - 2:
            return True
    return False


def _unseen(visit: Visit, trial: Trial, stop: _Stop, grid: Grid) -> Sighting:
    events = visit.session.events
    if visit.state not in ("waiting", "resting", "exited") or not stop.is_settled:
        reason = "its screen did not settle in time"
    elif "graphics" in events or visit.crash():
        reason = "it draws in a window that we have no stand-in for" if "graphics" in events else (
            "it ended in a traceback")
    elif "mlx" in events and not any(frame.is_window for frame in stop.frames):
        reason = "its window is too large, or was not left open"
    elif _is_maze_like(stop, grid) or "mlx" in events:
        reason = "its drawing could not be read"
    else:
        reason = ""
    return Sighting(trial, "unread" if reason else "blank", reason, next(iter(stop.frames), None),
                    opening=stop.keys, offers=stop.offers, waits=stop.waits)
