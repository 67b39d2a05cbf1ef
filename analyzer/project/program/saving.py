"""Searching for the keys that make a program write its maze."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ...model.grid import CLOSED
from .driver import Driver, Manner, Program, log, started
from .search import CRASH, QUIT, Attempt, Budget, Search
from .trial import Trial

SAVE, DRAFT = "save", "a file that is no whole maze"
_MORE_TRIES = 20  # for the seed's maze, once some maze is saved


class Saving(NamedTuple):
    keys: str = ""
    is_found: bool = False
    renews: bool = False  # the keys make another maze each time, whatever the seed
    tried: tuple[str, ...] = ()
    is_exhausted: bool = False  # its menu was understood, and no key of it writes a file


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
    program: Program, trial: Trial, manner: Manner, tries: int, known: str = ""
) -> Saving:
    """`known` are keys that worked for another config."""
    @contextmanager
    def start() -> Iterator[Driver]:
        with started(program, trial, manner) as driver:
            driver.settle()
            yield driver

    def saved(keys: str, times: int) -> list[bytes | None]:
        with start() as driver:
            contents = []
            for _ in range(times):
                driver.press(keys)
                driver.has_file()
                contents.append(driver.output.content)
            return contents

    begin, save = program.told.get("start", ""), program.told.get("save", "")
    search = Search(trial.name, start, _watch, ["start", SAVE], [begin + save, begin, save, known],
                    program.constants, Budget(tries, program.timeout))
    unseeded: list[Attempt] = []
    for attempt in search.attempts():
        if attempt.effect == SAVE:
            if not program.takes_seed or saved(attempt.keys, 1) == saved(attempt.keys, 1):
                return Saving(attempt.keys, True)
            log.info("%s: key %s saves another maze at each start", trial.name, attempt.keys)
            unseeded.append(attempt)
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
    return Saving(keys, tried=tried, is_exhausted=is_exhausted)
