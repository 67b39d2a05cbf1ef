"""--settings FILE: any option by its long name, [keys], [levels] and [[decision]]."""

from collections.abc import Mapping
from typing import Any

import click

from ..maze.reading.source import read_file, text_of
from ..model.errors import InputError
from ..model.toml import line_of, parse_toml
from ..model.urls import without_secrets
from ..model.words import nearest
from ..rules import FAMILIES, family_of, rules_of

_SEE_HELP = "mazecheck --help lists the options and their values."


def read_settings(path: str, context: click.Context) -> dict[str, Any]:
    """Return the settings by the names of Request's fields. Raises InputError, with the line."""
    options = {flag.removeprefix("--"): option for option in context.command.params
               for flag in option.opts if flag.startswith("--") and option.expose_value}
    del options["settings"]
    try:
        text = text_of(read_file(path, 2**20))
        return dict(_setting(name, _without_secrets(value), options, context, text, path)
                    for name, value in parse_toml(text).items())
    except InputError as error:
        error.path = path
        raise


def _without_secrets(value: Any) -> Any:
    """Return a value of the file with the tokens taken out of each URL in it."""
    if isinstance(value, dict):
        return {name: _without_secrets(each) for name, each in value.items()}
    if isinstance(value, list):
        return list(map(_without_secrets, value))
    return without_secrets(value) if isinstance(value, str) else value


def _setting(name: str, value: Any, options: Mapping[str, click.Parameter],
             context: click.Context, text: str, path: str) -> tuple[str, Any]:
    if name == "keys":
        from ..collect.program.named_keys import checked_keys

        return "told", checked_keys(value, text)
    if name == "levels":
        return name, _levels(value, text)
    if name == "decision":
        from ..gradebook.decisions import read_decisions

        return "decisions", read_decisions(value, text, path)
    line, option = line_of(name, text), options.get(name.replace("_", "-"))
    if option is None:
        near = nearest(name, [*options, "keys", "levels", "decision"])
        raise InputError(f"There is no option named {name}.",
                         f"Did you mean {near}?" if near else _SEE_HELP, line)
    is_switch = getattr(option, "is_bool_flag", False)
    values = value if option.multiple and isinstance(value, list) else [value]
    if any(isinstance(each, (list, dict)) or isinstance(each, bool) != is_switch
           for each in values):
        kind = "true or false" if is_switch else "a text or a number"
        raise InputError(f"The option {name} takes {kind}.", _SEE_HELP, line)
    words = [each if is_switch else str(each) for each in values]
    try:
        return str(option.name), option.process_value(context, words if option.multiple
                                                      else words[0])
    except click.BadParameter as error:
        raise InputError(f"The option {name} has a wrong value: {error.message}", _SEE_HELP,
                         line) from None


def _levels(table: Any, text: str) -> dict[str, str]:
    """Return the level of each rule. A rule's own level wins over that of its family."""
    if not isinstance(table, dict):
        raise InputError("The levels must be a table.", "Write [levels] on a line of its own.",
                         line_of("levels", text))
    levels = {}
    for name in sorted(table, key=lambda name: name not in FAMILIES):
        try:
            family_of(name)
        except ValueError as error:
            raise InputError(str(error), "Name a rule or a family. Put each option above the "
                             "line [levels].", line_of(name, text)) from None
        if table[name] not in ("off", "warn", "fail"):
            raise InputError(f"The level of {name} cannot be {table[name]}.",
                             'Write "off", "warn" or "fail".', line_of(name, text))
        for rule in [each.id for each in rules_of(name)] if name in FAMILIES else [name]:
            levels[rule] = table[name]
    return levels
