"""A copy of a project that is put back as it was after each run."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from .limits import MOST_WRITTEN_BYTES, MOST_WRITTEN_FILES
from .scratch import copy_entry, read_plain, remove

Version = tuple[int, ...]


def _version(status: os.stat_result, name: str) -> Version:
    if name.endswith("/"):
        return 0, status.st_ino, status.st_mode
    return status.st_size, status.st_ino, status.st_mtime_ns, status.st_ctime_ns


def _walk(root: str) -> Iterator[tuple[str, Version]]:
    """Parents first. What cannot be read has no version, and so counts as changed."""
    pending = [""]
    for parent in pending:
        try:
            with os.scandir(os.path.join(root, parent)) as entries:
                for entry in entries:
                    name = parent + entry.name + "/" * entry.is_dir(follow_symlinks=False)
                    if name.endswith("/"):
                        pending.append(name)
                    with suppress(FileNotFoundError):
                        yield name, _version(entry.stat(follow_symlinks=False), name)
        except FileNotFoundError:
            continue
        except OSError:
            yield parent, ()


class Workspace:
    def __init__(self, home: str, source: str, names: Sequence[str]) -> None:
        self.work, self.temp = os.path.join(home, "work"), os.path.join(home, "tmp")
        self._source, self._names = source, names
        self._clean: dict[str, Version] = {}  # the copies that no run has touched
        self._before: dict[str, Version] = {}  # all that was there when the run began
        self.mounts: set[str] = set()  # in the temporary folder; removing one would unmount it
        for folder in (self.work, self.temp):
            os.makedirs(folder)

    def prepare(self, files: Mapping[str, bytes | None]) -> None:
        """The project, but for these files; None leaves one out, and 'name/' is a folder."""
        for folder in (self.work, self.temp):
            os.chmod(folder, 0o700)
        for name in set(os.listdir(self.temp)) - self.mounts:
            remove(os.path.join(self.temp, name))
        kept = {}
        for name, version in _walk(self.work):
            if version == self._clean.get(name) and name not in files:
                kept[name] = version
            else:
                remove(os.path.join(self.work, name.rstrip("/")))
        for name in self._names:
            if name not in kept and name not in files and f"{name}/" not in files and (
                os.path.isdir(os.path.join(self.work, os.path.dirname(name.rstrip("/"))))
            ):
                copy_entry(self._source, self.work, name)
                kept[name] = self.version(name)
        self._clean, self._before = kept, dict(kept)
        for name, content in files.items():
            if content is not None:
                self._put(name, content)

    def _put(self, name: str, content: bytes) -> None:
        path = os.path.join(self.work, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        if not name.endswith("/"):
            with open(path, "xb") as file:
                file.write(content)
            os.utime(path, (0, 0))  # so that a write within the same tick is seen
        self._before[name] = self.version(name)

    def version(self, name: str) -> Version:
        """Changes whenever the file does."""
        try:
            return _version(os.lstat(os.path.join(self.work, name)), name)
        except OSError:
            return ()

    def written(self, name: str, limit: int) -> bytes | None:
        """What the run has written to a file; None if it has not touched it."""
        if self.version(name) == self._before.get(name, ()):
            return None
        return read_plain(self.work, name, limit)

    def changes(self) -> Iterator[tuple[str, int]]:
        """The files that the run has written, with their sizes."""
        for name, version in _walk(self.work):
            if version and not name.endswith("/") and version != self._before.get(name):
                yield name, version[0]

    def is_overfull(self, more_bytes: int) -> bool:
        size, files = more_bytes, 0
        for root, before in ((self.work, self._before), (self.temp, {})):
            for name, version in _walk(root):
                if version != before.get(name):
                    size, files = size + sum(version[:1]), files + 1
                # A folder that is too deep to read could hide any amount.
                is_hidden = not version and len(name) > 1000
                if size > MOST_WRITTEN_BYTES or files > MOST_WRITTEN_FILES or is_hidden:
                    return True
        return False
