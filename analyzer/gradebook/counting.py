"""Which record counts for a row. Each function takes the records with the oldest first."""

from collections.abc import Sequence

from ..model.result import IGNORED
from .course import Entry, StoredSettings
from .scope import asked_now, deadline_in
from .stored import Record


def is_made_for(record: Record, entry: Entry) -> bool:
    """Return whether the record was made for this login, from this URL or folder."""
    if record.login is None:  # format 3 made one record for all rows with the same URL
        return record.place == entry.place
    return (record.login.casefold(), record.url) == (entry.login.casefold(), entry.url)


def final_record(records: Sequence[Record], asked: str) -> Record | None:
    """Return the first grade that was made after this deadline had passed. Its commit stands."""
    deadline = deadline_in(asked)
    if deadline is None:
        return None
    for record in records:
        if record.asked == asked and record.is_graded and record.at > deadline.timestamp():
            # Format 3 also found no commit in a shallow clone, so that finding must not stand.
            if record.commit or record.format > 3:
                return record
    return None


def counting_record(records: Sequence[Record], asked: str, scope: str) -> Record | None:
    """Return the one of a row's records that the row shows, or None."""
    counting = [record for record in records if record.asked == asked]
    if final := final_record(counting, asked):
        counting = [each for each in counting if each.is_graded and each.commit == final.commit]
    with_scope = [record for record in counting if record.scope == scope]
    if with_scope:
        return with_scope[-1]
    # A check that could not even open the project would have failed with any scope.
    return counting[-1] if counting and not counting[-1].is_graded else None


def course_scope(records: Sequence[Record], settings: StoredSettings) -> str:
    """Return the scope of the settings, or the widest one if options were always added to it."""
    stated = f"--evaluate {settings.scope}".strip()
    graded = [record for record in records if record.is_graded]
    if any(record.scope == stated for record in graded):
        return stated
    with_settings = [record for record in graded if record.settings_scope == settings.scope]
    return max(with_settings, key=_width).scope if with_settings else stated


def _width(record: Record) -> tuple[int, int, bool]:
    """Return how much a check asked for, so that a wider check compares as greater."""
    rules = [figure for figure in record.result.figures.values() if figure != IGNORED]
    limits = [name for name in ("--mode", "--runs", "--assignment") if name in record.scope]
    return len(rules), -len(limits), "--strict" in record.scope


def asked_of_project(records: Sequence[Record], scope: str, settings: StoredSettings) -> str:
    """Return the deadline or the revision of a project that no roster names."""
    for record in reversed(records):
        is_typed = record.asked and record.asked != record.settings_asked
        if is_typed and record.scope == scope and (record.is_graded or record is records[-1]):
            return asked_now(record.asked, record.settings_asked, settings.asked)
    if not settings.asked and not any(record.is_graded for record in records):
        return records[-1].asked
    return settings.asked
