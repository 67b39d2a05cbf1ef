"""From the names on the command line to the projects that are graded."""

import os
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..gradebook.roster import Roster, Target, read_roster
from ..maze.reading.source import read_file, text_of
from ..model.errors import InputError
from ..model.urls import entered, is_url
from ..model.words import counted, some
from . import console
from .advice import is_project

_MOST_LISTED = 8 * 2**20  # bytes of a roster or a list


class Cohort(NamedTuple):
    named: Sequence[Target]  # by no roster
    rosters: Sequence[Roster]

    @property
    def targets(self) -> list[Target]:
        """A team's project is there once."""
        return [*self.named, *dict.fromkeys(student.target for roster in self.rosters
                                            for student in roster.students if student.target)]


def cohort_of(names: Sequence[str], usual: Target, ours: Collection[str]) -> Cohort:
    """`usual` has the revision or the deadline. `ours` are the real paths of our own reports."""
    paths, rosters = [], []
    for name in names:
        if os.path.isfile(name):
            text = _text_in(name)
            if roster := read_roster(name, text, usual):
                _say_troubles(roster)
                rosters.append(roster)
            else:
                paths += _listed_in(name, text)
        elif members := _cohort_in(name, ours):
            console.say(f"{name} holds {counted(len(members), 'project')}, so each is graded")
            paths += members
        else:
            paths.append(name)
    return Cohort([usual._replace(path=path) for path in paths], rosters)


def _text_in(path: str) -> str:
    try:
        data = read_file(path, _MOST_LISTED)
        if data.startswith(b"PK\3\4"):
            raise InputError("The file is an Excel document or a zip archive, not plain text.")
        return text_of(data)
    except InputError as error:
        raise InputError(error.message, "name a project's folder, a roster saved as CSV, or a "
                         "list of git URLs", path=path) from None


def _say_troubles(roster: Roster) -> None:
    if roster.unread:
        console.say(f"{roster.path}: columns that are not read: {some(roster.unread)}")
    for student in roster.students:
        if student.trouble:
            console.say(f"error: {student.trouble}")


def _listed_in(path: str, text: str) -> list[str]:
    """A git URL on each line. Any other file is left to be reported as no folder."""
    lines = [(number, entered(word)) for number, line in enumerate(text.splitlines(), 1)
             if (word := line.partition(" #")[0].strip().strip('",;')) and word[0] != "#"]
    if not any(is_url(word) for _, word in lines):
        if path.lower().endswith((".csv", ".tsv")):
            raise InputError("has no header with the columns login and url",
                             "make that its first line", 1, path=path)
        return [path]
    for number, word in lines:
        if not is_url(word):
            raise InputError("this line is no git URL", "give one on each line, and start any "
                             "other line with #; a roster has the header login,url", number,
                             path=path)
    return list(dict.fromkeys(word for _, word in lines))


def _cohort_in(folder: str, ours: Collection[str]) -> list[str]:
    """Its folders, if it is no project itself and they are."""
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
