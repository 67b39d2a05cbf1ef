"""--reports: each check is added as a record, and the index is made again from all of them."""

import hashlib
import os
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..evidence.folder import PROGRAM, Folder
from ..gradebook.counting import counting_record, final_record, is_made_for
from ..gradebook.course import Entry, StoredRoster, entry_of
from ..gradebook.decisions import unmatched
from ..gradebook.roster import Student, Target
from ..gradebook.rows import Row, rows_of
from ..gradebook.scope import asked_for, deadline_in, scope_of
from ..gradebook.stored import Record
from ..model.result import Result
from ..model.urls import is_url
from ..model.version import VERSION
from ..model.words import counted, some
from . import console, remembering
from .index import Index, state_of
from .projects import Cohort
from .records import Records
from .request import PASSED, UNCHECKED, Refusal, Request

if TYPE_CHECKING:
    from ..collect.setup import Setup


def rebuild_index(request: Request) -> int:
    """Make the index again without grading, and return the exit code."""
    reports = ReportsFolder(str(request.reports), Cohort((), ()))
    reports.remember(request)
    reports.update_index()
    console.say(f"The index of {request.reports} has {counted(len(reports.rows), 'row')}.")
    reports.say_what_changed()
    return reports.exit_code


def fingerprint_of(folder: Folder, setup: "Setup") -> str:
    """Return a digest of all that a grade rests on. The kind of sandbox can change a grade."""
    sandboxes = type(setup.sandbox).__name__, type(setup.tool_sandbox).__name__
    facts = VERSION, folder.digest(), setup.as_typed, sandboxes, sorted(setup.named_keys.items())
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


