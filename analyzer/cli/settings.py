"""--settings FILE: any option by its long name, and [keys], for an evaluator or a whole course."""

from collections.abc import Mapping
from typing import Any

import click

from ..maze.reading.source import read_file, text_of
from ..model.errors import InputError
from ..model.toml import line_of, parse_toml
from ..model.words import nearest


def read_settings(path: str, context: click.Context) -> dict[str, Any]:
    """By the names of Request. Raises InputError, with the line."""
    options = {flag.removeprefix("--"): option for option in context.command.params
               for flag in option.opts if flag.startswith("--") and option.expose_value}
    del options["settings"]
    try:
        text = text_of(read_file(path, 2**20))
        return dict(_setting(name, value, options, context, text)
                    for name, value in parse_toml(text).items())
    except InputError as error:
        error.path = path
        raise


def _setting(name: str, value: Any, options: Mapping[str, click.Parameter],
             context: click.Context, text: str) -> tuple[str, Any]:
    if name == "keys":
        from ..collect.program.told import checked_keys

        return "told", checked_keys(value, text)
    line, option = line_of(name, text), options.get(name.replace("_", "-"))
    if option is None:
        near = nearest(name, [*options, "keys"])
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
