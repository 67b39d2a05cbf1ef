"""Grading one project, and keeping what is to be kept of it."""

import os
import shlex
from dataclasses import replace
from typing import TYPE_CHECKING

from ..collect.setup import Setup
from ..evidence.folder import Folder
from ..grade import grade, is_one_commit, opened, rules_for, ungraded
from ..model.errors import InputError, problem_of
from ..model.result import Finding, Result
from ..rules.engine import exemption
from . import console, memory
from .rechecking import with_fixed
from .request import Refusal, Request
from .tracing import traced

if TYPE_CHECKING:
    from .reports_folder import ReportsFolder

_NO_SANDBOX = "ran without a sandbox, with access to your files and network"


def runs_code(setup: Setup) -> bool:
    return any(rule.runs_code and not exemption(rule, setup.options) for rule in rules_for(setup))


class Grader:
    def __init__(self, request: Request, setup: Setup, reports: "ReportsFolder | None") -> None:
        self.request, self.setup, self.reports = request, setup, reports

    def __call__(self, path: str) -> Result:
        try:
            with opened(path, self.setup) as folder:
                return self._reused_or_graded(path, folder)
        except OSError as error:  # this machine's doing, so nothing is kept
            return ungraded(path, error, self.setup)
        except InputError as error:
            return self._stored("", ungraded(path, error, self.setup))
        except Exception as error:
            return self.failed(path, error)

    def failed(self, path: str, error: Exception) -> Result:
        if isinstance(error, Refusal):
            raise error
        return replace(ungraded(path, console.as_bug(error), self.setup), is_bug=True)

    def _reused_or_graded(self, path: str, folder: Folder) -> Result:
        if not self.reports:
            return self._graded(path, folder)
        fingerprint = self.reports.fingerprint(folder, self.setup)
        earlier = self.reports.earlier(path, fingerprint)
        if earlier and not (self.request.artifacts or self.request.trace):
            return earlier
        return self._stored(fingerprint, self._graded(path, folder))

    def _stored(self, fingerprint: str, result: Result) -> Result:
        if not self.reports:
            return result
        result = self.reports.store(fingerprint, result)
        is_drawn = self.request.draw or self.request.format == "html"
        if len(self.request.paths) > 1 and not is_drawn:
            return self.reports.without_pictures(result)
        return result

    def _graded(self, path: str, folder: Folder) -> Result:
        request, setup = self.request, self.setup
        with traced(path, request.trace, len(request.paths) > 1) as trace:
            try:
                result, failed_runs, to_recheck, refused = grade(path, folder, setup)
            except Exception as error:
                problem_of(error)  # for the trace
                raise
        notes = list(result.notes)
        if not setup.sandbox and runs_code(setup):
            notes.insert(0, _NO_SANDBOX)
        if request.artifacts and failed_runs:
            from ..collect.program.artifacts import keep_runs

            try:
                kept = keep_runs(request.artifacts, path, failed_runs, trace)
                notes.append(f"the failing runs are kept in {kept}")
            except OSError as error:
                trouble = f"cannot write to {request.artifacts}: {error.strerror}"
                result = replace(result, trouble=trouble)
        memory.remember(path, result, to_recheck)
        if setup.failed_before:
            result = with_fixed(replace(result, notes=tuple(notes)), setup, refused)
            notes = list(result.notes)
        where = [] if os.path.normpath(path) == os.curdir else [path]
        if is_one_commit(path, setup) and result.provenance:
            where += ["--rev", result.provenance.commit[:12]]
        return replace(result, notes=tuple(notes),
                       findings=_replayed_in(where, result.findings),
                       remaining=_replayed_in(where, result.remaining))


def _replayed_in(where: list[str], findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(
        replace(found, example=found.example._replace(
            replay=f"{found.example.replay} {shlex.join(where)}".rstrip()))
        if found.example and found.example.replay else found for found in findings)
