"""What git would hand to an evaluator, asked of the real git.

A repository's config can name programs for git to run. So git gets a stand-in for the .git
folder, which reads the repository's objects and refs, but has an index, new objects and a config
of its own, and no hooks.
"""

import os
import re
import shutil
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

from ..evidence.folder import Checkout, Folder
from ..model.errors import InputError
from ..model.urls import without_credentials
from ..running.scratch import list_project, require_room, scratch_folder
from ..running.trusted import Answer, run_trusted

_HARMLESS = (r"^(core\.(filemode|autocrlf|eol|ignorecase|symlinks|repositoryformatversion"
             r"|excludesfile)|extensions\.(objectformat|refstorage)|remote\..*\.(url|promisor))$")
_SHARED = ("refs", "packed-refs", "reftable", "shallow", "info")
_OPTIONS = ("safe.directory=*", "core.fsmonitor=false", f"core.hooksPath={os.devnull}",
            "protocol.ext.allow=never", "advice.detachedHead=false")
_MOST_NAMES = 2000


def run_git(*arguments: str, given: bytes = b"", stop: Event | None = None,
            seconds: float = 60, may_ask: bool = False) -> Answer:
    # Those of a git that has started us, as from a hook, are about another repository.
    environment = {name: value for name, value in os.environ.items() if name not in (
        "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")}
    environment |= {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
    if not may_ask:
        environment |= {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never",
                        "GIT_ASKPASS": "", "SSH_ASKPASS_REQUIRE": "never"}
    options = [word for option in _OPTIONS for word in ("-c", option)]
    return run_trusted(["git", *options, *arguments], seconds, stop, given, environment, may_ask)


def reason_of(answer: Answer) -> str:
    lines = [line.strip() for line in answer.errors.splitlines() if line.strip()]
    fatal = next((n for n, line in enumerate(lines) if line.startswith("fatal:")), len(lines))
    # git and ssh repeat a user's name, which may be a token.
    return re.sub(r"[^\s'/]*@", "", " ".join(lines[max(0, fatal - 1):fatal + 1]))[:400]


class _GitError(InputError):
    pass


class Repository(NamedTuple):
    git_dir: str  # our stand-in
    top: str
    prefix: str  # of the project's folder

    def ask(self, *arguments: str, given: bytes = b"") -> str:
        """Empty if git fails."""
        return os.fsdecode(run_git("-C", os.path.join(self.top, self.prefix), "--git-dir",
                                   self.git_dir, "--work-tree", self.top, *arguments,
                                   given=given).out)

    def remote(self) -> tuple[str, str]:
        """Return the name and the address of origin, or else of the first remote."""
        urls = dict(re.findall(r"(?m)^seen\.(.*)\.url (.*)",
                               self.ask("config", "--get-regexp", "seen")))
        name = "origin" if "origin" in urls else next(iter(urls), "")
        return name, urls.get(name, "")

    def names(self, *arguments: str) -> list[str]:
        return self.ask(*arguments).split("\0")[:-1]


@contextmanager
def stand_in_for(root: str) -> Iterator[Repository]:
    """Raises InputError with git's reason. Finding the repository runs nothing of it."""
    found = run_git("-C", root, "rev-parse", "--absolute-git-dir", "--git-common-dir",
                    "--show-toplevel", "--show-prefix")
    if found.code != 0:
        raise _GitError(reason_of(found), "install git" if found.code is None else "")
    own, common, top, prefix = os.fsdecode(found.out).split("\n")[:4]
    common = os.path.join(root, common)
    with scratch_folder() as stand_in:
        for name in filter(lambda name: name in _SHARED, os.listdir(common)):
            os.symlink(os.path.join(common, name), os.path.join(stand_in, name))
        for name in os.listdir(own):
            if name in ("HEAD", "index") or name.startswith("sharedindex."):
                shutil.copy2(os.path.join(own, name), stand_in)
        settings = run_git("config", "--file", os.path.join(common, "config"), "--get-regexp",
                           _HARMLESS).out.decode(errors="replace")
        borrow_objects(stand_in, common)
        with open(os.path.join(stand_in, "config"), "w", encoding="utf-8") as config:
            for section, name, key, value in re.findall(
                r'(?m)^(\w+)(?:\.([\w.-]+))?\.(\w+) ([^\n"\\]+)$', settings
            ):
                heading = f'seen "{name}"' if section == "remote" else section
                config.write(f'[{heading}]\n{key} = "{value}"\n')
        yield Repository(stand_in, top, prefix)


def borrow_objects(git_dir: str, lender: str) -> None:
    os.makedirs(f"{git_dir}/objects/info", exist_ok=True)
    with open(f"{git_dir}/objects/info/alternates", "wb") as file:
        file.write(os.fsencode(os.path.realpath(f"{lender}/objects")) + b"\n")


def copy_as_cloned(root: str, left_out: Collection[str], scratch: str) -> Folder:
    """Return what a clone would hold after git add -A, or the folder itself if git has none."""
    try:
        with stand_in_for(root) as repository:
            entries = repository.names("ls-files", "-z", "--stage")
            if entries or not repository.prefix:
                return _copy(repository, _checkout(repository, entries), left_out, scratch)
            checkout = None  # it merely lies in a work tree that tracks nothing of it
    except _GitError as error:
        is_plain = "not a git repository" in error.message
        checkout = None if is_plain else Checkout(trouble=error.message)
    return Folder(root, list_project(root, left_out), checkout)


def _copy(
    repository: Repository, checkout: Checkout, left_out: Collection[str], scratch: str
) -> Folder:
    root = os.path.normpath(os.path.join(repository.top, repository.prefix))
    ignored = [os.path.join(root, name.rstrip("/")) for name in checkout.ignored]
    here = list_project(root, {*left_out, *ignored})  # which refuses what is too large
    new = [name for name in (*here.names, *here.outer_links)
           if not name.endswith("/") or os.path.lexists(f"{root}/{name}.git")]
    nested = tuple(name for name in new if name.endswith("/"))
    new = [name.rstrip("/") for name in new if name in nested or not name.startswith(nested)]
    repository.ask("update-index", "--add", "--remove", "--replace", "-z", "--stdin",
                   given=os.fsencode("\0".join([*checkout.changed, *(
                       name for name in new if name not in checkout.tracked
                       and f"{name}/" not in nested), ""])))
    names = [name for name in repository.names("ls-files", "-z")
             if os.path.join(root, name) not in left_out and not any(
                 os.path.join(root, name).startswith(f"{each}/") for each in left_out)]
    repository.ask("checkout-index", "--force", f"--prefix={scratch}/", "-z", "--stdin",
                   given=os.fsencode("\0".join([*names, ""])))
    require_room(scratch)
    os.makedirs(copy := os.path.normpath(os.path.join(scratch, repository.prefix)), exist_ok=True)
    there = list_project(copy)
    lost = {*here.names} - {*there.names, *there.outer_links}
    if missing := [name for name in lost if not name.endswith("/") and not name.startswith(nested)
                   and name.lower() not in map(str.lower, there.names)]:
        raise _GitError(f"it could not copy {min(missing)}")
    return Folder(copy, there, checkout._replace(
        nested=nested, empty=tuple(sorted(name for name in lost if name.endswith("/")
                                          and not name.startswith(nested))),
        damaged=tuple(name for name in there.names if name.endswith((".whl", ".gz", ".png"))
                      and os.path.isfile(f"{root}/{name}")
                      and os.path.getsize(f"{root}/{name}") != os.path.getsize(f"{copy}/{name}"))))


def _checkout(repository: Repository, entries: list[str]) -> Checkout:
    ask, start = repository.ask, len(repository.prefix)
    ignored = repository.names("ls-files", "-z", "--others", "--ignored", "--exclude-standard",
                               "--directory")
    why = ask("check-ignore", "-z", "-v", "--stdin",
              given=os.fsencode("\0".join(ignored[:_MOST_NAMES]))).split("\0")
    patterns = {name: f"{pattern} in {os.path.basename(source)}"
                for source, pattern, name in zip(why[::4], why[2::4], why[3::4])}
    status = repository.names("status", "-z", "--porcelain", "--no-renames",
                              "--untracked-files=no", "--ignore-submodules=all", ".")
    authors = ask("log", "-n500", "--no-show-signature", "--format=%an").splitlines()
    remote, url = repository.remote()
    return Checkout(
        ask("rev-parse", "--verify", "--quiet", "HEAD").strip(),
        frozenset(entry.partition("\t")[2] for entry in entries),
        {name: patterns.get(name, "") for name in ignored},
        tuple(line[3 + start:] for line in status), _unpushed(repository, remote),
        _other_branch(repository), without_credentials(url),
        tuple(name for name, _ in Counter(authors).most_common()), prefix=repository.prefix)


def _unpushed(repository: Repository, remote: str) -> int:
    """A checkout of a tag or a commit, as in CI, may know no branch of the remote."""
    if not remote or not (repository.ask("symbolic-ref", "--quiet", "HEAD")
                          or repository.ask("for-each-ref", f"refs/remotes/{remote}")):
        return 0
    return int(repository.ask("rev-list", "--count", "HEAD", "--not", f"--remotes={remote}") or 0)


def _other_branch(repository: Repository) -> str:
    for name in ("HEAD", "main", "master"):
        if branch := repository.ask("rev-parse", "--verify", "--quiet", "--abbrev-ref",
                                    f"refs/remotes/origin/{name}").strip():
            differing = repository.ask("diff-tree", "-r", "--name-only", branch, "HEAD", "--", ".")
            return branch if differing else ""
    return ""
