"""Reading TOML, with the line of what is wrong."""

import re
import sys
from typing import Any

from .errors import InputError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return dict(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at line (\d+), column (\d+)\)", str(error))
        if place is None:
            raise InputError(f"The file is not valid TOML: {error}.", "Correct its last lines.",
                             text.rstrip("\n").count("\n") + 1) from None
        raise InputError(f"The file is not valid TOML: {str(error)[:place.start()]}.",
                         "Correct that line.", int(place[1]), int(place[2])) from None


def table_at(data: Any, *keys: str) -> dict[str, Any]:
    """Return the table under these keys, or an empty one if there is none."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def toml_or_nothing(text: str) -> dict[str, Any]:
    try:
        return parse_toml(text)
    except InputError:
        return {}


def line_of(key: str, text: str) -> int:
    """Return the number of the line that first names a key or a table."""
    found = re.search(rf"(?m)^[ \t\[\"']*(?:keys\.)?{re.escape(key)}\b", text)
    return text.count("\n", 0, found.start()) + 1 if found else 1
