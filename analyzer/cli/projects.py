"""From the names on the command line to the projects that are graded."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from ..gradebook.roster import Roster, Student, Target, read_roster
from ..maze.reading.source import read_file, text_of
from ..model.errors import InputError
from ..model.urls import is_url, private_url, public_url, typed_url
from ..model.words import counted, some
from . import console
from .advice import is_project

_MOST_LISTED = 8 * 2**20  # bytes of a roster or a list


class Cohort(NamedTuple):
    named: Sequence[Target]  # by no roster
    rosters: Sequence[Roster]

    @property
    def students(self) -> list[Student]:
        return [student for roster in self.rosters for student in roster.students]

    @property
    def targets(self) -> list[Target]:
        """All that is graded. A team's project is there once."""
        return [*self.named, *dict.fromkeys(each.target for each in self.students if each.target)]

    def with_usual(self, revision: str | None, before: datetime | None) -> "Cohort":
        """Return the cohort with this revision or deadline for all who have none of their own."""
        return Cohort([each._replace(revision=revision, before=before) for each in self.named],
                      [roster.with_usual(revision, before) for roster in self.rosters])


def cohort_of(names: Sequence[str], ours: Collection[str] = ()) -> Cohort:
    """Return what the names stand for. `ours` are the real paths of our own reports."""
    named, rosters = [], []
    for name in names:
        if os.path.isfile(name):
            text = _text_in(name)
            if roster := read_roster(name, text):
                _say_troubles(roster)
                rosters.append(roster)
            else:
                named += _listed_in(name, text)
        elif members := _cohort_in(name, ours):
            console.say(f"{name} holds {counted(len(members), 'project')}, and each is graded.")
            named += map(Target, members)
        else:
            named.append(Target(name, private_url=typed_url(name)))
    uses = Counter(target.path for target in named)
    for target in named:
        if target.private_url and uses[target.path] > 1:
            raise InputError("This URL is given more than once, with a credential.",
                             "Use a roster to tell the students apart.", path=target.path)
    return Cohort(named, rosters)


def _text_in(path: str) -> str:
    try:
        data = read_file(path, _MOST_LISTED)
        if data.startswith(b"PK\3\4"):
            raise InputError("The file is an Excel document or a zip archive, not plain text.")
        return text_of(data)
    except InputError as error:
        raise InputError(error.message, "Name a project's folder, a roster that is saved as CSV, "
                         "or a list of git URLs.", path=path) from None


def _say_troubles(roster: Roster) -> None:
    if copied := list(dict.fromkeys(title for each in roster.students for title in each.columns)):
        console.say(f"{roster.path}: These columns are only copied into the reports: "
                    f"{some(copied, 20)}. The grades depend on login, url, before and rev.")
    if roster.secret_columns:
        console.say(f"{roster.path}: These columns may hold secrets, so they are not copied into "
                    f"the reports: {some(roster.secret_columns)}.")
    for student in roster.students:
        if student.trouble:
            console.say(f"error: {student.trouble}")


def _listed_in(path: str, text: str) -> list[Target]:
    """Return the git URL of each line. Any other file is left to be reported as no folder."""
    lines = {number: word for number, line in enumerate(text.splitlines(), 1)
             if (word := line.partition(" #")[0].strip().strip('",;')) and word[0] != "#"}
    others = [number for number, word in lines.items() if not is_url(public_url(word))]
    if len(others) == len(lines):
        if path.lower().endswith((".csv", ".tsv")):
            raise InputError("The roster has no header with the columns login and url.",
                             "Make login,url its first line.", 1, path=path)
        return [Target(path)]
    if others:
        raise InputError("This line is not a git URL.", "Give one URL on each line, and start any "
                         "other line with #. A roster needs the header login,url.", others[0],
                         path=path)
    return [Target(public_url(word), private_url=private_url(word))
            for word in dict.fromkeys(lines.values())]


def _cohort_in(folder: str, ours: Collection[str]) -> list[str]:
    """Return the folders in a folder, if those are projects and the folder itself is none."""
    try:
        entries = [entry for entry in os.scandir(folder) if not entry.name.startswith(".")
                   and os.path.realpath(entry.path) not in ours]
    except OSError:
        return []
    folders = sorted(os.path.normpath(entry.path) for entry in entries if entry.is_dir())
    sure = [path for path in folders if os.path.exists(f"{path}/.git")]
    if is_project(folder):
        return []
    # The root of a repository is one project, and so is a folder with code of its own.
    if not os.path.exists(f"{folder}/.git") and not any(
        entry.name.lower().endswith((".py", "makefile", "pyproject.toml")) for entry in entries
    ):
        sure = [path for path in folders if path in sure or is_project(path)]
    return folders if len(sure) > 1 and 2 * len(sure) > len(folders) else []
