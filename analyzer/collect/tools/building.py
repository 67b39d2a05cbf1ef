"""Building a wheel as `python -m build` does, from a folder or from a source archive."""

import glob
import os
import re
from collections.abc import Mapping
from typing import NamedTuple

from ...evidence.build_file import BUILD_FILES
from ...evidence.python import Interpreter
from ...model.errors import InputError
from ...model.toml import table_at, toml_or_nothing
from ...running.runner import Printed
from ...running.server import Server
from .. import requirements
from .toolbox import TOOLS, Toolbox

_UNPACK = "import sys, tarfile; tarfile.open(sys.argv[1]).extractall(sys.argv[2])"


class Failure(Exception):
    """A tool has failed at a step on the way from the sources to imported modules."""

    def __init__(self, doing: str, printed: Printed) -> None:
        errors = re.findall(r"(?m)^[\w.]*(?:Error|ERROR|error)\b.*", printed.text)
        self.said = next((line[:200] for line in reversed(errors)
                          if "Backend subprocess" not in line), "")
        self.printed = printed
        super().__init__(": ".join(filter(None, (f"{doing} {printed.trouble or 'failed'}",
                                                 self.said))))


class Built(NamedTuple):
    wheel: str  # in the copy's temporary folder
    sdist_failure: str = ""


def _builder(pyproject: str, toolbox: Toolbox) -> Interpreter:
    listed = table_at(toml_or_nothing(pyproject), "build-system").get("requires")
    wanted = requirements.parse(listed if isinstance(listed, list) else ())
    if wanted.keys() <= set(TOOLS) and not any("<" in each or "==" in each
                                               for each in wanted.values()):
        return toolbox.python_with(["build", "setuptools"])
    more = [name + versions
            for name, versions in wanted.items() if not requirements.is_never(name)]
    if "setuptools" in wanted and "wheel" not in wanted:
        more.append("wheel")
    return toolbox.python_with(["build"], ["build", *more])


def build_wheel(
    toolbox: Toolbox, server: Server, source: str, pyproject: str, via_sdist: bool = False
) -> Built:
    """Raises Failure. `pyproject` is the text of that file, which names the backend."""
    python, sdist_failure = _builder(pyproject, toolbox), ""
    for options in ([], ["--wheel"]) if via_sdist else (["--wheel"],):
        printed = toolbox.run_module(server, python, "build", *options, "--no-isolation", "-x",
                                     "--outdir", f"{server.temp}/built", source,
                                     SETUPTOOLS_SCM_PRETEND_VERSION="1.0")  # the copy has no .git
        wheels = glob.glob(f"{glob.escape(server.workspace.temp)}/built/*.whl")
        if printed.code == 0 and wheels and not os.path.islink(wheels[0]):
            return Built(f"built/{os.path.basename(wheels[0])}", sdist_failure)
        sdist_failure = str(Failure("building it", printed))
        if printed.trouble:
            break
    raise Failure("building it", printed)


def build_archive(toolbox: Toolbox, server: Server, name: str,
                  files: Mapping[str, bytes]) -> Built:
    """As pip does with a source archive, whose `files` have been read and found harmless."""
    top = min((file for file in files if os.path.basename(file) in BUILD_FILES),
              key=lambda file: file.count("/"), default=None)
    if top is None:
        raise InputError("holds no pyproject.toml or setup.py, so pip cannot install it")
    home = os.path.dirname(top)
    toolbox.run(server, server.host.python.executable, "-I", "-c", _UNPACK, name,
                f"{server.temp}/source")
    pyproject = files.get(os.path.join(home, BUILD_FILES[0]), b"").decode(errors="replace")
    return build_wheel(toolbox, server, f"{server.temp}/source/{home}", pyproject)
