"""Showing a case to a person: what is special about its config, and how to run it by hand."""

import shlex
from collections.abc import Sequence
from typing import Any

from ..maze.reading.config import settings
from ..model.graded import Example
from .case import COLUMNS, LINES, Case
from .configs import Template, config_for
from .folder import PROGRAM

TRY = "try.txt"  # the config that a person makes, to confirm a fault

# For each special argument: what a report says of it, and what a person passes in its place.
_ARGUMENTS = {
    "nothing": ("no argument on the command line", ""),
    "absent": ("the config file does not exist", "no-such-file.txt"),
    "folder": ("the config is a folder", "."),
    "binary": ("the config is a binary file", "/bin/sh"),
    "unreadable": ("the config has no read permission", TRY),
    "other-name": ("the config has another file name", TRY),
}
_IN_PLACE = {"folder": "OUTPUT_FILE is a folder", "old file": "OUTPUT_FILE exists already"}


def fields_of(template: Template, case: Case, log: str = "") -> dict[str, Any]:
    """Return the fields of a finding that tell which run showed it."""
    return {"configs": (config_in_short(template, case),), "command": command_for(template, case),
            "example": example_of(template, case, log)}


def config_in_short(template: Template, case: Case) -> str:
    """Return the lines in which the config differs from the project's, or what else is special."""
    if special := _special(template, case):
        return "  ".join(special)
    if case.is_own:
        return "  ".join([f"your own {template.name}", *_missing_lines(case.without)])
    config = config_for(template, case)
    if not case.is_valid and case.kind != "thin":
        return "  ".join(_lines_of(config, "WIDTH", "HEIGHT", "ENTRY", "EXIT"))
    own = {line.strip() for line in template.own_text.splitlines()}
    changed = [line.strip() for line in config.splitlines() if line.strip() not in own]
    kept = {setting.key for setting in settings(config)}
    gone = [each.key for each in settings(template.own_text) if each.key not in kept]
    if not (changed or gone):
        return f"the values of your {template.name}"
    is_whole = len(changed) == len(config.splitlines()) or not template.source
    rest = [] if is_whole else [f"(the rest as in {template.name})"]
    return "  ".join([*changed, *_missing_lines(gone), *rest])


def _special(template: Template, case: Case) -> list[str]:
    """Return what sets the case apart from a plain one with the same size and seed."""
    found = [f"an extra line: {line}" if line else "a blank line" for _, line in case.added]
    if case.mutation:
        found.append(_mutated_line(template, case, case.mutation[0]))
    if case.kind in ("unseeded", "seed-zero"):
        key = template.seed_key or "SEED"
        found.append(f"no {key} line" if case.seed is None else f"{key}=0")
    if case.argument in _ARGUMENTS:
        found.append(_ARGUMENTS[case.argument][0])
    if case.output and not case.is_own:
        found.append(f"OUTPUT_FILE={case.output}")
    if case.in_place:
        found.append(_IN_PLACE[case.in_place])
    if case.starts_twice:
        found.append("the second start in the same folder")
    if case.terminal != (COLUMNS, LINES):
        found.append(f"your own {template.name} in a terminal of %dx%d" % case.terminal)
    return found


def _mutated_line(template: Template, case: Case, key: str) -> str:
    usual = config_for(template, case.but(mutation=None)).splitlines()
    lines = config_for(template, case).splitlines()
    if changed := [line for line in lines if line not in usual]:
        return changed[0].strip()
    if len(lines) > len(usual):
        return f"two {key} lines"
    if len(lines) < len(usual):
        return f"no {key} line"
    return "  ".join(_lines_of("\n".join(lines), key))


def _missing_lines(keys: Sequence[str]) -> list[str]:
    return [f"(no {key} line)" for key in dict.fromkeys(keys) if key]


def _lines_of(config: str, *keys: str) -> list[str]:
    return [line.strip() for line in config.splitlines()
            if line.partition("=")[0].strip().upper() in keys]


def command_for(template: Template, case: Case) -> str:
    """Return shell commands that make this run when they are pasted in the project's folder."""
    argument = _ARGUMENTS[case.argument][1] if case.argument in _ARGUMENTS else TRY
    if case.is_own and not case.without:
        argument = shlex.quote(template.name)
    output = shlex.quote(case.output or template.output_name)
    start = f"python3 {PROGRAM} {argument}".strip()
    commands = []
    if argument == TRY:
        lines = shlex.join(config_for(template, case).splitlines())
        commands.append(f"printf '%s\\n' {lines} > {TRY}")
    if case.argument == "unreadable":
        return "\n".join([*commands, f"chmod 0 {TRY}; {start}; chmod 644 {TRY}"])
    if case.in_place == "folder":
        return "\n".join([*commands, f"rm -f {output}; mkdir {output}; {start}; rmdir {output}"])
    if case.in_place:
        commands.append(f"seq 1000 > {output}")
    # One line, so that the program does not read the second command as its input.
    return "\n".join([*commands, f"{start}; {start}" if case.starts_twice else start])


def example_of(template: Template, case: Case, log: str = "") -> Example:
    """Return the run as a report keeps it. Its steps say what the commands cannot do."""
    steps = []
    if case.terminal != (COLUMNS, LINES):
        steps.append("First make the terminal %dx%d." % case.terminal)
    if case.keys:
        steps.append(f"When the program waits, type: {case.keys}")
    if case.compared_with:
        steps.append("Copy the maze file, run the program again, and compare the two files.")
    elif case.is_valid and case.seed is None and not case.is_own:
        steps.append("This config has no seed, so you may need several tries.")
    config = config_for(template, case) if case.argument in ("config", "other-name",
                                                             "unreadable") else None
    return Example(case.label, config, log, replay=f"mazecheck --replay {case.label}", case=case,
                   steps="\n".join(steps))
