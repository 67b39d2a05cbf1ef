"""A copy of a project that is put back as it was after each run."""

import os
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..model.limits import MOST_WRITTEN_BYTES, MOST_WRITTEN_FILES
from .scratch import copy_entry, read_plain, remove

Version = tuple[int, ...]  # changes whenever its file does; it begins with the size

_BULK = 200  # files in a folder of data, which is watched as a whole
_KEPT_FILES, _KEPT_BYTES = 8, 2**20  # in a snapshot
_LONGEST_PATH = 1000  # characters; a longer path that cannot be read is too deep to follow


def _version(status: os.stat_result, name: str, bulk: Container[str] = ()) -> Version:
    """Return numbers that change whenever the file changes.

    A folder's name ends in "/". Its version changes with its list of files only if it is in
    `bulk`, the folders with very many data files.
    """
    if name in bulk:
        return 0, status.st_ino, status.st_mode, status.st_mtime_ns
    if name.endswith("/"):
        return 0, status.st_ino, status.st_mode
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def _bulk_folders(names: Sequence[str]) -> dict[str, list[str]]:
    """Return the files of each folder that holds very many, but no code and no other folder.

    Looking at each of those files after every run would be slow.
    """
    children: dict[str, list[str]] = {}
    for name in names:
        children.setdefault(os.path.dirname(name.rstrip("/")) + "/", []).append(name)
    return {folder: inside for folder, inside in children.items() if folder != "/"
            and len(inside) > _BULK and not any(name.endswith(("/", ".py")) for name in inside)}


def _walk(
    root: str, bulk: Container[str] = (), known: Mapping[str, Version] = {}
) -> Iterator[tuple[str, Version]]:
    """Yield the name and the version of each file and folder under `root`, parents first.

    A folder of many data files (in `bulk`) is not entered if it still has its `known` version.
    What cannot be read has an empty version, and so counts as changed.
    """
    pending = [""]
    for parent in pending:
        try:
            with os.scandir(os.path.join(root, parent)) as entries:
                for entry in entries:
                    is_folder = entry.is_dir(follow_symlinks=False)
                    name = f"{parent}{entry.name}/" if is_folder else parent + entry.name
                    with suppress(FileNotFoundError):
                        version = _version(entry.stat(follow_symlinks=False), name, bulk)
                        is_unchanged_bulk = name in bulk and known.get(name) == version
                        if is_folder and not is_unchanged_bulk:
                            pending.append(name)
                        yield name, version
        except FileNotFoundError:
            continue
        except OSError:
            yield parent, ()


def _create(path: str, content: bytes) -> None:
    """Write a new file, and date it to 1970, so that any later write changes its time."""
    with open(path, "xb") as file:
        file.write(content)
        file.flush()
        os.utime(file.fileno(), (0, 0))


class Snapshot(NamedTuple):
    """The files of a copy at one moment of a run."""

    versions: dict[str, Version]  # of all but `written`
    written: dict[str, bytes]
    temporary: dict[str, Version]


