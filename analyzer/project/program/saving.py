"""Searching for the keys that make a program write its maze."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...model.grid import CLOSED
from .driver import Driver, Manner, Program, log, started
from .plan import reseeded
from .search import CRASH, QUIT, Attempt, Budget, Search
from .trial import Trial

SAVE, DRAFT = "save", "a file that is no whole maze"
_TRIES, _FEW_TRIES = 150, 12
_MORE_TRIES = 20  # for the seed's maze, once some maze is saved


class Saving(NamedTuple):
    keys: str = ""
    is_found: bool = False
    renews: bool = False  # the keys make another maze each time, whatever the seed
    tried: tuple[str, ...] = ()
    is_exhausted: bool = False  # its menu was understood, and no key of it writes a file
    is_deaf: bool = False  # no key had any effect, so its config is not what is in the way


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
    program: Program, trial: Trial, manner: Manner, known: str = "", is_short: bool = False
) -> Saving:
    """`known` are keys that worked for another config."""
    took: list[float] = []

    @contextmanager
    def start(trial: Trial = trial) -> Iterator[Driver]:
        with started(program, trial, manner) as driver:
            driver.settle()
            yield driver
            took.append(driver.session.seconds)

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
        return first == saved(keys, 1) and first != saved(keys, 1, reseeded(trial))

    begin, save = program.told.get("start", ""), program.told.get("save", "")
    seconds = program.timeout
    budget = Budget(_FEW_TRIES, seconds / 5) if is_short else Budget(_TRIES, seconds)
    search = Search(trial.name, start, _watch, ["start", SAVE], [begin + save, begin, save, known],
                    program.constants, budget)
    unseeded: list[Attempt] = []
    for attempt in search.attempts():
        if attempt.effect == SAVE:
            if not program.takes_seed or follows_the_seed(attempt.keys):
                return Saving(attempt.keys, True)
            log.info("%s: key %s saves a maze, but not the seed's", trial.name, attempt.keys)
            unseeded.append(attempt)
            # It is known now how long a maze takes, so a key that opens a game is not sat out.
            manner = manner._replace(limit=min(manner.limit, max(seconds / 10, 6 * took[-1])))
        if unseeded and len(search.tried) > search.tried.index(unseeded[0]) + _MORE_TRIES:
            break
    if unseeded:
        first, second = saved(unseeded[0].keys, 2)
        return Saving(unseeded[0].keys, True, first != second)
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
    return Saving(keys, tried=tried, is_exhausted=is_exhausted,
                  is_deaf=bool(search.tried) and not any(each.effect for each in search.tried))
