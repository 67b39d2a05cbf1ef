"""What git would hand to an evaluator, asked of the real git.

A repository's config can name programs for git to run. So git gets a stand-in for the .git
folder, with the repository's objects, refs and index, but a config of our own and no hooks.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event
from typing import NamedTuple

from ..evidence.folder import Checkout
from ..model.errors import InputError
from ..model.urls import is_url, to_clone, without_credentials
from ..running.scratch import scratch_folder
from ..running.trusted import Answer, run_trusted

_HARMLESS = (r"^(core\.(filemode|autocrlf|eol|ignorecase|symlinks|repositoryformatversion)"
             r"|extensions\.(objectformat|refstorage)|remote\..*\.url)$")
_SHARED = ("objects", "refs", "packed-refs", "reftable", "shallow", "info")
_OPTIONS = ("safe.directory=*", "core.fsmonitor=false", f"core.hooksPath={os.devnull}",
            "protocol.ext.allow=never", "advice.detachedHead=false")
_CLONE_SECONDS, _MOST_NAMES = 600, 2000
_INSTALL_GIT = "install git"


def _git(*arguments: str, given: bytes = b"", stop: Event | None = None,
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


def _reason(answer: Answer) -> str:
    lines = [line.strip() for line in answer.errors.splitlines() if line.strip()]
    fatal = next((n for n, line in enumerate(lines) if line.startswith("fatal:")), len(lines))
    # git and ssh repeat a user's name, which may be a token.
    return re.sub(r"[^\s'/]*@", "", " ".join(lines[max(0, fatal - 1):fatal + 1]))[:400]


class _Repository(NamedTuple):
    git_dir: str  # our stand-in
    top: str
    prefix: str  # of the project's folder

    def ask(self, *arguments: str, given: bytes = b"") -> str:
        """Empty if git fails."""
        return os.fsdecode(_git("-C", os.path.join(self.top, self.prefix), "--git-dir",
                                self.git_dir, "--work-tree", self.top, *arguments,
                                given=given).out)

    def names(self, *arguments: str) -> list[str]:
        return self.ask(*arguments).split("\0")[:-1]


@contextmanager
def _opened(root: str) -> Iterator[_Repository]:
    """Raises InputError with git's reason. Finding the repository runs nothing of it."""
    found = _git("-C", root, "rev-parse", "--absolute-git-dir", "--git-common-dir",
                 "--show-toplevel", "--show-prefix")
    if found.code != 0:
        raise InputError(_reason(found), _INSTALL_GIT if found.code is None else "")
    own, common, top, prefix = os.fsdecode(found.out).split("\n")[:4]
    common = os.path.join(root, common)
    with scratch_folder() as stand_in:
        for name in filter(lambda name: name in _SHARED, os.listdir(common)):
            os.symlink(os.path.join(common, name), os.path.join(stand_in, name))
        for name in os.listdir(own):
            if name in ("HEAD", "index") or name.startswith("sharedindex."):
                shutil.copy2(os.path.join(own, name), stand_in)
        settings = _git("config", "--file", os.path.join(common, "config"), "--get-regexp",
                        _HARMLESS).out.decode(errors="replace")
        with open(os.path.join(stand_in, "config"), "w", encoding="utf-8") as config:
            for section, key, value in re.findall(r'(?m)^(\w+)\S*\.(\w+) ([^\s"\\;#]+)$',
                                                  settings):
                config.write(f"[{section.replace('remote', 'seen')}]\n{key} = {value}\n")
        yield _Repository(stand_in, top, prefix)


def read_checkout(root: str) -> Checkout | None:
    """None if the folder merely lies in a work tree that tracks nothing of it."""
    try:
        with _opened(root) as repository:
            entries = repository.names("ls-files", "-z", "--stage")
            if not entries and repository.prefix:
                return None
            return _checkout(repository, entries)
    except InputError as error:
        return None if "not a git repository" in error.message else Checkout(trouble=error.message)


def _checkout(repository: _Repository, entries: list[str]) -> Checkout:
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
    remote = ask("config", "--get-all", "seen.url").partition("\n")[0]
    return Checkout(
        ask("rev-parse", "--verify", "--quiet", "HEAD").strip(),
        frozenset(entry.partition("\t")[2] for entry in entries),
        {name: patterns.get(name, "") for name in ignored},
        tuple(line[3 + start:] for line in status),
        int(ask("rev-list", "--count", "HEAD", "--not", "--remotes") or 0) if remote else 0,
        _other_branch(repository), without_credentials(remote),
        tuple(sorted(set(authors), key=authors.count, reverse=True)))


def _other_branch(repository: _Repository) -> str:
    for name in ("HEAD", "main", "master"):
        if branch := repository.ask("rev-parse", "--verify", "--quiet", "--abbrev-ref",
                                    f"refs/remotes/origin/{name}").strip():
            differing = repository.ask("diff-tree", "-r", "--name-only", branch, "HEAD", "--", ".")
            return branch if differing else ""
    return ""


@contextmanager
def cloned(path: str, revision: str | None, stop: Event) -> Iterator[str]:
    """One commit of a URL or of a folder's repository, in a folder that is then removed."""
    with scratch_folder() as scratch:
        target = os.path.join(scratch, "clone")
        if is_url(path):
            _clone(path, target, stop)
            prefix, commit = "", _commit_in(f"{target}/.git", revision or "HEAD")
        else:
            with _opened(os.path.abspath(path)) as repository:
                prefix, commit = repository.prefix, _commit_in(repository.git_dir, revision or "")
                _clone(repository.git_dir, target, stop, "--no-hardlinks")
                with suppress(FileNotFoundError):  # which led into the stand-in
                    os.remove(f"{target}/.git/objects/info/alternates")
        done = _git("-C", target, "checkout", "--quiet", "--detach", commit, stop=stop)
        if done.code != 0:
            raise InputError(f"cannot be checked out: {_reason(done)}", "check the repository")
        yield os.path.join(target, prefix)


def _clone(source: str, target: str, stop: Event, *options: str) -> None:
    may_ask = is_url(source) and sys.stdin is not None and sys.stdin.isatty()
    if not is_url(source):
        options = ("--no-local", "--upload-pack", "git -c uploadpack.allowAnySHA1InWant=true "
                   "upload-pack")
    done = _git("clone", "--quiet", "--no-checkout", "--no-recurse-submodules", "--template=",
                *options, "--", to_clone(source), target, stop=stop, seconds=_CLONE_SECONDS,
                may_ask=may_ask)
    if done.code != 0:
        raise InputError(f"cannot be cloned: {_reason(done)}",
                         "check the address, and that git clone works for you without a password")


def _commit_in(git_dir: str, revision: str) -> str:
    """A clone knows a branch only as origin's."""
    for name in (f"origin/{revision}", revision)[::-1]:
        found = _git("--git-dir", git_dir, "rev-parse", "--verify", "--end-of-options",
                     f"{name}^{{commit}}")
        if found.code == 0:
            return found.out.decode().strip()
    raise InputError(f"has no revision {revision}: {_reason(found)}",
                     "name a commit, a branch or a tag that git log shows")
