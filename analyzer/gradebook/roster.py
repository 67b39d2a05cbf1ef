"""Reading a roster: a CSV, as a spreadsheet saves it, with a row for each student."""

import csv
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from ..model.errors import InputError
from ..model.urls import is_url, private_url, public_url, without_secrets
from ..model.words import joined, nearest
from .dates import FORM, instant_of

COLUMNS = ("login", "url", "before", "rev")
_MOST_TITLE_LINES, _LONGEST_LOGIN = 50, 100
_SECRET_TITLE = re.compile(r"(?i)token|passw|secret|credential")


class Target(NamedTuple):
    """What is graded. With neither a revision nor a deadline, it is the newest work."""

    path: str
    revision: str | None = None
    before: datetime | None = None
    private_url: str = ""  # the URL with its secrets, if it has any; never shown or stored
    # The commit that was graded after the deadline, and so stands. It is '' if none was in time.
    final_commit: str | None = None


class Student(NamedTuple):
    login: str
    target: Target | None  # None for a bad row
    trouble: str = ""  # what is wrong with the row, after its file and line
    url: str = ""  # or the folder, as it is written, without secrets
    columns: Mapping[str, str] = {}  # the other cells, by their titles


class Roster(NamedTuple):
    path: str
    students: Sequence[Student]
    secret_columns: Sequence[str] = ()  # the titles of the columns that are left out

    def with_usual(self, revision: str | None, before: datetime | None) -> "Roster":
        """Return the roster with this revision or deadline in each row that has neither."""
        students = []
        for student in self.students:
            if (target := student.target) and not (target.revision or target.before):
                target = target._replace(revision=revision, before=before)
            students.append(student._replace(target=target))
        return self._replace(students=students)


class _Line(NamedTuple):
    number: int
    cells: list[str]
    has_open_quote: bool = False


