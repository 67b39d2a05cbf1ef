"""What a program did with one trial, as plain data."""

from typing import NamedTuple

from ...maze.reading.mazefile import MazeFile
from ...model.grid import CLOSED, Cell, marked, only
from ...running.session import State
from ...running.transcript import Words
from .trial import Trial

STOPPED = ("timeout", "crowded", "overfull")


class Run(NamedTuple):
    trial: Trial
    config: str | None = None
    arguments: tuple[str, ...] = ()
    ending: State = "exited"
    exit_code: int | None = 0
    content: bytes | None = None
    maze: MazeFile | None = None
    stray_name: str = ""  # where it wrote its maze, if not to OUTPUT_FILE
    is_oversized: bool = False
    was_rewritten: bool = False
    was_writing: bool = False  # its file was still changing in the last third of the run
    words: Words = Words()
    events: frozenset[str] = frozenset()
    missing: tuple[str, ...] = ()  # modules that it could not import
    keys: str = ""  # that were pressed
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    is_faithful: bool = True  # it is what a person would have seen

    @property
    def is_whole(self) -> bool:
        return self.maze is not None and not self.maze.bad_lines

    @property
    def has_pattern(self) -> bool:
        return self.maze is not None and CLOSED in self.maze.grid.cells

    @property
    def closed_cells(self) -> list[Cell]:
        """Of its maze, if that has the size that was asked for."""
        if self.maze is None or self.maze.grid[:2] != self.trial.size:
            return []
        grid = self.maze.grid
        return [grid.cell(index) for index in marked(grid.cells.translate(only(CLOSED)))]

    @property
    def cost(self) -> float:
        """In seconds that do not depend on how busy the machine is."""
        return self.seconds if self.ending == "timeout" else self.cpu_seconds
