"""Grading one project, and keeping what is to be kept of it."""

import os
import shlex
from dataclasses import replace
from typing import TYPE_CHECKING

from ..collect.program.told import told_keys
from ..collect.setup import Setup
from ..evidence.folder import Folder
from ..grade import grade, is_one_commit, opened, rules_for, ungraded
from ..gradebook.roster import Target
from ..model.errors import InputError, problem_of
from ..model.result import Finding, Result
from ..rules.engine import exemption
from . import console, memory
from .rechecking import with_fixed
from .request import Refusal, Request
from .tracing import traced

if TYPE_CHECKING:
    from .reports_folder import ReportsFolder, Work

_NO_SANDBOX = "ran without a sandbox, with access to your files and network"


def runs_code(setup: Setup) -> bool:
    return any(rule.runs_code and not exemption(rule, setup.options) for rule in rules_for(setup))


class Grader:
    def __init__(self, request: Request, setup: Setup, reports: "ReportsFolder | None") -> None:
        self.request, self.setup, self.reports = request, setup, reports

    def __call__(self, target: Target) -> Result:
        setup = self.setup._replace(revision=target.revision, before=target.before)
        try:
            with opened(target.path, setup) as folder:
                return self._reused_or_graded(target, folder, setup)
        except OSError as error:  # this machine's doing, so nothing is kept
            return ungraded(target.path, error, setup)
        except InputError as error:
            return self._stored(target, ungraded(target.path, error, setup), None)
        except Exception as error:
            return self.failed(target, error)

    def failed(self, target: Target, error: Exception) -> Result:
        if isinstance(error, Refusal):
            raise error
        result = ungraded(target.path, console.as_bug(error), self.setup)
        return self._stored(target, replace(result, is_bug=True), None)

    def _reused_or_graded(self, target: Target, folder: Folder, setup: Setup) -> Result:
        if not self.reports:
            return self._graded(target.path, folder, setup)
        work = self.reports.work_in(target.path, folder, setup)
        if not (self.request.artifacts or self.request.trace):
            if earlier := self.reports.reuse(target, work):
                return earlier
        try:
            result = self._graded(target.path, folder, setup)
        except (Refusal, OSError):
            raise
        except Exception as error:  # the index must learn that this work has no grade
            result = replace(ungraded(target.path, console.as_bug(error), setup), is_bug=True)
        return self._stored(target, result, work)

    def _stored(self, target: Target, result: Result, work: "Work | None") -> Result:
        if not self.reports:
            return result
        stored = self.reports.store(target, result, work)
        if len(self.request.paths) == 1 or self.request.draw or self.request.format == "html":
            return result
        # Without its pictures, which a cohort need not keep in memory.
        return replace(stored, path=result.path, is_bug=result.is_bug, trouble=result.trouble)

    def _graded(self, path: str, folder: Folder, setup: Setup) -> Result:
        request = self.request
        with traced(path, request.trace, len(request.paths) > 1) as trace:
            try:
                result, failed_runs, to_recheck, refused = grade(path, folder, setup)
            except Exception as error:
                problem_of(error)  # for the trace
                raise
        notes = list(result.notes)
        if not setup.sandbox and runs_code(setup):
            notes.insert(0, _NO_SANDBOX)
        notes += filter(None, told_keys(folder)[1:])
        if setup.before and (made := result.provenance):
            what = f"commit {made.commit[:7]} of {made.date}" if made.commit else "no commit"
            notes.append(f"{what} came before the deadline, and {made.later} after it")
        if request.artifacts and failed_runs:
            from ..collect.program.artifacts import keep_runs

            try:
                kept = keep_runs(request.artifacts, path, failed_runs, trace)
                notes.append(f"the failing runs are kept in {kept}")
            except OSError as error:
                trouble = f"cannot write to {request.artifacts}: {error.strerror}"
                result = replace(result, trouble=trouble)
        if not setup.is_glance:
            memory.remember(path, result, to_recheck)
        if setup.failed_before:
            result = with_fixed(replace(result, notes=tuple(notes)), setup, refused)
            notes = list(result.notes)
        where = [] if os.path.normpath(path) == os.curdir else [path]
        if is_one_commit(path, setup) and result.provenance and result.provenance.commit:
            where += ["--rev", result.provenance.commit[:12]]
        return replace(result, notes=tuple(notes),
                       findings=_replayed_in(where, result.findings),
                       remaining=_replayed_in(where, result.remaining))


def _replayed_in(where: list[str], findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(
        replace(found, example=found.example._replace(
            replay=f"{found.example.replay} {shlex.join(where)}".rstrip()))
        if found.example and found.example.replay else found for found in findings)
