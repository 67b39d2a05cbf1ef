"""Cases that differ from another in one respect, to tell what it is that matters."""

import re
from random import Random

from ..model.grid import Cell
from .configs import Template
from .case import WITHOUT, Case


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
    made = Case(f"{width}x{height}-{mode_name(case.perfect)}-seed-{case.seed}", "ordinary",
                width, height, *usual_endpoints(width, height, case.seed or 1), case.perfect,
                case.seed)
    kind = "thin" if min(width, height) < 3 else "tiny" if made.is_small else made.kind
    return made._replace(kind=kind).leaving_out(case.without)


def with_seeds(case: Case, count: int) -> list[Case]:
    """Return it with other seeds."""
    name = re.sub(r"-seed-\d+$", "", case.name.partition(WITHOUT)[0])
    kind = "ordinary" if case.kind == "example" else case.kind
    return [case._replace(name=f"{name}-seed-{seed}", kind=kind, seed=seed, is_faithful=False)
            .leaving_out(case.without) for seed in range(3001, 3001 + count)]


def plainest(case: Case) -> Case:
    """The same size and mode with nothing else to object to: is it the size that is refused?"""
    far = min(case.size) - 1
    return Case(f"plain-{case.width}x{case.height}-{mode_name(case.perfect)}-diagonal",
                "example", *case.size, (0, 0), (far, far), case.perfect, 77
                ).leaving_out(case.without)


def reseeded(case: Case) -> Case:
    """The same but for its seed: is it the seed that is refused?"""
    return case._replace(name=f"reseeded-{case.name}", seed=(case.seed or 0) + 1000)


def comment_cases(model: Case, template: Template) -> list[Case]:
    """One with every form of comment; then, to tell which is refused, one for each."""
    names = ", ".join(["width", "height", "entry", "exit", "seed",
                       *map(str.lower, template.optional_keys)])
    lines = {"comment-on-top": ("top", "# A maze"), "comment-in-the-middle": ("middle", "#"),
             "comment-with-equals-sign": ("middle", "# x = column, y = row"),
             "comment-with-key-names": ("middle", f"# About the {names} and OUTPUT_FILE"),
             "commented-out-key": ("last", "#WIDTH=5"), "comment-last": ("last", "# The end")}
    base = model._replace(kind="comment")
    return [base._replace(name="comments", added=tuple(lines.values())),
            *(base._replace(name=name, added=(line,)) for name, line in lines.items())]
