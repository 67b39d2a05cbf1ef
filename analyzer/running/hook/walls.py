"""Watching a few cells of the program's own grid, for the line that opened a wall."""

from __future__ import annotations

from . import grids
from .frames import stack_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .frames import Spot

    Cell = tuple[int, int]

_MOST_VIEWS = 12  # possible grids that are followed
_LOOK_EVERY = 3000  # lines between two searches for new grids
_ORDINARY_CELLS = 10  # without a fault, that are followed for comparison
_CLOSED = 15  # the digit of a cell with all four walls
_SIDES = (1, 2, 4, 8)  # the bit of each wall
_CALLS_OF_A_HELPER = 4  # a function that is called this often only helps another one


class _History:
    """Each change to the watched cells of one view, with the stack that made it."""

    def __init__(self, view: grids.View, cells: list[Cell]) -> None:
        self.view, self.now = view, {cell: view.fields(*cell) for cell in cells}
        self.changes: list[tuple[Cell, grids.Fields, grids.Fields, list[Spot]]] = []
        self._copy()

    def _copy(self) -> None:
        """Copy the containers of the followed cells, so that a later change can be seen."""
        found = {id(each): each for cell in self.now for each in self.view.holders(*cell)}
        self.holders = list(found.values())
        self.copies = [each.copy() for each in self.holders]

    def note(self, frame: Any, line: int) -> None:
        """Record each followed cell that has changed, with the stack at this frame and line."""
        for cell, before in self.now.items():
            if (after := self.view.fields(*cell)) != before:
                self.now[cell] = after
                self.changes.append((cell, before, after, stack_of(frame, line)))
        self._copy()


class WallWatcher:
    """Finds the line of the student's code that opens a wall which should be closed."""

    def __init__(self, width: int, digits: list[int], walls: list[list[int]]) -> None:
        """Take the maze file's width and cells, and the faulty walls as [x, y, side]."""
        self._width, self._digits, self._walls = width, digits, walls
        suspects = {(x, y) for x, y, _ in walls}
        others = [cell for index, digit in enumerate(digits) if digit != _CLOSED
                  and (cell := (index % width, index // width)) not in suspects]
        # The first opening of an ordinary cell shows what carving looks like.
        first = len(others) // (2 * _ORDINARY_CELLS)
        self._ordinary = others[first::len(others) // _ORDINARY_CELLS + 1]
        self._cells = [*sorted(suspects), *self._ordinary]
        self._histories: list[_History] = []
        self._known: dict[int, Any] = {}
        self._seen: set[tuple[Any, int]] = set()
        self._calls: dict[str, int] = {}
        self._last: tuple[Any, int] = (None, 0)
        self._lines = 0

    def step(self, frame: Any, event: str, _: Any) -> None:
        """Record what the last line changed in a grid, and look for new grids now and then."""
        for history in self._histories:
            if history.holders != history.copies:  # which is fast enough for every line
                history.note(*self._last)
        self._lines += 1
        if event == "call":
            self._calls[frame.f_code.co_name] = self._calls.get(frame.f_code.co_name, 0) + 1
        if (frame.f_code, frame.f_lineno) not in self._seen or not self._lines % _LOOK_EVERY:
            self._seen.add((frame.f_code, frame.f_lineno))
            self._find_grids(frame)
        if event == "return" and frame.f_back:
            frame = frame.f_back
        self._last = frame, frame.f_lineno

    def _find_grids(self, frame: Any) -> None:
        """Start a history for each new value in the frame that could be the maze's grid."""
        height = len(self._digits) // self._width
        for value in grids.reachable(frame):
            if id(value) not in self._known and len(self._histories) < _MOST_VIEWS:
                try:
                    found = [_History(view, self._cells)
                             for view in grids.views_of(value, self._width, height)]
                except (LookupError, TypeError, AttributeError):
                    continue
                if found:
                    self._known[id(value)] = value
                    self._histories += found

    def result(self) -> Spot | None:
        """Return the place that opened a faulty wall, or None if that is not known.

        It is taken from the first grid whose walls are those of the maze file.
        """
        for history in filter(lambda each: each.changes, self._histories):
            cells = [history.view.fields(index % self._width, index // self._width)
                     for index in range(len(self._digits))]
            tests = {side: test for side in _SIDES
                     if (test := grids.wall_test(cells, self._digits, side))}
            if len(tests) == len(_SIDES):
                openings = [(cell, side, stack)
                            for cell, before, after, stack in history.changes
                            for side, is_closed in tests.items()
                            if is_closed(before) and not is_closed(after)]
                return self._faulty_line(openings)
        return None

    def _faulty_line(self, openings: list[tuple[Cell, int, list[Spot]]]) -> Spot | None:
        """Return the place to blame for the last opening of a faulty wall, or None.

        `openings` has the cell, the side and the stack of each wall that was opened. The place is
        the innermost one in a function that ordinary carving does not use.
        """
        carving = {cell: stack for cell, _, stack in reversed(openings) if cell in self._ordinary}
        stacks = [stack for cell, side, stack in openings if [*cell, side] in self._walls]
        if not (stacks and carving):
            return None
        lines = {spot for stack in carving.values() for spot in stack}
        functions = {(file, function) for file, _, function in lines}
        own = [spot for spot in stacks[-1] if (spot[0], spot[2]) not in functions]
        if own:
            return own[0]
        # Carving shares each function, so it is the one that drives the helpers.
        names = [function for _, _, function in stacks[-1]]
        for spot, name in zip(stacks[-1], names):
            is_recursive = names.count(name) > 1
            if is_recursive or self._calls.get(name, 0) < _CALLS_OF_A_HELPER:
                return spot
        return None
