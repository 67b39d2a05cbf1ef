"""The files that are made from a reports folder's rows: the index, the sheets, a page for each."""

import fcntl
import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from ..gradebook import stored
from ..gradebook.decisions import decided
from ..gradebook.plain_data import from_data, to_data
from ..gradebook.rows import Row, page_stored_with
from ..model.graded import BookRow
from ..model.result import Result
from ..model.version import VERSION
from ..reports import Report, csv, phrases
from ..reports.html.index import index_page
from ..reports.html.project import project_page
from . import console
from .files import is_replaceable, require_writable, write_file
from .records import Records
from .request import Refusal

INDEX = "index.html"
_WRITTEN = ".written.json"


class RowState(NamedTuple):
    name: str
    grade: str  # in a few words
    page: str = ""
    made_from: str = ""  # a digest of all that the page shows
    page_size: int = 0


class _Written(NamedTuple):
    """What was last written. Losing it loses no grade."""

    sheets: Mapping[str, Sequence[str]] = {}  # the digests that each sheet of ours can have
    states: Mapping[str, RowState] = {}  # by the key of each row


class Index:
    def __init__(self, path: str, records: Records) -> None:
        self._path, self._records = path, records
        require_writable(index := os.path.join(path, INDEX))
        if not is_replaceable(index):
            raise Refusal(f"--reports would overwrite {index}, which mazecheck did not write. "
                          "Move that file, or use another folder.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        folder = os.open(self._path, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network drives have no locks
                fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    def _last_written(self) -> _Written:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            with open(os.path.join(self._path, _WRITTEN), "rb") as file:
                data = json.load(file)
            # Format 3 had `rows`. Only its rows of students had the keys that they have now.
            states = {key.casefold(): {"name": name, "grade": grade}
                      for key, (name, grade) in data.get("rows", {}).items() if key == name}
            return from_data(_Written, {"sheets": data["sheets"],
                                        "states": data.get("states", states)})
        return _Written()

    def last_states(self) -> Mapping[str, RowState]:
        """Return the state of each row when the index was last written."""
        return self._last_written().states

    def write(self, rows: Sequence[Row], remarks: Sequence[str]) -> None:
        last = self._last_written()
        results = self._with_file_names(rows)
        states = {row.key: self._write_page(row, result, last.states.get(row.key))
                  for row, result in zip(rows, results)}
        write_file(os.path.join(self._path, INDEX), index_page(results, True, remarks))
        # Excel reads a CSV as UTF-8 only with a BOM.
        sheets = {"grades.csv": "\ufeff" + csv.render(Report(results)),
                  "summary.csv": "\ufeff" + csv.summary(results)}
        digests = {}
        for name, text in sheets.items():
            new = _digest(text.encode())
            digests[name] = new, self._keep_if_edited(name, (new, *last.sheets.get(name, ())))
        write_file(os.path.join(self._path, _WRITTEN),
                   json.dumps(to_data(_Written(digests, states))))
        for name, text in sheets.items():
            write_file(os.path.join(self._path, name), text)
        self._remove_pages({state.page for state in last.states.values()}
                           - {state.page for state in states.values()})

    def _keep_if_edited(self, name: str, ours: Sequence[str]) -> str:
        """Return the digest of the sheet that is left at that name."""
        path = os.path.join(self._path, name)
        try:
            with open(path, "rb") as file:
                if (digest := _digest(file.read())) in ours:
                    return digest
            kept = next(each for each in (f"{path[:-4]}.kept-{n}.csv" for n in count(1))
                        if not os.path.lexists(each))
            os.rename(path, kept)
            console.say(f"{path} may have been edited, so it is kept as {kept}.")
        except FileNotFoundError:
            pass
        except OSError as error:
            raise Refusal(f"{path} cannot be kept under another name: {error.strerror}.") from None
        return ""

    def _with_file_names(self, rows: Sequence[Row]) -> list[Result]:
        """Return each row's result with the names of its page and its record."""
        names = [stored.safe_name(phrases.name_of(row.result)) for row in rows]
        uses = Counter(name.casefold() for row, name in zip(rows, names) if row.is_student)
        uses["index"] += 1
        results = []
        for row, name in zip(rows, names):
            added = row.result.book_row or BookRow()
            if name != added.login or uses[name.casefold()] > 1 or not self._is_free(name):
                name += f"-{_digest(os.fsencode(row.key))[:6]}"
            added = added._replace(page=f"{name}.html")
            if row.record:
                added = added._replace(record=row.record.file,
                                       old_page=page_stored_with(row.record))
            results.append(replace(row.result, book_row=added))
        return results

    def _is_free(self, name: str) -> bool:
        """Return whether a row's page may have this name. An old record's page must stay."""
        return not stored.NAME.fullmatch(f"{name}.json") and is_replaceable(
            os.path.join(self._path, f"{name}.html"))

    def _write_page(self, row: Row, result: Result, last: RowState | None) -> RowState:
        """Write the page of a row, unless it is as it should be. Return the row's state."""
        added = result.book_row or BookRow()
        why = "" if row.record else result.findings[0].message
        shown = VERSION, result.path, result.status, why, added, result.history
        path = os.path.join(self._path, added.page)
        state = state_of(result)._replace(page=added.page, page_size=_size(path),
                                          made_from=_digest(ascii(shown).encode()))
        if state != last:
            write_file(path, project_page(self._with_pictures(row, result)))
        return state._replace(page_size=_size(path))

    def _with_pictures(self, row: Row, result: Result) -> Result:
        if not row.record:
            return result
        added = result.book_row or BookRow()
        whole = replace(self._records.with_pictures(row.record).result, history=result.history,
                        book_row=added._replace(decisions=(), rulings=()))
        return decided(whole, self._records.course.settings.decisions)

    def _remove_pages(self, names: set[str]) -> None:
        """Remove the pages of rows that are gone, so that no old grade looks current."""
        for name in names:
            path = os.path.join(self._path, os.path.basename(name))
            if name.endswith(".html") and self._is_free(os.path.basename(name)[:-5]):
                with suppress(OSError):
                    os.unlink(path)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0


def state_of(result: Result) -> RowState:
    """Return a row's name, and its grade as a text such as 'fail (flake8) at 4f2c1ab'."""
    words = str(result.status)
    if result.failed_rules:
        words += f" ({', '.join(result.failed_rules)})"
    if result.provenance and result.provenance.commit:
        words += f" at {result.provenance.commit[:7]}"
    return RowState(phrases.name_of(result), words)
