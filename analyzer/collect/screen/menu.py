"""Finding the keys for a new maze, the path and the colours, by what they do to the screen."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

from ...evidence import keys as notation
from ...evidence.screen import GOALS, OTHER_MODE, PATH, QUIT, REGENERATE, Menu, Pressed
from ...running.hook.canvas import ANYWHERE
from ..program.checkpoint import Checkpoint, NewRun
from ..program.driver import Driver
from ..program.offers import suggests
from ..program.program import Program
from ..program.search import Attempt, Search
from . import second_look
from .effects import Effects, at_menu
from .sighting import View

_TRIES, _TRIES_TO_UNDO = (120, 120, 60, 24), (16, 16, 8, 4)  # by the weight of its screen
_ANY_KEY = "z"


def try_menu(program: Program, view: View, views: Sequence[View],
             may_be_gate: bool = True) -> Menu:
    """Return the keys that were found, and what came of using them as an evaluator does."""
    with closing(Checkpoint(lambda: at_menu(program, view), program.habits.screen_weight)) as at:
        menu = _search(program, view, at.run, may_be_gate)
        if REGENERATE in menu.keys:
            menu = menu._replace(second=second_look.second_maze(program, view, menu, at.run))
    if gate := menu.opening.removeprefix(view.sighting.opening):
        return try_menu(program, view.behind(gate), [each.behind(gate) for each in views], False)
    if REGENERATE in menu.keys:
        menu = menu._replace(keeps_maze=second_look.keeps_its_maze(program, view, menu))
    boards = [each for each in views
              if each.sighting.verdict == "same" and not each.sighting.case.perfect]
    if boards and PATH in menu.keys:
        menu = menu._replace(other_path=second_look.another_path(program, boards[0], menu))
    return menu


def _is_unchanged(driver: Driver) -> Callable[[], bool]:
    def state() -> object:
        return [frame.looks for frame in driver.frames()], list(driver.session.texts)

    before = state()
    return lambda: "<Hold" not in driver.pressed and state() == before


def _effect_of_any_key(view: View, start: NewRun) -> str:
    with start() as driver:
        effect = Effects(view).watch(driver)
        driver.press(_ANY_KEY)
        return effect() if effect else ""


def _search(program: Program, view: View, start: NewRun, may_be_gate: bool) -> Menu:
    """If a meaningless key does the same as the others, the menu lies behind that screen."""
    effects, told, opening = Effects(view), program.habits.told, view.sighting.opening
    search = Search(view.sighting.case.label, start, effects.watch, GOALS,
                    [told.get(goal, "") for goal in GOALS], program.launcher.constants,
                    _TRIES[program.habits.screen_weight])
    keys: dict[str, str] = {}
    for attempt in search.attempts(_is_unchanged):
        if may_be_gate and attempt.effect in GOALS and attempt.effect in keys:
            if _effect_of_any_key(view, start) == attempt.effect:
                return Menu(opening=opening + _ANY_KEY)
            may_be_gate = False
        if attempt.effect == OTHER_MODE and suggests(attempt.steps[0].label, REGENERATE):
            attempt = attempt._replace(effect=REGENERATE)
        if attempt.effect in search.goals:
            keys[attempt.effect] = attempt.keys
            # A key for the path that makes a new maze is not the key for a new maze.
            meant = [goal for goal in GOALS if suggests(attempt.steps[0].label, goal)]
            if attempt.effect != REGENERATE or not meant or REGENERATE in meant:
                search.goals.remove(attempt.effect)
        elif attempt.effect == QUIT and attempt.is_announced:
            keys.setdefault(QUIT, attempt.keys)
    # With no other key for a new maze, one that loses the mode is it.
    for attempt in [each for each in search.tried if each.effect == OTHER_MODE][:1]:
        keys.setdefault(REGENERATE, attempt.keys)
    return Menu(keys, _find_undo(program, view, start, keys[PATH]) if PATH in keys else "",
                [_as_record(attempt, told, effects.changes.get(opening + attempt.keys, ""))
                 for attempt in search.tried], search.is_complete,
                "mouse" in search.inputs, list(effects.screens.values()), opening)


def _as_record(attempt: Attempt, told: Mapping[str, str], change: str) -> Pressed:
    label = attempt.steps[0].label
    is_offer = len(attempt.steps) == 1 and attempt.is_announced
    meant = [goal for goal in GOALS
             if attempt.keys == told.get(goal) or is_offer and suggests(label, goal)]
    return Pressed(attempt.keys, attempt.effect or change, label, tuple(meant),
                   attempt.steps[-1].label == ANYWHERE)


def _find_undo(program: Program, view: View, start: NewRun, keys: str) -> str:
    @contextmanager
    def after_the_keys() -> Iterator[Driver]:
        with start() as driver:
            driver.press(keys)
            yield driver

    likely = [notation.RELEASE] if "<Hold" in keys else [keys, notation.split(keys)[-1]]
    if notation.DOWN in keys:  # the cursor may have stayed where it was
        likely.reverse()
    search = Search(f"{view.sighting.case.label} after {keys}", after_the_keys,
                    Effects(view).watch, [PATH], likely, program.launcher.constants,
                    _TRIES_TO_UNDO[program.habits.screen_weight])
    return next((each.keys for each in search.attempts() if each.effect == PATH), "")
