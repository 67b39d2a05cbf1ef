"""What make knows of a Makefile. No rule of it is ever run."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from typing import NamedTuple

from ...model.errors import Unavailable
from ..folder import Folder
from .toolbox import Toolbox

_SHARE = 1 / 12  # of a tool's time: make only reads
_MOST_LINES = 5000  # of a dry run
_NO_GOAL = "mazecheck-no-goal"
_TARGET = re.compile(r"([^\s#:=][^:=]*)::?(?!=)(.*)")
_ERROR = re.compile(r"(?m)^(?:[^:\n]+:(\d{1,9})|make): \*\*\* (.*?)\.  Stop\.")
_NOT_ITS_FAULT = re.compile(f"No rule to make target .{_NO_GOAL}")
_SEPARATORS = {"&&", "||", ";", "|", "&", "(", ")", "{", "}", "then", "else", "do", "if", "!"}


class Command(NamedTuple):
    words: tuple[str, ...]
    is_swallowed: bool  # its failure does not fail the rule

    def arguments_of(self, tool: str) -> tuple[str, ...] | None:
        """If it runs the tool: directly, by a path, or through python -m, uv run and the like."""
        if not self.words or {"echo", "printf", "install", "add", "which", "command", "test", "[",
                              "rm", "find", "show"} & set(self.words[:4]):
            return None
        names = [os.path.basename(word) for word in self.words]
        return next((self.words[n + 1:] for n, name in enumerate(names)
                     if name == tool and names[n - 1] != "--with"), None)


class Makefile(NamedTuple):
    name: str | None
    error: tuple[str, int | None] | None = None  # why make cannot read it, and the line
    recipes: dict[str, list[str]] = {}  # of each target that does something
    lint: tuple[Command, ...] = ()  # all that `make lint` would run

    def commands_of(self, tool: str) -> list[tuple[Command, tuple[str, ...]]]:
        return [(command, arguments) for command in self.lint
                if (arguments := command.arguments_of(tool)) is not None]


def read_database(text: str) -> dict[str, list[str]]:
    """The targets that have a recipe or a prerequisite, from `make -p`."""
    recipes: dict[str, list[str]] = {}
    files = text.rpartition("\n# Files\n")[2].partition("\n# files hash-table stats")[0]
    for block in files.split("\n\n") if "\n# Files\n" in text else ():
        lines = block.strip("\n").split("\n")
        rules = [rule for line in lines if (rule := _TARGET.fullmatch(line))
                 and "=" not in rule[2]]
        if rules and "# Not a target:" not in lines:
            start = next((n for n, line in enumerate(lines) if "recipe to execute" in line
                          or "commands to execute" in line), None)
            if start is not None or rules[0][2].strip():
                recipes.setdefault(rules[0][1].strip(), []).extend(
                    [] if start is None else [line.strip() for line in lines[start + 1:]])
    return recipes


def split_commands(script: str, ignored: tuple[str, ...] = ()) -> Iterator[Command]:
    """`ignored` are the tools whose lines start with '-' in the Makefile."""
    for line in re.sub(r"\\\r?\n", " ", script).split("\n")[:_MOST_LINES]:
        lexer = shlex.shlex(line[:20_000], posix=True, punctuation_chars=";&|()")
        lexer.whitespace_split = True
        try:
            tokens = list(lexer)
        except ValueError:
            tokens = line.split()
        words: list[str] = []
        for n, token in enumerate([*tokens, ";"]):
            if token not in _SEPARATORS:
                words.append(token)
                continue
            rest = tokens[n + 1:]
            is_swallowed = "--exit-zero" in words or any(map(" ".join(words).count, ignored)) or (
                token == "||" and not {"exit", "false"} & set(rest) or rest[:2] == ["exit", "0"])
            if words[1:2] == ["-c"] and words[0].endswith("sh") and len(words) > 2:
                yield from split_commands(words[2], ignored)
            elif words:
                yield Command(tuple(words), is_swallowed)
            words = []


def read_makefile(folder: Folder, toolbox: Toolbox) -> Makefile:
    if not (name := folder.makefile):
        return Makefile(None)
    if not (make := shutil.which("make")):
        raise Unavailable("make is not installed", "install GNU make")
    with toolbox.bench(also=[os.path.realpath(make)]) as bench:
        def run(*arguments: str) -> str:
            printed = bench.run(os.path.realpath(make), *arguments, share=_SHARE, LC_ALL="C")
            if printed.trouble:
                raise Unavailable(f"make, which was only reading {name}, {printed.trouble}",
                                  "look for a $(shell ...) that hangs")
            return printed.text

        database = run("-prRq", _NO_GOAL)
        toolbox.versions |= {f"make {v}" for v in re.findall(r"# GNU Make ([\d.]+)", database)[:1]}
        for line, message in _ERROR.findall(database):
            if not _NOT_ITS_FAULT.match(message):
                return Makefile(name, (message, int(line) if line else None))
        recipes = read_database(database)
        script = run("-nBk", "--no-print-directory", "lint") if "lint" in recipes else ""
    if "lint" in recipes and "not remade because of errors" in script:
        script += "\n".join(line.lstrip("@-+") for line in recipes["lint"])
    ignored = tuple(tool for tool in ("flake8", "mypy") if any(
        re.match(rf"(?i)@?-.*{tool}", line) for line in recipes.get("lint", ())))
    return Makefile(name, None, recipes,
                    tuple(_with_scripts(split_commands(script, ignored), folder)))


def _with_scripts(commands: Iterator[Command], folder: Folder) -> Iterator[Command]:
    for command in commands:
        yield command
        for word in command.words[:2]:
            if word.endswith(".sh"):
                yield from split_commands(folder.text(os.path.normpath(word)))
