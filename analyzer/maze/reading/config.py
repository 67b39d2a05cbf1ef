"""Reading a config file."""

import os
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ...model.grid import Cell
from ...model.options import Config
from ...model.words import joined, nearest, quoted
from ...model.errors import InputError
from .source import check_size, normalise, read_file, text_of

MAX_CONFIG_BYTES = 2**20
_MOST_COMPARED = 200  # keys, in the search for a typo
TRUE, FALSE = ("true", "1", "yes", "on"), ("false", "0", "no", "off")


class Setting(NamedTuple):
    key: str  # in capitals; empty for a line without '='
    value: str
    line: int
    column: int


def _size(value: str) -> int | None:
    return int(value) or None if re.fullmatch(r"\+?[0-9]{1,18}", value) else None


def _pair(value: str) -> Cell | None:
    match = re.fullmatch(r"(?:[(\[]\s*)?([0-9]{1,18})\s*,\s*([0-9]{1,18})(?:\s*[)\]])?",
                         value)
    return (int(match[1]), int(match[2])) if match else None


def _boolean(value: str) -> bool | None:
    return value.lower() in TRUE if value.lower() in TRUE + FALSE else None


# How to read each mandatory key, and what it must be.
MANDATORY: dict[str, tuple[Callable[[str], Any], str]] = {
    "WIDTH": (_size, "a whole number above 0"),
    "HEIGHT": (_size, "a whole number above 0"),
    "ENTRY": (_pair, "two whole numbers, x,y"),
    "EXIT": (_pair, "two whole numbers, x,y"),
    "OUTPUT_FILE": (lambda value: value or None, "a file name"),
    "PERFECT": (_boolean, "True or False"),
}


def read_config(path: str | os.PathLike[str]) -> Config:
    """Read a config file, or raise InputError with the file, line and cause."""
    name = os.fspath(path)
    try:
        return parse_config(read_file(name, MAX_CONFIG_BYTES), name)
    except InputError as error:
        error.path = name
        raise


def config_text(data: bytes) -> str:
    check_size(len(data), MAX_CONFIG_BYTES)
    return normalise(text_of(data))


def parse_config(data: bytes, path: str) -> Config:
    text = config_text(data)
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    seed = None
    for key, value, line, column in settings(text):
        if not key:
            raise InputError(f"The line {quoted(value)} does not have the form KEY=VALUE.",
                             "Add the '=', or start a comment with '#'.", line, column)
        if key == "SEED":
            seed = None if value.lower() in ("", "none") else value
        if key not in MANDATORY:
            continue
        convert, expected = MANDATORY[key]
        if (converted := convert(value)) is None:
            raise InputError(f"{key} must be {expected}, not {quoted(value)}.",
                             f"Correct the value of {key}.", line, column)
        if values.setdefault(key.lower(), converted) != converted:
            raise InputError(f"{key} has another value on line {lines[key]}.",
                             "Keep only one of the two lines.", line, column)
        lines.setdefault(key, line)
    if missing := [key for key in MANDATORY if key not in lines]:
        _refuse_typo(text, missing)
        raise InputError(f"The config lacks {joined(missing)}.",
                         f"A config needs {joined(list(MANDATORY))}.",
                         text.rstrip().count("\n") + 1, 1)
    return Config(path=path, seed=seed, **values)


def _refuse_typo(text: str, missing: list[str]) -> None:
    for setting in islice(settings(text), _MOST_COMPARED):
        is_unknown = setting.key not in MANDATORY and len(setting.key) < 20
        if is_unknown and (meant := nearest(setting.key, missing, 0.7)):
            raise InputError(f"{meant} is missing, and {quoted(setting.key)} looks like a typo "
                             "for it.", f"Spell it {meant}.", setting.line, 1)


def settings(text: str) -> Iterator[Setting]:
    """Every line that is not blank, a comment or a [section]."""
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        if line[:1] == line[-1:] == '"' and line.count('"') == 2:
            line = line[1:-1]  # a spreadsheet quotes the lines that hold a comma
        code = line.partition("#")[0].strip()
        if not code or code[0] == "[" and code[-1] == "]":
            continue
        key, _, value = line.partition("=")
        if "=" not in code or not key.strip():
            yield Setting("", code, number, raw.find(code) + 1)
        else:
            column = raw.find("=") + 2 + len(value) - len(value.lstrip())
            yield Setting(key.strip().upper(), _bare(value.strip()), number, column)


def _bare(value: str) -> str:
    """A value without its quotes and its inline comment."""
    if match := re.fullmatch(r"""("[^"]*"|'[^']*')\s*(#.*)?""", value):
        return match[1][1:-1].strip()
    return value.partition("#")[0].strip()