class Workspace:
    """The copy, in `work`, and the temporary folder of its runs, in `temp`."""

    def __init__(self, home: str, source: str, names: Sequence[str]) -> None:
        self.work, self.temp = os.path.join(home, "work"), os.path.join(home, "tmp")
        self._source, self._bulk = source, _bulk_folders(names)
        self._names = [name for name in names
                       if name in self._bulk or os.path.dirname(name) + "/" not in self._bulk]
        self._clean: dict[str, Version] = {}  # the copies that no run has touched
        self._before: dict[str, Version] = {}  # all that was there when the run began
        self.mounts: set[str] = set()  # in the temporary folder; removing one would unmount it
        for folder in (self.work, self.temp):
            os.makedirs(folder)

    def prepare(self, files: Mapping[str, bytes | None]) -> None:
        """Make the copy equal to the project, but for these files.

        None leaves a file out, and a name that ends in "/" is a folder.
        """
        for folder in (self.work, self.temp):
            os.chmod(folder, 0o700)
        for name in set(os.listdir(self.temp)) - self.mounts:
            remove(os.path.join(self.temp, name))
        kept = {}
        for name, version in _walk(self.work, self._bulk, self._clean):
            if version == self._clean.get(name) and name not in files:
                kept[name] = version
            else:
                remove(os.path.join(self.work, name.rstrip("/")))
        for name in self._names:
            if name in kept or name in files or f"{name}/" in files:
                continue
            if os.path.isdir(os.path.join(self.work, os.path.dirname(name.rstrip("/")))):
                for each in (name, *self._bulk.get(name, ())):
                    copy_entry(self._source, self.work, each)
                kept[name] = self.version(name)
        self._clean, self._before = kept, dict(kept)
        for name, content in files.items():
            if os.path.dirname(name) + "/" in self._bulk:
                remove(os.path.join(self.work, name))
            if content is not None:
                self._put(name, content)

    def keep_changes(self, config: str, content: bytes) -> None:
        """Prepare a second start: only the config is written anew, and the rest stays as it is."""
        self._before = dict(_walk(self.work, self._bulk, self._clean))
        # A link that the run has made must not lead us out of the copy.
        folder = os.path.realpath(os.path.join(self.work, os.path.dirname(config)))
        if os.path.commonpath([self.work, folder]) == self.work:
            remove(os.path.join(self.work, config))
            self._put(config, content)

    def _put(self, name: str, content: bytes) -> None:
        """Add a file or a folder that will not count as written by the run."""
        path = os.path.join(self.work, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if not name.endswith("/"):
            _create(path, content)
        self._before[name] = self.version(name)

    def snapshot(self) -> Snapshot:
        """Return the versions of the copy's files, and the small files that the run wrote."""
        small = (name for name, size in self.changes() if size <= _KEPT_BYTES and "/" not in name)
        written = {name: content for name in islice(small, _KEPT_FILES)
                   if (content := read_plain(self.work, name, _KEPT_BYTES)) is not None}
        versions = {name: version for name, version in _walk(self.work, self._bulk, self._clean)
                    if name not in written}
        return Snapshot(versions, written, self._temporary())

    def rewind(self, snapshot: Snapshot) -> bool:
        """Put the copy back as it was at the snapshot, and return whether that worked.

        Only files at the top are put back: the run lives, and could swap a folder for a link.
        """
        now = dict(_walk(self.work, self._bulk, self._clean))
        added = now.keys() - snapshot.versions.keys()
        if snapshot.versions.items() - now.items() or any("/" in name for name in added):
            return False
        try:
            for name in added:
                os.unlink(os.path.join(self.work, name))
            for name, content in snapshot.written.items():
                _create(os.path.join(self.work, name), content)
        except OSError:
            return False
        return self._temporary() == snapshot.temporary

    def _temporary(self) -> dict[str, Version]:
        """Return the versions of all that lies in the temporary folder."""
        return {name: version for name, version in _walk(self.temp)
                if name.partition("/")[0] not in self.mounts}

    def version(self, name: str) -> Version:
        """Return the version of a file in the copy; an empty one if there is no such file."""
        try:
            return _version(os.lstat(os.path.join(self.work, name)), name, self._bulk)
        except OSError:
            return ()

    def written(self, name: str, limit: int) -> bytes | None:
        """Return what the run has written to a file, or None if it has not touched the file."""
        if self.version(name) == self._before.get(name, ()):
            return None
        return read_plain(self.work, name, limit)

    def changes(self) -> Iterator[tuple[str, int]]:
        """Yield the name and the size of each file that the run has written."""
        for name, version in _walk(self.work, self._bulk, self._clean):
            if version and not name.endswith("/") and version != self._before.get(name):
                yield name, version[0]

    def is_overfull(self, more_bytes: int) -> bool:
        """Return whether the run has written more than it may, counting `more_bytes` too."""
        size, files = more_bytes, 0
        for root, before in ((self.work, self._before), (self.temp, {})):
            for name, version in _walk(root, self._bulk, before):
                if version != before.get(name) and name.partition("/")[0] not in self.mounts:
                    size += version[0] if version else 0
                    files += 1
                # A folder that is too deep to read could hide any amount.
                is_hidden = not version and len(name) > _LONGEST_PATH
                if size > MOST_WRITTEN_BYTES or files > MOST_WRITTEN_FILES or is_hidden:
                    return True
        return False
