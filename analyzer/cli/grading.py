"""--submission and --evaluate: set up once, grade each project, report."""

import os
import signal
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING

from ..grade import grade, rules_for, ungraded
from ..model.result import Result
from ..project.setup import Setup
from ..reports import Report
from ..rules.engine import exemption
from ..running.cores import Cores, count_cores
from ..running.scratch import scratch_folder
from . import console
from .reporting import PAGE_WINDOW, deliver, window
from .request import Refusal, Request

if TYPE_CHECKING:
    from ..running.sandbox import Sandbox
    from .reports_folder import ReportsFolder

_NO_SANDBOX = "ran without a sandbox, with access to your files and network"


def grade_all(request: Request) -> int:
    paths, folder = request.paths or (os.curdir,), None
    if request.output is not None:
        from .files import protect

        protect(request.output, paths)
    if request.reports is not None:
        from .reports_folder import ReportsFolder

        folder = ReportsFolder(request.reports)
    results: dict[int, Result] = {}
    try:
        with scratch_folder() as scratch, console.Progress() as progress:
            cores = Cores(scratch, request.jobs or count_cores(), len(paths))
            with _stopping(cores.stop):
                grader = _Grader(request, _set_up(request, cores, progress, paths), folder)
                with closing(_each(grader, paths, progress)) as graded:
                    for number, results[number] in graded:
                        if folder:
                            folder.update_index()
    except KeyboardInterrupt:
        if results:
            console.say(f"{len(results)} of {len(paths)} projects were finished")
            # Half a cohort must not replace a whole one.
            is_taken = request.output is not None and os.path.isfile(request.output)
            with suppress(Refusal):
                deliver(_in_order(results),
                        request._replace(output=None, format="text") if is_taken else request)
        raise
    code = deliver(_in_order(results), request)
    if trouble := next((result.trouble for result in results.values() if result.trouble), None):
        raise Refusal(trouble)
    return code


def _in_order(results: dict[int, Result]) -> Report:
    return Report([results[number] for number in sorted(results)])


def _each(
    grader: "_Grader", paths: tuple[str, ...], progress: console.Progress
) -> Generator[tuple[int, Result], None, None]:
    if len(paths) == 1:
        yield 0, grader(paths[0])
        return
    from .cohort import overlapped

    at_once = grader.setup.cores.jobs + 1
    with closing(overlapped(grader, paths, at_once, progress.refresh)) as finished:
        for done, (number, result) in enumerate(finished, 1):
            progress.show(done, len(paths), "projects graded", estimates=True)
            if isinstance(result, Exception):
                result = grader.failed(paths[number], result)
            yield number, result


def _set_up(
    request: Request, cores: Cores, progress: console.Progress, paths: tuple[str, ...]
) -> Setup:
    ours = (request.reports, request.output, request.artifacts)
    is_drawn = len(paths) == 1 or request.draw or request.format == "html"
    setup = Setup(
        request.options(), cores, request.evaluate, request.runs, request.timeout, request.python,
        request.as_is, request.evaluate if request.install is None else request.install,
        window=window(request) if is_drawn else None, say=progress.say,
        left_out=tuple(os.path.realpath(path) for path in ours if path))
    if len(paths) == 1:
        setup = setup._replace(progress=lambda done, total: progress.show(done, total, "runs"))
    else:
        progress.show(0, len(paths), "projects graded")
    if request.reports and not setup.window and request.draw is not False:
        setup = setup._replace(window=PAGE_WINDOW)
    if request.only and not _runs_code(setup):
        return setup
    with ThreadPoolExecutor(1) as beside:  # it waits for two processes, while the rules load
        found = beside.submit(_sandbox, request, paths)
        rules_for(setup)
    return setup._replace(sandbox=found.result())


def _runs_code(setup: Setup) -> bool:
    return any(rule.runs_code and not exemption(rule, setup.options) for rule in rules_for(setup))


def _sandbox(request: Request, paths: tuple[str, ...]) -> "Sandbox | None":
    from ..running.interpreter import find_interpreter
    from ..running.sandbox import find_sandbox

    interpreter = find_interpreter(request.python)
    if request.sandbox == "off":
        return None
    if not isinstance(found := find_sandbox(interpreter, paths), str):
        return found
    if request.sandbox == "require":
        raise Refusal(f"--sandbox require: {found}")
    console.say(f"running WITHOUT a sandbox: {found}")
    return None


class _Grader:
    """Grades one project and keeps what is to be kept of it."""

    def __init__(self, request: Request, setup: Setup, folder: "ReportsFolder | None") -> None:
        self.request, self.setup, self.folder = request, setup, folder

    def __call__(self, path: str) -> Result:
        if not self.folder:
            return self._graded(path)
        fingerprint = self.folder.fingerprint(path, self.setup)
        if earlier := self.folder.earlier(path, fingerprint):
            return earlier
        result = self._graded(path)
        self.folder.store(path, fingerprint, result)
        if len(self.request.paths) > 1 and not (self.request.draw
                                                or self.request.format == "html"):
            return self.folder.without_pictures(result)
        return result

    def failed(self, path: str, error: Exception) -> Result:
        if isinstance(error, Refusal):
            raise error
        return replace(ungraded(path, console.as_bug(error), self.setup), is_bug=True)

    def _graded(self, path: str) -> Result:
        try:
            result, failed_runs = grade(path, self.setup)
        except Exception as error:
            return self.failed(path, error)
        is_exposed = not self.setup.sandbox and _runs_code(self.setup) and result.figures
        notes = [_NO_SANDBOX] * bool(is_exposed) + list(result.notes)
        if self.request.artifacts and failed_runs:
            from ..project.program.artifacts import keep_runs

            try:
                kept = keep_runs(self.request.artifacts, path, failed_runs)
                notes.append(f"the failing runs are kept in {kept}")
            except OSError as error:
                trouble = f"cannot write to {self.request.artifacts}: {error.strerror}"
                result = replace(result, trouble=trouble)
        return replace(result, notes=tuple(notes))


@contextmanager
def _stopping(stop: Event) -> Iterator[None]:
    """However the run ends, each worker first ends its program and removes its copy."""
    def interrupt(*_: object) -> None:
        if not stop.is_set():  # a second Ctrl-C must not cut the clean-up short
            stop.set()
            raise KeyboardInterrupt

    numbers = [number for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
               if signal.getsignal(number) is not signal.SIG_IGN]
    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        stop.set()
        for number, handler in before.items():
            signal.signal(number, handler)
