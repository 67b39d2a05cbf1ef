"""Finding the keys for a new maze, the path and the colours, and using them as a person would.

A `Way` is a sequence of keys. A `View` is a run whose first picture of the maze was read.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from ...evidence import keys as notation
from ...evidence.case import Case
from ...evidence.screen import (COLOUR, GOALS, OTHER_MODE, PATH, QUIT, REDRAWN, REGENERATE, UNREAD,
                                Menu, Pressed, SecondMaze, Suspect)
from ...evidence.weights import WEIGHTS
from ...running.hook.canvas import ANYWHERE
from ..program.program import Program
from ..screen.effects import MazeChangeReader, at_menu
from ..screen.sighting import View, with_own_seed_line
from .explorer import Explorer, Step
from .guesses import (NONSENSE, OFFERED, SETTINGS, TWO_LABELLED_KEYS, TWO_OFFERED_KEYS, Guess, Way,
                      is_announced)
from .offers import suggests
from .search import Attempt, Search

ANY_KEY = Guess("z", NONSENSE, 0)


def _effect_on_the_maze(step: Step) -> str:
    return step.picture.effect


class Interactions:
    """The search for the three keys in one menu. Call `find`, and then `with_other_configs`."""

    def __init__(self, program: Program, view: View) -> None:
        self._program, self._view = program, view
        self._effort = WEIGHTS[program.habits.screen_weight]
        self._reader = MazeChangeReader(view)
        self.explorer = Explorer(view.sighting.case, lambda: at_menu(program, view),
                                 program.launcher.constants, self._reader,
                                 program.habits.screen_weight)
        self.found: dict[str, Attempt] = {}  # by effect
        self.suspects: list[Suspect] = []  # tracebacks that came with other configs
        self._undo: str | None = None

    def find(self) -> Menu | None:
        """Search for the three keys, and return what the keys of the menu do.

        Return None if the program turns out to wait at a screen such as "Press any key", so that
        the menu lies one key further on.
        """
        named = self._program.launcher.named_keys
        search = Search(self.explorer, GOALS, _effect_on_the_maze, self._effort.tries,
                        likely=[named.get(goal, "") for goal in GOALS])
        for attempt in search.attempts():
            if self._any_key_does_that(attempt):
                return None
            self._note(attempt, search.goals)
        # With no other key for a new maze, one that also changes the mode is that key.
        for attempt in search.tried:
            if attempt.effect == OTHER_MODE:
                self.found.setdefault(REGENERATE, attempt)
        is_complete = search.has_tried_all(TWO_OFFERED_KEYS) and search.has_tried_every_offer()
        second, path = self._second_maze(), self.found.get(PATH)
        return Menu(
            keys={effect: attempt.keys for effect, attempt in self.found.items()}, undo=self._undo,
            tried=[_as_pressed(attempt, named) for attempt in search.tried],
            is_complete=is_complete, has_mouse=self.explorer.has_mouse,
            screens=list(self._reader.screens.values()),
            keys_to_menu=self._view.sighting.keys_to_maze, second=second,
            starts_with_path=path is not None and path.step.picture.hides_path)

    def _any_key_does_that(self, attempt: Attempt) -> bool:
        """Return whether the attempt only got past a screen that waits for any key.

        That is so if a meaningless key has the same effect, but only the first time it is pressed.
        """
        first = attempt.way[0]
        if attempt.effect not in GOALS or len(attempt.way) > 1 or first.origin == SETTINGS:
            return False
        if suggests(first.label, attempt.effect) and attempt.effect not in self.found:
            return False
        once = self.explorer.try_keys((ANY_KEY,))
        if not once or once.picture.effect != attempt.effect:
            return False
        twice = self.explorer.try_keys((ANY_KEY, ANY_KEY))
        if twice is None or twice.picture.effect:
            return False
        is_already_past = self._view.sighting.keys_to_maze.endswith(ANY_KEY.keys)
        return not is_already_past

    def _note(self, attempt: Attempt, goals: set[str]) -> None:
        """Keep an attempt in `self.found` if its effect is a goal, and strike that goal off."""
        effect, label = attempt.effect, attempt.way[0].label
        if effect == OTHER_MODE and suggests(label, REGENERATE):
            effect = REGENERATE
        if effect == QUIT and is_announced(attempt.way):
            self.found.setdefault(QUIT, attempt)
        if effect not in goals:
            return
        # A key for the path that makes a new maze is not the best key for a new maze.
        if effect == REGENERATE and not suggests(label, REGENERATE) and (
            suggests(label, PATH) or suggests(label, COLOUR)
        ):
            self.found.setdefault(effect, attempt)
            return
        self.found[effect] = attempt
        goals.remove(effect)
        if effect == PATH:
            self._undo = self._find_undo(attempt)

    def _find_undo(self, path: Attempt) -> str | None:
        """Return the keys that undo the attempt which showed or hid the path.

        Return "" if every offered key was tried in vain, and None if the search was not finished.
        """
        likely = [path.keys, path.way[-1].keys]
        if "<Hold" in path.keys:
            likely = [notation.RELEASE]
        elif notation.DOWN in path.keys:  # the cursor may have stayed where it was
            likely = [notation.ENTER, *likely]
        search = Search(self.explorer, [PATH], _effect_on_the_maze, self._effort.tries_to_undo,
                        likely, after=path.way)
        for attempt in search.attempts():
            if attempt.effect == PATH:
                return attempt.keys
        return "" if search.has_tried_all(OFFERED) else None

    def _second_maze(self) -> SecondMaze:
        """Return what the key for a new maze put on the screen and into the file."""
        if REGENERATE not in self.found:
            return SecondMaze()
        first, step = self.explorer.steps[0].file, self.found[REGENERATE].step
        return SecondMaze(first, saved=step.file if step.file != first else None,
                          stray_name=_stray_name(self.explorer, step),
                          shown=step.picture.new_maze, lacks_path=self._lacks_second_path())

    def _lacks_second_path(self) -> bool:
        """Return whether it is certain that, after a new maze, no key shows its shortest path."""
        new = self.found[REGENERATE]
        # Where the cursor of a menu has moved, the same keys would choose something else.
        if PATH not in self.found or notation.DOWN in new.keys or not new.step.picture.lacks_path:
            return False
        search = Search(self.explorer, [PATH], _effect_on_the_maze, self._effort.tries_to_undo,
                        [self.found[PATH].keys, self._undo or ""], after=new.way,
                        highest_cost=TWO_LABELLED_KEYS)
        # Unless the file confirms the new walls, what a key draws may be a path that we misread.
        file = new.step.file
        is_confirmed = file is not None and file.grid == new.step.picture.new_maze
        doubts = [UNREAD] if is_confirmed else [UNREAD, REDRAWN]
        for attempt in search.attempts():
            if attempt.effect == PATH or attempt.step.picture.other_change in doubts:
                return False
        return search.has_tried_all() and search.tried[0].step.next_prompt is not None

    def with_other_configs(self, menu: Menu, views: Sequence[View]) -> Menu:
        """Try the found keys with other configs, and return the menu with the results."""
        if REGENERATE in menu.keys:
            menu = menu._replace(keeps_maze=self._seed_that_keeps_the_maze())
        elif keys := self._new_maze_with_own_seed_line(menu):
            menu = menu._replace(keys={**menu.keys, REGENERATE: keys})
        if menu.second.saved:
            menu = menu._replace(second=menu.second._replace(stray_name=self._saved_elsewhere()))
        if PATH in menu.keys:
            menu = menu._replace(other_path=next(self._cases_with_another_path(views), None))
        return menu

    def _replay(self, view: View, case: Case, way: Way) -> tuple[Explorer, Step | None]:
        """Press these keys in a run of another case. Return its explorer, and the last step."""
        with closing(Explorer(case, lambda: at_menu(self._program, view, case),
                              reader=MazeChangeReader(view))) as explorer:
            step = explorer.try_keys(way)
        self.suspects += explorer.suspects()
        return explorer, step

    def _with_own_seed_line(self) -> Case | None:
        """Return the case with the project's own seed line, or None if that changes nothing."""
        case = with_own_seed_line(self._view.sighting.case, self._program.habits.template)
        return None if case == self._view.sighting.case else case

    def _new_maze_with_own_seed_line(self, menu: Menu) -> str:
        """Return the key for a new maze if it works with the project's own seed line, or "".

        Some programs make a new maze only with a line such as SEED=None.
        """
        case = self._with_own_seed_line()
        offers = [each.keys for each in menu.tried if REGENERATE in each.meant_for]
        if not (case and offers):
            return ""
        _, step = self._replay(self._view, case, (Guess(offers[0], SETTINGS, 0),))
        return offers[0] if step and step.picture.effect in (REGENERATE, OTHER_MODE) else ""

    def _seed_that_keeps_the_maze(self) -> Case | None:
        """Return the case with the project's seed if "new maze" repeats the maze, or None."""
        case = self._with_own_seed_line()
        if case is None or self._view.sighting.case.seed is not None:
            return None
        explorer, step = self._replay(self._view, case, self.found[REGENERATE].way)
        if not (step and step.next_prompt) or step.crash or step.picture.other_change == UNREAD:
            return None
        is_new = any(each.picture.effect in (REGENERATE, OTHER_MODE) for each in explorer.steps)
        return None if is_new else case

    def _saved_elsewhere(self) -> str:
        """Set another OUTPUT_FILE, and return the wrong file that a new maze goes to, or ""."""
        case = self._view.sighting.case.but(output="labyrinth.txt")
        explorer, step = self._replay(self._view, case, self.found[REGENERATE].way)
        return _stray_name(explorer, step) if step else ""

    def _cases_with_another_path(self, views: Sequence[View]) -> Iterator[Case]:
        """Yield the cases with PERFECT=False in which the screen's path is not the file's."""
        imperfect = [view for view in views
                     if view.sighting.verdict == "same" and not view.sighting.case.perfect]
        if not imperfect:
            return
        for seed in range(1, 1 + self._effort.path_comparisons):
            case = imperfect[0].sighting.case.but(seed=seed, mutation=None)
            _, step = self._replay(imperfect[0], case, self.found[PATH].way)
            if not step or step.picture.effect != PATH:
                return
            if step.picture.leaves_file_path:
                yield case


def _stray_name(explorer: Explorer, step: Step) -> str:
    """Return the name of the wrong file that a key saved a maze to, or "" if there is none.

    It counts only if the first maze went to OUTPUT_FILE alone.
    """
    start = explorer.steps[0]
    if start.file is None or start.other_file or step.file != start.file:
        return ""
    return step.other_file


def _as_pressed(attempt: Attempt, named: Mapping[str, str]) -> Pressed:
    """Return an attempt as plain evidence. `named` has the keys that the settings name."""
    label = attempt.way[0].label
    is_offer = len(attempt.way) == 1 and is_announced(attempt.way)
    meant_for = [goal for goal in GOALS
                 if attempt.keys == named.get(goal) or (is_offer and suggests(label, goal))]
    return Pressed(attempt.keys, effect=attempt.effect or attempt.step.picture.other_change,
                   label=label, meant_for=tuple(meant_for),
                   is_blind_click=attempt.way[-1].label == ANYWHERE)