def read_roster(path: str, text: str) -> Roster | None:
    """Return the roster, or None if no line is a header. Raises InputError."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not (found := _find_header(lines)):
        return None
    header, delimiter = found
    names = _names(header.cells)
    _require_columns(names, header.number, path)
    students = {}
    for line in islice(_read_lines(lines, header.number - 1, delimiter), 1, None):
        if _is_student(line, names):
            students[line.number] = _student(line, header.cells, path)
    if not students:
        raise InputError("The roster has no student below its header.",
                         "Add a row for each student.", header.number, path=path)
    return Roster(path, _without_repeats(students, path),
                  [title for title in header.cells if _SECRET_TITLE.search(title)])


def _read_lines(lines: Sequence[str], at: int, delimiter: str) -> Iterator[_Line]:
    """Yield each row from the index `at` on. A row with an open quote swallows no other."""
    while at < len(lines):
        reader = csv.reader((lines[n].rstrip(" ") + "\n" for n in range(at, len(lines))),
                            delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield _Line(at + 1, list(map(_cleaned, next(reader))))
            at += reader.line_num
        except csv.Error:
            yield _Line(at + 1, [_cleaned(cell).strip('"')
                                 for cell in lines[at].split(delimiter)], has_open_quote=True)
            at += 1


def _cleaned(cell: str) -> str:
    return cell.replace("\u200b", "").replace("\ufeff", "").strip()


def _names(titles: Sequence[str]) -> list[str]:
    """Return the titles in lower case. Without a column url, the column folder stands for it."""
    names = [title.casefold() for title in titles]
    return names if "url" in names else ["url" if name == "folder" else name for name in names]


def _find_header(lines: Sequence[str]) -> tuple[_Line, str] | None:
    """Return the header and the delimiter. Title lines above it may hold the word login too."""
    headers = [(line, delimiter) for delimiter in ",;\t|"
               for line in _read_lines(lines[:_MOST_TITLE_LINES], 0, delimiter)
               if len(line.cells) > 1 and "login" in _names(line.cells)]
    return min(headers, default=None,
               key=lambda found: ("url" not in _names(found[0].cells), found[0].number))


def _require_columns(names: Sequence[str], line: int, path: str) -> None:
    for name in COLUMNS:
        if names.count(name) > 1:
            raise InputError(f"The roster has two columns named {name}.", "Keep one of them.",
                             line, path=path)
        if name not in names and (slip := nearest(name, names, 0.8)):
            raise InputError(f"The roster has a column {slip}, which looks like {name}.",
                             f"Name it {name}, or give it a clearly different name.", line,
                             path=path)
    if "url" not in names:
        raise InputError("The roster has no column named url.",
                         "Add that column, with the git URL or the folder of each student.", line,
                         path=path)


def _is_student(line: _Line, names: list[str]) -> bool:
    """Return False for a repeated header, and for a row with neither a login nor a URL."""
    row = dict(zip(names, line.cells))
    if _names(line.cells) == names:
        return False
    if line.has_open_quote or row.get("login") or row.get("url"):
        return True
    # A row that was typed with other separators, or shifted, still holds somebody's URL.
    return any(line.cells[len(names):]) or (
        len(line.cells) < len(names) and bool(re.search(r"://|@\S+:", "".join(line.cells))))


def _student(line: _Line, titles: Sequence[str], path: str) -> Student:
    row = dict(zip(_names(titles), line.cells))
    login = without_secrets(row.get("login", ""))
    columns = {} if line.has_open_quote else _other_cells(line.cells, titles)
    try:
        _check_row(line, row, len(titles))
        target = _target(row, os.path.dirname(path))
    except ValueError as error:
        return Student(login[:_LONGEST_LOGIN], None, f"{path}:{line.number}: {error}", "", columns)
    return Student(login, target, "", public_url(row["url"]), columns)


def _other_cells(cells: Sequence[str], titles: Sequence[str]) -> dict[str, str]:
    """Return the cells that mazecheck only copies, each under a title of its own."""
    others: dict[str, str] = {}
    padded = [*cells, *[""] * len(titles)]
    for number, (name, title, cell) in enumerate(zip(_names(titles), titles, padded), 1):
        if name in COLUMNS or _SECRET_TITLE.search(title) or not (title or cell):
            continue
        title = without_secrets(title)
        if not title or title in others:
            title = f"{title or 'column'}_{number}"
        others[title] = without_secrets(cell)
    return others


def _check_row(line: _Line, row: Mapping[str, str], width: int) -> None:
    """Raises ValueError with a sentence on what is wrong."""
    login, url = row.get("login", ""), row.get("url", "")
    if line.has_open_quote:
        raise ValueError("A quote in this row is not closed at the end of its cell.")
    if any(line.cells[width:]):
        raise ValueError("This row has more cells than the header.")
    if not login:
        raise ValueError("This row has no login.")
    if not url:
        raise ValueError("This row has no url, so there is nothing to grade.")
    if len(login) > _LONGEST_LOGIN:
        raise ValueError(f"The login is longer than {_LONGEST_LOGIN} letters.")
    if "\ufffd" in login + url:
        raise ValueError("A letter in this row cannot be read. Save the roster as CSV UTF-8.")
    if not (login + url + row.get("rev", "")).isprintable():
        raise ValueError("The login, url or rev holds a line break or an invisible character.")


def _target(row: Mapping[str, str], home: str) -> Target:
    """Return what a row asks for. Raises ValueError with a sentence on what is wrong."""
    url = row["url"]
    folder = os.path.normpath(os.path.join(home, os.path.expanduser(url)))
    if os.path.isfile(f"{folder}/HEAD") and os.path.isdir(f"{folder}/objects"):
        target = Target(f"file://{os.path.abspath(folder)}")  # a bare repository
    elif os.path.isdir(folder):
        target = Target(folder)
    elif is_url(public_url(url)):
        target = Target(public_url(url), private_url=private_url(url))
    else:
        raise ValueError("The url is not a git URL, and not a folder beside the roster.")
    if row.get("rev"):
        return target._replace(revision=without_secrets(row["rev"]))
    try:
        return target._replace(before=instant_of(row["before"])) if row.get("before") else target
    except ValueError as error:
        raise ValueError(f"{error} It is in the column before. {FORM}") from None


def _without_repeats(by_line: Mapping[int, Student], path: str) -> list[Student]:
    """Return each different row once. Rows that ask different things for one login are bad."""
    lines_of = defaultdict(list)
    for number, student in by_line.items():
        lines_of[student.login.casefold() or number].append(number)
    students = []
    for numbers in lines_of.values():
        rows = [by_line[number] for number in numbers]
        if len({row.target for row in rows}) > 1:
            where = joined([str(number) for number in numbers])
            rows = [row._replace(target=None, url="", trouble=(
                f"{path}:{number}: The lines {where} have the same login, but ask for different "
                "things. Keep one of them.")) for number, row in zip(numbers, rows)]
        students += [row for n, row in enumerate(rows) if row not in rows[:n]]
    return students
