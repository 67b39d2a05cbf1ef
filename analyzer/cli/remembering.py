"""The settings and the deadline that a reports folder remembers, and uses again."""

import os
import time
from typing import Any

from ..gradebook.course import Course, StoredRoster, StoredSettings, entry_of
from ..gradebook.roster import Roster
from ..gradebook.scope import asked_for, asked_now, deadline_in, scope_of
from . import console
from .request import Refusal, Request

# The fields of Request that say how a project is judged. Which programs start, and where files
# are written, is never taken from a reports folder.
REMEMBERED = ("mode", "assignment", "only", "ignore", "min_loops", "max_dead_ends", "strict",
              "runs", "timeout", "as_is", "install", "levels", "told", "rev")


def settings_to_store(request: Request) -> StoredSettings:
    """Return what the file of --settings holds, whatever the command line adds to it."""
    values = request.course or {}
    alone = Request(**values)
    return StoredSettings(
        time.time(), os.path.realpath(str(request.settings)),
        {name: value for name, value in values.items() if name in REMEMBERED},
        scope_of(alone.shaping()), asked_for(alone.rev, alone.before), request.decisions)


def with_remembered_settings(request: Request, course: Course) -> Request:
    """Return the request as if it had named the folder's settings. Raises Refusal."""
    settings = course.settings
    if request.settings:
        return request
    if course.damaged_settings or settings.options is None:
        why = "they cannot be read" if course.damaged_settings else (
            f"an older mazecheck did not store all of {settings.source}")
        raise Refusal(f"The folder {request.reports} has settings, but {why}. Add --settings "
                      "FILE once, and the folder will remember them.")
    if not settings.source:
        return request
    console.say(f"The folder {request.reports} remembers the settings from {settings.source}, "
                "so they are used.")
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, (list, tuple)) else value
        for name, value in settings.options.items() if name in REMEMBERED}
    values |= {"before": deadline_in(settings.asked), "decisions": tuple(settings.decisions)}
    on_command_line = set(request.given)
    if request.rev or request.before or request.failed:
        on_command_line |= {"rev", "before"}
    values = {name: value for name, value in values.items() if name not in on_command_line}
    return request._replace(**values, given=(*request.given, *values))


def roster_to_store(
    roster: Roster, request: Request, settings: StoredSettings, course: Course
) -> StoredRoster:
    """Return the roster with the deadline of the command line, of this run or an earlier one."""
    source = os.path.realpath(roster.path)
    typed = asked_for(request.rev, request.before)
    is_typed = typed != settings.asked
    if not is_typed and not (request.settings and settings.asked):
        typed = _earlier_deadline(roster, source, settings, course)
    return StoredRoster(time.time(), source, roster.path, list(map(entry_of, roster.students)),
                        typed=typed if typed != settings.asked else "",
                        settings_asked=settings.asked)


def _earlier_deadline(
    roster: Roster, source: str, settings: StoredSettings, course: Course
) -> str:
    """Return the deadline with which these students were last graded, or ''."""
    logins = {student.login.casefold() for student in roster.students if student.login}
    for earlier in reversed(course.rosters):
        if earlier.source == source or any(entry.login.casefold() in logins
                                           for entry in earlier.entries):
            asked = asked_now(earlier.typed, earlier.settings_asked, settings.asked)
            return asked if deadline_in(asked) else ""
    return ""
