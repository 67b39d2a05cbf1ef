"""The order in which one builds a project. Reports and the ladder of --watch follow it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

State = Literal["done", "failing", "not reached"]


class Step(NamedTuple):
    name: str
    rules: tuple[str, ...]


WALLS = Step("The walls", ("coherence", "borders", "connectivity", "open-area"))
# Every rule stands in exactly one step.
STEPS = (
    Step("The program starts", ("entry-point", "starts", "crash")),
    Step("It writes the maze file", ("output", "format", "config")),
    WALLS,
    Step("The 42", ("pattern", "pattern-notice")),
    Step("The path", ("endpoints", "path", "shortest-path")),
    Step("Both modes", ("perfect", "loops", "dead-ends", "corners-centre")),
    Step("The seed", ("seed",)),
    Step("Invalid configs", ("bad-config",)),
    Step("The picture", ("picture", "picture-marks")),
    Step("The menu", ("menu-regenerate", "menu-path", "menu-colour", "menu-input")),
    Step("The package", ("package-build", "package-file", "package-import", "package-example")),
    Step("flake8 and mypy", ("flake8", "mypy")),
    Step("The other files", (
        "committed", "default-config", "readme-first-line", "readme-sections", "readme-topics",
        "license", "makefile", "makefile-lint", "makefile-rules", "gitignore", "docstrings")),
)
_ORDER = [rule for step in STEPS for rule in step.rules]


def position_of(rule: str) -> int:
    """Return a number by which rules sort in the order of building. An unknown rule is last."""
    return _ORDER.index(rule) if rule in _ORDER else len(_ORDER)


def ladder(results: Mapping[str, str]) -> list[tuple[Step, State]]:
    """Return each step that has a rule in `results` (such as Result.rules), with its state."""
    states: list[tuple[Step, State]] = []
    for step in STEPS:
        seen = {results[rule] for rule in step.rules if rule in results}
        if "fail" in seen:
            states.append((step, "failing"))
        elif seen == {"skip"}:
            states.append((step, "not reached"))
        elif seen:
            states.append((step, "done"))
    return states
