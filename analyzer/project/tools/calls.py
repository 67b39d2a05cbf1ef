"""Reading the arguments that a Makefile gives to a linter."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatch

MYPY_FLAGS = ("--warn-return-any", "--warn-unused-ignores", "--ignore-missing-imports",
              "--disallow-untyped-defs", "--check-untyped-defs")
_WITH_VALUE = re.compile(r"--(?:exclude|extend-\w+|config[\w-]*|python-\w+|max-[\w-]+|cache-dir"
                         r"|ignore|select|\w+-error-code|follow-imports|format|jobs)|-j")


def targets_of(arguments: Sequence[str]) -> list[str]:
    """The files and folders among them."""
    return [os.path.normpath(word) for before, word in zip(("", *arguments), arguments)
            if not word.startswith("-") and not _WITH_VALUE.fullmatch(before)
            and not re.search(r"[<>$`]|^\d$", word)]


def reaches(file: str, calls: Sequence[Sequence[str]]) -> bool:
    """Whether one of these calls checks a file."""
    for arguments in calls:
        words = [part for word in arguments for part in word.split("=", 1)]
        # Names out of a list or a pattern: a pattern of theirs is never run.
        excluded = {name for option, value in zip(words, words[1:]) if option.endswith("exclude")
                    for name in re.findall(r"[\w.-]+", value.replace("\\", ""))}
        if excluded.isdisjoint([*file.split("/"), os.path.basename(file)[:-3]]) and any(
            target == "." or f"{file}/".startswith(f"{target}/") or fnmatch(file, target[:100])
            for target in targets_of(arguments) or ["."]
        ):
            return True
    return False
