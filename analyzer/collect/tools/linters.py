"""What flake8 and mypy say of a project's own code, at the versions that it pins."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from packaging.specifiers import SpecifierSet

from ...evidence.code import Code, Source
from ...evidence.folder import Folder
from ...evidence.lint_calls import MYPY_CONFIGS, MYPY_FLAGS, reaches, targets_of
from ...evidence.newer import may_be_newer_syntax
from ...evidence.project import maybe, need
from ...evidence.python import Interpreter, Pythons, too_old
from ...evidence.tools import Call, Complaint, Lint, MakeRecord
from ...model.errors import Unavailable
from ...running.hook.recorder import IN_A_VENV
from ...running.runner import Files, Printed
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
_ALWAYS_WRONG = ("syntax", "no-untyped-def")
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


def _plugins(tool: str, subject: Subject) -> list[str]:
    return [name + versions for name, versions in subject.declared.items()
            if name.startswith(f"{tool}-") and name != "mypy-extensions"]


def _python_for(tool: str, subject: Subject, toolbox: Toolbox,
                with_plugins: bool = True) -> Interpreter:
    """With the version and the plugins that the project asks for; or else the newest."""
    if not subject.code.files:
        raise Unavailable("there is no Python file", is_harmless=True)
    plugins = _plugins(tool, subject) if with_plugins else []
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


def _as_installed(project: Project) -> Files:
    """Return what make install leaves, and a sample of each environment that is committed."""
    committed = {name + IN_A_VENV: b"import os\n"
                 for name in project.folder.committed_environments}
    return {**committed, **(maybe(project.evidence.make) or MakeRecord()).installed}


def _elsewhere(tool: str, printed: Printed, project: Project) -> list[tuple[str, str]]:
    """Return why the evaluator's command fails, if that is for no line of their own code."""
    files = [os.path.normpath(found["file"]) for found in _COMPLAINT.finditer(printed.text)]
    others = [name for name in files if name.endswith(".py") and name not in project.code.files]
    if printed.code == 0 or files and not others and "Traceback" not in printed.text:
        return []
    if not others or "Traceback" in printed.text:
        return [(f"`{tool} .` stops: {tail(printed.text).rpartition(chr(10))[2]}",
                 f"run it, and mend the line of your {tool} config that it names")]
    installed = (maybe(project.evidence.make) or MakeRecord()).installed
    place = others[0].partition("/lib/")[0] if "/lib/" in others[0] else (
        os.path.dirname(others[0]) or others[0])
    what = "the environment " * others[0].endswith(IN_A_VENV) + place
    hint = f"add extend-exclude = {place} under [flake8] in .flake8"
    if tool == "mypy":
        hint = f"add exclude = ^{re.escape(place)}/ under [mypy] in mypy.ini"
    return [(f"`{tool} .` also reads {what}"
             + ", which make install leaves" * (others[0] in installed)
             + ", and fails there", hint)]


def run_flake8(project: Project) -> Lint:
    subject, toolbox, files = _subject(project), need(project.toolbox), project.code.files
    python, plugins = _python_for("flake8", subject, toolbox), _plugins("flake8", subject)
    options = (_FLAKE8_FORM, "--jobs=1")
    isolated = ("--isolated", *options, "--", *(f"./{name}" for name in files))
    bare = _python_for("flake8", subject, toolbox, with_plugins=False) if plugins else python
    with toolbox.copy(_as_installed(project)) as server:
        plain = theirs = toolbox.run_module(server, python, "flake8", *options, ".")
        if plugins or "flake8" in "".join(map(project.folder.text, _FLAKE8_CONFIGS)):
            plain = toolbox.run_module(server, bare, "flake8", *isolated)
        if "Traceback" in plain.text:  # such as an old flake8 on a new Python
            plain = toolbox.run_module(server, toolbox.python_with(["flake8"]), "flake8",
                                       *isolated)
    if plain.trouble or theirs.trouble or plain.code and not _COMPLAINT.search(plain.text):
        raise _broken("flake8", theirs if theirs.trouble else plain)
    usual, own = complaints_in(plain.text, files), complaints_in(theirs.text, files)
    # A config that flake8 cannot read hides nothing.
    is_read = theirs.code == 0 or _COMPLAINT.search(theirs.text) and "Traceback" not in theirs.text
    shown, known = ({each[:4] for each in found} for found in (own if is_read else usual, usual))
    complaints = [each._replace(doubt=_flake8_doubt(each, subject, each[:4] in shown))
                  for each in usual]
    complaints += [each._replace(doubt="that only your own flake8 config or plugin asks for")
                   for each in own if each[:4] not in known]
    return Lint(len(files), complaints, _elsewhere("flake8", theirs, project))


