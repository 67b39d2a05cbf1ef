"""The records in a reports folder. Each is written once, under a name of its own."""

import os
import re
import time
from collections.abc import Iterator

from ..gradebook import course, stored
from . import console
from .files import write_file
from .request import Refusal

FOLDER = "records"
_GIVEN = re.compile(r"(?:roster|settings)-\w+-[0-9a-f]{8}\.course")


def file_name(text: str) -> str:
    return re.sub(r"[^\w.+-]", "_", text, flags=re.ASCII).lstrip(".-")[:60] or "project"


def page_of(record_file: str) -> str:
    return record_file.removesuffix("json") + "html"


class Records:
    def __init__(self, path: str) -> None:
        self.path = path
        self.checks: dict[str, stored.Record] = {}
        self.given: dict[str, course.Given] = {}
        self._seen: set[str] = set()
        self.read_new()

    def read_new(self) -> None:
        """Read all that lie in the folder or below it, whoever made them."""
        for file in self._unseen():
            name = os.path.basename(file)
            try:
                with open(os.path.join(self.path, file), "rb") as source:
                    text = source.read()
                if _GIVEN.fullmatch(name):
                    self.given[name] = course.from_text(text)
                else:  # a copy of a record is that record
                    record = stored.from_text(text, file)
                    self.checks.setdefault(f"{name} {record.at} {record.fingerprint}", record)
            except (OSError, ValueError) as error:
                console.say(f"{os.path.join(self.path, file)} is left out of the index: {error}")

    def _unseen(self) -> Iterator[str]:
        for parent, folders, names in os.walk(self.path):
            folders.sort()
            inner = os.path.relpath(parent, self.path)
            for name in sorted(names):
                file = name if inner == os.curdir else os.path.join(inner, name)
                if file not in self._seen:
                    self._seen.add(file)
                    if stored.NAME.fullmatch(name) or _GIVEN.fullmatch(name):
                        yield file

    def add_check(self, record: stored.Record, page: str) -> stored.Record:
        """Return it as it is read back."""
        name = record.result.provenance.name if record.result.provenance else ""
        file, text = self._new_file(name, "json"), stored.to_text(record)
        write_file(os.path.join(self.path, page_of(file)), page)
        write_file(os.path.join(self.path, file), text)  # last: it says that the check is whole
        return stored.from_text(text.encode(), file)

    def add_given(self, given: course.Given) -> None:
        """Store a roster or settings, unless it is in force as it is."""
        earlier = {name: each for name, each in course.in_force(self.given).items()
                   if each.source == given.source}
        newest = max((each.at for each in self.given.values()
                      if (each.seats is None) == (given.seats is None)), default=0)
        if not any(each._replace(at=given.at, replaces=()) == given and each.at == newest
                   for each in earlier.values()):
            file = self._new_file("settings" if given.seats is None else "roster", "course")
            write_file(os.path.join(self.path, file),
                       course.to_text(given._replace(replaces=list(earlier))))
            self.read_new()

    def _new_file(self, name: str, ending: str) -> str:
        try:
            os.makedirs(os.path.join(self.path, FOLDER), exist_ok=True)
        except OSError as error:
            raise Refusal(f"cannot write to {self.path}: {error.strerror}") from None
        now = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
        return os.path.join(FOLDER, f"{file_name(name)}-{now}-{os.urandom(4).hex()}.{ending}")

    def page(self, record: stored.Record) -> str:
        """Return the page that was stored with it; nothing if that is gone."""
        try:
            with open(os.path.join(self.path, page_of(record.file)), encoding="utf-8",
                      errors="replace") as file:
                return file.read()
        except OSError:
            return ""
