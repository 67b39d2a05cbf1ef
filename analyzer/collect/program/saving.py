"""Searching for the keys that make a program write its maze."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from ...evidence.case import Case
from ...evidence.habits import Saving
from ...evidence.screen import CRASH, QUIT
from ...evidence.variations import reseeded, resized
from ...evidence.weights import WEIGHTS
from ...maze.glyph import MUST_FIT
from ...model.grid import CLOSED
from ...running import timeouts
from ..menu.explorer import Explorer, Step
from ..menu.guesses import HABIT, OFFERED, is_announced
from ..menu.search import Search
from .driver import Driver, Launcher, RunOptions, started
from .run_log import log

SAVE, DRAFT = "save", "a file that is no whole maze"
_FEW_TRIES = 12


def _effect_on_the_file(step: Step) -> str:
    """Return SAVE if a key has saved a maze, DRAFT if it has left another file, or else ''."""
    if step.file and not step.file.bad_lines:
        cells = step.file.grid.cells
        if cells.count(CLOSED) < len(cells) / 2:  # saving before generating gives only walls
            return SAVE
    return DRAFT if step.has_written and not step.next_prompt else ""


def find_saving(
    launcher: Launcher, case: Case, options: RunOptions, known: str = "", is_short: bool = False,
    weight: int = 0,
) -> Saving:
    """Search the menu for the keys that write the maze of the config's seed to the file.

    Return the keys, or what the search showed if there are none. `known` are keys that worked for
    another config. `is_short` allows only a few tries, and otherwise `weight` sets how many.
    """
    case, effort = case.but(purpose="finding the keys that save"), WEIGHTS[weight]
    start, save = launcher.named_keys.get("start", ""), launcher.named_keys.get("save", "")
    explorer = Explorer(case, lambda: _waiting(launcher, case, options), launcher.constants,
                        weight=weight)
    search = Search(explorer, ["start", SAVE], _effect_on_the_file,
                    _FEW_TRIES if is_short else effort.tries_to_save,
                    likely=[start + save, start, save, known])
    unseeded, last_try = "", 0  # the first keys that save some other maze, and when to give up
    with closing(explorer):
        for number, attempt in enumerate(search.attempts()):
            if attempt.effect == SAVE:
                explorer.end_run()
                has_seed = launcher.template.takes_seed
                if not has_seed or _follows_seed(launcher, case, options, attempt.keys):
                    return Saving(attempt.keys, True, suspects=explorer.suspects())
                log.info("%s: key %s saves a maze, but not the seed's", case.label, attempt.keys)
                if not unseeded:
                    unseeded, last_try = attempt.keys, number + effort.tries_for_the_seed
                # From now on, a key that opens a game is not waited for so long.
                explorer.seconds_for_a_key = min(options.limit,
                                                 launcher.timeout * timeouts.CHANGING_SCREEN)
            if unseeded and number >= last_try:
                break
    if not unseeded:
        return _without_a_file(search, explorer)
    first, second = _files_after(launcher, case, options, unseeded, times=2)
    return Saving(unseeded, True, renews=first != second, suspects=explorer.suspects())


@contextmanager
def _waiting(launcher: Launcher, case: Case, options: RunOptions) -> Iterator[Driver]:
    """Yield a new run, once it has ended or waits for its first key."""
    with started(launcher, case, options) as driver:
        driver.settle()
        yield driver


def _files_after(
    launcher: Launcher, case: Case, options: RunOptions, keys: str, times: int = 1
) -> list[bytes | None]:
    """Return the file after each time that the keys are pressed."""
    with _waiting(launcher, case, options) as driver:
        contents = []
        for _ in range(times):
            driver.press(keys)
            driver.has_file()
            contents.append(driver.output.content)
        return contents


def _follows_seed(launcher: Launcher, case: Case, options: RunOptions, keys: str) -> bool:
    """Return whether the keys save the same maze for one seed, and another maze for another."""
    # A small grid is drawn sooner, but the program may refuse it.
    for tried in (resized(case, *MUST_FIT), case):
        first = _files_after(launcher, tried, options, keys)
        if first[0]:
            break
    return first == _files_after(launcher, tried.but(luck=1), options, keys) and (
        first != _files_after(launcher, reseeded(tried), options, keys))


def _without_a_file(search: Search, explorer: Explorer) -> Saving:
    """Return what a failed search has shown: the keys tried, and whether any had an effect."""
    # An announced key that crashes, or that writes something, shows best what is wrong.
    keys = next((each.keys for each in search.tried
                 if is_announced(each.way) and each.effect in (CRASH, DRAFT)), "")
    can_quit = any(each.effect == QUIT and each.way[-1].origin != HABIT for each in search.tried)
    # A window may have painted buttons, which no click of ours has hit.
    is_exhausted = search.has_tried_all(2 * OFFERED) and can_quit and not explorer.has_mouse
    tried = tuple(each.keys for each in search.tried
                  if len(each.way) == 1 and each.way[0].origin != HABIT)
    effects = {each.effect for each in search.tried} - {""}
    if explorer.has_window:
        # In a terminal, a prompt that can only be left may be about the config.
        effects.discard(QUIT)
    return Saving(keys, tried=tried, is_exhausted=is_exhausted, suspects=explorer.suspects(),
                  ignores_keys=bool(search.tried) and not effects)
