"""Starting from the student's own config, since programs are picky about its form."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from ...maze.reading.beside import output_file_of
from ...maze.reading.config import FALSE, MANDATORY, TRUE, parse_config, settings
from ...model.errors import InputError
from ..folder import Folder
from .plan import Trial

USUAL_NAME = "config.txt"
_PLAIN = "WIDTH=20\nHEIGHT=15\nENTRY=0,0\nEXIT=19,14\nOUTPUT_FILE=maze.txt\nPERFECT=True\n"
_SEED_IN_COMMENT = r"(?im)^[ \t]*#[# \t]*(\w{0,20}seed\w{0,20})[ \t]*=[ \t]*(\d?)"
_LARGEST_CONFIG = 2**16


class Template(NamedTuple):
    source: str | None  # the file that it comes from
    lines: tuple[str, ...]
    output_name: str
    seed_key: str | None  # set, or offered in a comment
    has_seed: bool  # set
    own_text: str = ""  # the file as it is

    @property
    def name(self) -> str:
        return self.source or USUAL_NAME

    @property
    def optional_keys(self) -> list[str]:
        keys = dict.fromkeys(setting.key for setting in settings(self.own_text))
        return [key for key in keys if key and key not in MANDATORY and "SEED" not in key]

    def without(self, keys: Collection[str]) -> "Template":
        def kept(lines: Collection[str]) -> tuple[str, ...]:
            return tuple(line for line in lines if _key_of(line) not in keys)

        return self._replace(lines=kept(self.lines),
                             own_text="\n".join(kept(self.own_text.split("\n"))))


def _key_of(line: str) -> str:
    return line.partition("=")[0].strip().upper()


def find_template(folder: Folder) -> Template:
    configs = [name for name in folder.files if not name.startswith(".") and (
        name == USUAL_NAME and "=" in folder.text(name) or output_file_of(folder.path(name)))
        and 0 < len(folder.text(name)) < _LARGEST_CONFIG]
    makefile = folder.text(folder.makefile)
    source = min(configs, key=lambda name: _rank(name, folder.text(name), makefile), default=None)
    return template_of(folder.text(source), source)


def template_of(own_text: str, source: str | None) -> Template:
    values = {setting.key: setting.value for setting in settings(own_text)}
    lines = own_text.rstrip("\n").split("\n") if own_text else []
    is_lower = any(line.startswith("width") for line in lines)
    for key, _, value in (line.partition("=") for line in _PLAIN.split()):
        lines += [f"{key.lower() if is_lower else key}={value}"] * (key not in values)
    name = values.get("OUTPUT_FILE", "")
    if not re.fullmatch(r"\w[\w.-]{0,80}", name) or name == source or name.endswith(".py"):
        name = "maze.txt"
    # A key that is set outranks one in a comment, and the plain name any other.
    keys = [key for key, value in values.items() if "SEED" in key and not _is_switch(value)]
    offered = [key for key, digit in re.findall(_SEED_IN_COMMENT, own_text)
               if digit or key.upper() == "SEED"]
    return Template(source, tuple(lines), name, min(keys or offered, key=len, default=None),
                    bool(keys), own_text)


def _is_switch(value: str) -> bool:
    return value.isalpha() and value.lower() in TRUE + FALSE


def _rank(name: str, text: str, makefile: str) -> tuple[object, ...]:
    """config.txt first; then one that is valid, that the Makefile uses, the default."""
    is_valid = False
    with suppress(InputError):
        is_valid = bool(parse_config(text.encode(), name))
    return (name != USUAL_NAME, not is_valid, name not in makefile, name.count(os.sep),
            "default" not in name, len(name), name)


def config_for(template: Template, trial: Trial) -> str:
    """Their config with the trial's values, spelled as they spell them."""
    if trial.kind == "own":
        return template.own_text
    seed_key = (template.seed_key or "SEED").upper()
    lines = []
    for line in template.lines:
        (key, _, old), name = line.partition("="), _key_of(line)
        space, old = " " * old.startswith(" "), old.partition("#")[0].strip()
        if trial.spoil and name == trial.spoil[0]:
            lines += [] if trial.spoil[1] is None else [key.rstrip() + trial.spoil[1]]
        elif name in MANDATORY or name == seed_key:
            value = _value(name, old, template, trial)
            lines += [] if value is None else [f"{key}={space}{value}"]
        elif name.isidentifier() and "USE" in name and "SEED" in name and _is_switch(old):
            lines.append(f"{key}={space}{_boolean(old, trial.seed is not None)}")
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
        value = trial.output or template.output_name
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
