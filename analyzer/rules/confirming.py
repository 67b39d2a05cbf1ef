"""Commands with which a peer confirms a fault in a project's files.

A rule names one of these functions as its `confirmed_by`, and the function returns the command.
Each works when it is pasted into sh, bash or zsh in the project's folder. None has a pattern
such as *.whl, because zsh refuses a pattern that matches no file.
"""

import os
from shlex import quote

from ..evidence.folder import PROGRAM
from ..evidence.lint_calls import MYPY_FLAGS
from ..evidence.project import Evidence, maybe
from ..model.result import Finding

_LIST = "ls -A"  # shows that a file is missing, and what lies there instead


def _file(finding: Finding, evidence: Evidence) -> str:
    """Return the finding's file as a word for the shell, or '' if the project lacks it."""
    return quote(f"./{finding.file}") if finding.file in evidence.folder.files else ""


def list_files(finding: Finding, evidence: Evidence) -> str:
    return _LIST


def git_status(finding: Finding, evidence: Evidence) -> str:
    return "git status --short --branch --ignored"


def show_config(finding: Finding, evidence: Evidence) -> str:
    if file := _file(finding, evidence):
        return f"cat {file}"
    return "grep -rIil --exclude-dir=.git --exclude='*.py' --exclude='*.md' '^ *WIDTH *=' ."


def first_lines(finding: Finding, evidence: Evidence) -> str:
    file = _file(finding, evidence)
    return f"head -n 5 {file}" if file else _LIST


def headings(finding: Finding, evidence: Evidence) -> str:
    file = _file(finding, evidence)
    return f"grep -n '^#' {file}" if file else _LIST


def make_rules(finding: Finding, evidence: Evidence) -> str:
    if not evidence.folder.makefile:
        return _LIST
    return "make --dry-run --keep-going install run debug clean lint"


def make_lint(finding: Finding, evidence: Evidence) -> str:
    return "make --dry-run lint"


def flake8(finding: Finding, evidence: Evidence) -> str:
    return f"flake8 {_file(finding, evidence) or '.'}"


def mypy(finding: Finding, evidence: Evidence) -> str:
    return f"mypy {_file(finding, evidence) or '.'} {' '.join(MYPY_FLAGS)}"


def install_and_start(finding: Finding, evidence: Evidence) -> str:
    config = maybe(evidence.config)
    start = (f"python3 {quote(evidence.folder.script or PROGRAM)} "
             f"{quote(config and config.name or 'config.txt')}")
    return f"make install; {start}" if evidence.folder.makefile else start


def install_archive(finding: Finding, evidence: Evidence) -> str:
    if not (file := _file(finding, evidence)):
        return _LIST
    modules = [module for package in maybe(evidence.packages) or ()
               if package.name == finding.file for module in package.modules]
    return _install_and_import(file, [module.name for module in modules if module.error])


def install_sources(finding: Finding, evidence: Evidence) -> str:
    package = maybe(evidence.rebuilt)
    if not (package and finding.file and _file(finding, evidence)):
        return _LIST
    if package.rule:
        return f"make {quote(package.rule)}"
    return _install_and_import(quote(f"./{os.path.dirname(finding.file)}"),
                               [module.name for module in package.modules if module.error])


def _install_and_import(target: str, broken_modules: list[str]) -> str:
    """Return a command that installs into a new environment, and imports a broken module."""
    steps = ["venv=$(mktemp -d)", 'python3 -m venv "$venv"', f'"$venv/bin/pip" install {target}']
    if broken_modules:
        # With -I, Python does not find the sources in the current folder.
        steps.append(f'"$venv/bin/python" -I -c {quote(f"import {broken_modules[0]}")}')
    return " && ".join(steps)
