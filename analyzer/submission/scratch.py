"""Scratch copies of a submission. No link is ever followed out of one."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..reading.discover import is_environment
from ..reading.errors import InputError
from ..reading.source import read_descriptor

_MOST_BYTES, _MOST_FILES = 256 * 2**20, 20_000
_MOST_OUTPUT = 2 * 2**20  # the largest maze that is asked for takes 4 kB
_LEFT_OUT = (".git", ".hg", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".tox")


@contextmanager
def scratch_folder() -> Iterator[str]:
    folder = os.path.realpath(tempfile.mkdtemp(prefix="mazecheck-"))
    try:
        yield folder
    finally:
        with suppress(RecursionError):
            _unlock(folder)
            shutil.rmtree(folder, ignore_errors=True)


def _unlock(folder: str) -> None:
    """The program may have taken away the permissions that removal needs."""
    for parent, folders, _ in os.walk(folder):
        for path in (os.path.join(parent, name) for name in folders):
            with suppress(OSError):
                if not os.path.islink(path):
                    os.chmod(path, stat.S_IRWXU)


def copy_submission(source: str, target: str) -> None:
    """Copy its files and its inner links; leave out environments, pipes and the like."""
    root = os.path.realpath(source)
    pending, size, files = [""], 0, 0
    while pending:
        folder = pending.pop()
        os.mkdir(os.path.join(target, folder))
        for entry in list(os.scandir(os.path.join(root, folder))):
            copy = os.path.join(target, folder, entry.name)
            files += 1
            if entry.is_symlink():
                _copy_link(entry.path, root, copy)
            elif entry.is_dir():
                # The temporary folder can lie inside the submission.
                is_ours = entry.path == os.path.dirname(target)
                if not (entry.name in _LEFT_OUT or is_environment(entry.path) or is_ours):
                    pending.append(os.path.join(folder, entry.name))
            elif entry.is_file():
                size += entry.stat().st_size
                _check_limits(size, files)
                shutil.copyfile(entry.path, copy)
                os.chmod(copy, entry.stat().st_mode & 0o777 | 0o600)


def _check_limits(size: int, files: int) -> None:
    if size > _MOST_BYTES or files > _MOST_FILES:
        raise InputError(
            f"is too large to copy: over {_MOST_BYTES >> 20} MiB or {_MOST_FILES} files",
            "name the project's own folder, and keep data and builds out of it",
        )


def _copy_link(link: str, root: str, copy: str) -> None:
    target = os.path.realpath(link)
    if os.path.commonpath([root, target]) == root:
        os.symlink(os.path.relpath(target, os.path.dirname(link)), copy)


def remove(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        shutil.rmtree(path)
    elif os.path.lexists(path):
        os.unlink(path)


class OutputFile:
    """The file that a program is to write, in a folder that it may tamper with."""

    def __init__(self, folder: str, name: str) -> None:
        self._folder, self._name = os.open(folder, os.O_RDONLY | os.O_DIRECTORY), name

    def close(self) -> None:
        os.close(self._folder)

    def version(self) -> tuple[int, int, int] | None:
        """Changes whenever the file does."""
        try:
            status = os.stat(self._name, dir_fd=self._folder, follow_symlinks=False)
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def read(self) -> bytes | None:
        """None unless it is a plain file of a sane size."""
        flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY
        with suppress(OSError, InputError):
            descriptor = os.open(self._name, flags, dir_fd=self._folder)
            try:
                status = os.fstat(descriptor)
                if stat.S_ISREG(status.st_mode):
                    return read_descriptor(descriptor, status.st_size, _MOST_OUTPUT)
            finally:
                os.close(descriptor)
        return None
