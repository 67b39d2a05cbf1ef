"""Starting from the student's own config, since programs are picky about its form."""

import os
import re
from contextlib import suppress
from typing import NamedTuple

from ..reading.config import (
    FALSE, MANDATORY, MAX_CONFIG_BYTES, TRUE, config_text, read_config, settings,
)
from ..reading.discover import files_under, output_file_of
from ..reading.errors import InputError
from ..reading.source import read_file
from .plan import Trial

CONFIG_NAME = "config.txt"  # some programs accept no other
_PLAIN = "WIDTH=20\nHEIGHT=15\nENTRY=0,0\nEXIT=19,14\nOUTPUT_FILE=maze.txt\nPERFECT=True\n"
_SEED_KEY = r"(?im)^[ \t]*(#[# \t]*)?(seed(?=[ \t]*=)|\w{1,20}_seed(?=[ \t]*=[ \t]*\d))"


class Template(NamedTuple):
    source: str | None  # the file that it comes from
    lines: list[str]
    output_name: str
    seed_key: str | None  # set, or offered in a comment
    has_seed: bool  # set


def find_template(folder: str) -> Template:
    source = min(_configs(folder), key=lambda name: _rank(folder, name), default=None)
    text = _PLAIN
    if source is not None:
        text = config_text(read_file(os.path.join(folder, source), MAX_CONFIG_BYTES))
    values = {setting.key: setting.value for setting in settings(text)}
    text = text.rstrip("\n") + "\n"
    text += "".join(line + "\n" for line in _PLAIN.split()
                    if line.partition("=")[0] not in values)
    name = values.get("OUTPUT_FILE", "")
    if not re.fullmatch(r"\w[\w.-]{0,80}", name) or name == CONFIG_NAME or name.endswith(".py"):
        name = "maze.txt"
    # The plain name is preferred, and a key that is set to one in a comment.
    comment, key = min(re.findall(_SEED_KEY, text), default=("", None),
                       key=lambda found: (len(found[1]), found[0]))
    return Template(source, text.split("\n")[:-1], name, key, bool(key and not comment))


def _configs(folder: str) -> list[str]:
    return [os.path.relpath(path, folder) for path in files_under(folder)
            if isinstance(path, str) and output_file_of(path) is not None]


def _rank(folder: str, name: str) -> tuple[object, ...]:
    """config.txt first; then one that is valid, that the Makefile uses, the default."""
    is_valid, makefile = False, b""
    with suppress(InputError):
        read_config(os.path.join(folder, name))
        is_valid = True
        makefile = read_file(os.path.join(folder, "Makefile"), MAX_CONFIG_BYTES)
    return (name != CONFIG_NAME, not is_valid, os.fsencode(name) not in makefile,
            name.count(os.sep), "default" not in name, len(name), name)


def config_for(template: Template, trial: Trial) -> str:
    """Their config with the trial's values, spelled as they spell them."""
    seed_key = (template.seed_key or "SEED").upper()
    lines = []
    for line in template.lines:
        key, _, old = line.partition("=")
        name = key.strip().upper()
        if trial.spoil and name == trial.spoil[0]:
            lines += [] if trial.spoil[1] is None else [key.rstrip() + trial.spoil[1]]
        elif name in MANDATORY or name == seed_key:
            value = _value(name, old.partition("#")[0].strip(), template, trial)
            lines += [] if value is None else [f"{key}={' ' * old.startswith(' ')}{value}"]
        else:
            lines.append(line)
    if trial.seed is not None and not template.has_seed:
        is_lower = any(line.startswith("width") for line in lines)
        lines.append(f"{template.seed_key or ('seed' if is_lower else 'SEED')}={trial.seed}")
    return "\n".join([*lines, ""])


def _value(name: str, old: str, template: Template, trial: Trial) -> str | None:
    quote = old[0] if old[:1] in ("'", '"') else ""
    old = old.strip("'\"")
    if name in ("ENTRY", "EXIT"):
        x, y = trial.entry if name == "ENTRY" else trial.exit
        form = re.fullmatch(r"([(\[]?) ?[0-9]+( ?, ?)[0-9]+ ?([)\]]?)", old)
        value = f"{form[1]}{x}{form[2]}{y}{form[3]}" if form else f"{x},{y}"
    elif name == "PERFECT":
        value = _boolean(old, trial.perfect)
    elif name == "OUTPUT_FILE":
        value = template.output_name
    elif name in ("WIDTH", "HEIGHT"):
        value = str(trial.width if name == "WIDTH" else trial.height)
    elif trial.seed is None:
        return None
    else:
        value = str(trial.seed)
    return f"{quote}{value}{quote}"


def _boolean(old: str, value: bool) -> str:
    for pair in zip(FALSE, TRUE):
        if old.lower() in pair:
            word = pair[value]
            return word if old.islower() else word.upper() if old.isupper() else word.title()
    return str(value)
