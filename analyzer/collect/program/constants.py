"""The constants that a program's source compares values with: some of them are its keys."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...evidence.keys import NAMED
from ...maze.reading.config import MANDATORY

_LONGEST, _MOST = 20, 200
_ABOUT_INPUT = re.compile(r"(?i)key|cho|cmd|comm|opt|inp|ans|sel|act|req|menu|press|\bch?\b|char")
_SPELLINGS = {name.upper(): name for name in NAMED} | {"ESCAPE": "Esc", "RETURN": "Enter"}
_KEY_CODES = 2**16  # X11's codes for keys are below this
_MOST_ALIASES = 2  # names that are followed to a value, as in QUIT = KEY_Q and KEY_Q = 113


class Constant(NamedTuple):
    value: str | int
    is_likely: bool  # by the name of what it is compared with, which only orders the guesses


def constants_in(trees: Iterable[ast.AST]) -> tuple[Constant, ...]:
    """Return the values that could be keys, those that are compared with input first."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    named = dict(_assignments(nodes))
    found: dict[str | int, bool] = {}
    for node in nodes:
        for subject, other in _comparisons(node):
            is_likely = subject is not None and bool(_ABOUT_INPUT.search(_name_of(subject)))
            for value in _values(other, named):
                found[value] = found.get(value, False) or is_likely
    constants = [Constant(value, is_likely) for value, is_likely in found.items()
                 if _may_be_typed(value)]
    return tuple(sorted(constants, key=lambda constant: not constant.is_likely)[:_MOST])


def _may_be_typed(value: str | int) -> bool:
    """Return whether a constant could be a key code, or a short answer to a menu."""
    if isinstance(value, int):
        return 0 <= value < _KEY_CODES
    return 0 < len(value) <= _LONGEST and value.upper() not in MANDATORY and value != "__main__"


def _assignments(nodes: list[ast.AST]) -> Iterator[tuple[str, ast.AST]]:
    """Yield the name and the value of each assignment, such as KEY_R = 114."""
    for node in nodes:
        if isinstance(node, ast.Assign):
            yield _name_of(node.targets[0]), node.value
        elif isinstance(node, ast.AnnAssign) and node.value:
            yield _name_of(node.target), node.value


def _name_of(node: ast.AST) -> str:
    """Return the names in an expression, the outermost last."""
    if isinstance(node, ast.Call):
        return " ".join(map(_name_of, [*node.args[:1], node.func]))
    if isinstance(node, (ast.Subscript, ast.NamedExpr)):
        return _name_of(node.value)
    if isinstance(node, ast.Attribute):
        is_method = node.attr in ("lower", "upper", "strip", "value")
        return _name_of(node.value) if is_method else node.attr
    return node.id if isinstance(node, ast.Name) else ""


def _comparisons(node: ast.AST) -> Iterator[tuple[ast.AST | None, ast.AST]]:
    """Yield (subject, value) for each comparison, `case` or lookup that this node makes.

    For `key == "q"` that is the nodes of `key` and of "q". The keys of a dict may have no subject.
    """
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq, ast.In,
                                                                  ast.NotIn)):
        yield node.left, node.comparators[0]
        yield node.comparators[0], node.left
    elif isinstance(node, ast.Match):
        yield from ((node.subject, part.value) for case in node.cases
                    for part in ast.walk(case.pattern) if isinstance(part, ast.MatchValue))
    elif isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values):
            if key:  # a table of functions is most likely a table of commands
                is_table = isinstance(value, (ast.Lambda, ast.Attribute, ast.Name))
                yield ast.Name("command") if is_table else None, key
    elif isinstance(node, ast.Call) and node.args and _name_of(node.func) == "get":
        yield getattr(node.func, "value", None), node.args[0]
    elif isinstance(node, ast.Subscript):
        yield node.value, node.slice


def _values(node: ast.AST, named: dict[str, ast.AST], depth: int = 0) -> Iterator[str | int]:
    """Yield the strings and numbers in an expression. `named` gives the values of names."""
    if isinstance(node, ast.Constant):
        if isinstance(node.value, bytes):
            yield node.value.decode("latin-1")
        elif isinstance(node.value, (str, int)) and not isinstance(node.value, bool):
            yield node.value
    elif isinstance(node, (ast.Tuple, ast.List, ast.Set)):
        for item in node.elts:
            yield from _values(item, named, depth)
    elif isinstance(node, ast.Call) and node.args and _name_of(node.func) == "ord":
        yield from _values(node.args[0], named, depth)
    elif isinstance(node, (ast.Name, ast.Attribute)):
        name = _name_of(node)
        if name in named and depth < _MOST_ALIASES:
            yield from _values(named[name], named, depth + 1)
        elif key := _SPELLINGS.get(name.removeprefix("KEY_")):  # of curses or readchar
            yield NAMED[key][0]
