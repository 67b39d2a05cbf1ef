"""Finding maze files by their content, and the configs that name them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from ..options import Config
from .config import MAX_CONFIG_BYTES, config_text, read_config, settings
from .errors import InputError
from .footer import is_point
from .mistakes import looks_like_config
from .rows import WITHOUT_HEX, WITHOUT_SEPARATORS
from .source import encoding_of, read_file

_HEAD = 2**16
_SKIPPED_FOLDERS = ("__pycache__", "node_modules", "site-packages")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_TEXT_SUFFIXES = ("", ".txt", ".hex", ".maze", ".out")
_CONFIG_SUFFIXES = ("", ".txt", ".conf", ".cfg", ".ini", ".config", ".env")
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


def is_maze_file(path: str) -> bool:
    """Whether a file is a maze, however damaged, or was meant to be one."""
    name = os.path.basename(path)
    is_text = os.path.splitext(name)[1].lower() in _TEXT_SUFFIXES
    head = b""
    if os.path.isfile(path):
        try:
            with open(path, "rb") as file:
                head = file.read(_HEAD)
        except OSError:
            return is_text  # it may be one, and checking it will say why not
    if _CLEAN_START.match(head):
        return True
    text = head.decode(encoding_of(head), "replace")
    if looks_like_config(text):
        return False
    return _holds_rows(text, is_text) or is_text and (
        re.fullmatch(_USUAL_NAME, name) is not None or bool(configs_naming(path))
    )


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
    # A top row has its north walls, so its digits are odd. A checksum's are not.
    is_top_row = set("02468ACE").isdisjoint(first.upper())
    if len(first) in _DIGEST_LENGTHS and not is_top_row:
        return False
    if len(top) == 1:
        return is_text and len(first) > (4 if is_top_row else 20)
    is_wide = len(first) > (2 if is_top_row else 4)
    return is_text and is_wide and 2 * len(rows) > len(top)


def output_file_of(path: str) -> str | None:
    """What a config's OUTPUT_FILE names, even if the config is otherwise broken."""
    if os.path.splitext(path)[1].lower() in _CONFIG_SUFFIXES and os.path.isfile(path):
        with suppress(InputError):
            text = config_text(read_file(path, MAX_CONFIG_BYTES))
            if "=" in text:
                return next((setting.value for setting in settings(text)
                             if setting.key == "OUTPUT_FILE"), None)
    return None


@lru_cache(maxsize=8)
def _outputs_in(folder: str) -> dict[str, list[str]]:
    """The configs in a folder, by the absolute path of the file that they name."""
    outputs: dict[str, list[str]] = {}
    with suppress(OSError):
        for name in sorted(os.listdir(folder)):
            if output := output_file_of(os.path.join(folder, name)):
                target = os.path.abspath(os.path.join(folder, output))
                outputs.setdefault(target, []).append(name)
    return outputs


def configs_naming(maze: str) -> list[str]:
    target = os.path.abspath(maze)
    names = _outputs_in(os.path.dirname(target)).get(target, [])
    return [os.path.join(os.path.dirname(maze), name) for name in names]


def config_beside(maze: str) -> Config | str:
    """The config whose OUTPUT_FILE names a maze, or the reason why there is none."""
    paths = configs_naming(maze)
    paths = [path for path in paths if os.path.basename(path) == "config.txt"] or paths
    if len(paths) == 1:
        return read_config(paths[0])
    configs = []
    for path in paths:
        with suppress(InputError):  # students keep bad ones to test with
            configs.append(read_config(path))
    if len({(c.width, c.height, c.entry, c.exit, c.perfect) for c in configs}) == 1:
        return configs[0]
    if paths:
        return f"{len(paths)} configs beside it name it, and they disagree"
    return "no config beside it names it"
