"""The versions of the assignment, and what sets each apart. A new version is one more record."""

from typing import NamedTuple


class Assignment(NamedTuple):
    version: str
    lacks_rules: tuple[str, ...] = ()  # the ids of rules that came with a later version
    # If False, a perfect maze only needs a single route between its entry and its exit.
    forbids_every_loop: bool = True

    def has_rule(self, rule: str) -> bool:
        return rule not in self.lacks_rules


DEFAULT = Assignment("2.2")
# It stands for every older version too.
OLDEST = Assignment("2.1", ("loops", "dead-ends", "corners-centre", "license"),
                    forbids_every_loop=False)
# As far as is known, 2.3 asks for the same as 2.2.
BY_VERSION = {each.version: each for each in (DEFAULT, OLDEST, Assignment("2.3"))}


def first_with(rule: str) -> Assignment:
    """Return the oldest version that has the rule with this id."""
    return min((each for each in BY_VERSION.values() if each.has_rule(rule)),
               key=lambda each: each.version)
