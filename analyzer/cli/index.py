"""The files that are made from a reports folder's rows: the index, the sheets, a page for each."""

import fcntl
import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from typing import Any

from ..gradebook import stored
from ..gradebook.course import course_of
from ..gradebook.rows import Row, rows_of
from ..model.graded import Standing
from ..model.result import Result
from ..reports import Report, csv, page, phrases
from . import console
from .files import is_replaceable, require_writable, write_file
from .records import Records, file_name
from .request import Refusal

INDEX = "index.html"
_WRITTEN = ".written.json"  # the digests of the sheets and the state of each row, as last written


class Index:
    def __init__(self, path: str, records: Records) -> None:
        self._path, self._records = path, records
        self._pages: dict[str, Result] = {}  # that this process has written
        require_writable(index := os.path.join(path, INDEX))
        if not is_replaceable(index):
            raise Refusal(f"--reports would overwrite {index}, which is no report of mazecheck's")

    @contextmanager
    def locked(self) -> Iterator[None]:
        folder = os.open(self._path, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network drives have no locks
                fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)

    def _written(self, what: str) -> dict[str, Any]:
        with suppress(OSError, ValueError, LookupError, TypeError):
            with open(os.path.join(self._path, _WRITTEN), "rb") as file:
                return {key: (first, second)
                        for key, (first, second) in dict(json.load(file)[what]).items()}
        return {}

    def last_states(self) -> dict[str, tuple[str, str]]:
        return self._written("rows") or _states(
            rows_of(self._records.checks.values(), course_of(self._records.given)))

    def write(self, rows: Sequence[Row], remarks: Sequence[str]) -> None:
        results = list(self._with_pages(rows))
        write_file(os.path.join(self._path, INDEX), page.index_page(results, True, remarks))
        # Excel reads a CSV as UTF-8 only with a BOM.
        sheets = {"grades.csv": "\ufeff" + csv.render(Report(results)),
                  "summary.csv": "\ufeff" + csv.summary(results)}
        known, digests = self._written("sheets"), {}
        for name, text in sheets.items():
            new = _digest(text.encode())
            digests[name] = new, self._keep_if_edited(name, (new, *known.get(name, ())))
        write_file(os.path.join(self._path, _WRITTEN),
                   json.dumps({"sheets": digests, "rows": _states(rows)}))
        for name, text in sheets.items():
            write_file(os.path.join(self._path, name), text)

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
            console.say(f"{path} may have been edited, so it is kept as {kept}")
        except FileNotFoundError:
            pass
        except OSError as error:
            raise Refusal(f"cannot keep {path}: {error.strerror}") from None
        return ""

    def _with_pages(self, rows: Sequence[Row]) -> Iterator[Result]:
        """Write each row's page, and yield its result with the names of its files."""
        names = [file_name(phrases.name_of(row.result)) for row in rows]
        uses = Counter(map(str.casefold, [*names, "index"]))
        for row, name in zip(rows, names):
            standing = row.result.standing or Standing()
            if name != standing.login or uses[name.casefold()] > 1 or not self._is_free(name):
                name += f"-{_digest(os.fsencode(row.key))[:6]}"
            result = replace(row.result, standing=standing._replace(
                page=f"{name}.html", record=row.record.file if row.record else ""))
            if self._pages.get(name) != result:
                graded = self._records.page(row.record) if row.record else ""
                self._write_page(f"{name}.html", page.with_standing(graded, result))
                self._pages[name] = result
            yield result

    def _is_free(self, name: str) -> bool:
        return not stored.NAME.fullmatch(f"{name}.json") and (
            name in self._pages or is_replaceable(os.path.join(self._path, f"{name}.html")))

    def _write_page(self, name: str, text: str) -> None:
        path = os.path.join(self._path, name)
        with suppress(OSError), open(path, "rb") as file:
            if file.read() == text.encode():
                return
        write_file(path, text)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _states(rows: Sequence[Row]) -> dict[str, tuple[str, str]]:
    """Return each row's name, and its grade in a few words."""
    def state(result: Result) -> str:
        commit = result.provenance.commit[:7] if result.provenance else ""
        failed = ", ".join(result.failed_rules)
        return result.status + f" ({failed})" * bool(failed) + f" at {commit}" * bool(commit)

    return {row.key: (phrases.name_of(row.result), state(row.result)) for row in rows}
