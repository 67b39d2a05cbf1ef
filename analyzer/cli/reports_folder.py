"""--reports: a page and a JSON file for each project, and an index of all that are there."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING
from urllib.parse import quote

from ..model.graded import Earlier, Provenance
from ..model.result import IGNORED, OBSTACLE, Result
from ..model.version import VERSION
from ..reports import Report, csv, page, stored
from ..running.locks import locked
from . import console
from .files import is_replaceable, require_writable, write_file
from .request import Refusal

if TYPE_CHECKING:
    from ..evidence.folder import Folder
    from ..collect.setup import Setup

INDEX, _GRADES, _SUMMARY = "index.html", "grades.csv", "summary.csv"
_STORED = re.compile(r"[\w.+-]+-[0-9a-f]{8}\.json")


class ReportsFolder:
    def __init__(self, path: str) -> None:
        self.path = path
        self._rows: dict[str, tuple[int, Result | None]] = {}  # by file, with its time
        try:
            os.makedirs(path, exist_ok=True)
        except OSError as error:
            raise Refusal(f"cannot make the folder {path}: {error.strerror}") from None
        for name in (INDEX, _GRADES):
            self._require_ours(os.path.join(path, name))

    def _require_ours(self, path: str) -> None:
        require_writable(path)
        if not is_replaceable(path):
            raise Refusal(f"--reports would overwrite {path}, which is no report of mazecheck's")

    def _stem(self, project: str) -> str:
        """Its name for people, and a digest of its place, since names repeat."""
        place = project if ":" in project and not os.path.exists(project) else (
            os.path.realpath(project))
        name = re.sub(r"[^\w.+-]", "_", os.path.basename(place), flags=re.ASCII).lstrip(".-")[:60]
        digest = hashlib.sha256(os.fsencode(place)).hexdigest()[:8]
        return os.path.join(self.path, f"{name or 'project'}-{digest}")

    @staticmethod
    def fingerprint(folder: "Folder", setup: "Setup") -> str:
        facts = (VERSION, folder.digest(), setup.options, setup.is_evaluation, setup.runs,
                 setup.timeout, setup.python, setup.as_is, setup.installs, bool(setup.sandbox),
                 setup.told)
        return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()

    def earlier(self, project: str, fingerprint: str) -> Result | None:
        """What could not be checked is tried again, since the machine may have changed."""
        stem = self._stem(project)
        with suppress(OSError, ValueError):
            found = _read(f"{stem}.json")
            if found.fingerprint == fingerprint and not _obstacles(found.result) and (
                os.path.isfile(f"{stem}.html")
            ):
                return replace(found.result, path=project, notes=(
                    *found.result.notes, "unchanged since it was last graded"))
        return None

    def store(self, fingerprint: str, result: Result) -> Result:
        """Unless a better-founded grade is there. Returns the result, with what became of it."""
        stem = self._stem(result.path)
        try:
            before = _read(f"{stem}.json").result
            if reason := _why_weaker(result, before):
                return self._not_stored(result, f"{reason}; the stored grade stays")
            last = Earlier(before.provenance or Provenance(""), before.status, before.rules)
            result = replace(result, history=(last, *before.history))
        except stored.NewerFormat as error:
            return self._not_stored(result, f"{stem}.json is kept: {error}")
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            console.say(f"{stem}.json is damaged, and is set aside: {error}")
        texts = {"html": page.project_page(result),
                 "json": stored.to_text(stored.Stored(fingerprint, result))}
        self._keep_earlier(stem)
        for ending, text in texts.items():  # the JSON last: it says that a project is done
            write_file(f"{stem}.{ending}", text)
        return result

    @staticmethod
    def _not_stored(result: Result, why: str) -> Result:
        console.say(f"{result.path} is not stored: {why}")
        return replace(result, notes=(*result.notes, f"not stored: {why}"))

    @staticmethod
    def _keep_earlier(stem: str) -> None:
        """As NAME.1.json and NAME.1.html, and so on, byte for byte."""
        import shutil

        number = next(n for n in count(1) if not any(
            os.path.exists(f"{stem}.{n}.{ending}") for ending in ("json", "html")))
        for ending in ("json", "html"):
            try:
                shutil.copy2(f"{stem}.{ending}", f"{stem}.{number}.{ending}")
            except FileNotFoundError:
                continue
            except OSError as error:
                raise Refusal(f"cannot keep {stem}.{ending}: {error.strerror}") from None

    @staticmethod
    def without_pictures(result: Result) -> Result:
        return replace(stored.from_text(stored.to_text(stored.Stored("", result)).encode()).result,
                       path=result.path, is_bug=result.is_bug, trouble=result.trouble)

    def update_index(self) -> int:
        """From every grade in the folder and below it, whoever made it. Returns their number."""
        with ExitStack() as held:
            with suppress(OSError, NotImplementedError):  # some network drives have no locks
                held.enter_context(locked(os.path.join(self.path, ".index.lock")))
            rows = sorted(self._read_rows(), key=lambda row: (row[1].path, row[0]))
            results = [result for _, result in rows]
            pages = [name.removesuffix("json") + "html" for name, _ in rows]
            write_file(os.path.join(self.path, INDEX),
                       page.index_page(results, [quote(os.fsencode(name)) for name in pages]))
            # Excel reads a CSV as UTF-8 only with a BOM.
            write_file(os.path.join(self.path, _GRADES), "\ufeff" + csv.render(Report(results)))
            if is_replaceable(summary := os.path.join(self.path, _SUMMARY)):
                write_file(summary, "\ufeff" + csv.summary(results, pages))
            else:
                console.say(f"{summary} is no report of mazecheck's, so it is left as it is")
        return len(rows)

    def _read_rows(self) -> Iterator[tuple[str, Result]]:
        """Of several grades of one folder, the best-founded counts, and then the newest."""
        copies: dict[str, list[tuple[int, str, Result]]] = {}
        for parent, _, names in os.walk(self.path):
            inner = os.path.relpath(parent, self.path)
            for name in filter(_STORED.fullmatch, names):
                with suppress(OSError):
                    time = os.stat(path := os.path.join(parent, name)).st_mtime_ns
                    if self._rows.get(path, (None,))[0] != time:
                        self._rows[path] = time, _row_of(path)
                    if result := self._rows[path][1]:
                        link = name if inner == "." else os.path.join(inner, name)
                        copies.setdefault(name, []).append((time, link, result))
        for found in copies.values():
            if len(found) > 1:
                found.sort(key=lambda each: (_scope(each[2]), each[0]))
            yield found[-1][1:]


def _read(path: str, is_brief: bool = False) -> stored.Stored:
    with open(path, "rb") as file:
        return stored.from_text(file.read(), is_brief)


def _row_of(path: str) -> Result | None:
    try:
        return _read(path, is_brief=True).result
    except (OSError, ValueError) as error:
        console.say(f"{path} is left out of the index: {error}")
        return None


def _obstacles(result: Result) -> set[str]:
    return {found.rule for found in result.findings if found.kind == OBSTACLE}


def _scope(result: Result) -> tuple[bool, ...]:
    """How much was asked for: all, or just the program; in each, with or without --ignore."""
    return (bool(result.figures), not result.is_partial, not result.omitted,
            IGNORED not in result.figures.values())


def _why_weaker(result: Result, before: Result) -> str:
    if before.figures and not result.figures:
        return "it could not be checked"
    if _scope(result) < _scope(before):
        return "this check was partial"
    # Without its program a project cannot be run on any machine.
    if _scope(result) == _scope(before) and _obstacles(result) - _obstacles(before) and (
        result.rules.get("entry-point") != "fail"
    ):
        return "some rules could not be checked this time"
    return ""
