"""--watch: check again whenever a file is saved. Each check is a process, which a save ends."""

import os
import signal
import sys
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, NoReturn

from ..model.errors import InputError, describe_bug
from ..running.scratch import list_project
from . import console
from .request import Refusal, Request

if TYPE_CHECKING:
    from ..collect.setup import Setup

_POLL = 0.05  # seconds
_CLEAR = "\x1b[H\x1b[2J"


def _versions(paths: Sequence[str], ours: Collection[str]) -> dict[str, tuple[int, int]]:
    found = {}
    for path in paths:
        with suppress(OSError, InputError):  # an editor may be replacing it just now
            names = list_project(path, ours).names if os.path.isdir(path) else [""]
            for file in (os.path.normpath(os.path.join(path, name)) for name in names
                         if not name.endswith(("/", "~", ".swp"))):
                found[file] = (status := os.stat(file)).st_mtime_ns, status.st_size
    return found


def show(lines: Sequence[str]) -> None:
    console.write((_CLEAR if sys.stdout.isatty() else "\n") + "\n".join([*lines, ""]))


def on_each_save(paths: Sequence[str], ours: Collection[str],
                 check: Callable[[], object]) -> NoReturn:
    """It ends only by KeyboardInterrupt."""
    while True:
        before = _versions(paths, ours)
        if not (child := os.fork()):
            _check_and_exit(check)
        try:
            while _versions(paths, ours) == before:
                time.sleep(_POLL)
        finally:
            os.kill(child, signal.SIGTERM)
            os.waitpid(child, 0)


def _check_and_exit(check: Callable[[], object]) -> NoReturn:
    try:
        check()
        console.say("watching; Ctrl-C ends it")
    except (InputError, Refusal) as error:
        console.say(f"error: {error}")
    except Exception as error:
        console.say(describe_bug(error))
    finally:
        os._exit(0)  # the parent's temporary folder is not ours to remove


def watch_files(request: Request) -> NoReturn:
    from .checking import check

    def check_again() -> None:
        show([])
        check(request)

    configs = [request.config] if request.config and request.config != "auto" else []
    on_each_save([*request.paths, *configs], [os.path.realpath(request.output or os.devnull)],
                 check_again)


def watch_project(request: Request, setup: "Setup") -> NoReturn:
    from ..grade import rules_for
    from ..gradebook.roster import Target
    from ..reports.project_text import first_cause
    from .grader import Grader
    from .rechecking import failing_cases

    path, style = request.paths[0], console.style(request.color, piped_columns=80)
    setup = setup._replace(doing=lambda *_: None)
    program = setup._replace(is_evaluation=False)
    rules_for(setup)  # loaded once, for all the checks
    for module in ("collect.project", "collect.program.start", "collect.tools.packages",
                   "collect.tools.linters", "collect.program.clone", "rules.program.follow_ups"):
        import_module(f"..{module}", __package__)

    def check() -> None:
        if not request.only:
            first = Grader(request, program._replace(is_glance=True), None)(Target(path))
            # Other seeds, sizes and file names may yet cure a refusal.
            if set(first.failed_rules) - {"output"}:
                show([*first_cause(first, style)[:-1], "that was the example; trying the others"])
        stages = [program._replace(recheck=failing_cases(path)), program] * (not request.only)
        for stage in [*stages, *[setup] * (setup.is_evaluation or not stages)]:
            result = Grader(request, stage, None)(Target(path))
            if stage.recheck is None or result.status != "pass":
                show(first_cause(result, style))
            else:
                show(["the last failing runs pass; trying the others"])
            if stage.recheck is None and result.status != "pass":
                return

    on_each_save([path], setup.left_out, check)
