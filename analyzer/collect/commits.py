"""Checking out one commit of a URL, or of a folder's repository."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from threading import Event
from typing import NamedTuple

from ..model.errors import InputError
from ..model.urls import is_url, to_clone, without_credentials
from ..running.scratch import remove, scratch_folder
from .git import Repository, borrow_objects, reason_of, run_git, stand_in_for

_CLONE_SECONDS = 600


class Wanted(NamedTuple):
    """Which commit counts. With neither field, it is the one that a clone gets."""

    revision: str | None = None
    before: datetime | None = None


class Commit(NamedTuple):
    folder: str  # in which it is checked out
    date: str = ""  # the committer's
    later: int = 0  # commits that came after it, on the line that a deadline is sought on
    remote: str = ""


@contextmanager
def checked_out(path: str, wanted: Wanted, stop: Event) -> Iterator[Commit]:
    """The folder is empty if nothing was handed in, and is removed afterwards."""
    with scratch_folder() as scratch:
        target, prefix, remote = os.path.join(scratch, "clone"), "", path
        if is_url(path):
            _clone(path, target, stop)
            commit, later = _choose(f"{target}/.git", wanted, ["HEAD"])
        else:
            with stand_in_for(os.path.abspath(path)) as repository:
                commit, later = _choose(repository.git_dir, wanted, ["origin/HEAD", "HEAD"])
                prefix, remote = repository.prefix, without_credentials(repository.remote()[1])
                _borrow(repository, target)
        date = ""
        if commit:
            done = run_git("-C", target, "checkout", "--quiet", "--detach", commit, stop=stop,
                           seconds=_CLONE_SECONDS)
            if done.code != 0:
                raise InputError(f"cannot be checked out: {reason_of(done)}",
                                 "check the repository")
            date = _ask(f"{target}/.git", "log", "-1", "--no-show-signature", "--format=%cI")
        else:
            remove(target)
            run_git("init", "--quiet", "--template=", target)
        os.makedirs(os.path.join(target, prefix), exist_ok=True)
        yield Commit(os.path.join(target, prefix), date, later, remote)


def _ask(git_dir: str, *arguments: str) -> str:
    return run_git("--git-dir", git_dir, *arguments).out.decode(errors="replace").strip()


def _clone(url: str, target: str, stop: Event) -> None:
    done = run_git("clone", "--quiet", "--no-checkout", "--no-recurse-submodules", "--template=",
                   "--", to_clone(url), target, stop=stop, seconds=_CLONE_SECONDS,
                   may_ask=sys.stdin is not None and sys.stdin.isatty())
    if done.code != 0:
        raise InputError(f"cannot be cloned: {reason_of(done)}",
                         "check the address, and that git clone works for you without a password")


def _borrow(repository: Repository, target: str) -> None:
    """Make a repository of the other's objects: a local clone lacks its remote's commits."""
    run_git("init", "--quiet", "--template=", target)
    with open(f"{repository.git_dir}/objects/info/alternates", "rb") as file:
        borrow_objects(f"{target}/.git", os.path.dirname(os.fsdecode(file.read()[:-1])))
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{repository.git_dir}/shallow", f"{target}/.git/shallow")
    name, url = repository.remote()
    if repository.ask("config", f"seen.{name}.promisor"):  # a blobless clone fetches as it goes
        for key, value in (("url", url), ("promisor", "true")):
            run_git("-C", target, "config", f"remote.source.{key}", value)


def _choose(git_dir: str, wanted: Wanted, heads: Sequence[str]) -> tuple[str, int]:
    """Return the commit, or '' if there is none, and how many came after a deadline."""
    if wanted.revision:
        return _commit_of(git_dir, wanted.revision), 0
    line = next(filter(None,
                       (_ask(git_dir, "rev-list", "--first-parent", "--timestamp", head, "--")
                        for head in heads)), "")
    for later, (seconds, commit) in enumerate(map(str.split, line.splitlines())):
        if wanted.before is None or int(seconds) < wanted.before.timestamp():
            return commit, later
    return "", len(line.splitlines())


def _commit_of(git_dir: str, revision: str) -> str:
    if re.search(r"@\{(?!u\}|upstream\})", revision):
        raise InputError(f"has no reflog here, which {revision} would read",
                         "for a deadline, use --before DATE")
    for name in (revision, f"origin/{revision}"):  # a clone knows a branch only as origin's
        found = run_git("--git-dir", git_dir, "rev-parse", "--verify", "--end-of-options",
                        f"{name}^{{commit}}")
        if found.code == 0:
            return found.out.decode().strip()
    raise InputError(f"has no revision {revision}: {reason_of(found)}",
                     "name a commit, a branch or a tag that git log shows")
