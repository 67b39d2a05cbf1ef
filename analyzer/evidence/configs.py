"""Starting from the student's own config, since programs are picky about its form."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from ..maze.reading.config import FALSE, MANDATORY, TRUE, parse_config, settings
from ..model.errors import InputError
from .config_file import USUAL_NAME
from .case import EXAMPLE_SEED, Case

USUAL_OUTPUT = "maze.txt"
_PLAIN = "WIDTH=20\nHEIGHT=15\nENTRY=0,0\nEXIT=19,14\nOUTPUT_FILE=maze.txt\nPERFECT=True\n"
_SEED_IN_COMMENT = r"(?im)^[ \t]*#[# \t]*(\w{0,20}seed\w{0,20})[ \t]*=[ \t]*(\d?)"
_SMALL_TERMINAL = 80, 24


class Template(NamedTuple):
    """Their config, from which that of each case is made."""

    source: str | None  # the file that it comes from
    lines: tuple[str, ...]  # without comments and blank lines, which are tried apart
    output_name: str
    seed_key: str | None  # set, or offered in a comment
    has_seed: bool  # set
    own_text: str = ""
    data: bytes = b""  # the file, byte for byte
    seeds: tuple[int, ...] = ()  # if the program takes only some seeds: those, with its own first
    takes_seed: bool = True  # if not, only the project's own config keeps its seed

    @property
    def name(self) -> str:
        return self.source or USUAL_NAME

    @property
    def optional_keys(self) -> list[str]:
        keys = dict.fromkeys(setting.key for setting in settings(self.own_text))
        return [key for key in keys if key and key not in MANDATORY and "SEED" not in key]

    @property
    def _seed_value(self) -> str:
        return next((setting.value for setting in settings(self.own_text)
                     if setting.key == (self.seed_key or "").upper()), "")

    @property
    def own_seed(self) -> int:
        """0 if it sets none that is a number."""
        return int(self._seed_value) if re.fullmatch("[0-9]{1,18}", self._seed_value) else 0

    @property
    def own_seed_line(self) -> tuple[str, str]:
        """As a case's mutation. Its value may be one that means no seed, such as None."""
        value = self._seed_value.replace("{", "{{").replace("}", "}}")
        return (self.seed_key or "").upper(), "{key}=" + value

    def without(self, keys: Collection[str]) -> "Template":
        def kept(lines: Collection[str]) -> tuple[str, ...]:
            return tuple(line for line in lines if _key_of(line) not in keys)

        if not keys:
            return self
        text = "\n".join(kept(self.own_text.split("\n")))
        return self._replace(lines=kept(self.lines), own_text=text, data=text.encode())

    def own_cases(self, modes: Collection[bool]) -> list[Case]:
        """Their config as it is, unless its OUTPUT_FILE lies outside the project."""
        values = {setting.key: setting.value for setting in settings(self.own_text)}
        output = os.path.normpath(values.get("OUTPUT_FILE") or self.output_name)
        perfect = values.get("PERFECT", "").lower() in TRUE
        is_inside = re.fullmatch(r"(?!\.\.?(?:/|$))[^/~\0][^\0]{0,200}", output)
        if not (self.source and is_inside and perfect in modes):
            return []
        case = Case("own", 0, 0, (0, 0), (0, 0), perfect, None, output=output)
        with suppress(ValueError, KeyError):
            case = case.but(width=int(values["WIDTH"]), height=int(values["HEIGHT"]))
        with suppress(InputError):
            config = parse_config(self.own_text.encode(), self.name)
            case = case.but(entry=config.entry, exit=config.exit)
        return [case, case.but(kind="small-terminal",
                                    terminal=_SMALL_TERMINAL, runs_to_end=True)]


def _key_of(line: str) -> str:
    return line.partition("=")[0].strip().upper()


