"""Whether a clone of the remote would get the commit that is checked out. No network is used."""

import os
from contextlib import suppress

from ..evidence.folder import PROGRAM, Checkout
from .git import USUAL_DEFAULTS, Repository


def with_push_state(repository: Repository, checkout: Checkout) -> Checkout:
    """Return the checkout with its unpushed commits, and the branch that a clone gets instead."""
    remote = repository.remote.name
    if not (remote and checkout.commit):
        return checkout
    branches = repository.branches(f"refs/remotes/{remote}/")
    is_detached = not repository.ask("symbolic-ref", "--quiet", "HEAD")
    # A CI job checks out a tag or a pull request, and may know no branch of the remote.
    if is_detached and (not branches or _is_pull_request(repository, checkout.commit)):
        return checkout
    unpushed = repository.read("rev-list", "--count", "HEAD", "--not", f"--remotes={remote}", "--")
    return checkout._replace(remote_name=remote, unpushed=int(unpushed),
                             other_branch=_other_branch(repository, branches),
                             knows_default_branch="HEAD" in branches)


def _is_pull_request(repository: Repository, commit: str) -> bool:
    """Return whether the commit was fetched from a ref that is no branch and no tag."""
    remotes = (repository.remote.name, *repository.other_remotes)
    ordinary = ("refs/heads/", "refs/tags/", "refs/stash",
                *(f"refs/remotes/{name}/" for name in remotes))
    refs = repository.ask("for-each-ref", "--points-at", commit, "--format=%(refname)").split()
    if any(not ref.startswith(ordinary) for ref in refs):
        return True
    # A line of FETCH_HEAD says "branch 'main' of URL", or else "'refs/pull/1/merge' of URL".
    fetched = os.path.join(repository.real_git_dir, "FETCH_HEAD")
    with suppress(OSError):
        if os.path.isfile(fetched):
            with open(fetched, errors="replace") as file:
                return any(line.startswith(f"{commit}\t\t'") for line in file)
    return False


def _other_branch(repository: Repository, branches: dict[str, str]) -> str:
    """Return a branch that a clone may get, and that holds other files than HEAD; or ''."""
    for name in _possible_defaults(repository, branches):
        if repository.ask("diff-tree", "-r", "--name-only", branches[name], "HEAD", "--", "."):
            return name
    return ""


def _possible_defaults(repository: Repository, branches: dict[str, str]) -> list[str]:
    """Return the names of the remote's branches that may be its default branch.

    git knows the default only in a clone. Otherwise, if there is a main or a master, another
    branch is returned only if it lacks the program, since only then would cloning it do harm.
    """
    remote = f"refs/remotes/{repository.remote.name}/"
    if "HEAD" in branches:
        name = repository.ask("symbolic-ref", "--quiet", f"{remote}HEAD").removeprefix(remote)
        return [name if name in branches else "HEAD"]
    usual = [name for name in USUAL_DEFAULTS if name in branches]
    if not usual:
        return list(branches)
    return usual + [name for name, commit in branches.items()
                    if not repository.ask("ls-tree", commit, "--", PROGRAM)]
