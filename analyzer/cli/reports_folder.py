"""--reports: a page and a JSON file for each project, and an index of all that are there."""

import fcntl
import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from urllib.parse import quote

from ..model.errors import InputError
from ..model.result import IGNORED, OBSTACLE, Result
from ..model.version import VERSION
from ..project.folder import Folder
from ..project.setup import Setup
from ..reports import Report, csv, html, markup, stored
from . import console
from .files import is_replaceable, require_writable, write_file
from .request import Refusal

_INDEX, _GRADES = "index.html", "grades.csv"
_STORED = re.compile(r"[\w.+-]+-[0-9a-f]{8}\.json")


class ReportsFolder:
    def __init__(self, path: str) -> None:
        self.path = path
        self._rows: dict[str, tuple[int, Result | None]] = {}  # by file, with its time
        try:
            os.makedirs(path, exist_ok=True)
        except OSError as error:
            raise Refusal(f"cannot make the folder {path}: {error.strerror}") from None
        for name in (_INDEX, _GRADES):
            self._require_ours(os.path.join(path, name))

    def _require_ours(self, path: str) -> None:
        require_writable(path)
        if not is_replaceable(path):
            raise Refusal(f"--reports would overwrite {path}, which is no report of mazecheck's")

    def _stem(self, project: str) -> str:
        """Its name for people, and a digest of its place, since names repeat."""
        real = os.path.realpath(project)
        name = re.sub(r"[^\w.+-]", "_", os.path.basename(real), flags=re.ASCII).lstrip(".-")[:60]
        digest = hashlib.sha256(os.fsencode(real)).hexdigest()[:8]
        return os.path.join(self.path, f"{name or 'project'}-{digest}")

    def fingerprint(self, project: str, setup: Setup) -> str:
        """Empty if the project cannot be read, which grading it will report."""
        with suppress(OSError, InputError):
            facts = (VERSION, Folder(project, setup.left_out).digest(), setup.options,
                     setup.is_evaluation, setup.runs, setup.timeout, setup.python, setup.as_is,
                     setup.installs, bool(setup.sandbox))
            return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()
        return ""

    def earlier(self, project: str, fingerprint: str) -> Result | None:
        """What could not be checked is tried again, since the machine may have changed."""
        stem = self._stem(project)
        with suppress(OSError, ValueError), open(f"{stem}.json", "rb") as file:
            found = stored.from_text(file.read())
            is_complete = not any(finding.kind == OBSTACLE for finding in found.result.findings)
            if found.fingerprint == fingerprint and is_complete and os.path.isfile(f"{stem}.html"):
                return replace(found.result, path=project, notes=(
                    *found.result.notes, "unchanged since it was last graded"))
        return None

    def store(self, project: str, fingerprint: str, result: Result) -> None:
        stem = self._stem(project)
        # The JSON goes last: it is what says that a project is done.
        for path, text in ((f"{stem}.html", html.render(Report([result]))),
                           (f"{stem}.json", stored.to_text(stored.Stored(fingerprint, result)))):
            self._require_ours(path)
            write_file(path, text)

    @staticmethod
    def without_pictures(result: Result) -> Result:
        return replace(stored.from_text(stored.to_text(stored.Stored("", result)).encode()).result,
                       path=result.path, is_bug=result.is_bug, trouble=result.trouble)

    def update_index(self) -> int:
        """From every grade in the folder and below it, whoever made it. Returns their number."""
        with self._locked():
            rows = sorted(self._read_rows(), key=lambda row: (row[1].path, row[0]))
            report = Report([result for _, result in rows])
            links = [quote(os.fsencode(name.removesuffix("json") + "html")) for name, _ in rows]
            write_file(os.path.join(self.path, _INDEX), markup.page(html.overview(report, links)))
            # Excel reads a CSV as UTF-8 only with a BOM.
            write_file(os.path.join(self.path, _GRADES), "\ufeff" + csv.render(report))
        return len(rows)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        descriptor = os.open(self.path, os.O_RDONLY)
        try:
            with suppress(OSError):  # some network drives have no locks
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            yield
        finally:
            os.close(descriptor)

    def _read_rows(self) -> Iterator[tuple[str, Result]]:
        """Of several with one name, which are grades of one folder, the newest."""
        newest: dict[str, tuple[int, str]] = {}
        for parent, _, names in os.walk(self.path):
            for name in filter(_STORED.fullmatch, names):
                with suppress(OSError):
                    path = os.path.join(parent, name)
                    newest[name] = max(newest.get(name, (0, "")),
                                       (os.stat(path).st_mtime_ns, path))
        for time, path in newest.values():
            if self._rows.get(path, (None,))[0] != time:
                self._rows[path] = time, _row_of(path)
            if result := self._rows[path][1]:
                yield os.path.relpath(path, self.path), result


def _row_of(path: str) -> Result | None:
    """As much of a stored result as the index shows."""
    try:
        with open(path, "rb") as file:
            result = stored.from_text(file.read()).result
    except (OSError, ValueError) as error:
        console.say(f"{path} is left out of the index: {error}")
        return None
    return replace(result, findings=tuple(replace(found, example=None, cells=())
                                          for found in result.findings[:1]), remaining=(),
                   figures={rule: why for rule, why in result.figures.items() if why == IGNORED})
