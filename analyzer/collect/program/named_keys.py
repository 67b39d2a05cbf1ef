"""The keys that a project's mazecheck.toml names, for when the search fails."""

from typing import Any

from ...evidence import keys as notation
from ...evidence.folder import Folder
from ...evidence.habits import SETTINGS_FILE
from ...model.errors import InputError
from ...model.toml import line_of, parse_toml
from ...model.words import joined, nearest

EFFECTS = ("start", "save", "regenerate", "path", "colour", "quit")
_LONGEST = 200


def keys_from_settings(folder: Folder) -> tuple[dict[str, str], str]:
    """Return the [keys] of the project's mazecheck.toml, and a warning or ''.

    If the file is malformed or holds anything else, no keys are returned, and the warning says
    why.
    """
    if SETTINGS_FILE not in folder.top:
        return {}, ""
    try:
        text = folder.read(SETTINGS_FILE)
        table = parse_toml(text)
        for name in sorted(table.keys() - {"keys"}):
            raise InputError(f"holds {name}, but a project's own file may hold only [keys]",
                             "remove it; an evaluator gives options with --settings",
                             line_of(name, text))
        return checked_keys(table.get("keys", {}), text), ""
    except InputError as error:
        error.path = SETTINGS_FILE
        return {}, f"warning: graded without {error} ({error.hint})"


def checked_keys(table: Any, text: str) -> dict[str, str]:
    """Return a [keys] table, or raise InputError. `text` is the file that it comes from."""
    if not isinstance(table, dict):
        raise InputError("keys is not a table", "write [keys] on a line of its own",
                         line_of("keys", text))
    for name, keys in table.items():
        line = line_of(name, text)
        if name not in EFFECTS:
            near = nearest(name, EFFECTS)
            raise InputError(f"[keys] has no {name}", f"did you mean {near}?" if near
                             else f"it may have {joined(EFFECTS)}", line)
        if not isinstance(keys, str) or len(keys) > _LONGEST:
            raise InputError(f"{name} is not a short text in quotes", f'write {name} = "1<Enter>"',
                             line)
        try:
            notation.split(keys)
        except ValueError as error:
            names = ", ".join(f"<{each}>" for each in notation.NAMED)
            raise InputError(f"{name}: {error}", f"the keys with names are {names}, <Ctrl-D>, "
                             "<Hold h>, <Click 120,40> and <Close>", line) from None
    return table
