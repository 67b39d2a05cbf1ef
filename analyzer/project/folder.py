"""The files of a project, which are only ever read."""

import os
import re
from collections.abc import Collection

from ..maze.reading.source import encoding_of, read_file
from ..model.errors import InputError
from ..running.scratch import list_project

PROGRAM = "a_maze_ing.py"
MOST_TEXT = 2**20  # bytes of one file that are read as text
_NOT_TEXT = re.compile("[\1-\7\16-\32\ufffd]")


class Folder:
    def __init__(self, path: str, left_out: Collection[str] = ()) -> None:
        if not os.path.isdir(path):
            raise InputError("is not a directory", f"name the folder that holds {PROGRAM}")
        self.root = os.path.realpath(path)
        self.names = list_project(path, left_out)
        self.files = [name for name in self.names if os.path.isfile(self.path(name))]
        self.top = [name for name in self.files if "/" not in name]

    def path(self, name: str) -> str:
        return os.path.join(self.root, name)

    def read(self, name: str) -> str:
        """Raises InputError, with the reason, if it is not text of a sane size."""
        data = read_file(self.path(name), MOST_TEXT)
        # PowerShell's >> appends UTF-16 to a UTF-8 file, which leaves NULs in good text.
        text = data.decode(encoding_of(data), "replace").replace("\0", "")
        if 10 * len(_NOT_TEXT.findall(text[:4096])) > len(text[:4096]):
            raise InputError("holds binary data, not text", "save it as UTF-8 text", 1)
        if "\ufffd" in text and text.replace("\ufffd", "").isascii():
            text = data.decode("cp1252", "replace").replace("\0", "")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def text(self, name: str | None) -> str:
        """Empty if it is absent or cannot be read."""
        try:
            return self.read(name) if name in self.files and name else ""
        except InputError:
            return ""

    @property
    def makefile(self) -> str | None:
        return next((name for name in ("GNUmakefile", "makefile", "Makefile")
                     if name in self.top), None)

    @property
    def archives(self) -> list[str]:
        """Of their package, at the root. Wheels come first: they need no build."""
        return sorted((name for name in self.top if name.lower().startswith("mazegen")
                       and name.endswith((".whl", ".tar.gz"))), key=lambda name:
                      not name.endswith(".whl"))

    def digest(self) -> str:
        import hashlib  # only --reports needs it

        digest = hashlib.sha256()
        for name in self.files:
            digest.update(b"%s\0%d\0" % (os.fsencode(name), os.path.getsize(self.path(name))))
            with open(self.path(name), "rb") as file:
                while chunk := file.read(2**20):
                    digest.update(chunk)
        return digest.hexdigest()
