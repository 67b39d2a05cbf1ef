"""--reports: each check is added as a record, and the index is made again from all of them."""

import hashlib
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ..gradebook.course import Given, asked_of, course_of, seat_of
from ..gradebook.decisions import unmatched
from ..gradebook.places import place_of, remote_of
from ..gradebook.roster import Roster, Target
from ..gradebook.rows import rows_of
from ..gradebook.scope import scope_of
from ..gradebook.stored import Record
from ..model.result import Result
from ..model.urls import is_url
from ..model.version import VERSION
from ..reports import page
from . import console
from .index import Index
from .records import Records
from .request import Refusal, Request

if TYPE_CHECKING:
    from ..collect.setup import Setup
    from ..evidence.folder import Folder


class Work(NamedTuple):
    """What a check is of."""

    name: str  # the commit, and a digest of the files if they differ from it
    remote: str
    fingerprint: str  # of all that its grade rests on


class ReportsFolder:
    def __init__(self, path: str, request: Request, rosters: Sequence[Roster]) -> None:
        try:
            os.makedirs(path, exist_ok=True)
        except OSError as error:
            raise Refusal(f"cannot make the folder {path}: {error.strerror}") from None
        self._records = Records(path)
        self._index = Index(path, self._records)
        self._before = self._index.last_states()
        self._unmatched: list[str] = []
        self._seated = {student.target for roster in rosters for student in roster.students}
        self._course = scope_of(Request(**request.course or {}).shaping())
        for roster in rosters:
            self._records.add_given(Given(time.time(), os.path.realpath(roster.path),
                                          list(map(seat_of, roster.students)), decisions=[]))
        if request.settings:
            self._records.add_given(Given(time.time(), os.path.realpath(request.settings),
                                          scope=self._course, decisions=list(request.decisions)))

    @staticmethod
    def work_in(path: str, folder: "Folder", setup: "Setup") -> Work:
        from ..grade import is_one_commit, opened

        digest = folder.digest()
        facts = (VERSION, digest, setup.as_typed, type(setup.sandbox).__name__,
                 type(setup.tool_sandbox).__name__, setup.told)
        fingerprint = hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()
        if setup.is_evaluation or is_one_commit(path, setup):
            return Work(*_identity(folder, digest), fingerprint)
        with opened(path, setup._replace(is_evaluation=True)) as cloned:  # whatever the job
            return Work(*_identity(cloned, cloned.digest()), fingerprint)

    def reuse(self, target: Target, work: Work) -> Result | None:
        """What could not be checked is tried again, since the machine may have changed."""
        place = place_of(target.path)
        own = sorted((each for each in self._records.checks.values() if each.place == place),
                     key=lambda each: each.at, reverse=True)
        found = next((each for each in own if each.fingerprint == work.fingerprint
                      and each.soundness == 2), None)
        if not (found and (text := self._records.page(found))):
            return None
        again = self._record(target, found.result, work)
        if again._replace(at=found.at, file=found.file) != own[0]:
            self._records.add_check(again, text)  # it is the newest word on the project again
        return replace(found.result, path=target.path,
                       notes=(*found.result.notes, "unchanged since it was last graded"))

    def store(self, target: Target, result: Result, work: Work | None) -> Result:
        """Return the result as it is read back. `work` is None if it could not be opened."""
        return self._records.add_check(self._record(target, result, work),
                                       page.project_page(result)).result

    def _record(self, target: Target, result: Result, work: Work | None) -> Record:
        work = work or Work("", remote_of(target.path) if is_url(target.path) else "", "")
        return Record(result, time.time(), place_of(target.path), work.remote, work.name,
                      asked_of(target), scope_of(result.provenance.options if result.provenance
                                                 else ""),
                      self._course, target in self._seated, work.fingerprint)

    def update_index(self) -> int:
        """Return the number of its rows."""
        with self._index.locked():
            self._records.read_new()
            course = course_of(self._records.given)
            rows = rows_of(self._records.checks.values(), course)
            self._unmatched = list(unmatched(course.decisions, [row.result for row in rows]))
            self._index.write(rows, self._unmatched)
        return len(rows)

    def say_what_changed(self) -> None:
        for key, (name, now) in self._index.last_states().items():
            if (was := self._before.get(key, (name, now))[1]) != now:
                console.say(f"the row of {name} changes: it was {was}, and is {now}")
        for line in self._unmatched:
            console.say(f"warning: {line}")


def _identity(folder: "Folder", digest: str) -> tuple[str, str]:
    """Return the name of the work in a folder, and its remote."""
    if (checkout := folder.checkout) is None:
        return f"+{digest}", ""
    is_committed = checkout.commit and not checkout.changed and checkout.tracked >= {*folder.files}
    return (checkout.commit if is_committed else f"{checkout.commit}+{digest}",
            remote_of(checkout.remote, checkout.prefix))
