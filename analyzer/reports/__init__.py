"""Reports: one module per format, each a pure function from results to text."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

from ..model.result import Result

FORMATS = ("text", "json", "html", "concise", "github", "junit", "markdown", "csv", "svg")
FORMAT_OF_SUFFIX = {
    ".html": "html", ".json": "json", ".csv": "csv", ".xml": "junit", ".svg": "svg"}


class Report(NamedTuple):
    results: Sequence[Result]
    passed_over: int | None = None  # files that are no mazes, if there was a search
    without_maze: Sequence[str] = ()  # the folders of students who have none

    @property
    def is_single(self) -> bool:
        return len(self.results) == 1 and self.passed_over is None


def render(format: str, report: Report) -> str:
    # Only the chosen format is imported: start-up is most of a usual run.
    renderer: Callable[[Report], str] = import_module(f".{format}", __name__).render
    return renderer(report)
