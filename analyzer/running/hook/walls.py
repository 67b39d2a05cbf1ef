"""Watching a few cells of the program's own grid, for the line that opened a wall."""

from __future__ import annotations

from . import grids
from .frames import stack_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .frames import Spot

    Cell = tuple[int, int]

_MOST_VIEWS, _LOOK_EVERY, _ORDINARY_CELLS = 12, 3000, 10


class _History:
    """Each change to the watched cells of one view, with the stack that made it."""

    def __init__(self, view: grids.View, cells: list[Cell]) -> None:
        self.view, self.now = view, {cell: view.fields(*cell) for cell in cells}
        self.changes: list[tuple[Cell, grids.Fields, grids.Fields, list[Spot]]] = []
        self._copy()

    def _copy(self) -> None:
        found = {id(each): each for cell in self.now for each in self.view.holders(*cell)}
        self.holders = list(found.values())
        self.copies = [each.copy() for each in self.holders]

    def note(self, frame: Any, line: int) -> None:
        for cell, before in self.now.items():
            if (after := self.view.fields(*cell)) != before:
                self.now[cell] = after
                self.changes.append((cell, before, after, stack_of(frame, line)))
        self._copy()


class WallWatcher:
    def __init__(self, width: int, digits: list[int], walls: list[list[int]]) -> None:
        self._width, self._digits, self._walls = width, digits, walls
        suspects = {(x, y) for x, y, _ in walls}
        others = [cell for index, digit in enumerate(digits) if digit != 15
                  and (cell := (index % width, index // width)) not in suspects]
        # The first opening of an ordinary cell shows what carving looks like.
        self._ordinary = others[len(others) // 20::len(others) // _ORDINARY_CELLS + 1]
        self._cells = [*sorted(suspects), *self._ordinary]
        self._histories: list[_History] = []
        self._known: dict[int, Any] = {}
        self._seen: set[tuple[Any, int]] = set()
        self._calls: dict[str, int] = {}
        self._last: tuple[Any, int] = (None, 0)
        self._lines = 0

    def step(self, frame: Any, event: str, _: Any) -> None:
        for history in self._histories:
            if history.holders != history.copies:  # which is fast enough for every line
                history.note(*self._last)
        self._lines += 1
        if event == "call":
            self._calls[frame.f_code.co_name] = self._calls.get(frame.f_code.co_name, 0) + 1
        if (frame.f_code, frame.f_lineno) not in self._seen or not self._lines % _LOOK_EVERY:
            self._seen.add((frame.f_code, frame.f_lineno))
            self._look_around(frame)
        if event == "return" and frame.f_back:
            frame = frame.f_back
        self._last = frame, frame.f_lineno

    def _look_around(self, frame: Any) -> None:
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
        """Return it from the first grid whose walls are the file's."""
        for history in filter(lambda each: each.changes, self._histories):
            cells = [history.view.fields(index % self._width, index // self._width)
                     for index in range(len(self._digits))]
            tests = {side: test for side in (1, 2, 4, 8)
                     if (test := grids.wall_test(cells, self._digits, side))}
            if len(tests) == 4:
                return self._culprit([(cell, side, stack) for cell, before, after, stack
                                      in history.changes for side, is_closed in tests.items()
                                      if is_closed(before) and not is_closed(after)])
        return None

    def _culprit(self, openings: list[tuple[Cell, int, list[Spot]]]) -> Spot | None:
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
        names = [spot[2] for spot in stacks[-1]]
        return next((spot for spot in stacks[-1]
                     if self._calls.get(spot[2], 0) < 4 or names.count(spot[2]) > 1), None)
