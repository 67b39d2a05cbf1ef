"""Which file builds the package, and how."""

import os
import re
import shlex

from .code import Code
from .folder import Folder

BUILD_FILES = ("pyproject.toml", "setup.py")


def build_file(folder: Folder, code: Code) -> str | None:
    """The one that is most likely the package's."""
    def rank(name: str) -> tuple[bool, bool, int, int]:
        text = folder.text(name)
        return (not names_mazegen(text),
                not re.search(r"\[(?:build-system|project|tool\.poetry|metadata)\]|setup\(", text),
                name.count("/"), BUILD_FILES.index(os.path.basename(name)))

    return min((name for name in folder.files if os.path.basename(name) in BUILD_FILES
                and code.is_theirs(name)), key=rank, default=None)


def names_mazegen(text: str) -> bool:
    return re.search(r"(?i)name\s*=\s*[\"']?mazegen", text) is not None


def how_to_build(folder: Folder, code: Code) -> str:
    """Return the command for this project. It removes what would stop `mypy .` afterwards."""
    home = os.path.dirname(build_file(folder, code) or "")
    inside = shlex.quote(home) + "/" if home else ""
    command = f"pip wheel --no-deps ./{inside}"
    if os.path.join(home, "build/") in folder.names:
        return command
    return f"{command} && rm -rf {inside}build"
