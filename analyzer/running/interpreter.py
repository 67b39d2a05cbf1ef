"""The Pythons of this machine, and the files that each needs."""

import glob
import json
import os
import re
import shutil
import sys
from functools import cache

from ..evidence.python import OLDEST, Interpreter
from ..model.errors import InputError
from .trusted import run_trusted

_QUESTION = """
import json, site, sys
print(json.dumps([sys.executable, sys.version_info[:3], [sys.prefix, sys.base_prefix],
                  site.getuserbase(), site.ENABLE_USER_SITE and site.USER_SITE,
                  [path for path in sys.path if path.endswith("-packages")],
                  getattr(sys, "_base_executable", sys.executable)]))
"""
_HINT = "Name a Python of 3.10 or later with --python."
_MANAGED = ("~/.pyenv/versions/3.*/bin", "~/.local/share/uv/python/cpython-3.*/bin",
            "/opt/hostedtoolcache/Python/3.*/*/bin")
_MOST_LINKS = 40  # in a chain; Linux follows no more


def find_interpreter(command: str | None) -> Interpreter:
    """Return the Python that a command names; or with no command, python3 if it is new enough."""
    path = shutil.which(command) if command else shutil.which("python3") or sys.executable
    if path is None:
        raise InputError(f"--python {command} is not a program that can be run", _HINT)
    python = _described(os.path.abspath(path))
    if not command and python.version < OLDEST:  # as on a stock Mac
        return _described(sys.executable)
    return python


@cache
def _described(path: str) -> Interpreter:
    """Start the Python at `path`, and return its version and the files that it needs.

    The path alone cannot tell these, because it may be a wrapper script, as with pyenv.
    """
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    answer = run_trusted([path, "-c", _QUESTION], environment=environment).out
    try:
        executable, (major, minor, micro), prefixes, user_base, user_site, sites, base = (
            json.loads(answer.splitlines()[-1]))
    except (ValueError, TypeError, IndexError):
        raise InputError(f"{path} does not answer like Python 3", _HINT) from None
    # Not the whole prefix, which can be a home folder or hold anything else. uv keeps a Python
    # behind a linked folder, so each place counts under both of its names.
    files = [os.path.join(place, part) for prefix in prefixes
             for place in (prefix, os.path.realpath(prefix))
             for part in ("bin", "lib", "lib64", "include", "share/terminfo", "pyvenv.cfg")]
    files += [*_link_chain(executable), *([user_site] if user_site else [])]
    virtual = prefixes[0] if prefixes[0] != prefixes[1] else ""
    return Interpreter(
        executable=executable, version=(major, minor, micro), user_base=user_base,
        files=tuple(dict.fromkeys(files)), sites=tuple(sites),
        base=os.path.realpath(base) if virtual else executable, virtual=virtual)


def _link_chain(path: str) -> list[str]:
    """Return the folders through which a link to the real executable leads."""
    folders = [os.path.dirname(path)]
    while os.path.islink(path):
        path = os.path.normpath(os.path.join(folders[-1], os.readlink(path)))
        folders.append(os.path.dirname(path))
        if len(folders) > _MOST_LINKS:
            break
    return [folder for folder in folders if os.path.basename(folder) == "bin"]


@cache
def installed_pythons() -> list[Interpreter]:
    """Return one Python of each minor version from 3.10 on, the oldest first."""
    folders = [folder for folder in os.get_exec_path() if os.path.isabs(folder)]
    folders += [path for pattern in _MANAGED for path in glob.glob(os.path.expanduser(pattern))]
    found: dict[int, Interpreter] = {}
    for folder in sorted(folders, key=lambda folder: folder.endswith("shims")):
        for path in glob.glob(os.path.join(glob.escape(folder), "python3.[1-9][0-9]")):
            minor = int(re.findall(r"\d+", path)[-1])
            if minor not in found:
                try:
                    found[minor] = find_interpreter(path)
                except InputError:
                    continue  # such as a shim for a version that is not switched on
    return [found[minor] for minor in sorted(found)]
