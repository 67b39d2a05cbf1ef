"""What the first runs of a program showed: how it starts, and how it comes to write its file."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from .configs import Template
from .python import Interpreter, Pythons
from .run import STOPPED, Crash, Run
from .case import Case
from .screen import Suspect
from .weights import WEIGHTS

SETTINGS_FILE = "mazecheck.toml"


class Saving(NamedTuple):
    keys: str = ""
    is_found: bool = False
    first_lacks: str = ""  # the line that the maze which it writes before those keys is without
    renews: bool = False  # the keys make another maze each time, whatever the seed
    tried: tuple[str, ...] = ()
    is_exhausted: bool = False  # its menu was understood, and no key of it writes a file
    ignores_keys: bool = False  # no key had any effect, so its config is not what is in the way
    suspects: Sequence[Suspect] = ()  # the tracebacks that the search has met


class Addition(NamedTuple):
    """What is put on the import path, beyond what the evaluator has."""

    what: str = ""  # all of it, in words
    libraries: Sequence[str] = ()
    own_package: str = ""  # src/, or an archive
    is_installed: bool = False  # by make install, but not where make run looks


class Habits(NamedTuple):
    first: Sequence[Run]  # the assignment's example in each mode, or else a smaller one too
    template: Template
    pythons: Pythons
    saving: Saving = Saving()
    names_seed: bool = True  # some string or field of its code is the seed's key
    dropped: tuple[str, ...] = ()  # optional keys with which it gives no maze
    weight: int = 0  # of its work for one maze: a row of weights.py
    screen_weight: int = 0  # the same, up to its first wait
    plan: Sequence[Sequence[Case]] = ()  # in steps
    addition: Addition = Addition()
    lacked: str = ""  # the error without the addition
    on_older_python: tuple[Interpreter, Crash] | None = None  # if it was tried there first

    @property
    def working_run(self) -> Run | None:
        """Return the first run that gave a maze, or None if the program has given none."""
        return next((run for run in self.first if run.maze), None)

    @property
    def working_cases(self) -> list[Case]:
        """Return the first cases that gave a maze of that run's size. The plan varies these."""
        return [run.case.but(without=(), is_faithful=False, purpose="the plan")
                for run in self.first
                if run.maze and self.working_run and run.case.size == self.working_run.case.size]

    def may_be_slow(self, case: Case) -> bool:
        """Return whether running out of time on this case shows no hang."""
        largest = max((prod(run.case.size) for run in self.first if run.maze), default=0)
        is_slow = WEIGHTS[self.weight].prefers_small_grid
        return case.may_be_slow or is_slow and prod(case.size) > largest

    @property
    def is_heavy(self) -> bool:
        return WEIGHTS[self.weight].is_heavy

    @property
    def is_slow_to_draw(self) -> bool:
        """Most of its work comes after its file."""
        return self.screen_weight > self.weight

    @property
    def is_endless(self) -> bool:
        """After writing its file it neither ends nor waits."""
        return any(run.maze and run.ending == "cut" for run in self.first)

    @property
    def always_hangs(self) -> bool:
        return all(run.ending in STOPPED for run in self.first)


class Clone(NamedTuple):
    """How the program fares with only what an evaluator has."""

    run: Run | None = None  # without the files that were never added to git
    needs_argument: bool = False  # it was seen to give no maze without one


def how_to_tell(effect: str, example: str) -> str:
    return (f"if keys do that, name them in a {SETTINGS_FILE} at the root, as the two lines "
            f'[keys] and {effect} = "{example}"')
