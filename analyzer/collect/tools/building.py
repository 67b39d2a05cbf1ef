"""Building a wheel as `python -m build` does, from a folder or from a source archive."""

import glob
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ...evidence.build_file import BUILD_FILES
from ...evidence.tools import Failure
from ...model.errors import Unavailable
from ...model.toml import table_at, toml_or_nothing
from ...running.account import Account, Printed
from ...running.environments import is_plain
from ...running.transcript import tail
from ...running.tunnel import Tunnel
from .obstacles import index_trouble, lasting_obstacle
from .toolbox import TOOLS, Toolbox

_UNPACK = "import sys, tarfile; tarfile.open(sys.argv[1]).extractall(sys.argv[2])"
_LONGEST_ERROR = 200  # characters


class Built(NamedTuple):
    wheel: str  # in the account's temporary folder
    sdist_failure: str = ""  # the error, if a wheel could be built only without a source archive


def last_error(text: str) -> str:
    """Return the last line of a tool's output that names an error, or else its last line."""
    errors: list[str] = re.findall(r"(?m)^[\w.]*(?:Error|ERROR|error)\b.*", text)
    for line in reversed(errors):
        if "Backend subprocess" not in line:
            return line[:_LONGEST_ERROR]
    return tail(text).rpartition("\n")[2]


def _needed_for(pyproject: str) -> list[str]:
    """Return the packages that building needs, given the text of a pyproject.toml."""
    listed = table_at(toml_or_nothing(pyproject), "build-system").get("requires")
    wanted = [str(each).replace(" ", "") for each in listed] if isinstance(listed, list) else []
    if all(each.partition(">=")[0] in TOOLS and "<" not in each for each in wanted):
        return list(TOOLS)
    return ["build", *filter(is_plain, wanted)]


def build_wheel(toolbox: Toolbox, account: Account, source: str, pyproject: str,
                via_sdist: bool = False) -> Built:
    """Build a wheel from the folder `source` and return it, or raise Failure.

    `pyproject` is the text of its pyproject.toml. With `via_sdist`, a source archive is built
    first and the wheel from that, as plain `python -m build` does.
    """
    def build(wanted: list[str], tunnel: Tunnel | None, *options: str) -> tuple[str, Printed]:
        """Run `build` once. Return the wheel's name, or '' if there is none, and the output."""
        printed = toolbox.run_module(
            account, toolbox.python_with("build", wanted), "build", *options, "--outdir",
            f"{account.inside.temp}/built", source, tunnel=tunnel)
        wheels = glob.glob("built/*.whl", root_dir=account.folders.temp)
        is_built = printed.code == 0 and wheels and account.holds(
            os.path.join(account.folders.temp, wheels[0]))
        return wheels[0] if is_built else "", printed

    # A backend from the cache is far quicker. If that fails, only the real build may accuse.
    first = [] if via_sdist else ["--wheel"]
    shortcut = ["--no-isolation", "--skip-dependency-check"]
    printed = Printed(1, "")
    with suppress(Unavailable):
        wheel, printed = build(_needed_for(pyproject), None, *first, *shortcut)
        if wheel:
            return Built(wheel)
    tunnel = None if printed.limit else toolbox.tunnel()
    isolation = [] if tunnel else shortcut
    if not printed.limit:
        wheel, printed = build(list(TOOLS), tunnel, *first, *isolation)
        if wheel:
            return Built(wheel)
        if via_sdist and (wheel := build(list(TOOLS), tunnel, "--wheel", *isolation)[0]):
            return Built(wheel, last_error(printed.text))
    obstacle = index_trouble(printed, tunnel) or lasting_obstacle(printed, tunnel,
                                                                  toolbox.why_offline)
    if not tunnel and "is not available" in printed.text:  # its backend
        obstacle = obstacle or toolbox.why_offline
    if obstacle:
        raise Failure(f"The build was not checked, because {obstacle}.", is_unchecked=True)
    raise Failure("The package does not build.", last_error(printed.text))


def build_archive(toolbox: Toolbox, account: Account, name: str,
                  files: Mapping[str, bytes]) -> Built:
    """Unpack the source archive `name`, and return the wheel built from it, as pip would.

    `files` is what `read_archive` has returned for it. Raise Failure if it does not build.
    """
    top = min((file for file in files if os.path.basename(file) in BUILD_FILES),
              key=lambda file: file.count("/"), default=None)
    if top is None:
        raise Failure("The archive holds no pyproject.toml or setup.py, so pip cannot install it.")
    home, source = os.path.dirname(top), f"{account.inside.temp}/source"
    toolbox.run(account, toolbox.python.base, "-I", "-c", _UNPACK, name, source)
    pyproject = files.get(os.path.join(home, BUILD_FILES[0]), b"").decode(errors="replace")
    return build_wheel(toolbox, account, f"{source}/{home}", pyproject)
