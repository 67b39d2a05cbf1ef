"""Searching for the keys that make a program write its maze."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from ...evidence.habits import Saving
from ...evidence.screen import CRASH, QUIT
from ...evidence.case import Case
from ...evidence.variations import reseeded, resized
from ...maze.glyph import MUST_FIT
from ...model.grid import CLOSED
from ...running import timeouts
from .checkpoint import Checkpoint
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


@contextmanager
def _waiting(launcher: Launcher, case: Case, options: RunOptions) -> Iterator[Driver]:
    with started(launcher, case, options) as driver:
        driver.settle()
        yield driver


def _saved(launcher: Launcher, case: Case, options: RunOptions, keys: str,
           times: int = 1) -> list[bytes | None]:
    """Return the file after each time that the keys are pressed."""
    with _waiting(launcher, case, options) as driver:
        contents = []
        for _ in range(times):
            driver.press(keys)
            driver.has_file()
            contents.append(driver.output.content)
        return contents


def _follows_the_seed(launcher: Launcher, case: Case, options: RunOptions, keys: str) -> bool:
    """On a small grid, which is drawn sooner, unless that is refused."""
    for tried in (resized(case, *MUST_FIT), case):
        if (first := _saved(launcher, tried, options, keys))[0]:
            break
    return first == _saved(launcher, tried.but(luck=1), options, keys) and (
        first != _saved(launcher, reseeded(tried), options, keys))


def find_saving(
    launcher: Launcher, case: Case, options: RunOptions, known: str = "", is_short: bool = False,
    weight: int = 0,
) -> Saving:
    """`known` are keys that worked for another config."""
    @contextmanager
    def start() -> Iterator[Driver]:
        with checkpoint.run() as driver:
            driver.limit = options.limit
            yield driver

    begin, save = launcher.told.get("start", ""), launcher.told.get("save", "")
    search = Search(case.label, start, _watch, ["start", SAVE], [begin + save, begin, save, known],
                    launcher.constants, _FEW_TRIES if is_short else _TRIES[weight])
    unseeded: list[Attempt] = []
    with closing(Checkpoint(lambda: _waiting(launcher, case, options), weight)) as checkpoint:
        for attempt in search.attempts():
            if attempt.effect == SAVE:
                if not launcher.takes_seed or _follows_the_seed(launcher, case, options,
                                                                attempt.keys):
                    return Saving(attempt.keys, True)
                log.info("%s: key %s saves a maze, but not the seed's", case.label, attempt.keys)
                unseeded.append(attempt)
                # A key that opens a game is not sat out.
                options = options._replace(limit=min(options.limit,
                                                     launcher.timeout * timeouts.RESTLESS_SCREEN))
            if unseeded and unseeded[0] in search.tried[:-_MORE_TRIES[weight]]:
                break
    if unseeded:
        first, second = _saved(launcher, case, options, unseeded[0].keys, 2)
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
