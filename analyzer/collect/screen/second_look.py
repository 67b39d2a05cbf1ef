"""Using the keys that were found, as an evaluator does: a second maze, a board, their config."""

from ...evidence.keys import DOWN, ENTER
from ...evidence.screen import COLOUR, PATH, REGENERATE, Menu, SecondMaze
from ...evidence.case import EXAMPLE_SEED, Case
from ..program.candidates import offered, words_in
from ..program.checkpoint import NewRun
from ..program.driver import Driver
from ..program.offers import suggests
from ..program.program import Program
from . import features
from .effects import at_menu, read_maze
from .fitting import Shown, fit
from .sighting import View, newest

_BOARDS = (4, 2, 1, 1)  # by the weight of its screen: two solvers may agree on one by chance
_UNDER_A_PATH = 0.25  # of the walls; half of them differ in another maze


def second_maze(program: Program, view: View, menu: Menu, start: NewRun) -> SecondMaze:
    second = _after_the_key(view, menu, start)
    if second.saved:
        return second._replace(stray_name=_saved_elsewhere(program, view, menu))
    return second


def _after_the_key(view: View, menu: Menu, start: NewRun) -> SecondMaze:
    assert view.shown
    with start() as driver:
        before, prompt = read_maze(driver, view.shown), _prompt(driver)
        first, earlier_stray = driver.output.maze, driver.output.other_maze()
        driver.press(menu.keys[REGENERATE])
        after = read_maze(driver, before) if before and driver.is_waiting else None
        if not (before and after) or features.has_same_walls(before, after):
            return SecondMaze()
        saved = driver.output.maze if driver.output.maze is not first else None
        stray = "" if saved or earlier_stray else driver.output.other_maze()
        is_certain = fit(after.frame, after.grid, [after.pitch]) is not None
        if _prompt(driver) != prompt:
            driver.press(ENTER)  # it may ask to go on
        # Where the cursor of a menu has moved, the same keys would choose something else.
        can_go_on = PATH in menu.keys and _prompt(driver) == prompt and (
            DOWN not in menu.keys[REGENERATE])
        # It may have one key that solves a maze, and another that shows the path.
        can_go_on = can_go_on and sum(suggests(each.label, PATH)
                                      and not suggests(each.label, COLOUR)
                                      for each in offered(driver)) < 2
        return SecondMaze(first, saved, stray, after.grid if is_certain else None,
                          can_go_on and is_certain and _lacks_path(driver, view, menu, after))


def _prompt(driver: Driver) -> list[str]:
    return words_in(driver.printed())[-2:] if driver.reads_lines else []


def _lacks_path(driver: Driver, view: View, menu: Menu, shown: Shown) -> bool:
    """Some programs move the entry and the exit with each maze, so both must still stand out."""
    ends = view.sighting.case.entry, view.sighting.case.exit
    if not features.has_route(shown, *ends) or features.unmarked(shown, *ends):
        return False
    for keys in ("", menu.keys[PATH], menu.undo):
        driver.press(keys)
        now = read_maze(driver, shown) if driver.is_waiting else None
        # Another maze's path runs through the walls, and so hides some.
        if not now or not features.has_same_walls(shown, now, _UNDER_A_PATH) or (
            features.shows_path(now._replace(grid=shown.grid), *ends)
        ):
            return False
    return True


def keeps_its_maze(program: Program, view: View, menu: Menu) -> Case | None:
    """Return a case with the seed line of their config, if the key then repeats the maze."""
    assert view.shown
    template = program.habits.template
    if not template.has_seed or view.sighting.case.seed is not None:
        return None
    case = view.sighting.case.but(seed=EXAMPLE_SEED,
                                  mutation=template.own_seed_line)
    with at_menu(program, view, case=case) as driver:
        before = read_maze(driver, view.shown) if driver.is_waiting else None
        driver.press(menu.keys[REGENERATE])
        after = read_maze(driver, before) if before and driver.is_waiting else None
        return case if before and after and features.has_same_walls(before, after) else None


def _saved_elsewhere(program: Program, view: View, menu: Menu) -> str:
    """Return where a new maze goes, if not to an OUTPUT_FILE that the first one went to."""
    case = view.sighting.case.but(output="labyrinth.txt")
    with at_menu(program, view, case=case) as driver:
        if not driver.has_file() or driver.output.stray_name or driver.output.other_maze():
            return ""
        first = driver.output.content
        driver.press(menu.keys[REGENERATE])
        return driver.output.other_maze() if driver.has_file() and (
            driver.output.content == first) else ""


def _shown_file(driver: Driver, like: Shown | None = None) -> Shown | None:
    grid = driver.written()
    frames = driver.frames() if grid and driver.is_waiting else []
    found = (newest(frame, grid, like) for frame in frames if grid)
    return next(filter(None, found), None)


def another_path(program: Program, board: View, menu: Menu) -> Case | None:
    """A board on which the screen shows another shortest path than the file."""
    for seed in range(1, 1 + _BOARDS[program.habits.screen_weight]):
        case = board.sighting.case.but(seed=seed)
        with at_menu(program, board, case=case) as driver:
            before, maze = _shown_file(driver, board.shown), driver.output.maze
            driver.press(menu.keys[PATH])
            after = read_maze(driver, before) if before and driver.is_waiting else None
            if not (before and after and maze) or after.grid != before.grid:
                return None
            if features.leaves_path(before, after, maze):
                return case
    return None
