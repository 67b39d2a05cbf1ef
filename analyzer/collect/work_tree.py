"""Copying a work tree as a clone would hold it after `git add -A`. git makes the copy."""

import os
from collections import Counter
from collections.abc import Collection, Iterable

from ..evidence.folder import Checkout, Folder, Listing
from ..model.urls import public_url
from ..running.scratch import list_project, require_room
from .git import GitError, Repository, reason_of, stand_in_for
from .pushed import with_push_state

_MOST_NAMES = 2000
_STATUS_WIDTH = 3  # git status puts two letters and a space before each name


def copy_as_cloned(root: str, left_out: Collection[str], scratch: str) -> Folder:
    """Copy into `scratch` what a clone of the folder `root` would hold, and return the copy.

    Return the folder itself if git tracks nothing in it. Raise OSError if git cannot write.
    """
    try:
        with stand_in_for(root) as repository:
            tracked = repository.names("ls-files", "-z")
            if tracked or not repository.prefix:
                return _copy(repository, _checkout(repository, tracked), left_out, scratch)
            checkout = None
    except GitError as error:
        is_plain = "not a git repository" in error.message
        checkout = None if is_plain else Checkout(trouble=error.message)
    return Folder(root, list_project(root, left_out), checkout)


def _checkout(repository: Repository, tracked: list[str]) -> Checkout:
    """Return what git knows of the work tree: its commit, changes, remote and authors."""
    status = repository.names("status", "-z", "--porcelain", "--no-renames",
                              "--untracked-files=no", "--ignore-submodules=all", ".")
    authors = repository.ask("log", "-n500", "--no-show-signature", "--format=%an").splitlines()
    return with_push_state(repository, Checkout(
        commit=repository.ask("rev-parse", "--verify", "--quiet", "HEAD"),
        tracked=frozenset(tracked), ignored=_ignored(repository),
        changed=tuple(line[_STATUS_WIDTH + len(repository.prefix):] for line in status),
        remote=public_url(repository.remote.url), prefix=repository.prefix,
        authors=tuple(name for name, _ in Counter(authors).most_common())))


def _ignored(repository: Repository) -> dict[str, str]:
    """Return the files and folders that git ignores, each with the pattern that does it."""
    ignored = repository.names("ls-files", "-z", "--others", "--ignored", "--exclude-standard",
                               "--directory")
    why = repository.ask("check-ignore", "-z", "-v", "--stdin",
                         stdin=os.fsencode("\0".join(ignored[:_MOST_NAMES]))).split("\0")
    # Each name has four fields: the file with the pattern, its line, the pattern, and the name.
    patterns = {name: f"{pattern} in {os.path.basename(source)}"
                for source, pattern, name in zip(why[::4], why[2::4], why[3::4])}
    return {name: patterns.get(name, "") for name in ignored}


def _copy(
    repository: Repository, checkout: Checkout, left_out: Collection[str], scratch: str
) -> Folder:
    """Let git write the tracked and the new files into `scratch`, and return that copy.

    Its checkout also says what was lost on the way: inner repositories, empty folders, links that
    lead nowhere, and binary files that git has changed.
    """
    root = os.path.normpath(os.path.join(repository.top, repository.prefix))
    ignored = [os.path.join(root, name.rstrip("/")) for name in checkout.ignored]
    original = list_project(root, {*left_out, *ignored})  # which refuses what is too large
    nested = tuple(name for name in original.names
                   if name.endswith("/") and os.path.lexists(f"{root}/{name}.git"))
    new = [name for name in (*original.names, *original.outer_links)
           if name not in checkout.tracked and not name.endswith("/")
           and not name.startswith(nested)]
    _write(repository, ["update-index", "--add", "--remove", "--replace"],
           [*checkout.changed, *new])
    ours = tuple(os.path.relpath(path, root) + "/" for path in left_out)
    # With -t, git puts a letter and a space before each name. A sparse checkout has left out
    # those with an S, but a clone has them.
    entries = [entry for entry in repository.names("ls-files", "-z", "-t")
               if not f"{entry[2:]}/".startswith(ours)]
    if sparse := [entry[2:] for entry in entries if entry[0] == "S"]:
        _write(repository, ["update-index", "--no-skip-worktree"], sparse)
    _write(repository, ["checkout-index", "--force", f"--prefix={scratch}/"],
           [entry[2:] for entry in entries])
    require_room(scratch)
    copy = os.path.normpath(os.path.join(scratch, repository.prefix))
    os.makedirs(copy, exist_ok=True)
    copied = list_project(copy)
    return Folder(copy, copied, checkout._replace(
        nested=nested, empty=_empty_folders(original, copied, nested),
        dead_links=_dead_links(copy, copied), damaged=_damaged(root, copy, copied)))


def _write(repository: Repository, command: list[str], names: Iterable[str]) -> None:
    """Run a git command on these files. Raises OSError, since half a copy must not be graded."""
    answer = repository.run(*command, "-z", "--stdin", stdin=os.fsencode("\0".join([*names, ""])))
    if answer.code != 0:
        raise OSError(f"git could not copy the project ({reason_of(answer)})")


def _empty_folders(original: Listing, copied: Listing,
                   nested: tuple[str, ...]) -> tuple[str, ...]:
    """Return the folders that the copy lacks. Raises GitError if the copy lacks a file."""
    copied_names = {name.lower() for name in (*copied.names, *copied.outer_links)}
    lost = sorted(name for name in original.names
                  if name.lower() not in copied_names and not name.startswith(nested))
    if files := [name for name in lost if not name.endswith("/")]:
        raise GitError(f"git could not copy {files[0]}")
    return tuple(lost)


def _dead_links(copy: str, copied: Listing) -> dict[str, str]:
    """Return the links that lead to nothing in the copy, each with its target."""
    dangling = [name for name in copied.names if not os.path.exists(os.path.join(copy, name))]
    dead = copied.outer_links + dangling
    return {name: os.readlink(os.path.join(copy, name)) for name in dead}


def _damaged(root: str, copy: str, copied: Listing) -> tuple[str, ...]:
    """Return the binary files whose bytes git has changed."""
    return tuple(name for name in copied.names if name.endswith((".whl", ".gz", ".png"))
                 and os.path.isfile(f"{root}/{name}") and os.path.isfile(f"{copy}/{name}")
                 and os.path.getsize(f"{root}/{name}") != os.path.getsize(f"{copy}/{name}"))
