"""Reading a roster: a CSV, as a spreadsheet saves it, with a row for each student."""

import csv
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from ..model.errors import InputError
from ..model.urls import entered, is_url, without_secrets
from ..model.words import nearest
from .dates import FORM, instant_of

COLUMNS = ("login", "url", "before", "rev")
_MOST_TITLE_LINES, _LONGEST_LOGIN = 50, 100


class Target(NamedTuple):
    """What is graded. With neither a revision nor a deadline, it is the newest work."""

    path: str
    revision: str | None = None
    before: datetime | None = None


class Student(NamedTuple):
    login: str
    target: Target | None  # None for a bad row
    trouble: str = ""  # with its place in the roster


class Roster(NamedTuple):
    path: str
    students: Sequence[Student]
    unread: Sequence[str] = ()  # the titles of other columns


def read_roster(path: str, text: str, usual: Target) -> Roster | None:
    """Return None if no line is a header. `usual` has the deadline for a row without its own."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if not (header := _find_header(lines)):
        return None
    start, delimiter, titles = header
    _require_columns(titles, start + 1, path)
    students: dict[str, Student] = {}
    for number, cells in _rows(lines, start + 1, delimiter):
        if cells is None or any(cells) and _titles(cells) != titles and cells[0][:1] != "#":
            student = _student(cells, titles, f"{path}:{number}", os.path.dirname(path), usual)
            first = students.setdefault(student.login.casefold() or f"\n{number}", student)
            if first.target != student.target:
                students[student.login.casefold()] = Student(
                    first.login, None, f"{path}:{number}: {first.login} is in an earlier row too, "
                    "with other values; keep one of them")
    if not students:
        raise InputError("has no row below its header", "add one for each student", start + 1,
                         path=path)
    return Roster(path, list(students.values()),
                  [title for title in titles if title and title not in COLUMNS])


def _cleaned(cell: str) -> str:
    return cell.replace("\u200b", "").replace("\ufeff", "").strip()


def _titles(cells: Sequence[str]) -> list[str]:
    titles = [_cleaned(cell).casefold() for cell in cells]
    return titles if "url" in titles else ["url" if each == "folder" else each for each in titles]


def _find_header(lines: Sequence[str]) -> tuple[int, str, list[str]] | None:
    for number, line in enumerate(lines[:_MOST_TITLE_LINES]):
        for delimiter in ",;\t|":
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                if "login" in (titles := _titles(cells)) and len(titles) > 1:
                    return number, delimiter, titles
    return None


def _require_columns(titles: Sequence[str], line: int, path: str) -> None:
    for name in COLUMNS:
        if titles.count(name) > 1:
            raise InputError(f"has two columns named {name}", "keep one", line, path=path)
        if name not in titles and (slip := nearest(name, titles, 0.8)):
            raise InputError(f"has a column {slip}", f"name it {name}, or unlike that", line,
                             path=path)
    if "url" not in titles:
        raise InputError("has no column named url", "give each git URL or folder in one", line,
                         path=path)


def _rows(lines: Sequence[str], at: int, delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each with its line. A line with a broken quote is None, and swallows no other."""
    while at < len(lines):
        reader = csv.reader((lines[n].rstrip(" ") + "\n" for n in range(at, len(lines))),
                            delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield at + 1, list(map(_cleaned, next(reader)))
            at += reader.line_num
        except csv.Error:
            at += 1
            yield at, None


def _student(
    cells: Sequence[str] | None, titles: Sequence[str], place: str, home: str, usual: Target
) -> Student:
    row = dict(zip(titles, cells or ()))
    login = without_secrets(row.get("login", ""))[:_LONGEST_LOGIN]
    try:
        if cells is None:
            raise ValueError("a quote in this line is not closed where its cell ends")
        if any(cells[len(titles):]):
            raise ValueError("it has more cells than the header")
        if not login:
            raise ValueError("it has no login")
        if "\ufffd" in login + row.get("url", ""):
            raise ValueError("a letter in it cannot be read; save the roster as CSV UTF-8")
        return Student(login, _target(row, home, usual))
    except ValueError as error:
        return Student(login, None, f"{place}: {error}")


def _target(row: dict[str, str], home: str, usual: Target) -> Target:
    if not (path := row.get("url", "")):
        raise ValueError("it has no url, so nothing is known to be handed in")
    if os.path.isdir(folder := os.path.normpath(os.path.join(home, os.path.expanduser(path)))):
        is_bare = os.path.isfile(f"{folder}/HEAD") and os.path.isdir(f"{folder}/objects")
        path = f"file://{os.path.abspath(folder)}" if is_bare else folder
    elif not is_url(path := entered(path)):
        raise ValueError("its url is no git URL, and no folder beside the roster")
    if row.get("rev"):
        return Target(path, row["rev"])
    if not row.get("before"):
        return usual._replace(path=path)
    try:
        return Target(path, None, instant_of(row["before"]))
    except ValueError as error:
        raise ValueError(f"{error}; {FORM}") from None
