"""--settings FILE: any option by its long name, [keys], [levels] and [[decision]]."""

from collections.abc import Mapping
from typing import Any

import click

from ..maze.reading.source import read_file, text_of
from ..model.errors import InputError
from ..model.toml import line_of, parse_toml
from ..model.words import nearest
from ..rules import FAMILIES, family_of, rules_of


def read_settings(path: str, context: click.Context) -> dict[str, Any]:
    """By the names of Request. Raises InputError, with the line."""
    options = {flag.removeprefix("--"): option for option in context.command.params
               for flag in option.opts if flag.startswith("--") and option.expose_value}
    del options["settings"]
    try:
        text = text_of(read_file(path, 2**20))
        return dict(_setting(name, value, options, context, text, path)
                    for name, value in parse_toml(text).items())
    except InputError as error:
        error.path = path
        raise


def _setting(name: str, value: Any, options: Mapping[str, click.Parameter],
             context: click.Context, text: str, path: str) -> tuple[str, Any]:
    if name == "keys":
        from ..collect.program.told import checked_keys

        return "told", checked_keys(value, text)
    if name == "levels":
        return name, _levels(value, text)
    if name == "decision":
        from ..gradebook.decisions import read_decisions

        return "decisions", read_decisions(value, text, path)
    line, option = line_of(name, text), options.get(name.replace("_", "-"))
    if option is None:
        near = nearest(name, [*options, "keys", "levels", "decision"])
        raise InputError(f"{name} is no option", f"did you mean {near}?" if near
                         else "mazecheck --help lists them", line)
    is_switch = getattr(option, "is_bool_flag", False)
    values = value if option.multiple and isinstance(value, list) else [value]
    if any(isinstance(each, (list, dict)) or isinstance(each, bool) != is_switch
           for each in values):
        raise InputError(f"{name} takes {'true or false' if is_switch else 'a text or a number'}",
                         "see mazecheck --help", line)
    words = [each if is_switch else str(each) for each in values]
    try:
        return str(option.name), option.process_value(context, words if option.multiple
                                                      else words[0])
    except click.BadParameter as error:
        raise InputError(f"{name}: {error.message}", "see mazecheck --help", line) from None


def _levels(table: Any, text: str) -> dict[str, str]:
    """Return them by rule. A rule's own level outranks that of its family."""
    if not isinstance(table, dict):
        raise InputError("levels is not a table", "write [levels] on a line of its own",
                         line_of("levels", text))
    levels = {}
    for name in sorted(table, key=lambda name: name not in FAMILIES):
        try:
            family_of(name)
        except ValueError as error:
            raise InputError(str(error), "mend that line", line_of(name, text)) from None
        if table[name] not in ("off", "warn", "fail"):
            raise InputError(f"the level of {name} is {table[name]}",
                             'write "off", "warn" or "fail"', line_of(name, text))
        for rule in [each.id for each in rules_of(name)] if name in FAMILIES else [name]:
            levels[rule] = table[name]
    return levels