def _flake8_doubt(complaint: Complaint, subject: Subject, is_shown: bool) -> str:
    if Source(complaint.file).is_schools:
        return _SCHOOLS
    return _python_doubt(complaint, subject) if is_shown else "that your flake8 config hides"


def run_mypy(project: Project) -> Lint:
    subject, toolbox = _subject(project), need(project.toolbox)
    folder, code, pythons = subject.folder, subject.code, subject.pythons
    calls = (maybe(project.evidence.make) or MakeRecord()).calls_of("lint", "mypy")
    python, installed = _python_for("mypy", subject, toolbox), _as_installed(project)
    flags = [*MYPY_FLAGS, "--no-pretty", "--show-error-codes", "--show-column-numbers",
             "--hide-error-context", "--no-color-output", "--python-executable",
             pythons.program.executable]
    if pythons.wanted > pythons.base.version[:2]:
        flags.append("--python-version=%d.%d" % pythons.wanted)
    excluded = [f"--exclude=^{re.escape(name)}$" for name in (*folder.files, *installed)
                if name.endswith(".py") and name not in code.files][:500]
    # `mypy .` stops at two modules of one name, so a project may have to name its files.
    attempts = [["."], [*excluded, "."],
                *([*excluded, *targets_of(call), *_LAYOUT_FLAGS.intersection(call.arguments)]
                  for call in calls), [*excluded, "--explicit-package-bases", "."]]
    config = "".join(text for name in MYPY_CONFIGS if "mypy]" in (text := folder.text(name)))
    with toolbox.copy(installed) as server:
        cache = warm_cache(toolbox, server, python, pythons.program, code.foreign(code.sources),
                           flags, config_with_plugins(folder))

        def mypy(*arguments: str) -> Printed:
            return toolbox.run_module(server, python, "mypy", *flags, "--cache-dir", cache,
                                      *arguments, also=pythons.program.sites)

        answers = []
        for targets in dict.fromkeys(map(tuple, attempts)):
            answers.append(printed := mypy(*targets))
            complaints = complaints_in(printed.text, code.files) if printed.code else []
            if printed.trouble or printed.code != 2 or any(c.code == "syntax" for c in complaints):
                break
        if printed.trouble or printed.code not in (0, 1) and not complaints:
            raise _broken("mypy", printed)
        hidden = []
        if config and not complaints:  # other errors may come of losing its plugins and paths
            hidden = [each._replace(doubt="that your mypy config hides") for each in complaints_in(
                mypy("--config-file=", *excluded, *targets).text, code.files)
                if each.code in _ALWAYS_WRONG]
    usual_doubt = ""
    if printed.code == 2:
        usual_doubt = "that stops mypy before it checks anything"
    elif not _is_as_pinned("mypy", python, subject):
        usual_doubt = f"under mypy {python.version_of('mypy')}, not the version that is asked for"
    elif pythons.wanted > pythons.base.version[:2]:
        usual_doubt = f"on {pythons.base.name}, which is older than the project's"
    complaints = [each._replace(doubt=_mypy_doubt(each, subject, calls, usual_doubt))
                  for each in complaints]
    return Lint(len(code.files), complaints + hidden, _mypy_stop(answers, project))


def _mypy_stop(answers: Sequence[Printed], project: Project) -> list[tuple[str, str]]:
    """`answers` start with that of the assignment's own command."""
    if len(answers) == 1 or answers[-1].code == 2:
        return _elsewhere("mypy", answers[0], project)
    said = answers[0].text.strip().partition("\n")[0][:200]
    hint = ("put an __init__.py into each folder that is imported as a package, and give no two "
            "modules one name")
    if "build/lib/" in said:
        hint = "add exclude = ^build/ under [mypy] in mypy.ini"
    return [(f"the assignment's `mypy .` stops before it checks anything: {said}", hint)]


def _mypy_doubt(complaint: Complaint, subject: Subject, calls: Sequence[Call], usual: str) -> str:
    code = subject.code
    source = next((each for each in code.sources if each.name == complaint.file),
                  Source(complaint.file))
    if source.is_schools:
        return _SCHOOLS
    if doubt := _python_doubt(complaint, subject):
        return doubt
    if complaint.code in _ALWAYS_WRONG:
        return ""
    if calls and not reaches(complaint.file, calls):
        return usual or "in a file that make lint does not check"
    # The real mlx has no types, so installing it would change nothing.
    absent = [name for name in code.foreign([source])
              if name != "mlx" and not subject.pythons.program.has(name)]
    return usual or (f"that may go away with {absent[0]} installed" if absent else "")