class ReportsFolder:
    def __init__(self, path: str, cohort: Cohort) -> None:
        projects = [target.path for target in cohort.targets if os.path.isdir(target.path)]
        is_trusted = _is_outside_projects(path, projects, cohort)
        try:
            os.makedirs(path, exist_ok=True)
        except OSError as error:
            raise Refusal(f"The folder {path} cannot be made: {error.strerror}.") from None
        self._records = Records(path, projects, reads_old=is_trusted)
        self._index = Index(path, self._records)
        self._states_before = self._index.last_states() or {
            row.key: state_of(row.result) for row in self._rows_now()}
        self._names_only_projects = bool(cohort.named) and not cohort.rosters
        self._started = time.time()
        self._new_rosters: list[StoredRoster] = []
        self._entries: dict[Target, list[Entry]] = defaultdict(list)  # that a check is made for
        self._earlier: dict[str, list[Record]] = defaultdict(list)  # by login and by place
        for record in sorted(self._records.checks.values(), key=lambda record: record.at):
            self._earlier[record.login.casefold() if record.login else record.place].append(record)
        self._settings = self._records.course.settings
        self._warnings: list[str] = []
        self.rows: Sequence[Row] = ()

    def with_settings(self, request: Request) -> Request:
        """Return the request with the settings that the folder remembers. Raises Refusal."""
        return remembering.with_remembered_settings(request, self._records.course)

    def prepare(self, request: Request, cohort: Cohort) -> Cohort:
        """Return the cohort with each row's deadline, and with the commits that stand."""
        settings = remembering.settings_to_store(request) if request.settings else self._settings
        rosters = []
        for roster in cohort.rosters:
            new = remembering.roster_to_store(roster, request, settings, self._records.course)
            self._new_rosters.append(new)
            revision, deadline = request.rev, request.before
            if new.typed not in ("", asked_for(revision, deadline)):  # it is from an earlier run
                revision, deadline = None, deadline_in(new.typed)
            students = roster.with_usual(revision, deadline).students
            rosters.append(roster._replace(students=list(map(self._prepared, students))))
        named = [self._prepared(Student("", target)).target
                 for target in cohort.with_usual(request.rev, request.before).named]
        return Cohort([target for target in named if target], rosters)

    def _prepared(self, student: Student) -> Student:
        if student.target is None:
            return student
        entry, target = entry_of(student)._replace(columns={}), student.target
        own = self._made_for(entry)
        if own and deadline_in(own[-1].asked) and entry.login and not entry.asked and (
            self._records.course.damaged_rosters
        ):
            raise Refusal("The stored roster is damaged, and its deadline is lost. Give the "
                          "deadline again with --before.")
        if final := final_record(own, entry.asked):
            target = target._replace(final_commit=final.commit)
        if entry not in self._entries[target]:
            self._entries[target].append(entry)
        return student._replace(target=target)

    def _made_for(self, entry: Entry) -> list[Record]:
        """Return the records that a row had before this run, the oldest first."""
        of_place = self._earlier[entry.place]
        if not entry.login:
            return [record for record in of_place if record.login == ""]
        return [record for record in (*of_place, *self._earlier[entry.login.casefold()])
                if is_made_for(record, entry)]

    def remember(self, request: Request) -> None:
        """Store the settings and the rosters of this run."""
        if request.settings:
            self._records.add_settings(remembering.settings_to_store(request))
        for roster in self._new_rosters:
            self._records.add_roster(roster)
        self._settings = self._records.course.settings

    def reuse(self, target: Target, fingerprint: str) -> Result | None:
        """Return the stored result of the same work. What could not be checked is tried again."""
        same = [record for entry in self._entries[target] for record in self._made_for(entry)
                if record.fingerprint == fingerprint and record.is_complete]
        if not same:
            return None
        result = self._records.with_pictures(same[-1]).result
        for entry in self._entries[target]:
            again = self._record(entry, result, fingerprint)
            if not self._is_newest(again, entry):
                self._records.add_check(again)
        note = "Nothing has changed since the last check, so its result is used again."
        return replace(result, path=target.path, notes=(*result.notes, note))

    def _is_newest(self, again: Record, entry: Entry) -> bool:
        """Return whether the row's newest record already says all that this one would."""
        own = self._made_for(entry)
        if not own or any(each.is_newer_than(own[-1]) for each in self._records.damaged):
            return False
        return own[-1].is_complete and own[-1] == again._replace(
            result=own[-1].result, at=own[-1].at, file=own[-1].file)

    def final_result(self, target: Target, setup: "Setup") -> Result | None:
        """Return the grade that stands since the deadline, for a commit that is out of reach."""
        if target.final_commit is None:
            return None
        entry = self._entries[target][0]
        record = counting_record(self._made_for(entry), entry.asked, scope_of(setup.as_typed))
        return self._records.with_pictures(record).result if record else None

    def store(self, target: Target, result: Result, fingerprint: str = "") -> Result:
        """Add a record for each row that asked for this check. Return it without its pictures."""
        if not (is_url(target.path) or os.path.isdir(target.path)):
            return result  # a mistyped name must not leave a row behind
        stored = [self._records.add_check(self._record(entry, result, fingerprint))
                  for entry in self._entries[target]]
        return stored[0].result

    def _record(self, entry: Entry, result: Result, fingerprint: str) -> Record:
        options = result.provenance.options if result.provenance else ""
        return Record(result, time.time(), entry.place, entry.login, entry.url, entry.asked,
                      self._settings.asked, scope_of(options), self._settings.scope, fingerprint)

    def _rows_now(self) -> list[Row]:
        records = self._records
        return rows_of(records.checks.values(), records.course, records.damaged, records.path)

    def update_index(self) -> None:
        records = self._records
        with self._index.locked():
            records.read_new()
            self.rows = self._rows_now()
            decisions = records.course.settings.decisions
            self._warnings = list(unmatched(decisions, [row.result for row in self.rows]))
            damaged = [f"{each.file} cannot be read. {each.reason}" for each in records.damaged]
            self._index.write(self.rows, [*self._warnings, *damaged])

    @property
    def exit_code(self) -> int:
        """2 if no record counts for some row, and else 0.

        The students' rows and the other rows do not affect each other's exit code.
        """
        course = self._records.course
        if course.damaged_rosters or course.damaged_settings:
            return UNCHECKED
        rows = [row for row in self.rows if row.is_student != self._names_only_projects]
        return PASSED if all(row.record for row in rows or self.rows) else UNCHECKED

    def say_what_changed(self) -> None:
        now = {row.key: state_of(row.result) for row in self.rows}
        for key, was in self._states_before.items():
            if key not in now:
                console.say(f"The row of {was.name} is gone. It was {was.grade}.")
            elif now[key].grade != was.grade:
                console.say(f"The row of {was.name} changes: it was {was.grade}, and it is now "
                            f"{now[key].grade}.")
        if names := [now[row.key].name for row in self.rows if not row.record]:
            console.say(f"No stored check counts for {counted(len(names), 'row')}: {some(names)}. "
                        "The index says what to do for each.")
        if names := [now[row.key].name for row in self.rows if row.record and row.newest
                     and row.newest is not row.record and row.newest.at > self._started]:
            console.say(f"The new check does not count for {some(names)}, so the index keeps the "
                        "earlier grade. To change what the course asks for, use --settings.")
        for line in self._warnings:
            console.say(f"warning: {line}")


def _is_outside_projects(path: str, projects: Sequence[str], cohort: Cohort) -> bool:
    """Return whether no student can have written the folder's files. Raises Refusal.

    Someone who checks one project may keep its reports inside it, but those are never read.
    """
    real_projects = set(map(os.path.realpath, projects))
    folder = os.path.realpath(path)
    while folder not in real_projects and not os.path.isfile(os.path.join(folder, PROGRAM)):
        if folder == os.path.dirname(folder):
            return True
        folder = os.path.dirname(folder)
    if cohort.rosters or len(cohort.named) != 1:
        raise Refusal(f"The reports folder {path} is in the project {folder}, where a student "
                      "could have written grades. Use a folder outside every project.")
    console.say(f"The reports folder {path} is in a project, so the grades that it already holds "
                "are not read.")
    return False
