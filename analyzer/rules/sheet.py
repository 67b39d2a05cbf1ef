"""The evaluation sheet: which rules answer each block, and what is left to a person."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..model.result import Block
from ..model.rule import Outcome, Rule

# Each block with what only a person can judge, and whether "no" gives a grade of 0.
BLOCKS = {
    "files": ("that it is the team's own repository", True),
    "readme": ("whether it explains well", True),
    "display": ("whether the picture is legible", False),
    "menu": ("any key that was not confirmed", False),
    "errors": ("whether the messages are clear", True),
    "output": ("", False),
    "generation": ("how the team prevents 3x3 areas", False),
    "package": ("using the generator class", False),
    "bonus": ("other algorithms, animation", False),
    "conventions": ("", False),
}


def fill_sheet(
    rules: Sequence[Rule[Any]], outcomes: Mapping[str, Outcome], exempt: Sequence[str],
    has_bonus: bool,
) -> dict[str, Block]:
    """`exempt` rules do not apply to the project, so skipping them leaves no doubt."""
    sheet = {}
    for name, (by_hand, gives_zero) in BLOCKS.items():
        members = tuple(rule.id for rule in rules if rule.block == name)
        results = {outcomes[rule].result for rule in members if rule not in exempt}
        answer = "no" if "fail" in results else "yes" if results == {"pass"} else "look"
        if name == "bonus":
            members, answer = ("dead-ends",), "yes" if has_bonus else "look"
        sheet[name] = Block(name, answer, members, by_hand, gives_zero)
    return sheet
