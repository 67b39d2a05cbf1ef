"""The evaluation sheet: which rules answer each block, and what is left to a person."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..model.graded import Block, Item
from ..model.rule import Outcome, Rule

# Each block with whether "no" gives a grade of 0, and what only a person can judge.
BLOCKS = {
    "files": (True, ("that it is the team's own repository",
                     "that it is a fresh clone, in a shell with no aliases")),
    "readme": (True, ("whether it explains well",
                      "that Resources lists references, and what AI was used for",
                      "that it documents the module, and any advanced feature")),
    "display": (False, ("whether the picture and its 42 are legible",)),
    "menu": (False, ("any key that was not confirmed",)),
    "errors": (True, ("whether the messages are clear",)),
    "output": (False, ()),
    "generation": (False, ("how the team prevents 3x3 areas",
                           "that they can explain the code, and change it on the spot")),
    "package": (False, ("using the generator class",
                        "that its documentation gives the parameters, structure and solution",
                        "that a_maze_ing.py runs with the rebuilt package installed")),
    "bonus": (False, ("other algorithms, animation",)),
    "conventions": (False, ("that files are closed, as by with",
                            "that docstrings give parameters and results (PEP 257)")),
}


def fill_sheet(
    rules: Sequence[Rule[Any]], outcomes: Mapping[str, Outcome], exempt: Sequence[str],
    bonus_doubt: str,
) -> dict[str, Block]:
    """`exempt` rules do not apply to the project, so skipping them leaves no doubt."""
    sheet = {}
    for name, (gives_zero, questions) in BLOCKS.items():
        members = tuple(rule.id for rule in rules if rule.block == name)
        results = {outcomes[rule].result for rule in members if rule not in exempt}
        doubt = ""
        if "menu-input" in members and outcomes["menu-input"].result == "fail":
            gives_zero = True  # a traceback does, wherever it comes
        if name == "bonus":
            members, results, doubt = ("dead-ends",), {"pass"}, bonus_doubt
        elif any(outcomes[rule].is_cut_short for rule in members):
            doubt = "not every run was made"
        answer = "yes" if results == {"pass"} and not doubt else "look"
        sheet[name] = Block(name, "no" if "fail" in results else answer, members,
                            "; ".join(questions), gives_zero, doubt=doubt,
                            checklist=tuple(map(Item, questions)))
    return sheet
