"""Grading one project, and keeping what is to be kept of it."""

import os
import shlex
from dataclasses import replace
from typing import TYPE_CHECKING

from ..collect.program.named_keys import keys_from_settings
from ..collect.setup import Setup
from ..evidence.folder import Folder
from ..grade import grade, is_one_commit, opened, rules_for, ungraded
from ..gradebook.roster import Target
from ..model.deadline import lateness
from ..model.errors import InputError, problem_of
from ..model.graded import Provenance
from ..model.result import Finding, Result
from ..rules.engine import exemption
from . import console, memory
from .rechecking import with_fixed
from .request import Refusal, Request
from .tracing import traced

if TYPE_CHECKING:
    from .reports_folder import ReportsFolder

_NO_SANDBOX = "The project ran without a sandbox, so it could reach your files and your network."


def runs_code(setup: Setup) -> bool:
    return any(rule.runs_code and not exemption(rule, setup.options) for rule in rules_for(setup))


class Grader:
    def __init__(self, request: Request, setup: Setup, reports: "ReportsFolder | None") -> None:
        if setup.failed_before:  # such a check asks for less, so it must not count as a whole one
            setup = setup._replace(as_typed=f"{setup.as_typed} --failed")
        self.request, self.setup, self.reports = request, setup, reports

    def __call__(self, target: Target) -> Result:
        setup = self.setup._replace(revision=target.revision, before=target.before)
        try:
            with opened(target.path, setup, target.private_url, target.final_commit) as folder:
                return self._reused_or_graded(target, folder, setup)
        except OSError as error:  # a fault of this machine, so nothing is kept
            return ungraded(target.path, error, setup)
        except InputError as error:
            result = self._stored(target, ungraded(target.path, error, setup))
            if self.reports and (final := self.reports.final_result(target, setup)):
                note = f"This grade was made after the deadline, and it stands. {error.message}"
                return replace(final, notes=(*final.notes, note))
            return result
        except Exception as error:
            return self.failed(target, error)

    def failed(self, target: Target, error: Exception) -> Result:
        """Return and store the result of a check that a bug of ours has ended."""
        if isinstance(error, Refusal):
            raise error
        result = ungraded(target.path, console.as_bug(error), self.setup)
        return self._stored(target, replace(result, is_bug=True))

    def _reused_or_graded(self, target: Target, folder: Folder, setup: Setup) -> Result:
        if not self.reports:
            return self._graded(target.path, folder, setup)
        from .reports_folder import fingerprint_of

        fingerprint = fingerprint_of(folder, setup)
        if not (self.request.artifacts or self.request.trace):
            if earlier := self.reports.reuse(target, fingerprint):
                return earlier
        return self._stored(target, self._graded(target.path, folder, setup), fingerprint)

    def _stored(self, target: Target, result: Result, fingerprint: str = "") -> Result:
        if not self.reports:
            return result
        stored = self.reports.store(target, replace(result, trouble=""), fingerprint)
        if len(self.request.paths) == 1 or self.request.draw or self.request.format == "html":
            return result
        # Without its pictures, which a cohort need not keep in memory.
        return replace(stored, trouble=result.trouble)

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
        notes += filter(None, keys_from_settings(folder)[1:])
        if setup.before and result.provenance:
            notes.append(_deadline_note(result.provenance))
        if request.artifacts and failed_runs:
            from ..collect.program.artifacts import keep_runs

            try:
                kept = keep_runs(request.artifacts, path, failed_runs, trace)
                notes.append(f"The failing runs are kept in {kept}.")
            except OSError as error:
                trouble = f"The folder {request.artifacts} cannot be written: {error.strerror}."
                result = replace(result, trouble=trouble)
        if not setup.only_example:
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


def _deadline_note(made: Provenance) -> str:
    graded = "No commit was made before the deadline."
    if made.commit:
        graded = f"The last commit before the deadline is {made.commit[:7]}, of {made.date}."
    return f"{graded} {lateness(made.later, made.late_by)}".strip()


def _replayed_in(where: list[str], findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    return tuple(
        replace(found, example=found.example._replace(
            replay=f"{found.example.replay} {shlex.join(where)}".rstrip()))
        if found.example and found.example.replay else found for found in findings)
