"""Cases that differ from another in one respect, to tell what it is that matters."""

from random import Random

from ..model.grid import Cell
from .configs import Template
from .case import Case


def mode_name(perfect: bool) -> str:
    return "perfect" if perfect else "pacman"


def usual_endpoints(width: int, height: int, seed: int) -> tuple[Cell, Cell]:
    """On the border, which no 42 reaches, and off the diagonal, which hides y,x.

    Most stay inside the grid when read as y,x, so that a program which swaps them
    still writes a maze in which the swap can be proved.
    """
    side, random = min(width, height), Random(seed).random
    if side < 4 or seed % 8 == 7 and width != height:
        return (0, 0), (width - 1, height - 1)
    near, far = (1 + int(random() * (side // 2 - 1)) for _ in range(2))
    entry = (0, near)
    exit = (side - 1 - far, height - 1) if height == side else (width - 1, side - 1 - far)
    if exit[0] - entry[0] == exit[1] - entry[1]:
        entry = (near, 0)
    return (entry, exit) if seed % 3 else (exit, entry)


def resized(case: Case, width: int, height: int) -> Case:
    """Return a plain case of that size, in the same mode and with the same seed."""
    made = Case("ordinary", width, height, *usual_endpoints(width, height, case.seed or 1),
                case.perfect, case.seed, without=case.without, purpose=case.purpose)
    if min(width, height) < 3:
        return made.but(kind="thin")
    return made.but(kind="tiny") if made.is_small else made


def with_seeds(case: Case, count: int) -> list[Case]:
    """Return the case with this many other seeds."""
    return [case.but(seed=seed) for seed in range(3001, 3001 + count)]


def plainest(case: Case) -> Case:
    """Return a case of the same size and mode that has nothing else to object to."""
    far = min(case.size) - 1
    return Case("example", *case.size, (0, 0), (far, far), case.perfect, 77, without=case.without)


def reseeded(case: Case) -> Case:
    """Return the case with another seed."""
    return case.but(seed=(case.seed or 0) + 1000)


def comment_cases(model: Case, template: Template) -> list[Case]:
    """Return one case with every form of comment, and then one case for each form."""
    names = ", ".join(["width", "height", "entry", "exit", "seed",
                       *map(str.lower, template.optional_keys)])
    lines = (("top", "# A maze"), ("middle", "#"), ("middle", "# x = column, y = row"),
             ("middle", f"# About the {names} and OUTPUT_FILE"), ("last", "#WIDTH=5"),
             ("last", "# The end"))
    base = model.but(kind="comment")
    return [base.but(added=lines), *(base.but(added=(line,)) for line in lines)]
