"""When two names mean one project."""

import hashlib
import os
import re

_URL = re.compile(r"(?:[\w+.-]+://(?:[^/@]*@)?([^/:]+)(?::\d*)?/"  # as for https
                  r"|(?:[^/@:]+@)?([^/:]+):(?!//))(.*)")  # as for scp


def place_of(path: str) -> str:
    """Return a digest of the URL or the folder, as the files of formats 1 and 2 are named."""
    place = path if ":" in path and not os.path.exists(path) else os.path.realpath(path)
    return hashlib.sha256(os.fsencode(place)).hexdigest()[:8]


def remote_of(url: str, prefix: str = "") -> str:
    """Return the same text however a remote is spelt. `prefix` is a folder of the repository."""
    if found := _URL.fullmatch(url):
        name = f"{found[1] or found[2]}/{found[3].strip('/')}".casefold()
    elif url.startswith(("/", "file://")):
        name = os.path.realpath(url.removeprefix("file://"))
    else:
        return ""  # a relative one is another repository for each clone
    return name.removesuffix(".git").rstrip("/") + f"//{prefix}" * bool(prefix)
