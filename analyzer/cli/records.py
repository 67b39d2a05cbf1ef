"""The stored files of a reports folder. Each is written once, under a name of its own."""

import os
from collections.abc import Collection, Iterator

from ..evidence.folder import PROGRAM
from ..gradebook import course, stored
from ..gradebook.course import Course, StoredRoster, StoredSettings
from ..gradebook.stored import Damaged, Record
from . import console
from .files import write_file
from .request import Refusal

FOLDER = "records"


class Records:
    def __init__(self, path: str, projects: Collection[str] = (), reads_old: bool = True) -> None:
        """`projects` are the students' folders. Without `reads_old`, only new files are read."""
        self.path = path
        self.checks: dict[str, Record] = {}
        self.course_files: dict[str, StoredRoster | StoredSettings] = {}
        self.damaged: list[Damaged] = []
        self._places = set(map(stored.place_of, projects))
        self._seen: set[str] = set()
        if not reads_old:
            self._seen.update(list(self._unseen()))
        self.read_new()

    @property
    def course(self) -> Course:
        return course.course_of(self.course_files, self.damaged)

    def read_new(self) -> None:
        """Read the files that have appeared in the folder or below it, whoever made them."""
        for file in self._unseen():
            try:
                self._read(file)
            except (OSError, ValueError) as error:
                reason = f"{error.strerror}." if isinstance(error, OSError) else str(error)
                self.damaged.append(Damaged(file, reason))
                console.say(f"warning: {os.path.join(self.path, file)} cannot be read. {reason}")

    def _read(self, file: str) -> None:
        name = os.path.basename(file)
        with open(os.path.join(self.path, file), "rb") as source:
            text = source.read()
        if course.NAME.fullmatch(name):
            found = self.course_files[name] = course.from_text(text, name)
            if isinstance(found, StoredRoster):
                self._places.update(entry.place for entry in found.entries)
        else:
            record = stored.from_text(text, file)
            self._places.add(record.place)
            self.checks.setdefault(f"{name} {record.at}", record)  # a copy is the same record

    def _unseen(self) -> Iterator[str]:
        """Yield the new files. Our own come first, since they say which folders are projects."""
        for parent, folders, names in os.walk(self.path):
            inner = os.path.relpath(parent, self.path)
            if inner != os.curdir and self._is_project(parent, [*folders, *names]):
                folders.clear()
                continue
            folders.sort(key=lambda name: (name != FOLDER, name))
            for name in sorted(names):
                file = os.path.normpath(os.path.join(inner, name))
                if file not in self._seen:
                    self._seen.add(file)
                    if stored.NAME.fullmatch(name) or course.NAME.fullmatch(name):
                        yield file

    def _is_project(self, folder: str, names: Collection[str]) -> bool:
        """Return whether a student may have written what is in this folder."""
        if not (".git" in names or PROGRAM in names or stored.place_of(folder) in self._places):
            return False
        if FOLDER in names and folder not in self._seen:
            self._seen.add(folder)
            console.say(f"The records in {folder} are not read, because that folder is a git "
                        "repository or a student's project.")
        return True

    def with_pictures(self, record: Record) -> Record:
        """Return the whole record. Those in `checks` lack their pictures, to save memory."""
        try:
            with open(os.path.join(self.path, record.file), "rb") as file:
                return stored.from_text(file.read(), record.file, with_pictures=True)
        except (OSError, ValueError):
            return record

    def add_check(self, record: Record) -> Record:
        """Store a record, and return it as it is read back."""
        name = record.login or (record.result.provenance.name if record.result.provenance else "")
        start = f"{stored.safe_name(name)}-{stored.row_id(record.login or '', record.place)}"
        text = stored.to_text(record)
        file = self._write(stored.new_name(start, record.at, "json"), text)
        return stored.from_text(text.encode(), file)

    def add_roster(self, roster: StoredRoster) -> None:
        """Store a roster in place of its earlier states, unless nothing has changed."""
        now, source = self.course, stored.short_digest(roster.source)
        names = [os.path.basename(each.file) for each in now.damaged_rosters]
        damaged = [name for name in names
                   if (found := course.NAME.fullmatch(name)) and found[2] in (source, None)]
        if damaged or not (now.rosters and _is_same(roster, now.rosters[-1])):
            earlier = [old for name, each in self.course_files.items()
                       if isinstance(each, StoredRoster) and each.source == roster.source
                       for old in (name, *each.replaces)]
            self._add("roster", roster._replace(replaces=sorted({*earlier, *damaged})))

    def add_settings(self, settings: StoredSettings) -> None:
        """Store settings in place of all earlier ones, unless nothing has changed."""
        now = self.course
        if now.damaged_settings or not _is_same(settings, now.settings):
            names = [*self.course_files, *(os.path.basename(each.file) for each in self.damaged)]
            self._add("settings", settings._replace(
                replaces=[name for name in names if name.startswith("settings-")]))

    def _add(self, kind: str, new: StoredRoster | StoredSettings) -> None:
        start = f"{kind}-{stored.short_digest(new.source)}"
        self._write(stored.new_name(start, new.at, "course"), course.to_text(new))
        self.read_new()

    def _write(self, name: str, text: str) -> str:
        """Return the name of the new file within the reports folder."""
        try:
            os.makedirs(os.path.join(self.path, FOLDER), exist_ok=True)
        except OSError as error:
            raise Refusal(f"The folder {self.path} cannot be written: {error.strerror}.") from None
        write_file(os.path.join(self.path, FOLDER, name), text)
        return os.path.join(FOLDER, name)


def _is_same(one: StoredRoster | StoredSettings, other: StoredRoster | StoredSettings) -> bool:
    return course.to_text(one._replace(at=0, replaces=())) == course.to_text(
        other._replace(at=0, replaces=()))