def template_of(own_text: str, source: str | None, data: bytes | None = None) -> Template:
    values = {setting.key: setting.value for setting in settings(own_text)}
    lines = [line for line in own_text.split("\n")
             if line.strip() and not line.lstrip().startswith("#")]
    is_lower = any(line.startswith("width") for line in lines)
    for key, _, value in (line.partition("=") for line in _PLAIN.split()):
        if key not in values:
            lines.append(f"{key.lower() if is_lower else key}={value}")
    name = values.get("OUTPUT_FILE", "")
    if not re.fullmatch(r"\w[\w.-]{0,80}", name) or name == source or name.endswith(".py"):
        name = USUAL_OUTPUT
    # A key that is set outranks one in a comment, and the plain name any other.
    keys = [key for key, value in values.items() if "SEED" in key and not _is_switch(value)]
    offered = [key for key, digit in re.findall(_SEED_IN_COMMENT, own_text)
               if digit or key.upper() == "SEED"]
    return Template(source, tuple(lines), name, min(keys or offered, key=len, default=None),
                    bool(keys), own_text, own_text.encode() if data is None else data)


def _is_switch(value: str) -> bool:
    return value.isalpha() and value.lower() in TRUE + FALSE


def config_for(template: Template, case: Case) -> str:
    """Their config with the case's values, spelled as they spell them."""
    template = template.without(case.without)
    if case.is_own:
        return template.own_text
    if not template.takes_seed:
        case = case.but(seed=None)
    seed_key = (template.seed_key or "SEED").upper()
    lines = []
    for line in template.lines:
        (key, _, old), name = line.partition("="), _key_of(line)
        space, old = " " if old.startswith(" ") else "", old.partition("#")[0].strip()
        if name in MANDATORY or name == seed_key:
            value = _value(name, old, template, case)
            lines += [] if value is None else [f"{key}={space}{value}"]
        elif name.isidentifier() and "USE" in name and "SEED" in name and _is_switch(old):
            lines.append(f"{key}={space}{_boolean(old, case.seed is not None)}")
        else:
            lines.append(line)
    if case.seed is not None and not template.has_seed:
        is_lower = any(line.startswith("width") for line in lines)
        lines.append(f"{template.seed_key or ('seed' if is_lower else 'SEED')}="
                     f"{_seed_for(template, case.seed)}")
    if case.kind == "six-keys":
        lines = [line for line in lines if _key_of(line) in MANDATORY]
    if case.mutation:
        lines = [new for line in lines for new in _mutated(line, *case.mutation)]
    for place, line in case.added:
        lines.insert({"top": 0, "middle": len(lines) // 2, "last": len(lines)}[place], line)
    return "\n".join([*lines, ""])


def _mutated(line: str, name: str, form: str) -> list[str]:
    if _key_of(line) != name:
        return [line]
    key, _, value = line.partition("=")
    return form.format(key=key.rstrip(), value=value.strip(), line=line).splitlines()


def _value(name: str, old: str, template: Template, case: Case) -> str | None:
    quote = old[0] if old[:1] in ("'", '"') else ""
    old = old.strip("'\"")
    if name in ("ENTRY", "EXIT"):
        x, y = case.entry if name == "ENTRY" else case.exit
        form = re.fullmatch(r"([(\[]?) ?[0-9]+( ?, ?)[0-9]+ ?([)\]]?)", old)
        value = f"{form[1]}{x}{form[2]}{y}{form[3]}" if form else f"{x},{y}"
    elif name == "PERFECT":
        value = _boolean(old, case.perfect)
    elif name == "OUTPUT_FILE":
        value = case.output or template.output_name
    elif name in ("WIDTH", "HEIGHT"):
        value = str(case.width if name == "WIDTH" else case.height)
    elif case.seed is None:
        return None
    else:
        value = str(_seed_for(template, case.seed))
    return f"{quote}{value}{quote}"


def _seed_for(template: Template, seed: int) -> int:
    """Return the seed to write into the config. Only the example gets the project's own."""
    if not template.seeds or seed == 0:
        return seed
    own, *others = template.seeds
    if seed == EXAMPLE_SEED or not others:
        return own
    return others[seed % len(others)]


def _boolean(old: str, value: bool) -> str:
    for pair in zip(FALSE, TRUE):
        if old.lower() in pair:
            word = pair[value]
            return word if old.islower() else word.upper() if old.isupper() else word.title()
    return str(value)
