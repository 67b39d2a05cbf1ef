"""A record: the usual JSON report on one check, with the whole result and the row it is for."""

import hashlib
import json
import os
import re
from datetime import datetime, timezone
from typing import NamedTuple

from ..model.result import OBSTACLE, Result
from ..model.urls import is_url
from ..reports import Report
from ..reports.json import render
from .old_formats import OLD_NAME, record_from_old_format
from .plain_data import from_data, to_data

FORMAT = 4
NAME = OLD_NAME  # the name of every record, of any format, fits this
_TIMED_NAME = re.compile(r"(.*)-(\d{8}T\d{6})(\.\d{6})?Z-[0-9a-f]{8}\.\w+")
_RULE_RESULTS = {"pass", "warn", "fail", "skip"}


class Record(NamedTuple):
    """One check. It is never changed."""

    result: Result
    at: float  # in seconds since 1970
    place: str  # a digest of the URL, or of the folder's real path
    login: str | None = ""  # empty without a roster; None if format 3 did not say which student
    url: str = ""  # or the folder, as the roster has it
    asked: str = ""  # the deadline or the revision
    settings_asked: str = ""  # the deadline or the revision that the settings had then
    scope: str = ""
    settings_scope: str = ""  # the part of the scope that came from the settings
    fingerprint: str = ""  # of all that the grade rests on
    format: int = FORMAT
    file: str = ""  # within the reports folder

    @property
    def is_graded(self) -> bool:
        """Whether rules were applied. They were not if, say, the URL could not be cloned."""
        return bool(self.result.figures)

    @property
    def commit(self) -> str:
        return self.result.provenance.commit if self.result.provenance else ""

    @property
    def is_complete(self) -> bool:
        """Whether nothing kept a rule from being checked."""
        return self.is_graded and all(found.kind != OBSTACLE for found in self.result.findings)


class Damaged(NamedTuple):
    """A file that cannot be read. Only its name says what it was for."""

    file: str  # within the reports folder
    reason: str

    def is_newer_than(self, record: Record) -> bool:
        name = os.path.basename(self.file)
        if timed := _TIMED_NAME.fullmatch(name):
            second = datetime.strptime(timed[2], "%Y%m%dT%H%M%S").replace(tzinfo=timezone.utc)
            return second.timestamp() + float(timed[3] or 1) > record.at
        # In the formats 1 and 2, only the newest record of a project has no number.
        old = OLD_NAME.fullmatch(name)
        return record.format <= 2 and not (old and old[2])


def place_of(path: str) -> str:
    """Return the digest by which a project is known when no roster names it."""
    return short_digest(path if is_url(path) else os.path.realpath(path))


def short_digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:8]


def safe_name(text: str) -> str:
    """Return the text with only those characters that are safe in a file's name."""
    return re.sub(r"[^\w.+-]", "_", text, flags=re.ASCII).lstrip(".-")[:60] or "project"


def row_id(login: str, place: str) -> str:
    """Return the digest that stands for a row in the names of its records."""
    return short_digest(f"login {login.casefold()}") if login else place


def new_name(start: str, at: float, ending: str) -> str:
    """Return a name that no other file has, and that says when the file was made."""
    time = datetime.fromtimestamp(at, timezone.utc).strftime("%Y%m%dT%H%M%S.%fZ")
    return f"{start}-{time}-{os.urandom(4).hex()}.{ending}"


def start_of_name(file: str) -> str:
    """Return the part of a record's name that says what it is for."""
    name = os.path.basename(file)
    timed = _TIMED_NAME.fullmatch(name)
    return timed[1] if timed else re.sub(r"(\.\d+)?\.json$", "", name)


def to_text(record: Record) -> str:
    stored = to_data(record)
    del stored["file"]
    report = render(Report([record.result])).rstrip().removesuffix("}")
    return f'{report}, "stored": {json.dumps(stored)}}}\n'


def from_text(text: bytes, file: str, with_pictures: bool = False) -> Record:
    """Return the record. Raises ValueError with a sentence on why it cannot be read."""
    try:
        data = json.loads(text)
        format = data["stored"]["format"]
        if format <= FORMAT:
            stored = data["stored"] if format == FORMAT else record_from_old_format(data, file)
            return _checked(from_data(Record, {**stored, "file": file}, with_pictures))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("The file is damaged.") from None
    raise ValueError(f"The file has the format {format}, which needs a newer mazecheck.")


def _checked(record: Record) -> Record:
    """Return the record. Raises ValueError if its parts do not fit together."""
    result = record.result
    named = {*result.figures, *(rule for block in result.sheet for rule in block.rules)}
    if not (result.provenance and named <= result.rules.keys()
            and {*result.rules.values()} <= _RULE_RESULTS
            and {block.answer for block in result.sheet} <= {"yes", "no", "look"}
            and (result.findings or result.passed)):
        raise ValueError
    return record
