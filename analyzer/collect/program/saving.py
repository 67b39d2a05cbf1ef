"""Searching for the keys that make a program write its maze."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...evidence.habits import Saving
from ...evidence.screen import CRASH, QUIT
from ...evidence.trial import Trial
from ...evidence.variations import reseeded
from ...model.grid import CLOSED
from ...running import timeouts
from .driver import Driver, Launcher, RunOptions, log, started
from .search import Attempt, Search

SAVE, DRAFT = "save", "a file that is no whole maze"
# By the weight of its screen: all tries, and those for the seed's maze once some maze is saved.
_TRIES, _MORE_TRIES = (150, 90, 48, 24), (20, 20, 10, 4)
_FEW_TRIES = 12


def _watch(driver: Driver) -> Callable[[], str]:
    before = driver.output.content

    def effect() -> str:
        grid = driver.written()
        # Saving before generating gives nothing but walls.
        if grid and driver.has_file() and 2 * grid.cells.count(CLOSED) < len(grid.cells):
            return SAVE
        return DRAFT if driver.output.content != before and not driver.is_waiting else ""
    return effect


def find_saving(
    launcher: Launcher, trial: Trial, options: RunOptions, known: str = "", is_short: bool = False,
    weight: int = 0,
) -> Saving:
    """`known` are keys that worked for another config."""
    @contextmanager
    def start(trial: Trial = trial) -> Iterator[Driver]:
        with started(launcher, trial, options) as driver:
            driver.settle()
            yield driver

    def saved(keys: str, times: int, trial: Trial = trial) -> list[bytes | None]:
        with start(trial) as driver:
            contents = []
            for _ in range(times):
                driver.press(keys)
                driver.has_file()
                contents.append(driver.output.content)
            return contents

    def follows_the_seed(keys: str) -> bool:
        first = saved(keys, 1)
        return first == saved(keys, 1, trial._replace(name="again")) and (
            first != saved(keys, 1, reseeded(trial)))

    begin, save = launcher.told.get("start", ""), launcher.told.get("save", "")
    search = Search(trial.name, start, _watch, ["start", SAVE], [begin + save, begin, save, known],
                    launcher.constants, _FEW_TRIES if is_short else _TRIES[weight])
    unseeded: list[Attempt] = []
    for attempt in search.attempts():
        if attempt.effect == SAVE:
            if not launcher.takes_seed or follows_the_seed(attempt.keys):
                return Saving(attempt.keys, True)
            log.info("%s: key %s saves a maze, but not the seed's", trial.name, attempt.keys)
            unseeded.append(attempt)
            # A key that opens a game is not sat out.
            options = options._replace(limit=min(options.limit,
                                                 launcher.timeout * timeouts.RESTLESS_SCREEN))
        if unseeded and len(search.tried) > search.tried.index(unseeded[0]) + _MORE_TRIES[weight]:
            break
    if unseeded:
        first, second = saved(unseeded[0].keys, 2)
        return Saving(unseeded[0].keys, True, renews=first != second)
    return _without_a_file(search)


def _without_a_file(search: Search) -> Saving:
    """An announced key that crashes, or writes something, shows best what is wrong."""
    keys = next((each.keys for each in search.tried
                 if each.is_announced and each.effect in (CRASH, DRAFT)), "")
    can_quit = any(each.effect == QUIT and each.steps[-1].origin != "usual"
                   for each in search.tried)
    # A window may have buttons that are painted, which no click of ours has hit.
    is_exhausted = search.is_complete and can_quit and "mouse" not in search.inputs
    tried = tuple(each.keys for each in search.tried
                  if len(each.steps) == 1 and each.steps[0].origin != "usual")
    # A prompt that only ends it may be about its config. A window has taken that.
    effects = {each.effect for each in search.tried} - ({QUIT} if search.inputs else set())
    return Saving(keys, tried=tried, is_exhausted=is_exhausted,
                  is_deaf=bool(search.tried) and effects <= {""})
