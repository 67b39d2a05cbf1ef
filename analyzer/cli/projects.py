"""From the names on the command line to the projects that are graded."""

import os
from collections.abc import Collection, Sequence

from ..maze.reading.source import read_file, text_of
from ..model.errors import InputError
from ..model.urls import entered, is_url
from ..model.words import counted
from . import console
from .advice import is_project


def projects_in(names: Sequence[str], ours: Collection[str]) -> tuple[str, ...]:
    """`ours` are the real paths of our own reports."""
    projects = []
    for name in names:
        if os.path.isfile(name):
            projects += _listed_in(name)
        elif members := _cohort_in(name, ours):
            console.say(f"{name} holds {counted(len(members), 'project')}, so each is graded")
            projects += members
        else:
            projects.append(name)
    return tuple(projects)


def _listed_in(path: str) -> list[str]:
    """A git URL on each line. Any other file is left to be reported as no folder."""
    text = text_of(read_file(path, 2**20)) if os.path.getsize(path) <= 2**20 else ""
    lines = [(number, entered(word)) for number, line in enumerate(text.splitlines(), 1)
             if (word := line.partition(" #")[0].strip().strip('",;')) and word[0] != "#"]
    if not any(is_url(word) for _, word in lines):
        return [path]
    for number, word in lines:
        if not is_url(word):
            raise InputError("this line is no git URL", "give one on each line, and start "
                             "any other line with #", number, path=path)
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
