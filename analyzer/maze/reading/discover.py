"""Finding maze files by their content."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from .beside import Folders, configs_naming
from .footer import is_point
from .mistakes import looks_like_config
from .digits import WITHOUT_HEX, WITHOUT_SEPARATORS
from .saved import is_report
from .source import text_of

_HEAD = 2**16
_SKIPPED_FOLDERS = ("__pycache__", "node_modules", "site-packages")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_TEXT_SUFFIXES = ("", ".txt", ".hex", ".maze", ".out")
_DIGEST_LENGTHS = (32, 40, 64, 128)
_CLEAN_START = re.compile(rb"(?:[0-9A-Fa-f]+\r?\n){1,200}\r?\n[0-9]+,[0-9]+\r?\n")
_USUAL_NAME = r"(?i)(maze|out|output)([_-]?(maze|out|output|file|[0-9]+)){0,3}\.txt"


def is_environment(folder: str) -> bool:
    """Whether a folder holds installed or compiled things."""
    return os.path.basename(folder) in _SKIPPED_FOLDERS or any(
        os.path.exists(os.path.join(folder, mark)) for mark in _ENVIRONMENT_MARKS
    )


def files_under(folder: str) -> Iterator[str | OSError]:
    """Every file in a stable order, and an error for each folder that is unreadable."""
    pending = [folder]
    while pending:
        try:
            entries = sorted(os.scandir(pending.pop()), key=lambda entry: entry.name)
        except OSError as error:
            yield error
            continue
        folders = []
        for entry in entries:
            path = entry.path.removeprefix("." + os.sep)
            if not entry.is_dir(follow_symlinks=False):
                yield path
            elif not (entry.name.startswith(".") or is_environment(path)):
                folders.append(path)
        pending += reversed(folders)


def is_maze_file(path: str, folders: Folders) -> bool:
    """Whether a file is a maze, however damaged, or was meant to be one."""
    if (holds := holds_maze(path)) is not None:
        return holds
    return _is_text(path) and (re.fullmatch(_USUAL_NAME, os.path.basename(path)) is not None
                               or bool(configs_naming(path, folders)))


def _is_text(path: str) -> bool:
    return os.path.splitext(path)[1].lower() in _TEXT_SUFFIXES


def holds_maze(path: str) -> bool | None:
    """By its content alone; None if that shows neither a maze nor another thing that we know."""
    head = b""
    if os.path.isfile(path):
        try:
            with open(path, "rb") as file:
                head = file.read(_HEAD)
        except OSError:
            return _is_text(path)  # it may be one, and checking it will say why not
    if _CLEAN_START.match(head):
        return True
    text = text_of(head)
    if looks_like_config(text) or is_report(text):
        return False
    return _holds_rows(text, _is_text(path)) or None


def _is_mostly_hex(cells: str) -> bool:
    return len(cells.translate(WITHOUT_HEX)) <= (len(cells) + 2) // 5


def _holds_rows(text: str, is_text: bool) -> bool:
    """Rows near the top and coordinates below; in a text file, rows are enough."""
    lines = [line for line in map(str.strip, text.splitlines())
             if line and not line.startswith("#")]
    top = [line.translate(WITHOUT_SEPARATORS) for line in lines[:8]]
    start = next((n for n, row in enumerate(top[:6]) if row and _is_mostly_hex(row)), -1)
    if start < 0:
        return False
    first, rows = top[start], list(filter(_is_mostly_hex, top[start:]))
    if not is_text and start > 1:
        return False  # such as a README that shows a maze
    footer = islice((line for line in lines if not line.isalnum()), 5000)
    if sum(map(is_point, footer)) >= 2 and (is_text or not "".join(rows).isdecimal()):
        return True
    if not "".join(rows).strip("01"):
        return False  # a bitmap, such as a font or a logo
    # A top row has its north walls, so its digits are odd. A checksum's are not.
    is_top_row = set("02468ACE").isdisjoint(first.upper())
    if len(first) in _DIGEST_LENGTHS and not is_top_row:
        return False
    if len(top) == 1:
        return is_text and len(first) > (4 if is_top_row else 20)
    is_wide = len(first) > (2 if is_top_row else 4)
    return is_text and is_wide and 2 * len(rows) > len(top)
