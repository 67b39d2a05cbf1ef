"""--trace: each decision as one line of the standard logging."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..model.words import printable
from .request import Refusal

HEADING = "mazecheck trace of"


class _Lines(logging.Handler):
    def __init__(self, path: str | None) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._path, self.prefix, self._began = path, "", time.time()

    def emit(self, record: logging.LogRecord) -> None:
        for line in self.format(record).split("\n") if record.exc_info else [record.getMessage()]:
            self._add(line, record)

    def _add(self, line: str, record: logging.LogRecord) -> None:
        self.lines.append(printable(line.rstrip()))
        if self._path:  # at once, so that it is there if the run is interrupted
            try:
                with open(self._path, "a", encoding="utf-8") as file:
                    file.write(f"{self.prefix}{self.lines[-1]} "
                               f"[{record.created - self._began:.1f} s]\n")
            except OSError as error:
                raise Refusal(f"cannot write {self._path}: {error.strerror}") from None


@contextmanager
def traced(project: str, path: str | None, is_one_of_many: bool) -> Iterator[list[str]]:
    """The lines about one project, which are also added to the file, if there is one."""
    log, handler = logging.getLogger("mazecheck"), _Lines(path)
    log.setLevel(logging.INFO)
    log.propagate = False
    log.addHandler(handler)
    try:
        log.info("%s %s", HEADING, project)
        if is_one_of_many:
            handler.prefix = f"{printable(project)}: "
        yield handler.lines
    finally:
        log.removeHandler(handler)
