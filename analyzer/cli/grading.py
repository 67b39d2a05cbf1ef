"""--submission: set up once, grade each folder, report."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from threading import Event

from ..reading.discover import output_file_of
from ..reports import Report
from ..submission.artifacts import keep_runs
from ..submission.grade import Grade, grade_submission
from ..submission.interpreter import Interpreter, find_interpreter
from ..submission.runner import Setup
from ..submission.sandbox import Sandbox, find_sandbox
from . import console
from .checking import bug_result
from .reporting import deliver, window
from .request import Refusal, Request

_NO_SANDBOX = "ran without a sandbox, with access to your files and network"


def grade(request: Request) -> int:
    _protect(request)
    interpreter = find_interpreter(request.python)
    sandbox = _sandbox(request, interpreter)
    setup = Setup(interpreter, sandbox, request.options(), request.runs, request.timeout,
                  request.as_is, Event())
    results, trouble = [], None
    with _workers(request.jobs or _cores(), setup.stop) as pool:
        for folder in request.paths:
            result, failed_runs = _grade_one(folder, request, setup, pool)
            notes = result.notes if sandbox else (_NO_SANDBOX, *result.notes)
            if request.artifacts and failed_runs:
                try:
                    kept = keep_runs(request.artifacts, folder, failed_runs)
                    notes += (f"the failing runs are kept in {kept}",)
                except OSError as error:
                    trouble = f"cannot write to {request.artifacts}: {error.strerror}"
            results.append(replace(result, notes=notes))
    code = deliver(Report(results), request)
    if trouble:
        raise Refusal(trouble)
    return code


def _grade_one(folder: str, request: Request, setup: Setup, pool: Executor) -> Grade:
    with console.Progress() as progress:
        try:
            return grade_submission(
                folder, setup, pool, window(request),
                lambda done, total: progress.show(done, total, f"runs of {folder}"),
            )
        except Exception as error:
            return Grade(bug_result(folder, error), [])


def _protect(request: Request) -> None:
    """A report may go into a submission's folder, but not over its program or config."""
    output = request.output and os.path.realpath(request.output)
    if output and os.path.isfile(output) and (output.endswith(".py") or output_file_of(output)):
        for folder in request.paths:
            if output.startswith(os.path.join(os.path.realpath(folder), "")):
                raise Refusal(f"--output {request.output} would overwrite a file of the "
                              f"submission {folder}")


def _sandbox(request: Request, interpreter: Interpreter) -> Sandbox | None:
    if request.sandbox == "off":
        return None
    found = find_sandbox(interpreter, request.paths)
    if isinstance(found, Sandbox):
        return found
    if request.sandbox == "require":
        raise Refusal(f"--sandbox require: {found}")
    console.say(f"running WITHOUT a sandbox: {found}")
    return None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _workers(jobs: int, stop: Event) -> Iterator[Executor]:
    """However the run ends, each worker first ends its program and removes its copy."""
    def interrupt(*_: object) -> None:
        if not stop.is_set():  # a second Ctrl-C must not cut the clean-up short
            stop.set()
            raise KeyboardInterrupt

    numbers = [number for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
               if signal.getsignal(number) is not signal.SIG_IGN]
    before = {number: signal.signal(number, interrupt) for number in numbers}
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for number, handler in before.items():
            signal.signal(number, handler)
