"""The rows of the index: a pure function of the records, the rosters and the settings."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..model.deadline import lateness
from ..model.graded import BookRow, Earlier, Provenance, RunCounts
from ..model.result import OBSTACLE, Finding, Result
from .counting import asked_of_project, counting_record, course_scope, is_made_for
from .course import Course, Entry
from .decisions import decided
from .scope import deadline_in
from .stored import Damaged, Record, row_id, start_of_name


class Row(NamedTuple):
    key: str  # no two rows have the same
    result: Result  # as the decisions leave it
    record: Record | None = None  # the one that counts
    newest: Record | None = None  # of all checks of this student or project
    is_student: bool = False  # a roster has the row


class _Question(NamedTuple):
    """What a row asks for, with the records that might answer it."""

    entry: Entry
    scope: str
    made_for_it: Sequence[Record]
    related: Sequence[Record]  # all checks of this login, and those of its URL without a roster
    command: str  # that would grade the row


def rows_of(
    records: Iterable[Record], course: Course, damaged: Sequence[Damaged] = (), folder: str = "DIR"
) -> list[Row]:
    """Return a row for each student, and then one for each project that no roster names."""
    in_order = sorted(records, key=lambda record: (record.at, record.file))
    students = _students(in_order, course, folder)
    projects = _projects(in_order, course, folder, {each.entry.place for each in students})
    logins = {each.entry.login.casefold() for each in students}
    rows: dict[str, Row] = {}
    for number, question in enumerate(students + projects):
        result, record = _answer(question, course, damaged)
        is_student = number < len(students)
        if students and not is_student:
            result = _outside_the_roster(result, logins)
        key = question.entry.login.casefold() or question.entry.place or question.entry.trouble
        while key in rows:  # a login can stand in several rows
            key += "+"
        rows[key] = Row(key, decided(result, course.settings.decisions), record,
                        question.related[-1] if question.related else None, is_student)
    if not course.rosters:
        rows |= _rows_of_lost_records(in_order, damaged)
    return list(rows.values())


def _outside_the_roster(result: Result, logins: set[str]) -> Result:
    """Return the result so that nobody takes its row for that of a student."""
    added = result.book_row or BookRow()
    path = f"./{result.path}" if result.path.casefold() in logins else result.path
    remark = f"This project is not in the roster. {added.remark}".strip()
    return replace(result, path=path, book_row=added._replace(remark=remark))


def _students(records: Sequence[Record], course: Course, folder: str) -> list[_Question]:
    by_login, by_place = defaultdict(list), defaultdict(list)
    for record in records:
        if record.login:
            by_login[record.login.casefold()].append(record)
        else:
            by_place[record.place].append(record)
    entries = [(entry, roster.name) for entry, roster in course.entries()]
    if course.damaged_rosters or not course.rosters:
        listed = {entry.login.casefold() for entry, _ in entries}
        trouble = "The stored roster is missing or damaged. Grade the roster again."
        entries += [(Entry(str(own[-1].login), own[-1].url, trouble=trouble), "ROSTER")
                    for login, own in sorted(by_login.items()) if login not in listed]
    scope = course_scope([record for record in records if record.login != ""], course.settings)
    questions = []
    for entry, roster_name in entries:
        related = sorted([*by_login[entry.login.casefold()], *by_place[entry.place]],
                         key=lambda record: (record.at, record.file))
        own = [each for each in related if not entry.trouble and is_made_for(each, entry)]
        questions.append(_Question(entry, scope, own, related,
                                   _command(roster_name, scope, "", course, folder)))
    return questions


def _projects(
    records: Sequence[Record], course: Course, folder: str, of_students: set[str]
) -> list[_Question]:
    by_place = defaultdict(list)
    for record in records:
        # Without its roster, a record of format 3 still says which project it is of.
        is_loose = record.login == "" or record.login is None and not course.rosters
        if is_loose and record.place not in of_students:
            by_place[record.place].append(record)
    scope = course_scope(records, course.settings)
    questions = []
    for place, own in by_place.items():
        path, asked = own[-1].result.path, asked_of_project(own, scope, course.settings)
        questions.append(_Question(Entry("", path, place, asked), scope, own, own,
                                   _command(path, scope, asked, course, folder)))
    return sorted(questions, key=lambda question: (question.entry.url, question.entry.place))


def _command(what: str, scope: str, asked: str, course: Course, folder: str) -> str:
    """Return the command that grades a row. The folder itself adds the course's settings."""
    job, *options = re.sub(r" --levels \S+", "", scope).split()
    if scope == f"--evaluate {course.settings.scope}":
        options = []
    if asked != course.settings.asked and (deadline := deadline_in(asked)):
        options += ["--before", deadline.isoformat()]
    if course.damaged_settings or course.settings.options is None:
        options += ["--settings", "FILE"]
    return shlex.join(["mazecheck", job, what, *options, "--reports", folder])


