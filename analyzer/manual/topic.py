"""One entry of the manual."""

from collections.abc import Mapping
from typing import NamedTuple


class Topic(NamedTuple):
    checks: str
    why: str
    fix: str
    files: Mapping[str, str]  # a small failing example
    command: str = "mazecheck maze.txt"


def maze(rows: str, footer: str) -> dict[str, str]:
    """An example file from its space-separated rows and footer lines."""
    return {"maze.txt": "\n".join([*rows.split(), "", *footer.split(), ""])}
