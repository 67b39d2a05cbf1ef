"""Trials that differ from another in one respect, to tell what it is that matters."""

from random import Random

from ..model.grid import Cell
from .configs import Template
from .trial import Trial


def mode_name(perfect: bool) -> str:
    return "perfect" if perfect else "pacman"


def usual_endpoints(width: int, height: int, seed: int) -> tuple[Cell, Cell]:
    """On the border, which no 42 reaches, and off the diagonal, which hides y,x.

    Most stay inside the grid when read as y,x, so that a program which swaps them
    still writes a maze in which the swap can be proved.
    """
    side, random = min(width, height), Random(seed).random
    if seed % 8 == 7 and width != height:
        return (0, 0), (width - 1, height - 1)
    near, far = (1 + int(random() * (side // 2 - 1)) for _ in range(2))
    entry = (0, near)
    exit = (side - 1 - far, height - 1) if height == side else (width - 1, side - 1 - far)
    if exit[0] - entry[0] == exit[1] - entry[1]:
        entry = (near, 0)
    return (entry, exit) if seed % 3 else (exit, entry)


def plainest(trial: Trial) -> Trial:
    """The same size and mode with nothing else to object to: is it the size that is refused?"""
    far = min(trial.size) - 1
    return Trial(f"plain-{trial.width}x{trial.height}-{mode_name(trial.perfect)}-diagonal",
                 "example", *trial.size, (0, 0), (far, far), trial.perfect, 77
                 ).leaving_out(trial.without)


def reseeded(trial: Trial) -> Trial:
    """The same but for its seed: is it the seed that is refused?"""
    return trial._replace(name=f"{trial.name}-reseeded", seed=(trial.seed or 0) + 1000)


def comment_trials(model: Trial, template: Template) -> list[Trial]:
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
