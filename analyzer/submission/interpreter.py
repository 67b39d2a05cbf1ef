"""The Python that runs submissions, and the files that it needs."""

import json
import os
import shutil
import subprocess
import sys
from typing import NamedTuple

from ..reading.errors import InputError

_QUESTION = """
import json, site, sys
print(json.dumps([sys.executable, sys.version_info[:2], [sys.prefix, sys.base_prefix],
                  site.getuserbase(), site.ENABLE_USER_SITE and site.USER_SITE]))
"""
_HINT = "name an interpreter of 3.10 or later with --python"


class Interpreter(NamedTuple):
    executable: str
    version: tuple[int, int]
    user_base: str  # where `pip install --user` puts things
    files: list[str]

    @property
    def name(self) -> str:
        return f"Python {self.version[0]}.{self.version[1]}"


def find_interpreter(command: str | None) -> Interpreter:
    """Asks the interpreter itself, since the command may be a shim."""
    path = shutil.which(command) if command else shutil.which("python3") or sys.executable
    if path is None:
        raise InputError(f"--python {command} is not a program that can be run", _HINT)
    try:
        # From /, since `-c` would import a json.py or a site.py that lies here.
        answer = subprocess.run(
            [os.path.abspath(path), "-c", _QUESTION], cwd="/", capture_output=True,
            stdin=subprocess.DEVNULL, timeout=60,
        ).stdout
        executable, (major, minor), prefixes, user_base, user_site = json.loads(
            answer.splitlines()[-1])
    except (OSError, ValueError, TypeError, IndexError, subprocess.TimeoutExpired):
        raise InputError(f"{path} does not answer like Python 3", _HINT) from None
    # Not the whole prefix, which can be a home folder or hold anything else.
    files = [os.path.join(prefix, part) for prefix in prefixes
             for part in ("bin", "lib", "lib64", "share/terminfo", "pyvenv.cfg")]
    files += [*_link_chain(executable), *([user_site] if user_site else [])]
    return Interpreter(executable, (major, minor), user_base, list(dict.fromkeys(files)))


def _link_chain(path: str) -> list[str]:
    """The folders through which a link to the real executable leads."""
    folders = [os.path.dirname(path)]
    while os.path.islink(path):
        path = os.path.normpath(os.path.join(folders[-1], os.readlink(path)))
        folders.append(os.path.dirname(path))
        if len(folders) > 40:
            break
    return [folder for folder in folders if os.path.basename(folder) == "bin"]
