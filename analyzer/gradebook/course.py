"""The rosters and the settings that a reports folder remembers."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .decisions import Decision
from .old_formats import roster_from_format_3, settings_from_format_3
from .plain_data import from_data, to_data
from .roster import Student
from .scope import asked_for, asked_now
from .stored import FORMAT, Damaged, place_of

# Since format 4, the name has a digest of the path of the roster or the settings.
NAME = re.compile(r"(roster|settings)-(?:([0-9a-f]{8})-)?[\w.]+-[0-9a-f]{8}\.course")


class Entry(NamedTuple):
    """A row of a stored roster."""

    login: str
    url: str = ""  # or the folder, as it is written
    place: str = ""
    asked: str = ""  # by the row's own cells
    trouble: str = ""
    columns: Mapping[str, str] = {}


class StoredRoster(NamedTuple):
    """A roster, as it was at one time."""

    at: float
    source: str  # its real path
    name: str  # its path on the command line
    entries: Sequence[Entry]
    replaces: Sequence[str] = ()  # the names of the files with its earlier states
    typed: str = ""  # the deadline or the revision of the command line
    settings_asked: str = ""  # the deadline or the revision that the settings had then


class StoredSettings(NamedTuple):
    """A settings file, as it was at one time."""

    at: float
    source: str  # its real path
    options: Mapping[str, Any] | None = {}  # None if format 3 did not keep them
    scope: str = ""  # without the job
    asked: str = ""
    decisions: Sequence[Decision] = ()
    replaces: Sequence[str] = ()  # the names of the files with earlier settings


NO_SETTINGS = StoredSettings(0, "")


class Course(NamedTuple):
    """What is in force."""

    rosters: Sequence[StoredRoster] = ()  # the oldest first
    settings: StoredSettings = NO_SETTINGS
    damaged_rosters: Sequence[Damaged] = ()  # that nothing has replaced yet
    damaged_settings: Sequence[Damaged] = ()

    def entries(self) -> list[tuple[Entry, StoredRoster]]:
        """Return each student with the deadline that holds. The newest roster decides."""
        by_login: dict[str, list[tuple[Entry, StoredRoster]]] = {}
        for roster in self.rosters:
            usual = asked_now(roster.typed, roster.settings_asked, self.settings.asked)
            own: dict[str, list[tuple[Entry, StoredRoster]]] = {}
            for entry in roster.entries:
                own.setdefault(entry.login.casefold() or entry.trouble, []).append(
                    (entry._replace(asked=entry.asked or usual), roster))
            by_login |= own
        return [each for login in sorted(by_login) for each in by_login[login]]


def entry_of(student: Student) -> Entry:
    if (target := student.target) is None:
        return Entry(student.login, trouble=student.trouble, columns=student.columns)
    return Entry(student.login, student.url, place_of(target.path),
                 asked_for(target.revision, target.before), columns=student.columns)


def course_of(
    files: Mapping[str, StoredRoster | StoredSettings], damaged: Sequence[Damaged] = ()
) -> Course:
    """Return the rosters that no other has replaced, and the newest settings."""
    replaced = {name for each in files.values() for name in each.replaces}
    names = sorted(files.keys() - replaced, key=lambda name: (files[name].at, name))
    rosters = [each for name in names if isinstance(each := files[name], StoredRoster)]
    settings = [each for name in names if isinstance(each := files[name], StoredSettings)]
    lost: dict[str, list[Damaged]] = {"roster": [], "settings": []}
    for file in damaged:
        name = os.path.basename(file.file)
        if (found := NAME.fullmatch(name)) and name not in replaced and name not in files:
            lost[found[1]].append(file)
    return Course(rosters, settings[-1] if settings else NO_SETTINGS, lost["roster"],
                  lost["settings"])


def to_text(stored: StoredRoster | StoredSettings) -> str:
    return json.dumps({"format": FORMAT, **to_data(stored)}) + "\n"


def from_text(text: bytes, name: str) -> StoredRoster | StoredSettings:
    """Return what the file holds. Raises ValueError with a sentence on why it cannot be read."""
    try:
        data = json.loads(text)
        format = data.pop("format")
        if format <= FORMAT and name.startswith("roster"):
            data = data if format == FORMAT else roster_from_format_3(data)
            return from_data(StoredRoster, data)
        if format <= FORMAT:
            data = data if format == FORMAT else settings_from_format_3(data)
            return from_data(StoredSettings, data)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("The file is damaged.") from None
    raise ValueError(f"The file has the format {format}, which needs a newer mazecheck.")
