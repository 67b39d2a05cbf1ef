"""Reading the arguments that make lint gives to flake8 and mypy."""

import os
import re
from collections.abc import Collection, Sequence
from fnmatch import fnmatch

from .tools import Call

# Each with the shortest start of it that mypy takes for it.
MYPY_FLAGS = {"--warn-return-any": "--warn-ret", "--warn-unused-ignores": "--warn-unused-i",
              "--ignore-missing-imports": "--ignore-m",
              "--disallow-untyped-defs": "--disallow-untyped-def",
              "--check-untyped-defs": "--check-u"}
MYPY_CONFIGS = ("mypy.ini", ".mypy.ini", "pyproject.toml", "setup.cfg")
FLAKE8_CONFIGS = (".flake8", "setup.cfg", "tox.ini")
SYNTAX_CODES = ("E999", "syntax")  # of flake8 and of mypy
_WITH_VALUE = re.compile(r"--(?:exclude|extend-\w+|config[\w-]*|python-\w+|max-[\w-]+|cache-dir"
                         r"|ignore|select|\w+-error-code|follow-imports|format|jobs)|-j")


def missing_flags(given: Collection[str]) -> list[str]:
    missing = [flag for flag, shortest in MYPY_FLAGS.items()
               if not any(word.startswith(shortest) and flag.startswith(word) for word in given)]
    if "--strict" in given:  # which has all of them but the one that relaxes
        return [flag for flag in missing if flag == "--ignore-missing-imports"]
    return missing


def targets_of(call: Call) -> list[str]:
    """The files and folders that it checks, from the project's root."""
    arguments = call.arguments
    named = [word.replace(".", "/") if before in ("-p", "-m") else word
             for before, word in zip(("", *arguments), arguments)
             if not word.startswith("-") and not _WITH_VALUE.fullmatch(before)]
    return [os.path.normpath(os.path.join(call.folder, word)) for word in named or ["."]]


def _excludes(call: Call, file: str) -> bool:
    words = [part for word in call.arguments for part in word.split("=", 1)]
    values = [value[:500] for option, value in zip(words, words[1:]) if option.endswith("exclude")]
    if call.tool == "mypy":  # a pattern of theirs is never run; its names are enough
        return any(name in f"/{file}" for value in values
                   for name in re.findall(r"\.?\w[\w./-]*", value.replace("\\", "")))
    parts = file.split("/")
    places = [*parts, *("/".join(parts[:n + 1]) for n in range(len(parts)))]
    return any(fnmatch(place, os.path.normpath(pattern.strip())) for value in values
               for pattern in value.split(",") if pattern.strip() for place in places)


def reaches(file: str, calls: Sequence[Call]) -> bool:
    """Whether one of these calls checks a file."""
    return any(not _excludes(call, file) and any(
        target in (".", file, file.removesuffix(".py")) or file.startswith(f"{target}/")
        for target in targets_of(call)) for call in calls)
