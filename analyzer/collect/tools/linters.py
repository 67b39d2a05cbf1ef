"""What flake8 and mypy say of a project, in the copy that make install leaves."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ...evidence.code import Source
from ...evidence.lint_calls import (FLAKE8_CONFIGS, MYPY_CONFIGS, MYPY_FLAGS, SYNTAX_CODES,
                                    reaches, targets_of)
from ...evidence.project import need
from ...evidence.python import NEWEST, OLDEST, Interpreter, too_old
from ...evidence.tools import Call, Complaint, Lint
from ...model.errors import Unavailable
from ...running.account import Account, Printed
from ...running.cache import digest
from ...running.transcript import tail
from ..project import Project
from ..pythons import oldest_allowed
from .mypy_cache import CACHE, warm_cache
from .toolbox import Files

_LAYOUT_FLAGS = frozenset(("--explicit-package-bases", "--namespace-packages"))
_FLAKE8_OPTIONS = ("--format=%(path)s:%(row)d:%(col)d: %(text)s  [%(code)s]", "--jobs=1")
_MYPY_FORM = ("--no-pretty", "--show-error-codes", "--show-column-numbers",
              "--hide-error-context", "--no-color-output")
_COMPLAINT = re.compile(
    r"(?m)^(?P<file>[^\n:]+):(?:(?P<line>\d{1,9}):)?(?:(?P<column>\d{1,9}):)?(?:\d+:\d+:)? "
    r"(?!note:|warning:)(?:error: )?(?P<text>.*?)(?:  \[(?P<code>[\w-]+)\])?$")
_BY_PYTHON = ("F821", "name-defined", *SYNTAX_CODES)  # what the version of Python can decide
_ALWAYS_WRONG = ("syntax", "no-untyped-def")
_SCHOOLS = "This error is in the school's own script."
_SAMPLED, _MOST_LOOKED_AT = 5, 300  # files of each environment
_SMALL_FILE = 2**14  # bytes
_LONGEST_MESSAGE = 300  # characters
_MOST_EXCLUDED = 500  # files that are named on mypy's command line
_STOPPED = 2  # the exit code of a linter that could not check the code


def _number(digits: str | None) -> int | None:
    """Return the number of a line or a column, or None if it is missing or 0."""
    return int(digits or 0) or None


def _identity(complaint: Complaint) -> tuple[object, ...]:
    """Return what is equal for the same error in two runs of flake8."""
    return complaint.file, complaint.line, complaint.column, complaint.code


def complaints_in(printed: str, files: Sequence[str]) -> list[Complaint]:
    """Return the errors in the output of flake8 or mypy that are about one of these files."""
    found = (Complaint(file=os.path.normpath(each["file"]), line=_number(each["line"]),
                       column=_number(each["column"]), code=each["code"] or "",
                       text=each["text"][:_LONGEST_MESSAGE])
             for each in _COMPLAINT.finditer(printed))
    wanted = set(files)
    return [complaint for complaint in found if complaint.file in wanted]


def _could_not_run(tool: str, printed: Printed) -> Unavailable:
    """Return the error that says that a linter could not check the project."""
    return Unavailable(f"{tool} {printed.limit or 'could not check the project'}.",
                       f"Run {tool} yourself to see why.", tail(printed.text))


def _samples_of(environment: str) -> list[Path]:
    """Return a few small Python files of a virtual environment: those with the longest lines."""
    widths: dict[Path, int] = {}
    for parent, folders, names in os.walk(environment):
        folders.sort()
        for path in (Path(parent, name) for name in sorted(names) if name.endswith(".py")):
            if path.is_file() and not path.is_symlink() and path.stat().st_size < _SMALL_FILE:
                widths[path] = max(map(len, path.read_bytes().split(b"\n")))
        if len(widths) > _MOST_LOOKED_AT:
            break
    return sorted(widths, key=lambda path: -widths[path])[:_SAMPLED]


def _files_to_lint(project: Project) -> Files:
    """Return the files that a linter would meet after make install.

    Checking a whole virtual environment would take a minute, so a few of its files stand for it.
    """
    if not project.code.files:
        raise Unavailable("The project has no Python file.", is_harmless=True)
    installation = project.installation()
    files = dict(installation.files)
    for root, names in ((project.folder.root, project.folder.committed_environments),
                        (installation.account.folders.work, installation.record.environments)):
        for name in names:
            samples = _samples_of(os.path.join(root, name))
            files.update({os.path.relpath(path, root): root for path in samples})
    return files


def _python_doubt(complaint: Complaint, project: Project, python: Interpreter) -> str:
    """Return a sentence if a newer Python, which the project needs, may not give this error."""
    unmet, declared = project.syntax.unmet(python, complaint.file), oldest_allowed(project.folder)
    version = max(declared, unmet.version if unmet else OLDEST)
    if complaint.code in _BY_PYTHON and version > python.version[:2] and (
        complaint.file not in project.syntax.unparsable
    ):
        return "Python %d.%d, which the project needs, may not give this error." % version
    return ""


def _result_of(project: Project, python: Interpreter, complaints: Sequence[Complaint],
               evaluators: Printed) -> Lint:
    """Return a linter's result: its errors, and what stopped it, if anything did.

    `evaluators` is the output of the command that an evaluator would type. A syntax error in a
    file that needs a newer Python is not counted, and that file is marked as not checked.
    """
    if any(each.code in SYNTAX_CODES for each in complaints):
        need(project.evidence.syntax)  # which alone can tell a slip from newer syntax
    unread = {each: unmet for each in complaints if each.code in SYNTAX_CODES
              and (unmet := project.syntax.unmet(python, each.file))}
    lint = Lint(len(project.code.files), [each for each in complaints if each not in unread],
                too_old(python, next(iter(unread.values()))) if unread else None)
    line_by_file = {os.path.normpath(each["file"]): each[0]
                    for each in _COMPLAINT.finditer(evaluators.text)
                    if each["file"].endswith(".py")}
    others = [name for name in line_by_file if name not in project.code.files]
    if evaluators.code == 0 or unread or project.syntax.unparsable:
        return lint
    if "Traceback" in evaluators.text or not line_by_file:
        return lint._replace(stop=tail(evaluators.text).rpartition("\n")[2])
    if others:
        place = re.split("/(?:lib|bin)/", others[0])[0]
        if place == others[0]:
            place = os.path.dirname(place) or place
        return lint._replace(stop=line_by_file[others[0]][:_LONGEST_MESSAGE], stray=place)
    names_a_complaint = any(each.text in evaluators.text for each in complaints)
    if evaluators.code == _STOPPED and not names_a_complaint:
        return lint._replace(stop=next(iter(line_by_file.values()))[:_LONGEST_MESSAGE])
    return lint


def run_flake8(project: Project) -> Lint:
    """Run flake8 with and without the project's own config, and return the errors of both.

    An error that only one of the two runs finds gets a sentence of doubt.
    """
    toolbox, files, copied = project.toolbox, project.code.files, _files_to_lint(project)
    python = project.installation().linter_python("flake8")
    isolated = ("--isolated", *_FLAKE8_OPTIONS, "--", *(f"./{name}" for name in files))
    has_plugins = any(any(Path(site).glob("[Ff]lake8_*.dist-info")) for site in python.sites)
    with toolbox.copy(copied) as account:
        plain = theirs = toolbox.run_module(account, python, "flake8", *_FLAKE8_OPTIONS, ".")
        if "flake8" in "".join(map(project.folder.text, FLAKE8_CONFIGS)) and not has_plugins:
            plain = toolbox.run_module(account, python, "flake8", *isolated)
        if has_plugins or "Traceback" in plain.text:  # such as an old flake8 on a new Python
            plain = toolbox.run_module(account, toolbox.python_with("flake8"), "flake8", *isolated)
    if plain.limit or theirs.limit or (plain.code and not _COMPLAINT.search(plain.text)):
        raise _could_not_run("flake8", theirs if theirs.limit else plain)
    usual, own = complaints_in(plain.text, files), complaints_in(theirs.text, files)
    # A config that flake8 cannot read hides nothing.
    has_reported = _COMPLAINT.search(theirs.text) and "Traceback" not in theirs.text
    is_config_read = theirs.code == 0 or has_reported
    known = set(map(_identity, usual))
    shown = set(map(_identity, own)) if is_config_read else known

    def doubt(complaint: Complaint) -> str:
        """Return a sentence on why an evaluator may not see this error, or ''."""
        if Source(complaint.file).is_schools:
            return _SCHOOLS
        if _identity(complaint) not in shown:
            return "The project's flake8 config hides this error."
        return _python_doubt(complaint, project, python)

    complaints = [each._replace(doubt=doubt(each)) for each in usual]
    complaints += [each._replace(doubt="The project's own flake8 config or plugin finds an error.")
                   for each in own if _identity(each) not in known]
    return _result_of(project, python, complaints, theirs)


def mypy_in(project: Project, account: Account, python: Interpreter, flags: Sequence[str],
            *arguments: str) -> Printed:
    """Run mypy in the account and return its output. Each set of flags has its own cache."""
    name = digest(python.version_of("mypy"), flags)
    home = os.path.join(account.folders.home, name)
    if account.holds(home):
        warm_cache(project.toolbox, home, python, flags)
    return project.toolbox.run_module(account, python, "mypy", *flags, *_MYPY_FORM, "--cache-dir",
                                      f"{account.inside.home}/{name}/{CACHE}", *arguments)


def run_mypy(project: Project) -> Lint:
    """Return mypy's errors in the project, with the libraries that the project imports.

    If there are errors, and a requirements file pins mypy or lists stubs, those are tried instead.
    """
    toolbox, code, installation = project.toolbox, project.code, project.installation()
    libraries = installation.python_with_libraries(
        code.foreign(each for each in code.sources if not each.is_test))
    lint = _run_mypy_with(project, installation.linter_python("mypy"), libraries)
    for name in installation.unused_requirements():
        # The project may be clean under the mypy and the stubs that it asks for.
        if any(not each.doubt and each.code not in _ALWAYS_WRONG for each in lint.complaints) and (
            re.search(r"mypy *[<=~]|types-|-stubs", project.folder.text(name))
        ):
            if sites := installation.pip_install(name, "-r"):
                python = toolbox.with_sites([*sites, *toolbox.python_with("mypy").sites])
                return _run_mypy_with(project, python,
                                      toolbox.with_sites([*sites, *libraries.sites]))
    return lint


def _run_mypy_with(project: Project, python: Interpreter, libraries: Interpreter) -> Lint:
    """Run the mypy of `python` on the project, and return its result.

    Imports are looked up in the Python `libraries`. If `mypy .` stops before it checks anything,
    other ways to name the files are tried. More runs show whether an error depends on the version
    of Python, or is hidden by the project's config.
    """
    toolbox, folder, code = project.toolbox, project.folder, project.code
    installation, copied = project.installation(), _files_to_lint(project)
    calls = installation.record.calls_of("lint", "mypy")
    if python.version[:2] == libraries.version[:2] == toolbox.python.version[:2]:
        python = toolbox.with_sites([*python.sites, *libraries.sites])  # for plugins
    python = python._replace(files=(*python.files, *libraries.files))
    wanted = max([oldest_allowed(folder), *(each.version for each in project.syntax.needs)])
    flags = list(MYPY_FLAGS)
    if wanted > python.version[:2]:
        flags.append("--python-version=%d.%d" % min(wanted, NEWEST))
    excluded = [f"--exclude=^{re.escape(name)}$" for name in copied
                if name.endswith(".py") and name not in code.files][:_MOST_EXCLUDED]
    # `mypy .` stops at two modules of one name, so a project may have to name its files.
    attempts = [["."], [*excluded, "."],
                *([*excluded, *targets_of(call), *_LAYOUT_FLAGS.intersection(call.arguments)]
                  for call in calls), [*excluded, "--explicit-package-bases", "."]]
    with toolbox.copy(copied, os.path.join(installation.place, "mypy")) as account:
        def mypy(*arguments: str, more: Sequence[str] = ()) -> Printed:
            return mypy_in(project, account, python, [*flags, *more], "--python-executable",
                           libraries.executable, *arguments)

        answers = []
        for targets in dict.fromkeys(map(tuple, attempts)):
            answers.append(printed := mypy(*targets))
            complaints = complaints_in(printed.text, code.files) if printed.code else []
            has_syntax_error = any(each.code == "syntax" for each in complaints)
            if printed.limit or printed.code != _STOPPED or has_syntax_error:
                break
        if printed.limit or (printed.code not in (0, 1) and not complaints):
            raise _could_not_run("mypy", printed)
        usual = ""
        if printed.code == _STOPPED:
            usual = "This error stops mypy before it checks anything."
        elif wanted > python.version[:2]:
            usual = f"mypy finds this error on {python.name}, and the project needs a newer one."
        complaints = [each._replace(doubt=_mypy_doubt(each, project, calls, libraries, usual))
                      for each in complaints]
        if any(each.text.startswith("Module") and not each.doubt for each in complaints):
            newest = mypy(*targets, more=["--python-version=%d.%d" % NEWEST])
            lasting = {(each.file, each.line) for each in complaints_in(newest.text, code.files)}
            if newest.code != _STOPPED:
                complaints = [each if each.doubt or (each.file, each.line) in lasting else
                              each._replace(doubt="mypy finds this error only on an older Python.")
                              for each in complaints]
        if not complaints and any("mypy]" in folder.text(name) for name in MYPY_CONFIGS):
            # Other errors than these may come of losing the config's plugins and paths.
            plain = mypy(*excluded, *targets, more=["--config-file="])
            complaints = [each._replace(doubt="The project's mypy config hides this error.")
                          for each in complaints_in(plain.text, code.files)
                          if each.code in _ALWAYS_WRONG]
    return _result_of(project, python, complaints, answers[0])


def _mypy_doubt(complaint: Complaint, project: Project, calls: Sequence[Call],
                libraries: Interpreter, usual: str) -> str:
    """Return a sentence on why an evaluator may not see this error of mypy, or ''.

    `calls` are the calls of mypy in make lint. `usual` is a doubt that holds for the whole run.
    """
    code = project.code
    source = next((each for each in code.sources if each.name == complaint.file),
                  Source(complaint.file))
    if source.is_schools:
        return _SCHOOLS
    if doubt := _python_doubt(complaint, project, libraries):
        return doubt
    if complaint.code in _ALWAYS_WRONG:
        return ""
    if usual:
        return usual
    if calls and not reaches(complaint.file, calls):
        return "This error is in a file that make lint does not check."
    # The real mlx has no types, so installing it would change nothing.
    absent = [name for name in code.foreign([source]) if name != "mlx" and not libraries.has(name)]
    return f"This error may go away once {absent[0]} is installed." if absent else ""
