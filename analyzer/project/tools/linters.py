"""What flake8 and mypy say of a project's own code."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...model.errors import Unavailable
from ...running.stage import Printed
from ...running.transcript import tail
from ..code import Code
from ..folder import Folder
from ..newer import may_be_newer_syntax
from ..pythons import too_old
from .calls import MYPY_FLAGS, reaches, targets_of
from .make import Makefile
from .toolbox import Toolbox

_LAYOUT_FLAGS = frozenset(("--explicit-package-bases", "--namespace-packages"))
_FLAKE8_FORM = "--format=%(path)s:%(row)d:%(col)d: %(text)s  [%(code)s]"
_COMPLAINT = re.compile(
    r"(?m)^(?P<file>[^\n:]+):(?:(?P<line>\d{1,9}):)?(?:(?P<column>\d{1,9}):)?(?:\d+:\d+:)? "
    r"(?!note:|warning:)(?:error: )?(?P<text>.*?)(?:  \[(?P<code>[\w-]+)\])?$")


class Complaint(NamedTuple):
    file: str
    line: int | None
    column: int | None
    code: str
    text: str
    doubt: str = ""  # why the student may not see it


class Lint(NamedTuple):
    files: int
    complaints: Sequence[Complaint] = ()


def complaints_in(printed: str, code: Code) -> list[Complaint]:
    found = (Complaint(os.path.normpath(each["file"]), each["line"] and int(each["line"]) or None,
                       each["column"] and int(each["column"]) or None, each["code"] or "",
                       each["text"][:300]) for each in _COMPLAINT.finditer(printed))
    theirs = set(code.files)
    return [complaint for complaint in found if complaint.file in theirs]


def _broken(tool: str, printed: Printed) -> Unavailable:
    return Unavailable(f"{tool} {printed.trouble or 'could not check the project'}",
                       f"run {tool} yourself to see why", tail(printed.text))


def _require_new_enough(complaints: Sequence[Complaint], folder: Folder, toolbox: Toolbox) -> None:
    """A syntax error is no evidence while a newer Python might read the file."""
    pythons = toolbox.pythons()
    for each in complaints:
        if each.code in ("E999", "syntax") and pythons.base.version < (3, 12):
            line = "".join(folder.text(each.file).split("\n")[(each.line or 1) - 1:][:1])
            if may_be_newer_syntax(f"{line}\n{each.text}") and not pythons.has_newer:
                raise too_old(pythons.base, None, f"{each.file}: {each.text}")


def run_flake8(folder: Folder, code: Code, toolbox: Toolbox) -> Lint:
    if not code.files:
        raise Unavailable("there is no Python file", is_harmless=True)
    common = (_FLAKE8_FORM, "--jobs=1", "--color=never")
    with toolbox.bench(toolbox.python_with(["flake8"])) as bench:
        plain = bench.run_module("flake8", "--isolated", *common, "--",
                                 *(f"./{name}" for name in code.files))
        complaints = complaints_in(plain.text, code)
        if plain.code and not complaints or plain.trouble:
            raise _broken("flake8", plain)
        theirs = bench.run_module("flake8", *common, ".") if complaints else plain
    _require_new_enough(complaints, folder, toolbox)
    # A config that flake8 cannot read hides nothing.
    is_read = theirs.code == 0 or _COMPLAINT.search(theirs.text) and "Traceback" not in theirs.text
    shown = {each[:4] for each in (complaints_in(theirs.text, code) if is_read else complaints)}
    schools = {source.name for source in code.sources if source.is_schools}
    return Lint(len(code.files), [
        each._replace(doubt="in the school's own script" if each.file in schools
                      else "" if each[:4] in shown else "that your flake8 config hides")
        for each in complaints])


def run_mypy(
    folder: Folder, code: Code, toolbox: Toolbox, makefile: Callable[[], Makefile]
) -> Lint:
    if not code.files:
        raise Unavailable("there is no Python file", is_harmless=True)
    calls: list[tuple[str, ...]] = []
    with suppress(Unavailable):
        calls = [arguments for _, arguments in makefile().commands_of("mypy")]
    program = toolbox.pythons().program
    others = [name for name in folder.files if name.endswith(".py") and not code.is_theirs(name)]
    common = [*MYPY_FLAGS, "--cache-dir", os.devnull, "--no-pretty", "--show-error-codes",
              "--show-column-numbers", "--hide-error-context", "--no-color-output",
              "--python-executable", program.executable,
              *(f"--exclude=^{re.escape(name)}$" for name in others[:500])]
    # `mypy .` stops at two modules of one name, so a project may have to name its files.
    attempts = [["."], *([*targets_of(call), *_LAYOUT_FLAGS.intersection(call)] for call in calls),
                ["--explicit-package-bases", "."]]
    with toolbox.bench(toolbox.python_with(["mypy"]), program.files) as bench:
        for targets in attempts:
            printed = bench.run_module("mypy", *common, *targets, also=program.sites)
            complaints = complaints_in(printed.text, code)
            if printed.trouble or printed.code != 2 or any(c.code == "syntax" for c in complaints):
                break
    if printed.trouble or printed.code not in (0, 1) and not complaints:
        raise _broken("mypy", printed)
    _require_new_enough(complaints, folder, toolbox)
    absent = [name for name in code.foreign(code.sources) if not program.has(name)]
    return Lint(len(code.files), [
        each._replace(doubt=_mypy_doubt(each, code, calls, absent, printed.code == 2))
        for each in (complaints if printed.code else ())])


def _mypy_doubt(
    complaint: Complaint, code: Code, calls: Sequence[Sequence[str]], absent: Sequence[str],
    is_stopped: bool,
) -> str:
    source = next((each for each in code.sources if each.name == complaint.file), None)
    if source and source.is_schools:
        return "in the school's own script"
    if complaint.code in ("syntax", "no-untyped-def"):
        return ""
    if is_stopped:
        return "that stops mypy before it checks anything"
    if not reaches(complaint.file, calls):
        return "in a file that make lint does not check"
    needed = [name for name in absent if name != "pytest" or source and source.is_test]
    return f"that may go away with {needed[0]} installed" if needed else ""
