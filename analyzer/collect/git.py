"""Asking the real git about a repository, without running anything that the repository names.

A repository's config can name programs for git to run. So git gets a stand-in for the .git
folder, which reads the repository's objects and refs, but has an index, new objects and a config
of its own, and no hooks.
"""

import errno
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Event
from typing import NamedTuple

from ..model.errors import InputError
from ..running.scratch import scratch_folder
from ..running.trusted import Answer, run_trusted

USUAL_DEFAULTS = ("main", "master")  # the names that a default branch mostly has
_HARMLESS = (r"^(core\.(filemode|autocrlf|eol|ignorecase|symlinks|repositoryformatversion"
             r"|excludesfile)|extensions\.(objectformat|refstorage)|remote\..*\.(url|promisor))$")
_SHARED = ("refs", "packed-refs", "reftable", "shallow", "info")
_OPTIONS = ("safe.directory=*", "core.fsmonitor=false", f"core.hooksPath={os.devnull}",
            "protocol.ext.allow=never", "advice.detachedHead=false")
# What the system answers when it cannot write. git repeats these words.
_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO)
_LONGEST_REASON = 400  # characters


def run_git(*arguments: str, stdin: bytes = b"", stop: Event | None = None, seconds: float = 60,
            may_ask: bool = False, private: Mapping[str, str] = {}) -> Answer:
    """Run git, and return its exit code and output. Raise OSError if it could not write.

    The `private` settings go through the environment, so that git writes them into no file.
    """
    # If git has started mazecheck, as from a hook, these variables name another repository.
    environment = {name: value for name, value in os.environ.items() if name not in (
        "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")}
    environment |= {"GIT_OPTIONAL_LOCKS": "0", "LC_ALL": "C"}
    if not may_ask:
        environment |= {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never",
                        "GIT_ASKPASS": "", "SSH_ASKPASS_REQUIRE": "never"}
    for key, value in private.items():
        number = int(environment.get("GIT_CONFIG_COUNT") or 0)
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value,
                        "GIT_CONFIG_COUNT": str(number + 1)}
    options = [word for option in _OPTIONS for word in ("-c", option)]
    answer = run_trusted(["git", *options, *arguments], seconds, stop, stdin, environment, may_ask)
    if answer.code is not None and answer.code < 0:
        raise OSError(f"git was ended by signal {-answer.code}")
    for number in _WRITE_ERRORS:
        if answer.code != 0 and f": {os.strerror(number)}\n" in answer.errors:
            raise OSError(number, f"git could not write a file ({os.strerror(number)})")
    return answer


def reason_of(answer: Answer) -> str:
    """Return git's own words on why it failed, without any secret of a URL."""
    lines = [line.strip() for line in answer.errors.splitlines() if line.strip()]
    fatal = next((n for n, line in enumerate(lines) if line.startswith("fatal:")), len(lines))
    words = " ".join(lines[max(0, fatal - 1):fatal + 1])
    words = re.sub(r"[^\s'/]*@|[?#][^\s']+", "", words)[:_LONGEST_REASON]
    if "safe.directory" in answer.errors:
        words += ". Another user owns the repository. Add it to safe.directory in your git config"
    return words


def credential_settings(url: str, private_url: str) -> dict[str, str]:
    """Return the settings with which git uses `private_url` wherever it is given `url`."""
    if not private_url:
        return {}
    settings = {f"url.{private_url}.insteadOf": url}
    if re.match(r"\w+://[^/]*:[^/]*@", private_url):
        settings["credential.helper"] = ""  # a helper would save the password in a file
    return settings


class GitError(InputError):
    """git cannot read the repository. The message is git's own."""


class Remote(NamedTuple):
    name: str = ""
    url: str = ""  # it may hold a token
    is_partial: bool = False  # the repository fetches files from it when they are needed


class Repository(NamedTuple):
    git_dir: str  # the stand-in, or the .git folder of a clone of our own
    top: str
    prefix: str = ""  # of the project's folder
    remote: Remote = Remote()  # origin, or else the first remote
    other_remotes: tuple[str, ...] = ()  # their names
    real_git_dir: str = ""

    def run(self, *arguments: str, stdin: bytes = b"") -> Answer:
        """Run a git command in the project's folder, and return its exit code and output."""
        return run_git("-C", os.path.join(self.top, self.prefix), "--git-dir", self.git_dir,
                       "--work-tree", self.top, *arguments, stdin=stdin)

    def ask(self, *arguments: str, stdin: bytes = b"") -> str:
        """Return what a git command prints. A failure raises nothing, and mostly gives ''."""
        return os.fsdecode(self.run(*arguments, stdin=stdin).out).removesuffix("\n")

    def read(self, *arguments: str) -> str:
        """Return what git prints. Raises GitError if git fails."""
        answer = self.run(*arguments)
        if answer.code != 0:
            raise GitError(reason_of(answer))
        return os.fsdecode(answer.out).removesuffix("\n")

    def names(self, *arguments: str) -> list[str]:
        """Return the names that git prints with -z. Raises GitError if git fails."""
        return self.read(*arguments).split("\0")[:-1]

    def branches(self, below: str) -> dict[str, str]:
        """Return the commit of each ref in a folder such as refs/heads/, by its name there."""
        lines = self.read("for-each-ref", "--format=%(refname) %(objectname)", below)
        return dict(line.removeprefix(below).split(" ") for line in lines.split("\n") if line)


@contextmanager
def stand_in_for(root: str) -> Iterator[Repository]:
    """Yield the repository that the folder `root` lies in, or raise GitError.

    Its `git_dir` is a temporary .git folder that shares the real one's objects and refs.
    """
    found = run_git("-C", root, "rev-parse", "--absolute-git-dir", "--git-common-dir",
                    "--show-toplevel", "--show-prefix")
    if found.code != 0:
        raise GitError(reason_of(found))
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
            for section, key, value in re.findall(r'(?m)^(\w+)\.(\w+) ([^\n"\\]+)$', settings):
                config.write(f'[{section}]\n{key} = "{value}"\n')
        remote, *others = _remotes(settings) or [Remote()]
        yield Repository(git_dir=stand_in, top=top, prefix=prefix, remote=remote,
                         other_remotes=tuple(each.name for each in others), real_git_dir=own)


def _remotes(settings: str) -> list[Remote]:
    """Return the remotes in the output of `git config --get-regexp`, with origin first."""
    remotes = [Remote(name, url, f"remote.{name}.promisor true" in settings)
               for name, url in re.findall(r"(?m)^remote\.([\w.-]+)\.url (.*)", settings)]
    return sorted(remotes, key=lambda remote: remote.name != "origin")


def borrow_objects(git_dir: str, lender: str) -> None:
    """Let the .git folder `git_dir` read the objects of the .git folder `lender`."""
    os.makedirs(f"{git_dir}/objects/info", exist_ok=True)
    with open(f"{git_dir}/objects/info/alternates", "wb") as file:
        file.write(os.fsencode(os.path.realpath(f"{lender}/objects")) + b"\n")
