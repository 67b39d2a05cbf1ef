"""--submission and --evaluate: set up once, grade each project, report."""

import os
import signal
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from ..collect.setup import Setup
from ..grade import rules_for
from ..gradebook.roster import Target
from ..model.result import Result
from ..model.urls import is_url
from ..model.words import some
from ..reports import Report
from ..running.cores import Cores, count_cores
from ..running.scratch import scratch_folder
from . import console
from .files import protect, refuse_to_overwrite, write_file
from .grader import Grader, runs_code
from .progress import show_ladder
from .projects import Cohort, cohort_of
from .rechecking import for_recheck
from .reporting import PAGE_WINDOW, deliver, window
from .request import Refusal, Request

if TYPE_CHECKING:
    from ..running.sandbox import Sandbox
    from .reports_folder import ReportsFolder


def grade_all(request: Request) -> int:
    """Grade each project, write the reports, and return the exit code."""
    inputs = request.paths
    request, cohort, reports = _with_cohort(request)
    targets = cohort.targets
    request = request._replace(paths=tuple(target.path for target in targets))
    if (request.failed or request.replay is not None or request.watch) and (
        len(targets) > 1 or cohort.rosters
    ):
        raise Refusal("--failed, --watch and --replay work on only one project at a time.")
    for path in filter(None, (request.output, request.trace)):
        refuse_to_overwrite(path, (*inputs, request.settings))
        protect(path, request.paths)
    if request.trace:
        write_file(request.trace, "")
    _say_deadlines(request, cohort)
    results: dict[int, Result] = {}
    try:
        with scratch_folder() as scratch, console.Progress() as progress:
            cores = Cores(scratch, request.jobs or count_cores(), len(targets) or 1)
            with _stopping(cores.stop):
                setup = _set_up(request, cores, progress)
                if request.replay is not None:
                    from .replaying import replay

                    return replay(request, setup._replace(doing=lambda *_: None))
                if request.watch:
                    from .guiding import watch_project

                    watch_project(request, setup)
                _grade_into(results, Grader(request, setup, reports), targets, progress)
    except KeyboardInterrupt:
        _deliver_finished(results, request, cohort)
        raise
    except OSError as error:
        raise Refusal("mazecheck cannot work in the temporary folder (TMPDIR): "
                      f"{error.strerror}.") from None
    code = deliver(_report(results, request, cohort), request)
    if trouble := next((result.trouble for result in results.values() if result.trouble), None):
        raise Refusal(trouble)
    return max(code, reports.exit_code) if reports else code


def _with_cohort(request: Request) -> "tuple[Request, Cohort, ReportsFolder | None]":
    """Return the request with any remembered settings, what to grade, and where to keep it."""
    cohort = cohort_of(request.paths or (os.curdir,), _ours(request))
    if request.reports is None:
        return request, cohort.with_usual(request.rev, request.before), None
    from .reports_folder import ReportsFolder

    reports = ReportsFolder(request.reports, cohort)
    request = reports.with_settings(request)
    return request, reports.prepare(request, cohort), reports


def _say_deadlines(request: Request, cohort: Cohort) -> None:
    logins_of = defaultdict(list)
    for student in cohort.students:
        if student.target and student.target.before and student.target.before != request.before:
            logins_of[student.target.before].append(student.login)
    if request.before:
        console.say(f"The deadline is {request.before.isoformat()}.")
    for deadline, logins in logins_of.items():
        console.say(f"The deadline of {some(logins, 20)} is {deadline.isoformat()}.")


def _ours(request: Request) -> tuple[str, ...]:
    paths = (request.reports, request.output, request.artifacts, request.trace)
    return tuple(os.path.realpath(path) for path in paths if path)


def _grade_into(
    results: dict[int, Result], grader: Grader, targets: Sequence[Target],
    progress: console.Progress,
) -> None:
    if reports := grader.reports:
        reports.remember(grader.request)
    try:
        with closing(_each(grader, targets, progress)) as graded:
            for number, result in graded:
                results[number] = result
                if reports:
                    reports.update_index()
    finally:
        if reports:
            reports.update_index()
            reports.say_what_changed()


def _deliver_finished(results: dict[int, Result], request: Request, cohort: Cohort) -> None:
    if not results:
        return
    console.say(f"{len(results)} of {len(request.paths)} projects were finished.")
    if request.output is not None and os.path.isfile(request.output):
        request = request._replace(output=None, format="text")  # half must not replace a whole
    with suppress(Refusal):
        deliver(_report(results, request, cohort), request)


