"""Checking out one commit of a URL, or of a folder's repository."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event
from typing import NamedTuple

from ..model.errors import InputError
from ..model.urls import is_url, private_url, public_url
from ..running.scratch import remove, scratch_folder
from .git import (GitError, Remote, Repository, borrow_objects, credential_settings, reason_of,
                  run_git, stand_in_for)
from .history import Choice, Wanted, choose

_CLONE_SECONDS = 600


class Commit(NamedTuple):
    folder: str  # in which it is checked out
    choice: Choice
    date: str  # the committer's
    remote: str


@contextmanager
def checked_out(path: str, url_with_secrets: str, wanted: Wanted, stop: Event) -> Iterator[Commit]:
    """Check out the wanted commit of a URL or a folder, and yield where it is and which it is.

    The folder is removed afterwards, and is empty if no commit counts. `url_with_secrets` is
    `path` with its password or token, if it had one.
    """
    with scratch_folder() as scratch:
        clone = Repository(f"{scratch}/clone/.git", f"{scratch}/clone", remote=Remote("origin"))
        try:
            if is_url(path):
                prefix, remote, private = "", path, credential_settings(path, url_with_secrets)
                _clone(path, clone.top, private, stop)
                choice = choose(clone, wanted)
            else:
                with stand_in_for(os.path.abspath(path)) as repository:
                    choice = choose(repository, wanted)
                    prefix, remote = repository.prefix, public_url(repository.remote.url)
                    private = credential_settings(remote, private_url(repository.remote.url))
                    _share_objects(repository, clone.top)
        except GitError as error:
            raise InputError(f"git cannot read the repository: {error.message}",
                             "Name a git URL, or a folder that is in git.") from None
        date = ""
        if choice.commit:
            _check_out(choice.commit, clone.top, private, stop)
            date = clone.ask("log", "-1", "--no-show-signature", "--format=%cI")
        else:
            remove(clone.top)
            _make_repository(clone.top)
        os.makedirs(os.path.join(clone.top, prefix), exist_ok=True)
        yield Commit(folder=os.path.join(clone.top, prefix), choice=choice, date=date,
                     remote=remote)


def _clone(url: str, target: str, private: dict[str, str], stop: Event) -> None:
    """Clone the URL into `target` without checking out files, or raise InputError.

    `private` holds the git settings with credentials, which must not be written to a file.
    """
    done = run_git("clone", "--quiet", "--no-checkout", "--no-recurse-submodules", "--template=",
                   "--origin=origin", "--", url, target, stop=stop, seconds=_CLONE_SECONDS,
                   may_ask=sys.stdin is not None and sys.stdin.isatty(), private=private)
    if done.code != 0:
        raise InputError(f"git cannot clone the repository: {reason_of(done)}",
                         "Check the URL, and that git clone works for you without a password.")


def _check_out(commit: str, target: str, private: dict[str, str], stop: Event) -> None:
    """Write the commit's files into the clone `target`, or raise OSError if any is missing."""
    done = run_git("-C", target, "checkout", "--quiet", "--detach", commit, stop=stop,
                   seconds=_CLONE_SECONDS, private=private)
    # git checkout ends with 0 even if it could not write some of the files.
    if done.code != 0 or "error: " in done.errors:
        raise OSError(f"git could not check out the commit {commit[:7]} ({reason_of(done)})")


def _make_repository(target: str) -> None:
    """Make an empty git repository in `target`, or raise OSError."""
    done = run_git("init", "--quiet", "--template=", target)
    if done.code != 0:
        raise OSError(f"git could not make a repository ({reason_of(done)})")


def _share_objects(repository: Repository, target: str) -> None:
    """Make a new repository in `target` that reads the commits of `repository`.

    A local clone would not do, since it lacks the commits that only the remote's branches have.
    """
    _make_repository(target)
    with open(f"{repository.git_dir}/objects/info/alternates", "rb") as file:
        borrow_objects(f"{target}/.git", os.path.dirname(os.fsdecode(file.read()[:-1])))
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{repository.git_dir}/shallow", f"{target}/.git/shallow")
    if repository.remote.is_partial:
        for key, value in (("url", public_url(repository.remote.url)), ("promisor", "true")):
            run_git("-C", target, "config", f"remote.source.{key}", value)
