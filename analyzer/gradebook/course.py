"""The rosters and the settings that a reports folder was last given, as it stores them."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..model.urls import is_url
from .decisions import Decision
from .places import place_of, remote_of
from .roster import Student, Target


class Seat(NamedTuple):
    """A row of a roster, with what its records are found by."""

    login: str
    path: str = ""
    place: str = ""
    remote: str = ""
    asked: str = ""
    trouble: str = ""


class Given(NamedTuple):
    """One roster or one settings file, as it was at one time."""

    at: float
    source: str  # its real path
    seats: Sequence[Seat] | None = None  # None for settings
    replaces: Sequence[str] = ()  # the earlier states of that roster, by their files' names
    scope: str = ""
    decisions: Sequence[Decision] = ()


class Course(NamedTuple):
    seats: Sequence[Seat] = ()
    scope: str = ""  # of its settings, without the job
    decisions: Sequence[Decision] = ()


def asked_of(target: Target) -> str:
    if target.revision:
        return f"rev {target.revision}"
    return f"before {target.before.timestamp():.0f}" if target.before else ""


def seat_of(student: Student) -> Seat:
    if student.target is None:
        return Seat(student.login, trouble=student.trouble)
    path = student.target.path
    return Seat(student.login, path, place_of(path), remote_of(path) if is_url(path) else "",
                asked_of(student.target))


def in_force(given: Mapping[str, Given]) -> dict[str, Given]:
    """Return the rosters that none has replaced, and the newest settings, the oldest first."""
    replaced = {name for each in given.values() for name in each.replaces}
    names = sorted(given, key=lambda name: (given[name].at, name))
    replaced.update([name for name in names if given[name].seats is None][:-1])
    return {name: given[name] for name in names if name not in replaced}


def course_of(given: Mapping[str, Given]) -> Course:
    seats, settings = dict[str, Seat](), Given(0, "")
    for each in in_force(given).values():
        if each.seats is None:
            settings = each
        seats |= {seat.login.casefold() or seat.trouble: seat for seat in each.seats or ()}
    return Course(list(seats.values()), settings.scope, settings.decisions)


def to_text(given: Given) -> str:
    return json.dumps({"format": 3, **given._asdict()}) + "\n"


def from_text(text: bytes) -> Given:
    """Raises ValueError."""
    try:
        data = json.loads(text)
        seats = data["seats"] and [Seat(*map(str, each)) for each in data["seats"]]
        return Given(float(data["at"]), str(data["source"]), seats,
                     list(map(str, data["replaces"])), str(data["scope"]),
                     [Decision(*map(str, each)) for each in data["decisions"]])
    except (LookupError, TypeError, RecursionError):
        raise ValueError("it is no roster or settings that mazecheck stored") from None
