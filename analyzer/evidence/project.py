"""All the evidence about one project."""

from __future__ import annotations
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from ..model.errors import Unavailable
from ..model.options import Criteria, Window
from ..model.rule import Rule
from .folder import Folder

if TYPE_CHECKING:  # a rule loads only what it reads
    from .code import Code
    from .config_file import ConfigFile
    from .habits import Clone, Habits
    from .python import Need, Syntax
    from .readme import Readme
    from .run import Run
    from .screen import Walk, Menu, Sighting
    from .tools import Lint, Makefile, MakeRecord, Package

Piece = TypeVar("Piece")
_UNASKED = Unavailable("it was not looked at", is_harmless=True)


def need(piece: Piece | Unavailable) -> Piece:
    """Return a piece of evidence, or raise why there is none, which skips the rule."""
    if isinstance(piece, Unavailable):
        raise piece
    return piece


def has(piece: object) -> bool:
    return not isinstance(piece, Unavailable)


def maybe(piece: Piece | Unavailable) -> Piece | None:
    return None if isinstance(piece, Unavailable) else piece


@dataclass
class Evidence:
    """A rule's `uses` names the pieces that are collected for it."""

    folder: Folder
    options: Criteria = Criteria()
    rules: Sequence[Rule[Any]] = ()  # that will judge it
    window: Window | None = None  # for pictures
    is_one_commit: bool = False
    as_is: bool = False
    is_contained: bool = False
    wants_all_runs: bool = False  # even of a heavy program that has failed
    code: Code | Unavailable = _UNASKED
    config: ConfigFile | Unavailable = _UNASKED
    readme: Readme | Unavailable = _UNASKED
    makefile: Makefile | Unavailable = _UNASKED
    make: MakeRecord | Unavailable = _UNASKED
    syntax: Syntax | Unavailable = _UNASKED
    newer_names: list[Need] | Unavailable = _UNASKED
    flake8: Lint | Unavailable = _UNASKED
    mypy: Lint | Unavailable = _UNASKED
    packages: list[Package] | Unavailable = _UNASKED
    rebuilt: Package | None | Unavailable = _UNASKED
    habits: Habits | Unavailable = _UNASKED
    clone: Clone | Unavailable = _UNASKED
    runs: list[Run] | Unavailable = _UNASKED  # in order; a later one of a name counts
    sightings: list[Sighting] | Unavailable = _UNASKED
    menu: Menu | Unavailable = _UNASKED
    walk: Walk | Unavailable = _UNASKED
    versions: set[str] = field(default_factory=set)  # of the tools
    memo: dict[object, Any] = field(default_factory=dict)  # what rules have worked out already

    def applies(self, kind: type[Rule[Any]]) -> bool:
        """Return whether such a rule is asked for, and so will report its own faults."""
        return any(isinstance(rule, kind) for rule in self.rules)
