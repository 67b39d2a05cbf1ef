"""Going through a maze file line by line, noting each form that is not clean."""

import re
from typing import NamedTuple

from ...model.errors import InputError, error_at

MOST_COMMENTS = 10_000  # in a row

# Commas, semicolons and quotes around a line are what spreadsheets pad it with.
_CONTENT = re.compile(r'[^\s,;"](?:[^\n]*[^\s,;"])?')


class Line(NamedTuple):
    text: str  # without its padding
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Note(NamedTuple):
    offset: int  # where the form is first seen
    times: int


def line_after(text: str, offset: int) -> Line | None:
    """The next line that is not blank."""
    match = _CONTENT.search(text, offset)
    return Line(match.group(), match.start()) if match else None


def too_many_comments(text: str, line: Line) -> InputError:
    return error_at(text, line.start,
                    f"The file has more than {MOST_COMMENTS:,} comment lines in a row.",
                    "A maze file holds only the rows, the entry, the exit and the path.")


class Reader:
    def __init__(self, text: str) -> None:
        self.text, self.offset = text, 0
        self.notes: dict[str, Note] = {}
        self.next = line_after(text, 0)

    def note(self, form: str, offset: int, times: int = 1) -> None:
        first, before = self.notes.get(form, (offset, 0))
        self.notes[form] = Note(first, before + times)

    def blanks_before(self, start: int) -> int:
        return self.text.count("\n", self.offset, start) - (self.offset > 0)

    def take(self, line: Line, blanks: int = 0) -> None:
        """Move past a line, before which a clean file has this many blank ones."""
        self._note_gap(line.start, blanks)
        self.offset = line.end
        self.next = line_after(self.text, line.end)

    def skip_to(self, offset: int) -> None:
        self.offset, self.next = offset, line_after(self.text, offset)

    def finish(self) -> None:
        if self.next:
            self.note("trailing-text", self.next.start)
        else:
            self._note_gap(len(self.text), 0)
        if not self.text.endswith("\n"):
            self.note("final-newline", len(self.text))

    def _note_gap(self, end: int, blanks: int) -> None:
        gap = self.text[self.offset:end]
        if gap == "\n" * (blanks + (self.offset > 0)):
            return
        padding = gap.lstrip("\n")
        if padding:
            self.note("padding", end - len(padding))
        extra = self.blanks_before(end) - blanks
        if extra > 0:
            first = self.text.find("\n", self.offset) + 1 if self.offset else 0
            self.note("blank-lines", first, extra)
        elif extra < 0 and blanks:
            self.note("no-blank-line", end)
