"""Which record counts for each student. The index is this function of what is stored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..model.graded import Earlier, Provenance, RunCounts, Standing
from ..model.result import OBSTACLE, Finding, Result
from .course import Course, Seat
from .decisions import decided
from .scope import widest
from .stored import Record


class Row(NamedTuple):
    key: str  # the login, or what the project is known by
    result: Result  # with its standing
    record: Record | None = None  # that it rests on


def rows_of(records: Iterable[Record], course: Course) -> list[Row]:
    """Return a row for each student, and then one for each project that no roster ever named."""
    in_order = sorted(records, key=lambda record: (record.at, record.file))
    scope = course_scope(in_order, course.scope)
    remotes = {record.place: record.remote for record in in_order if record.remote}
    by_place, by_project = defaultdict(list), defaultdict(list)
    for record in in_order:
        by_place[record.place].append(record)
        by_project[record.remote or remotes.get(record.place, record.place)].append(record)
    rows, seated = [], set()
    for seat in sorted(course.seats, key=lambda seat: (seat.login.casefold(), seat.trouble)):
        own = by_project.get(seat.remote) or by_place.get(seat.place, [])
        seated |= {record.file for record in own}
        rows.append(_row_of_student(seat, own, scope))
    others = [_row_of_project(key, own, scope) for key, own in by_project.items()
              if not any(record.file in seated or record.is_of_roster for record in own)]
    rows += sorted(others, key=lambda row: (row.result.path, row.key))
    return [row._replace(result=decided(row.result, course.decisions)) for row in rows]


def course_scope(records: Sequence[Record], of_settings: str) -> str:
    """Return that of the settings. If the command line always added to it, the widest so made."""
    stated = f"--evaluate {of_settings}".strip()
    if any(record.scope == stated for record in records):
        return stated
    return widest(record.scope for record in records if record.course == of_settings) or stated


def _row_of_student(seat: Seat, records: Sequence[Record], scope: str) -> Row:
    if asked := [record for record in records if record.asked == seat.asked]:
        result, record = _standing(asked, records, scope)
    else:
        why = "not graded yet" + " at the commit that the roster asks for" * bool(records)
        result, record = ungraded(seat.path, seat.trouble or why), None
        result = replace(result, history=_history(records, None))
    return Row(seat.login or seat.trouble, for_login(result, seat.login), record)


def _row_of_project(key: str, records: Sequence[Record], scope: str) -> Row:
    """A commit that was asked for by name or by date outlasts checks of whatever is newest."""
    chosen = [record for record in records if record.asked and record.work]
    return Row(key, *_standing(chosen or records, records, scope))


def _standing(
    asked: Sequence[Record], records: Sequence[Record], scope: str
) -> tuple[Result, Record]:
    """The newest of `asked` says which work counts. Any record of that work may grade it."""
    last = next((record for record in reversed(asked) if record.work), asked[-1])
    record = max((record for record in records if record.work == last.work) if last.work
                 else [last], key=lambda each: (each.scope == scope, each.soundness, each.at))
    result, newest = record.result, records[-1]
    if result.provenance and last.result.provenance:
        result = replace(result, provenance=result.provenance._replace(
            later=last.result.provenance.later, date=last.result.provenance.date))
    if record.scope != scope and result.figures:
        reason = ungraded("", f"checked only with {record.scope}, which gave {result.status}; the "
                          f"course has {scope}").findings
        result = replace(result, status="unchecked", findings=reason, sheet=(), figures={},
                         rules=dict.fromkeys(result.rules, "skip"), bonus=False)
    remark = "" if newest.at <= record.at else _of_a_newer(newest, record)
    return replace(result, history=_history(records, record),
                   standing=Standing(found=result.status, remark=remark)), record


def _of_a_newer(newer: Record, record: Record) -> str:
    made = newer.result.provenance or Provenance("")
    if not newer.work:
        return f"a newer check, at {made.time}, found that it {newer.result.findings[0].message}"
    if newer.work != record.work:
        what = f"commit {made.commit[:7]}" if made.commit else "other files"
        return f"a newer check, of {what}, gave {newer.result.status}"
    return f"a newer check, with {newer.scope}, gave {newer.result.status}"


def _history(records: Sequence[Record], counting: Record | None) -> tuple[Earlier, ...]:
    """Return the other checks, the newest first. A record of format 2 repeats its forerunners."""
    def key(earlier: Earlier) -> tuple[object, ...]:
        return *earlier.provenance[1:3], earlier.provenance.options, *earlier.rules.values()

    own = [Earlier(record.result.provenance or Provenance(""), record.result.status,
                   record.result.rules, record.file) for record in reversed(records)]
    known = set(map(key, own))
    repeated = {key(each): each for record in records for each in record.result.history
                if key(each) not in known}
    return tuple(sorted((each for each in (*own, *repeated.values())
                         if not counting or each.file != counting.file),
                        key=lambda each: each.provenance.time, reverse=True))


def ungraded(path: str, why: str) -> Result:
    return Result(path=path, status="unchecked", rules={}, runs=RunCounts(0, 0, 0, {}),
                  provenance=Provenance(path), findings=(Finding(
                      rule="output", severity="error", kind=OBSTACLE, message=why,
                      hint="mend that, and grade the roster again"),))


def for_login(result: Result, login: str) -> Result:
    standing = result.standing or Standing(found=result.status)
    return replace(result, path=result.path or login or "(no login)",
                   standing=standing._replace(login=login))
