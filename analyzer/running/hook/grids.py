"""Finding the program's own grid without knowing its classes, and the walls in that."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Fields = dict[Any, Any]

_STEPS = {1: (0, -1), 2: (1, 0), 4: (0, 1), 8: (-1, 0)}  # to the neighbour, by the wall's bit
_PLAIN = (int, float, str, type(None))
_ALIKE = 0.9  # of the cells: a program may write its 42, or its border, in a way of its own
_DEPTH = 2  # levels of containers and objects that are read inside a cell
_TOO_MANY_ITEMS = 40  # a container of this size is no part of one cell
_ATTRIBUTE_LEVELS, _MOST_PER_LEVEL = 3, 300  # when a frame's variables are searched for grids
_SAMPLED_CELLS = 200  # whose fields are tried as walls
_TOO_MANY_VALUES = 6  # a field with so many different values is not compared with each of them


class View:
    """One way to read a container as WIDTH x HEIGHT cells."""

    def __init__(self, slots: Callable[[int, int], list[tuple[Any, Any]]]) -> None:
        self.slots = slots  # for a cell: each container that holds a part of it, and the key

    def fields(self, x: int, y: int) -> Fields:
        """Return each plain value in the cell at x,y, by the path of keys that leads to it."""
        return {(number, *path): value for number, (holder, key) in enumerate(self.slots(x, y))
                for path, value in _flattened(holder[key], _DEPTH)}

    def holders(self, x: int, y: int) -> list[Any]:
        """Return the lists, dicts and sets of which one changes whenever the cell does."""
        return [each for holder, key in self.slots(x, y)
                for each in (_Live(holder.tobytes) if hasattr(holder, "tobytes") else holder,
                             *_containers(holder[key], _DEPTH))]


class _Live:
    """Lets an array, or an object with __slots__, be copied and compared as a list can."""

    def __init__(self, read: Callable[[], object]) -> None:
        self.copy = read

    def __eq__(self, copy: object) -> bool:
        return self.copy() == copy


def _inside(value: Any) -> Any:
    """Return a container as it is, an object as its attributes, and anything else as None."""
    if isinstance(value, (list, dict, set, bytearray)):
        return value
    is_instance = type(value).__module__ != "builtins" and not isinstance(value, (type, *_PLAIN))
    if is_instance and (slots := getattr(type(value), "__slots__", ())):
        return {name: getattr(value, name, None) for name in slots}
    return getattr(value, "__dict__", None) if is_instance else None


def _containers(value: Any, depth: int) -> Iterator[Any]:
    """Yield the small containers in a value, the value included, down to `depth` levels."""
    if depth and (inside := _inside(value)) is not None and len(inside) < _TOO_MANY_ITEMS:
        yield _Live(lambda: _inside(value)) if getattr(value, "__slots__", ()) else inside
        for each in inside.values() if isinstance(inside, dict) else inside:
            yield from _containers(each, depth - 1)


def _flattened(value: Any, depth: int) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Yield each plain value within `depth` levels of `value`, after the keys that lead to it."""
    if hasattr(value, "tolist"):  # a number or a row of an array
        value = value.tolist()
    if isinstance(value, _PLAIN) or hasattr(value, "_value_"):
        yield (), getattr(value, "_value_", value)
    elif depth and (inside := _inside(value)) is not None and len(inside) < _TOO_MANY_ITEMS:
        if isinstance(inside, set):
            yield from (((each,), True) for each in inside)
            return
        for key, each in inside.items() if isinstance(inside, dict) else enumerate(inside):
            for path, leaf in _flattened(each, depth - 1):
                yield (key, *path), leaf


def _is_row(value: Any) -> bool:
    return isinstance(value, (list, bytearray)) or type(value).__name__ in ("ndarray", "array")


def views_of(grid: Any, width: int, height: int) -> Iterator[View]:
    """Yield each way in which `grid` can be read as a maze of this size. There may be none."""
    if isinstance(grid, dict) and len(grid) == width * height and (0, 0) in grid:
        if (width - 1, height - 1) in grid:
            yield View(lambda x, y: [(grid, (x, y))])
        if (height - 1, width - 1) in grid:
            yield View(lambda x, y: [(grid, (y, x))])
    if not _is_row(grid) or not len(grid):
        return
    if len(grid) == width * height:
        yield View(lambda x, y: [(grid, y * width + x)])
    shape = (len(grid), len(grid[-1])) if _is_row(grid[-1]) else None
    if shape == (height, width):
        yield View(lambda x, y: [(grid[y], x)])
    if shape == (width, height):
        yield View(lambda x, y: [(grid[x], y)])
    if shape == (2 * height + 1, 2 * width + 1):  # a wall takes a place of its own
        yield View(lambda x, y: [(grid[2 * y + 1 + dy], 2 * x + 1 + dx)
                                 for dx, dy in _STEPS.values()])


def reachable(frame: Any) -> Iterator[Any]:
    """Yield the local variables of a frame, their attributes, and the attributes of those."""
    level = list(frame.f_locals.values())
    for _ in range(_ATTRIBUTE_LEVELS):
        yield from level
        level = [each for value in level if not isinstance(value, (list, dict, set, bytearray))
                 for each in (_inside(value) or {}).values()][:_MOST_PER_LEVEL]


def wall_test(
    cells: list[Fields], digits: list[int], side: int
) -> Callable[[Fields], bool] | None:
    """Return a function that tells from a cell's fields whether its wall `side` is closed.

    `cells` are the fields of the program's own cells, and `digits` are the same cells in the maze
    file. Each field is tried, and the best is taken. Return None if no field agrees with the file.
    """
    wanted = [bool(digit & side) for digit in digits]
    tests: list[Callable[[Fields], bool]] = []
    for name in dict.fromkeys(name for fields in cells[:_SAMPLED_CELLS] for name in fields):
        values = list(dict.fromkeys(fields.get(name) for fields in cells))
        if all(isinstance(value, int) for value in values):
            tests += [_has_bit(name, bit) for bit in _STEPS]
        if len(values) < _TOO_MANY_VALUES:
            tests += [_equals(name, value) for value in values]
    tests += [_negated(test) for test in tests]

    def score(test: Callable[[Fields], bool]) -> int:
        return sum(test(fields) == is_closed for fields, is_closed in zip(cells, wanted))

    best = max(tests, key=score, default=None)
    # The test must also do better than saying "closed", or "open", for every cell.
    least = max(_ALIKE * len(cells), sum(wanted) + 1, len(cells) - sum(wanted) + 1)
    return best if best and score(best) >= least else None


def _has_bit(name: Any, bit: int) -> Callable[[Fields], bool]:
    return lambda fields: isinstance(value := fields.get(name), int) and bool(value & bit)


def _equals(name: Any, value: Any) -> Callable[[Fields], bool]:
    return lambda fields: bool(fields.get(name) == value)


def _negated(test: Callable[[Fields], bool]) -> Callable[[Fields], bool]:
    return lambda fields: not test(fields)