def _answer(
    question: _Question, course: Course, damaged: Sequence[Damaged]
) -> tuple[Result, Record | None]:
    """Return the result that a row shows before any decision, and the record that it is from."""
    entry = question.entry
    record = counting_record(question.made_for_it, entry.asked, question.scope)
    what_to_run = f"Run `{question.command}`."
    if entry.trouble:
        result, record, remark = ungraded(entry.url, entry.trouble), None, ""
    elif why := _damage(question, record, course, damaged):
        result, record, remark = ungraded(entry.url, why), None, what_to_run
    elif record is None:
        result, remark = ungraded(entry.url, _why_none_counts(question)), what_to_run
    else:
        result, remark = record.result, _remark(record, question.related[-1])
    result = replace(result, history=_history(question.related, record),
                     book_row=BookRow(found=result.status, remark=remark))
    return for_student(result, entry.login, entry.columns), record


def _damage(
    question: _Question, record: Record | None, course: Course, damaged: Sequence[Damaged]
) -> str:
    """Return a sentence on the damaged file that may have changed this row, or ''."""
    if course.damaged_settings:
        return f"The stored settings {course.damaged_settings[-1].file} cannot be read."
    if course.damaged_rosters:
        return (f"The stored roster {course.damaged_rosters[-1].file} cannot be read. Grade that "
                "roster again, or move the file out of the folder.")
    own_id = row_id(question.entry.login, question.entry.place)
    for file in damaged:
        start = start_of_name(file.file)
        is_of_row = start.endswith(f"-{own_id}") or any(
            start_of_name(each.file) == start for each in question.made_for_it)
        if is_of_row and (record is None or file.is_newer_than(record)):
            return f"The record {file.file} cannot be read."
    return ""


def _why_none_counts(question: _Question) -> str:
    own = question.made_for_it
    with_commit = [record for record in own if record.asked == question.entry.asked]
    if with_commit:
        return (f"This row was checked with {with_commit[-1].scope}, but the course asks for "
                f"{question.scope}.")
    if own:
        return "This row was graded only with another deadline or rev."
    return "This row has not been graded yet."


def _remark(record: Record, newest: Record) -> str:
    """Return what staff should know beside a grade: late work, and a newer check."""
    made, sentences = record.result.provenance, []
    if made and not record.result.passed:
        sentences.append(lateness(made.later, made.late_by))
    if newest is not record and not newest.is_graded:
        sentences.append(f"A newer check did not work. {newest.result.findings[0].headline}")
    elif newest is not record:
        commit = f" of the commit {newest.commit[:7]}" if newest.commit else ""
        scope = f" with {newest.scope}" if newest.scope != record.scope else ""
        sentences.append(f"A newer check{commit}{scope} gave {newest.result.status}, but it does "
                         "not count for this row.")
    return " ".join(filter(None, sentences))


def _rows_of_lost_records(records: Sequence[Record], damaged: Sequence[Damaged]) -> dict[str, Row]:
    """Return a row for each project whose every record is damaged."""
    known = {start_of_name(record.file) for record in records}
    places = tuple(f"-{record.place}" for record in records)
    rows = {}
    for file in damaged:
        start = start_of_name(file.file)
        if file.file.endswith(".json") and start not in known and not start.endswith(places):
            name = re.sub(r"-[0-9a-f]{8}$", "", start)
            result = ungraded(name, f"The record {file.file} cannot be read. Grade the project "
                              "again, or move that file out of the folder.")
            rows[start] = Row(start, for_student(result, ""))
    return rows


def page_stored_with(record: Record) -> str:
    """Return the name of the page that the formats 1 to 3 kept beside a record, or ''."""
    return record.file.removesuffix("json") + "html" if record.format <= 3 else ""


def _history(records: Sequence[Record], counting: Record | None) -> tuple[Earlier, ...]:
    """Return the other checks, the newest first. A record of format 2 repeats its forerunners."""
    def key(earlier: Earlier) -> tuple[object, ...]:
        made = earlier.provenance
        return made.time, made.commit, made.options, *earlier.rules.values()

    own = [Earlier(record.result.provenance or Provenance(""), record.result.status,
                   record.result.rules, record.file, page_stored_with(record))
           for record in reversed(records)]
    known = set(map(key, own))
    repeated = {key(each): each for record in records for each in record.result.history
                if key(each) not in known}
    return tuple(sorted((each for each in (*own, *repeated.values())
                         if not counting or each.file != counting.file),
                        key=lambda each: each.provenance.time, reverse=True))


def ungraded(path: str, why: str) -> Result:
    """Return the result of a row that has no grade."""
    name = path.rstrip("/").rpartition("/")[2].removesuffix(".git") or path
    finding = Finding(rule="output", severity="error", kind=OBSTACLE, headline=why)
    return Result(path=path, status="unchecked", rules={}, runs=RunCounts(0, 0, 0, {}),
                  provenance=Provenance(name), findings=(finding,))


def for_student(result: Result, login: str, columns: Mapping[str, str] = {}) -> Result:
    """Return the result with the student's login and the roster's other cells."""
    book_row = result.book_row or BookRow(found=result.status)
    return replace(result, path=result.path or login or "(no login)",
                   book_row=book_row._replace(login=login, columns=columns))
