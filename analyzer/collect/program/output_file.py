"""The maze file that a run is writing."""

import time
from contextlib import suppress
from itertools import islice

from ...maze.reading.maze import parse_maze
from ...maze.reading.mazefile import MazeFile
from ...model.errors import InputError
from ...running.workspace import Workspace

_MOST_OTHER_FILES = 20
_SPARE_BYTES, _BYTES_PER_CELL, _MOST_CELLS = 2**16, 8, 2**20  # for the size limit of a maze file


def parsed(content: bytes | None) -> MazeFile | None:
    """Return the content as a maze file, or None if it cannot be read as one."""
    with suppress(InputError):
        return parse_maze(content) if content else None
    return None


class OutputFile:
    """The maze file of a run. Its attributes are brought up to date by each `is_whole`."""

    def __init__(self, workspace: Workspace, name: str, cells: int) -> None:
        self._workspace, self._name = workspace, name
        self._limit = _SPARE_BYTES + _BYTES_PER_CELL * min(cells, _MOST_CELLS)
        self._version: object = None
        self.content: bytes | None = None
        self.maze: MazeFile | None = None
        self.stray_name = ""  # under which the maze was found, if not the one that was asked for
        self.changed = time.monotonic()
        self.first_whole: bytes | None = None
        self.is_oversized = False

    def is_whole(self, looks_around: bool = False) -> bool:
        """Read the file again if it has changed, and return whether it holds a whole maze.

        With `looks_around`, a maze that was written under another name counts too.
        """
        name = self.stray_name or self._name
        version = self._workspace.version(name)
        if version != self._version:
            self.changed = time.monotonic()
        if version != self._version or looks_around:
            self._version = version
            self._read(name)
        if looks_around and self.content is None and (stray := self.other_maze()):
            self.stray_name = stray
            self._read(stray)
        if self.maze is None or self.maze.bad_lines:
            return False
        self.first_whole = self.first_whole or self.content
        return True

    def _read(self, name: str) -> None:
        """Update `content` and `maze` from the file with this name."""
        content = self._workspace.written(name, self._limit)
        if content != self.content:
            self.is_oversized = len(content or b"") > self._limit
            self.content, self.maze = content, None if self.is_oversized else parsed(content)

    def other_maze(self) -> str:
        """Return the name of a whole maze that the run has written elsewhere, or ""."""
        for name, size in islice(self._workspace.changes(), _MOST_OTHER_FILES):
            if name not in (self._name, self.stray_name) and size <= self._limit:
                maze = parsed(self._workspace.written(name, size))
                if maze and not maze.bad_lines:
                    return name
        return ""
