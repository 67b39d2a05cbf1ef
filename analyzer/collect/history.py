"""Choosing the commit that counts: by its name, by a deadline, or as a clone gets it."""

import re
from datetime import datetime
from typing import NamedTuple

from ..model.errors import InputError
from ..model.words import some
from .git import USUAL_DEFAULTS, Repository

_ASK_FOR_REV = "Name the commit that counts, in the roster's column rev or with --rev."


class Wanted(NamedTuple):
    """Which commit counts. With no field set, it is the one that a clone gets."""

    revision: str | None = None
    before: datetime | None = None
    # The commit that was graded after this deadline, and so is final; '' if none was in time.
    final_commit: str | None = None


class Choice(NamedTuple):
    commit: str = ""  # empty if there is none
    later: int = 0  # commits that came after the deadline
    late_by: int = 0  # seconds from the deadline to the first of those


def choose(repository: Repository, wanted: Wanted) -> Choice:
    """Return the commit that counts. Raises InputError if the history does not say which."""
    if wanted.revision:
        return Choice(_commit_named(repository, wanted.revision))
    if wanted.before is None and (head := _resolved(repository, "HEAD")):
        return Choice(head)
    tips = _default_branch(repository)
    if wanted.before is None:
        return Choice()
    deadline = wanted.before.timestamp()
    late, last_in_time = _walk_back(repository, tips, deadline)
    first_late_time = min(late.values(), default=deadline)
    choice = Choice(later=len(late), late_by=int(first_late_time - deadline))
    if wanted.final_commit is not None:
        return choice._replace(commit=_still_there(repository, wanted.final_commit))
    if late.keys() & _shallow_ends(repository):
        raise InputError("The repository is a shallow clone, so it lacks the commits from before "
                         "the deadline.", "Run git fetch --unshallow in it, or give its URL.")
    if len(last_in_time) > 1:
        last_in_time = repository.read("merge-base", "--independent", *last_in_time).split()
    if len(last_in_time) > 1:
        names = some([commit[:7] for commit in last_in_time], 10)
        raise InputError(f"Several lines of work end before the deadline, at the commits {names}. "
                         "The history does not say which of them was pushed in time, so choose "
                         "one with rev.", _ASK_FOR_REV)
    return choice._replace(commit=last_in_time[0] if last_in_time else "")


def _default_branch(repository: Repository) -> list[str]:
    """Return the newest commits of the default branch: the remote's, and the folder's own.

    Raise InputError if git does not show which branch that is.
    """
    local = repository.branches("refs/heads/")
    below = f"refs/remotes/{repository.remote.name}/"
    remote = repository.branches(below) if repository.remote.name else {}
    if "HEAD" in remote:
        name = repository.ask("symbolic-ref", "--quiet", f"{below}HEAD").removeprefix(below)
        return [remote["HEAD"], *([local[name]] if name in local else [])]
    head = _resolved(repository, "HEAD")
    current = repository.ask("symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")
    if not remote and (not local or (head and current)):
        return [head] if head else []  # a clone of this folder would get the same
    branches = remote or local
    if head and len(branches) == 1 and current in ("", *branches):
        (name,) = branches
        if name in USUAL_DEFAULTS:
            return [branches[name], local.get(name, branches[name])]
    raise InputError("git does not say which branch is the default one, so choose one with rev. "
                     f"The branches are: {some(list(branches))}.", _ASK_FOR_REV)


def _walk_back(
    repository: Repository, tips: list[str], deadline: float
) -> tuple[dict[str, int], list[str]]:
    """Follow the history back from the commits `tips`, as far as the deadline.

    Return the time of each late commit, and the newest commit in time on each line of work.
    """
    history = repository.read("rev-list", "--timestamp", "--parents", *tips, "--") if tips else ""
    commits = {commit: (int(seconds), parents)
               for seconds, commit, *parents in map(str.split, history.splitlines())}
    late, in_time, pending = dict[str, int](), list[str](), list(tips)
    while pending:
        commit = pending.pop()
        seconds, parents = commits[commit]
        if seconds < deadline:
            in_time.append(commit)
        elif commit not in late:
            late[commit] = seconds
            pending += parents
    return late, list(dict.fromkeys(in_time))


def _shallow_ends(repository: Repository) -> list[str]:
    """Return the commits whose parents a shallow clone has left out."""
    try:
        with open(f"{repository.git_dir}/shallow", errors="replace") as file:
            ends = file.read().split()
    except FileNotFoundError:
        return []
    return [commit for commit in ends
            if "\nparent " in repository.ask("cat-file", "commit", "--end-of-options", commit)]


def _still_there(repository: Repository, commit: str) -> str:
    """Return the commit as it is given, or raise InputError if the repository has lost it."""
    if commit and not _resolved(repository, commit):
        raise InputError(f"The commit {commit[:7]} was graded after the deadline, but the "
                         "repository no longer has it.", _ASK_FOR_REV)
    return commit


def _commit_named(repository: Repository, revision: str) -> str:
    """Return the hash of the commit that a branch, tag or hash names, or raise InputError.

    No message repeats `revision`, since it may be a token that was put in the wrong place.
    """
    if re.search(r"@\{(?!u\}|upstream\})", revision):
        raise InputError("rev reads the reflog, and the reflog does not say when a commit was "
                         "made.", "For a deadline, use --before DATE.")
    # A clone knows most branches only as origin's.
    if commit := _resolved(repository, revision) or _resolved(repository, f"origin/{revision}"):
        return commit
    raise InputError("The repository has no commit, branch or tag with the name that rev gives.",
                     "Give a name that git log shows.")


def _resolved(repository: Repository, name: str) -> str:
    """Return the hash of the commit with this name, or '' if there is none."""
    return repository.ask("rev-parse", "--verify", "--quiet", "--end-of-options",
                          f"{name}^{{commit}}")
