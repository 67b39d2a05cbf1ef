"""Telling a tool's failure that is this machine's from one that is the project's."""

import re

from ...running import tunnel as tunnels
from ...running.account import Printed
from ...running.tunnel import Tunnel

# What an evaluator's machine may have. Any other missing command is the project's own slip.
_PROGRAMS = (r"python3\.\d+|pip3\.\d+|uvx?|poetry|pipx|virtualenv|conda|mamba|pyenv|sudo|apt|"
             r"apt-get|dnf|brew|curl|wget|git|unzip|cmake|gcc|cc|clang|glslc|pkg-config|pdb3|"
             r"py3?clean|zsh")
_CAUSES = {
    rf"(?: |/usr/(?:local/)?bin/)({_PROGRAMS}): (?:(?:[Cc]ommand )?not found|No such file)":
        "it calls {}, which the sandbox does not have",
    r"(?i)requires a different Python|No interpreter found|not supported by the project|"
    r"incompatible with the project's Python|Python versions? .{0,40}(?:is required|compatible)":
        "it needs another version of Python",
    r"(?m)^sudo: |^E: |ensurepip is not|externally.managed|\.h: No such file|"
    r"cannot open shared object file|"
    r"command '[\w/+-]+' failed|Read-only file system|Permission denied: '/|cross-device link":
        "it needs a system package, or rights that the sandbox does not give",
    r"not a git repository": "it needs the project's .git folder, which the copy does not have",
    r"Inappropriate ioctl|/dev/tty": "it needs a terminal",
    r"Could not resolve host|name resolution|Network is unreachable|unable to resolve host":
        "it needs the network, and mazecheck lets it reach only the package index",
}
_INDEX_FAILS = re.compile(
    r"(?i)timed out|ReadTimeout|(?:HTTP error|status[\w ]*\(?|too many) (?:40[13]|429|5\d\d)|"
    r"Connection (?:reset|aborted|broken)|IncompleteRead|certificate verify|peer certificate")
_WANTS_THE_INDEX = re.compile(r"No matching distribution|[Nn]etwork|offline|onnect")
_SEARCHED_CHARACTERS = 4000  # at the end of a tool's output


def index_trouble(printed: Printed, tunnel: Tunnel | None) -> str:
    """Return why a tool's failure may be gone next time, or '' if nothing suggests that.

    The reason is a failing package index or one of our limits, in words that follow "because".
    """
    if tunnel and not (tunnel.failure or tunnel.is_full):
        tunnel.ask_index()  # HTTPS hides the index's answers from the tunnel
    if tunnel and tunnel.failure:
        return f"the package index does not answer properly ({tunnel.failure})"
    if printed.limit:
        return f"it {printed.limit}"
    if tunnel and not tunnel.is_full and (found := _INDEX_FAILS.search(printed.text)):
        return f"the package index does not answer properly ({found[0]})"
    return ""


def lasting_obstacle(printed: Printed, tunnel: Tunnel | None, why_offline: str) -> str:
    """Return why a tool's failure is due to the sandbox or this machine, or '' if it is not.

    The words follow "because". `why_offline` is the reason to give if the tool wanted the network.
    """
    if tunnel and tunnel.is_full:
        return f"it downloads more than {tunnels.MOST_DOWNLOADED >> 20} MiB"
    if tunnel and tunnel.refused:
        return f"it needs {tunnel.refused}, and mazecheck lets it reach only the package index"
    for words, cause in _CAUSES.items():
        if found := re.search(words, printed.text[-_SEARCHED_CHARACTERS:]):
            return cause.format(*found.groups())
    return why_offline if _WANTS_THE_INDEX.search(printed.text) else ""
