"""What flake8 and mypy say of a project's own code, at the versions that it pins."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from packaging.specifiers import SpecifierSet

from ...evidence.code import Code, Source
from ...evidence.folder import Folder
from ...evidence.lint_calls import MYPY_FLAGS, reaches, targets_of
from ...evidence.newer import may_be_newer_syntax
from ...evidence.project import maybe, need
from ...evidence.python import Interpreter, Pythons, too_old
from ...evidence.tools import Call, Complaint, Lint, MakeRecord
from ...model.errors import Unavailable
from ...running.runner import Printed
from ...running.transcript import tail
from ..project import Project
from ..requirements import Declared, declared_in
from .mypy_cache import config_with_plugins, warm_cache
from .toolbox import Toolbox

_LAYOUT_FLAGS = frozenset(("--explicit-package-bases", "--namespace-packages"))
_FLAKE8_FORM = "--format=%(path)s:%(row)d:%(col)d: %(text)s  [%(code)s]"
_FLAKE8_CONFIGS = (".flake8", "setup.cfg", "tox.ini")
_COMPLAINT = re.compile(
    r"(?m)^(?P<file>[^\n:]+):(?:(?P<line>\d{1,9}):)?(?:(?P<column>\d{1,9}):)?(?:\d+:\d+:)? "
    r"(?!note:|warning:)(?:error: )?(?P<text>.*?)(?:  \[(?P<code>[\w-]+)\])?$")
_BY_PYTHON = ("E999", "F821", "syntax", "name-defined")  # what its version can decide
_SCHOOLS = "in the school's own script"


class Subject(NamedTuple):
    """What a linter is run on."""

    folder: Folder
    code: Code
    pythons: Pythons
    declared: Declared


def complaints_in(printed: str, files: Sequence[str]) -> list[Complaint]:
    found = (Complaint(os.path.normpath(each["file"]), each["line"] and int(each["line"]) or None,
                       each["column"] and int(each["column"]) or None, each["code"] or "",
                       each["text"][:300]) for each in _COMPLAINT.finditer(printed))
    wanted = set(files)
    return [complaint for complaint in found if complaint.file in wanted]


def _broken(tool: str, printed: Printed) -> Unavailable:
    return Unavailable(f"{tool} {printed.trouble or 'could not check the project'}",
                       f"run {tool} yourself to see why", tail(printed.text))


def _python_for(tool: str, subject: Subject, toolbox: Toolbox) -> Interpreter:
    """With the version and the plugins that the project asks for; or else the newest."""
    if not subject.code.files:
        raise Unavailable("there is no Python file", is_harmless=True)
    plugins = [name + versions for name, versions in subject.declared.items()
               if name.startswith(f"{tool}-") and name != "mypy-extensions"]
    newest = toolbox.python_with([tool])
    if not plugins and _is_as_pinned(tool, newest, subject):
        return newest
    try:
        return toolbox.python_with([tool], [tool + subject.declared.get(tool, ""), *plugins])
    except Unavailable:
        return newest


def _is_as_pinned(tool: str, python: Interpreter, subject: Subject) -> bool:
    return SpecifierSet(subject.declared.get(tool, "")).contains(python.version_of(tool) or "0",
                                                                 prereleases=True)


def _python_doubt(complaint: Complaint, subject: Subject) -> str:
    """flake8 and mypy judge by the Python that runs them. Raises Unavailable if that decides."""
    pythons = subject.pythons
    if complaint.code in ("E999", "syntax") and pythons.base.version < (3, 12):
        lines = subject.folder.text(complaint.file).split("\n")
        line = "".join(lines[(complaint.line or 1) - 1:][:1])
        if may_be_newer_syntax(f"{line}\n{complaint.text}") and not pythons.has_newer:
            raise too_old(pythons.base, None, f"{complaint.file}: {complaint.text}")
    if complaint.code in _BY_PYTHON and pythons.declared > pythons.base.version[:2]:
        return "that Python %d.%d, which the project asks for, may not give" % pythons.declared
    return ""


def _subject(project: Project) -> Subject:
    return Subject(project.folder, project.code, need(project.pythons),
                   declared_in(project.folder))


def run_flake8(project: Project) -> Lint:
    subject, toolbox = _subject(project), need(project.toolbox)
    folder, code = subject.folder, subject.code
    python = _python_for("flake8", subject, toolbox)
    common = (_FLAKE8_FORM, "--jobs=1", "--color=never")
    others = list(filter(code.is_mlx, folder.files))
    with toolbox.copy() as server:
        plain = toolbox.run_module(server, python, "flake8", "--isolated", *common, "--",
                                   *(f"./{name}" for name in code.files))
        complaints = complaints_in(plain.text, code.files)
        if plain.code and not complaints or plain.trouble:
            raise _broken("flake8", plain)
        theirs = plain
        if complaints or others:
            theirs = toolbox.run_module(server, python, "flake8", *common, ".")
    # A config that flake8 cannot read hides nothing.
    is_read = theirs.code == 0 or _COMPLAINT.search(theirs.text) and "Traceback" not in theirs.text
    shown = {each[:4]
             for each in (complaints_in(theirs.text, code.files) if is_read else complaints)}
    return Lint(len(code.files),
                [each._replace(doubt=_flake8_doubt(each, subject, each[:4] in shown))
                 for each in complaints],
                _also_read(folder, complaints_in(theirs.text, others)))


def _flake8_doubt(complaint: Complaint, subject: Subject, is_shown: bool) -> str:
    if Source(complaint.file).is_schools:
        return _SCHOOLS
    if not re.fullmatch(r"[EWFC]\d+", complaint.code):
        return "from a plugin, which the evaluator's flake8 may lack"
    if not is_shown:
        return "that your flake8 config hides"
    return _python_doubt(complaint, subject)


def _also_read(folder: Folder, complaints: Sequence[Complaint]) -> list[tuple[str, str]]:
    config = "".join(map(folder.text, _FLAKE8_CONFIGS))
    doubts = [(f"`flake8 .` would also read the environment {name}, which is committed",
               f"git rm -r --cached {name}, and add {name} to .gitignore")
              for name in folder.committed_environments if name.strip("/") not in config]
    if complaints:
        place = os.path.dirname(complaints[0].file) or complaints[0].file
        doubts.append((f"`flake8 .` also reads {place}, and finds {len(complaints)} errors there",
                       f"add a file .flake8 with the lines [flake8] and extend-exclude = {place}"))
    return doubts


def run_mypy(project: Project) -> Lint:
    subject, toolbox = _subject(project), need(project.toolbox)
    calls = (maybe(project.evidence.make) or MakeRecord()).calls_of("lint", "mypy")
    folder, code, program = subject.folder, subject.code, subject.pythons.program
    python = _python_for("mypy", subject, toolbox)
    others = [name for name in folder.files if name.endswith(".py") and not code.is_theirs(name)]
    flags = [*MYPY_FLAGS, "--no-pretty", "--show-error-codes", "--show-column-numbers",
             "--hide-error-context", "--no-color-output", "--python-executable",
             program.executable]
    excluded = [f"--exclude=^{re.escape(name)}$" for name in others[:500]]
    # `mypy .` stops at two modules of one name, so a project may have to name its files.
    attempts = [["."], *([*targets_of(call), *_LAYOUT_FLAGS.intersection(call.arguments)]
                         for call in calls), ["--explicit-package-bases", "."]]
    stops = []
    with toolbox.copy() as server:
        cache = warm_cache(toolbox, server, python, program, code.foreign(code.sources), flags,
                           config_with_plugins(folder))
        for targets in dict.fromkeys(map(tuple, attempts)):
            printed = toolbox.run_module(server, python, "mypy", *flags, "--cache-dir", cache,
                                         *excluded, *targets, also=program.sites)
            complaints = complaints_in(printed.text, code.files)
            if printed.trouble or printed.code != 2 or any(c.code == "syntax" for c in complaints):
                break
            stops.append(printed.text.strip().partition("\n")[0][:200])
    if printed.trouble or printed.code not in (0, 1) and not complaints:
        raise _broken("mypy", printed)
    usual_doubt = ""
    if printed.code == 2:
        usual_doubt = "that stops mypy before it checks anything"
    elif not _is_as_pinned("mypy", python, subject):
        usual_doubt = f"under mypy {python.version_of('mypy')}, not the version that is asked for"
    doubts = [(f"the assignment's `mypy .` stops before it checks anything: {stops[0]}",
               "put an __init__.py into each folder that is imported as a package, and give no "
               "two modules one name")] if stops and printed.code != 2 else []
    return Lint(len(code.files), [
        each._replace(doubt=_mypy_doubt(each, subject, calls, usual_doubt))
        for each in (complaints if printed.code else ())], doubts)


def _mypy_doubt(complaint: Complaint, subject: Subject, calls: Sequence[Call], usual: str) -> str:
    code = subject.code
    source = next((each for each in code.sources if each.name == complaint.file),
                  Source(complaint.file))
    if source.is_schools:
        return _SCHOOLS
    if doubt := _python_doubt(complaint, subject):
        return doubt
    if complaint.code in ("syntax", "no-untyped-def"):
        return ""
    if calls and not reaches(complaint.file, calls):
        return usual or "in a file that make lint does not check"
    # The real mlx has no types, so installing it would change nothing.
    absent = [name for name in code.foreign([source])
              if name != "mlx" and not subject.pythons.program.has(name)]
    return usual or (f"that may go away with {absent[0]} installed" if absent else "")
