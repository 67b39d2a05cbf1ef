"""The user's cache folder. An entry appears there only when it is complete."""

import glob
import hashlib
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event

from .locks import locked
from .scratch import remove

_DRAFT, _LOCK = ".draft", ".lock"
_PROJECT = "project"  # a link from an account to the folder that it was made for
_UNUSED_SECONDS = 70 * 86_400  # by when a month's entries have long been replaced
_UNUSED_ACCOUNT_SECONDS = 14 * 86_400


def cache_folder() -> str:
    """Return the path of mazecheck's folder in the user's cache."""
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    chosen = os.environ.get("XDG_CACHE_HOME", "")
    return os.path.join(chosen if os.path.isabs(chosen) else os.path.expanduser(usual),
                        "mazecheck")


def tools_folder() -> str:
    """Return the folder of the cache that all projects share. No sandbox may write there."""
    return os.path.join(cache_folder(), "tools")


def kept_account(*facts: object) -> str:
    """Return the cache folder for the installed project that these facts identify."""
    os.makedirs(folder := os.path.join(cache_folder(), "projects"), exist_ok=True)
    return os.path.realpath(os.path.join(folder, digest(*facts)))


def renew_account(place: str, project: str) -> None:
    """Make `place` an empty folder for installing `project`, and remove outdated accounts.

    Another account is outdated if it has long been unused, or if its project is gone.
    """
    remove(place)
    for entry in os.scandir(os.path.dirname(place)):
        with suppress(OSError):  # such as the TimeoutError of one that is in use
            link = os.path.join(entry.path, _PROJECT)
            is_old = entry.stat().st_mtime < time.time() - _UNUSED_ACCOUNT_SECONDS
            is_project_gone = os.path.islink(link) and not os.path.exists(link)
            if entry.is_dir() and (is_old or is_project_gone):
                with locked(entry.path + _LOCK, waits=False):
                    remove(entry.path)
    os.mkdir(place)
    if os.path.isdir(project):
        os.symlink(project, os.path.join(place, _PROJECT))


def digest(*facts: object) -> str:
    """Return a short hash of the facts, for use in a file name."""
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:16]


def place_for(kind: str, *facts: object) -> str:
    """Return the path of the shared cache entry for these facts.

    The path ends in the year and the month, so packages are installed afresh each month.
    """
    return os.path.join(tools_folder(), f"{kind}-{digest(*facts)}-{time.strftime('%Y%m')}")


def newest_like(place: str) -> str | None:
    """Return the newest cache entry that differs from `place` only in its month, or None."""
    digits = len("YYYYMM")
    return max(glob.glob(glob.escape(place[:-digits]) + "[0-9]" * digits), default=None)


@contextmanager
def published(place: str, stop: Event | None = None) -> Iterator[str]:
    """Yield an empty draft folder, and rename it to `place` if the block raises nothing.

    Other mazecheck processes that want to fill the same place wait until the block ends.
    """
    os.makedirs(os.path.dirname(place), exist_ok=True)
    _tidy()
    with locked(place + _LOCK, stop):
        try:
            remove(place + _DRAFT)
            os.mkdir(place + _DRAFT)
            yield place + _DRAFT
            if not os.path.isdir(place):
                os.rename(place + _DRAFT, place)
        finally:
            remove(place + _DRAFT)


def _tidy() -> None:
    """Remove the drafts that killed graders have left, and what is long out of date."""
    for entry in os.scandir(tools_folder()):
        with suppress(OSError):  # such as the TimeoutError of a draft that is being written
            if entry.name.endswith(_DRAFT):
                with locked(entry.path.removesuffix(_DRAFT) + _LOCK, waits=False):
                    remove(entry.path)
            elif entry.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                remove(entry.path)
