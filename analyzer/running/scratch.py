"""Scratch folders, and copying a project into one. No link is ever followed out of either."""

import os
import shutil
import stat
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from ..evidence.folder import Listing
from ..model.errors import FULL, InputError
from ..model.words import counted

MOST_BYTES, MOST_FILES = 256 * 2**20, 20_000
_LEFT_OUT = (".git", ".hg", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".tox", "__pycache__",
             "node_modules", "site-packages")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_SCRATCH_MARK = ".mazecheck-scratch"


@contextmanager
def scratch_folder() -> Iterator[str]:
    """Yield a new temporary folder, and remove it with all that is in it afterwards."""
    folder = os.path.realpath(tempfile.mkdtemp(prefix="mazecheck-"))
    try:
        # The temporary folder can lie inside a project, which must not be copied with it.
        os.mkdir(os.path.join(folder, _SCRATCH_MARK))
        yield folder
    finally:
        with suppress(OSError):
            remove(folder)


def require_room(folder: str) -> None:
    """Raise OSError if the disk is full, so that no student is blamed for that."""
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            for _ in range(4):  # a first write that only partly fits raises nothing
                file.write(bytes(2**14))
    except OSError as error:
        if error.errno in FULL:
            raise


def remove(path: str) -> None:
    """Remove a file or a folder. Each inner folder is moved up first, so any depth will do."""
    if os.path.islink(path) or not os.path.isdir(path):
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(path)
        return
    os.chmod(path, stat.S_IRWXU)
    prefix = os.path.join(path, os.urandom(8).hex())
    pending, numbers = [path], count()
    for folder in pending:
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.path, stat.S_IRWXU)
                pending.append(f"{prefix}-{next(numbers)}")
                os.rename(entry.path, pending[-1])
            else:
                os.unlink(entry.path)
    for folder in reversed(pending):
        os.rmdir(folder)


def _has(folder: str, marks: Collection[str]) -> bool:
    """Return whether the folder holds one of these names."""
    return any(os.path.exists(os.path.join(folder, mark)) for mark in marks)


def list_project(folder: str, left_out: Collection[str] = ()) -> Listing:
    """Return the names to copy, without environments, caches and the full paths in `left_out`."""
    root = os.path.realpath(folder)
    found, pending = Listing([], [], []), [""]
    sizes: Counter[str] = Counter()
    files: Counter[str] = Counter()
    for parent in pending:
        for entry in sorted(os.scandir(os.path.join(root, parent)), key=lambda e: e.name):
            name = parent + entry.name
            top = name.partition("/")[0]
            files[top] += 1
            if entry.path in left_out or entry.name in _LEFT_OUT:
                continue
            if entry.is_symlink():
                is_inner = os.path.commonpath([root, os.path.realpath(entry.path)]) == root
                if is_inner:
                    found.names.append(name)
                else:
                    found.outer_links.append(name)
            elif entry.is_file():
                sizes[top] += entry.stat().st_size
                found.names.append(name)
            elif _has(entry.path, _ENVIRONMENT_MARKS):
                found.environments.append(f"{name}/")
            elif entry.is_dir() and not _has(entry.path, [_SCRATCH_MARK]):
                pending.append(f"{name}/")
                found.names.append(f"{name}/")
        if files.total() > 10 * MOST_FILES:  # enough is counted to name the largest folder
            break
    _check_size(sizes, files)
    return found


def _check_size(sizes: Counter[str], files: Counter[str]) -> None:
    """Raise InputError if the project is too large to copy.

    `sizes` has the bytes, and `files` the number of files, under each name at the project's top.
    """
    if sizes.total() > MOST_BYTES:
        name, size = sizes.most_common(1)[0]
        fact = f"over {MOST_BYTES >> 20} MiB, of which {name} holds {size >> 20} MiB"
    elif files.total() > MOST_FILES:
        name, number = files.most_common(1)[0]
        fact = f"over {MOST_FILES} files, of which {name} holds at least {counted(number, 'file')}"
    else:
        return
    raise InputError(f"is too large to copy: {fact}",
                     "name the project's own folder, and keep data and builds out of it")


def copy_entry(source: str, target: str, name: str) -> None:
    """Copy one of the files, links or empty folders that `list_project` names."""
    original, copy = os.path.join(source, name), os.path.join(target, name)
    if name.endswith("/"):
        os.mkdir(copy)
    elif os.path.islink(original):
        os.symlink(os.path.relpath(os.path.realpath(original), os.path.dirname(original)), copy)
    else:
        shutil.copyfile(original, copy)
        os.chmod(copy, os.stat(original).st_mode & 0o777 | stat.S_IRUSR | stat.S_IWUSR)


def read_plain(folder: str, name: str, limit: int) -> bytes | None:
    """Return the content of a regular file, or None if it is anything else or behind a link.

    At most `limit` + 1 bytes are read, so that the caller can tell a file that is too long.
    """
    flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK | os.O_NOCTTY
    with suppress(OSError):
        descriptor = os.open(folder, flags)
        try:
            for part in name.split("/"):
                inner = os.open(part, flags, dir_fd=descriptor)
                os.close(descriptor)
                descriptor = inner
            status = os.fstat(descriptor)
            if stat.S_ISREG(status.st_mode):
                return os.read(descriptor, min(status.st_size, limit) + 1)
        finally:
            os.close(descriptor)
    return None
