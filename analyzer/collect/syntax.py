"""What ruff says of a project's syntax: which Python each file needs, and which none can parse."""

import json
import os
import re
import sys
from collections.abc import Sequence
from typing import Any

from ..evidence.folder import Folder
from ..evidence.python import NEWEST, OLDEST, Need, Syntax
from ..model.errors import Unavailable
from ..running.trusted import run_trusted

_MOST_FILES = 500
_UNDEFINED_NAME = "F821"  # such as a class in its own signatures, which 3.14 allows
_ERROR_CHARACTERS = 300  # that are shown if ruff fails


def _complaints(folder: Folder, files: Sequence[str],
                version: tuple[int, int]) -> list[dict[str, Any]]:
    """Return ruff's syntax errors and undefined names in the files, for one Python version.

    ruff runs none of the project's code, and reads none of its settings.
    """
    answer = run_trusted([
        sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--ignore-noqa",
        "--select", _UNDEFINED_NAME, "--output-format", "json",
        "--target-version", "py%d%d" % version, *map(folder.path, files[:_MOST_FILES])])
    try:
        return list(json.loads(answer.out))
    except ValueError:
        raise Unavailable("ruff could not read the project's code.", "Install mazecheck again.",
                          answer.errors[-_ERROR_CHARACTERS:]) from None


def _place(complaint: dict[str, Any], folder: Folder) -> tuple[str, int]:
    """Return the file, as it is named in the project, and the line of one of ruff's errors."""
    return os.path.relpath(complaint["filename"], folder.root), complaint["location"]["row"]


def read_syntax(folder: Folder, files: Sequence[str]) -> Syntax:
    """Return the lines that need a Python newer than 3.10, and the files that none can parse.

    A line needs a newer Python if ruff refuses it for the oldest version, but not for the newest.
    """
    if not files or not (on_oldest := _complaints(folder, files, OLDEST)):
        return Syntax()
    on_newest = _complaints(folder, files, NEWEST)
    unparsable = sorted({_place(each, folder)[0] for each in on_newest
                         if each["code"] == "invalid-syntax"})
    lasting = {(_place(each, folder), each["code"]) for each in on_newest}
    needs = []
    for each in on_oldest:
        file, line = _place(each, folder)
        if ((file, line), each["code"]) not in lasting and file not in unparsable:
            minors = map(int, re.findall(r"\b3\.(\d\d)\b", each["message"]))
            needs.append(Need((3, max(minors, default=NEWEST[1])), file, line, each["message"]))
    needs = [need for need in needs if need.version > OLDEST]
    return Syntax(sorted(needs, key=lambda need: need.version, reverse=True), unparsable)