def _report(results: dict[int, Result], request: Request, cohort: Cohort) -> Report:
    """Return what is finished, with a result for each student, as the decisions leave it."""
    shown = [results[number] for number in sorted(results) if number < len(cohort.named)]
    if not (cohort.rosters or request.decisions):
        return Report(shown)
    from ..gradebook.decisions import decided, unmatched
    from ..gradebook.rows import for_student, ungraded

    by_target = {target: results.get(number) for number, target in enumerate(cohort.targets)}
    for student in cohort.students:
        result = by_target[student.target] if student.target else ungraded("", student.trouble)
        if result:
            shown.append(for_student(result, student.login))
    if request.reports is None:  # or else the index knows more students, and has said it
        for line in unmatched(request.decisions, shown):
            console.say(f"warning: {line}")
    return Report([decided(result, request.decisions) for result in shown])


def _each(
    grader: Grader, targets: Sequence[Target], progress: console.Progress
) -> Generator[tuple[int, Result], None, None]:
    if len(targets) == 1:
        yield 0, grader(targets[0])
        return
    from .cohort import overlapped

    at_once = grader.setup.cores.jobs + 1
    with closing(overlapped(grader, targets, at_once, progress.refresh)) as finished:
        for done, (number, result) in enumerate(finished, 1):
            progress.show(done, len(targets), "projects graded", estimates=True)
            if isinstance(result, Exception):
                result = grader.failed(targets[number], result)
            yield number, result


def _set_up(request: Request, cores: Cores, progress: console.Progress) -> Setup:
    is_evaluation, is_single = not request.submission, len(request.paths) == 1
    is_drawn = is_single or request.draw or request.format == "html"
    setup = Setup(
        request.options(), cores, is_evaluation, request.runs, request.timeout, request.python,
        request.as_is, is_evaluation if request.install is None else request.install,
        window=window(request) if is_drawn else None, say=progress.say, left_out=_ours(request),
        wants_all_runs="runs" in request.given, named_keys=request.told,
        revision=request.rev, before=request.before, plan=request.plan,
        as_typed=f"--{'evaluate' if is_evaluation else 'submission'} {request.shaping()}".strip())
    if is_single:
        path = request.paths[0]
        setup = setup._replace(only_project=path if is_url(path) else os.path.realpath(path),
                               doing=progress.doing,
                               on_evidence=partial(show_ladder, progress, request.color))
    else:
        progress.show(0, len(request.paths), "projects graded")
    if request.reports and not setup.window and request.draw is not False:
        setup = setup._replace(window=PAGE_WINDOW)
    if request.failed:
        setup = for_recheck(setup, request.paths[0])
    if setup.options.only and not runs_code(setup):
        if not rules_for(setup):
            raise Refusal("The course's settings name only rules that need --evaluate.")
        return setup
    with ThreadPoolExecutor(1) as beside:  # it waits for two processes, while the rules load
        found = beside.submit(_sandboxes, request)
        rules_for(setup)
    sandbox, tool_sandbox = found.result()
    return setup._replace(sandbox=sandbox, tool_sandbox=tool_sandbox)


def _sandboxes(request: Request) -> "tuple[Sandbox | None, Sandbox | None]":
    """Return the best containment for the program, and for the tools. Raises Refusal."""
    from ..running.interpreter import find_interpreter
    from ..running.sandbox import find_bubblewrap, find_landlock

    interpreter = find_interpreter(request.python)
    if request.sandbox == "off":
        return None, find_landlock(interpreter, request.paths)
    if not isinstance(found := find_bubblewrap(interpreter, request.paths), str):
        return found, found
    if request.sandbox == "require":
        raise Refusal(f"--sandbox require: {found}")
    if landlock := find_landlock(interpreter, request.paths):
        return landlock, landlock
    if len(request.paths) > 1 or any(map(is_url, request.paths)):
        raise Refusal("mazecheck runs other people's code only in a sandbox. This system has no "
                      f"Landlock, and {found}. On a machine that you can throw away, "
                      "--sandbox off runs the code without one.")
    console.say("The project runs WITHOUT a sandbox, as it does when you start it yourself. This "
                f"system has no Landlock, and {found}.")
    return None, None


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
